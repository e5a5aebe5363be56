"""The armies on the map, and who is allied with whom."""

from msgspec import Struct


class Army(Struct, gc=False):
    id: str
    player: str
    number: int
    name: str | None
    tile: str | None  # none: taken off the map for the season
