"""Sparing a `where` most of a large map."""

from functools import lru_cache

from ledger.formulas.parser import read_formula
from ledger.formulas.tree import Chain, Part, Variable, parts
from ledger.schema.ids import PlayerId, TileId
from ledger.words.text import plain
from projections.state.house.compiler import Compiled, Compiler
from projections.state.house.evaluator import Evaluator
from projections.state.house.map_cache import NO_ROUTE
from projections.state.house.scope import Scope


@lru_cache(maxsize=256)
def _tests_of_nearness(compiler: Compiler, where: str) -> list[Compiled]:
    """The parts between its `and`s that name nothing but `distance` and `touching`."""
    words = {(word,) for word in ("distance", "touching") if word not in compiler.counts}

    def is_one(test: Part) -> bool:
        return all(part.path in words for part in parts(test) if isinstance(part, Variable))

    whole = read_formula(plain(where))
    tests = whole.operands if isinstance(whole, Chain) and whole.operators[0] == "and" else (whole,)
    return [compiler.part(test) for test in tests if is_one(test)]


def tiles_that_may_fit(evaluator: Evaluator, where: str | None, player: PlayerId) -> list[TileId]:
    """In map order. A tile two or more steps away touches nothing, so one answers for all that are as far."""
    terrain = evaluator.state.land.board.terrain
    if not (tests := _tests_of_nearness(evaluator.compiler, where) if where else []):
        return [*terrain]
    steps = dict.fromkeys(terrain, NO_ROUTE) | evaluator.map_cache.distances(player)
    examples = {far: tile for tile, far in steps.items()}
    fitting = {
        far
        for far, tile in examples.items()
        if far < 2 or all(test(evaluator, Scope(player, tile=tile)) for test in tests)
    }
    return [tile for tile, far in steps.items() if far in fitting]
