"""Settings of the map campaign."""

from typing import Annotated

from msgspec import Meta

from ledger import limits
from ledger.schema.records import Positive, Section, written
from ledger.words.text import has_any_phrase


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
        return has_any_phrase(terrain, self.impassable)
