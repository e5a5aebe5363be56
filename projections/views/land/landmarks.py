"""Finds the tags that the map shows: roads (E21), and the tags that score."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from ledger.boards.board import Board
from ledger.formulas.parser import variables_in
from ledger.schema.ids import TileId
from ledger.words.text import find, key
from projections.state.campaign import State
from projections.state.house.compiler import Compiler, compiler_for
from projections.state.house.environment import terrain_tags

_ROAD = "road"


class Landmarks(Struct):
    roads: frozenset[TileId]
    scoring: dict[str, set[TileId]]  # by tag, as the rules spell it


def landmarks(state: State) -> Landmarks:
    land, kinds = state.land, tuple(state.rules.building_kinds)
    paved = {terrain for terrain in set(land.board.terrain.values()) if _ROAD in terrain_tags(terrain, kinds)}
    roads = _listed_or_marked(state, _ROAD)
    roads.update(tile for tile, building in land.buildings.items() if key(building) == _ROAD)
    if paved:
        roads.update(tile for tile, terrain in land.board.terrain.items() if terrain in paved)
    # Terrain and buildings have signs of their own, whether or not they score.
    scoring = {tag: _listed_or_marked(state, tag) for tag in _scoring_tags(compiler_for(state.rules))}
    return Landmarks(frozenset(roads), {tag: tiles for tag, tiles in scoring.items() if tiles})


def road_links(board: Board, roads: frozenset[TileId]) -> list[tuple[TileId, TileId]]:
    """List each pair of bordering tiles that both have a road, in map order."""
    pairs = ((tile, other) for tile in board.in_order(roads) for other in board.neighbours(tile))
    return [(tile, other) for tile, other in pairs if other in roads and board.ranks[tile] < board.ranks[other]]


def _listed_or_marked(state: State, tag: str) -> set[TileId]:
    board = state.land.board
    marked = (TileId(each) for kind, each in state.marks.held if kind is TileId and each in board.terrain)
    return {*board.tiles_by_tag.get(key(tag), ()), *(t for t in marked if state.marks.has(TileId, t, tag))}


@lru_cache(maxsize=16)
def _scoring_tags(compiler: Compiler) -> list[str]:
    """List the tags that the score asks about, through its counts or the triggers that add to its tracks."""
    counts = {key(name): formula for name, formula in compiler.rules.counts.items()}
    rows = [key(name) for name, points in compiler.rules.score.items() if points]
    formulas = [*(counts.pop(row, None) for row in rows), *_formulas_that_gain(compiler, rows)]
    tags: dict[str, str] = {}
    for formula in formulas:  # which grows as it is read
        for name in variables_in(formula):
            if name.text and name.word in ("tiles", "tile.has"):
                tags.setdefault(key(name.text), name.text)
            elif name.word in counts:
                formulas.append(counts.pop(name.word))
    return [tag for tag in tags.values() if not find(tag, compiler.rules.building_kinds)]


def _formulas_that_gain(compiler: Compiler, tracks: list[str]) -> Iterator[str | None]:
    """Yield the conditions and amounts by which triggers add to these tracks."""
    for name, trigger in compiler.rules.triggers.items():
        for item in compiler.items[f"triggers.{name}"]:
            for effect in item.effects:
                if effect.verb == "gain" and key(effect.name) in tracks:
                    yield from (trigger.condition, trigger.where)
                    yield from (each.text for each in (item.condition, effect.amount) if each)
