"""Orders of any campaign with a map."""

from typing import Literal

from ledger.schema.ids import Name, PlayerOrNone, Text, TileId
from ledger.schema.land.events import Building
from ledger.schema.records import Order


class SetTile(Order, tag="set-tile", kw_only=True):
    positional = 1
    tile: TileId
    owner: PlayerOrNone | None = None
    building: Building | Literal["none"] | None = None
    terrain: Name | None = None
    reason: Text


ORDERS = (SetTile,)
