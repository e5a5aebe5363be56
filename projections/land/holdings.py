"""The map: who holds each tile, and what stands on it."""

from msgspec import Struct, structs

from ledger.boards.board import Board
from ledger.schema.core.events import Started
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import Building, PictureChanged, TerrainChanged, TileChanged
from projections.folding import on


class Land(Struct):
    board: Board = Board("flat-even", {})
    owners: dict[TileId, PlayerId] = {}
    buildings: dict[TileId, Building] = {}
    holdings: dict[PlayerId, dict[TileId, None]] = {}  # each player's tiles, oldest first
    has_picture: bool = False

    def tiles_of(self, player: PlayerId) -> list[TileId]:
        return list(self.holdings.get(player, ()))

    def size(self, player: PlayerId) -> int:
        return len(self.holdings.get(player, ()))

    def owner(self, tile: TileId | None) -> PlayerId | None:
        return self.owners.get(tile) if tile else None

    def built(self, player: PlayerId, building: Building) -> list[TileId]:
        return [tile for tile in self.holdings.get(player, ()) if self.buildings.get(tile) == building]

    def mines(self, player: PlayerId) -> tuple[TileId, ...]:
        return tuple(self.board.in_order(self.built(player, "mine")))

    def capital(self, player: PlayerId) -> TileId | None:
        return next(iter(self.built(player, "capital")), None)

    @on(Started)
    def start(self, event: Started) -> None:
        self.board = event.board or self.board

    @on(TileChanged)
    def change_tile(self, event: TileChanged) -> None:
        tile, owner = event.tile, event.owner
        if (old := self.owners.get(tile)) != owner:
            if old:
                del self.holdings[old][tile], self.owners[tile]
            if owner:
                self.owners[tile] = owner
                self.holdings.setdefault(owner, {})[tile] = None
        if event.building:
            self.buildings[tile] = event.building
        else:
            self.buildings.pop(tile, None)

    @on(TerrainChanged)
    def change_terrain(self, event: TerrainChanged) -> None:
        self.board = structs.replace(self.board, terrain=self.board.terrain | {event.tile: event.terrain})

    @on(PictureChanged)
    def change_picture(self, event: PictureChanged) -> None:
        self.has_picture = event.size is not None
