"""Working formulas out, exactly, for one state of the campaign."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from ledger.formulas.tree import Die, Exact
from ledger.schema.core.events import BattleFought, TrackChanged
from ledger.schema.house.events import Marked, UnitRemoved
from ledger.schema.ids import PlayerId
from ledger.schema.land.events import TerrainChanged, TileChanged
from ledger.schema.records import Event
from projections.state.campaign import State
from projections.state.counts import plain_count
from projections.state.house.compiler import Compiler, compiler_for
from projections.state.house.map_cache import MapCache
from projections.state.house.scope import Scope
from projections.state.house.unit_totals import UnitTotals
from projections.state.house.variables import exact
from projections.state.numbers import Number, tidy

Known = TypeVar("Known")
# Counts may multiply each other without end, and a view can't refuse. A float holds this much exactly.
LARGEST = 10**15
_DEEPEST = 3


class NeedsRoll(Exception):
    """A formula has reached dice that have no result yet. It is worked out afresh once they have."""

    def __init__(self, die: Die) -> None:
        self.die = die


class _FirstNeeded(Exception):
    """A long chain of counts is worked out from its far end, so that it needs no deep stack."""


def bounded(value: Exact) -> Exact:
    return max(-LARGEST, min(LARGEST, value))


def as_number(value: Exact) -> Number:
    """To be shown."""
    value = bounded(value)
    return int(value) if value == int(value) else tidy(float(value))


class Evaluator:
    """It remembers what it has found, so whoever changes the state tells it: `notice`."""

    def __init__(self, state: State) -> None:
        self.state: State = state
        self.map_cache: MapCache = MapCache(state)
        self.units: UnitTotals = UnitTotals(state)
        self._known: dict[tuple[str, PlayerId, object], Any] = {}
        self._rolls: Mapping[int, int] = {}
        self._depth = 0

    @cached_property
    def compiler(self) -> Compiler:
        return compiler_for(self.state.rules)

    def notice(self, event: Event) -> None:
        self._known.clear()
        if isinstance(event, TileChanged | TerrainChanged) or (isinstance(event, Marked) and event.tile):
            self.map_cache = MapCache(self.state)
        elif isinstance(event, TrackChanged | Marked | UnitRemoved) and event.unit:
            self.units.update(event.unit)

    def value(self, formula: str, scope: Scope, rolls: Mapping[int, int] | None = None) -> Exact:
        """`rolls` are the totals of its dice, by their position."""
        self._rolls = rolls or {}
        return +self.compiler.formula(formula)(self, scope)  # the sign makes 1 of True

    def holds(self, formula: str | None, scope: Scope) -> bool:
        return formula is None or bool(self.compiler.formula(formula)(self, scope))

    def face(self, die: Die) -> int:
        if die.position not in self._rolls:
            raise NeedsRoll(die)
        return self._rolls[die.position]

    def count(self, player: PlayerId, name: str) -> Exact:
        state = self.state
        if name in state.rules.counts and name not in state.rules.tracks:
            return self._clubs_count(player, name)
        if name in state.purses and name in state.rules.resources():
            purse = state.purse(player, name)
            return purse.available + purse.just_lapsed
        return self._once("count", player, name, lambda: exact(plain_count(state, player, name)))

    def _clubs_count(self, player: PlayerId, name: str) -> int:
        waiting = [("count", player, name)]
        while waiting[0] not in self._known:
            if self._depth >= _DEEPEST:
                raise _FirstNeeded(*waiting[0])
            self._depth += 1
            try:
                _, whose, which = waiting[-1]
                value = self.compiler.formula(self.state.rules.counts[which])(self, Scope(whose))
                self._known[waiting.pop() if len(waiting) > 1 else waiting[0]] = bounded(math.floor(value))
            except _FirstNeeded as needed:
                waiting.append(needed.args)
            finally:
                self._depth -= 1
        return int(self._known[waiting[0]])

    def total(self, player: PlayerId) -> Exact:
        rows = self.state.rules.score.items()
        return sum(self.count(player, name) * exact(points) for name, points in rows)

    def team(self, player: PlayerId) -> list[PlayerId]:
        players, team = self.state.players, self.state.players[player].team
        return self._once("team", player, None, lambda: players.teams().get(team, []) if team else [player])

    def battles(self, player: PlayerId, this_turn: bool) -> list[BattleFought]:
        fought, first = self.state.players.battles, self.state.players.earlier if this_turn else 0
        return self._once(
            "battles", player, first, lambda: [each for each in fought[first:] if player in each.sides]
        )

    def _once(self, what: str, player: PlayerId, which: object, find: Callable[[], Known]) -> Known:
        if (what, player, which) not in self._known:
            self._known[what, player, which] = find()
        found: Known = self._known[what, player, which]
        return found


def evaluate(state: State, formula: str, scope: Scope) -> Exact:
    return Evaluator(state).value(formula, scope)
