"""The monastery game's books: missions, achievements and disciples."""

from msgspec import Struct

from ledger.schema.core.events import Joined
from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery.events import (
    AchievementWon,
    DiscipleArrived,
    DisciplePromoted,
    DiscipleTrained,
    MissionDrawn,
    MissionPlayed,
    MonasteryBesieged,
    Travelled,
)
from projections.folding import on


class House(Struct):
    """One player's monastery."""

    hand: int = 0
    played: int = 0
    home: bool = True
    fallen: bool = False
    arrivals: int = 0
    disciples: dict[DiscipleId, int] = {}  # training levels


class Monastery(Struct):
    houses: dict[PlayerId, House] = {}
    drawn: dict[str, int] = {}
    achievements: dict[str, PlayerId] = {}  # who holds each, in the order won

    def __getitem__(self, player: PlayerId) -> House:
        return self.houses[player]

    def cards_left(self, decks: dict[str, int]) -> dict[str, int]:
        return {deck: max(0, size - self.drawn.get(deck, 0)) for deck, size in decks.items()}

    @on(Joined)
    def join(self, event: Joined) -> None:
        self.houses[event.player] = House()

    @on(MissionDrawn)
    def draw(self, event: MissionDrawn) -> None:
        self.drawn[event.deck] = self.drawn.get(event.deck, 0) + 1
        self.houses[event.player].hand += 1

    @on(MissionPlayed)
    def play(self, event: MissionPlayed) -> None:
        self.houses[event.player].hand -= 1
        self.houses[event.player].played += not event.failed

    @on(AchievementWon)
    def achieve(self, event: AchievementWon) -> None:
        self.achievements[event.achievement] = event.player

    @on(DiscipleArrived)
    def arrive(self, event: DiscipleArrived) -> None:
        self.houses[event.player].arrivals = event.number
        self.houses[event.player].disciples[event.disciple] = 1

    @on(DiscipleTrained)
    def train(self, event: DiscipleTrained) -> None:
        self.houses[event.player].disciples[event.disciple] = event.level

    @on(DisciplePromoted)
    def promote(self, event: DisciplePromoted) -> None:
        del self.houses[event.player].disciples[event.disciple]

    @on(Travelled)
    def travel(self, event: Travelled) -> None:
        self.houses[event.player].home = event.home

    @on(MonasteryBesieged)
    def besiege(self, event: MonasteryBesieged) -> None:
        self.houses[event.player].fallen |= event.fell
