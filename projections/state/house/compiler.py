"""Compiles the formulas and effects of one rulebook, each only once, and explains an unknown name."""

import math
import operator
from collections.abc import Callable, Container, Iterator
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any

from msgspec import structs

from ledger.formulas.effects import Effect, Item, RuleNames, read_item
from ledger.formulas.parser import (
    COMPARISONS,
    FOREIGN_NAMES,
    FUNCTIONS,
    OVER_OPPONENTS,
    Call,
    Chain,
    Constant,
    Die,
    Exact,
    FormulaError,
    Part,
    Variable,
    calls_over_opponents,
    is_nameable,
    parts,
    read_formula,
    variables_in,
)
from ledger.schema.games import BUCHHOLZ, Rulebook
from ledger.words.text import find, key, listing, nearest, plain, quoted, suggestion
from projections.state.counts import AGAINST, plain_counts
from projections.state.house.environment import Environment, Scope
from projections.state.house.variables import (
    NEARNESS,
    NEEDS,
    OTHER_VARIABLES,
    OWNER,
    OWNERS,
    PLAYER_VARIABLES,
    Definition,
    from_scores,
)

Compiled = Callable[[Environment, Scope], Exact]  # a formula, or a part of one, as a function

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda a, b: Fraction(a, b) if b else 0,
    "<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne,
    ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "floor": math.floor, "ceil": math.ceil, "abs": abs, "not": operator.not_, "-": operator.neg,
    "min": lambda *values: min(values), "max": lambda *values: max(values),
}  # fmt: skip
_MISSING = object()


def _count(name: str) -> Definition:
    return Definition("", lambda env, scope, _: env.count(scope.player, name))


def _unit_track(name: str) -> Definition:
    def value(env: Environment, scope: Scope, _: None) -> int:
        return env.state.units[unit].tracks.get(name, 0) if (unit := scope.unit_in(env.state)) else 0

    return Definition("", value)


def is_about_owner(part: Part) -> bool:
    """Say whether a part compares `tile.owner` with somebody."""
    operands = part.operands if isinstance(part, Chain) and part.operators[0] in COMPARISONS else ()
    return OWNER in map(_bare_name, operands)


def leaves(part: Part) -> Iterator[Part]:
    """Yield the parts that are evaluated as one: numbers, dice, names, `opponents(…)` and tests of owners."""
    is_over_opponents = isinstance(part, Call) and part.function in OVER_OPPONENTS
    if isinstance(part, Call | Chain) and not is_over_opponents and not is_about_owner(part):
        for operand in part.operands:
            yield from leaves(operand)
    else:
        yield part


def _variables_over_opponents(formula: str | None) -> list[Variable]:
    inside = (part for call in calls_over_opponents(formula) for part in parts(call))
    return [part for part in inside if isinstance(part, Variable)]


def _bare_name(part: Part) -> str | None:
    return ".".join(part.path) if isinstance(part, Variable) and part.text is None else None


