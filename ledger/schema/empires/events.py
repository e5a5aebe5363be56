"""Defines the events of the map campaign."""

from datetime import date
from typing import Annotated, Literal

from ledger.schema.formats import Since
from ledger.schema.ids import ArmyId, BattleId, PlayerId, TileId
from ledger.schema.records import Arrival, Event, Label, Reveal, Secret

Phase = Literal["placement", "movement", "war", "resolution"]
MoveCause = Literal["march", "retreat", "edit", "recall", "disband"]
# What chose a retreat's tile (E22): line 1, the four kinds of line 2, line 3, a stay after a draw, --retreat.
Refuge = Literal["back", "own", "allied", "unclaimed", "any", "cut_off", "barred", "named"]


class PhaseOpened(Event, tag="phase_opened"):
    phase: Phase


class PlacesLate(Event, tag="places_late"):
    player: PlayerId


class PlacesOnTime(Event, tag="places_on_time"):
    """A skipped player is back before placement has begun, and so places in their go (C22)."""

    since = 3
    player: PlayerId


class ArmyPlaced(Arrival, tag="army_placed"):
    player: PlayerId
    army: ArmyId
    number: int
    tile: TileId
    name: str | None = None
    mustered: Annotated[bool, Since(2)] = False  # by an effect (H6), so it uses up no placement

    @property
    def label(self) -> Label:
        return Label(ArmyId, self.army, self.number, self.name)


class GoTaken(Event, tag="go_taken"):
    player: PlayerId


class MoveRolled(Event, tag="move_rolled"):
    """An army that has its roll and still owes a destination."""

    player: PlayerId
    army: ArmyId
    steps: int


class ArmyMoved(Event, tag="army_moved"):
    player: PlayerId
    army: ArmyId
    origin: TileId | None = None
    tile: TileId | None = None
    cause: Annotated[MoveCause, Since(2, values=("recall", "disband"))] = "march"
    refuge: Annotated[Refuge | None, Since(3)] = None


class PaceSet(Event, tag="pace_set"):
    """An effect has set how far an army moves for the rest of the turn."""

    since = 2
    player: PlayerId
    pace: str  # dice, or a plain number of steps
    army: ArmyId | None = None  # none: all of the player's, even those yet to come


class ArmiesHeld(Event, tag="armies_held"):
    player: PlayerId
    armies: tuple[ArmyId, ...]


class ArmiesOrdered(Event, tag="armies_ordered"):
    """These armies now have a secret order. This much is told before movement closes (E20)."""

    since = 3
    player: PlayerId
    armies: tuple[ArmyId, ...]


class SecretOrderGiven(Secret, tag="secret_order_given"):
    """What the armies are to do, which nothing may tell before movement closes (E20)."""

    since = 3
    player: PlayerId
    armies: tuple[ArmyId, ...]
    kind: Literal["move", "hold", "support"]
    tile: TileId | None = None  # to go to, or to support
    ruled: bool = False  # it was impossible when it was given, so only a ruling can have let it stand


class OrdersRevealed(Reveal, tag="orders_revealed"):
    """Secret movement closes, so all of its orders are told."""

    since = 3


class OrderFailed(Event, tag="order_failed"):
    """A secret order has become impossible, so its army holds."""

    since = 3
    player: PlayerId
    army: ArmyId
    tile: TileId


class MetOnRoad(Event, tag="met_on_road"):
    """Hostile armies would have changed places, so those on `tile` stay, and meet those from `origin`."""

    since = 3
    tile: TileId
    origin: TileId
    players: tuple[PlayerId, ...]
    stayed: tuple[ArmyId, ...]
    face: int | None = None  # none: nobody made the roll


class SupportGiven(Event, tag="support_given"):
    """An army holds, and backs up a bordering tile for this turn (E23)."""

    since = 3
    player: PlayerId
    army: ArmyId
    origin: TileId  # where it stands
    tile: TileId


class SupportCut(Event, tag="support_cut"):
    """An army's support doesn't count, since it is attacked or no longer borders the tile."""

    since = 3
    player: PlayerId
    army: ArmyId
    tile: TileId  # the one that it backed up
    attacked: bool


