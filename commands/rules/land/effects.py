"""H6: what a house rule can do to a tile. An effect that lacks its tile does nothing."""

from commands.rules.engine.deciding import Caution, Decision
from commands.rules.engine.game import EffectCall
from commands.rules.land.tiles import hand_over, passable, take_tile, tile_change
from ledger.words.language import phrase, term, tr
from projections.state.campaign import State


def take(state: State, call: EffectCall) -> Decision:
    tile = call.scope.tile_in(state)
    if tile and passable(state, tile):
        yield from take_tile(state, tile, call.scope.player)
    elif tile:
        message = phrase("{rule} didn't take {tile}: nobody owns a tile of {terrain} (rule E1).")
        yield Caution(
            tr(message, rule=term(call.rule_name), tile=tile, terrain=term(state.land.board.terrain[tile]))
        )


def release(state: State, call: EffectCall) -> Decision:
    if tile := call.scope.tile_in(state):
        yield from hand_over(state, tile, "released", None)


def replace_building(state: State, call: EffectCall) -> Decision:
    """Build the building that the effect names. If it names none, raze the one that is there."""
    if tile := call.scope.tile_in(state):
        building = call.effect.name or None
        yield from tile_change(state, tile, "built" if building else "razed", state.land.owner(tile), building)


RUNNERS = {"take": take, "release": release, "build": replace_building, "raze": replace_building}
