"""List the choices that any campaign has: results, challenges and spending from a track."""

from collections.abc import Iterator

from commands.rules.core.battles import unmet_condition
from commands.rules.engine.choices import ANY_PLAYER, Choice
from ledger.schema.core.orders import Battle, Challenge, Spend
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.records import Order
from ledger.words.language import tr
from projections.state.campaign import State
from projections.state.core.open_games import OpenGame
from projections.state.house.evaluator import Evaluator
from projections.views.core.lines import BLANK


def rivals(state: State, player: PlayerId) -> list[PlayerId]:
    others = (other for other in state.players.active() if other != player)
    return [other for other in others if not state.players.are_teammates(player, other)]


def _outcomes(sides: tuple[PlayerId, ...], tile: TileId | None = None) -> list[Battle]:
    return [*(Battle(sides, winner=(side,), tile=tile) for side in sides), Battle(sides, draw=True, tile=tile)]


def task_of_playing(state: State, sides: tuple[PlayerId, ...], player: PlayerId) -> str:
    """Say what one side of an open game is waited for. Once the campaign has ended, nobody is."""
    if state.calendar.ending:
        return ""
    others = state.names.listing(side for side in sides if side != player)
    return tr("to play {others}", others=others) if others else tr("to finish the fight")


def results_of(state: State, game: OpenGame, index: int, tile: TileId | None = None) -> list[Choice]:
    """List the results that each side could report, the first side's first. None of them is listed yet."""
    choices = []
    for player in game.sides:
        sides = (player, *(side for side in game.sides if side != player))
        task = "" if game.postponed else task_of_playing(state, sides, player)
        choices += [
            Choice(player, each, stake=game.tile, game=index, task=task, listed=False, in_chat=len(sides) == 2)
            for each in _outcomes(sides, tile)
        ]
    return choices


def friendly_results(state: State, games: list[OpenGame]) -> Iterator[Choice]:
    """Yield each player's results against those with whom they have no open game."""
    template: list[Order | str] = ["A line for each game:", Battle((ANY_PLAYER, ANY_PLAYER), score=BLANK)]
    for player in state.players.active():
        met = {side for game in games if player in game.sides for side in game.sides}
        if free := [other for other in rivals(state, player) if other not in met]:
            for result in _outcomes((player, free[0])):
                yield Choice(player, result, "opponent", free.copy, template=template)


def challenges(state: State) -> Iterator[Choice]:
    """Yield each player's challenge with no stake (C16)."""
    evaluator = Evaluator(state)
    for player in state.players.active():
        others = rivals(state, player)
        if fit := [each for each in others if not unmet_condition(state, Challenge(player, each), evaluator)]:
            yield Choice(player, Challenge(player, fit[0]), "opponent", fit.copy)


def spending(state: State) -> Iterator[Choice]:
    for player in state.players.active():
        for name, track in state.rules.tracks.items():
            # The rules let a player spend what scores, but nobody means to.
            if not state.rules.score.get(name) and (most := state.players.level(player, name) - track.min) > 0:
                yield Choice(player, Spend(player, most, name), most=most)
