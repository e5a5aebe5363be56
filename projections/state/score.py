"""Works out the score table (C7, C14): counts times their points, and then the tie-breaks."""

from collections.abc import Container
from itertools import groupby, pairwise
from math import inf

from msgspec import Struct

from ledger.formulas.parser import Exact
from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId
from ledger.words.language import terms
from projections.state.campaign import State
from projections.state.counts import formula_counts, plain_count, plain_counts
from projections.state.house.environment import Scope, exact
from projections.state.house.evaluator import Evaluator, as_number
from projections.state.numbers import Number, tidy

(HEAD_TO_HEAD,) = terms("head_to_head")
COUNT_OF = {"won": "wins", "drawn": "draws", "lost": "losses", None: ""}  # to which each result adds


class ScoreLine(Struct):
    player: PlayerId
    counts: dict[str, Number]
    rows: dict[str, Number]
    total: Number
    rank: int | None = None
    tiebreaks: dict[str, Number] = {}  # those that were needed, in turn
    unrounded: dict[str, Exact] = {}  # the same, as they are compared
    out_in: float = 0  # once a knockout has ended play, the size of the round in which they lost
    group: str | None = None
    group_rank: int | None = None

    @property
    def merit(self) -> tuple[Number | Exact, ...]:
        """Return a key that sorts the best line first."""
        return -self.total, *(-value for value in self.unrounded.values())


class Parting(Struct):
    """Two neighbours in the table, level on their total, and the tie-break that parted them."""

    above: PlayerId
    below: PlayerId
    by: str
    values: tuple[Number, Number]


def countable(rules: Rulebook) -> list[str]:
    return [*plain_counts(rules), *formula_counts(rules)]


def count(state: State, player: PlayerId, what: str, evaluator: Evaluator | None = None) -> Number:
    if what in state.rules.counts:
        return int((evaluator or Evaluator(state)).count(player, what))
    return plain_count(state, player, what)


def tiebreak_value(evaluator: Evaluator, player: PlayerId, name: str) -> Exact:
    """Work out a player's tie-break, which is either the name of a count or a formula."""
    formula = evaluator.compiler.tiebreak_formula(name)
    return evaluator.count(player, name) if formula is None else evaluator.value(formula, Scope(player))


def score_line(state: State, player: PlayerId, evaluator: Evaluator | None = None) -> ScoreLine:
    evaluator = evaluator or (Evaluator(state) if state.rules.counts else None)
    counts = {what: count(state, player, what, evaluator) for what in state.rules.score}
    rows = {what: tidy(counts[what] * points) for what, points in state.rules.score.items()}
    return ScoreLine(player, counts, rows, tidy(sum(rows.values())), group=state.players[player].group)


def _level_runs(lines: list[ScoreLine]) -> list[list[ScoreLine]]:
    ranked = sorted(lines, key=lambda line: line.merit)
    return [list(run) for _, run in groupby(ranked, lambda line: line.merit)]


def is_head_to_head(name: str, rules: Rulebook) -> bool:
    return name == HEAD_TO_HEAD and name not in rules.tracks and name not in rules.counts


def _head_to_head(state: State, runs: list[list[ScoreLine]]) -> dict[PlayerId, Number]:
    run_of = {line.player: index for index, run in enumerate(runs) for line in run}
    points = dict.fromkeys(run_of, 0.0)
    for battle in state.players.battles:
        own = run_of.get(battle.sides[0])
        if own is not None and all(run_of.get(player) == own for player in battle.sides):
            for player in battle.sides:
                points[player] += state.rules.score.get(COUNT_OF[battle.result_of(player)], 0)
    return {player: tidy(each) for player, each in points.items()}


def _by_merit(state: State) -> list[list[ScoreLine]]:
    """Rank the players who haven't left, best first, in groups that no tie-break parts."""
    evaluator = Evaluator(state)
    lines = [score_line(state, player, evaluator) for player in state.players.active()]
    for index, name in enumerate(state.rules.standings.tiebreaks):
        label = name + " again" * state.rules.standings.tiebreaks[:index].count(name)  # among fewer players
        runs = [run for run in _level_runs(lines) if len(run) > 1]
        mutual = _head_to_head(state, runs) if is_head_to_head(name, state.rules) else None
        for line in (line for run in runs for line in run):
            value = (
                tiebreak_value(evaluator, line.player, name) if mutual is None else exact(mutual[line.player])
            )
            line.unrounded[label], line.tiebreaks[label] = value, as_number(value)
    return _level_runs(lines)


