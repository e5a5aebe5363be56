"""Defines the orders for units, marks and actions."""

from ledger.schema.ids import ArmyId, Name, PlayerId, TileId, UnitId
from ledger.schema.records import Order


class AddUnit(Order, tag="unit add"):
    since = 2
    positional = 2
    player: PlayerId
    name: Name


class RemoveUnit(Order, tag="unit remove"):
    since = 2
    positional = 2
    player: PlayerId
    unit: UnitId


class RenameUnit(Order, tag="unit rename"):
    since = 2
    positional = 3
    player: PlayerId
    unit: UnitId
    name: Name


class Marking(Order):
    since = 2
    positional = 1
    text: Name
    player: PlayerId | None = None
    unit: UnitId | None = None
    army: ArmyId | None = None
    tile: TileId | None = None


class Mark(Marking, tag="mark"):
    pass


class Unmark(Marking, tag="unmark"):
    pass


class Do(Order, tag="do"):
    since = 2
    positional = 7  # of the targets, one at most is set
    player: PlayerId
    action: Name
    target: Name | None = None  # as typed, until the action says which of the next four it is
    tile: TileId | None = None
    unit: UnitId | None = None
    army: ArmyId | None = None
    opponent: PlayerId | None = None
    dice: str | None = None


ORDERS = (AddUnit, RemoveUnit, RenameUnit, Mark, Unmark, Do)
