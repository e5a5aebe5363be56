"""Tests each player's dice against chance, with Pearson's chi-square test."""

from collections.abc import Iterable
from enum import StrEnum
from math import erfc, exp, fsum, lgamma, log, sqrt

from msgspec import Struct

from ledger.schema.core.events import Rolled
from ledger.schema.entries import Step
from ledger.schema.ids import PlayerId
from ledger.words.language import number, tr
from projections.state.core.names import Names

ENOUGH = 5  # rolls for each face, below which the test's approximation is poor


class RollSource(StrEnum):
    REAL = "real"
    LEDGER = "ledger"


class DieStats(Struct):
    player: str | None
    sides: int
    rolls: int
    counts: list[int]
    chi_square: float
    p_value: float
    enough: bool
    verdict: str


def chi_square_tail(value: float, freedom: int) -> float:
    """Work out the chance of at least this chi-square. All terms are positive, so tiny results stay exact."""
    if value <= 0 or freedom < 1:
        return 1.0
    half, odd = value / 2, freedom % 2
    powers = (index + odd / 2 for index in range(freedom // 2))
    terms = [exp(power * log(half) - half - lgamma(power + 1)) for power in powers]
    return min(1.0, fsum([*terms, erfc(sqrt(half)) if odd else 0.0]))


def _verdict(rolls: int, sides: int, p_value: float) -> str:
    needed = ENOUGH * sides
    if rolls < needed:
        return tr("Too few rolls to tell: a D{sides} needs at least {rolls}.", sides=sides, rolls=needed)
    if p_value >= 0.05:
        return tr("Nothing unusual: a fair die often looks like this.")
    odds = tr("less than 1 time in a million")
    if p_value > 1e-6:
        odds = tr("about 1 time in {times}", times=number(round(1 / p_value)))
    if p_value >= 0.01:
        return tr("A little uneven: a fair die does this {odds}, so it may well be luck.", odds=odds)
    return tr("Suspicious: a fair die is this uneven {odds}.", odds=odds)


def dice_stats(steps: Iterable[Step], names: Names, only: RollSource | None = None) -> list[DieStats]:
    """Count the faces of the rolls that stand. An undone or spare roll may have been mistyped."""
    tallies: dict[tuple[PlayerId | None, int], list[int]] = {}
    for step in steps:
        for event in step.standing_events:
            if type(event) is Rolled and event.faces and not event.spare and only in (None, event.source):
                counts = tallies.setdefault((event.player, event.sides), [0] * event.sides)
                for face in event.faces:
                    counts[face - 1] += 1
    seats: dict[PlayerId | None, int] = {player: seat for seat, player in enumerate(names.players)}
    stats = []
    for player, sides in sorted(tallies, key=lambda die: (seats.get(die[0], len(seats)), die[1])):
        counts = tallies[player, sides]
        rolls = sum(counts)
        value = fsum((count - rolls / sides) ** 2 for count in counts) * sides / rolls
        p_value = chi_square_tail(value, sides - 1)
        name, verdict = names.player(player) if player else None, _verdict(rolls, sides, p_value)
        stats.append(DieStats(name, sides, rolls, counts, value, p_value, rolls >= ENOUGH * sides, verdict))
    return stats
