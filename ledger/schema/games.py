"""The numbers of a campaign's rules, as the log stores them.

A setting of format 1 is always written out. A newer one is stored only where it differs from its default.
"""

import re
from copy import copy
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, field, structs

from ledger import limits
from ledger.schema.formats import Since, watched_fields
from ledger.words.text import plain

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Change = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Points = Change | Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Building = Literal["capital", "city", "fortress", "mine"]

_RANGE = re.compile(r"(-?[0-9]{1,12}) ?(?:- ?(-?[0-9]{1,12})|(\+))?")


# A score row that names one of these would count as 0 in an older release.
_COUNTS_SINCE = dict.fromkeys(("played", "byes", "forfeits", "scored", "conceded", "difference"), 2)

Value = TypeVar("Value")


def written(default: Value) -> Value:
    """A default that is stored all the same: msgspec never omits what such a factory made."""
    return field(default_factory=lambda: copy(default))


class Section(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    def __post_init__(self) -> None:
        # msgspec omits only the default itself, not a value that equals it.
        for each in watched_fields(type(self)):
            if each.marks and each.default and getattr(self, each.name) == each.default:
                structs.force_setattr(self, each.name, each.default)


class CalendarRules(Section, frozen=True):
    turns: Positive | None = written(None)
    seasons: Positive | None = written(None)


class DiceRules(Section, frozen=True):
    real_only: bool = written(False)


class Track(Section, frozen=True):
    start: Change = written(0)
    max: Count | None = written(None)
    min: Annotated[Change, Since(2)] = 0
    resets: Annotated[Literal["turn", "season"] | None, Since(2)] = None

    def clamp(self, level: int) -> int:
        return max(self.min, level if self.max is None else min(level, self.max))


class Row(Section, frozen=True):
    roll: str
    text: str = written("")
    yields: dict[str, Count] = written({})
    collapses: bool = written(False)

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
    impassable: tuple[str, ...] = written(())
    strict_order: bool = written(False)
    three_way: bool = written(False)
    multiple_battles: bool = written(False)
    saves: dict[str, Positive] = written({})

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
    villages_to_stop: Positive | None = written(None)
    decks: dict[str, Count] = written({})
    achievements: tuple[str, ...] = written(())
    bonuses: dict[str, dict[str, Change]] = written({})


class StandingsRules(Section, frozen=True):
    tiebreaks: tuple[str, ...] = ()


class Rulebook(Section, frozen=True):
    calendar: CalendarRules = written(CalendarRules())
    dice: DiceRules = written(DiceRules())
    empires: EmpiresRules | None = written(None)
    monastery: MonasteryRules | None = written(None)
    tracks: dict[str, Track] = written({})
    score: dict[str, Points] = written({})
    tables: dict[str, Table] = written({})
    standings: Annotated[StandingsRules, Since(2)] = StandingsRules()

    @property
    def since(self) -> int:
        return max((_COUNTS_SINCE.get(name, 1) for name in self.score if name not in self.tracks), default=1)

    def resources(self) -> list[str]:
        """What the mines yield, in alphabetical order."""
        mines = self.tables.get("mines") if self.empires else None
        return sorted({name for row in mines.rows for name in row.yields}) if mines else []
