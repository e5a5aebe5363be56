"""E1: which tiles can be entered and owned, and how one changes hands."""

from commands.rules.engine.deciding import Breach, Decision
from ledger.boards.hexes import position, read_position, tile_name
from ledger.errors import Refused
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import Building, TileCause, TileChanged
from ledger.words.text import key, quoted
from projections.state import State


def passable(state: State, tile: TileId) -> bool:
    return not state.rules.bars(state.land.board.terrain[tile])


def check_passable(state: State, tile: TileId) -> Decision:
    if not passable(state, tile):
        message = f"{tile} is {state.land.board.terrain[tile]}, which nobody enters or owns"
        yield Breach("E1", message, "Choose another tile. empires.impassable lists such terrain.")


def tile_change(
    state: State, tile: TileId, cause: TileCause, owner: PlayerId | None, building: Building | None
) -> list[TileChanged]:
    """No event at all if the tile is like that already."""
    before = state.land.owners.get(tile), state.land.buildings.get(tile)
    return [] if before == (owner, building) else [TileChanged(tile, cause, owner, building, *before)]


def find_tile(state: State, word: str) -> TileId:
    terrain = state.land.board.terrain
    if word in terrain:
        return TileId(word)
    if not terrain:
        raise Refused(f"This campaign has no map, so it has no tile {quoted(word)}.", "See `campaign status`.")
    found = read_position(word)
    if found and tile_name(*found) in terrain:
        return tile_name(*found)
    for tile, label in state.land.board.labels.items():
        if key(label) == key(word) and list(state.land.board.labels.values()).count(label) == 1:
            return tile
    ends = f"{min(terrain, key=position)} to {max(terrain, key=position)}"
    raise Refused(
        f"There is no tile {quoted(word)} on the map (rule E1).", f"Tiles run from {ends}: campaign map"
    )