class Compiler:
    """Turns the formulas of one rulebook into functions. Get one from `compiler_for`."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.names = RuleNames(rules)
        self.counts = {key(name): name for name in (*rules.counts, *rules.resources(), *plain_counts(rules))}
        self._own = {word: _count(name) for word, name in self.counts.items()}
        self._others = {f"unit.{key(name)}": _unit_track(name) for name in rules.units.tracks}
        for name in rules.figures:
            self._others[f"battle.{key(name)}"] = Definition("", from_scores(lambda own, other: own, name))
            against = from_scores(lambda own, other: other, name)
            self._others[f"battle.{key(name)}{AGAINST}"] = Definition("", against)
        # Each text is read only once.
        self.formula: Callable[[str], Compiled] = cache(lambda text: self.part(read_formula(plain(text))))
        self.item = cache(partial(read_item, names=self.names))

    @cached_property
    def items(self) -> dict[str, list[Item]]:
        """Parse the `do` of every trigger, action and table, by its setting."""
        items = {setting: [*map(self.item, rule.do)] for setting, rule in self.rules.named_rules().items()}
        for name, table in self.rules.tables.items():
            items[f"tables.{name}"] = [self.item(text) for row in table.rows for text in row.do]
        return items

    @cached_property
    def uses_support(self) -> bool:
        return self.rules.overrun is not None or self.rules.names_support()

    def effects(self, *verbs: str) -> list[tuple[str, Effect]]:
        """List the effects that have one of these verbs, or else all, each after the setting that holds it."""
        found = ((at, each) for at, items in self.items.items() for item in items for each in item.effects)
        return [(setting, each) for setting, each in found if not verbs or each.verb in verbs]

    def tiebreak_formula(self, name: str) -> str | None:
        """Return the formula that a tie-break stands for, or None if it is the name of a count."""
        if self.counts.get(key(name)) == name:
            return None
        return "opponents(total)" if name == BUCHHOLZ and name not in self.counts else name

    def player_formulas(self) -> Iterator[tuple[str, str | None]]:
        """Yield the formulas that are evaluated for a player with no target, each after its setting."""
        rules = self.rules
        yield from ((f"counts.{name}", each) for name, each in rules.counts.items())
        yield from ((f"awards.{name}", each) for name, each in rules.awards.items())
        yield from (("standings.tiebreaks", self.tiebreak_formula(name)) for name in rules.standings.tiebreaks)
        yield "calendar.goal", rules.calendar.goal

    def formulas(self) -> Iterator[tuple[str, str | None]]:
        """Yield the formulas of the house rules, each after the setting that holds it."""
        rules = self.rules.named_rules()
        yield from (*self.player_formulas(), ("challenges.where", self.rules.challenges.where))
        yield from (("empires.step", self.rules.step_cost), ("empires.overrun", self.rules.overrun))
        yield from ((setting, rule.condition) for setting, rule in rules.items())
        for setting, items in self.items.items():
            if rule := rules.get(setting):
                yield from ((setting, each) for each in (rule.where, *rule.costs.values()))
            yield from ((setting, each.text) for item in items for each in item.formulas)

    def part(self, part: Part) -> Compiled:
        """Compile a part of a formula, or raise FormulaError if these rules lack a name in it."""
        if isinstance(part, Constant):
            value = part.value
            return lambda env, scope: value
        if isinstance(part, Die):
            return lambda env, scope: env.face(part)
        if isinstance(part, Variable):
            return self._variable(part)
        assert isinstance(part, Call | Chain)
        if isinstance(part, Chain) and is_about_owner(part):
            return _chain(part.operators, [partial(_owner, each) for each in self.owner_names(part)])
        if isinstance(part, Call) and part.function in OVER_OPPONENTS:
            return self._over_opponents(part)
        operands = [self.part(each) for each in part.operands]
        if isinstance(part, Call):
            function = _FUNCTIONS[part.function]
            return lambda env, scope: function(*[each(env, scope) for each in operands])
        if part.operators[0] in ("and", "or"):
            return _logic(part.operators[0] == "or", operands)
        return _chain(part.operators, operands)

    def _over_opponents(self, call: Call) -> Compiled:
        """Compile `opponents(…)` or `opponents_mean(…)`. The formula inside has its player and nothing else."""
        for part in parts(call.operands[0]):
            if isinstance(part, Call) and part.function in OVER_OPPONENTS:
                message = f"{part.function}(…) can't stand inside {call.function}(…)."
                hint = "Use what is an opponent's own, such as wins or one of the club's counts."
                raise FormulaError(message, hint, part.start, part.stop)
        inner = self.part(call.operands[0])

        def value(env: Environment, scope: Scope) -> Exact:
            opponents = env.opponents(scope.player)
            total = sum(inner(env, Scope(each)) for each in opponents)
            return Fraction(total, len(opponents)) if opponents and call.function != "opponents" else total

        return value

    def owner_names(self, chain: Chain) -> list[str]:
        """Check a comparison of `tile.owner`, and return the names that it compares."""
        names = [_bare_name(each) or "" for each in chain.operands]
        for name, part in zip(names, chain.operands, strict=True):
            if name not in (OWNER, *OWNERS):
                message = f"{OWNER} is compared only with {listing(OWNERS, 'or')}."
                raise FormulaError(message, suggestion(name, OWNERS), part.start, part.stop)
        if set(chain.operators) - {"==", "!="}:
            message = "An owner is neither more nor less than another."
            raise FormulaError(message, "Use == or !=", chain.start, chain.stop)
        return names

    def _variable(self, name: Variable) -> Compiled:
        definition, text = self._definition(name), name.text
        if definition.takes == "TRACK" and not (text := find(text or "", tracks := self.rules.units.tracks)):
            message = f"Units have no track called {quoted(name.text or '')}."
            raise FormulaError(message, suggestion(name.text or "", tracks), name.start, name.stop)
        own = definition.meaning

        def over_team(env: Environment, scope: Scope, text: str | None) -> Exact:
            return sum(own(env, structs.replace(scope, player=each), text) for each in env.team(scope.player))

        # Shared land is the whole team's already, and each of its tiles counts once (L5).
        is_shared = self.rules.teams.share_land and any(definition is PLAYER_VARIABLES[at] for at in NEARNESS)
        meaning = over_team if "team" in name.prefix and not is_shared else own
        if "opponent" in name.prefix:
            return lambda env, scope: meaning(env, other, text) if (other := scope.swapped(env.state)) else 0
        return lambda env, scope: meaning(env, scope, text)

    def lacking(self, formula: str | None, has: Container[str]) -> Iterator[tuple[str, str]]:
        """Yield each of the player's variables that needs something not in `has`, with what it needs."""
        inside = set(_variables_over_opponents(formula))
        for name in (each for each in variables_in(formula) if each not in inside):
            yield from ((".".join(name.path), each) for each in sorted(self._needs(name)) if each not in has)

    def lacking_inside(self, formula: str | None) -> list[str]:
        """List the variables inside `opponents(…)` that need more than a player, and so are always 0."""
        return [".".join(name.path) for name in _variables_over_opponents(formula) if self._needs(name)]

    def _needs(self, name: Variable) -> set[str]:
        """Return what a variable is 0 without: "opponent", "tile", "army", "unit", "battle" or "step"."""
        prefix, written = name.prefix, name.word
        is_count = written in self.counts and name.text is None
        own = "" if is_count else NEEDS.get(written) or written.rpartition(".")[0]
        return {each for each in (*own.split(), "opponent" in prefix and "opponent") if each}

    def _definition(self, name: Variable) -> Definition:
        written, players_only = name.word, bool(name.prefix)
        tables = (self._own, PLAYER_VARIABLES, *(() if players_only else (self._others, OTHER_VARIABLES)))
        found = [table[written] for table in tables if written in table]
        for each in found:
            if each.takes if name.text else each.bare or not each.takes:
                return each
        if found and name.text:
            message, hint = f"{written} takes nothing in brackets.", "To multiply, put * before the bracket."
        elif found and written != "tiles":
            message, hint = f"{written} needs a word in brackets.", f"Write {written}({found[0].takes})."
        elif written in (OWNER, *OWNERS) and not players_only:
            message, hint = f"{written} is no number.", f"Write a comparison, such as {OWNER} == player."
        elif written in OVER_OPPONENTS:
            message = f"{written} takes a formula in brackets, and no word before it."
            hint = f"Write {written}(wins)."
        elif written in FUNCTIONS:
            message, hint = f"{written} needs its values in brackets.", f"Write {written}(…)."
        else:
            message, hint = f"These rules have no name {quoted('.'.join(name.path))}.", self._suggestion(name)
        raise FormulaError(message, hint, name.start, name.stop)

    def _suggestion(self, name: Variable) -> str:
        """Write the hint for an unknown name."""
        prefix, written = name.prefix, name.word
        if f"unit.{written}" in self._others:
            return f"It is a track of units: write unit.{written}, or sum_of({written})."
        if (whole := ".".join(name.path).removeprefix("player.")) in self._own:
            return f"Write {whole} alone: a name is the player's own."
        if written == "tiles":
            return 'They have no map. Start from extends = "territories" or "empires".'
        if written in FOREIGN_NAMES:
            return FOREIGN_NAMES[written]
        if kind := nearest(written, self.rules.building_kinds if self.rules.has_map else (), 0.8):
            return f"To count a kind of building, write tiles({kind})."
        others = () if prefix else (*OTHER_VARIABLES, *self._others, OWNER, *FUNCTIONS, *OVER_OPPONENTS)
        if near := nearest(written, (*self.counts.values(), *PLAYER_VARIABLES, *others), 0.75):
            if is_nameable(near):
                return f"Did you mean {'.'.join((*prefix, near))}?"
            return f"A formula can't name {quoted(near)}: call it by one word, with _ for a space."
        hint = "A name is a track, a count, or one of those in the manual's reference to house rules."
        tags = " A terrain or a tag goes in brackets: tiles(forest), tile.has(forest)."
        return hint + tags if self.rules.has_map else hint


