"""The referee's guide: whose go it is, what is owed, and the orders that are legal next."""

from commands.rules.engine.advice import ANY_PLAYER, Advice
from commands.rules.engine.game import Games
from ledger.schema.core.orders import Battle, EndSeason, EndTurn, Finish, Gain, Join, Roll, Tiebreak
from ledger.schema.ids import BattleId, PlayerId
from ledger.words.language import tr
from projections.state.campaign import State
from projections.views.core.lines import BLANK
from projections.views.core.sentences import versus


def advise(state: State, games: Games) -> Advice:
    advice = Advice(open=games.open_games(state))
    calendar, active = state.calendar, state.players.active()
    for game in games.on(state):
        game.advise(state, advice)
    if calendar.tied:
        debt = tr("{players} owe a deciding battle", players=state.names.listing(calendar.tied))
        advice.prompt = advice.prompt or f"{debt}."
        advice.owed.append(debt)
        advice.options += [Tiebreak(winner=player) for player in calendar.tied]
        advice.template.append(Tiebreak(winner=ANY_PLAYER))
    elif calendar.ending:
        advice.prompt = tr("The campaign is over, and {winner} has won.", winner=state.name(calendar.winner))
    elif not active:
        advice.prompt = tr("Add the players.")
        advice.options = advice.options or [Join(BLANK)]
        advice.template = list(advice.options)
    elif not advice.blocks_turn:
        _advise_core(state, advice, active)
    for each in (each for each in advice.open if not each.postponed and not calendar.ending):
        for side in each.sides:
            others = state.names.listing(other for other in each.sides if other != side)
            advice.wait_for(
                side, tr("to play {others}", others=others) if others else tr("to finish the fight")
            )
    for player in calendar.tied:
        advice.wait_for(player, tr("to play the deciding battle"))
    awaited = active if calendar.ending else state.players.present()  # a skipped player owes nothing (C1)
    advice.waiting = {player: advice.waiting[player] for player in awaited if player in advice.waiting}
    advice.options += advice.actions
    if advice.holds_turn:
        advice.options = [each for each in advice.options if not isinstance(each, EndTurn | EndSeason)]
    return advice


def _advise_core(state: State, advice: Advice, active: list[PlayerId]) -> None:
    oldest: dict[frozenset[PlayerId], BattleId] = {}  # only it can be settled (C16)
    for opened in state.open_games.waiting.values():
        sides = versus(map(state.name, opened.sides))
        advice.owed.append(
            tr("A result for {sides}, for {tile}", sides=sides, tile=opened.tile)
            if opened.tile
            else tr("A result for {sides}", sides=sides)
        )
        if oldest.setdefault(frozenset(opened.sides), opened.battle) == opened.battle:
            advice.options.append(Battle(opened.sides, winner=(opened.challenger,)))
        advice.template.append(Battle(opened.sides, winner=(ANY_PLAYER,)))
    if not advice.prompt:
        advice.prompt = tr("Record results as they come in.")
        advice.template = advice.template or ["A line for each game:", Battle((ANY_PLAYER,) * 2, score=BLANK)]
        if len(active) > 1 and not advice.open:
            advice.options.append(Battle((active[0], active[1]), winner=(active[0],)))
        advice.options += [Gain(active[0], ((1, track),)) for track in state.rules.tracks]
        advice.options += [
            Roll("D6", active[0], dice=BLANK if state.rules.dice.real_only else None),
            Join(BLANK),
        ]
    advice.options.append(EndTurn())
    if state.rules.calendar.turns is None:
        advice.options.append(EndSeason())
    if state.rules.calendar.seasons is None:
        advice.options.append(Finish())
