"""Map edits, which belong to no phase: a random event's effect, or a campaign taken over mid-way."""

from msgspec import structs

from commands.rules.engine.deciding import Amended, Breach, Decision
from commands.rules.land.naming import find_building
from commands.rules.land.tiles import passable, tile_change
from ledger.errors import BadInput
from ledger.schema.ids import NONE
from ledger.schema.land.events import MapEdited, TerrainChanged
from ledger.schema.land.orders import SetTile
from ledger.words.language import term, tr
from projections.state.campaign import State


def set_tile(state: State, order: SetTile) -> Decision:
    tile = order.tile
    if not (order.owner or order.building or order.terrain):
        message = tr("This would change nothing on {tile}.", tile=tile)
        raise BadInput(message, tr("Add --owner, --building or --terrain."))
    if order.building:
        order = structs.replace(
            order, building=find_building(order.building, [*state.rules.building_kinds, NONE])
        )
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
