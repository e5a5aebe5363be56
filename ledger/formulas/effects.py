"""Parses the items of a rule's `do` into conditions and effects (H6)."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger import limits
from ledger.boards.dice import is_dice, read_dice
from ledger.errors import BadInput
from ledger.formulas.parser import FormulaError, read_formula, read_start
from ledger.schema.games import EFFECTS, Rulebook
from ledger.schema.house.effects import EffectType
from ledger.words.text import NameIndex, clean_name, find, nearest, plain, quoted, suggestion

_BEARERS = ("player", "tile", "unit", "army")
_IF = re.compile(r"if\b ?", re.I)
_SWAP = re.compile(r" for opponent$", re.I)
_AFTERTHOUGHT = re.compile(r" (?:if|per|for|when) ", re.I)
_SECOND_EFFECT = re.compile(r"(,| and| then) (?:gain|lose) [0-9][^()]*$", re.I)
_NEXT_VERB = re.compile(rf"(,| and| then) (?:{'|'.join(EFFECTS)})\b[^()]*$", re.I)
_MARK = re.compile(r""" ?(?:un)?mark \w+ (?:"[^"]*"|'[^']*'(?= ?;|$| for ))?[^;]*""", re.I)
_OTHER = re.compile(r"""(?:\( ?"[^"]*" ?\)|\( ?'[^']*' ?\)|\([^();]*;[^()]*\)|[^;])*""")
# How an effect is put in everyday words, by its start.
_EVERYDAY_WORDS = {
    r"(add|gain|recruit|hire|create) (an? )?(new )?unit\b": "No effect adds a unit, as it needs a name. "
    "Let the action take the price, and then record: campaign unit add PLAYER NAME",
    r"(the )?(opponent|enemy|loser)\b": "Put `for opponent` last, as in: lose 2 gold for opponent",
    r"(if|else|otherwise)\b": "An `if` comes first, and covers its whole item. "
    "Give the other case an item of its own.",
    r"\+|(add|get|earn|receive|give|collect)s? ": "Write: gain N TRACK",
    r"-|(subtract|deduct|pay|spend)s? ": "Write: lose N TRACK. An action's price goes in its `cost`.",
    r"(kill|remove|delete)s? (the )?(unit|army)\b": "Write: disband",
    r"(claim|capture|conquer)s?\b": "Write: take",
    r"[\w ]+[-+]?=": "Write: set TRACK to N, or gain N TRACK",
}


class Quantity(Struct, frozen=True):
    """Holds a formula, and where it starts in its item."""

    text: str
    start: int


class Effect(Struct, frozen=True):
    verb: str
    start: int
    name: str = ""  # of a track, table, action or building; what bears a mark; the dice of a march
    amount: Quantity | None = None
    mark: str = ""
    swapped: bool = False  # it ends in `for opponent`

    @property
    def type(self) -> EffectType:
        return EFFECTS[self.verb]


class Item(Struct, frozen=True):
    """Holds one line of a `do`: an optional `if`, and the effects between its semicolons."""

    condition: Quantity | None
    effects: tuple[Effect, ...]
    errors: tuple[FormulaError, ...] = ()  # for what can't be read; a checked rulebook has none

    @property
    def formulas(self) -> list[Quantity]:
        return [each for each in (self.condition, *(effect.amount for effect in self.effects)) if each]


class RuleNames:
    """Holds the names of one rulebook that an effect or a cost may use."""

    def __init__(self, rules: Rulebook) -> None:
        self.tracks = NameIndex([*rules.tracks, *rules.units.tracks])
        self.purses = NameIndex([*self.tracks, *rules.resources()])
        self.tables = NameIndex(rules.tables)
        self.actions = NameIndex(rules.actions)
        self.building_kinds = NameIndex(rules.building_kinds)


def read_item(text: str, names: RuleNames) -> Item:
    """Parse one item, without checking the names in its formulas. Positions count in `plain(text)`."""
    text, condition, at = plain(text), None, 0
    if opening := _IF.match(text):
        try:
            condition, at = _condition(text, opening.end())
        except FormulaError as error:
            return Item(None, (), (error,))
    effects, errors = [], []
    for words, start in _pieces(text, at):
        try:
            effects.append(_effect(words, start, names))
        except FormulaError as error:
            errors.append(error)
    return Item(condition, tuple(effects), tuple(errors))


def _condition(text: str, at: int) -> tuple[Quantity, int]:
    """Parse the formula after an `if`. Also return where the effects start, after its colon."""
    try:
        end = at + read_start(text[at:])[1]
    except FormulaError as error:
        raise error.moved(at) from None
    if text.startswith(":", end):
        return Quantity(text[at:end].strip(), at), end + 1
    if text[end : end + 1] not in ("", ",") and not text[end].isalpha():
        _quantity(text[at:].partition(":")[0], at)  # raises, for a sign that no formula has
    raise FormulaError("A colon must end the `if`.", 'Write it like "if wins > 2: gain 1 gold".', end)


def _pieces(text: str, at: int) -> Iterator[tuple[str, int]]:
    """Split at the semicolons outside quotes and brackets, and yield each piece with its position."""
    while True:
        piece = _MARK.match(text, at) or _OTHER.match(text, at)
        assert piece
        yield piece[0].strip(), at + 1 if piece[0].startswith(" ") else at
        if (at := piece.end() + 1) >= len(text):
            return


