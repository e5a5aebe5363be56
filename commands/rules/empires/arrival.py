"""Carries out the secret orders when movement closes, so that all armies arrive at once (E20)."""

from itertools import product

from commands.rules.empires.goes import armies_left, steps_of
from commands.rules.empires.routes import routes
from commands.rules.engine.deciding import Deciding, Decision, RollCall, throw
from ledger.boards.dice import read_dice
from ledger.schema.empires import events as e
from ledger.schema.ids import ArmyId, TileId
from ledger.words.language import tr
from projections.state.campaign import State
from projections.state.empires.armies import Army

_MEETING_DIE = read_dice("D6")


def is_possible(state: State, army: Army, order: e.SecretOrderGiven) -> bool:
    """Say whether an army could carry out an order to move or support, on the map as it stands."""
    if not army.tile or army.id in state.progress.moved | state.progress.tied_armies():
        return False
    if order.kind == "support":
        return order.tile in state.land.board.neighbours(army.tile)
    return order.tile in routes(state, army, steps_of(state, army) or 0, order.tile)


def _meet_on_roads(state: State, marching: list[tuple[Army, TileId]]) -> Deciding[set[ArmyId]]:
    """Roll for each pair of tiles whose hostile armies would change places. Return the armies that stay."""
    roads: dict[tuple[TileId, TileId], list[Army]] = {}
    for army, tile in marching:
        assert army.tile
        roads.setdefault((army.tile, tile), []).append(army)
    staying: set[ArmyId] = set()
    tiles = state.land.board.in_order({tile for road in roads for tile in road})
    places = {tile: place for place, tile in enumerate(tiles)}
    for earlier, later in sorted(roads, key=lambda road: [places[tile] for tile in road]):
        passing = product(roads[earlier, later], roads.get((later, earlier), ()))
        foes = [pair for pair in passing if state.alliances.hostile(pair[0].player, pair[1].player)]
        if places[earlier] >= places[later] or not foes:
            continue
        # The purpose names no tile, since a refusal for want of dice would show it while orders are secret.
        roll = yield from throw(
            RollCall(f"road:{earlier}:{later}", _MEETING_DIE, None, tr("a meeting on the road"))
        )
        on_earlier = 2 * (roll.total or 0) <= _MEETING_DIE.sides
        tile, origin = (earlier, later) if on_earlier else (later, earlier)
        stayed = tuple(dict.fromkeys(pair[0 if on_earlier else 1].id for pair in foes))
        met = {army.player for pair in foes for army in pair}
        players = tuple(each for each in state.players.sheets if each in met)
        yield e.MetOnRoad(tile, origin, players, stayed, roll.total)
        staying.update(stayed)
    return staying


def arrive(state: State) -> Decision:
    """Move the armies. All orders are checked first, by seat and number, so their sequence can't matter."""
    yield e.OrdersRevealed()
    marching: list[tuple[Army, TileId]] = []
    supports = []
    for army in (army for player in state.players.sheets for army in state.armies.roster(player)):
        order = state.progress.secret_orders.get(army.id)
        if not order or not order.tile:
            continue
        overruled = order.ruled and order.tile in state.land.board.terrain
        if not (army.tile and (overruled or is_possible(state, army, order))):
            yield e.OrderFailed(army.player, army.id, order.tile)
        elif order.kind == "support":
            supports.append(e.SupportGiven(army.player, army.id, army.tile, order.tile))
        else:
            marching.append((army, order.tile))
    staying = yield from _meet_on_roads(state, marching)
    for army, tile in marching:
        if army.id not in staying:
            yield e.ArmyMoved(army.player, army.id, army.tile, tile)
    yield from supports
    for player in state.players.sheets:
        if holding := armies_left(state, player):
            yield e.ArmiesHeld(player, tuple(army.id for army in holding))
