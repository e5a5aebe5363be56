"""Follows the totals over time: by turn for an export, and by turn, date or entry for the chart."""

from collections import defaultdict
from datetime import date as Day
from math import ceil

from ledger.schema.core.events import BattleFought, ByeGiven, TrackChanged
from ledger.schema.entries import Step
from ledger.schema.ids import PlayerId
from ledger.words.titles import short_turn
from projections.state.campaign import State
from projections.state.numbers import Number, tidy
from projections.state.score import ScoreLine, score_line, score_table
from projections.views.chronicle import play_through
from projections.views.core.rounds import short_round
from projections.views.reports.model import Chart, Sample, StandingRow
from projections.views.telling import NarratedEntry, Story

_SAMPLES = 120  # on a chart that goes by date or by entry
_ALL, _LEADERS = 12, 8  # more lines than the first can't be told apart


def state_after(steps: Story) -> State:
    return State().fold(narrated.step for narrated in steps)


def standing_rows(before: Story, during: Story, last: State) -> list[StandingRow]:
    """Rank each turn. Players go by their names in `last`, so that each is one series in a chart.

    The turn that play has reached is given as it stands in `last`, with any winner first.
    """
    state, now = state_after(before), (last.calendar.season, last.calendar.turn)
    return [
        StandingRow(narrated.season, narrated.turn, last.name(line.player), line.total, line.rank)
        for narrated, ends_turn in play_through(state, during)
        if ends_turn
        for line in score_table(last if (narrated.season, narrated.turn) == now else state)
    ]


class Sampler:
    """The sampler collects the chart's totals while a report walks through its period."""

    def __init__(self, before: Story, during: Story, table: list[ScoreLine], last: State) -> None:
        self._by_rounds = bool(last.open_games.fixtures) and last.calendar.season == 1
        players = [line.player for line in (table if len(table) <= _ALL else table[:_LEADERS])]
        # A game of one evening, or a season imported whole, has too few turns to draw.
        few = len({(narrated.season, narrated.turn) for narrated in during}) < 3
        self.chart = Chart("entry" if few else "turn", players)
        self._every, self._seen = ceil(len(during) / _SAMPLES), 0
        if few and last.rules.is_league and _has_dates(during):
            self.chart = Chart("date", players, _by_date(state_after(before), during, players))

    def take(self, narrated: NarratedEntry, ends_turn: bool, state: State) -> None:
        """Add the totals after this entry, if the chart has a point there."""
        self._seen += 1
        by = self.chart.by
        is_due = (ends_turn and by != "date") or (by == "entry" and self._seen % self._every == 0)
        if is_due and (totals := _totals(state, self.chart.players)):
            label = str(narrated.number) if by == "entry" else short_turn(narrated.season, narrated.turn)
            if by == "turn" and self._by_rounds:
                label = short_round(narrated.turn)
            self.chart.samples.append(Sample(label, totals))


def _totals(state: State, players: list[PlayerId]) -> dict[PlayerId, Number]:
    sheets = state.players.sheets
    return {each: score_line(state, each).total for each in players if each in sheets and not sheets[each].left}


def is_result(step: Step) -> bool:
    return any(
        isinstance(event, ByeGiven) or (isinstance(event, BattleFought) and event.outcome != "unplayed")
        for event in step.standing_events
    )


def _has_dates(steps: Story) -> bool:
    """Say whether the chart can go by date. It can't after a reset, which has no place among dates."""
    events = (event for narrated in steps[:-1] for event in narrated.step.standing_events)
    if any(isinstance(event, TrackChanged) and event.cause == "reset" for event in events):
        return False
    days = {narrated.step.date for narrated in steps if narrated.step.date and is_result(narrated.step)}
    return len(days) > 2


def _by_date(state: State, steps: Story, players: list[PlayerId]) -> list[Sample]:
    """Sample the totals by day. A sheet may list its games out of order, so each gain keeps its own day."""
    latest = min(narrated.step.day for narrated in steps if is_result(narrated.step))
    totals = _totals(state, players)
    gains: dict[Day, list[dict[PlayerId, Number]]] = {latest: [dict(totals)]}
    for narrated, _ in play_through(state, steps):
        now, result = _totals(state, players), is_result(narrated.step)
        day = narrated.step.day if result else max(latest, narrated.step.date or latest)
        changed = {
            each: total - totals.get(each, 0) for each, total in now.items() if total != totals.get(each)
        }
        if result or changed:
            gains.setdefault(day, []).append(changed)
            latest = max(latest, day)
        totals |= now
    running: dict[PlayerId, Number] = defaultdict(int)
    samples = []
    for day in sorted(gains):
        for player, gain in (each for changed in gains[day] for each in changed.items()):
            running[player] += gain
        samples.append(Sample(day.isoformat(), {each: tidy(total) for each, total in running.items()}))
    return [*samples[: -1 : ceil(len(samples) / _SAMPLES)], samples[-1]]
