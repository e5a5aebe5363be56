"""The score table (C7, C14): counts times the points that the rules give them, and then the tie-breaks."""

from itertools import groupby, pairwise

from msgspec import Struct

from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId
from ledger.words.text import find
from projections.game import tidy
from projections.games import GAMES, played
from projections.reports.model import Number
from projections.state import State

_COUNTERS = {name: counter for game in GAMES for name, counter in game.counts.items()}
BELOW_MAX = "_below_max"
HEAD_TO_HEAD = "head_to_head"
_ROWS = {"won": "wins", "drawn": "draws", "lost": "losses", None: ""}


class ScoreLine(Struct):
    player: PlayerId
    counts: dict[str, Number]
    rows: dict[str, Number]
    total: Number
    rank: int | None = None
    tiebreaks: dict[str, Number] = {}  # those that were needed, in turn

    @property
    def merit(self) -> tuple[Number, ...]:
        """Lowest for the best."""
        return -self.total, *(-value for value in self.tiebreaks.values())


class Parting(Struct):
    """Two neighbours in the table, level on their total, and the tie-break that parted them."""

    above: PlayerId
    below: PlayerId
    by: str
    values: tuple[Number, Number]


def built_in_counts(rules: Rulebook) -> list[str]:
    return [name for game in played(rules) for name in game.counts]


def countable(rules: Rulebook) -> list[str]:
    capped = (name + BELOW_MAX for name, track in rules.tracks.items() if track.max is not None)
    unhidden = (name for name in built_in_counts(rules) if not find(name, rules.tracks))
    return [*unhidden, *rules.tracks, *capped]


def count(state: State, player: PlayerId, what: str) -> Number:
    if what in state.rules.tracks:
        return state.players.level(player, what)
    if counter := _COUNTERS.get(what):
        return counter(state, player)
    name = what.removesuffix(BELOW_MAX)
    track = state.rules.tracks.get(name)
    return (track.max or 0) - state.players.level(player, name) if track else 0


def score_line(state: State, player: PlayerId) -> ScoreLine:
    counts = {what: count(state, player, what) for what in state.rules.score}
    rows = {what: tidy(counts[what] * points) for what, points in state.rules.score.items()}
    return ScoreLine(player, counts, rows, tidy(sum(rows.values())))


def _level_runs(lines: list[ScoreLine]) -> list[list[ScoreLine]]:
    ranked = sorted(lines, key=lambda line: line.merit)
    return [list(run) for _, run in groupby(ranked, lambda line: line.merit)]


def _head_to_head(state: State, runs: list[list[ScoreLine]]) -> dict[PlayerId, Number]:
    run_of = {line.player: index for index, run in enumerate(runs) for line in run}
    points = dict.fromkeys(run_of, 0.0)
    for battle in state.players.battles:
        own = run_of.get(battle.sides[0])
        if own is not None and all(run_of.get(player) == own for player in battle.sides):
            for player in battle.sides:
                points[player] += state.rules.score.get(_ROWS[battle.result_of(player)], 0)
    return {player: tidy(each) for player, each in points.items()}


def _by_merit(state: State) -> list[list[ScoreLine]]:
    """Those who haven't left, best first, in runs that nothing parts."""
    lines = [score_line(state, player) for player in state.players.active()]
    for index, name in enumerate(state.rules.standings.tiebreaks):
        label = name + " again" * state.rules.standings.tiebreaks[:index].count(name)  # among fewer players
        runs = [run for run in _level_runs(lines) if len(run) > 1]
        mutual = _head_to_head(state, runs) if name == HEAD_TO_HEAD and name not in state.rules.tracks else None
        for line in (line for run in runs for line in run):
            line.tiebreaks[label] = count(state, line.player, name) if mutual is None else mutual[line.player]
    return _level_runs(lines)


def leaders(state: State) -> tuple[PlayerId, ...]:
    return tuple(line.player for run in _by_merit(state)[:1] for line in run)


def score_table(state: State) -> list[ScoreLine]:
    """First a winner, however they won, or those who owe a deciding battle; then by merit; leavers last."""
    runs, winner = _by_merit(state), state.calendar.winner
    ahead = {winner, *state.calendar.tied}
    first = [line for run in runs for line in run if line.player in ahead]
    table: list[ScoreLine] = []
    for run in [first, *([line for line in run if line.player not in ahead] for run in runs)]:
        for line in run:
            line.rank = len(table) + 1
        table += run
    leavers = (score_line(state, sheet.id) for sheet in state.players.sheets.values() if sheet.left)
    return table + sorted(leavers, key=lambda line: (line.player != winner, line.merit))


def partings(table: list[ScoreLine]) -> list[Parting]:
    found = []
    for above, below in pairwise(table):
        parted = above.rank and below.rank and above.rank < below.rank
        if parted and above.total == below.total and above.merit < below.merit:
            by = next(name for name, value in above.tiebreaks.items() if value != below.tiebreaks[name])
            found.append(Parting(above.player, below.player, by, (above.tiebreaks[by], below.tiebreaks[by])))
    return found


class TeamLine(Struct):
    rank: int
    team: str
    total: Number
    members: list[PlayerId]


def team_table(state: State, table: list[ScoreLine]) -> list[TeamLine]:
    """C17: by the sum of the members' totals."""
    totals, teams = {line.player: line.total for line in table}, state.players.teams()
    sums = {team: tidy(sum(totals[each] for each in members)) for team, members in teams.items()}
    best = sorted(sums.values(), reverse=True)
    lines = (TeamLine(best.index(total) + 1, team, total, teams[team]) for team, total in sums.items())
    return sorted(lines, key=lambda line: line.rank)
