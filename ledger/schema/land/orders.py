"""Defines the orders of any campaign with a map."""

from typing import Annotated

from msgspec import field

from ledger.boards.board import Board
from ledger.boards.hexes import Layout
from ledger.schema.formats import Since
from ledger.schema.ids import NONE, Name, PlayerOrNone, Text, TileId
from ledger.schema.land.events import BUILDINGS, Building
from ledger.schema.land.picture import Picture
from ledger.schema.records import Order


class SetTile(Order, tag="set-tile", kw_only=True):
    positional = 1
    tile: TileId
    owner: PlayerOrNone | None = None
    building: Annotated[Building | None, Since(2, beyond=(*BUILDINGS, NONE))] = None
    terrain: Name | None = None
    reason: Text


class SetPicture(Order, tag="picture"):
    since = 2
    positional = 1
    file: str  # its name, or `none`
    picture: Picture | None = None


class ChangeMap(Order, tag="change-map", kw_only=True):
    since = 3
    positional = 1
    file: str | None = None  # its name
    renames: dict[TileId, TileId] = field(default={}, name="rename")
    layout: Layout | None = None  # none: the hexes stay staggered as they are
    reason: Text
    board: Board | None = None
    picture: Picture | None = None  # none: any picture stays


ORDERS = (SetTile, SetPicture, ChangeMap)
