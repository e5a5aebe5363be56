"""Defines the settings that every campaign has."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from ledger.schema.formats import Since
from ledger.schema.records import Count, Formula, Positive, Section, SignedCount, written
from ledger.words.text import plain

_RANGE = re.compile(r"(-?[0-9]{1,12}) ?(?:- ?(-?[0-9]{1,12})|(\+))?")


class CalendarRules(Section, frozen=True):
    turns: Positive | None = written(None)
    seasons: Positive | None = written(None)
    goal: Annotated[Formula | None, Since(2)] = None


class DiceRules(Section, frozen=True):
    real_only: bool = written(False)


class Track(Section, frozen=True):
    start: SignedCount = written(0)
    max: Count | None = written(None)
    min: Annotated[SignedCount, Since(2)] = 0
    resets: Annotated[Literal["turn", "season"] | None, Since(2)] = None

    def clamp(self, level: int) -> int:
        return max(self.min, level if self.max is None else min(level, self.max))


class Row(Section, frozen=True):
    roll: str
    text: str = written("")
    yields: dict[str, Count] = written({})
    collapses: bool = written(False)
    do: Annotated[tuple[str, ...], Since(2)] = ()

    def span(self) -> range | None:
        """Return the results that a `roll` of `3`, `2-6` or `11+` covers, or None if it has another form."""
        return _span(self.roll)


@lru_cache(maxsize=4096)
def _span(roll: str) -> range | None:
    match = _RANGE.fullmatch(plain(roll))
    return range(int(match[1]), (10**12 if match[3] else int(match[2] or match[1])) + 1) if match else None


class Table(Section, frozen=True):
    dice: str
    rows: tuple[Row, ...]

    def row(self, total: int) -> Row:
        """Find the row for a total. If no row has it, take the nearest, and the lower of two (H6)."""

        def remoteness(row: Row) -> tuple[int, int]:
            span = row.span() or range(0)
            return max(span.start - total, total - span.stop + 1, 0), span.start

        return min(self.rows, key=remoteness)


class StandingsRules(Section, frozen=True):
    tiebreaks: tuple[Formula, ...] = ()


class TeamRules(Section, frozen=True):
    share_land: bool = False  # L5


class PairingRules(Section, frozen=True):
    by: Literal["swiss", "lots"] | None = None  # how `advance` pairs a turn that has no fixture


class ChallengeRules(Section, frozen=True):
    per_turn: Count | None = None
    where: Formula | None = None