class SupportCounted(Event, tag="support_counted"):
    since = 3
    tile: TileId
    counts: dict[PlayerId, int]  # each player's `support` there, with their allies'


class Overran(Event, tag="overran"):
    """One of two enemies on a tile wins it with no battle (E23)."""

    since = 3
    player: PlayerId
    opponent: PlayerId
    tile: TileId
    armies: tuple[ArmyId, ...]  # the opponent's, which are overrun
    formula: str
    values: dict[PlayerId, dict[str, int | float]]  # of the names in the formula, for each of the two


class ArmiesLeft(Event, tag="armies_left"):
    player: PlayerId | None = None  # none: everyone's, at the season's end


class PassedOver(Event, tag="passed_over"):
    players: tuple[PlayerId, ...]


class Challenged(Event, tag="challenged"):
    battle: BattleId
    challenger: PlayerId
    opponent: PlayerId
    tile: TileId | None = None
    armies: tuple[ArmyId, ...] = ()  # those at stake
    ally: PlayerId | None = None
    joins: bool = False


class BannersMet(Event, tag="banners_met"):
    """Enemies share a tile as movement closes, so all the players there owe one battle."""

    since = 2
    battle: BattleId
    sides: tuple[PlayerId, ...]
    tile: TileId
    armies: tuple[ArmyId, ...]  # those at stake


class SideWithdrew(Event, tag="side_withdrew"):
    """A leaver's battle goes on without them."""

    since = 2
    battle: BattleId
    player: PlayerId
    sides: tuple[PlayerId, ...]  # those that remain


class Postponed(Event, tag="postponed"):
    since = 2
    battle: BattleId
    sides: tuple[PlayerId, ...]
    tile: TileId | None = None
    until: date | None = None


class PointsSetAside(Event, tag="points_set_aside"):
    """Unspent points are kept for one postponed battle."""

    since = 2
    player: PlayerId
    resource: str
    amount: int
    battle: BattleId


class BattleLapsed(Event, tag="battle_lapsed"):
    battle: BattleId
    sides: tuple[PlayerId, ...]


class SaveReckoned(Event, tag="save_reckoned"):
    """The club's formula has given the roll that a tile needs in order to hold."""

    since = 2
    tile: TileId
    needed: int
    rolled: bool  # false: the dice can't reach it, or can't miss it


class LandHeld(Event, tag="land_held"):
    """A tile with no building stays with its owner, who lost the battle. See also `TileHeld`."""

    since = 2
    tile: TileId
    player: PlayerId


class MinesCounted(Event, tag="mines_counted"):
    mines: dict[PlayerId, tuple[TileId, ...]]  # each player's, when the war phase closed


class MinesWorked(Event, tag="mines_worked"):
    player: PlayerId


class PoolChanged(Event, tag="pool_changed"):
    player: PlayerId
    resource: str
    how: Literal["gained", "spent", "lapsed"]
    amount: int
    tile: TileId | None = None
    battle: BattleId | None = None
    against: tuple[PlayerId, ...] = ()


class ExpeditionSent(Event, tag="expedition_sent"):
    army: ArmyId


class AllianceChanged(Event, tag="alliance_changed"):
    players: tuple[PlayerId, PlayerId]
    allied: bool


EVENTS = (
    PhaseOpened, PlacesLate, PlacesOnTime, ArmyPlaced, GoTaken, MoveRolled, ArmyMoved, ArmiesHeld, ArmiesLeft,
    Challenged, BattleLapsed, MinesCounted, MinesWorked, PoolChanged, ExpeditionSent, AllianceChanged,
    PassedOver, PaceSet, BannersMet, SideWithdrew, SaveReckoned, LandHeld, Postponed, PointsSetAside,
    ArmiesOrdered, SecretOrderGiven, OrdersRevealed, OrderFailed, MetOnRoad,
    SupportGiven, SupportCut, SupportCounted, Overran,
)  # fmt: skip
