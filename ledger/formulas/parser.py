"""Defines a formula's tree, and parses text into it (H1). Operators bind and chain as in Python."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from ledger import limits
from ledger.boards.dice import Dice, read_dice
from ledger.errors import BadInput
from ledger.words.text import key, plain, quoted

Exact = int | Fraction
_PREFIXES = (("opponent", "team"), ("opponent",), ("team",), ())


class Part(Struct, frozen=True):
    # Its place in the text, so that an error can point at it.
    start: int
    stop: int


class Constant(Part, frozen=True):
    value: Exact


class Die(Part, frozen=True):
    dice: Dice
    position: int  # among the formula's dice, whether or not those before it are reached


class Variable(Part, frozen=True):
    path: tuple[str, ...]  # in lower case: opponent.tiles is ("opponent", "tiles")
    text: str | None = None  # in brackets after it

    @property
    def prefix(self) -> tuple[str, ...]:
        """Return the words that say whose value it is, such as ("opponent", "team")."""
        return next(each for each in _PREFIXES if self.path[:-1][: len(each)] == each)

    @property
    def word(self) -> str:
        """Return the name without its prefix, such as "tiles" or "unit.xp"."""
        return ".".join(self.path[len(self.prefix) :])


class Call(Part, frozen=True):
    function: str  # also `not`, and `-` before a value
    operands: tuple[Part, ...]


class Chain(Part, frozen=True):
    """Holds operands between operators of one precedence. It is flat, so a long sum makes no deep tree."""

    operators: tuple[str, ...]
    operands: tuple[Part, ...]


def parts(part: Part) -> Iterator[Part]:
    """Yield a part and every part within it, from left to right."""
    yield part
    if isinstance(part, Call | Chain):
        for operand in part.operands:
            yield from parts(operand)


class FormulaError(BadInput):
    """Reports a mistake at a place in a formula or an effect."""

    def __init__(self, message: str, hint: str = "", start: int = 0, stop: int = 0) -> None:
        super().__init__(message, hint)
        self.start, self.stop = start, max(stop, start + 1)

    def moved(self, by: int) -> "FormulaError":
        """Return the same error for a longer text, in which this one's text starts `by` characters in."""
        return FormulaError(self.message, self.hint, self.start + by, self.stop + by)

    def pointer(self, text: str) -> str:
        """Show the text around the mistake, with carets under it."""
        first = max(0, self.start - 40)
        lead = ("…" if first else "") + text[first : self.start]
        shown = lead + text[self.start : self.start + 50] + ("…" if text[self.start + 50 :] else "")
        return f"{shown}\n{' ' * len(lead)}{'^' * min(self.stop - self.start, 50)}"


FUNCTIONS = ("floor", "ceil", "abs", "min", "max")
OVER_OPPONENTS = ("opponents", "opponents_mean")  # functions whose formula is worked out for each opponent (P6)
COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")

