"""Defines the events of any campaign with a map."""

from typing import Annotated, Literal

from ledger.boards.board import Board
from ledger.schema.formats import Since
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.records import Event

BUILDINGS = ("capital", "city", "fortress", "mine")
Building = str  # one of those, or a kind of the club's own (L4)
CLUBS_OWN = Since(2, beyond=BUILDINGS)

TileCause = Literal[
    "founded", "conquered", "claimed", "built", "collapsed", "abandoned", "edited", "released", "razed",
    "inherited",
]  # fmt: skip


class TileChanged(Event, tag="tile_changed"):
    """A tile's owner and building, after and before."""

    tile: TileId
    cause: Annotated[TileCause, Since(2, ("released", "razed")), Since(3, ("inherited",))]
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


class MapChanged(Event, tag="map_changed"):
    """A whole new map (L6), and how it differs from the last.

    From here on a renamed region goes by its new name, in these lists too. So a fold that keeps a tile takes
    this event, and renames it.
    """

    since = 3
    board: Board  # as its file has it
    renamed: dict[TileId, TileId] = {}  # from old names to new
    kept_terrain: dict[TileId, str] = {}  # from `set-tile`, in place of the file's
    added: tuple[TileId, ...] = ()
    removed: tuple[str, ...] = ()  # by their last names, which other regions may now bear
    altered: tuple[TileId, ...] = ()  # every other tile that is in any way different
    old_terrain: dict[TileId, str] = {}
    old_labels: dict[TileId, str] = {}  # empty, for a hex that had none
    old_tags: dict[TileId, tuple[str, ...]] = {}
    opened: dict[TileId, tuple[TileId, ...]] = {}  # borders, each under one of its two regions
    closed: dict[TileId, tuple[TileId, ...]] = {}
    moved: tuple[TileId, ...] = ()  # those with another position or outline
    old_layout: str | None = None
    reordered: bool = False


EVENTS = (TileChanged, TerrainChanged, MapEdited, TileHeld, PictureChanged, MapChanged)
