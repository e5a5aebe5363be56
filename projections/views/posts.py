"""Tell a turn or one entry as a post for a phone, with the routine summed up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct, structs

from ledger.schema.core import events as e
from ledger.schema.core import orders as o
from ledger.schema.entries import Step
from ledger.schema.games import Rulebook
from ledger.schema.house.events import ActionDone, ActionOwed, DebtLapsed
from ledger.schema.house.orders import Do
from ledger.schema.ids import BattleId, PlayerId, TileId, UnitId, references
from ledger.schema.land.events import MapChanged, PictureChanged
from ledger.schema.records import Event, Order
from ledger.storage.history import History
from ledger.storage.seals import seal_of
from ledger.words.language import term, tr, trn
from ledger.words.text import some
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.moments import check_entry, locate
from projections.views.chronicle import journal, ruling, sentences, tell, versions_before, worded
from projections.views.core.diff import diff
from projections.views.core.rounds import round_of
from projections.views.core.sentences import correction, note_sentence
from projections.views.disputes.why import fate
from projections.views.games import GAMES, played
from projections.views.reports.model import Finale, Report, ScoreRow
from projections.views.table import Table, bullets
from projections.views.telling import NarratedEntry, Story, events_of, long_date

_MOST = 60  # entries: a round of a large league fits, and a season that came in one sheet doesn't
_TIES = 3  # more tie-breaks would bury the table, and the page has them all
_MOST_UNITS = 4  # of one player, whose gains are told one by one
_LONG = 300  # characters, beyond which an entry goes on in another item

# Nobody asks about these, or another part of the post has them.
_ROUTINE = (
    *(e.Started, e.HandleChanged, e.DeadlineSet, e.GameOpened, e.TurnEnded),
    *(ActionOwed, DebtLapsed, PictureChanged),
)
_PREPARATIONS: tuple[type[Order], ...] = (
    *(o.Deadline, o.Handle, o.Skip, o.Note, o.Join, o.Leave, o.Team, o.Rename, o.ChangeRules, o.ImportDice),
    *(o.Pair, o.Unpair, o.Group, *o.DICE_ORDERS),
)
_MOST_CHANGES = 40  # of one kind


class Post(Struct):
    """A post is plain text, before any chat's markup."""

    title: str
    lead: list[str]
    parts: list[Table]  # one that is too long for a message is split between its rows
    seal: str = ""


def is_play(step: Step) -> bool:
    """Say whether a step is play, and not something that a referee does to get a turn ready."""
    settles_a_debt = any(isinstance(event, ActionDone) and event.debt for event in step.events)
    prepares = (*_PREPARATIONS, *(order for game in GAMES for order in game.preparations))
    return not (step.struck or settles_a_debt or isinstance(step.order, prepares))


def _is_routine(event: Event, step: Step) -> bool:
    if isinstance(event, e.Skipped):  # an absence that goes on belongs to the next turn
        return not isinstance(step.order, o.Skip)
    if isinstance(event, e.TrackChanged):
        by_action = event.by_rule is not None and not event.by_rule.startswith("triggers.")
        return event.cause == "reset" or not (by_action or (not event.by_rule and _has_remark(step)))
    return isinstance(event, _ROUTINE) or any(game.is_routine(event) for game in GAMES)


def _has_remark(step: Step) -> bool:
    return bool(step.note or step.force)


def _without_blank_rows(events: list[Event], rules: Rulebook | None) -> Iterator[Event]:
    """Leave out a table's row that has no words of its own, such as a mine's that yields nothing."""
    for before, event in zip([None, *events], events, strict=False):
        if isinstance(event, e.TableRead) and event.result is None and isinstance(before, e.Rolled):
            table = rules.tables.get(event.table) if rules else None
            if table and before.total is not None and not table.row(before.total).text:
                continue
        yield event


