"""Plays many random campaigns of one rulebook, and gathers what they show, such as how each seat fares."""

from bisect import bisect
from collections import Counter, defaultdict
from itertools import accumulate
from math import exp, lgamma, log, sqrt
from random import Random
from statistics import NormalDist, fmean, median_low, stdev

from msgspec import Struct, structs

from commands.app.trials.playing import Playthrough, Problem
from commands.app.trials.rule_summary import RuleSummary
from commands.app.trials.unused_rules import StageCounts, UnusedRule, UnusedRuleFinder
from ledger.boards.board import Board
from ledger.schema.games import Rulebook
from projections.state.score import awards, score_line

FEWEST = 30  # campaigns, below which the test isn't to be trusted
_FALSE_ALARMS = 0.01  # how often fair rules may be called unfair, over all the seats and both measures


class FinalScores(Struct):
    """Holds the outcome of one campaign, by seat."""

    wins: list[float]  # those tied first share the win
    totals: list[float]


class Seat(Struct):
    seat: int
    wins: float  # its share, from 0 to 1
    mean_total: float
    wins_stand_out: bool
    total_stands_out: bool


def _tail(players: int) -> float:
    """Return the rate of false alarms allowed to one side of one measure of one seat."""
    return _FALSE_ALARMS / (4 * players)


def _critical_value(players: int, campaigns: int) -> float:
    """Return how many standard errors a lead must pass. This is Student's t, by its series."""
    z, free = NormalDist().inv_cdf(1 - _tail(players)), campaigns - 1
    return z + (z**3 + z) / (4 * free) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * free**2)


def chance_range(players: int, campaigns: int) -> tuple[float, float]:
    """Return the least and greatest share of wins that chance may give a seat, by the exact binomial."""

    def odds(wins: int) -> float:
        ways = lgamma(campaigns + 1) - lgamma(wins + 1) - lgamma(campaigns - wins + 1)
        return exp(ways + (campaigns - wins) * log(players - 1) - campaigns * log(players))

    at_most, tail = list(accumulate(map(odds, range(campaigns + 1)))), _tail(players)
    return bisect(at_most, tail) / campaigns, bisect(at_most, 1 - tail) / campaigns


def seats(finishes: list[FinalScores]) -> list[Seat]:
    count, players, found = len(finishes), len(finishes[0].wins) if finishes else 0, []
    for seat in range(players):
        least, most = chance_range(players, count)
        share = fmean(each.wins[seat] for each in finishes)
        leads = [each.totals[seat] - fmean(each.totals) for each in finishes]
        total = fmean(each.totals[seat] for each in finishes)
        wins_stand_out = total_stands_out = False
        if count >= FEWEST:
            wins_stand_out = not least <= share <= most
            margin = _critical_value(players, count) * stdev(leads) / sqrt(count)
            total_stands_out = abs(fmean(leads)) > margin + 1e-9
        found.append(Seat(seat + 1, round(share, 3), round(total, 2), wins_stand_out, total_stands_out))
    return found


_OPEN_ENDED, _WITH_A_GOAL, _LONGEST = 12, 30, 100  # turns


class Ending(Struct):
    by: str
    campaigns: int
    tied: int
    shortest: int  # in turns
    usual: int
    longest: int


class Findings(Struct):
    campaigns: int
    players: int
    turns: int
    seed: int
    problems: list[Problem]
    never: list[UnusedRule]
    endings: list[Ending]
    seats: list[Seat]


def usual_turns(rules: Rulebook) -> int:
    """Choose how many turns to play: the calendar's own length, if it has one."""
    turns, seasons = rules.calendar.turns, rules.calendar.seasons
    if turns and seasons:
        return min(turns * seasons, _LONGEST)
    return max(_WITH_A_GOAL if rules.calendar.goal else _OPEN_ENDED, min(turns or 0, _LONGEST))


class Trial:
    def __init__(
        self, rules: Rulebook, board: Board | None, players: int, turns: int | None, seed: int
    ) -> None:
        self.summary, self.board, self.players, self.seed = RuleSummary(rules), board, players, seed
        self.turns, self.campaigns = turns or usual_turns(rules), 0
        self._passed: StageCounts = Counter()
        self._finishes: list[FinalScores] = []
        self._lengths: dict[str, list[int]] = defaultdict(list)  # in turns, by how the campaign ended
        self._ties: Counter[str] = Counter()
        self._failures: Counter[tuple[str, str]] = Counter()
        self._shortest: dict[tuple[str, str], Playthrough] = {}

    def play_one(self) -> Playthrough:
        self.campaigns += 1
        chance = Random(f"{self.seed}/{self.campaigns}")
        played = Playthrough(self.summary, self.board, chance).play(self.players, self.turns)
        self._passed.update(played.passed)
        state = played.state
        if played.failure:
            alike = played.failure.kind, played.failed_at
            self._failures[alike] += 1
            if alike not in self._shortest or len(played.steps) < len(self._shortest[alike].steps):
                self._shortest[alike] = played
        elif ending := state.calendar.ending:
            first, players = ending.contenders, state.players.active()
            self._lengths[ending.by].append(played.turns)
            self._ties[ending.by] += len(first) > 1
            wins = [1 / len(first) if player in first else 0.0 for player in players]
            self._finishes.append(FinalScores(wins, [score_line(state, player).total for player in players]))
            self._passed.update((f"awards.{award.name}", "ran") for award in awards(state))
            self._passed["calendar.goal", "ran"] += ending.by == "goal"
        return played

    def failed(self) -> list[Playthrough]:
        """List the shortest campaign with each problem, the commonest problem first."""
        return [self._shortest[alike] for alike, _ in self._failures.most_common()]

    def findings(self) -> Findings:
        failures = ((self._shortest[alike].failure, count) for alike, count in self._failures.most_common())
        problems = [structs.replace(each, campaigns=count) for each, count in failures if each]
        endings = [
            Ending(by, len(turns), self._ties[by], min(turns), median_low(turns), max(turns))
            for by, turns in sorted(self._lengths.items(), key=lambda each: -len(each[1]))
        ]
        # Where no campaign got to its end, the rules that come later had no chance.
        never = list(UnusedRuleFinder(self.summary.rules, self.board, self._passed).find()) if endings else []
        fared = seats(self._finishes)
        return Findings(self.campaigns, self.players, self.turns, self.seed, problems, never, endings, fared)
