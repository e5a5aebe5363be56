"""What a player might order now. A game proposes, and whoever offers it has the example judged."""

from msgspec import Struct

from ledger.schema.ids import PlayerId, TileId
from ledger.schema.records import Order

MOST_TRIED = 250_000  # of one kind of choice, beyond which working it out would hold an export up


class Choice(Struct):
    """One order, or a family that differs only in its tile, its opponent or its amount."""

    player: PlayerId
    example: Order
    tiles: list[TileId] = []  # each as good as the example's
    opponents: list[PlayerId] = []  # likewise
    most: int = 0  # to spend, or armies to place
    price: dict[str, int] = {}
    stake: TileId | None = None  # where it happens, even if the order needn't say so
    game: int | None = None  # which of the open games it settles
    checked: bool = False  # its game has tested its conditions, its target and its cost
