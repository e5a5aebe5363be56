"""Counts support as movement closes, and finds who wins a tile with no battle (E23)."""

from collections import Counter

from commands.rules.empires.battles.retreats import meets_enemy
from commands.rules.empires.goes import settings
from commands.rules.engine.deciding import Decision
from ledger.schema.empires.events import BannersMet, Overran, SupportCounted, SupportCut
from ledger.schema.ids import PlayerId, TileId
from projections.state.campaign import State
from projections.state.house.environment import Scope
from projections.state.house.evaluator import Evaluator
from projections.views.house.in_words.explaining import variable_values


def count_support(state: State) -> Decision:
    board, players = state.land.board, state.players.active()
    counts: dict[TileId, Counter[PlayerId]] = {}
    for army in (army for player in players for army in state.armies.fielded(player)):
        given = state.progress.supporting.get(army.id)
        if not (given and army.tile and given.tile in board.terrain):
            continue
        attacked = meets_enemy(state, army.player, army.tile)
        if attacked or (army.tile != given.origin and given.tile not in board.neighbours(army.tile)):
            yield SupportCut(army.player, army.id, given.tile, attacked)
        else:
            friends = (each for each in players if not state.alliances.hostile(army.player, each))
            counts.setdefault(given.tile, Counter()).update(friends)
    for tile in board.in_order(counts):
        yield SupportCounted(tile, dict(counts[tile]))


def cannot_fall(state: State, tile: TileId) -> bool:
    return state.land.buildings.get(tile) == "capital" and settings(state).save is None


def may_be_overrun(state: State, met: BannersMet) -> bool:
    return settings(state).overrun is not None and len(met.sides) == 2 and not cannot_fall(state, met.tile)


def find_overrun(state: State, met: BannersMet) -> Overran | None:
    """Return the overrun that takes a battle's place, if the club's formula holds for one side alone."""
    formula, evaluator = settings(state).overrun, Evaluator(state)
    if formula is None or not may_be_overrun(state, met):
        return None
    scopes = [Scope(player, opponent, met.tile) for player, opponent in (met.sides, met.sides[::-1])]
    stronger = [scope.player for scope in scopes if evaluator.holds(formula, scope)]
    if len(stronger) != 1:
        return None
    winner, loser = met.sides if stronger[0] == met.sides[0] else met.sides[::-1]
    values = {}
    for scope in scopes:
        found = variable_values(evaluator, formula, scope).items()
        values[scope.player] = {name: value for name, value in found if not isinstance(value, str)}
    beaten = tuple(army.id for army in state.armies.on_tile(met.tile, loser))
    return Overran(winner, loser, met.tile, beaten, formula, values)
