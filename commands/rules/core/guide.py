"""The referee's guide: whose go it is, what is owed, and the orders that are legal next."""

from commands.rules.engine.advice import ANY_PLAYER, Advice
from commands.rules.engine.game import Games
from ledger.schema.core.orders import Battle, EndSeason, EndTurn, Finish, Gain, Join, Roll, Tiebreak
from ledger.schema.ids import BattleId, PlayerId
from projections.core.lines import BLANK
from projections.state import State


def advise(state: State, games: Games) -> Advice:
    advice = Advice(open=games.open_games(state))
    calendar, active = state.calendar, state.players.active()
    for game in games.on(state):
        game.advise(state, advice)
    if calendar.tied:
        advice.prompt = advice.prompt or f"{state.names.listing(calendar.tied)} owe a deciding battle."
        advice.owed.append(f"{state.names.listing(calendar.tied)} owe a deciding battle")
        advice.options += [Tiebreak(winner=player) for player in calendar.tied]
        advice.template.append(Tiebreak(winner=ANY_PLAYER))
    elif calendar.ending:
        advice.prompt = f"The campaign is over, and {state.name(calendar.winner)} has won."
    elif not active:
        advice.prompt = "Add the players."
        advice.options = advice.options or [Join(BLANK)]
        advice.template = list(advice.options)
    elif not advice.blocks_turn:
        _advise_core(state, advice, active)
    for each in (each for each in advice.open if not each.postponed and not calendar.ending):
        for side in each.sides:
            others = state.names.listing(other for other in each.sides if other != side)
            advice.wait_for(side, f"to play {others}" if others else "to finish the fight")
    for player in calendar.tied:
        advice.wait_for(player, "to play the deciding battle")
    advice.waiting = {player: advice.waiting[player] for player in active if player in advice.waiting}
    advice.options += advice.actions
    if advice.holds_turn:
        advice.options = [each for each in advice.options if not isinstance(each, EndTurn | EndSeason)]
    return advice


def _advise_core(state: State, advice: Advice, active: list[PlayerId]) -> None:
    oldest: dict[frozenset[PlayerId], BattleId] = {}  # only it can be settled (C16)
    for opened in state.open_games.waiting.values():
        stake = f", for {opened.tile}" if opened.tile else ""
        advice.owed.append(f"A result for {' v '.join(map(state.name, opened.sides))}{stake}")
        if oldest.setdefault(frozenset(opened.sides), opened.battle) == opened.battle:
            advice.options.append(Battle(opened.sides, winner=(opened.challenger,)))
        advice.template.append(Battle(opened.sides, winner=(ANY_PLAYER,)))
    if not advice.prompt:
        advice.prompt = "Record results as they come in."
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
