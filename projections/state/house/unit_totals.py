"""Adds up each player's units for formulas, so that a rule over all units needn't count them again for each."""

from collections.abc import Callable

from ledger.schema.ids import PlayerId, UnitId
from projections.state.campaign import State
from projections.state.house.folds import Unit


class _Total:
    """A sum over one player's units, which remembers what each of them adds to it."""

    def __init__(self, units: list[Unit], share_of: Callable[[Unit], int]) -> None:
        self._share_of = share_of
        self._shares = {unit.id: share_of(unit) for unit in units}
        self.value = sum(self._shares.values())

    def update(self, unit: Unit) -> None:
        share = 0 if unit.removed else self._share_of(unit)
        self.value += share - self._shares.get(unit.id, 0)
        self._shares[unit.id] = share


class UnitTotals:
    """Works each sum out when it is first asked for. Whoever then changes a unit calls `update`."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._totals: dict[PlayerId, dict[str, _Total]] = {}

    def count(self, player: PlayerId, mark: str | None) -> int:
        """Count the player's units, or those that have the mark."""
        has = self._state.marks.has
        return self._total(player, f"units({mark or ''})", lambda unit: not mark or has(UnitId, unit.id, mark))

    def sum_of(self, player: PlayerId, track: str) -> int:
        return self._total(player, f"sum_of({track})", lambda unit: unit.tracks.get(track, 0))

    def update(self, unit_id: UnitId) -> None:
        unit = self._state.units[unit_id]
        for total in self._totals.get(unit.player, {}).values():
            total.update(unit)

    def _total(self, player: PlayerId, name: str, share_of: Callable[[Unit], int]) -> int:
        totals = self._totals.setdefault(player, {})
        if name not in totals:
            totals[name] = _Total(self._state.units.of(player), share_of)
        return totals[name].value
