"""Evaluates formulas, in exact arithmetic, for one state of the campaign."""

import math
from collections.abc import Mapping
from functools import cached_property, lru_cache

from ledger.formulas.parser import Chain, Exact, Part, Variable, parts, read_formula
from ledger.schema.ids import PlayerId, TileId
from ledger.words.text import plain
from projections.state.campaign import State
from projections.state.counts import plain_count
from projections.state.house.compiler import Compiled, Compiler, compiler_for
from projections.state.house.environment import NO_ROUTE, Environment, Scope, exact
from projections.state.house.variables import NEARNESS
from projections.state.numbers import Number, tidy

# Counts may multiply each other without end, and a view can't refuse. A float holds this much exactly.
LARGEST = 10**15
_DEEPEST = 3


class _TooDeep(Exception):
    """Raised to have a count evaluated first, so that a long chain of counts needs no deep stack."""


def bounded(value: Exact) -> Exact:
    return max(-LARGEST, min(LARGEST, value))


def as_number(value: Exact) -> Number:
    """Round an exact value for showing."""
    value = bounded(value)
    return int(value) if value == int(value) else tidy(float(value))


class Evaluator(Environment):
    """Evaluates formulas and counts. Share one among many formulas, since it keeps what it has found."""

    _depth = 0  # how many counts are being evaluated, one inside another

    @cached_property
    def compiler(self) -> Compiler:
        return compiler_for(self.state.rules)

    def value(self, formula: str, scope: Scope, rolls: Mapping[int, int] | None = None) -> Exact:
        """Evaluate a formula. `rolls` holds the totals of its dice, by their position in it."""
        self._rolls = rolls or {}
        return +self.compiler.formula(formula)(self, scope)  # the sign makes 1 of True

    def holds(self, formula: str | None, scope: Scope) -> bool:
        """Say whether a condition is true. A rule with no condition always holds."""
        return formula is None or bool(self.compiler.formula(formula)(self, scope))

    def count(self, player: PlayerId, name: str) -> Exact:
        state = self.state
        if name in state.rules.counts and name not in state.rules.tracks:
            return self._formula_count(player, name)
        if name in state.purses and name in state.rules.resources():
            purse = state.purse(player, name)
            return purse.available + purse.just_lapsed
        return self._cached("count", player, name, lambda: exact(plain_count(state, player, name)))

    def _formula_count(self, player: PlayerId, name: str) -> int:
        """Evaluate one of the rulebook's `counts`, after any others that it depends on."""
        waiting = [("count", player, name)]
        while waiting[0] not in self._known:
            if self._depth >= _DEEPEST:
                raise _TooDeep(*waiting[0])
            self._depth += 1
            try:
                _, whose, which = waiting[-1]
                value = self.compiler.formula(self.state.rules.counts[which])(self, Scope(whose))
                self._known[waiting.pop() if len(waiting) > 1 else waiting[0]] = bounded(math.floor(value))
            except _TooDeep as needed:
                waiting.append(needed.args)
            finally:
                self._depth -= 1
        return int(self._known[waiting[0]])


def evaluate(state: State, formula: str, scope: Scope) -> Exact:
    return Evaluator(state).value(formula, scope)


@lru_cache(maxsize=256)
def _tests_of_nearness(compiler: Compiler, where: str) -> list[Compiled]:
    """Compile the parts of a `where`, between its `and`s, that name only `distance` and `touching`."""
    words = {(word,) for word in NEARNESS if word not in compiler.counts}

    def is_about_nearness(test: Part) -> bool:
        return all(part.path in words for part in parts(test) if isinstance(part, Variable))

    whole = read_formula(plain(where))
    tests = whole.operands if isinstance(whole, Chain) and whole.operators[0] == "and" else (whole,)
    return [compiler.part(test) for test in tests if is_about_nearness(test)]


def tiles_that_may_fit(evaluator: Evaluator, where: str | None, player: PlayerId) -> list[TileId]:
    """List the tiles in map order, leaving out those that are too near or too far to fit a `where`."""
    terrain = evaluator.state.land.board.terrain
    if not (tests := _tests_of_nearness(evaluator.compiler, where) if where else []):
        return [*terrain]
    # A tile two or more steps away touches nothing, so one example answers for all that are as far.
    steps = dict.fromkeys(terrain, NO_ROUTE) | evaluator.map_cache.distances(evaluator.land_sharers(player))
    examples = {far: tile for tile, far in steps.items()}
    fitting = {
        far
        for far, tile in examples.items()
        if far < 2 or all(test(evaluator, Scope(player, tile=tile)) for test in tests)
    }
    return [tile for tile, far in steps.items() if far in fitting]
