"""Find the entries that lie, or once lay, behind a tile's owner or a player's score, and word the answer."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from msgspec import Struct, structs

from ledger.schema.core.events import Corrected, Rolled
from ledger.schema.ids import Kind, PlayerId, TileId, ids_in, references
from ledger.schema.land.events import TileChanged
from ledger.schema.records import Event
from ledger.storage.marks import unmarked
from ledger.words.language import phrase, tr, trc, trn
from ledger.words.text import listing, some
from ledger.words.titles import count_label, period_name
from projections.state.campaign import State
from projections.state.land.identities import Identity, TileHistory
from projections.state.moments import Moment, TurnPoint, read_point
from projections.state.numbers import tidy
from projections.state.score import score_line, score_table
from projections.views.chronicle import all_names, chronicle, sentences, versions
from projections.views.core.bracket import knockout_rank
from projections.views.games import GAMES
from projections.views.land.sentences import holding, with_its
from projections.views.telling import NarratedEntry, concerns, long_date, stop

_FATES = {
    "undone": phrase("This entry was undone, and doesn't count."),
    "struck": phrase("This entry was struck out by entry {entry}, and doesn't count."),
    "added": phrase("This entry was added later, by a correction."),
    "corrected": phrase("This is as corrected by entry {entry}."),
    "late": phrase("This result came in late."),
    "settled": phrase("The result came in late, with entry {entry}."),
}


class Cause(Struct):
    narrated: NarratedEntry
    effect: str
    changes: dict[str, int | float] = {}  # in points, for each row of a player's score
    sentences: list[str] = []  # the effect, where the entry's own story doesn't tell it
    rules: list[str] = []  # the club's own that were at work, such as triggers.spoils


def _retold(narrated: NarratedEntry, events: tuple[Event, ...], state: State) -> NarratedEntry:
    step = structs.replace(narrated.step, events=events)
    return structs.replace(narrated, step=step, sentences=sentences(step, state.names, narrated.rules))


def walk(moment: Moment) -> Iterator[tuple[NarratedEntry, State]]:
    """Yield each standing step, with the state just after it."""
    state, story = State(), chronicle(moment.history)
    for _, narrated in zip(range(moment.stop), story, strict=False):
        if not narrated.step.struck and narrated.number not in moment.left_out:
            yield narrated, state.fold([narrated.step])
    for closing, narrated in zip(moment.closing, story, strict=False):
        yield _retold(narrated, closing.events, state.fold([closing])), state


def cause_of(narrated: NarratedEntry, state: State, effect: str, bears: Callable[[Event], bool]) -> Cause:
    """Tell an entry as a cause. A turn's end may run rules for all, so `bears` picks those to tell."""
    events = narrated.step.events
    rules = list(dict.fromkeys(event.by_rule for event in events if event.by_rule and bears(event)))
    kept = tuple(event for event in events if not event.by_rule or bears(event))
    if len(kept) < len(events) and not any(isinstance(event, Rolled) for event in events):
        narrated = structs.replace(narrated, sentences=_retold(narrated, kept, state).sentences)
    return Cause(narrated, effect, rules=rules)


def why_tile(moment: Moment, tile: Identity) -> list[Cause]:
    causes = []
    for narrated, state in walk(moment):
        changed = (event for event in narrated.step.events if isinstance(event, TileChanged))
        if changes := [event for event in changed if state.land.identities.of(event.tile) == tile]:
            before = holding(changes[0].old_owner, changes[0].old_building, state.names)
            after = holding(changes[-1].owner, changes[-1].building, state.names)
            causes.append(cause_of(narrated, state, f"{before} → {after}", changes.__contains__))
    return causes


def row_changes(before: dict[str, int | float], after: dict[str, int | float]) -> dict[str, int | float]:
    changes = {row: tidy(after.get(row, 0) - before.get(row, 0)) for row in before | after}
    return {row: change for row, change in changes.items() if change}


