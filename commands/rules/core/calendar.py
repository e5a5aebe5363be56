"""End turns, seasons and the campaign (C2)."""

from commands.rules.core.endings import GOAL, goal_ending
from commands.rules.core.players import continue_absences
from commands.rules.core.tracks import reset_tracks
from commands.rules.engine.deciding import CalendarMoved, Decision
from commands.rules.engine.game import Games
from ledger.errors import Refused
from ledger.schema.core.events import DeadlineSet, Ended, SeasonEnded, TurnClosing, TurnEnded, TurnStarted
from ledger.schema.core.orders import Deadline, EndSeason, EndTurn, Finish
from ledger.schema.ids import NONE
from ledger.words.language import tr
from ledger.words.text import key
from projections.state.campaign import State
from projections.state.score import leaders
from projections.views.core.seasons import standings


def end_turn(state: State, order: EndTurn | EndSeason, games: Games) -> Decision:
    season, turn = state.calendar.season, state.calendar.turn
    seasons, turns = state.rules.calendar.seasons, state.rules.calendar.turns
    overrun = seasons is not None and season > seasons  # C11
    season_too = isinstance(order, EndSeason) or overrun or (turns is not None and turn >= turns)
    if state.calendar.ending and state.calendar.ending.by in ("calendar", GOAL):
        message = tr("The calendar has no turn left to end (rule C2).")
        raise Refused(message, tr("`campaign undo` reopens the last one."))
    playing = games.on(state)
    for game in playing:
        yield from game.close_turn(state)
    yield CalendarMoved("turn-end")
    if season_too:
        yield CalendarMoved("season-end")
    if any(game.acts_at_close(state.rules) for game in playing):
        yield TurnClosing()
    for game in playing:
        yield from game.clear_turn(state)
    yield TurnEnded(season, turn)
    for game in playing if season_too else ():
        yield from game.close_season(state)
    reached = None if state.calendar.ending else goal_ending(state)
    if reached:
        yield reached
    if season_too:
        yield SeasonEnded(season, standings(state))
    if reached:
        return
    if not season_too or seasons is None or season < seasons:
        yield from reset_tracks(state, season_too)
        yield TurnStarted(season + 1, 1) if season_too else TurnStarted(season, turn + 1)
        yield from continue_absences(state)
        if season_too:
            yield CalendarMoved("season-start")
        yield CalendarMoved("turn-start")
    elif not state.calendar.ending:
        yield Ended("calendar", leaders(state))


def deadline(state: State, order: Deadline) -> Decision:
    """Set or clear the deadline, which is shown but never enforced."""
    yield DeadlineSet(None if key(order.when) == NONE else order.when)


def finish(state: State, order: Finish) -> Decision:
    if order.winner and state.players[order.winner].left:
        message = tr("{winner} has left, and can't win (rule C1).", winner=state.name(order.winner))
        raise Refused(message, tr("Name another winner."))
    yield Ended("referee", (order.winner,) if order.winner else leaders(state), named=bool(order.winner))
