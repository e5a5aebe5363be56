"""Finds the entries that make up each row of each player's score, in one walk for all players."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from ledger.schema.core.events import RulesChanged
from ledger.schema.entries import Step
from ledger.schema.ids import PlayerId
from ledger.schema.records import Event
from projections.state.campaign import State
from projections.state.counts import counted_events
from projections.state.house.evaluator import Evaluator
from projections.state.moments import Moment, TurnPoint
from projections.state.numbers import Number, tidy
from projections.state.score import score_line
from projections.views.disputes.why import row_changes
from projections.views.reports.model import Report
from projections.views.telling import concerns

Account = dict[str, list[tuple[int, Number]]]  # by row: an entry, and the points that it brought


class Accounts(Struct):
    state: State  # as the report's standings are judged
    before: dict[PlayerId, dict[str, Number]]  # the rows as the period began
    during: dict[PlayerId, Account]


def accounts(report: Report, moment: Moment, period: TurnPoint | None) -> Accounts:
    told = {line.narrated.number for chapter in report.chapters for line in chapter.lines}
    steps = list(moment.end_of(period).steps())
    start = next((at for at, step in enumerate(steps) if step.number in told), len(steps))
    state = State().fold(steps[:start])
    rows = _rows(state, state.players.sheets)
    found = Accounts(state, dict(rows), {})
    counted = counted_events(state)
    for step in steps[start:]:
        touched = _touched(state.fold([step]), step, counted)
        for player, now in _rows(state, touched).items() if touched else ():
            if now != rows.get(player):
                for row, change in row_changes(rows.get(player, {}), now).items():
                    found.during.setdefault(player, {}).setdefault(row, []).append((step.number, tidy(change)))
                rows[player] = now
    return found


def _rows(state: State, players: Iterable[PlayerId]) -> dict[PlayerId, dict[str, Number]]:
    evaluator = Evaluator(state) if state.rules.counts else None
    return {player: score_line(state, player, evaluator).rows for player in players}


def _touched(state: State, step: Step, counted: set[type[Event]]) -> Collection[PlayerId]:
    """Find whose score a step may have changed. That is anyone's, if the score has a club's formula in it."""
    kinds = set(map(type, step.standing_events))
    if RulesChanged in kinds or (
        not step.struck and not state.rules.counts.keys().isdisjoint(state.rules.score)
    ):
        return state.players.sheets
    if counted.isdisjoint(kinds):
        return ()
    return [*map(PlayerId, concerns(step, PlayerId) & state.players.sheets.keys())]
