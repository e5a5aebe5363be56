"""Measures how each seat fares, and whether chance alone would explain it."""

from bisect import bisect
from itertools import accumulate
from math import exp, lgamma, log, sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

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
        judged = count >= FEWEST
        found.append(
            Seat(
                seat + 1,
                round(share, 3),
                round(fmean(each.totals[seat] for each in finishes), 2),
                judged and not least <= share <= most,
                judged
                and abs(fmean(leads)) > _critical_value(players, count) * stdev(leads) / sqrt(count) + 1e-9,
            )
        )
    return found
