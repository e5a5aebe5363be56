"""Keeps the name of every id. It forgets nobody, so an old entry can always be put into words."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.schema.core.events import Joined, Renamed
from ledger.schema.entries import ALL_EVENTS
from ledger.schema.ids import ArmyId, Kind, PlayerId, UnitId
from ledger.schema.records import Arrival, Event, Label
from ledger.words.language import tr, trc
from ledger.words.text import listing, whose
from projections.state.folding import on

INTRODUCTIONS = [each for each in ALL_EVENTS if issubclass(each, Joined | Renamed | Arrival)]


def owned(player: str, thing: str) -> str:
    return trc("belonging", "{whose} {thing}", whose=whose(player), thing=thing)


class Names(Struct):
    players: dict[PlayerId, str] = {}
    pieces: dict[tuple[Kind, str], Label] = {}

    @on(*INTRODUCTIONS)
    def learn(self, event: Event) -> None:
        if isinstance(event, Arrival):
            label = event.label
            self.pieces[label.kind, label.id] = label
        elif isinstance(event, Joined | Renamed):
            self.players[event.player] = event.name

    def player(self, player: PlayerId | None) -> str:
        if player is None:
            return tr("nobody")
        return self.players.get(player) or tr("the player of entry {entry}", entry=player)

    def listing(self, players: Iterable[PlayerId], last: str = "and") -> str:
        return listing(map(self.player, players), last)

    def number(self, kind: Kind, piece: str) -> int:
        return self.pieces[kind, piece].number

    def army(self, army: ArmyId) -> str:
        label = self.pieces.get((ArmyId, army))
        army_word = tr("army {number}", number=label.number if label else "?")
        return army_word + (f" ({label.name})" if label and label.name else "")

    def army_of(self, player: PlayerId, army: ArmyId) -> str:
        return owned(self.player(player), self.army(army))

    def unit(self, unit: UnitId) -> str:
        label = self.pieces.get((UnitId, unit))
        return label.name if label and label.name else tr("the unit of entry {entry}", entry=unit)

    def holder(self, player: PlayerId, unit: UnitId | None) -> str:
        """Name the holder of a track: the player, or their unit."""
        return owned(self.player(player), self.unit(unit)) if unit else self.player(player)

    def label(self, kind: Kind, value: str) -> str:
        """Return an id as the referee would type it."""
        if kind is PlayerId:
            return self.players.get(PlayerId(value), value)
        if kind is UnitId:
            return self.unit(UnitId(value))
        return str(self.number(kind, value)) if (kind, value) in self.pieces else value
