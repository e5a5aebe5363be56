"""What the rules say of the present moment. It is handed to the page, which judges nothing."""

from datetime import date

from msgspec import Struct

from ledger.schema.ids import PlayerId, TileId
from projections.views.offers import Offer


class Fixture(Struct):
    sides: tuple[PlayerId, ...]
    tile: TileId | None
    postponed: bool
    until: date | None


class Prospects(Struct):
    """One player's."""

    tasks: list[str] = []
    offers: list[Offer] = []
    steps: dict[int, int] = {}  # of each army that has its roll
    unrolled: dict[int, list[TileId]] = {}  # where each army that has no roll could get to with its best


class Present(Struct):
    phase: str | None
    go: PlayerId | None
    games: list[Fixture]
    players: dict[PlayerId, Prospects]
