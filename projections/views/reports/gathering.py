"""Builds a report, in one walk through its period."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, zip_longest

from msgspec import structs

from ledger.schema.core.events import BattleFought, Joined, Rolled, RulesChanged, TurnStarted
from ledger.schema.core.orders import ImportDice
from ledger.schema.ids import BattleId, TileId, references
from ledger.schema.land.events import MapEdited, TileChanged
from ledger.schema.records import Event
from ledger.storage.history import History
from ledger.storage.seals import seal_of
from ledger.words.language import tr
from ledger.words.text import counted
from ledger.words.titles import capitalised
from projections.state.campaign import State
from projections.state.land.picture import pictures_by_edition
from projections.state.moments import Moment, TurnPoint
from projections.state.numbers import tidy
from projections.state.score import ScoreLine, leaders, score_line, score_table
from projections.views.chronicle import journal, overruled, play_through, story_up_to, worded
from projections.views.core.bracket import bracket
from projections.views.core.dice_stats import dice_stats
from projections.views.core.fixtures import fixture_row, fixtures_of
from projections.views.core.rounds import turn_names, without_a_game
from projections.views.core.sentences import correction, retold
from projections.views.core.standings import as_shown, standings_table, team_rows, verdict
from projections.views.games import overlay, played
from projections.views.heraldry import heraldry, map_arms
from projections.views.house.game import award_rows, mark_rows, unit_rows
from projections.views.land.landmarks import landmarks
from projections.views.reports.battles import battle_rows
from projections.views.reports.cross_table import cross_table
from projections.views.reports.finale import finale
from projections.views.reports.model import (
    Chapter,
    Frame,
    Report,
    RollRow,
    RulingRow,
    ScoreRow,
    StoryLine,
    dated,
)
from projections.views.reports.progress import Sampler, is_result, standing_rows, state_after
from projections.views.reports.stills import stills
from projections.views.telling import NarratedEntry, Story, events_of

_NAMED = 12  # leaders, in a sentence


def gather(moment: Moment, period: TurnPoint | None = None, in_words: bool = True, now: bool = False) -> Report:
    """Report on a period that has been played, or on all up to the moment. See `journal` for `in_words`.

    With `now`, the current turn has a chapter even if nothing has been played in it yet.
    """
    history = moment.history
    entries = journal(history, in_words)
    story = story_up_to(moment, entries)
    before = [each for each in story if period and (each.season, each.turn) < (period.season, period.turn or 1)]
    during = [each for each in story if not period or period.covers(each.season, each.turn)]
    state, last = state_after(before), state_after([*before, *during])
    reached = last.calendar.season, last.calendar.turn
    title = str(period) if period else _extent(moment, last)
    report = Report(last.charter.name, title, seal_of(history.log), last.rules, heraldry(last.players))
    over = period and not period.covers(last.calendar.season, last.calendar.turn or 1)
    judged = moment.end_of(period).state() if period else last
    report.verdict = tr("{period} is over.", period=capitalised(title)) if over else verdict(last)
    report.verdict += _lead(judged)
    report.is_part = period is not None
    report.ended = (moment.state() if over else last).calendar.ending is not None
    if moment.warning:
        report.verdict += f" {moment.warning}"
    report.earlier = list(_earlier_lines(before, state))

    walk = _Walk(report, state, history, entries, during)
    table = score_table(judged)
    sampler = Sampler(before, during, table, last)
    for turn, run in groupby(during, lambda narrated: (narrated.season, narrated.turn)):
        walk.play_turn(Chapter(*turn), list(run), sampler)
    is_behind = not report.chapters or (now and report.chapters[-1].when < reached)
    if moment.is_named or is_behind or (not over and walk.land_has_changed()):
        walk.include_the_present()
    report.score = [_score_row(line, walk.start[line.player], judged) for line in table]
    report.shown = [*_shown_rows(table, [*walk.start.values()], judged)]
    report.counts = [line.counts for line in table]
    report.teams, report.table = team_rows(judged, table), standings_table(judged, table)
    report.rounds, report.idle = turn_names(judged), without_a_game(judged)
    report.reached = judged.calendar.season, judged.calendar.turn
    report.cross_table = cross_table(judged, table)
    report.standings = partial(standing_rows, before, during, last)
    report.stills = partial(stills, report, before, during, judged)
    report.final = bracket(judged)
    report.progress = sampler.chart
    with_dates = (narrated.step for narrated in during if narrated.step.date)
    report.has_dates = last.rules.is_league and any(map(is_result, with_dates))

    standing = [narrated for narrated in during if not narrated.step.struck]
    earlier = [narrated for narrated in before if not narrated.step.struck]
    fought = {event.battle for _, event in events_of(story, BattleFought) if event.battle}
    report.battles = battle_rows(earlier, standing, last, fought)
    report.rolls = partial(_rolls, standing, last)
    report.dice = dice_stats((narrated.step for narrated in standing), last.names)
    report.rulings = sorted(_rulings(during, history, entries), key=lambda row: row.entry)
    report.rows = [row for game in played(last.rules) for row in game.rows(report, before, during, last)]
    report.rows += [*unit_rows(judged), *mark_rows(judged), *award_rows(judged)]
    due = (each for each in fixtures_of(last) if not period or period.covers(each.season, each.turn))
    report.rows += [fixture_row(last, each) for each in due]
    report.battle_word = next((game.battle_word for game in played(last.rules) if game.battle_word), "battle")
    if last.rules.has_map:
        report.pictures = pictures_by_edition(history, moment.stop)
    if (over or last.calendar.ending) and not (period and period.turn) and judged.players.active():
        report.finale = finale(report, standing, table, judged, history)
    return report


def _extent(moment: Moment, last: State) -> str:
    if moment.closing:
        return tr("up to the end of {turn}", turn=TurnPoint(last.calendar.season, last.calendar.turn))
    if moment.left_out:
        return tr("up to {day}", day=moment.day)
    if moment.stop < len(moment.history.timeline):
        return tr("up to entry {entry}", entry=moment.entries)
    return tr("the whole campaign") if last.calendar.ending else tr("the campaign so far")


def _score_row(line: ScoreLine, was: ScoreLine, state: State) -> ScoreRow:
    places = was.rank - line.rank if was.rank and line.rank else None
    change = tidy(line.total - was.total)
    return ScoreRow(line.rank, state.name(line.player), line.total, change, places, line.rows)


def _shown_rows(table: list[ScoreLine], start: list[ScoreLine], state: State) -> Iterator[ScoreRow]:
    """Yield the rows as the standings show them. Who has changed group has gained no places."""
    earlier = {line.player: line for line in as_shown(start)}
    for line in as_shown(table):
        was = earlier[line.player]
        yield _score_row(line, was if was.group == line.group else structs.replace(was, rank=None), state)


def _start_of(chapter: Chapter) -> str:
    if chapter.turn == 1:
        return tr("the start of season {season}", season=chapter.season)
    return tr("the start of season {season}, turn {turn}", season=chapter.season, turn=chapter.turn)


def _lead(state: State) -> str:
    ahead = leaders(state)
    if state.calendar.ending or state.knockout.seeds or len(ahead) == len(state.players.active()):
        return ""
    who = state.names.listing(ahead) if len(ahead) <= _NAMED else counted(len(ahead), "player")
    return " " + tr("In the lead: {who}, on {total}.", who=who, total=score_line(state, ahead[0]).total)


def _battlefields(state: State) -> dict[BattleId, list[TileId]]:
    return overlay(state).battles if state.rules.has_map else {}


def _earlier_lines(before: Story, state: State) -> Iterator[StoryLine]:
    """Pick the entries that explain the map at a period's start: changes of land, and open games."""
    games = {(BattleId, battle) for battle in _battlefields(state)}
    for narrated in before:
        tiles: list[str] = []
        for event in narrated.step.standing_events:
            if isinstance(event, TileChanged):
                tiles.append(event.tile)
            elif games and not games.isdisjoint(references(event)):
                tiles += [value for kind, value in references(event) if kind is TileId]
        if tiles:
            yield StoryLine(narrated, tiles)


