"""Says which player and targets a formula is evaluated for (H1, H3)."""

from msgspec import Struct, structs

from ledger.schema.core.events import BattleFought
from ledger.schema.ids import ArmyId, PlayerId, TileId, UnitId
from projections.state.campaign import State


class Scope(Struct, frozen=True, gc=False):
    """Holds a formula's player and targets. The `…_in` methods return None for one that has left play."""

    player: PlayerId
    opponent: PlayerId | None = None
    tile: TileId | None = None  # with an army and none here, it is wherever the army stands
    army: ArmyId | None = None
    unit: UnitId | None = None
    battle: BattleFought | None = None
    challengers: tuple[PlayerId, ...] = ()
    stood: TileId | None = None  # where the army was when it was picked, which serves once it is off the map

    def opponent_in(self, state: State) -> PlayerId | None:
        return self.opponent if self.opponent and not state.players[self.opponent].left else None

    def tile_in(self, state: State) -> TileId | None:
        army = state.army(self.army) if self.army and not self.tile else None
        return (army.tile or self.stood) if army else self.tile

    def army_in(self, state: State) -> ArmyId | None:
        army = state.army(self.army)
        return army.id if army and army.tile else None

    def unit_in(self, state: State) -> UnitId | None:
        return self.unit if self.unit and not state.units[self.unit].removed else None

    def swapped(self, state: State) -> "Scope | None":
        """Return the scope as the opponent sees it, or None if there is no opponent."""
        opponent = self.opponent_in(state)
        return structs.replace(self, player=opponent, opponent=self.player) if opponent else None

    def with_opponent(self, state: State) -> "Scope":
        """Take the tile's owner as the opponent, unless there is an opponent already."""
        owner = None if self.opponent else state.land.owner(self.tile_in(state))
        return structs.replace(self, opponent=owner) if owner and owner != self.player else self