def _effect(text: str, start: int, names: RuleNames) -> Effect:
    words = _SWAP.sub("", text)
    first, _, rest = words.partition(" ")
    if not (verb := find(first, EFFECTS)):
        message = f"There is no effect called {quoted(first)}." if first else "An effect is missing here."
        raise FormulaError(message, _which_verb(first, words), start, start + len(first))
    at, effect = start + len(first) + 1, EFFECTS[verb]
    if bool(rest) != (effect.argument != "nothing"):
        _refuse_two_effects(_NEXT_VERB, words, start)
        message = f"`{verb}` can't be read like this."
        raise FormulaError(message, f"Write: {effect.form}", start, start + len(words))
    try:
        name, amount, mark = _arguments(effect, rest, names)
    except FormulaError as error:
        _refuse_two_effects(_NEXT_VERB, rest, at)
        raise error.moved(at) from None
    except BadInput as error:
        raise FormulaError(error.message, error.hint, at, at + len(rest)) from None
    return Effect(verb, start, name, amount and Quantity(amount.text, amount.start + at), mark, words != text)


def _refuse_two_effects(joint: re.Pattern[str], text: str, start: int = 0) -> None:
    """Raise an error if the text looks like two effects that lack their semicolon."""
    if second := joint.search(text):
        message = "Two effects need a semicolon between them."
        raise FormulaError(message, "Write ; here.", *second.span(1)).moved(start)


def _which_verb(word: str, text: str) -> str:
    """Write the hint for an effect with an unknown verb."""
    for start, hint in _EVERYDAY_WORDS.items():
        if re.match(start, text[: limits.NAME], re.I):
            return hint
    if near := nearest(word, EFFECTS, 0.7):
        return f"Did you mean {near}? Write: {EFFECTS[near].form}"
    return f"Start with one of: {', '.join(EFFECTS)}. For example: gain 2 gold"


def _arguments(effect: EffectType, rest: str, names: RuleNames) -> tuple[str, Quantity | None, str]:
    """Parse the words after an effect's verb into its name, its amount and its mark."""
    match effect.argument:
        case "nothing":
            return "", None, ""
        case "gain" | "loss":
            return *_amount_of(effect, rest, names.purses if effect.argument == "gain" else names.tracks), ""
        case "level":
            return *_name_then(rest, r"(?i) to ", names.tracks, "track", effect.form), ""
        case "table" if is_dice(rest):
            hint = f"Dice go in a table, or in a formula: gain {rest} gold, or if {rest} >= 4: gain 1 gold"
            raise FormulaError(f"`{effect.verb}` takes a table's name, not dice.", hint, 0, len(rest))
        case "table" if not find(rest, names.tables):
            return *_name_then(rest, r" ?(?=[+-])", names.tables, "table", f"{effect.form} + N"), ""
        case "table":
            return _known(rest, names.tables, "table"), None, ""
        case "action":
            return _known(rest, names.actions, "action"), None, ""
        case "building":
            return _known(rest, names.building_kinds, "kind of building"), None, ""
        case "mark":
            bearer, _, text = rest.partition(" ")
            if not (found := find(bearer, _BEARERS)) or not text:
                message = "A mark needs its bearer, and then its text."
                raise FormulaError(message, f"Write: {effect.form}", 0, len(bearer))
            return found, None, clean_name(text[1:-1] if text[0] == text[-1] and text[0] in "\"'" else text)
        case "dice":
            return str(int(rest) if re.fullmatch(r"[0-9]{1,9}", rest) else read_dice(rest)), None, ""


def _known(word: str, names: Iterable[str], what: str, start: int = 0) -> str:
    if not (name := find(word, names)):
        message = f"There is no {what} called {quoted(word)}."
        raise FormulaError(message, suggestion(word, names), start, start + len(word))
    return name


def _quantity(text: str, start: int) -> Quantity:
    try:
        read_formula(text)
    except FormulaError as error:
        raise error.moved(start) from None
    return Quantity(text, start)


def _amount_of(effect: EffectType, rest: str, names: NameIndex) -> tuple[str, Quantity]:
    """Split "2 victory points" into its track and its formula, taking the longest track that fits."""
    _refuse_two_effects(_SECOND_EFFECT, rest)
    verb, spaces = effect.verb, [space.start() for space in re.finditer(" ", rest)]
    if not spaces:
        hint = f"Write: {effect.form}, with a space between, as in: {verb} 2 {[*names, 'gold'][0]}"
        raise FormulaError(f"`{verb}` needs a number and a track.", hint, 0, len(rest))
    ends = (at for at in spaces if len(rest) - at <= limits.NAME + 1 and find(rest[at + 1 :], names))
    at = next(ends, None)
    if at is None and (find(rest[: spaces[0]], names) or _AFTERTHOUGHT.search(rest)):
        hint = f"Write: {effect.form}. An `if` goes first, as in: if wins > 2: {verb} 1 gold"
        raise FormulaError(f"`{verb}` takes its number first, and ends with its track.", hint, 0, len(rest))
    at = at or spaces[-1]
    return _known(rest[at + 1 :], names, "track", at + 1), _quantity(rest[:at], 0)


def _name_then(rest: str, joint: str, names: Iterable[str], what: str, form: str) -> tuple[str, Quantity]:
    """Split text such as "gold to 3" at the pattern `joint`, into a known name and a formula."""
    joints = list(re.finditer(joint, rest[: limits.NAME + 5]))
    fitting = [each for each in joints if find(rest[: each.start()], names)]
    if not joints:
        _known(rest.partition(" ")[0] if find(rest.partition(" ")[0], names) else rest, names, what)
        raise FormulaError(f"What follows the {what} can't be read.", f"Write: {form}", 0, len(rest))
    found = fitting[-1] if fitting else joints[0]
    return _known(rest[: found.start()], names, what), _quantity(rest[found.end() :], found.end())