_ROLL = r"[0-9]*[dдк](?:[0-9]+|%)(?:k[hl][0-9]*)?"
_TIMES = rf"[xх](?=[^\w]|[0-9]|{_ROLL}(?!\w)|$)"  # the letter, where it isn't the start of a word
_WORD = r"[^\W\d]\w*"
_DICE = re.compile(rf"{_ROLL}(?:(?!\w)|(?={_TIMES}))", re.I)
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+")
_NAME = re.compile(rf"(?!(?:and|or|not)\b){_WORD}(?:\.{_WORD})*", re.I)
_OPEN = re.compile(r" ?\(")
_QUOTED = re.compile(r""" ?(?:"(.*?)"|'(.*?)'|«(.*?)») ?\)""")
_NOT, _SIGNS = re.compile(r"not\b", re.I), re.compile(r"(?:[+-] ?)+")
_SPELLINGS = {"=": "==", "≤": "<=", "≥": ">=", "×": "*", "x": "*", "х": "*"}
# From the loosest to the tightest. `not` comes between the second and the third.
_LEVELS = tuple(
    re.compile(each, re.I) for each in (r"or\b", r"and\b", r"<=|>=|==|!=|[<>=≤≥]", r"[+-]", rf"[*/×]|{_TIMES}")
)
_NOT_LEVEL = 2
_A_VALUE = "Write a number, a name such as wins, or a formula in (brackets)."


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.depth, self.dice = text, 0, 0, 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Read past the pattern, if it comes next."""
        if match := pattern.match(self.text, self.next):
            self.at = match.end()
        return match

    @property
    def next(self) -> int:
        return self.at + 1 if self.text.startswith(" ", self.at) else self.at

    def take_sign(self, sign: str) -> bool:
        if found := self.text.startswith(sign, self.next):
            self.at = self.next + 1
        return found

    def error(self, message: str, hint: str) -> FormulaError:
        """Make an error that points at the next word, which fills the {} in `message`."""
        word = re.match(r"\w+|.?", self.text[self.next :], re.S)
        assert word
        shown = quoted(word[0]) if word[0] else "the end"
        return FormulaError(message.format(shown), hint, self.next, self.next + word.end())

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > limits.NESTING:
            message = f"This is nested over {limits.NESTING} deep."
            raise self.error(message, "Make a part of it a count of its own.")
        yield
        self.depth -= 1

    def formula(self, level: int = 0) -> Part:
        """Parse operands joined by the operators of this level of precedence, or of a tighter one."""
        if level == len(_LEVELS):
            return self.signed()
        start = self.next
        if level == _NOT_LEVEL and self.take(_NOT):
            with self.nested():
                operand = self.formula(level)
            return Call(start, self.at, "not", (operand,))
        operands, operators = [self.formula(level + 1)], []
        while operator := self.take(_LEVELS[level]):
            operators.append(_SPELLINGS.get(operator[0].lower(), operator[0].lower()))
            operands.append(self.formula(level + 1))
        return Chain(start, self.at, tuple(operators), tuple(operands)) if operators else operands[0]

    def signed(self) -> Part:
        start, signs = self.next, self.take(_SIGNS)
        value = self.value()
        return Call(start, self.at, "-", (value,)) if signs and signs[0].count("-") % 2 else value

    def value(self) -> Part:
        start = self.next
        if self.take_sign("("):
            with self.nested():
                inner = self.formula()
            self.close(start)
            return inner
        if roll := self.take(_DICE):
            try:
                self.dice += 1
                return Die(start, self.at, read_dice(roll[0]), self.dice)
            except BadInput as error:
                raise FormulaError(error.message, error.hint, start, self.at) from None
        if number := self.take(_NUMBER):
            exact = Fraction(number[0])
            return Constant(start, self.at, int(exact) if exact.denominator == 1 else exact)
        if name := self.take(_NAME):
            return self.named(start, key(name[0]))
        raise _foreign_syntax(self.text, self.next) or self.error("A value is missing before {}.", _A_VALUE)

    def named(self, start: int, name: str) -> Part:
        """Parse a variable or a function's call, whose name has been read."""
        path = tuple(name.split("."))
        if not (opening := _OPEN.match(self.text, self.at)):
            return Variable(start, self.at, path)
        self.at = opening.end()
        if name not in (*FUNCTIONS, *OVER_OPPONENTS):
            text = self.bracketed_text()
            return Variable(start, self.at, path, text)
        with self.nested():
            operands = [self.formula()]
            while self.take_sign(","):
                operands.append(self.formula())
        self.close(opening.end() - 1)
        if len(operands) > 1 and name not in ("min", "max"):
            hint = f"Write {name}(wins / 2), and a decimal with a point: 0.5"
            raise FormulaError(f"{name} takes one value.", hint, start, self.at)
        return Call(start, self.at, name, tuple(operands))

    def bracketed_text(self) -> str:
        start = self.at
        if match := _QUOTED.match(self.text, start):
            text, self.at = match[match.lastindex or 0], match.end()
        else:
            self.at = self.closing_bracket() + 1
            text = self.text[start : self.at - 1].strip()
            if text[:1] in "\"'" and text.count(text[:1]) == 1 and text:
                raise FormulaError("This quote is never closed.", "Close it, or use no quotes.", start)
        if not text.strip():
            message = "These brackets are empty."
            raise FormulaError(message, "Put a word in them, or leave them out.", start - 1, self.at)
        return text.strip()

    def closing_bracket(self) -> int:
        """Find the bracket that closes the one that was just read."""
        depth = 1
        for bracket in re.compile(r"[()]").finditer(self.text, self.at):
            depth += 1 if bracket[0] == "(" else -1
            if not depth:
                return bracket.start()
        raise FormulaError("This bracket is never closed.", "Add the ) that ends it.", self.at - 1)

    def close(self, opened: int) -> None:
        if self.take_sign(")"):
            return
        if self.next >= len(self.text):
            raise FormulaError("This bracket is never closed.", "Add the ) that ends it.", opened)
        raise self.unexpected()

    def unexpected(self) -> FormulaError:
        hint = (
            "Put + - * / or a comparison between two values. "
            "For a formula to name a track, call it by one word, such as victory_points."
        )
        if self.text[self.next] == ")":
            hint = "Take it out, or add the ( that it closes."
        return _foreign_syntax(self.text, self.next) or self.error("{} doesn't belong here.", hint)


