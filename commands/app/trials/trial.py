"""Plays many random campaigns of one rulebook, gathers what they show, and puts that into words."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from math import exp, lgamma, log, sqrt
from random import Random
from statistics import NormalDist, fmean, median_low, stdev

from msgspec import Struct, structs

from commands.app.trials.club import RuleSummary
from commands.app.trials.playing import Playthrough, Problem
from commands.app.trials.unused_rules import StageCounts, UnusedRule, UnusedRuleFinder
from ledger.boards.board import Board
from ledger.schema.games import Rulebook
from ledger.words.text import counted, listing
from projections.state.score import awards, score_line
from projections.views.games import ENDINGS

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
            # A lead must pass so many standard errors. This is Student's t, by its series.
            z, free = NormalDist().inv_cdf(1 - _tail(players)), count - 1
            errors = z + (z**3 + z) / (4 * free) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * free**2)
            margin = errors * stdev(leads) / sqrt(count)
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


class Trial:
    def __init__(
        self, rules: Rulebook, board: Board | None, players: int, turns: int | None, seed: int
    ) -> None:
        self.summary, self.board, self.players, self.seed = RuleSummary(rules), board, players, seed
        calendar = rules.calendar
        usual = max(_WITH_A_GOAL if calendar.goal else _OPEN_ENDED, calendar.turns or 0)
        if calendar.turns and calendar.seasons:  # the calendar has a length of its own
            usual = calendar.turns * calendar.seasons
        self.turns, self.campaigns = turns or min(usual, _LONGEST), 0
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


def topics(found: Findings) -> dict[str, list[str]]:
    """Return the lines to print, under their headings."""
    said = {"Can play get stuck?": [line for each in found.problems for line in _problem(each)] or [_SOUND]}
    if found.endings:
        said["Which rules never ran?"] = [line for each in found.never for line in _unused(each)] or [_ALL_RAN]
        said["How do campaigns end?"] = [_ending(each, found) for each in found.endings]
        said["How do the seats fare?"] = list(_seats(found))
    return said


_SOUND = "It never did, and no order ran into a limit."
_ALL_RAN = "None. Every trigger, action, table row and award came into play."


def _problem(problem: Problem) -> Iterator[str]:
    what = {
        "refused": f"`{problem.order}` was refused:",
        "stuck": "the turn couldn't end, and nothing else could be done:",
        "endless": "a turn was still going after hundreds of orders.",
    }
    yield f"In {counted(problem.campaigns, 'campaign')}, {what[problem.kind]} {problem.message}"
    if problem.hint:
        yield f"  {problem.hint}"


def _unused(unused: UnusedRule) -> Iterator[str]:
    yield f"{unused.rule}{f', `{unused.part}`' if unused.part else ''}: {unused.reason}"
    if unused.waits_on:
        yield f"  It asks for {listing(unused.waits_on)}. No rule gives that, so only the referee can."


def _ending(ending: Ending, found: Findings) -> str:
    stopped = "the trial stopped there, as the rules had not ended it"
    how = stopped if ending.by == "referee" else ENDINGS[ending.by]
    length = f"after {counted(ending.usual, 'turn')}"
    if ending.shortest != ending.longest:
        length = f"after {ending.shortest} to {ending.longest} turns, usually {ending.usual}"
    tied = f" {ending.tied:,} of them had a tie for first place." if ending.tied else ""
    return f"{ending.campaigns:,} of {found.campaigns:,} ended {length}: {how}.{tied}"


def _seats(found: Findings) -> Iterator[str]:
    ended, even = sum(each.campaigns for each in found.endings), 1 / found.players
    for seat in found.seats:
        yield f"Seat {seat.seat} won {seat.wins:.0%}, with a mean total of {seat.mean_total:,.1f}."
    if ended < FEWEST:
        yield f"That is too few campaigns to tell a seat's advantage from chance: it takes {FEWEST} or more."
        return
    mean = sum(seat.mean_total for seat in found.seats) / found.players
    beyond = []
    for seat in found.seats:
        ways = [f"wins {'more' if seat.wins > even else 'less'} often"] if seat.wins_stand_out else []
        if seat.total_stands_out:
            ways.append(f"scores {'more' if seat.mean_total > mean else 'less'}")
        if ways:
            beyond.append(f"seat {seat.seat} {listing(ways)}")
    least, most = chance_range(found.players, ended)
    by_chance = "Chance alone could explain these differences."
    yield f"More than chance: {'; '.join(beyond)}." if beyond else by_chance
    yield (
        f"Over {ended:,} campaigns, a fair seat may win from {least:.0%} to {most:.0%} by chance. "
        "A smaller advantage takes more --campaigns to show."
    )