def _news(step: Step, events: list[Event]) -> Iterator[Event]:
    """Pick the events worth telling. A table's row keeps its roll, unless an action has said whose it is."""
    in_an_action = isinstance(step.order, Do)
    for event, following in zip_longest(events, events[1:]):
        if isinstance(event, e.TableRead) and in_an_action:
            yield structs.replace(event, modifier=0)
        elif isinstance(event, e.Rolled):
            if isinstance(following, e.TableRead) and following.text and not in_an_action:
                yield event
        elif not _is_routine(event, step):
            yield event


def sum_up_rosters(events: Sequence[Event], names: Names) -> tuple[list[Event], list[str]]:
    """Sum up the gains of each player with many changed units. Return the other events, and those lines."""
    rosters: dict[PlayerId, Counter[tuple[str, UnitId]]] = defaultdict(Counter)
    changes = [each for each in events if isinstance(each, e.TrackChanged) and each.cause != "reset"]
    for change in changes:
        if change.unit:
            rosters[change.player][change.track, change.unit] += change.level - change.was
    large = [player for player, roster in rosters.items() if len({unit for _, unit in roster}) > _MOST_UNITS]
    lines = []
    for player in large:
        alike = Counter((track, step) for (track, _), step in rosters[player].items() if step)
        if sums := [
            tr("{track} {change} for {count} of them", track=term(track), change=f"{step:+}", count=count)
            for (track, step), count in alike.items()
        ]:
            lines.append(tr("Units of {player}: {sums}.", player=names.player(player), sums="; ".join(sums)))
    summed = {id(change) for change in changes if change.unit and change.player in large}
    return [event for event in events if id(event) not in summed], lines


def _told(narrated: NarratedEntry, names: Names) -> list[str]:
    """Tell what is news in an entry, followed by its ruling and its note."""
    step = narrated.step
    if isinstance(step.order, o.Join) and not step.order.returning and not _has_remark(step):
        return []
    events = [*worded(step, names, narrated.rules)]
    news, rosters = sum_up_rosters([*_news(step, [*_without_blank_rows(events, narrated.rules)])], names)
    said = tell(structs.replace(step, events=tuple(news)), names, narrated.rules) + rosters
    if _has_remark(step) and not said:  # or the remark would be about nothing
        said = tell(step, names, narrated.rules)
    said += [tr("Ruling: {ruling}", ruling=ruling(step))] if step.force else []
    return said + ([note_sentence(step.note, step)] if step.note else [])


def _in_lines(said: list[str]) -> Iterator[str]:
    line = ""
    for sentence in said:
        if line and len(line) + len(sentence) > _LONG:
            yield line
            line = ""
        line = f"{line} {sentence}".lstrip()
    yield line


def battlefields(story: Story) -> dict[int, str]:
    """Find the tile of each entry that settles a battle for one, in whichever turn that was arranged."""
    at_stake: dict[BattleId, str] = {}
    fields = {}
    for narrated in story:
        for event in narrated.step.events:
            if isinstance(event, e.BattleFought) and event.battle in at_stake:
                fields[narrated.number] = at_stake[event.battle]
            elif isinstance(event, MapChanged):
                at_stake = {battle: event.renamed.get(TileId(tile), tile) for battle, tile in at_stake.items()}
            for battle, _, _ in filter(None, (game.fixture(event) for game in GAMES)):
                at_stake.update((battle, tile) for kind, tile in references(event) if kind is TileId)
    return fields


def rounds_to_name(story: Story, state: State) -> dict[int, str]:
    """Find the round of each entry that settles a fixture early or late. A knockout's result says its own."""
    return {
        narrated.number: round_of(fixture)
        for narrated, fought in events_of(story, e.BattleFought)
        if fought.battle and (fixture := state.open_games.fixtures.get(fought.battle))
        if not fixture.game.round_of and (fixture.season, fixture.turn) != (narrated.season, narrated.turn)
    }


def _left_out(entries: int) -> list[str]:
    said = trn("{n} earlier entry is left out here.", "{n} earlier entries are left out here.", entries - _MOST)
    return [said] if entries > _MOST else []


