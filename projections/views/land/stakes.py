"""The tiles that open games are played for."""

from ledger.schema.core.events import GameOpened
from ledger.schema.ids import TileId
from projections.state.campaign import State
from projections.views.core.sentences import versus


def staked_games(state: State) -> list[tuple[TileId, GameOpened]]:
    """List the open games that have a stake. After the campaign's end there are none (C9)."""
    games = () if state.calendar.ending else state.open_games.waiting.values()
    return [(game.tile, game) for game in games if game.tile]


def stakes(state: State) -> dict[TileId, str]:
    """Say who plays for each tile that is at stake."""
    return {tile: versus(map(state.name, game.sides)) for tile, game in staked_games(state)}
