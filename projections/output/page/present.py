"""What the rules say of the present moment. It is handed to the page, which judges nothing."""

from datetime import date
from typing import Literal

from msgspec import Struct

from ledger.schema.ids import PlayerId, TileId


class Offer(Struct):
    """A chat order: `head`, then what the player picks or types, then `tail`."""

    label: str
    head: str
    tail: str = ""
    takes: Literal["", "tile", "tiles", "opponent", "amount"] = ""
    scored: bool = False  # a score may follow
    tiles: list[TileId] = []  # to pick from; or else those that it concerns
    opponents: list[PlayerId] = []  # likewise
    most: int = 0  # of the amount, or of the tiles
    army: int | None = None
    game: int | None = None  # among the open games
    action: str = ""  # of the club's
    tails: dict[int, str] = {}  # after 1, 2 and 5, in a language that bends what follows an amount
    last: bool = False  # it takes in what the player's other orders leave
    slot: str = ""  # of the orders that share one, a player sends one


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
