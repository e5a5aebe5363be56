"""An answer to a dispute, in sentences that can be pasted to the players."""

from ledger.schema.ids import PlayerId, TileId
from ledger.words.text import listing, some
from projections.disputes.why import Cause, points
from projections.moments import Moment, read_point
from projections.score import score_table
from projections.state import State
from projections.telling import NarratedEntry, long_date

_FATES = {
    "undone": "This entry was undone, and doesn't count.",
    "struck": "This entry was struck out by entry {}, and doesn't count.",
    "added": "This entry was added later, by a correction.",
    "corrected": "This is as corrected by entry {}.",
    "late": "This result came in late.",
    "settled": "The result came in late, with entry {}.",
}


def as_of(moment: Moment, at: str | None, as_recorded: bool) -> str:
    """A sentence for an answer that is not today's."""
    if at is None:
        return ""
    point = read_point(at)
    if moment.day:
        then = f"on {long_date(moment.day)}"
    else:
        then = f"after entry {point}" if isinstance(point, int) else f"at the last moment of {point}"
    return f" That is how things stood {then}{', before any later correction' if as_recorded else ''}."


def holder(state: State, tile: TileId) -> str:
    owner, building = state.land.owners.get(tile), state.land.buildings.get(tile)
    built = f", with its {building}" if building else ""
    marks = listing(f'"{text}"' for text in state.marks.of(TileId, tile))
    marked = f" It is marked {marks}." if marks else ""
    return f"{state.name(owner) if owner else 'Nobody'} holds {tile}{built}.{marked}"


def standing(state: State, player: PlayerId) -> str:
    table = score_table(state)
    line = next(line for line in table if line.player == player)
    total = f"{state.name(player)} has {points(line.total)}"
    if line.rank is None:
        return f"{total}, and has no rank, having left the campaign."
    level = [state.name(each.player) for each in table if each.rank == line.rank and each is not line]
    shared = f", level with {some(level)}" if level else ""
    return f"{total}, and is ranked {line.rank} of {sum(each.rank is not None for each in table)}{shared}."


def when(narrated: NarratedEntry) -> str:
    return f"season {narrated.season}, turn {narrated.turn}, on {long_date(narrated.step.day)}"


def fate(narrated: NarratedEntry) -> list[str]:
    return [_FATES[narrated.fate.kind].format(narrated.fate.by)] if narrated.fate else []


def account(cause: Cause) -> str:
    narrated = cause.narrated
    said = " ".join([*narrated.sentences, *cause.sentences, *fate(narrated)])
    return f"Entry {narrated.number}, in {when(narrated)}: {said}"
