"""Map edits, which belong to no phase: a random event's effect, or a campaign taken over mid-way."""

from commands.rules.engine.deciding import Decision, decides
from commands.rules.land.tiles import check_passable
from ledger.schema.empires.events import ArmyMoved
from ledger.schema.empires.orders import SetArmy
from ledger.schema.ids import NONE
from ledger.schema.land.events import MapEdited
from projections.state import State


@decides(SetArmy)
def set_army(state: State, order: SetArmy) -> Decision:
    tile = None if order.tile == NONE else order.tile
    if tile:
        yield from check_passable(state, tile)
    yield MapEdited(order.reason)
    yield ArmyMoved(order.player, order.army, state.armies[order.army].tile, tile, "edit")
