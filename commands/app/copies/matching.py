"""Matches the entries, players, pieces and regions of another copy with those of this one."""

from bisect import bisect_left

from msgspec import structs

from commands.app.rejudging import is_judged
from commands.files.play.side_files import SideFiles, with_side_files
from ledger.schema.core.events import Joined, Rolled
from ledger.schema.core.orders import Pair
from ledger.schema.entries import Day, Step
from ledger.schema.ids import BattleId, Kind, Name, PlayerId, Text, TileId, references, translated
from ledger.schema.land.events import MapChanged
from ledger.schema.land.orders import ChangeMap
from ledger.storage.history import History
from ledger.words.text import key
from projections.state.core.game_link import renumbered_fixture
from projections.state.core.names import Names
from projections.views.chronicle import versions
from projections.views.core.lines import bare_line

Wording = tuple[object, ...]
Origin = tuple[TileId, bool]  # a region's first name, and whether `change-map` added it


def wording(step: Step, whole: bool = True) -> Wording | None:
    """Give what an order says, in a form to compare between copies, or None if it is struck out.

    It has ids for names, and the contents of its files. It leaves out the effects and any ruling, which a
    correction of another entry can change. Unless `whole`, it also leaves out the day, note and sheet's row,
    and whom a `pair` matched.
    """
    if step.struck:
        return None
    files: SideFiles = {}
    rolls = tuple(event for event in step.events if isinstance(event, Rolled))
    bare, options = with_side_files(structs.replace(step, number=0, events=rolls), "", files)
    order = (bare_line(bare, Names()), *map(str, options.values()), *files.values())
    games = step.order.arranged if isinstance(step.order, Pair) else ()
    return (*order, games, step.day, step.note, step.source) if whole else order


def _maker(value: str) -> str:
    """Give the number of the entry that made the thing with this id, as text."""
    return value.replace(":", ".").partition(".")[0]


class CopyMatches:
    """Matches their entries with ours. An id begins with its entry's number, so that matches all ids too."""

    def __init__(self, here: History, there: History, same: int) -> None:
        self._here, self._same = here, same
        self.numbers: dict[int, int] = {}  # their entry's number, and that of the same order here
        self._paired: set[int] = set()
        own = [step for step in here.steps() if step.number > same and is_judged(step)]
        self._joins = [
            (key(event.name), step.number) for step in own for event in step.events if isinstance(event, Joined)
        ]
        self._map_changes = {step.number for step in own if isinstance(step.order, ChangeMap)}
        self._any_map_change = any(each.places_of("change-map") for each in (here, there))
        self._theirs, self._ours = _Timeline(there), _Timeline(here)
        self._by_fingerprint: dict[tuple[Wording | None, Day | None], list[int]] = {}
        for step in own:
            for fingerprint in _fingerprints(self._ours.forms(step)):
                self._by_fingerprint.setdefault(fingerprint, []).append(step.number)

    def as_here(self, step: Step) -> Step:
        """Give their order with this copy's ids."""
        sides = tuple(self._id(PlayerId, side) for side in step.source.sides) if step.source else ()
        return structs.replace(
            step,
            order=translated(step.order, self._id),
            events=tuple(translated(event, self._id) for event in step.events),
            source=step.source and structs.replace(step.source, sides=sides),
            sent=tuple(structs.replace(each, player=self._id(PlayerId, each.player)) for each in step.sent),
        )

    def _id(self, kind: Kind, value: str) -> str:
        if kind is BattleId and (fixture := renumbered_fixture(value, lambda part: self._id(PlayerId, part))):
            return fixture
        maker = _maker(value)
        if kind in (Name, Text, TileId) or not maker.isdecimal() or int(maker) <= self._same:
            return value
        # No entry is number 0, so what has no match can't be taken for something else.
        return str(self.numbers.get(int(maker), 0)) + value.removeprefix(maker)

    def regions_as_here(self, step: Step, history: History, place: int | None) -> dict[TileId, TileId | None]:
        """Give the name that each tile of their order has at this place in a history of this copy, if any."""
        tiles = [TileId(value) for kind, value in references(step.order) if kind is TileId]
        if not tiles or not self._any_map_change:
            return {}
        regions, place = _Timeline(history), len(history.timeline) if place is None else place
        return {tile: regions.name(self._theirs.origin(tile, step), place) for tile in tiles}

    def has_own_map(self) -> bool:
        """Say whether this copy has a change of the map that theirs lacks."""
        return bool(self._map_changes - self._paired)

    def missing(self, step: Step) -> list[int]:
        """List their entries that made something which this order names, and that have no match here."""
        makers = {int(_maker(value)) for kind, value in references(step.order) if kind is not TileId}
        return sorted(each for each in makers if each > self._same and each not in self.numbers)

    def pair(self, step: Step) -> int | None:
        """Find the same order among this copy's own. Each of those answers for only one of theirs."""
        if self.missing(step):
            return None
        fingerprints = _fingerprints([self.as_here(each) for each in self._theirs.forms(step)])
        alike = [number for each in fingerprints for number in self._by_fingerprint.get(each, ())]
        return self._take(step, alike)

    def pair_join(self, step: Step, name: str) -> int | None:
        """Find the entry by which a player of this name joined this copy."""
        return self._take(step, [number for joined, number in self._joins if joined == key(name)])

    def agrees(self, step: Step, twin: int) -> bool:
        """Say whether their order and its twin here read the same today."""
        forms = self.as_here(self._theirs.forms(step)[0]), self._ours.forms(self._here.step(twin))[0]
        return wording(forms[0], whole=False) == wording(forms[1], whole=False)

    def _take(self, step: Step, candidates: list[int]) -> int | None:
        twin = next((each for each in candidates if each not in self._paired), None)
        if twin:
            self._paired.add(twin)
            self.numbers[step.number] = twin
        return twin


