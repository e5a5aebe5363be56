"""Words the answer to a dispute, in sentences that can be pasted to the players."""

from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import phrase, tr
from ledger.words.text import listing, some
from ledger.words.titles import period_name
from projections.state.campaign import State
from projections.state.moments import Moment, TurnPoint, read_point
from projections.state.score import score_table
from projections.views.disputes.why import Cause, points
from projections.views.land.sentences import with_its
from projections.views.telling import NarratedEntry, long_date

_FATES = {
    "undone": phrase("This entry was undone, and doesn't count."),
    "struck": phrase("This entry was struck out by entry {entry}, and doesn't count."),
    "added": phrase("This entry was added later, by a correction."),
    "corrected": phrase("This is as corrected by entry {entry}."),
    "late": phrase("This result came in late."),
    "settled": phrase("The result came in late, with entry {entry}."),
}


def as_of(moment: Moment, at: str | None, as_recorded: bool) -> str:
    """Say which moment an answer is about, unless that is the present."""
    if at is None:
        return ""
    point = read_point(at)
    if moment.day:
        then = tr("on {day}", day=long_date(moment.day))
    elif isinstance(point, TurnPoint):
        then = tr("at the last moment of {period}", period=point)
    else:
        then = tr("after entry {entry}", entry=point)
    if as_recorded:
        return " " + tr("That is how things stood {then}, before any later correction.", then=then)
    return " " + tr("That is how things stood {then}.", then=then)


def holder(state: State, tile: TileId) -> str:
    owner, built = state.land.owners.get(tile), with_its(state.land.buildings.get(tile))
    words = phrase("{player} holds {tile}{built}.") if owner else phrase("Nobody holds {tile}{built}.")
    said = [tr(words, player=state.name_if_any(owner), tile=tile, built=built)]
    if marks := listing(tr('"{text}"', text=text) for text in state.marks.of(TileId, tile)):
        said.append(tr("It is marked {marks}.", marks=marks))
    if former_names := state.land.board.former_names.get(tile):
        said.append(tr("It used to be called {names}.", names=listing(former_names)))
    return " ".join(said)


def standing(state: State, player: PlayerId) -> str:
    table = score_table(state)
    line = next(line for line in table if line.player == player)
    total = tr("{player} has {points}", player=state.name(player), points=points(line.total))
    if line.rank is None:
        return tr("{total}, and has no rank, having left the campaign.", total=total)
    ranked = sum(each.rank is not None for each in table)
    said = tr("{total}, and is ranked {rank} of {ranked}", total=total, rank=line.rank, ranked=ranked)
    level = [state.name(each.player) for each in table if each.rank == line.rank and each is not line]
    return tr("{standing}, level with {others}.", standing=said, others=some(level)) if level else f"{said}."


def when(narrated: NarratedEntry) -> str:
    day = tr("on {day}", day=long_date(narrated.step.day))
    return f"{period_name(narrated.season, narrated.turn)}, {day}"


def fate(narrated: NarratedEntry) -> list[str]:
    return [tr(_FATES[narrated.fate.kind], entry=narrated.fate.by)] if narrated.fate else []


def account(cause: Cause) -> str:
    """Tell one entry behind an answer, with its date and its effect."""
    narrated = cause.narrated
    said = " ".join([*narrated.sentences, *cause.sentences, *fate(narrated)])
    return tr("Entry {entry}, in {when}: {text}", entry=narrated.number, when=when(narrated), text=said)
