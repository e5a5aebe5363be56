"""Puts a formula into words, and shows its values to a referee who asks what it comes to or why it fails."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from msgspec import Struct

from ledger.formulas.parser import (
    OVER_OPPONENTS,
    Call,
    Chain,
    Constant,
    Die,
    Part,
    Variable,
    calls_over_opponents,
    read_formula,
)
from ledger.schema.ids import PlayerId
from ledger.words.language import in_english, phrase, term, tr, translatable, trc
from ledger.words.text import listing, plain
from ledger.words.titles import label
from projections.state.counts import AGAINST
from projections.state.house.compiler import is_about_owner, leaves
from projections.state.house.environment import Scope
from projections.state.house.evaluator import Evaluator, as_number
from projections.state.house.variables import OWNER
from projections.state.numbers import Number

_FOR_PLAYERS = ContextVar("for_players", default=False)


class Phrase(Struct):
    """Holds the wordings of one variable: as an amount, as a true condition and as a false one."""

    number: str = ""  # as an amount
    holds: str = ""  # as a condition
    fails: str = ""


_PHRASES = {
    "total": Phrase(phrase("{whose} total")),
    "tiles": Phrase(phrase("{whose} tiles")),
    "units": Phrase(phrase("{whose} units")),
    "armies": Phrase(phrase("{whose} armies")),
    "tiles()": Phrase(
        phrase("{whose} {text} tiles"),
        phrase("{whose} land has any {text}"),
        phrase("{whose} land has no {text}"),
    ),
    "units()": Phrase(phrase("{whose} units marked {text}")),
    "sum_of()": Phrase(phrase("the {text} of all {whose} units")),
    "has()": Phrase("", phrase("{whose} marks include {text}"), phrase("{whose} marks don't include {text}")),
    "touching": Phrase(
        phrase("{whose} tiles beside it"),
        phrase("it borders {whose} land"),
        phrase("it doesn't border {whose} land"),
    ),
    "touching()": Phrase(phrase("{whose} {text} tiles beside it")),
    "distance": Phrase(phrase("its distance from {whose} land")),
    "armies()": Phrase(phrase("{whose} armies marked {text}")),
    "armies_here": Phrase(
        phrase("{whose} armies on it"),
        phrase("one of {whose} armies is on it"),
        phrase("none of {whose} armies is on it"),
    ),
    "armies_here()": Phrase(phrase("{whose} armies on it marked {text}")),
    "armies_near": Phrase(phrase("{whose} armies beside it")),
    "armies_near()": Phrase(phrase("{whose} armies beside it marked {text}")),
    "support": Phrase(phrase("{whose} support there")),
    "met": Phrase(phrase("{whose} battles against {foe}")),
    "beat": Phrase(phrase("{whose} wins over {foe}")),
    "just_beat": Phrase(phrase("{whose} wins over {foe} this turn"), phrase("{who} beat {foe} this turn")),
    "in_a_row": Phrase(phrase("{whose} battles in a row against {foe}")),
    "challenger": Phrase("", phrase("{who} made the challenge"), phrase("{who} didn't make the challenge")),
    "turn": Phrase(phrase("the turn")),
    "season": Phrase(phrase("the season")),
    "tile.has()": Phrase("", phrase("the tile counts as {text}"), phrase("the tile doesn't count as {text}")),
    "from.has()": Phrase(
        "", phrase("the tile you leave counts as {text}"), phrase("the tile you leave doesn't count as {text}")
    ),
    "tile.bare": Phrase("", phrase("the tile has no building"), phrase("the tile has a building")),
    "unit.has()": Phrase("", phrase("the unit is marked {text}"), phrase("the unit isn't marked {text}")),
    "army.has()": Phrase("", phrase("the army is marked {text}"), phrase("the army isn't marked {text}")),
    "army.moved": Phrase("", phrase("the army has moved"), phrase("the army hasn't moved")),
    "army.fought": Phrase("", phrase("the army was in the battle"), phrase("the army wasn't in the battle")),
    "battle.won": Phrase("", phrase("{who} won"), phrase("{who} didn't win")),
    "battle.drawn": Phrase("", phrase("{who} drew"), phrase("{who} didn't draw")),
    "battle.lost": Phrase("", phrase("{who} lost"), phrase("{who} didn't lose")),
    "battle.score": Phrase(phrase("{whose} score in the battle")),
    "battle.conceded": Phrase(phrase("the score against {who}")),
    "battle.margin": Phrase(phrase("{whose} margin")),
    "battle.place": Phrase(phrase("{whose} place in the battle")),
    "battle.has()": Phrase(
        "", phrase("the battle counts as {text}"), phrase("the battle doesn't count as {text}")
    ),
}
_OF_A_THING = {"unit": phrase("the unit's {name}"), "battle": phrase("{whose} {name} in the battle")}
_SWAPPED = {"": "opponent", "team": "opponent.team", "opponent": "", "opponent.team": "team"}
# Signs, since a club's own word may be singular or plural.
_COMPARISONS = {"<": "<", "<=": "≤", "==": "=", "!=": "≠", ">=": "≥", ">": ">"}
_OWNERS = {
    "player": Phrase("", phrase("the tile is yours"), phrase("the tile isn't yours")),
    "opponent": Phrase("", phrase("the tile is the opponent's"), phrase("the tile isn't the opponent's")),
    "nobody": Phrase("", phrase("the tile is unclaimed"), phrase("the tile has an owner")),
}
_FUNCTIONS = {
    "floor": phrase("{of}, rounded down"),
    "ceil": phrase("{of}, rounded up"),
    "abs": phrase("{of}, without its sign"),
    "min": phrase("the lowest of {of}"),
    "max": phrase("the highest of {of}"),
    "-": "−{of}",
    "opponents": phrase("{of}, added up over {whose} opponents"),
    "opponents_mean": phrase("{of}, averaged over {whose} opponents"),
}
_SIGNS = {"*": "×", "/": "÷", "-": "−"}


def amount_words(formula: str, swapped: bool = False) -> str:
    """Word a formula as an amount. `swapped` means that it is evaluated for the reader's opponent."""
    return _Describer(swapped).amount(read_formula(plain(formula)))


