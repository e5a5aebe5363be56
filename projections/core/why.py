"""The entries behind a tile's owner, or behind a player's score."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.schema.land.events import TileChanged
from projections.chronicle import Told, chronicle
from projections.land.sentences import holding
from projections.moments import Moment
from projections.score import score_line, tidy
from projections.state import State


class Cause(Struct):
    told: Told
    effect: str


def _walk(moment: Moment) -> Iterator[tuple[Told, State]]:
    """Each standing step, with the state just after it."""
    state = State()
    for told, _ in zip(chronicle(moment.history), range(moment.stop), strict=False):
        if not told.step.struck:
            yield told, state.fold([told.step])


def why_tile(moment: Moment, tile: str) -> list[Cause]:
    causes = []
    for told, state in _walk(moment):
        changes = [event for event in told.step.events if isinstance(event, TileChanged) and event.tile == tile]
        if changes:
            before = holding(changes[0].old_owner, changes[0].old_building, state.cast)
            causes.append(
                Cause(told, f"{before} → {holding(changes[-1].owner, changes[-1].building, state.cast)}")
            )
    return causes


def row_changes(before: dict[str, int | float], after: dict[str, int | float]) -> dict[str, int | float]:
    changes = {row: tidy(after.get(row, 0) - before.get(row, 0)) for row in before | after}
    return {row: change for row, change in changes.items() if change}


def why_player(moment: Moment, player: str) -> list[Cause]:
    causes = []
    rows: dict[str, int | float] = {}
    for told, state in _walk(moment):
        if player in state.players.sheets:
            line = score_line(state, player)
            if changes := row_changes(rows, line.rows):
                effect = ", ".join(f"{row.replace('_', ' ')} {change:+}" for row, change in changes.items())
                causes.append(Cause(told, f"{effect} → {line.total}"))
            rows = line.rows
    return causes
