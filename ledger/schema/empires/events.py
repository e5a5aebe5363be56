"""Events of the map campaign."""

from typing import Literal

from ledger.schema.ids import Army, Player, Tile
from ledger.schema.records import Event

Phase = Literal["placement", "movement", "war", "resolution"]


class PhaseOpened(Event, tag="phase_opened"):
    phase: Phase


class PlacesLate(Event, tag="places_late"):
    player: Player


class ArmyPlaced(Event, tag="army_placed"):
    player: Player
    army: Army
    number: int
    tile: Tile
    name: str | None = None


class GoTaken(Event, tag="go_taken"):
    player: Player


class MoveRolled(Event, tag="move_rolled"):
    """An army that has its roll and still owes a destination."""

    player: Player
    army: Army
    steps: int


class ArmyMoved(Event, tag="army_moved"):
    player: Player
    army: Army
    origin: Tile | None = None
    tile: Tile | None = None
    cause: Literal["march", "retreat", "edit"] = "march"


class ArmiesHeld(Event, tag="armies_held"):
    player: Player
    armies: tuple[Army, ...]


class ArmiesLeft(Event, tag="armies_left"):
    player: Player | None = None  # none: everyone's, at the season's end


class PassedOver(Event, tag="passed_over"):
    players: tuple[Player, ...]


class Challenged(Event, tag="challenged"):
    battle: str
    challenger: Player
    opponent: Player
    tile: Tile | None = None
    armies: tuple[Army, ...] = ()  # those at stake
    ally: Player | None = None
    joins: bool = False


class BattleLapsed(Event, tag="battle_lapsed"):
    battle: str
    sides: tuple[Player, ...]


class MinesCounted(Event, tag="mines_counted"):
    mines: dict[str, tuple[str, ...]]  # each player's, when the war phase closed


class MinesWorked(Event, tag="mines_worked"):
    player: Player


class PoolChanged(Event, tag="pool_changed"):
    player: Player
    resource: str
    how: Literal["gained", "spent", "lapsed"]
    amount: int
    tile: Tile | None = None
    battle: str | None = None
    against: tuple[Player, ...] = ()


class ExpeditionSent(Event, tag="expedition_sent"):
    army: Army


class AllianceChanged(Event, tag="alliance_changed"):
    players: tuple[Player, Player]
    allied: bool