def condition_words(formula: str) -> str:
    return _Describer().condition(read_formula(plain(formula)))


def name_words(name: str) -> str:
    """Word a variable as an amount. Return "" for one that is only true or false."""
    if name in (OWNER, "opponent"):
        return tr("the tile's owner") if name == OWNER else term("opponent")
    part = read_formula(name)
    return _Describer().named(part).number if isinstance(part, Variable) else amount_words(name)


def spaced(name: str) -> str:
    """Word the name of a track or count, with spaces for its underscores."""
    if name.endswith(AGAINST) and term(name) == name:
        return tr("{figure} against", figure=label(name.removesuffix(AGAINST)))
    return label(name)


class _Describer(Struct):
    swapped: bool = False

    def subject(self, prefix: str) -> dict[str, str]:
        """Word whom a variable with this prefix is about, and their foe."""
        prefix = _SWAPPED[prefix] if self.swapped else prefix
        # Another language may put each of these in the case that it needs.
        who, whose = {
            "": (trc("who", "you"), trc("whose", "your")),
            "team": (trc("who", "your team"), trc("whose", "your team's")),
            "opponent": (trc("who", "the opponent"), trc("whose", "the opponent's")),
            "opponent.team": (trc("who", "the opponent's team"), trc("whose", "the opposing team's")),
        }[prefix]
        foe = trc("foe", "you") if prefix.startswith("opponent") else trc("foe", "the opponent")
        return {"who": who, "whose": whose, "foe": foe}

    def named(self, name: Variable) -> Phrase:
        thing, _, last = name.word.rpartition(".")
        written = name.word if name.text is None else f"{name.word}()"
        found = _PHRASES.get(written) or Phrase(_OF_A_THING.get(thing, phrase("{whose} {name}")))
        text = tr('"{text}"', text=term(name.text or ""))
        words = self.subject(".".join(name.prefix)) | {"name": spaced(last), "text": text}
        return Phrase(*(each and tr(each, **words) for each in (found.number, found.holds, found.fails)))

    def is_condition(self, part: Part) -> bool:
        if isinstance(part, Chain):
            return part.operators[0] in ("and", "or", *_COMPARISONS)
        if isinstance(part, Call):
            return part.function == "not"
        return isinstance(part, Variable) and not self.named(part).number

    def amount(self, part: Part) -> str:
        if self.is_condition(part):
            return tr("1 if {condition}", condition=self.condition(part))
        match part:
            case Constant(value=value):
                return str(value if value == int(value) else float(value))
            case Die(dice=dice):
                return str(dice)
            case Variable():
                return self.named(part).number
            case Call(function=function, operands=(inner,)) if function in OVER_OPPONENTS:
                return tr(_FUNCTIONS[function], of=_Describer(swapped=True).operand(inner), **self.subject(""))
            case Call(function=function, operands=operands):
                return tr(_FUNCTIONS[function], of=listing(map(self.operand, operands)))
        assert isinstance(part, Chain)
        signs = ("", *(f" {_SIGNS.get(each, each)} " for each in part.operators))
        return "".join(sign + self.operand(each) for sign, each in zip(signs, part.operands, strict=True))

    def operand(self, part: Part) -> str:
        negative = isinstance(part, Call) and part.function == "-"
        whole = (isinstance(part, Chain | Call) and not negative) or self.is_condition(part)
        return f"({self.amount(part)})" if whole else self.amount(part)

    def owner(self, part: Chain, holds: bool) -> str:
        names = (each.path[0] for each in part.operands if isinstance(each, Variable) and len(each.path) == 1)
        owner = next(names, "player")
        if self.swapped:
            owner = {"player": "opponent", "opponent": "player"}.get(owner, owner)
        return tr(_OWNERS[owner].holds if holds == (part.operators[0] == "==") else _OWNERS[owner].fails)

    def condition(self, part: Part, holds: bool = True) -> str:
        if isinstance(part, Call) and part.function == "not":
            return self.condition(part.operands[0], not holds)
        if isinstance(part, Variable) and (said := self.named(part).holds if holds else self.named(part).fails):
            return said
        if not (isinstance(part, Chain) and self.is_condition(part)):
            return f"{self.amount(part)} {'≠' if holds else '='} 0"
        if is_about_owner(part):
            return self.owner(part, holds)
        if not holds:
            return tr("it isn't so that ({condition})", condition=self.condition(part))
        if part.operators[0] in _COMPARISONS:
            pairs = zip(part.operators, part.operands, part.operands[1:], strict=False)
            return listing(f"{self.amount(a)} {_COMPARISONS[sign]} {self.amount(b)}" for sign, a, b in pairs)
        clauses = []
        for each in part.operands:
            is_compound = isinstance(each, Chain) and each.operators[0] in ("and", "or")
            clauses.append(f"({self.condition(each)})" if is_compound else self.condition(each))
        return listing(clauses, part.operators[0])


