"""Finds the point in history that an entry number, `S2T1`, `S2` or a date names."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain

from msgspec import Struct, structs

from ledger.errors import BadInput, Refused
from ledger.schema.core import events as e
from ledger.schema.core.orders import Join, New
from ledger.schema.entries import Step
from ledger.schema.games import Rulebook
from ledger.schema.records import Event
from ledger.storage.history import History
from ledger.words.dates import looks_like_date, read_date
from ledger.words.language import tr, trn
from ledger.words.text import plain, quoted, some
from ledger.words.titles import period_name
from projections.state.campaign import State

_TURN = re.compile(r"s([0-9]{1,6})(?: ?t([0-9]{1,6}))?")


class TurnPoint(Struct, frozen=True):
    season: int
    turn: int | None = None  # none: the season's last

    def __str__(self) -> str:
        return period_name(self.season, self.turn)

    def covers(self, season: int, turn: int) -> bool:
        return self.season == season and self.turn in (None, turn)

    def ends_in(self, step: Step) -> bool:
        events = step.standing_events
        if self.turn is None:
            return any(isinstance(event, e.SeasonEnded) and event.season == self.season for event in events)
        return any(type(event) is e.TurnEnded and self.covers(event.season, event.turn) for event in events)


PointInTime = int | TurnPoint | date


class Moment(Struct):
    """The first `stop` steps of a timeline, less any games that were played after its day."""

    history: History
    stop: int
    entries: int
    day: date | None = None
    left_out: frozenset[int] = frozenset()
    later: tuple[int, ...] = ()  # also after its day, but what follows may rest on them
    closing: tuple[Step, ...] = ()  # the entry that ends the turn, as far as the turn's last moment
    is_named: bool = True  # false for the present, when nobody asked for a point

    def numbers(self) -> list[int]:
        return [number for number in self.history.timeline[: self.stop] if number not in self.left_out]

    def steps(self) -> Iterator[Step]:
        return chain(map(self.history.step, self.numbers()), self.closing)

    def events(self) -> Iterator[Event]:
        """Yield the events that stand."""
        return (event for step in self.steps() for event in step.standing_events)

    def state(self) -> State:
        facts = self.history.facts(0, self.stop)
        if self.left_out:
            facts = (each for each in facts if each.number not in self.left_out)
        return State().fold(facts).fold(self.closing)

    def end_of(self, period: TurnPoint | None) -> "Moment":
        """Find where a report on this period takes its standings: its last moment, if play went on after it."""
        if period is None:
            return self
        end = _end_of_turn(self.history, period)
        events = (event for step in self.history.steps(end.stop, end.stop + 1) for event in step.events)
        return end if any(isinstance(event, e.TurnStarted) for event in events) else self

    @property
    def warning(self) -> str | None:
        if not self.later:
            return None
        which = trn(
            "This includes entry {entries}, which is dated after {day} but earlier in the order of play.",
            "This includes entries {entries}, which are dated after {day} but earlier in the order of play.",
            len(self.later),
            entries=some(self.later),
            day=self.day,
        )
        return f"{which} {tr('An entry with no date of its own counts by the day on which it was recorded.')}"


def read_turn(text: str) -> TurnPoint | None:
    match = _TURN.fullmatch(plain(text).lower().replace("т", "t"))
    return TurnPoint(int(match[1]), int(match[2]) if match[2] else None) if match else None


def read_point(text: str) -> PointInTime:
    if re.fullmatch(r"#?[0-9]{1,12}", plain(text)):
        return int(plain(text).lstrip("#"))
    if turn := read_turn(text):
        return turn
    if looks_like_date(text):
        return read_date(text)
    raise BadInput(
        f"{quoted(text)} is not a point in the campaign.",
        "Give an entry number, a turn such as S2T1, a season such as S2, or a date such as 2026-03-28.",
    )


def locate(history: History, text: str | None = None, as_recorded: bool = False) -> Moment:
    """Find the moment that a typed point names, or the present if there is none."""
    if text is None:
        return Moment(history, len(history.timeline), len(history.log), is_named=False)
    point = read_point(text)
    if isinstance(point, int):
        check_entry(history, point)
    if as_recorded:
        history = History(history.log.up_to(_recorded_by(history, point)))
    if isinstance(point, int):
        timeline = history.timeline
        if as_recorded:
            return Moment(history, len(timeline), point)
        if point in timeline:
            return Moment(history, timeline.index(point) + 1, point)
        return Moment(history, max(index for index, each in enumerate(timeline, 1) if each <= point), point)
    if isinstance(point, date):
        return _on_day(history, point)
    return _end_of_turn(history, point)


def _end_of_turn(history: History, point: TurnPoint) -> Moment:
    stop = turn_stop(history, point)
    closing = tuple(step for step in map(until_last_moment, history.steps(stop, stop + 1)) if step.events)
    return Moment(history, stop, max(history.timeline[:stop]), closing=closing)


def until_last_moment(step: Step) -> Step:
    """Cut the entry that ends a turn at the turn's last moment (H4).

    That is after its last triggers, and before pools lapse, armies leave and tracks reset. An entry marks
    the place only if its rules can change something before it.
    """
    place = next((at for at, event in enumerate(step.events) if isinstance(event, e.TurnClosing)), 0)
    return structs.replace(step, events=step.events[:place], note=None, force=None)


def _on_day(history: History, day: date) -> Moment:
    stop = _after_day(history.steps(), day)
    after = [step for step in history.steps(0, stop) if step.day > day]
    games = frozenset(step.number for step in after if _is_a_game_apart(step))
    later = (step.number for step in after if not (step.struck or step.number in games or _sets_up(step)))
    return Moment(history, stop, max(history.timeline[:stop]), day, games, tuple(later))


def _is_a_game_apart(step: Step) -> bool:
    """Say whether a step is a result that changed only the table, so that no later entry rests on it."""
    events = [event for event in step.events if not isinstance(event, e.Ruled | e.TieBroken)]
    return bool(events) and all(
        isinstance(event, e.ByeGiven) or (isinstance(event, e.BattleFought) and event.battle is None)
        for event in events
    )


def _sets_up(step: Step) -> bool:
    """Say whether a step is an undated `new` or `join`. Those are often typed after the first games."""
    return isinstance(step.order, New | Join) and step.date is None


def check_entry(history: History, number: int) -> None:
    if not 1 <= number <= len(history.log):
        hint = tr("Entries run from 1 to {last}: campaign log", last=len(history.log))
        raise Refused(tr("There is no entry {entry}.", entry=number), hint)


def turn_stop(history: History, point: TurnPoint) -> int:
    """Count the steps before the one that ends this turn or season."""
    latest = TurnPoint(1, 1)
    for index, step in enumerate(history.steps()):
        if step.struck:
            continue
        if point.ends_in(step):
            return index
        for event in step.events:
            if isinstance(event, e.TurnStarted):
                latest = TurnPoint(event.season, event.turn)
    if not point.covers(latest.season, latest.turn or 1):
        hint = tr("Play has got as far as {point}.", point=latest)
        raise Refused(tr("The campaign has had no {point}.", point=point), hint)
    return len(history.timeline)


def _after_day(steps: Iterable[Step], day: date) -> int:
    stop = max((index for index, step in enumerate(steps, 1) if not step.struck and step.day <= day), default=0)
    if not stop:
        message = tr("Nothing had been played by {day}.", day=day)
        raise Refused(message, tr("`campaign log` shows each entry's date."))
    return stop


def _recorded_by(history: History, point: PointInTime) -> int:
    """Count the entries that the log had at that point."""
    if isinstance(point, int):
        return point
    if isinstance(point, date):
        return _after_day(history.log, point)
    standing = (entry for entry in history.log if entry.number not in history.undone)
    return next((entry.number for entry in standing if point.ends_in(entry)), len(history.log))


def latest_rules(history: History) -> Rulebook:
    """Find the rules now in force, without a replay."""
    steps = (history.step(history.timeline[at]) for at in reversed(history.places_of("new", "change-rules")))
    events = (event for step in steps for event in step.standing_events)
    return next((event.rules for event in events if isinstance(event, e.Started | e.RulesChanged)), Rulebook())
