"""Orders of any campaign with a map."""

from typing import Annotated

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


ORDERS = (SetTile, SetPicture)
