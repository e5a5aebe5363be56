"""The monastery game's books: missions, achievements and disciples."""

from msgspec import Struct

from ledger.schema.core.events import Joined
from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import events as e
from projections.state.folding import on


class PlayerMonastery(Struct):
    """Holds one player's missions, disciples and whereabouts."""

    hand: int = 0
    played: int = 0
    home: bool = True
    fallen: bool = False
    arrivals: int = 0
    disciples: dict[DiscipleId, int] = {}  # training levels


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
