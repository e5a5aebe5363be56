"""Keeps this season's armies, and who is allied with whom."""

from msgspec import Struct

from ledger.schema.core.events import Left, TeamChanged, TurnStarted
from ledger.schema.empires.events import AllianceChanged, ArmiesLeft, ArmyMoved, ArmyPlaced
from ledger.schema.ids import ArmyId, PlayerId, TileId, with_tiles_renamed
from ledger.schema.land.events import MapChanged
from projections.state.folding import on


class Army(Struct, gc=False):
    id: ArmyId
    player: PlayerId
    number: int
    name: str | None
    tile: TileId | None  # none: taken off the map for the season
    mustered: bool = False


class Armies(Struct):
    by_id: dict[ArmyId, Army] = {}
    withdrawn: dict[ArmyId, Army] = {}  # at the season's end, where formulas still see them (H4)

    def __getitem__(self, army: ArmyId) -> Army:
        return self.by_id[army]

    def roster(self, player: PlayerId) -> list[Army]:
        """List all the armies that the player has had this season."""
        return [army for army in self.by_id.values() if army.player == player]

    def placed(self, player: PlayerId | None = None) -> list[Army]:
        """List the armies that used up a placement (E5)."""
        return [army for army in self.by_id.values() if not army.mustered and player in (None, army.player)]

    def fielded(self, player: PlayerId | None = None) -> list[Army]:
        return [army for army in self.by_id.values() if army.tile and player in (None, army.player)]

    def on_tile(self, tile: TileId | None, *players: PlayerId) -> list[Army]:
        there = [army for army in self.by_id.values() if army.tile == tile and tile]
        return [army for army in there if army.player in players] if players else there

    @on(ArmyPlaced)
    def place(self, event: ArmyPlaced) -> None:
        self.by_id[event.army] = Army(
            event.army, event.player, event.number, event.name, event.tile, event.mustered
        )

    @on(ArmyMoved)
    def move(self, event: ArmyMoved) -> None:
        self.by_id[event.army].tile = event.tile

    @on(MapChanged)
    def rename_tiles(self, event: MapChanged) -> None:
        self.by_id = {army.id: with_tiles_renamed(army, event.renamed) for army in self.by_id.values()}

    @on(ArmiesLeft)
    def withdraw(self, event: ArmiesLeft) -> None:
        if event.player is None:
            self.withdrawn = self.by_id
        staying = (army for army in self.by_id.values() if event.player not in (None, army.player))
        self.by_id = {army.id: army for army in staying}

    @on(TurnStarted)
    def start_turn(self, event: TurnStarted) -> None:
        self.withdrawn = {}


class Alliances(Struct):
    pairs: set[frozenset[PlayerId]] = set()
    teams: dict[PlayerId, str | None] = {}  # teammates are allies too (C17)

    def allied(self, player: PlayerId, other: PlayerId) -> bool:
        team = self.teams.get(player) if player != other else None
        return frozenset((player, other)) in self.pairs or (team is not None and team == self.teams.get(other))

    def hostile(self, player: PlayerId, other: PlayerId) -> bool:
        return player != other and not self.allied(player, other)

    @on(TeamChanged, Left)
    def change_team(self, event: TeamChanged | Left) -> None:
        self.teams[event.player] = event.team if isinstance(event, TeamChanged) else None

    @on(AllianceChanged)
    def change(self, event: AllianceChanged) -> None:
        if event.allied:
            self.pairs.add(frozenset(event.players))
        else:
            self.pairs.discard(frozenset(event.players))
