"""The empire map: land, buildings, armies and alliances."""

from msgspec import Struct, structs

from ledger.boards.hexes import Board, position
from ledger.schema.core.events import Started
from ledger.schema.empires.events import AllianceChanged, ArmiesLeft, ArmyMoved, ArmyPlaced
from ledger.schema.land.events import Building, TerrainChanged, TileChanged
from projections.empires.armies import Army
from projections.folding import on


class Map(Struct):
    board: Board = Board("flat-even", {})
    owners: dict[str, str] = {}
    buildings: dict[str, Building] = {}
    lands: dict[str, dict[str, None]] = {}  # each player's tiles, oldest first
    armies: dict[str, Army] = {}
    alliances: set[frozenset[str]] = set()

    def land(self, player: str) -> list[str]:
        return list(self.lands.get(player, ()))

    def size(self, player: str) -> int:
        return len(self.lands.get(player, ()))

    def built(self, player: str, building: Building) -> list[str]:
        return [tile for tile in self.lands.get(player, ()) if self.buildings.get(tile) == building]

    def mines(self, player: str) -> tuple[str, ...]:
        return tuple(sorted(self.built(player, "mine"), key=position))

    def capital(self, player: str) -> str | None:
        return next(iter(self.built(player, "capital")), None)

    def roster(self, player: str) -> list[Army]:
        """All that the player has placed this season."""
        return [army for army in self.armies.values() if army.player == player]

    def fielded(self, player: str | None = None) -> list[Army]:
        return [army for army in self.armies.values() if army.tile and player in (None, army.player)]

    def on_tile(self, tile: str | None, *players: str) -> list[Army]:
        there = [army for army in self.armies.values() if army.tile == tile and tile]
        return [army for army in there if army.player in players] if players else there

    def at_home(self, player: str) -> list[Army]:
        return [army for army in self.fielded(player) if self.owners.get(army.tile or "") == player]

    def allied(self, player: str, other: str) -> bool:
        return frozenset((player, other)) in self.alliances

    def hostile(self, player: str, other: str) -> bool:
        return player != other and not self.allied(player, other)

    @on(Started)
    def start(self, event: Started) -> None:
        self.board = event.board or self.board

    @on(TileChanged)
    def change_tile(self, event: TileChanged) -> None:
        tile, owner = event.tile, event.owner
        if (old := self.owners.get(tile)) != owner:
            if old:
                del self.lands[old][tile], self.owners[tile]
            if owner:
                self.owners[tile] = owner
                self.lands.setdefault(owner, {})[tile] = None
        if event.building:
            self.buildings[tile] = event.building
        else:
            self.buildings.pop(tile, None)

    @on(TerrainChanged)
    def change_terrain(self, event: TerrainChanged) -> None:
        self.board = structs.replace(self.board, terrain=self.board.terrain | {event.tile: event.terrain})

    @on(ArmyPlaced)
    def place(self, event: ArmyPlaced) -> None:
        self.armies[event.army] = Army(event.army, event.player, event.number, event.name, event.tile)

    @on(ArmyMoved)
    def move(self, event: ArmyMoved) -> None:
        self.armies[event.army].tile = event.tile

    @on(ArmiesLeft)
    def withdraw(self, event: ArmiesLeft) -> None:
        staying = (army for army in self.armies.values() if event.player not in (None, army.player))
        self.armies = {army.id: army for army in staying}

    @on(AllianceChanged)
    def change_alliance(self, event: AllianceChanged) -> None:
        if event.allied:
            self.alliances.add(frozenset(event.players))
        else:
            self.alliances.discard(frozenset(event.players))
