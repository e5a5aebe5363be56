"""Keeps the monastery game's books, and the open fight with what stands on its stage."""

from collections.abc import Callable

from msgspec import Struct

from ledger.schema.core.events import Joined
from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import events as e
from ledger.words.language import things
from projections.state.folding import on


class PlayerMonastery(Struct):
    """Holds one player's missions, disciples and whereabouts."""

    hand: int = 0
    played: int = 0
    home: bool = True
    fallen: bool = False
    arrivals: int = 0
    disciples: dict[DiscipleId, int] = {}  # training levels


COUNTS: dict[str, Callable[[PlayerMonastery], int]] = {  # which a score row may name
    "monastery_kept": lambda house: int(not house.fallen),
    "missions_played": lambda house: house.played,
    "missions_in_hand": lambda house: house.hand,
    "disciples": lambda house: len(house.disciples),
}
things("monastery_kept", "missions_played", "missions_in_hand", "disciples", "supplies_below_max")


class Monasteries(Struct):
    houses: dict[PlayerId, PlayerMonastery] = {}
    drawn: dict[str, int] = {}
    achievements: dict[str, PlayerId] = {}  # who holds each, in the order won

    def __getitem__(self, player: PlayerId) -> PlayerMonastery:
        return self.houses[player]

    @on(Joined)
    def join(self, event: Joined) -> None:
        self.houses[event.player] = PlayerMonastery()

    @on(e.MissionDrawn)
    def draw(self, event: e.MissionDrawn) -> None:
        self.drawn[event.deck] = self.drawn.get(event.deck, 0) + 1
        self.houses[event.player].hand += 1

    @on(e.MissionPlayed)
    def play(self, event: e.MissionPlayed) -> None:
        self.houses[event.player].hand -= 1
        if not event.failed:
            self.houses[event.player].played += 1

    @on(e.MissionGiven)
    def give(self, event: e.MissionGiven) -> None:
        self.houses[event.player].hand -= 1
        self.houses[event.receiver].hand += 1

    @on(e.AchievementWon)
    def achieve(self, event: e.AchievementWon) -> None:
        self.achievements[event.achievement] = event.player

    @on(e.DiscipleArrived)
    def arrive(self, event: e.DiscipleArrived) -> None:
        self.houses[event.player].arrivals = event.number
        self.houses[event.player].disciples[event.disciple] = 1

    @on(e.DiscipleTrained)
    def train(self, event: e.DiscipleTrained) -> None:
        self.houses[event.player].disciples[event.disciple] = event.level

    @on(e.DisciplePromoted, e.DiscipleRemoved)
    def depart(self, event: e.DisciplePromoted | e.DiscipleRemoved) -> None:
        del self.houses[event.player].disciples[event.disciple]

    @on(e.Travelled)
    def travel(self, event: e.Travelled) -> None:
        self.houses[event.player].home = event.home

    @on(e.MonasteryBesieged)
    def besiege(self, event: e.MonasteryBesieged) -> None:
        self.houses[event.player].fallen |= event.fell


class Occupant(Struct):
    kind: e.PieceKind | e.Element
    player: PlayerId | None = None
    turned: bool = False
    back: e.Back | None = None
    effect: e.TrackChanges | None = None
    flipped_by: PlayerId | None = None


class Stage(Struct):
    fight: e.FightStarted | None = None
    cells: dict[str, Occupant] = {}
    out: list[tuple[PlayerId | None, str]] = []  # pieces that are out for good: player and kind
    taken: list[e.TokenTaken] = []
    qi: dict[PlayerId, int] = {}

    def committed(self, player: PlayerId, kind: e.PieceKind) -> int:
        """Count a player's pieces that are on the stage or out for good."""
        standing = sum(thing.kind == kind and thing.player == player for thing in self.cells.values())
        return standing + self.out.count((player, kind))

    @on(e.FightStarted, e.FightEnded)
    def reset(self, event: e.FightStarted | e.FightEnded) -> None:
        self.fight = event if isinstance(event, e.FightStarted) else None
        self.cells, self.out, self.taken = {}, [], []
        self.qi = dict(self.fight.qi) if self.fight else {}

    @on(e.QiSpent)
    def spend_qi(self, event: e.QiSpent) -> None:
        self.qi[event.player] = event.left

    @on(e.CellFilled)
    def fill(self, event: e.CellFilled) -> None:
        self.cells[event.cell] = Occupant(event.kind, event.player)

    @on(e.CellMoved)
    def move(self, event: e.CellMoved) -> None:
        self.cells[event.cell] = self.cells.pop(event.origin)

    @on(e.CellCleared)
    def clear(self, event: e.CellCleared) -> None:
        del self.cells[event.cell]
        if event.final:
            self.out.append((event.player, event.kind))

    @on(e.TrapSprung)
    def spring(self, event: e.TrapSprung) -> None:
        trap = self.cells[event.cell]
        trap.turned, trap.back = True, trap.back or event.back
        if event.origin:
            del self.cells[event.origin]
        if event.back == "final":
            self.out.append((event.player, event.kind))

    @on(e.TokenFlipped)
    def flip(self, event: e.TokenFlipped) -> None:
        token = self.cells[event.cell]
        token.turned, token.effect, token.flipped_by = event.turned, event.effect, event.by

    @on(e.TokenTaken)
    def take(self, event: e.TokenTaken) -> None:
        del self.cells[event.cell]
        self.taken.append(event)