def _values(evaluator: Evaluator, text: str, part: Part, scope: Scope) -> Iterator[tuple[str, Number | str]]:
    state = evaluator.state
    for leaf in leaves(part):
        if isinstance(leaf, Variable | Call):
            yield text[leaf.start : leaf.stop], as_number(evaluator.compiler.part(leaf)(evaluator, scope))
        elif isinstance(leaf, Chain):
            tile = scope.tile_in(state)
            yield OWNER, state.name(state.land.owner(tile)) if tile else tr("missing, as there is no tile")
            if "opponent" in evaluator.compiler.owner_names(leaf):
                yield "opponent", state.name_if_any(scope.opponent_in(state)) or tr("missing")


def variable_values(evaluator: Evaluator, formula: str, scope: Scope) -> dict[str, Number | str]:
    return dict(_values(evaluator, plain(formula), read_formula(plain(formula)), scope))


def missing_from_scope(evaluator: Evaluator, formula: str, scope: Scope) -> list[str]:
    """List what a formula's variables need and the scope lacks, such as a tile. Those variables are 0."""
    has = {"opponent": scope.opponent, "tile": scope.tile, "unit": scope.unit}
    return sorted({each for _, each in evaluator.compiler.lacking(formula, [*filter(has.get, has)])})


def opponents_values(evaluator: Evaluator, formula: str | None, player: PlayerId) -> Iterator[str]:
    """Yield a sentence for each `opponents(…)` in a formula, with what each opponent adds to it."""
    state, opponents = evaluator.state, evaluator.opponents(player)
    for call in calls_over_opponents(formula) if opponents else ():
        inner = evaluator.compiler.part(call.operands[0])
        values = (f"{state.name(each)} ({as_number(inner(evaluator, Scope(each)))})" for each in opponents)
        what = _Describer(swapped=True).amount(call.operands[0])
        words = phrase("{player} has played {opponents}. In brackets: {what}.")
        yield tr(words, player=state.name(player), opponents=listing(values), what=what)


@contextmanager
def for_players() -> Iterator[None]:
    """Put conditions into words inside this block, since a player has never seen the rules file."""
    token = _FOR_PLAYERS.set(True)
    try:
        yield
    finally:
        _FOR_PLAYERS.reset(token)


def _shows_formulas() -> bool:
    """Say whether the reader gets formulas as written. Their names are English, so no other language does."""
    return in_english() and not _FOR_PLAYERS.get()


@translatable
def cited(condition: str) -> str:
    """Quote a condition, as it is written or in words."""
    return f"`{condition}`" if _shows_formulas() else tr('"{text}"', text=condition_words(condition))


def why_it_fails(evaluator: Evaluator, formula: str, scope: Scope) -> str:
    """Explain the first false part of a condition: "`wins > 2`, but wins is 1"."""
    text = plain(formula)
    part = read_formula(text)
    while isinstance(part, Chain) and part.operators[0] == "and":
        part = next(each for each in part.operands if not evaluator.compiler.part(each)(evaluator, scope))
    values = dict(_values(evaluator, text, part, scope))
    return _needed_and_found(cited(text[part.start : part.stop]), values.items())


def values_in_words(values: Iterable[tuple[str, Number | str]]) -> str:
    named = {name if _shows_formulas() else name_words(name): value for name, value in values}
    return listing(tr("{name} is {value}", name=name, value=value) for name, value in named.items() if name)


@translatable
def _needed_and_found(needed: str, values: Iterable[tuple[str, Number | str]]) -> str:
    found = values_in_words(values)
    return tr("{needed}, but {found}", needed=needed, found=found) if found else needed
