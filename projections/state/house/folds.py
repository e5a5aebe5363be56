"""Folds units (C18), marks (C19), and the actions that are owed or done (H5)."""

from msgspec import Struct, structs

from ledger.schema.core.events import TrackChanged, TurnStarted
from ledger.schema.house import events as e
from ledger.schema.ids import ArmyId, Kind, PlayerId, TileId, UnitId, with_tiles_renamed
from ledger.schema.land.events import MapChanged
from ledger.words.text import key
from projections.state.folding import on

Holder = tuple[Kind, str]  # a type of id, and the id


class Unit(Struct, frozen=True):
    """Holds one unit of a roster. A change replaces it, so that copies of the state can share it."""

    id: UnitId
    player: PlayerId
    name: str
    tracks: dict[str, int]
    removed: bool = False


class Units(Struct):
    by_id: dict[UnitId, Unit] = {}  # oldest first
    ever_called: dict[tuple[PlayerId, str], tuple[UnitId, ...]] = {}  # by a player and a name's key

    def __getitem__(self, unit: UnitId) -> Unit:
        return self.by_id[unit]

    def present(self) -> list[Unit]:
        return [unit for unit in self.by_id.values() if not unit.removed]

    def of(self, player: PlayerId) -> list[Unit]:
        return [unit for unit in self.by_id.values() if unit.player == player and not unit.removed]

    def called(self, player: PlayerId, name: str) -> Unit | None:
        units = (self.by_id[unit] for unit in self.ever_called.get((player, key(name)), ()))
        return next((unit for unit in units if not unit.removed and key(unit.name) == key(name)), None)

    def _index_name(self, unit: Unit) -> None:
        name = unit.player, key(unit.name)
        self.ever_called[name] = (*self.ever_called.get(name, ()), unit.id)

    @on(e.UnitAdded)
    def add(self, event: e.UnitAdded) -> None:
        self.by_id[event.unit] = Unit(event.unit, event.player, event.name, dict(event.tracks))
        self._index_name(self.by_id[event.unit])

    @on(e.UnitRenamed)
    def rename(self, event: e.UnitRenamed) -> None:
        self.by_id[event.unit] = structs.replace(self.by_id[event.unit], name=event.name)
        self._index_name(self.by_id[event.unit])

    @on(e.UnitRemoved)
    def remove(self, event: e.UnitRemoved) -> None:
        self.by_id[event.unit] = structs.replace(self.by_id[event.unit], removed=True)

    @on(TrackChanged)
    def change_track(self, event: TrackChanged) -> None:
        if event.unit:
            unit = self.by_id[event.unit]
            self.by_id[unit.id] = structs.replace(unit, tracks=unit.tracks | {event.track: event.level})


def holder_of(event: e.Marked) -> Holder:
    """Return the tile, unit, army or player that a mark is put on or taken off."""
    named = ((TileId, event.tile), (UnitId, event.unit), (ArmyId, event.army), (PlayerId, event.player))
    return next((kind, each) for kind, each in named if each)


class Marks(Struct):
    held: dict[Holder, tuple[str, ...]] = {}  # oldest first, each as it was first spelt

    def of(self, kind: Kind, holder: str) -> tuple[str, ...]:
        return self.held.get((kind, holder), ())

    def has(self, kind: Kind, holder: str | None, text: str) -> bool:
        return holder is not None and key(text) in map(key, self.of(kind, holder))

    @on(e.Marked)
    def mark(self, event: e.Marked) -> None:
        holder = holder_of(event)
        others = tuple(text for text in self.of(*holder) if key(text) != key(event.text))
        self.held[holder] = (*others, event.text) if event.on else others

    @on(MapChanged)
    def rename_tiles(self, event: MapChanged) -> None:
        gone, before, self.held = set(event.removed), self.held, {}
        for (kind, holder), marks in before.items():
            if kind is not TileId:
                self.held[kind, holder] = marks
            elif holder not in gone:
                self.held[kind, event.renamed.get(TileId(holder), holder)] = marks


class Debts(Struct):
    owed: dict[str, e.ActionOwed] = {}  # oldest first
    latest: str = ""  # the id of the last one made
    done: dict[tuple[PlayerId, str], int] = {}  # how often each player has done each action in this turn

    def next_id(self, entry: int) -> str:
        made_in, _, position = self.latest.partition(".")
        return f"{entry}.{int(position) + 1 if made_in == str(entry) else 1}"

    @on(e.ActionOwed)
    def owe(self, event: e.ActionOwed) -> None:
        self.owed[event.debt], self.latest = event, event.debt

    @on(e.ActionDone)
    def do(self, event: e.ActionDone) -> None:
        self.owed.pop(event.debt or "", None)
        self.done[event.player, event.action] = self.done.get((event.player, event.action), 0) + 1

    @on(e.DebtLapsed)
    def lapse(self, event: e.DebtLapsed) -> None:
        del self.owed[event.debt]

    @on(MapChanged)
    def rename_tiles(self, event: MapChanged) -> None:
        self.owed = {debt: with_tiles_renamed(owed, event.renamed) for debt, owed in self.owed.items()}

    @on(TurnStarted)
    def start_turn(self, event: TurnStarted) -> None:
        self.done = {}
