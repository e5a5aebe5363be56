"""Defines the events of the monastery game."""

from typing import Literal

from msgspec import field

from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.records import Arrival, Event, Label

PieceKind = Literal["fighter", "disciple"]
Element = Literal["obstacle", "trap", "token"]
Back = Literal["returns", "final"]
TrackChanges = tuple[tuple[str, int], ...]


class MissionDrawn(Event, tag="mission_drawn"):
    player: PlayerId
    deck: str


class MissionPlayed(Event, tag="mission_played"):
    player: PlayerId
    failed: bool = False


class MissionGiven(Event, tag="mission_given"):
    since = 2
    player: PlayerId
    receiver: PlayerId


class AchievementWon(Event, tag="achievement_won"):
    player: PlayerId
    achievement: str


class DiscipleArrived(Arrival, tag="disciple_arrived"):
    player: PlayerId
    disciple: DiscipleId
    number: int
    card: str | None = None

    @property
    def label(self) -> Label:
        return Label(DiscipleId, self.disciple, self.number)


class DiscipleTurnedAway(Event, tag="disciple_turned_away"):
    """An achievement's disciple found no room."""

    since = 2
    player: PlayerId
    limit: int


class DiscipleTrained(Event, tag="disciple_trained"):
    player: PlayerId
    disciple: DiscipleId
    level: int


class DisciplePromoted(Event, tag="disciple_promoted"):
    player: PlayerId
    disciple: DiscipleId
    level: int


class DiscipleRemoved(Event, tag="disciple_removed"):
    since = 2
    player: PlayerId
    disciple: DiscipleId


class Travelled(Event, tag="travelled"):
    player: PlayerId
    home: bool


class MonasteryBesieged(Event, tag="monastery_besieged"):
    player: PlayerId
    fell: bool


class FightStarted(Event, tag="fight_started"):
    sides: tuple[PlayerId, ...]
    size: tuple[int, int]
    besieged: PlayerId | None = None
    deciding: bool = False
    first: PlayerId | None = None
    qi: dict[PlayerId, int] = field(default_factory=dict)  # for a deciding battle only


class FightEnded(Event, tag="fight_ended"):
    abandoned: bool = False


class QiSpent(Event, tag="qi_spent"):
    player: PlayerId
    amount: int
    left: int


class CellFilled(Event, tag="cell_filled"):
    cell: str
    kind: PieceKind | Element
    player: PlayerId | None = None


class CellMoved(Event, tag="cell_moved"):
    origin: str
    cell: str
    kind: PieceKind | Element
    player: PlayerId | None = None
    by: PlayerId | None = None


class CellCleared(Event, tag="cell_cleared"):
    cell: str
    kind: PieceKind | Element
    player: PlayerId | None = None
    final: bool = False


class TrapSprung(Event, tag="trap_sprung"):
    cell: str
    back: Back
    player: PlayerId
    kind: PieceKind
    origin: str | None = None  # none: the piece was placed on the trap
    by: PlayerId | None = None


class TokenFlipped(Event, tag="token_flipped"):
    cell: str
    by: PlayerId
    effect: TrackChanges
    turned: bool


class TokenTaken(Event, tag="token_taken"):
    cell: str
    by: PlayerId
    effect: TrackChanges


EVENTS = (
    MissionDrawn, MissionPlayed, AchievementWon, DiscipleArrived, DiscipleTrained, DisciplePromoted, Travelled,
    MonasteryBesieged, FightStarted, FightEnded, QiSpent, CellFilled, CellMoved, CellCleared, TrapSprung,
    TokenFlipped, TokenTaken, MissionGiven, DiscipleTurnedAway, DiscipleRemoved,
)  # fmt: skip
