"""Defines the settings of the map campaign."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from ledger import limits
from ledger.schema.formats import Since
from ledger.schema.records import Formula, Positive, Section, written
from ledger.words.text import find, has_any_phrase, plain


def plain_steps(text: str) -> int | None:
    """Read a movement that is a plain number of steps. Return None for dice."""
    return int(plain(text)) if re.fullmatch(r"[0-9]{1,9}", plain(text)) else None


class SincePlainSteps(Since, frozen=True):
    def applies(self, held: object, default: object) -> bool:
        return plain_steps(str(held)) is not None


class EmpiresRules(Section, frozen=True):
    armies: Annotated[int, Meta(ge=0, le=limits.ARMIES)]
    movement: Annotated[str, SincePlainSteps(2, values=("any plain number",))]
    save_dice: str
    impassable: tuple[str, ...] = written(())
    strict_order: bool = written(False)
    three_way: bool = written(False)
    multiple_battles: bool = written(False)
    saves: dict[str, Positive] = written({})
    free_challenges: Annotated[bool, Since(2)] = False
    order: Annotated[tuple[Formula, ...], Since(2)] = ()
    save: Annotated[Formula | None, Since(2)] = None
    banners: Annotated[bool, Since(2)] = False
    by_post: Annotated[bool, Since(2)] = False
    secret: Annotated[bool, Since(3)] = False
    march_overrides: Annotated[bool, Since(3)] = False
    expeditions: Annotated[tuple[str, ...] | None, Since(3)] = None  # all, unless set
    retreat: Annotated[Literal["capital", "back"], Since(3)] = "capital"
    overrun: Annotated[Formula | None, Since(3)] = None
    step: Annotated[Formula | None, Since(3)] = None

    @property
    def is_by_post(self) -> bool:
        """Say whether play is by post (E17), which secret orders imply (E20)."""
        return self.by_post or self.secret

    def allows(self, expedition: str) -> bool:
        """Say whether armies may make an expedition, which is "claim" or a kind of building (E13)."""
        return self.expeditions is None or find(expedition, self.expeditions) is not None

    def bars(self, terrain: str) -> bool:
        """Say whether a terrain is impassable. Whole words count, so `deep-sea` is and `seaside` isn't."""
        return has_any_phrase(terrain, self.impassable)
