"""Works out where an army can go: what each step costs, and the cheapest route to each tile (E1, E7, E21)."""

from heapq import heappop, heappush

from msgspec import Struct

from commands.rules.empires.goes import settings
from commands.rules.land.tiles import passable
from ledger.formulas.parser import Exact
from ledger.schema.ids import TileId
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.state.house.environment import Scope, exact
from projections.state.house.evaluator import Evaluator, as_number


class Route(Struct, frozen=True, gc=False):
    cost: Exact
    previous: TileId | None  # the tile before its last; none where the army stands


def step_cost(evaluator: Evaluator, army: Army, origin: TileId, tile: TileId) -> Exact:
    """Return what the army pays to enter a tile from a bordering one. At 0 or less, it can't."""
    if not passable(evaluator.state, tile):
        return 0
    formula = settings(evaluator.state).step
    scope = Scope(army.player, tile=tile, army=army.id, origin=origin)
    return 1 if formula is None else evaluator.value(formula, scope)


def can_enter(state: State, army: Army, origin: TileId, tile: TileId) -> bool:
    """Say whether the ground lets the army enter a tile from this one, at whatever cost (E1, E21)."""
    return step_cost(Evaluator(state), army, origin, tile) > 0


def routes(state: State, army: Army, roll: int | None, goal: TileId | None = None) -> dict[TileId, Route]:
    """Find the cheapest route to each tile that the roll pays for. The search stops once it finds `goal`."""
    assert army.tile
    evaluator, found = Evaluator(state), dict[TileId, Route]()
    enemies = (each for each in state.armies.fielded() if state.alliances.hostile(army.player, each.player))
    blocked = {each.tile for each in enemies} - {army.tile}  # it may enter these, but not pass through
    queue: list[tuple[Exact, TileId, TileId | None]] = [(0, army.tile, None)]
    while queue and goal not in found:
        cost, here, previous = heappop(queue)
        if here in found:
            continue
        found[here] = Route(cost, previous)
        for tile in () if here in blocked or cost == roll else state.land.board.neighbours(here):
            step = 0 if tile in found else step_cost(evaluator, army, here, tile)
            if step > 0 and (roll is None or cost + step <= roll):
                heappush(queue, (cost + step, tile, here))
    return found


def way_to(found: dict[TileId, Route], tile: TileId) -> list[TileId]:
    """List the tiles of a route that was found, from where the army stands."""
    way = [tile]
    while previous := found[way[-1]].previous:
        way.append(previous)
    return way[::-1]


def cost_words(cost: Exact) -> str:
    """Write a cost exactly, as 2.5 or 2 1/3, since a rounded one might seem to be within the roll."""
    if exact(float(cost)) == cost:
        return str(as_number(cost))
    whole, part = divmod(cost, 1)
    return f"{whole} {part}" if whole else str(part)