class _Timeline:
    """Follows each region's name along one copy's timeline. A `place` is a position in that timeline."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._places = {number: place for place, number in enumerate(history.timeline)}
        self._changes: list[int] = []  # the places where the map changed
        self._origins: list[dict[TileId, Origin]] = [{}]  # of renamed and added regions, after each change
        for place in history.places_of("change-map"):
            for event in history.step(history.timeline[place]).standing_events:
                if isinstance(event, MapChanged):
                    self._changes.append(place)
                    self._origins.append(_after(event, self._origins[-1]))

    def _at(self, place: int) -> dict[TileId, Origin]:
        return self._origins[bisect_left(self._changes, place)]

    def origin(self, tile: TileId, step: Step) -> Origin:
        """Identify the region that this step means by this name."""
        return self._at(self._places[step.number]).get(tile, (tile, False))

    def name(self, origin: Origin, place: int) -> TileId | None:
        """Give a region's name at this place, or None if it is missing and another has its first name."""
        origins, (first_name, _) = self._at(place), origin
        found = next((tile for tile, each in origins.items() if each == origin), None)
        return found or (None if first_name in origins else first_name)

    def forms(self, step: Step) -> list[Step]:
        """List an order's versions, with its regions' first names. Either copy may have corrected it."""

        def first_name(kind: Kind, value: str) -> str:
            return self.origin(TileId(value), step)[0] if kind is TileId else value

        earlier = (each for _, each in versions(self._history, step.number) if not each.struck)
        return [structs.replace(each, order=translated(each.order, first_name)) for each in (step, *earlier)]


def _after(change: MapChanged, before: dict[TileId, Origin]) -> dict[TileId, Origin]:
    origins = {tile: each for tile, each in before.items() if tile not in (*change.removed, *change.renamed)}
    origins |= {new: before.get(old, (old, False)) for old, new in change.renamed.items()}
    return origins | {tile: (tile, True) for tile in change.added}


def _fingerprints(forms: list[Step]) -> list[tuple[Wording | None, Day | None]]:
    """List what an order is known by: any version, on its day or undated. Merging gives it its day."""
    fingerprints = ((wording(each, whole=False), day) for each in forms for day in (each.day, each.date))
    return list(dict.fromkeys(fingerprints))
