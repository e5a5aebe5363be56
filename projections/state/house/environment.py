"""Looks up what a formula asks of the campaign, and keeps the answers until the state changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from ledger.formulas.tree import Die, Exact
from ledger.schema.core.events import BattleFought, TrackChanged
from ledger.schema.house.events import Marked, UnitRemoved
from ledger.schema.ids import PlayerId
from ledger.schema.land.events import TerrainChanged, TileChanged
from ledger.schema.records import Event
from projections.state.campaign import State
from projections.state.house.folds import Unit
from projections.state.house.map_cache import MapCache
from projections.state.numbers import tidy

Known = TypeVar("Known")


class NeedsRoll(Exception):
    """Raised when a formula reaches dice that have no result yet. Roll them, and evaluate it again."""

    def __init__(self, die: Die) -> None:
        self.die = die


def exact(number: float) -> Exact:
    """Return a number as it was written in decimals, without a float's rounding error."""
    rounded = tidy(number)
    return rounded if isinstance(rounded, int) else Fraction(f"{rounded:.6f}")


class _Total:
    """Sums over one player's units, and remembers what each of them adds."""

    def __init__(self, units: list[Unit], share_of: Callable[[Unit], int]) -> None:
        self._share_of = share_of
        self._shares = {unit.id: share_of(unit) for unit in units}
        self.value = sum(self._shares.values())

    def update(self, unit: Unit) -> None:
        share = 0 if unit.removed else self._share_of(unit)
        self.value += share - self._shares.get(unit.id, 0)
        self._shares[unit.id] = share


class Environment(ABC):
    """Answers the variables of formulas. It caches, so whoever changes the state must call `notice`."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.map_cache = MapCache(state)
        self._unit_totals: dict[PlayerId, dict[str, _Total]] = {}
        self._known: dict[tuple[str, PlayerId, object], Any] = {}
        self._rolls: Mapping[int, int] = {}

    @abstractmethod
    def count(self, player: PlayerId, name: str) -> Exact:
        """Return a player's track, resource or count. A count may itself be a formula."""

    def sum_over_units(self, player: PlayerId, name: str, share_of: Callable[[Unit], int]) -> int:
        """Add up a player's units. The sum is kept under `name`, so a rule over all units needn't redo it."""
        totals = self._unit_totals.setdefault(player, {})
        if name not in totals:
            totals[name] = _Total(self.state.units.of(player), share_of)
        return totals[name].value

    def notice(self, event: Event) -> None:
        """Forget the answers that an event may have changed."""
        self._known.clear()
        if isinstance(event, TileChanged | TerrainChanged) or (isinstance(event, Marked) and event.tile):
            self.map_cache = MapCache(self.state)
        elif isinstance(event, TrackChanged | Marked | UnitRemoved) and event.unit:
            unit = self.state.units[event.unit]
            for total in self._unit_totals.get(unit.player, {}).values():
                total.update(unit)

    def face(self, die: Die) -> int:
        """Return the total that was rolled for a formula's dice."""
        if die.position not in self._rolls:
            raise NeedsRoll(die)
        return self._rolls[die.position]

    def total(self, player: PlayerId) -> Exact:
        rows = self.state.rules.score.items()
        return sum(self.count(player, name) * exact(points) for name, points in rows)

    def team(self, player: PlayerId) -> list[PlayerId]:
        """List the player and their teammates."""
        players, team = self.state.players, self.state.players[player].team
        return self._cached("team", player, None, lambda: players.teams().get(team, []) if team else [player])

    def battles(self, player: PlayerId, this_turn: bool) -> list[BattleFought]:
        fought, first = self.state.players.battles, self.state.players.earlier if this_turn else 0
        return self._cached(
            "battles", player, first, lambda: [each for each in fought[first:] if player in each.sides]
        )

    def _cached(self, what: str, player: PlayerId, which: object, find: Callable[[], Known]) -> Known:
        if (what, player, which) not in self._known:
            self._known[what, player, which] = find()
        found: Known = self._known[what, player, which]
        return found