def _by_progress(state: State, runs: list[list[ScoreLine]]) -> list[list[ScoreLine]]:
    """Rank by how far each got in the knockout, and then by merit. Those outside its field come last (P5)."""
    lines = [line for run in runs for line in run]
    for line in lines:
        line.out_in = state.knockout.out_in(line.player) or (0 if line.player == state.calendar.winner else inf)
    lines.sort(key=lambda line: line.out_in)
    return [list(run) for _, run in groupby(lines, lambda line: (line.out_in, line.merit))]


def leaders(state: State, among: Container[PlayerId] | None = None) -> tuple[PlayerId, ...]:
    runs = ([line.player for line in run if among is None or line.player in among] for run in _by_merit(state))
    return tuple(next(filter(None, runs), ()))


def score_table(state: State) -> list[ScoreLine]:
    """Rank everyone: first the winner or those who owe a deciding battle, then by merit, and leavers last."""
    runs, winner = _by_merit(state), state.calendar.winner
    if state.calendar.ended_by_knockout:
        runs = _by_progress(state, runs)
    ahead = {winner, *state.calendar.tied}
    first = [line for run in runs for line in run if line.player in ahead]
    table: list[ScoreLine] = []
    for run in [first, *([line for line in run if line.player not in ahead] for run in runs)]:
        for line in run:
            line.rank = len(table) + 1
        table += run
    _rank_within_groups(table)
    leavers = (score_line(state, sheet.id) for sheet in state.players.sheets.values() if sheet.left)
    return table + sorted(leavers, key=lambda line: (line.player != winner, line.merit))


def _rank_within_groups(table: list[ScoreLine]) -> None:
    """Number each group's players in the order of the table. Those who share a rank share this one too (P2)."""
    groups: dict[str | None, list[ScoreLine]] = {}
    for line in table:
        above = groups.setdefault(line.group, [])
        line.group_rank = above[-1].group_rank if above and above[-1].rank == line.rank else len(above) + 1
        above.append(line)


def partings(table: list[ScoreLine]) -> list[Parting]:
    """Find the neighbours in the table who are level on their total, and the tie-break that parted them."""
    found = []
    for above, below in pairwise(table):
        parted = above.rank and below.rank and above.rank < below.rank and above.out_in == below.out_in
        if parted and above.total == below.total and above.merit < below.merit:
            by = next(name for name, value in above.unrounded.items() if value != below.unrounded[name])
            found.append(Parting(above.player, below.player, by, (above.tiebreaks[by], below.tiebreaks[by])))
    return found


class TeamLine(Struct):
    rank: int
    team: str
    total: Number
    members: list[PlayerId]


def team_table(state: State, table: list[ScoreLine]) -> list[TeamLine]:
    """Rank the teams by the sum of their members' totals (C17)."""
    totals, teams = {line.player: line.total for line in table}, state.players.teams()
    sums = {team: tidy(sum(totals[each] for each in members)) for team, members in teams.items()}
    best = sorted(sums.values(), reverse=True)
    lines = (TeamLine(best.index(total) + 1, team, total, teams[team]) for team, total in sums.items())
    return sorted(lines, key=lambda line: line.rank)


class Award(Struct):
    name: str
    players: list[PlayerId]
    value: Number


def awards(state: State) -> list[Award]:
    """List the awards that somebody holds, which takes a value above 0 (H2)."""
    evaluator, won = Evaluator(state), []
    for name, formula in state.rules.awards.items():
        values = {player: evaluator.value(formula, Scope(player)) for player in state.players.active()}
        if (best := max(values.values(), default=0)) > 0:
            holders = [player for player, value in values.items() if value == best]
            won.append(Award(name, holders, as_number(best)))
    return won
