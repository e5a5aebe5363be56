"""The entries behind a tile's owner, or behind a player's score."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import TileChanged
from ledger.words.text import listing
from projections.chronicle import chronicle
from projections.game import tidy
from projections.land.sentences import holding
from projections.moments import Moment
from projections.score import score_line
from projections.state import State
from projections.telling import NarratedEntry


class Cause(Struct):
    narrated: NarratedEntry
    effect: str
    changes: dict[str, int | float] = {}  # in points, for each row of a player's score
    sentences: list[str] = []  # the effect, where the entry's own story doesn't tell it


def _walk(moment: Moment) -> Iterator[tuple[NarratedEntry, State]]:
    """Each standing step, with the state just after it."""
    state = State()
    for narrated, _ in zip(chronicle(moment.history), range(moment.stop), strict=False):
        if not narrated.step.struck and narrated.number not in moment.left_out:
            yield narrated, state.fold([narrated.step])


def why_tile(moment: Moment, tile: TileId) -> list[Cause]:
    causes = []
    for narrated, state in _walk(moment):
        changes = [
            event for event in narrated.step.events if isinstance(event, TileChanged) and event.tile == tile
        ]
        if changes:
            before = holding(changes[0].old_owner, changes[0].old_building, state.names)
            after = holding(changes[-1].owner, changes[-1].building, state.names)
            causes.append(Cause(narrated, f"{before} → {after}"))
    return causes


def row_changes(before: dict[str, int | float], after: dict[str, int | float]) -> dict[str, int | float]:
    changes = {row: tidy(after.get(row, 0) - before.get(row, 0)) for row in before | after}
    return {row: change for row, change in changes.items() if change}


def points(number: int | float) -> str:
    return f"{number} point{'' if abs(number) == 1 else 's'}"


def _points(name: str, changes: dict[str, int | float], total: int | float) -> str:
    moves = (
        f"{'gains' if change > 0 else 'loses'} {points(abs(change))} for {row.replace('_', ' ')}"
        for row, change in changes.items()
    )
    return f"{name} {listing(moves)}, which makes {total}."


def why_player(moment: Moment, player: PlayerId) -> list[Cause]:
    causes = []
    rows: dict[str, int | float] = {}
    for narrated, state in _walk(moment):
        if player in state.players.sheets:
            line = score_line(state, player)
            if changes := row_changes(rows, line.rows):
                effect = ", ".join(f"{row.replace('_', ' ')} {change:+}" for row, change in changes.items())
                sentence = _points(state.name(player), changes, line.total)
                causes.append(Cause(narrated, f"{effect} → {line.total}", changes, [sentence]))
            rows = line.rows
    return causes
