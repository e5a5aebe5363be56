"""Describes what a game draws on the map, as plain data."""

from msgspec import Struct

from ledger.schema.ids import BattleId, PlayerId, TileId


class Piece(Struct, gc=False):
    player: PlayerId
    number: int
    name: str | None
    tile: TileId


class Arrow(Struct, gc=False):
    player: PlayerId
    origin: TileId
    tile: TileId
    dashed: bool
    meaning: str


class Overlay(Struct):
    noun: str = ""  # what a piece is called
    plural: str = ""
    pieces: list[Piece] = []
    arrows: list[Arrow] = []
    battles: dict[BattleId, list[TileId]] = {}
    at_stake: list[TileId] = []  # the tiles of those battles that have no result yet
    contested: str = "battle"  # what the mark on their tiles means
    allies: set[frozenset[PlayerId]] = set()

    @property
    def battle_tiles(self) -> list[TileId]:
        return list(dict.fromkeys(tile for tiles in self.battles.values() for tile in tiles))
