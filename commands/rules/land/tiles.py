"""E1: which tiles can be entered and owned, and how one changes hands."""

from commands.rules.engine.deciding import Breach, Decision
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import Building, TileCause, TileChanged
from ledger.words.language import term, tr
from projections.state.campaign import State


def passable(state: State, tile: TileId) -> bool:
    return not state.rules.bars(state.land.board.terrain[tile])


def check_passable(state: State, tile: TileId) -> Decision:
    if not passable(state, tile):
        message = tr(
            "{tile} is {terrain}, which nobody enters or owns",
            tile=tile,
            terrain=term(state.land.board.terrain[tile]),
        )
        yield Breach("E1", message, tr("Choose another tile. empires.impassable lists such terrain."))


def tile_change(
    state: State, tile: TileId, cause: TileCause, owner: PlayerId | None, building: Building | None
) -> list[TileChanged]:
    """Return the event that gives a tile this owner and building, or no event if it has them already."""
    before = state.land.owners.get(tile), state.land.buildings.get(tile)
    return [] if before == (owner, building) else [TileChanged(tile, cause, owner, building, *before)]


def hand_over(state: State, tile: TileId, cause: TileCause, owner: PlayerId | None) -> list[TileChanged]:
    """Give a tile, with its building, to a new owner or to nobody. A capital becomes a city."""
    building = state.land.buildings.get(tile)
    falls = building == "capital" and owner != state.land.owner(tile)
    return tile_change(state, tile, cause, owner, "city" if falls else building)


def take_tile(state: State, tile: TileId, player: PlayerId) -> list[TileChanged]:
    return hand_over(state, tile, "conquered" if state.land.owner(tile) else "claimed", player)
