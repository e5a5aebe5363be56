"""Says which tiles can be entered and owned (E1), and changes one by play, by an edit or by a house rule."""

from msgspec import structs

from commands.rules.engine.deciding import Amended, Breach, Caution, Decision
from commands.rules.engine.game import EffectCall
from commands.rules.land.naming import find_building
from ledger.errors import BadInput
from ledger.schema.ids import NONE, PlayerId, TileId
from ledger.schema.land.events import Building, MapEdited, TerrainChanged, TileCause, TileChanged
from ledger.schema.land.orders import SetTile
from ledger.words.language import phrase, term, tr
from projections.state.campaign import State


def passable(state: State, tile: TileId) -> bool:
    return not state.rules.bars(state.land.board.terrain[tile])


def check_passable(state: State, tile: TileId) -> Decision:
    if not passable(state, tile):
        terrain = term(state.land.board.terrain[tile])
        message = tr("{tile} is {terrain}, which nobody enters or owns", tile=tile, terrain=terrain)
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


def set_tile(state: State, order: SetTile) -> Decision:
    """Edit a tile, in any phase: for a random event's effect, or a campaign taken over mid-way."""
    tile = order.tile
    if not (order.owner or order.building or order.terrain):
        message = tr("This would change nothing on {tile}.", tile=tile)
        raise BadInput(message, tr("Add --owner, --building or --terrain."))
    if order.building:
        kinds = [*state.rules.building_kinds, NONE]
        order = structs.replace(order, building=find_building(order.building, kinds))
        yield Amended(order)
    yield MapEdited(order.reason)
    if order.terrain:
        yield TerrainChanged(tile, order.terrain.lower())
    owner = None if order.owner == NONE else order.owner or state.land.owners.get(tile)
    building = None if order.building == NONE else order.building or state.land.buildings.get(tile)
    if owner and (order.owner or order.terrain) and not passable(state, tile):
        terrain = state.land.board.terrain[tile]
        message = tr("Nobody owns a tile of {terrain} (empires.impassable)", terrain=term(terrain))
        yield Breach("E1", message, tr("Add --owner none."))
    yield from tile_change(state, tile, "edited", owner, building)


# What a house rule can do to a tile (H6). An effect that lacks its tile does nothing.


def take(state: State, call: EffectCall) -> Decision:
    tile = call.scope.tile_in(state)
    if tile and passable(state, tile):
        yield from take_tile(state, tile, call.scope.player)
    elif tile:
        message = phrase("{rule} didn't take {tile}: nobody owns a tile of {terrain} (rule E1).")
        terrain = term(state.land.board.terrain[tile])
        yield Caution(tr(message, rule=term(call.rule_name), tile=tile, terrain=terrain))


def release(state: State, call: EffectCall) -> Decision:
    if tile := call.scope.tile_in(state):
        yield from hand_over(state, tile, "released", None)


def replace_building(state: State, call: EffectCall) -> Decision:
    """Build the building that the effect names. If it names none, raze the one that is there."""
    if tile := call.scope.tile_in(state):
        building = call.effect.name or None
        yield from tile_change(state, tile, "built" if building else "razed", state.land.owner(tile), building)


RUNNERS = {"take": take, "release": release, "build": replace_building, "raze": replace_building}
