"""Events of the monastery game."""

from typing import Literal

from msgspec import field

from ledger.schema.ids import Disciple, Player
from ledger.schema.records import Event

Piece = Literal["fighter", "disciple"]
Element = Literal["obstacle", "trap", "token"]
Back = Literal["returns", "final"]
Effect = tuple[tuple[str, int], ...]


class MissionDrawn(Event, tag="mission_drawn"):
    player: Player
    deck: str


class MissionPlayed(Event, tag="mission_played"):
    player: Player
    failed: bool = False


class AchievementWon(Event, tag="achievement_won"):
    player: Player
    achievement: str


class DiscipleArrived(Event, tag="disciple_arrived"):
    player: Player
    disciple: Disciple
    number: int
    card: str | None = None


class DiscipleTrained(Event, tag="disciple_trained"):
    player: Player
    disciple: Disciple
    level: int


class DisciplePromoted(Event, tag="disciple_promoted"):
    player: Player
    disciple: Disciple
    level: int


class Travelled(Event, tag="travelled"):
    player: Player
    home: bool


class MonasteryBesieged(Event, tag="monastery_besieged"):
    player: Player
    fell: bool


class FightStarted(Event, tag="fight_started"):
    sides: tuple[Player, ...]
    size: tuple[int, int]
    besieged: Player | None = None
    deciding: bool = False
    first: Player | None = None
    qi: dict[str, int] = field(default_factory=dict)  # for a deciding battle only


class FightEnded(Event, tag="fight_ended"):
    abandoned: bool = False


class QiSpent(Event, tag="qi_spent"):
    player: Player
    amount: int
    left: int


class CellFilled(Event, tag="cell_filled"):
    cell: str
    kind: Piece | Element
    player: Player | None = None


class CellMoved(Event, tag="cell_moved"):
    origin: str
    cell: str
    kind: Piece | Element
    player: Player | None = None
    by: Player | None = None


class CellCleared(Event, tag="cell_cleared"):
    cell: str
    kind: Piece | Element
    player: Player | None = None
    final: bool = False


class TrapSprung(Event, tag="trap_sprung"):
    cell: str
    back: Back
    player: Player
    kind: Piece
    origin: str | None = None  # none: the piece was placed on the trap
    by: Player | None = None


class TokenFlipped(Event, tag="token_flipped"):
    cell: str
    by: Player
    effect: Effect
    turned: bool


class TokenTaken(Event, tag="token_taken"):
    cell: str
    by: Player
    effect: Effect
