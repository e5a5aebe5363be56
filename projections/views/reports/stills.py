"""Takes the standings as a picture shows them: at the period's end for a poster, and on the way for a film."""

from math import ceil

from ledger.schema.core.events import BattleFought
from ledger.words.language import tr
from ledger.words.titles import capitalised, period_name
from projections.state.campaign import State
from projections.state.score import score_table
from projections.views.chronicle import play_through
from projections.views.core.bracket import bracket
from projections.views.core.standings import ranking_columns, standings_table, team_rows
from projections.views.heraldry import map_arms
from projections.views.reports.finale import headline
from projections.views.reports.model import Report, Still
from projections.views.reports.progress import state_after
from projections.views.table import Table
from projections.views.telling import Story, events_of


def stills(report: Report, before: Story, during: Story, judged: State, most: int) -> list[Still]:
    """Take at most so many stills, evenly spread, of which the last is of `judged`.

    There is one for each turn. With no map there is also one for each game of a knockout, and for each entry
    that changes the table if the turns are too few to make a film.
    """
    last = _still(report, report.chapters[-1].when, judged)
    if report.finale or judged.calendar.winner or judged.calendar.tied:  # a report of one turn has no finale
        last.result = headline(judged)
    if most == 1:
        return [last]
    has_map, turns = report.rules.has_map, len(report.chapters)
    by_entry = not has_map and turns < 3
    state, found, seen = state_after(before), list[Still](), 0
    games = {each.number for each, game in events_of(during, BattleFought) if game.round_of and not has_map}
    every = ceil((len(during) if by_entry else turns + len(games)) / most) or 1
    for narrated, ends_turn in play_through(state, during):
        when = narrated.season, narrated.turn
        if not (by_entry or narrated.number in games or (ends_turn and when != last.when)):
            continue
        if (seen := seen + 1) % every == 0:
            still = _still(report, when, state)
            if by_entry and not ends_turn:
                still.title += f", {tr('up to entry {entry}', entry=narrated.number)}"
            if has_map or (_has_begun(still) and not (found and _look_alike(found[-1], still))):
                found.append(still)
    if found and not has_map and not last.result and _look_alike(found[-1], last):
        found.pop()
    return [*found, last][:: -ceil((len(found) + 1) / most)][::-1]


def _still(report: Report, when: tuple[int, int], state: State) -> Still:
    lines = score_table(state)
    teams = [[row.rank, row.team, row.total] for row in team_rows(state, lines)]
    arms = map_arms(state, report.arms)
    title = report.rounds.get(when) or capitalised(period_name(*when))
    return Still(
        when,
        tr("Knockout") if state.knockout.seeds and not state.rules.has_map else title,
        standings_table(state, lines),
        Table(tr("Teams"), teams, ranking_columns()),
        bracket(state),
        {state.name(line.player): arms[line.player] for line in lines},
    )


def _has_begun(still: Still) -> bool:
    """Say whether there is more to see than players who have joined, and are all level."""
    return bool(still.final) or len({tuple(row[2:]) for row in still.table.rows}) > 1


def _look_alike(one: Still, other: Still) -> bool:
    return (one.final or one.table.rows) == (other.final or other.table.rows)
