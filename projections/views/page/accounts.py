"""Finds the entries that make up each row of each player's score, in one walk for all players."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.schema.core.events import RulesChanged
from ledger.schema.ids import PlayerId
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
    counted = {RulesChanged, *counted_events(state)}
    for step in steps[start:]:
        rules = state.fold([step]).rules
        # A club's formula may turn on anything. Any other count changes only for those whom an entry names.
        by_formula = rules.counts and not rules.counts.keys().isdisjoint(rules.score)
        if step.struck or not (by_formula or counted.intersection(map(type, step.events))):
            continue
        players: Iterable[PlayerId] = state.players.sheets
        if not by_formula and RulesChanged not in map(type, step.events):
            players = map(PlayerId, concerns(step, PlayerId) & state.players.sheets.keys())
        for player, now in _rows(state, players).items():
            if now != rows.get(player):
                for row, change in row_changes(rows.get(player, {}), now).items():
                    found.during.setdefault(player, {}).setdefault(row, []).append((step.number, tidy(change)))
                rows[player] = now
    return found


def _rows(state: State, players: Iterable[PlayerId]) -> dict[PlayerId, dict[str, Number]]:
    evaluator = Evaluator(state) if state.rules.counts else None
    return {player: score_line(state, player, evaluator).rows for player in players}
