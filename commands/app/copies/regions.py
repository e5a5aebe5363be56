"""Which region of one copy is which in another, though either may have renamed it."""

from bisect import bisect_left

from ledger.schema.ids import TileId
from ledger.schema.land.events import MapChanged
from ledger.storage.history import History

Origin = tuple[TileId, bool]  # a region's first name, and whether `change-map` added it


class Regions:
    """Follows each region's name along one timeline. A `place` is a position in that timeline."""

    def __init__(self, history: History) -> None:
        self._places: list[int] = []
        self._origins: list[dict[TileId, Origin]] = [{}]  # of renamed and added regions, after each change
        for place in history.places_of("change-map"):
            for event in history.step(history.timeline[place]).standing_events:
                if isinstance(event, MapChanged):
                    self._places.append(place)
                    self._origins.append(_after(event, self._origins[-1]))

    def _at(self, place: int) -> dict[TileId, Origin]:
        return self._origins[bisect_left(self._places, place)]

    def origin(self, tile: TileId, place: int) -> Origin:
        """Identify the region that an order at this place means by this name."""
        return self._at(place).get(tile, (tile, False))

    def name(self, origin: Origin, place: int) -> TileId | None:
        """Give a region's name at this place, or None if it is missing and another has its first name."""
        origins, (first_name, _) = self._at(place), origin
        found = next((tile for tile, each in origins.items() if each == origin), None)
        return found or (None if first_name in origins else first_name)


def _after(change: MapChanged, before: dict[TileId, Origin]) -> dict[TileId, Origin]:
    origins = {tile: each for tile, each in before.items() if tile not in (*change.removed, *change.renamed)}
    origins |= {new: before.get(old, (old, False)) for old, new in change.renamed.items()}
    return origins | {tile: (tile, True) for tile in change.added}
