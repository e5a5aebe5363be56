"""Keeps the map, who holds each tile, and what stands on it."""

from msgspec import Struct, structs

from ledger.boards.board import Board
from ledger.schema.core.events import Started
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import Building, MapChanged, PictureChanged, TerrainChanged, TileChanged
from projections.state.folding import on
from projections.state.land.identities import Identities


class Holdings(Struct):
    board: Board = Board("flat-even", {})
    drawn: Board = Board("flat-even", {})  # as its file had it, before any `set-tile`
    edition: int = 0  # how many times `change-map` has replaced it
    identities: Identities = Identities()
    owners: dict[TileId, PlayerId] = {}
    buildings: dict[TileId, Building] = {}
    holdings: dict[PlayerId, dict[TileId, None]] = {}  # each player's tiles, oldest first
    picture_size: tuple[int, int] | None = None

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
        self.board = self.drawn = event.board or self.board

    @on(MapChanged)
    def change_map(self, event: MapChanged) -> None:
        names, gone = event.renamed, set(event.removed)
        self.edition += 1
        self.drawn, self.identities = event.board, self.identities.after(names)
        self.board = structs.replace(event.board, terrain=event.board.terrain | event.kept_terrain)
        self.owners = {names.get(tile, tile): owner for tile, owner in self.owners.items()}
        self.buildings = {
            names.get(tile, tile): building for tile, building in self.buildings.items() if tile not in gone
        }
        self.holdings = {
            player: {names.get(tile, tile): None for tile in tiles} for player, tiles in self.holdings.items()
        }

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
        self.picture_size = event.size
