"""Orders of the map campaign."""

from typing import Literal

from msgspec import field

from ledger.schema.ids import Army, Name, Player, Text, Tile, TileOrNone
from ledger.schema.records import Order


class Place(Order, tag="place"):
    positional = 2
    player: Player
    tiles: tuple[Tile, ...]
    name: tuple[Name, ...] = ()


class Move(Order, tag="move"):
    positional = 3
    player: Player
    army: Army
    tile: Tile | None = None
    roll: Name | None = None
    dice: str | None = None


class Hold(Order, tag="hold"):
    positional = 2
    player: Player
    army: Army | None = None


class Challenge(Order, tag="challenge"):
    positional = 2
    player: Player
    opponent: Player
    tile: Tile | None = None
    ally: Player | None = field(default=None, name="for")


class RollMines(Order, tag="roll-mines"):
    positional = 1
    player: Player | None = None
    dice: str | None = None


class Claim(Order, tag="claim"):
    positional = 2
    player: Player
    tile: Tile


class Build(Order, tag="build"):
    positional = 3
    player: Player
    tile: Tile
    building: Literal["city", "fortress", "mine"]


class Ally(Order, tag="ally"):
    positional = 2
    player: Player
    other: Player


class Unally(Order, tag="unally"):
    positional = 2
    player: Player
    other: Player


class SetArmy(Order, tag="set-army"):
    positional = 3
    player: Player
    army: Army
    tile: TileOrNone
    reason: Text