class _Walk:
    def __init__(self, report: Report, state: State, history: History, entries: Story, during: Story) -> None:
        self.report, self.state, self.history, self.entries = report, state, history, entries
        self.in_timeline = set(history.timeline)
        turns = list(dict.fromkeys((narrated.season, narrated.turn) for narrated in during)) or [(1, 1)]
        # Over a whole campaign the change would only repeat the total, so it counts from more lately.
        self.base = turns[0] if report.is_part else (turns[-1][0], 1) if turns[-1][0] > 1 else turns[-1]
        self.start = {line.player: line for line in score_table(state)}

    def play_turn(self, chapter: Chapter, steps: Story, sampler: Sampler) -> None:
        """Add a turn's chapter, with the map at its last moment."""
        state, report = self.state, self.report
        if chapter.when == self.base:
            self.start = {line.player: line for line in score_table(state)}
            report.since = _start_of(chapter)
        so_far: list[Event] = []
        battlefields = _battlefields(state)
        for (narrated, ends_turn), following in zip_longest(play_through(state, steps), steps[1:]):
            if narrated.sentences:  # the first part of a turn's end may have nothing to tell
                chapter.lines.append(StoryLine(narrated, self._tiles(narrated, battlefields)))
                chapter.lines += self._edits_after(narrated)
            events = narrated.step.standing_events
            so_far += events
            sampler.take(narrated, ends_turn, state)
            if ends_turn:
                chapter.frame = self._frame(so_far)
            for event in events:
                if type(event) is Joined:
                    self.start[event.player] = score_line(state, event.player)
            if following and BattleFought in map(type, following.step.events):
                battlefields |= _battlefields(state)
        report.chapters.append(chapter)

    def land_has_changed(self) -> bool:
        """Say whether land has changed since the last chapter's map, as it can when the next turn starts."""
        frame, land = self.report.chapters[-1].frame, self.state.land
        now = land.board, land.owners, land.buildings
        return frame is not None and (frame.board, frame.owners, frame.buildings) != now

    def include_the_present(self) -> None:
        """End on the map as it now stands, even in a turn in which nothing has been played yet."""
        calendar, chapters = self.state.calendar, self.report.chapters
        if not chapters or chapters[-1].when != (calendar.season, calendar.turn):
            chapters.append(Chapter(calendar.season, calendar.turn))
        last = chapters[-1]
        last.frame = self._frame([event for line in last.lines for event in line.narrated.step.standing_events])

    def _tiles(self, narrated: NarratedEntry, battlefields: dict[BattleId, list[TileId]]) -> list[str]:
        if not self.state.rules.has_map:
            return []
        tiles = narrated.concerns(TileId)
        for event in narrated.step.events:
            if type(event) is BattleFought and event.battle:
                tiles.update(battlefields.get(event.battle, ()))
        return sorted(tiles)

    def _edits_after(self, narrated: NarratedEntry) -> Iterator[StoryLine]:
        """Yield the undos and corrections made just after an entry, which is where the story tells them."""
        number = narrated.number
        while narrated.number not in self.history.edits and (number := number + 1) in self.history.edits:
            if number not in self.in_timeline:
                yield StoryLine(self.entries[number - 1], [])

    def _frame(self, so_far: list[Event]) -> Frame | None:
        return _frame_of(self.state, self.report, so_far) if self.state.rules.has_map else None


