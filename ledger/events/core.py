"""Events that every campaign has."""

from typing import Literal

from msgspec import Struct

from ledger.fields import Player
from ledger.hexes import Board
from ledger.rulebook import Rulebook


class Event(Struct, tag_field="type", omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Started(Event, tag="started"):
    campaign: str
    name: str
    rules: Rulebook
    board: Board | None = None


class RulesChanged(Event, tag="rules_changed"):
    rules: Rulebook
    settings: tuple[str, ...]
    reason: str


class Joined(Event, tag="joined"):
    player: Player
    name: str
    tracks: dict[str, int]
    colour: str | None = None


class Left(Event, tag="left"):
    player: Player


class Skipped(Event, tag="skipped"):
    player: Player


class Renamed(Event, tag="renamed"):
    player: Player
    name: str
    was: str


class Rolled(Event, tag="rolled"):
    key: str  # how a correction finds the roll again
    dice: str
    sides: int
    faces: tuple[int, ...] = ()  # none: nobody made this roll
    total: int | None = None
    source: Literal["real", "ledger"] = "real"
    player: Player | None = None
    purpose: str | None = None
    counters: tuple[int, ...] = ()  # one for each face of verifiable dice
    spare: bool = False  # a correction left it with no use


class TableRead(Event, tag="table_read"):
    table: str
    text: str


class TrackChanged(Event, tag="track_changed"):
    player: Player
    track: str
    was: int
    level: int
    stopped: bool = False


class BattleFought(Event, tag="battle_fought"):
    sides: tuple[Player, ...]
    outcome: Literal["won", "drawn", "unplayed"]
    winners: tuple[Player, ...] = ()  # none in a won battle: the game itself won
    score: str | None = None
    battle: str | None = None  # the battle on the map that this settles


class Noted(Event, tag="noted"):
    text: str


class TurnEnded(Event, tag="turn_ended"):
    season: int
    turn: int


class Standing(Struct, forbid_unknown_fields=True, gc=False):
    player: Player
    rank: int | None
    total: int | float


class SeasonEnded(Event, tag="season_ended"):
    season: int
    standings: tuple[Standing, ...]


class TurnStarted(Event, tag="turn_started"):
    season: int
    turn: int


class Ended(Event, tag="ended"):
    by: str
    contenders: tuple[Player, ...]  # several owe a deciding battle
    named: bool = False  # the referee named the winner


class Resumed(Event, tag="resumed"):
    pass


class TieBroken(Event, tag="tie_broken"):
    winner: Player


class Ruled(Event, tag="ruled"):
    """A rule that the referee overruled."""

    rule: str
    message: str


class Committed(Event, tag="committed"):
    digest: str


class Salted(Event, tag="salted"):
    player: Player
    phrase: str


class Revealed(Event, tag="revealed"):
    secret: str | None = None  # none: it was lost, and the rolls can't be checked


class Undone(Event, tag="undone"):
    target: int


class Redone(Event, tag="redone"):
    target: int


class Corrected(Event, tag="corrected"):
    target: int
    action: Literal["replace", "void", "add"]
    reason: str
    kept: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()
