"""What the rules say of the present moment. It is handed to the page, which judges nothing."""

from msgspec import Struct

from ledger.schema.ids import PlayerId, TileId
from projections.state.core.open_games import OpenGame
from projections.views.offers import Offer


class Prospects(Struct):
    """One player's."""

    tasks: list[str] = []
    offers: list[Offer] = []
    steps: dict[int, int] = {}  # of each army that has its roll
    unrolled: dict[int, list[TileId]] = {}  # where each army that has no roll could get to with its best


class Present(Struct):
    phase: str | None
    go: PlayerId | None
    games: list[OpenGame]
    players: dict[PlayerId, Prospects]
