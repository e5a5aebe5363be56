"""The results, challenges and spending that each player might send."""

from collections.abc import Iterator

from commands.rules.core.challenges import unmet_condition
from commands.rules.engine.advice import OpenGame
from commands.rules.engine.choices import Choice
from commands.rules.engine.game import Games
from ledger.schema.core.orders import Battle, Challenge, Spend
from ledger.schema.ids import PlayerId, TileId
from projections.state.campaign import State
from projections.state.house.reckoning import Reckoning


def choices(state: State, games: Games) -> Iterator[Choice]:
    owed, reckoning = games.open_games(state), Reckoning(state)
    yield from _owed_results(state, owed)
    for game in games.on(state):
        yield from game.choices(state)
    for player in state.players.active():
        others = rivals(state, player)
        met = {side for each in owed if player in each.sides for side in each.sides}
        if free := [other for other in others if other not in met]:
            yield from (Choice(player, each, opponents=free) for each in _results(player, free[0]))
        yield from _challenges(reckoning, games, player, others)
        for name, track in state.rules.tracks.items():
            # The rules let a player spend what scores, but nobody means to.
            if not state.rules.score.get(name) and (most := state.players.level(player, name) - track.min) > 0:
                yield Choice(player, Spend(player, most, name), most=most)


def rivals(state: State, player: PlayerId) -> list[PlayerId]:
    others = (other for other in state.players.active() if other != player)
    return [other for other in others if not state.players.are_teammates(player, other)]


def _results(player: PlayerId, opponent: PlayerId, tile: TileId | None = None) -> list[Battle]:
    sides = player, opponent
    return [*(Battle(sides, winner=(side,), tile=tile) for side in sides), Battle(sides, draw=True, tile=tile)]


def _owed_results(state: State, owed: list[OpenGame]) -> Iterator[Choice]:
    """Of two open games between the same sides, only the older can be settled (C16). Armies' go by tile."""
    for index, game in enumerate(owed):
        alike = [at for at, each in enumerate(owed) if set(each.sides) == set(game.sides)]
        by_tile = bool(alike[1:]) and not state.open_games.waiting
        if len(game.sides) == 2 and not game.on_stage and (by_tile or index == alike[0]):
            for player, opponent in (game.sides, game.sides[::-1]):
                for result in _results(player, opponent, game.tile if by_tile else None):
                    yield Choice(player, result, stake=game.tile, game=index)


def _challenges(
    reckoning: Reckoning, games: Games, player: PlayerId, others: list[PlayerId]
) -> Iterator[Choice]:
    state = reckoning.state
    if others and not state.rules.has_armies:
        fitting = [each for each in others if not unmet_condition(state, Challenge(player, each), reckoning)]
        if fitting:
            yield Choice(player, Challenge(player, fitting[0]), opponents=fitting)
