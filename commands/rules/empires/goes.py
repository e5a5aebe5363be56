"""What every topic of the map campaign asks: its settings, E1's terrain and E3's order of play."""

from commands.rules.engine.deciding import Breach, Decision
from ledger.schema.empires.events import TileCause, TileChanged
from ledger.schema.games import Building, EmpiresRules
from projections.state import State

WITHOUT_WAITING = "With empires.strict_order = false, nobody waits for their go."


def settings(state: State) -> EmpiresRules:
    assert state.rules.empires, "the driver lets no map order into a campaign without a map"
    return state.rules.empires


def passable(state: State, tile: str) -> bool:
    return not settings(state).bars(state.map.board.terrain[tile])


def check_passable(state: State, tile: str) -> Decision:
    if not passable(state, tile):
        message = f"{tile} is {state.map.board.terrain[tile]}, which nobody enters or owns"
        yield Breach("E1", message, "Choose another tile. empires.impassable lists such terrain.")


def smallest_first(state: State) -> list[str]:
    """The players who take goes. The sort is stable, so ties go by seat."""
    return sorted(state.players.present(), key=state.map.size)


def check_present(state: State, player: str) -> Decision:
    if player in state.players.skipped:
        yield Breach("C1", f"{state.name(player)} is skipped this turn, and takes no goes")


def tile_change(
    state: State, tile: str, cause: TileCause, owner: str | None, building: Building | None
) -> list[TileChanged]:
    """No event at all if the tile is like that already."""
    before = state.map.owners.get(tile), state.map.buildings.get(tile)
    return [] if before == (owner, building) else [TileChanged(tile, cause, owner, building, *before)]