def happenings(story: Story, names: Names, fields: dict[int, str]) -> list[str]:
    told = []
    for narrated in story:
        if said := _told(narrated, names):
            tile = fields.get(narrated.number)
            told.append([f"{tile}: {said[0]}", *said[1:]] if tile else said)
    joined = [
        names.player(event.player)
        for narrated in story
        for event in narrated.step.events
        if isinstance(event, e.Joined) and not _has_remark(narrated.step)
    ]
    lines = [tr("Joined: {players}.", players=some(joined))] if joined else []
    lines += _left_out(len(told))
    return lines + [line for said in told[-_MOST:] for line in _in_lines(said)]


def still_absent(story: Story, state: State) -> list[str]:
    """Name those who are skipped since an earlier turn. `story` is this turn's, which tells of the others."""
    told = {each.step.order.player for each in story if isinstance(each.step.order, o.Skip)}
    absent = [state.name(each) for each in state.players.active() if each in state.players.skipped - told]
    return [tr("Absent this turn: {players}.", players=some(absent))] if absent else []


def summaries(story: Story, state: State, names: Names) -> list[Table]:
    """Sum up the routine of these entries, in a line for each player. `state` is the one that they leave."""
    events = [event for narrated in story for event in narrated.step.events]
    changes: dict[tuple[PlayerId, UnitId | None], dict[str, tuple[int, int]]] = {}
    in_the_table = state.rules.score if state.rules.is_league else ()
    singly, rosters = sum_up_rosters(events, names)
    for event in singly:
        if isinstance(event, e.TrackChanged) and event.cause != "reset" and event.track not in in_the_table:
            tracks = changes.setdefault((event.player, event.unit), {})
            so_far, _ = tracks.get(event.track, (0, 0))
            tracks[event.track] = so_far + event.level - event.was, event.level
    lines = []
    for holder, tracks in changes.items():
        moved = (f"{term(track)} {level} ({change:+})" for track, (change, level) in tracks.items() if change)
        if listed := ", ".join(moved):
            lines.append(f"{names.holder(*holder)}: {listed}")
    own = (part for game in played(state.rules) for part in game.summaries(events, state))
    return [*own, bullets(tr("Gains and losses"), lines + rosters)]


def plainly(step: Step, names: Names, rules: Rulebook | None) -> str:
    """Tell a step, but never by the line that was typed, which may have a player's handle."""
    used = (event for event in step.events if not (isinstance(event, e.Rolled) and event.spare))
    step = structs.replace(step, events=tuple(used))
    return " ".join(sentences(step, names, rules)) if tell(step, names, rules) else tr("It has no effect.")


def _correction_text(entry: Step) -> str:
    return " ".join(correction(event) for event in entry.events if isinstance(event, e.Corrected))


def corrections(history: History, numbers: range, story: Story, names: Names) -> Table:
    """Tell the corrections among these numbers. `story` has all the entries that they may have changed."""
    rules = {narrated.number: narrated.rules for narrated in story}
    lines = []
    for number, entry in history.edits.items():
        if number not in numbers or number in history.undone or not isinstance(entry.order, o.Correct):
            continue
        if entry.is_late_result:
            lines += sentences(entry, names)
            continue
        said = [_correction_text(entry)]
        for step in entry.revisions[:1]:
            if not step.struck:
                said.append(tr("It now says: {story}", story=plainly(step, names, rules.get(step.number))))
        lines.append(" ".join(said))
    return bullets(tr("Corrections and late results"), _left_out(len(lines)) + lines[-_MOST:])


def _standing_line(row: ScoreRow, with_places: bool) -> str:
    changes = [f"{row.change:+}"] if row.change else []
    changes += [row.arrow] if with_places and row.arrow else []
    line = f"{row.player}: {row.total}" + (f" ({', '.join(changes)})" if changes else "")
    return f"{row.rank}. {line}" if row.rank else f"• {tr('{standing}, left the campaign', standing=line)}"


