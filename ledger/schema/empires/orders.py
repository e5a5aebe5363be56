"""Defines the orders of the map campaign."""

from datetime import date
from typing import Annotated

from ledger.schema.formats import Since
from ledger.schema.ids import ArmyId, Name, PlayerId, Text, TileId, TileOrNone
from ledger.schema.land.events import Building
from ledger.schema.records import Order


class Place(Order, tag="place"):
    positional = 2
    player: PlayerId
    tiles: tuple[TileId, ...]
    name: tuple[Name, ...] = ()


class Move(Order, tag="move"):
    positional = 3
    player: PlayerId
    army: ArmyId
    tile: TileId | None = None
    roll: Name | None = None
    dice: str | None = None


class Hold(Order, tag="hold"):
    positional = 2
    player: PlayerId
    army: ArmyId | None = None


class Support(Order, tag="support"):
    since = 3
    positional = 3
    player: PlayerId
    army: ArmyId
    tile: TileId


class RollMines(Order, tag="roll-mines"):
    positional = 1
    player: PlayerId | None = None
    dice: str | None = None


class Claim(Order, tag="claim"):
    positional = 2
    player: PlayerId
    tile: TileId


class Build(Order, tag="build"):
    positional = 3
    player: PlayerId
    tile: TileId
    building: Annotated[Building, Since(2, beyond=("city", "fortress", "mine"))]


class Ally(Order, tag="ally"):
    positional = 2
    player: PlayerId
    other: PlayerId


class Unally(Order, tag="unally"):
    positional = 2
    player: PlayerId
    other: PlayerId


class SetArmy(Order, tag="set-army"):
    positional = 3
    player: PlayerId
    army: ArmyId
    tile: TileOrNone
    reason: Text


class NextPhase(Order, tag="next-phase"):
    since = 2
    dice: Annotated[str | None, Since(3)] = None


class Postpone(Order, tag="postpone"):
    since = 2
    positional = 2
    player: PlayerId
    opponent: PlayerId
    until: date | None = None
    tile: TileId | None = None


class RollMoves(Order, tag="roll-moves"):
    since = 2
    positional = 1
    player: PlayerId | None = None
    dice: str | None = None


ORDERS = (
    Place,
    Move,
    Hold,
    RollMines,
    Claim,
    Build,
    Ally,
    Unally,
    SetArmy,
    NextPhase,
    Postpone,
    RollMoves,
    Support,
)