def _owner(name: str, env: Environment, scope: Scope) -> Any:
    """Find whom a name means in a comparison of a tile's owner. Those who share their land are equal (L5)."""
    if name == OWNER:
        if not (tile := scope.tile_in(env.state)):
            return _MISSING
        player = env.state.land.owners.get(tile)
    elif name == "opponent":
        if not (player := scope.opponent_in(env.state)):
            return _MISSING
    else:
        player = scope.player if name == "player" else None
    return player and env.land_sharers(player)


def _logic(stops_at: bool, operands: list[Compiled]) -> Compiled:
    """Compile `or`, which stops at the first true operand, or `and`, which stops at the first false."""

    def holds_for(env: Environment, scope: Scope) -> bool:
        for operand in operands:  # twice as quick as `all`, and a `where` runs for each tile
            if bool(operand(env, scope)) is stops_at:
                return stops_at
        return not stops_at

    return holds_for


def _chain(operators: tuple[str, ...], operands: list[Compiled]) -> Compiled:
    """Compile a chain of comparisons, or of arithmetic."""
    first, steps = operands[0], list(zip(map(_OPERATORS.__getitem__, operators), operands[1:], strict=True))

    def compare(env: Environment, scope: Scope) -> bool:
        left = first(env, scope)
        for holds, operand in steps:
            right = operand(env, scope)
            if left is _MISSING or right is _MISSING or not holds(left, right):
                return False
            left = right
        return True

    def work_out(env: Environment, scope: Scope) -> Exact:
        value = first(env, scope)
        for apply, operand in steps:
            value = apply(value, operand(env, scope))
        return value

    return compare if operators[0] in COMPARISONS else work_out


_RECENT: dict[int, Compiler] = {}  # by the id of the rulebook, which each keeps alive; it can't be hashed


def compiler_for(rules: Rulebook) -> Compiler:
    if id(rules) not in _RECENT:
        if len(_RECENT) >= 16:
            _RECENT.clear()
        _RECENT[id(rules)] = Compiler(rules)
    return _RECENT[id(rules)]
