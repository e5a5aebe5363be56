"""How the seats fare, and whether chance alone would explain it."""

from math import sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

FEWEST = 20  # campaigns, below which the test isn't to be trusted
_FALSE_ALARMS = 0.01  # how often fair rules may be called unfair, over all the seats and both measures


class Finish(Struct):
    """By seat."""

    wins: list[float]  # those tied first share the win
    totals: list[float]


class Seat(Struct):
    seat: int
    wins: float  # its share, from 0 to 1
    mean_total: float
    wins_stand_out: bool
    total_stands_out: bool


def _bar(players: int) -> float:
    """In standard errors, for two sides of two measures of each seat."""
    return NormalDist().inv_cdf(1 - _FALSE_ALARMS / (4 * players))


def chance_margin(players: int, campaigns: int) -> float:
    """How far from an even share of wins chance may take a seat."""
    even = 1 / players
    return _bar(players) * sqrt(even * (1 - even) / campaigns) + 0.5 / campaigns


def seats(finishes: list[Finish]) -> list[Seat]:
    count, players, found = len(finishes), len(finishes[0].wins) if finishes else 0, []
    for seat in range(players):
        share = fmean(each.wins[seat] for each in finishes)
        leads = [each.totals[seat] - fmean(each.totals) for each in finishes]
        judged = count >= FEWEST
        found.append(
            Seat(
                seat + 1,
                round(share, 3),
                round(fmean(each.totals[seat] for each in finishes), 2),
                judged and abs(share - 1 / players) > chance_margin(players, count),
                judged and abs(fmean(leads)) > _bar(players) * stdev(leads) / sqrt(count) + 1e-9,
            )
        )
    return found
