"""Defines the settings of the monastery game."""

from typing import Annotated

from ledger.schema.formats import Since
from ledger.schema.records import Count, Positive, Section, SignedCount, written


class MonasteryRules(Section, frozen=True):
    stage: str
    highest_level: Positive
    promote_from: Positive
    deciding_qi: Count
    villages_to_stop: Positive | None = written(None)
    decks: dict[str, Count] = written({})
    achievements: tuple[str, ...] = written(())
    bonuses: dict[str, dict[str, SignedCount]] = written({})
    max_disciples: Annotated[Count | None, Since(2)] = None
