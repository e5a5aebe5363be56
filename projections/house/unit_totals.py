"""Adds up each player's units for formulas, so that a rule over all units needn't count them again for each."""

from collections import Counter, defaultdict

from ledger.schema.ids import PlayerId, UnitId
from ledger.words.text import key
from projections.state import State

Sums = Counter[tuple[str, str]]  # by "track" and its name, or by "mark" and its key; the empty mark is on all


class UnitTotals:
    """Counts the units when it is first asked. Whoever then changes a unit calls `update`."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._counted = False
        self._of_unit: dict[UnitId, Sums] = {}
        self._of_player: dict[PlayerId, Sums] = defaultdict(Counter)

    def count(self, player: PlayerId, mark: str | None) -> int:
        """Count the player's units, or those that have the mark."""
        return self._sums(player)["mark", key(mark or "")]

    def sum_of(self, player: PlayerId, track: str) -> int:
        return self._sums(player)["track", track]

    def update(self, unit_id: UnitId) -> None:
        """Replace what this unit adds to its player's sums with what it adds now."""
        if not self._counted:
            return
        unit = self._state.units[unit_id]
        sums = self._of_player[unit.player]
        sums.subtract(self._of_unit.pop(unit_id, ()))
        if not unit.removed:
            own = self._of_unit[unit_id] = Counter(
                {("track", name): level for name, level in unit.tracks.items()}
            )
            own.update(("mark", key(mark)) for mark in ("", *self._state.marks.of(UnitId, unit_id)))
            sums.update(own)

    def _sums(self, player: PlayerId) -> Sums:
        if not self._counted:
            self._counted = True
            for unit in self._state.units.present():
                self.update(unit.id)
        return self._of_player[player]
