"""What ids are called. It forgets nobody, so an old entry can always be put into words."""

from msgspec import Struct

from ledger.schema.core.events import Joined, Renamed
from ledger.schema.empires.events import ArmyPlaced
from ledger.schema.monastery.events import DiscipleArrived
from ledger.schema.records import Event
from ledger.words.text import listing, whose
from projections.folding import on

INTRODUCTIONS = (Joined, Renamed, ArmyPlaced, DiscipleArrived)


class Names(Struct):
    players: dict[str, str] = {}
    armies: dict[str, int] = {}
    army_names: dict[str, str | None] = {}
    disciples: dict[str, int] = {}

    @on(*INTRODUCTIONS)
    def learn(self, event: Event) -> None:
        if isinstance(event, ArmyPlaced):
            self.armies[event.army] = event.number
            self.army_names[event.army] = event.name
        elif isinstance(event, DiscipleArrived):
            self.disciples[event.disciple] = event.number
        elif isinstance(event, Joined | Renamed):
            self.players[event.player] = event.name

    def player(self, player: str | None) -> str:
        return "nobody" if player is None else self.players.get(player, f"the player of entry {player}")

    def listing(self, players: tuple[str, ...] | list[str], last: str = "and") -> str:
        return listing(map(self.player, players), last)

    def army(self, army: str) -> str:
        name = self.army_names.get(army)
        return f"army {self.armies.get(army, '?')}" + (f" ({name})" if name else "")

    def army_of(self, player: str, army: str) -> str:
        return f"{whose(self.player(player))} {self.army(army)}"

    def label(self, kind: str, value: str) -> str:
        """An id as the referee would type it."""
        if kind == "player":
            return self.players.get(value, value)
        if kind == "army":
            return str(self.armies.get(value, value))
        return str(self.disciples.get(value, value)) if kind == "disciple" else value
