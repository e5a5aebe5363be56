"""Describes what a game draws on the map, as plain data, and finds the tiles at stake."""

from msgspec import Struct

from ledger.schema.core.events import GameOpened
from ledger.schema.ids import BattleId, PlayerId, TileId
from ledger.words.language import tr
from projections.state.campaign import State
from projections.views.core.sentences import versus


class Piece(Struct, gc=False):
    player: PlayerId
    number: int
    name: str | None
    tile: TileId

    @property
    def label(self) -> str:
        return tr("Army {number}", number=self.number) + (f" ({self.name})" if self.name else "")


class Arrow(Struct, gc=False):
    player: PlayerId
    origin: TileId
    tile: TileId
    dashed: bool
    meaning: str
    blunt: bool = False  # it ends in a bar, since nothing moved along it


class Overlay(Struct):
    noun: str = ""  # what a piece is called
    pieces: list[Piece] = []
    arrows: list[Arrow] = []
    battles: dict[BattleId, list[TileId]] = {}
    at_stake: list[TileId] = []  # the tiles of those battles that have no result yet
    contested: str = "battle"  # what the mark on their tiles means
    allies: set[frozenset[PlayerId]] = set()

    @property
    def battle_tiles(self) -> list[TileId]:
        return list(dict.fromkeys(tile for tiles in self.battles.values() for tile in tiles))


def staked_games(state: State) -> list[tuple[TileId, GameOpened]]:
    """List the open games that have a stake. After the campaign's end there are none (C9)."""
    games = () if state.calendar.ending else state.open_games.waiting.values()
    return [(game.tile, game) for game in games if game.tile]


def stakes(state: State) -> dict[TileId, str]:
    """Say who plays for each tile that is at stake."""
    return {tile: versus(map(state.name, game.sides)) for tile, game in staked_games(state)}
