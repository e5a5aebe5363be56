"""The tiles that a change of map can neither take away nor make impassable (L6)."""

from ledger.schema.ids import TileId
from ledger.words.language import tr
from projections.state.campaign import State
from projections.views.games import overlay
from projections.views.land.stakes import staked_games


def tiles_in_use(state: State) -> dict[TileId, str]:
    """Find each tile that is owned, occupied or at stake, with a clause that says which."""
    drawn = overlay(state)
    staked = [*(tile for tile, _ in staked_games(state)), *drawn.at_stake]
    uses = {tile: tr("it is at stake in a game") for tile in staked}
    for piece in drawn.pieces:
        uses[piece.tile] = tr("an army of {player} stands there", player=state.name(piece.player))
    for tile, owner in state.land.owners.items():
        uses[tile] = tr("it belongs to {player}", player=state.name(owner))
    return uses
