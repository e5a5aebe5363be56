"""Orders of the monastery game."""

from typing import Literal

from ledger.schema.ids import Disciple, Name, Player, Text
from ledger.schema.monastery.events import Back, Element
from ledger.schema.records import Order


class MissionDraw(Order, tag="mission draw"):
    positional = 2
    player: Player
    deck: Name


class MissionPlay(Order, tag="mission play"):
    positional = 1
    player: Player
    failed: bool = False


class DiscipleAdd(Order, tag="disciple add"):
    positional = 1
    player: Player
    card: Text | None = None


class DiscipleTrain(Order, tag="disciple train"):
    positional = 2
    player: Player
    disciple: Disciple


class DisciplePromote(Order, tag="disciple promote"):
    positional = 2
    player: Player
    disciple: Disciple


class Travel(Order, tag="travel"):
    positional = 2
    player: Player
    where: Literal["home", "away"]


class FightStart(Order, tag="fight start"):
    positional = 2
    player: Player
    opponent: Player | None = None
    siege: bool = False


class FightEnd(Order, tag="fight end"):
    winner: Player | None = None
    draw: bool = False
    lost: bool = False


class StageAdd(Order, tag="stage add"):
    positional = 2
    kind: Element
    cell: Name


class StageEnter(Order, tag="stage enter"):
    positional = 2
    player: Player
    cell: Name
    disciple: bool = False
    trap: Back | None = None


class StageMove(Order, tag="stage move"):
    positional = 2
    origin: Name
    cell: Name
    by: Player | None = None
    trap: Back | None = None


class StageRemove(Order, tag="stage remove"):
    positional = 1
    cell: Name
    final: bool = False


class StageFlip(Order, tag="stage flip"):
    positional = 1
    cell: Name
    by: Player
    effect: Text | None = None


class StageTake(Order, tag="stage take"):
    positional = 1
    cell: Name
    by: Player
    effect: Text | None = None
