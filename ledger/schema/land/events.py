"""Events of any campaign with a map."""

from typing import Literal

from ledger.schema.ids import PlayerId, TileId
from ledger.schema.records import Event

Building = Literal["capital", "city", "fortress", "mine"]

TileCause = Literal["founded", "conquered", "claimed", "built", "collapsed", "abandoned", "edited"]


class TileChanged(Event, tag="tile_changed"):
    """A tile's owner and building, after and before."""

    tile: TileId
    cause: TileCause
    owner: PlayerId | None = None
    building: Building | None = None
    old_owner: PlayerId | None = None
    old_building: Building | None = None


class TerrainChanged(Event, tag="terrain_changed"):
    tile: TileId
    terrain: str


class MapEdited(Event, tag="map_edited"):
    reason: str


class TileHeld(Event, tag="tile_held"):
    tile: TileId
    player: PlayerId
    building: Building


EVENTS = (TileChanged, TerrainChanged, MapEdited, TileHeld)