def standings(report: Report, title: str) -> list[Table]:
    """Give the standings as lines, since a table's columns don't survive a phone."""
    # Where all began level, everyone but the leader would seem to have fallen.
    starts = {
        row.rank + row.places_gained for row in report.shown if row.rank and row.places_gained is not None
    }
    parts = []
    for group, rows in report.shown_by_group():
        lines = [[_standing_line(row, len(starts) > 1)] for row in rows]
        parts.append(Table(f"{title} · {group}" if group else title, lines))
    remarks = [*report.table.remarks] if len(report.table.remarks) <= _TIES else []
    if report.final and any(side.won for side in report.final.sides):
        remarks.append(tr("Players are ranked first by how far they got in the knockout."))
    parts[-1].rows = [*parts[-1].rows, *([remark] for remark in remarks)]
    teams = [[f"{row.rank}. {row.team}: {row.total}"] for row in report.teams]
    return [*parts, Table(tr("Teams"), teams)]


def celebration(finale: Finale) -> list[Table]:
    parts = finale.parts().items()
    return [bullets(title, [f"{each.title} — {each.text}" for each in facts]) for title, facts in parts]


def _paragraph(title: str, text: str) -> Table:
    return Table(title, [[text]] if text else [])


def _consequences(history: History, number: int) -> list[Table]:
    """List what an entry changed, as things stood when it was recorded."""
    before, after = (locate(history, str(at), as_recorded=True).state() for at in (number - 1, number))
    parts = []
    for kind, changes in diff(before, after).items():
        lines = [f"{each.subject}: {each.before or '—'} → {each.after or '—'}" for each in changes]
        more = [tr("{count} more", count=len(lines) - _MOST_CHANGES)] if lines[_MOST_CHANGES:] else []
        parts.append(bullets(tr("What changed ({kind})", kind=term(kind)), lines[:_MOST_CHANGES] + more))
    if any(part.rows for part in parts):
        return parts
    return [_paragraph(tr("What changed"), tr("The map and the score stay as they were."))]


def entry_post(history: History, number: int, name: str, names: Names) -> Post:
    check_entry(history, number)
    entries = journal(history)
    narrated, entry = entries[number - 1], history.log.entry(number)
    step = narrated.step
    day = long_date(step.day)
    lead = [tr("Season {season}, turn {turn}; {day}.", season=narrated.season, turn=narrated.turn, day=day)]
    lead += fate(narrated)
    if isinstance(entry.order, o.Correct) and not entry.is_late_result:
        parts = [_paragraph(tr("The correction"), _correction_text(entry))]
        for new in entry.revisions[:1]:
            rules = entries[new.number - 1].rules
            old = versions_before(history, number, new.number)[-1:]
            parts += [_paragraph(tr("It said"), plainly(each, names, rules)) for each in old]
            parts += [] if new.struck else [_paragraph(tr("It now says"), plainly(new, names, rules))]
    elif number in history.edits and not entry.is_late_result:  # an undo or a redo
        parts = [_paragraph(tr("What happened"), narrated.text)]
        target = entries[narrated.target - 1] if narrated.target else None
        if target and not isinstance(target.step.order, o.Correct):
            parts.append(_paragraph(tr("It said"), plainly(target.step, names, target.rules)))
    else:
        story = narrated.sentences if entry.is_late_result else tell(step, names, narrated.rules)
        story = story or [tr("It has no effect.")]
        note = [note_sentence(step.note, step)] if step.note and not entry.is_late_result else []
        parts = [
            _paragraph(tr("What happened"), " ".join(story + note)),
            _paragraph(tr("The referee's ruling"), ruling(step) if step.force else ""),
        ]
        if narrated.fate and narrated.fate.by and narrated.fate.kind != "settled":
            corrector = history.log.entry(narrated.fate.by)
            parts.append(_paragraph(tr("The correction"), _correction_text(corrector)))
    if number > 1 and (number in history.edits or entry.force) and not narrated.struck:
        parts += _consequences(history, number)
    return Post(tr("{campaign}: entry {entry}", campaign=name, entry=number), lead, parts, seal_of(history.log))