def points(number: int | float) -> str:
    if isinstance(number, float):
        return trc("with a fraction", "{n} points", n=number)
    return trn("{count} point", "{count} points", number, count=number)


def _points(name: str, changes: dict[str, int | float], total: int | float) -> str:
    gain, loss = phrase("gains {points} for {row}"), phrase("loses {points} for {row}")
    moves = (
        tr(gain if change > 0 else loss, points=points(abs(change)), row=count_label(row))
        for row, change in changes.items()
    )
    return tr("{player} {changes}, which makes {total}.", player=name, changes=listing(moves), total=total)


def naming(player: PlayerId) -> Callable[[Event], bool]:
    return lambda event: (PlayerId, player) in references(event)


def why_player(moment: Moment, player: PlayerId) -> list[Cause]:
    causes = []
    rows: dict[str, int | float] = {}
    for narrated, state in walk(moment):
        if player in state.players.sheets:
            line = score_line(state, player)
            if changes := row_changes(rows, line.rows):
                effect = ", ".join(f"{count_label(row)} {change:+}" for row, change in changes.items())
                cause = cause_of(narrated, state, f"{effect} → {line.total}", naming(player))
                cause.changes, cause.sentences = changes, [_points(state.name(player), changes, line.total)]
                causes.append(cause)
            rows = line.rows
    return causes


class Former(Struct):
    entry: int
    by: int  # the correction
    text: str  # what the entry said until then
    reason: str
    struck: bool

    @property
    def sentence(self) -> str:
        did = phrase("It was corrected by entry {entry}, for this reason: {reason}")
        if self.struck:
            did = phrase("It was struck out by entry {entry}, for this reason: {reason}")
        once = tr('Entry {entry} once said: "{text}"', entry=self.entry, text=self.text)
        return f"{once} {tr(did, entry=self.by, reason=stop(self.reason))}"


def name_in_entries(moment: Moment, kind: Kind, subject: str) -> Callable[[int], str | None]:
    """Make a function that gives the subject's id in any entry. A region's changes when it is renamed (L6)."""
    if kind is not TileId:
        return lambda number: subject
    return partial(TileHistory(moment.history).name, moment.state().land.identities.of(subject))


def formerly(moment: Moment, kind: Kind, subject: str) -> list[Former]:
    history, found = moment.history, []
    revised = [number for number in moment.numbers() if number in history.revised_by]
    names = all_names(history) if revised else None
    called = name_in_entries(moment, kind, subject)
    for number in revised:
        name = called(number)
        for (_, old), (by, new) in pairwise(versions(history, number)):
            if old.struck or name not in concerns(old, kind):
                continue
            edits = [event for event in history.edits[by].events if isinstance(event, Corrected)]
            own = [edit for edit in edits if edit.target == number and edit.action != "add"]
            # A mere knock-on, such as a turn's income, is told only if the subject dropped out of it.
            dropped = new.struck or name not in concerns(new, kind)
            was, now = ({each.tile for each in step.events if type(each) is TileChanged} for step in (old, new))
            if names and (own or dropped or name in was - now):
                text = " ".join(sentences(unmarked(old), names))
                found.append(Former(number, by, text, (own or edits)[0].reason, new.struck))
    return found


class Reason(Struct):
    """A reason says why something befell the subject, such as what chose the tile of a retreat."""

    entry: int
    text: str


def reasons(moment: Moment, state: State, kind: Kind, subject: str) -> list[Reason]:
    called, found = name_in_entries(moment, kind, subject), []
    for step in moment.steps():
        for event in step.standing_events:
            said = [sentence for game in GAMES for sentence in game.explain(event, state.names)]
            if said and called(step.number) in ids_in((event,), kind):
                found.append(Reason(step.number, " ".join(said)))
    return found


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
    said = tr("{standing}, level with {others}.", standing=said, others=some(level)) if level else f"{said}."
    return f"{said} {knockout_rank(state, player)}".strip()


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
