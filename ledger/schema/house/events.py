"""Defines the events of units, marks and actions."""

from ledger.schema.core.events import BattleFought
from ledger.schema.ids import ArmyId, PlayerId, TileId, UnitId
from ledger.schema.records import Arrival, Event, Label


class UnitAdded(Arrival, tag="unit_added"):
    since = 2
    player: PlayerId
    unit: UnitId
    name: str
    tracks: dict[str, int]

    @property
    def label(self) -> Label:
        return Label(UnitId, self.unit, 0, self.name)


class UnitRenamed(Arrival, tag="unit_renamed"):
    since = 2
    player: PlayerId
    unit: UnitId
    name: str
    was: str

    @property
    def label(self) -> Label:
        return Label(UnitId, self.unit, 0, self.name)


class UnitRemoved(Event, tag="unit_removed"):
    since = 2
    player: PlayerId
    unit: UnitId


class Marked(Event, tag="marked"):
    """A mark is put on or taken off a tile, a unit or an army, or else the player."""

    since = 2
    text: str
    on: bool
    player: PlayerId | None = None
    unit: UnitId | None = None
    army: ArmyId | None = None
    tile: TileId | None = None


class ActionOwed(Event, tag="action_owed"):
    """A player owes an action. It keeps the targets of the rule that called for it (H5)."""

    since = 2
    debt: str  # ENTRY.POSITION
    player: PlayerId
    action: str
    opponent: PlayerId | None = None
    tile: TileId | None = None
    army: ArmyId | None = None
    unit: UnitId | None = None
    battle: BattleFought | None = None
    challengers: tuple[PlayerId, ...] = ()


class ActionDone(Event, tag="action_done"):
    """A player has done an action. It holds the chosen target, and the debt that it settles."""

    since = 2
    player: PlayerId
    action: str
    debt: str | None = None
    tile: TileId | None = None
    unit: UnitId | None = None
    army: ArmyId | None = None
    opponent: PlayerId | None = None


class DebtLapsed(Event, tag="debt_lapsed"):
    since = 2
    debt: str
    player: PlayerId
    action: str


EVENTS = (UnitAdded, UnitRenamed, UnitRemoved, Marked, ActionOwed, ActionDone, DebtLapsed)
