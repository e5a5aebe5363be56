"""E1: which tiles can be entered and owned, and how one changes hands."""

from commands.rules.engine.deciding import Breach, Decision
from ledger.schema.land.events import Building, TileCause, TileChanged
from projections.state import State


def passable(state: State, tile: str) -> bool:
    return not state.rules.bars(state.map.board.terrain[tile])


def check_passable(state: State, tile: str) -> Decision:
    if not passable(state, tile):
        message = f"{tile} is {state.map.board.terrain[tile]}, which nobody enters or owns"
        yield Breach("E1", message, "Choose another tile. empires.impassable lists such terrain.")


def tile_change(
    state: State, tile: str, cause: TileCause, owner: str | None, building: Building | None
) -> list[TileChanged]:
    """No event at all if the tile is like that already."""
    before = state.map.owners.get(tile), state.map.buildings.get(tile)
    return [] if before == (owner, building) else [TileChanged(tile, cause, owner, building, *before)]
