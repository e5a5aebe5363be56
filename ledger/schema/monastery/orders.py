"""Defines the orders of the monastery game."""

from typing import Literal

from ledger.schema.ids import DiscipleId, Name, PlayerId, Text
from ledger.schema.monastery.events import Back, Element
from ledger.schema.records import Order


class MissionDraw(Order, tag="mission draw"):
    positional = 2
    player: PlayerId
    deck: Name


class MissionPlay(Order, tag="mission play"):
    positional = 1
    player: PlayerId
    failed: bool = False


class MissionGive(Order, tag="mission give"):
    since = 2
    positional = 2
    player: PlayerId
    other: PlayerId


class DiscipleAdd(Order, tag="disciple add"):
    positional = 1
    player: PlayerId
    card: Text | None = None


class DiscipleTrain(Order, tag="disciple train"):
    positional = 2
    player: PlayerId
    disciple: DiscipleId


class DisciplePromote(Order, tag="disciple promote"):
    positional = 2
    player: PlayerId
    disciple: DiscipleId


class DiscipleRemove(Order, tag="disciple remove"):
    since = 2
    positional = 2
    player: PlayerId
    disciple: DiscipleId


class Travel(Order, tag="travel"):
    positional = 2
    player: PlayerId
    where: Literal["home", "away"]


class FightStart(Order, tag="fight start"):
    positional = 2
    player: PlayerId
    opponent: PlayerId | None = None
    siege: bool = False


class FightEnd(Order, tag="fight end"):
    winner: PlayerId | None = None
    draw: bool = False
    lost: bool = False


class StageAdd(Order, tag="stage add"):
    positional = 2
    kind: Element
    cell: Name


class StageEnter(Order, tag="stage enter"):
    positional = 2
    player: PlayerId
    cell: Name
    disciple: bool = False
    trap: Back | None = None


class StageMove(Order, tag="stage move"):
    positional = 2
    origin: Name
    cell: Name
    by: PlayerId | None = None
    trap: Back | None = None


class StageRemove(Order, tag="stage remove"):
    positional = 1
    cell: Name
    final: bool = False


class StageFlip(Order, tag="stage flip"):
    positional = 1
    cell: Name
    by: PlayerId
    effect: Text | None = None


class StageTake(Order, tag="stage take"):
    positional = 1
    cell: Name
    by: PlayerId
    effect: Text | None = None


ORDERS = (
    MissionDraw, MissionPlay, DiscipleAdd, DiscipleTrain, DisciplePromote, Travel, FightStart, FightEnd,
    StageAdd, StageEnter, StageMove, StageRemove, StageFlip, StageTake, MissionGive, DiscipleRemove,
)  # fmt: skip
