"""Works out where an army can go: what each step costs, and the cheapest route to each tile (E1, E7, E21)."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import count

from msgspec import Struct

from commands.rules.empires.goes import settings
from commands.rules.land.tiles import passable
from ledger.formulas.parser import Constant, Exact, read_formula
from ledger.schema.ids import TileId
from ledger.words.text import plain
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.state.house.compiler import leaves
from projections.state.house.environment import Scope, exact
from projections.state.house.evaluator import Evaluator, as_number

_Kind = tuple[Exact, ...]


class Route(Struct, frozen=True, gc=False):
    cost: Exact
    previous: TileId | None  # the tile before its last; none where the army stands


class _Ground:
    """Prices one army's steps. Tiles that its formula can't tell apart are of one kind, and priced once."""

    def __init__(self, evaluator: Evaluator, army: Army, formula: str) -> None:
        self._state, self._army, self._evaluator = evaluator.state, army, evaluator
        self._formula = formula
        asked = (each for each in leaves(read_formula(plain(self._formula))) if not isinstance(each, Constant))
        self._questions = [*map(self._evaluator.compiler.part, asked)]
        self._costs: dict[tuple[_Kind, _Kind], Exact] = {}
        self._kinds: dict[TileId, _Kind] = {}

    def _scope(self, origin: TileId, tile: TileId) -> Scope:
        return Scope(self._army.player, tile=tile, army=self._army.id, origin=origin)

    def _kind(self, tile: TileId) -> _Kind:
        """Collect all that the formula could learn of a tile, whether it is entered or left."""
        if tile not in self._kinds:
            scope = self._scope(tile, tile)
            answers = [ask(self._evaluator, scope) for ask in self._questions]
            self._kinds[tile] = passable(self._state, tile), *answers
        return self._kinds[tile]

    def cost(self, origin: TileId, tile: TileId) -> Exact:
        """Return what the army pays to enter a tile from a bordering one. At 0 or less, it can't."""
        if (kinds := (self._kind(origin), self._kind(tile))) not in self._costs:
            is_open = passable(self._state, tile)
            self._costs[kinds] = (
                self._evaluator.value(self._formula, self._scope(origin, tile)) if is_open else 0
            )
        return self._costs[kinds]


def _prices(state: State, army: Army, evaluator: Evaluator | None = None) -> Callable[[TileId, TileId], Exact]:
    """Return the function that prices the army's step from one tile to the next."""
    if formula := settings(state).step:
        return _Ground(evaluator or Evaluator(state), army, formula).cost
    return lambda origin, tile: int(passable(state, tile))


def can_enter(state: State, army: Army, origin: TileId, tile: TileId) -> bool:
    """Say whether the ground lets the army enter a tile from this one, at whatever cost (E1, E21)."""
    return _prices(state, army)(origin, tile) > 0


def routes(
    state: State, army: Army, roll: int | None, goal: TileId | None = None, evaluator: Evaluator | None = None
) -> dict[TileId, Route]:
    """Find the cheapest route to each tile that the roll pays for. The search stops once it finds `goal`.

    Searches that share an evaluator work out each tile's tags once.
    """
    assert army.tile
    price_of, found, ties = _prices(state, army, evaluator), dict[TileId, Route](), count()
    enemies = (each for each in state.armies.fielded() if state.alliances.hostile(army.player, each.player))
    blocked = {each.tile for each in enemies} - {army.tile}  # it may enter these, but not pass through
    # Fractions are slow to add and compare, so steps of one cost go through the queue together.
    queue: list[tuple[Exact, int, Sequence[tuple[TileId | None, TileId]]]] = [(0, 0, [(None, army.tile)])]
    while queue:
        cost, arrived = queue[0][0], []
        while queue and queue[0][0] == cost:
            for previous, tile in heappop(queue)[2]:
                if tile not in found:
                    found[tile] = Route(cost, previous)
                    arrived.append(tile)
        if goal in found or cost == roll:
            break
        onward: dict[Exact, list[tuple[TileId, TileId]]] = {}
        for here in arrived:
            for tile in () if here in blocked else state.land.board.neighbours(here):
                if tile not in found:
                    onward.setdefault(price_of(here, tile), []).append((here, tile))
        for price, steps in onward.items():
            if price > 0 and (roll is None or cost + price <= roll):
                heappush(queue, (cost + price, next(ties), steps))
    return found


def way_to(found: dict[TileId, Route], tile: TileId) -> list[TileId]:
    """List the tiles of a route that was found, from where the army stands."""
    way = [tile]
    while previous := found[way[-1]].previous:
        way.append(previous)
    return way[::-1]


def cost_words(cost: Exact) -> str:
    """Write a cost exactly, as 2.5 or 2 1/3, since a rounded one might seem to be within the roll."""
    whole, part = divmod(cost, 1)
    if exact(float(part)) == part:
        return str(as_number(cost))
    return f"{whole} {part}" if whole else str(part)