def read_start(text: str) -> tuple[Part, int]:
    """Parse the formula with which a text begins. Also return where the rest of the text starts."""
    parser = _Parser(text)
    tree = parser.formula()
    _check_length(parser.at)
    return tree, parser.next


def _check_length(length: int) -> None:
    if length > limits.FORMULA:
        message = f"A formula has at most {limits.FORMULA:,} characters."
        raise FormulaError(message, "Make a part of it a count of its own.", limits.FORMULA)


@lru_cache(maxsize=4096)
def read_formula(text: str) -> Part:
    """Parse a whole formula. The text must have been through `plain`."""
    _check_length(len(text))
    parser = _Parser(text)
    tree = parser.formula()
    if parser.next < len(text):
        raise parser.unexpected()
    return tree


def variables_in(formula: str | None) -> list[Variable]:
    found = parts(read_formula(plain(formula))) if formula else ()
    return [part for part in found if isinstance(part, Variable)]


def calls_over_opponents(formula: str | None) -> list[Call]:
    found = parts(read_formula(plain(formula))) if formula else ()
    return [part for part in found if isinstance(part, Call) and part.function in OVER_OPPONENTS]


def is_nameable(name: str) -> bool:
    """Say whether a formula could use this name: it must be one word that doesn't read as dice."""
    return bool(_NAME.fullmatch(name)) and not _DICE.fullmatch(name)


# Hints for people who write a formula as they would in a spreadsheet or a program.
_CHOICE = "A comparison gives 1 or 0, so write (wins > 2) * 5. In a `do`, write: if wins > 2: gain 5 gold"
_ROUNDING = "Write floor(…) to round down, ceil(…) to round up, or floor(… + 0.5) for the nearest."
_COUNTING = "Count with a name, such as tiles(city) or units(Wounded)."
FOREIGN_NAMES = {
    **dict.fromkeys(("if", "ifs", "iif", "если"), _CHOICE),
    **dict.fromkeys(("sum", "сумм"), "Add with +, as in wins + draws. sum_of(TRACK) adds up the units' track."),
    **dict.fromkeys(("round", "rounddown", "roundup", "int", "trunc", "ceiling", "округл"), _ROUNDING),
    **dict.fromkeys(("count", "countif", "counta"), _COUNTING),
    **dict.fromkeys(("rand", "randbetween", "random"), "Write dice, such as D6, in the `do` of an action."),
    **dict.fromkeys(("true", "false", "yes", "no"), "Write 1 for true, and 0 for false."),
    **dict.fromkeys(("tile.terrain", "tile.building", "tile.name"), "Ask for a tag, as in tile.has(forest)."),
    "score": "The player's score is called total. The score in a battle is battle.score.",
    "buchholz": "That is the name of a tie-break. In a formula, write opponents(total).",
    "average": "Add and divide, as in (wins + draws) / 2.",
    "mod": "For what is left of turn over 2, write turn - 2 * floor(turn / 2).",
}
_FOREIGN_SIGNS = {
    r"^=+": "Leave out the = at the start.",
    r"&+": "Write `and`.",
    r"\|+": "Write `or`.",
    r"<>|≠": "Write != for `is not`.",
    r"=>|=<": "Write >= or <=.",
    r"!(?!=)": "Write `not`.",
    r"\^|\*\*": "There are no powers. Multiply, as in wins * wins.",
    r"//": "Write floor(wins / 2).",
    r"[÷\\]": "Divide with /.",
    r"%": f"For a share, divide: wins * 50 / 100. {FOREIGN_NAMES['mod']}",
    r",(?=[0-9])": "Write a decimal with a point, such as 0.5, and thousands with no mark.",
    r"[,;]": "Only min and max take several values, with commas. Join conditions with `and` or `or`.",
    r"[][{}]": "Use (round brackets).",
    r"[\"']": 'A text goes in brackets after a name, as in has("Old Wound"). Anything else takes no quotes.',
    r"(?i:and|or)(?= ?\()": "It goes between its two sides, as in wins > 1 and losses < 2.",
    r"(?i:if|then|else)\b|\?": _CHOICE,
}


def _foreign_syntax(text: str, at: int) -> FormulaError | None:
    """Make an error for a sign of another language, if there is one where parsing stopped."""
    for sign, hint in _FOREIGN_SIGNS.items():
        for start in (at, at - 1):  # the first half of <> or ** has been read as a sign of its own
            if (match := re.compile(sign).match(text, max(0, start))) and match.end() > at:
                return FormulaError(f"{quoted(match[0])} doesn't belong here.", hint, *match.span())
    return None
