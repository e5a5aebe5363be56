"""Gather the advice of every game that is on, and add the core's own."""

from commands.rules.core import choices
from commands.rules.engine.choices import ANY_PLAYER, Advice, Choice, for_referee, tasks_of, to_fill_in
from commands.rules.engine.game import Games
from ledger.schema.core.orders import Battle, EndSeason, EndTurn, Finish, Gain, Join, Roll, Tiebreak
from ledger.schema.ids import PlayerId
from ledger.words.language import phrase, tr
from projections.state.campaign import State
from projections.views.core.lines import BLANK
from projections.views.core.sentences import versus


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
    """Add the results of challenges. Of two between the same sides, only the older can be settled (C16)."""
    oldest: dict[frozenset[PlayerId], Choice] = {}
    for index, game in enumerate(advice.open[: len(state.open_games.waiting)]):
        results = choices.results_of(state, game, index)
        first = oldest.setdefault(frozenset(game.sides), results[0])
        if first is results[0]:
            advice.add(results)
        if advice.blocks_turn:
            continue
        first.listed, first.template = True, [*first.template, Battle(game.sides, winner=(ANY_PLAYER,))]
        words = phrase("A result for {sides}, for {tile}") if game.tile else phrase("A result for {sides}")
        advice.owed.append(tr(words, sides=versus(map(state.name, game.sides)), tile=game.tile))


def _advise_turn(state: State, advice: Advice, first: PlayerId) -> None:
    """Add what may be done in any turn. Where no game has said what comes next, list some of it as examples."""
    with_examples = not advice.prompt and not advice.blocks_turn
    friendlies = choices.friendly_results(state, advice.open)
    advice.add(friendlies, at_once=1 if with_examples and not advice.open else 0)
    if not state.rules.has_armies:
        advice.add(choices.challenges(state), at_once=0)
    advice.add(choices.spending(state), at_once=0)
    if advice.blocks_turn:
        return
    if with_examples:
        advice.prompt = tr("Record results as they come in.")
        gains = (Gain(first, ((1, track),)) for track in state.rules.tracks)
        roll = Roll("D6", first, dice=BLANK if state.rules.dice.real_only else None)
        advice.add(for_referee(*gains, roll, Join(BLANK)))
    if not advice.holds_turn:
        advice.add(for_referee(EndTurn()))
        if state.rules.calendar.turns is None:
            advice.add(for_referee(EndSeason()))
    if state.rules.calendar.seasons is None:
        advice.add(for_referee(Finish()))
