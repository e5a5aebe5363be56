"""Decides where armies go after a defeat, an overrun or a draw (E12, E22)."""

from collections.abc import Iterable, Mapping

from commands.rules.empires.goes import settings
from commands.rules.empires.routes import can_enter
from commands.rules.engine.deciding import Decision
from ledger.schema.empires.events import ArmyMoved, Refuge
from ledger.schema.ids import NONE, ArmyId, PlayerId, TileId
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.state.empires.progress import MapBattle

Starts = Mapping[ArmyId, TileId | None]  # where armies stood before the moves; one that is missing hasn't left
_PREFERRED: tuple[Refuge, ...] = ("own", "allied", "unclaimed", "any")


def _by_seat(state: State, armies: Iterable[Army]) -> list[Army]:
    seats = list(state.players.sheets)
    return sorted(armies, key=lambda army: (seats.index(army.player), army.number))


def meets_enemy(state: State, player: PlayerId, tile: TileId | None) -> bool:
    return any(state.alliances.hostile(player, army.player) for army in state.armies.on_tile(tile))


def _is_open(state: State, army: Army, tile: TileId | None) -> bool:
    """Say whether the army could leave its tile for this one. A changed map may have lost it (L6)."""
    if not (tile and army.tile) or tile == army.tile or tile not in state.land.board.terrain:
        return False
    return can_enter(state, army, army.tile, tile) and not meets_enemy(state, army.player, tile)


def _kind_of_land(state: State, player: PlayerId, tile: TileId) -> Refuge:
    if not (owner := state.land.owner(tile)):
        return "unclaimed"
    return "own" if owner == player else "allied" if state.alliances.allied(player, owner) else "any"


def _way_back(state: State, army: Army, winner: PlayerId, starts: Starts) -> tuple[TileId | None, Refuge]:
    """Find a beaten army's tile by the first line of E22 that gives one, and say which that is."""
    assert army.tile
    if _is_open(state, army, starts.get(army.id)):
        return starts[army.id], "back"
    board = state.land.board
    came_from = {starts.get(each.id) for each in state.armies.on_tile(army.tile, winner)}
    beside = board.in_order(set(board.neighbours(army.tile)) - came_from)
    ways = [(tile, _kind_of_land(state, army.player, tile)) for tile in beside if _is_open(state, army, tile)]
    return min(ways, key=lambda way: _PREFERRED.index(way[1])) if ways else (None, "cut_off")


def retreat(
    state: State, beaten: list[Army], winner: PlayerId, starts: Starts, named: TileId | None = None
) -> Decision:
    """Move beaten armies off their tile, each on the map that the one before has left. `named` is --retreat."""
    goes_back = settings(state).retreat == "back"
    for army in _by_seat(state, beaten):
        refuge: Refuge | None = None
        if named:
            tile, refuge = None if named == NONE else named, "named" if goes_back else None
        elif goes_back:
            tile, refuge = _way_back(state, army, winner, starts)
        else:
            tile = state.land.capital(army.player) or army.tile
        if tile != army.tile:
            yield ArmyMoved(army.player, army.id, army.tile, tile, "retreat", refuge)


def part(state: State, battle: MapBattle, starts: Starts) -> Decision:
    """Send the armies at stake in a battle that nobody won back to where they came from, if they can go."""
    there = (army for tile in dict.fromkeys(battle.tiles) for army in state.armies.on_tile(tile))
    for army in _by_seat(state, (army for army in there if army.id in battle.armies)):
        if _is_open(state, army, start := starts.get(army.id)):
            yield ArmyMoved(army.player, army.id, army.tile, start, "retreat", "back")
        elif start not in (None, army.tile):
            yield ArmyMoved(army.player, army.id, army.tile, army.tile, "retreat", "barred")