def _frame_of(state: State, report: Report, so_far: list[Event]) -> Frame:
    land, drawn = state.land, overlay(state, so_far)
    owners, buildings = dict(land.owners), dict(land.buildings)
    marks = {TileId(tile): held for (kind, tile), held in state.marks.held.items() if kind is TileId}
    teams = {each.id: each.team for each in state.players.sheets.values() if each.team and not each.left}
    looks = map_arms(state, report.arms), landmarks(state)
    return Frame(
        land.board, owners, buildings, drawn, land.drawn, land.edition, land.identities, marks, teams, *looks
    )


def map_report(moment: Moment, state: State) -> Report:
    """Report on only the map at a moment, which is far quicker than `gather`. `state` is the moment's."""
    so_far: list[Event] = []
    for event in moment.events():
        if isinstance(event, TurnStarted):
            so_far.clear()
        so_far.append(event)
    report = Report(state.charter.name, "", "", state.rules, heraldry(state.players))
    frame = _frame_of(state, report, so_far)
    report.chapters = [Chapter(state.calendar.season, state.calendar.turn, frame=frame)]
    report.pictures = pictures_by_edition(moment.history, moment.stop)
    return report


def _rolls(steps: Story, state: State) -> Iterator[RollRow]:
    rolled = {narrated.number: narrated for narrated, _ in events_of(steps, Rolled)}.values()
    told = ((each, event) for each in rolled for event in worded(each.step, state.names, each.rules))
    for narrated, roll in ((each, event) for each, event in told if isinstance(event, Rolled)):
        row = partial(RollRow, *dated(narrated), state.name_if_any(roll.player))
        if isinstance(narrated.step.order, ImportDice):
            yield from (row(f"D{roll.sides}", str(face), face, "real", roll.purpose) for face in roll.faces)
        elif roll.faces and not roll.spare:
            yield row(roll.dice, " ".join(map(str, roll.faces)), roll.total, roll.source, roll.purpose)


def _rulings(steps: Story, history: History, entries: Story) -> Iterator[RulingRow]:
    """Yield what the referee did by their own word. A correction counts where it was made and where it acts."""
    for narrated in steps:
        if narrated.step.force and not narrated.step.struck and narrated.number not in history.edits:
            effect = f"{narrated.sentences[0]} {overruled(narrated.step)}"
            yield RulingRow(*dated(narrated), tr("ruling"), retold(narrated.step.force), effect)
    for narrated, edit in events_of(steps, MapEdited):
        yield RulingRow(*dated(narrated), tr("map edit"), edit.reason, " ".join(narrated.sentences[1:]))
    for narrated, change in events_of(steps, RulesChanged):
        yield RulingRow(*dated(narrated), tr("change of rules"), change.reason, ", ".join(change.settings))
    numbers = {narrated.number for narrated in steps}
    turns = {(narrated.season, narrated.turn) for narrated in steps}
    for entry, corrected in history.corrections():
        narrated = entries[entry.number - 1]
        in_period = corrected.target in numbers or (narrated.season, narrated.turn) in turns
        if in_period and not entry.is_late_result:
            kind = tr("correction, undone") if entry.number in history.undone else tr("correction")
            effect = " ".join([correction(corrected, with_reason=False), *narrated.sentences[1:]])
            yield RulingRow(*dated(narrated), kind, corrected.reason, effect)
