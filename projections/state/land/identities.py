"""Tracks which region a name stood for, on either side of a rename (L6).

An entry holds the names of its own time. Whatever compares two times asks for identities instead.
"""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from ledger.schema.ids import TileId, references, with_tiles_renamed
from ledger.schema.land.events import MapChanged
from ledger.schema.records import Event
from ledger.storage.history import History

Identity = tuple[str, int]  # a tile's first name, and how many regions had given that name up before it came


class Identities(Struct, frozen=True):
    """The identity of each name at one time."""

    renamed: dict[str, Identity] = {}  # by present name
    given_up: dict[str, int] = {}  # how many regions have given each name up

    def of(self, tile: str) -> Identity:
        return self.renamed.get(tile) or (tile, self.given_up.get(tile, 0))

    def name(self, identity: Identity) -> str | None:
        """Find what a tile is called at this time. It has no name while its first one is another's."""
        names = (identity[0], *self.renamed)
        return next((name for name in names if self.of(name) == identity), None)

    def after(self, names: Mapping[TileId, TileId]) -> "Identities":
        """Give the identities once these regions are renamed, all at the same time."""
        unchanged = {tile: identity for tile, identity in self.renamed.items() if tile not in names}
        return Identities(
            unchanged | {new: self.of(old) for old, new in names.items()},
            self.given_up | {old: self.given_up.get(old, 0) + 1 for old in names},
        )


class TileHistory:
    """The identities after each step of a timeline."""

    def __init__(self, history: History) -> None:
        self._by_entry: dict[int, Identities] = {}
        identities, places = Identities(), history.places_of("change-map")
        for place, end in zip(places, [*places[1:], None], strict=False):
            for event in history.step(history.timeline[place]).standing_events:
                if isinstance(event, MapChanged):
                    identities = identities.after(event.renamed)
            self._by_entry |= dict.fromkeys(history.timeline[place:end], identities)

    def identity(self, tile: str, entry: int) -> Identity:
        """Find which tile this entry means by this name."""
        return self._by_entry[entry].of(tile) if entry in self._by_entry else (tile, 0)

    def name(self, identity: Identity, entry: int) -> str | None:
        """Find what this entry would call this tile."""
        return self._by_entry.get(entry, Identities()).name(identity)


def on_the_last_map(events: Iterable[Event]) -> list[Event]:
    """Give the events with their tiles' latest names, and without those on tiles that have since gone."""
    kept: list[Event] = []
    for event in events:
        if type(event) is MapChanged:
            gone = {(TileId, tile) for tile in event.removed}
            kept = [
                with_tiles_renamed(each, event.renamed) for each in kept if gone.isdisjoint(references(each))
            ]
        kept.append(event)
    return kept
