"""C2: turns, seasons and the end of the campaign."""

from commands.rules.core.tracks import reset_tracks
from commands.rules.engine.deciding import Decision
from commands.rules.engine.game import Games
from ledger.errors import Refused
from ledger.schema.core.events import Ended, SeasonEnded, TurnEnded, TurnStarted
from ledger.schema.core.orders import EndSeason, EndTurn, Finish
from projections.core.seasons import standings
from projections.score import leaders
from projections.state import State


def end_turn(state: State, order: EndTurn, games: Games) -> Decision:
    turns, seasons = state.rules.calendar.turns, state.rules.calendar.seasons
    overrun = seasons is not None and state.calendar.season > seasons  # C11
    yield from _end_turn(state, overrun or (turns is not None and state.calendar.turn >= turns), games=games)


def end_season(state: State, order: EndSeason, games: Games) -> Decision:
    yield from _end_turn(state, season_too=True, games=games)


def _end_turn(state: State, season_too: bool, games: Games) -> Decision:
    season, turn, seasons = state.calendar.season, state.calendar.turn, state.rules.calendar.seasons
    if state.calendar.ending and state.calendar.ending.by == "calendar":
        raise Refused(
            "The calendar has no turn left to end (rule C2).", "`campaign undo` reopens the last one."
        )
    for game in games.on(state):
        yield from game.close_turn(state)
    yield TurnEnded(season, turn)
    if not season_too:
        yield from reset_tracks(state, season_too)
        yield TurnStarted(season, turn + 1)
        return
    for game in games.on(state):
        yield from game.close_season(state)
    yield SeasonEnded(season, standings(state))
    if seasons is None or season < seasons:
        yield from reset_tracks(state, season_too)
        yield TurnStarted(season + 1, 1)
    elif not state.calendar.ending:
        yield Ended("calendar", leaders(state))


def finish(state: State, order: Finish, games: Games) -> Decision:
    if order.winner and state.players[order.winner].left:
        raise Refused(f"{state.name(order.winner)} has left, and can't win (rule C1).", "Name another winner.")
    for game in games.on(state):
        yield from game.stop_play(state)
    yield Ended("referee", (order.winner,) if order.winner else leaders(state), named=bool(order.winner))
