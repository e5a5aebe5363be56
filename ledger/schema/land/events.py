"""Events of any campaign with a map."""

from typing import Annotated, Literal

from ledger.schema.formats import Since
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.records import Event

BUILDINGS = ("capital", "city", "fortress", "mine")
Building = str  # one of those, or a kind of the club's own (L4)
CLUBS_OWN = Since(2, beyond=BUILDINGS)

TileCause = Literal[
    "founded", "conquered", "claimed", "built", "collapsed", "abandoned", "edited", "released", "razed"
]


class TileChanged(Event, tag="tile_changed"):
    """A tile's owner and building, after and before."""

    tile: TileId
    cause: Annotated[TileCause, Since(2, ("released", "razed"))]
    owner: PlayerId | None = None
    building: Annotated[Building | None, CLUBS_OWN] = None
    old_owner: PlayerId | None = None
    old_building: Annotated[Building | None, CLUBS_OWN] = None


class TerrainChanged(Event, tag="terrain_changed"):
    tile: TileId
    terrain: str


class MapEdited(Event, tag="map_edited"):
    reason: str


class TileHeld(Event, tag="tile_held"):
    tile: TileId
    player: PlayerId
    building: Annotated[Building, CLUBS_OWN]


class PictureChanged(Event, tag="picture_changed"):
    since = 2
    size: tuple[int, int] | None = None  # none, if it was taken away


EVENTS = (TileChanged, TerrainChanged, MapEdited, TileHeld, PictureChanged)
