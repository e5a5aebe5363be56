"""The numbers of a campaign's rules, stored in the log with every value written out."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ledger import limits
from ledger.text import plain

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Change = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Points = Change | Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Building = Literal["capital", "city", "fortress", "mine"]

_RANGE = re.compile(r"(-?[0-9]{1,12}) ?(?:- ?(-?[0-9]{1,12})|(\+))?")


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class CalendarRules(Section, frozen=True):
    turns: Positive | None = None
    seasons: Positive | None = None


class DiceRules(Section, frozen=True):
    real_only: bool = False


class Track(Section, frozen=True):
    start: Count = 0
    max: Count | None = None

    def clamp(self, level: int) -> int:
        return max(0, level if self.max is None else min(level, self.max))


class Row(Section, frozen=True):
    roll: str
    text: str = ""
    yields: dict[str, Count] = {}
    collapses: bool = False

    def span(self) -> range | None:
        """The results of `3`, `2-6` or `11+`; None if `roll` is none of these."""
        match = _RANGE.fullmatch(plain(self.roll))
        return range(int(match[1]), (10**12 if match[3] else int(match[2] or match[1])) + 1) if match else None


class Table(Section, frozen=True):
    dice: str
    rows: tuple[Row, ...]

    def row(self, total: int) -> Row:
        return next(row for row in self.rows if total in (row.span() or ()))


class EmpiresRules(Section, frozen=True):
    armies: Annotated[int, Meta(ge=0, le=limits.ARMIES)]
    movement: str
    save_dice: str
    impassable: tuple[str, ...] = ()
    strict_order: bool = False
    three_way: bool = False
    multiple_battles: bool = False
    saves: dict[str, Positive] = {}

    def bars(self, terrain: str) -> bool:
        """Whether a terrain is impassable: whole words count, so `deep-sea` is and `seaside` isn't."""
        return _has_any(terrain, self.impassable)


@lru_cache(maxsize=1024)
def _has_any(terrain: str, phrases: tuple[str, ...]) -> bool:
    words = f" {_words(terrain)} "
    return any(f" {_words(each)} " in words for each in phrases)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


class MonasteryRules(Section, frozen=True):
    stage: str
    highest_level: Positive
    promote_from: Positive
    deciding_qi: Count
    villages_to_stop: Positive | None = None
    decks: dict[str, Count] = {}
    achievements: tuple[str, ...] = ()
    bonuses: dict[str, dict[str, Change]] = {}


class Rulebook(Section, frozen=True):
    calendar: CalendarRules = CalendarRules()
    dice: DiceRules = DiceRules()
    empires: EmpiresRules | None = None
    monastery: MonasteryRules | None = None
    tracks: dict[str, Track] = {}
    score: dict[str, Points] = {}
    tables: dict[str, Table] = {}

    def resources(self) -> list[str]:
        """What the mines yield, in alphabetical order."""
        mines = self.tables.get("mines") if self.empires else None
        return sorted({name for row in mines.rows for name in row.yields}) if mines else []
