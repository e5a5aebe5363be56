"""List the choices that any campaign has, and gather them with the advice of every game that is on."""

from collections.abc import Iterator

from commands.rules.core.battles import has_challenge_left, unmet_condition
from commands.rules.core.endings import waits_for_final
from commands.rules.engine.choices import ANY_PLAYER, Advice, Choice, for_referee, tasks_of, to_fill_in
from commands.rules.engine.game import Games
from ledger.schema.core.orders import (
    Battle,
    Challenge,
    EndSeason,
    EndTurn,
    Finish,
    Gain,
    Join,
    Pair,
    Roll,
    Spend,
    Tiebreak,
)
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.records import Order
from ledger.words.language import phrase, tr
from projections.state.campaign import State
from projections.state.core.open_games import OpenGame
from projections.state.house.evaluator import Evaluator
from projections.views.core.lines import BLANK
from projections.views.core.rounds import round_and_delay, without_a_game
from projections.views.core.sentences import versus

_LISTED_FIXTURES = 3  # as commands in `status`, which has just named the rest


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
            if not (each.draw and game.needs_a_winner)
        ]
    return choices


def _is_plain(state: State) -> bool:
    """Say whether only the core's rules can refuse an order, so that what is listed here needs no trial."""
    rules = state.rules
    return rules.is_league and not (rules.triggers and rules.dice.real_only)


def friendly_results(state: State, games: list[OpenGame]) -> Iterator[Choice]:
    """Yield each player's results against those with whom they have no open game."""
    template: list[Order | str] = ["A line for each game:", Battle((ANY_PLAYER, ANY_PLAYER), score=BLANK)]
    for player in state.players.active():
        met = {side for game in games if player in game.sides for side in game.sides}
        if free := [other for other in rivals(state, player) if other not in met]:
            for result in _outcomes((player, free[0])):
                yield Choice(player, result, "opponent", free.copy, template=template, checked=_is_plain(state))


def challenges(state: State) -> Iterator[Choice]:
    """Yield each player's challenge with no stake (C16)."""
    evaluator = Evaluator(state)
    for player in state.players.active():
        if not has_challenge_left(state, player):
            continue
        others = rivals(state, player)
        if fit := [each for each in others if not unmet_condition(state, Challenge(player, each), evaluator)]:
            yield Choice(player, Challenge(player, fit[0]), "opponent", fit.copy, checked=_is_plain(state))


def spending(state: State) -> Iterator[Choice]:
    for player in state.players.active():
        for name, track in state.rules.tracks.items():
            # The rules let a player spend what scores, but nobody means to.
            if not state.rules.score.get(name) and (most := state.players.level(player, name) - track.min) > 0:
                yield Choice(player, Spend(player, most, name), most=most, checked=_is_plain(state))


def advise(state: State, games: Games) -> Advice:
    advice = Advice(open=games.open_games(state))
    calendar, active = state.calendar, state.players.active()
    for game in games.on(state):
        game.advise(state, advice)
    if calendar.tied:
        _advise_tiebreak(state, advice)
    elif calendar.ending:
        advice.prompt = tr("The campaign is over, and {winner} has won.", winner=state.name(calendar.winner))
    elif not active:
        advice.prompt = tr("Add the players.")
        if not advice.choices:
            advice.add([to_fill_in(Join(BLANK))])
    else:
        _advise_open_games(state, advice)
        _advise_turn(state, advice, active[0])
    # A skipped player owes nothing (C1), but may still have to break a tie.
    advice.waiting = tasks_of(active if calendar.ending else state.players.present(), advice.choices)
    return advice


def _advise_tiebreak(state: State, advice: Advice) -> None:
    tied = state.calendar.tied
    debt = tr("{players} owe a deciding battle", players=state.names.listing(tied))
    advice.prompt = advice.prompt or f"{debt}."
    advice.owed.append(debt)
    task = tr("to play the deciding battle")
    wins = [Choice(each, Tiebreak(winner=each), owed=True, task=task, in_chat=False) for each in tied]
    wins[0].template = [Tiebreak(winner=ANY_PLAYER)]
    advice.add(wins)


def _advise_open_games(state: State, advice: Advice) -> None:
    """Add the results of challenges and fixtures. Of two between the same sides, only one can be settled."""
    oldest: dict[frozenset[PlayerId], Choice] = {}
    for index, game in enumerate(advice.open[: len(state.open_games.due())]):
        results = results_of(state, game, index)
        for result in results:
            result.checked = game.fixture is not None  # so that a long round needn't be tried game by game
        first = oldest.setdefault(frozenset(game.sides), results[0])
        if first is results[0]:
            advice.add(results)
        if advice.blocks_turn:
            continue
        first.listed = first.listed or not game.fixture or index < _LISTED_FIXTURES
        first.template = [*first.template, Battle(game.sides, winner=(ANY_PLAYER,))]
        words = phrase("A result for {sides}, for {tile}") if game.tile else phrase("A result for {sides}")
        owed = tr(words, sides=versus(map(state.name, game.sides)), tile=game.tile)
        advice.owed.append(f"{owed} ({round_and_delay(game.fixture, state)})" if game.fixture else owed)
    advice.facts += without_a_game(state)


def _advise_round(state: State, advice: Advice) -> None:
    """Offer to pair a turn that has no fixture, or say that its round is played."""
    games, by = state.open_games, state.rules.pairings.by
    if state.rules.has_armies or state.knockout.lasts:
        return
    if games.of_turn():
        if not advice.open:
            advice.prompt = advice.prompt or tr("Every game of this round has its result. End the turn.")
    elif set(state.players.present()) - state.players.byes_this_turn:
        # A club that has never had a fixture doesn't hear of them.
        listed = bool(by or games.fixtures)
        order = Pair(lots=by == "lots", dice=BLANK if by == "lots" and state.rules.dice.real_only else None)
        advice.add([Choice(None, order, listed=listed)])
        if by:  # with no blank for the dice, so that `advance` can say which roll it lacks
            advice.add([Choice(None, Pair(lots=by == "lots"), listed=False, automatic="now", in_chat=False)])
        if listed:
            advice.prompt = advice.prompt or tr(
                "This turn has no games yet: arrange them with `pair`, or `pair --knockout N`."
            )


def _advise_turn(state: State, advice: Advice, first: PlayerId) -> None:
    """Add what may be done in any turn. Where no game has said what comes next, list some of it as examples."""
    with_examples = not advice.prompt and not advice.blocks_turn
    if not advice.blocks_turn:
        _advise_round(state, advice)
    friendlies = friendly_results(state, advice.open)
    advice.add(friendlies, at_once=1 if with_examples and not advice.open else 0)
    if not state.rules.has_armies:
        advice.add(challenges(state), at_once=0)
    advice.add(spending(state), at_once=0)
    if advice.blocks_turn:
        return
    if with_examples:
        advice.prompt = advice.prompt or tr("Record results as they come in.")
        gains = (Gain(first, ((1, track),)) for track in state.rules.tracks)
        roll = Roll("D6", first, dice=BLANK if state.rules.dice.real_only else None)
        advice.add(for_referee(*gains, roll, Join(BLANK)))
    final_first = waits_for_final(state, EndTurn())
    if not (advice.holds_turn or final_first):
        advice.add(for_referee(EndTurn()))
        if state.rules.calendar.turns is None and not waits_for_final(state, EndSeason()):
            advice.add(for_referee(EndSeason()))
    if state.rules.calendar.seasons is None or final_first:
        advice.add(for_referee(Finish()))
