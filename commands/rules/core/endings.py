"""End turns, seasons and the campaign, and decide who has won and what may follow (C2, C8 and C9)."""

from commands.rules.core.players import continue_absences
from commands.rules.core.tracks import reset_tracks
from commands.rules.engine.deciding import (
    Breach,
    CalendarMoved,
    Caution,
    Deciding,
    Decision,
    RollCall,
    command,
    throw,
)
from commands.rules.engine.game import Games
from ledger.boards.dice import Dice
from ledger.errors import BadInput, Refused
from ledger.schema.core.events import (
    DeadlineSet,
    Ended,
    GameLapsed,
    Resumed,
    SeasonEnded,
    TieBroken,
    TurnClosing,
    TurnEnded,
    TurnStarted,
)
from ledger.schema.core.orders import Deadline, EndSeason, EndTurn, Finish, Note, Rename, Roll, Tiebreak
from ledger.schema.ids import NONE, PlayerId
from ledger.schema.records import Order
from ledger.words.language import phrase, tr
from ledger.words.text import counted, key, some
from projections.state.campaign import State
from projections.state.core.knockout import KNOCKOUT
from projections.state.house.environment import Scope
from projections.state.house.evaluator import Evaluator
from projections.state.score import leaders
from projections.views.core.sentences import versus
from projections.views.core.standings import standings
from projections.views.games import ENDINGS

FINAL = ("calendar", "referee")  # unlike a game's own endings, these never stop holding
GOAL = "goal"


def goal_ending(state: State) -> Ended | None:
    """Return the ending that `calendar.goal` brings, if anyone has reached it (H8)."""
    if not (goal := state.rules.calendar.goal):
        return None
    evaluator = Evaluator(state)
    there = {player for player in state.players.active() if evaluator.holds(goal, Scope(player))}
    if not there:
        return None
    first, *others = leaders(state, among=there)
    as_one = all(state.players.are_teammates(first, other) for other in others)
    return Ended(GOAL, (first,) if as_one else (first, *others))


def check_still_playing(state: State, order: Order, games: Games) -> Decision:
    ending, tied = state.calendar.ending, state.calendar.tied
    if not ending or isinstance(order, Note | Rename | Tiebreak) or (tied and isinstance(order, Roll)):
        return
    if not any(game.plays_after_end(state, order) for game in games.on(state)):
        hint = tr("`campaign undo` or a correction can reopen it.")
        if tied:
            hint = command(state, Tiebreak(winner=tied[0]))
        yield Breach("C9", tr("Play has ended: {why}", why=tr(ENDINGS[ending.by])), hint)


def review_ending(state: State, games: Games) -> Decision:
    """Check the ending again after an order, since the last action's rewards can change it (M5)."""
    ending = state.calendar.ending
    if ending and ending.named:
        return
    if ending and ending.by in FINAL:
        now: Ended | None = Ended(ending.by, leaders(state))
    elif ending and ending.by == GOAL:
        now = goal_ending(state) or ending
    elif champion := state.knockout.champion:
        now = Ended(KNOCKOUT, (champion,))
    else:
        now = next(filter(None, (game.ending(state) for game in games.on(state))), None)
    if now != ending and not any(each.on_stage for each in games.open_games(state)):
        yield now or Resumed()


def warn_of_games_outstanding(state: State, games: Games) -> Decision:
    owed = [each.sides for each in games.open_games(state)]
    owed += [each.sides for each in state.open_games.not_yet_due()]
    if pairings := [versus(map(state.name, sides)) for sides in [*owed, *state.players.unplayed]]:
        count = counted(len(pairings), "game")
        ended = tr("Play has ended with {games} outstanding: {pairings}.", games=count, pairings=some(pairings))
        later = tr("A later result for an open or unplayed game is a correction, and may change the winner.")
        yield Caution(ended + " " + later)


def check_tiebreak(state: State, order: Tiebreak) -> Decision:
    tied = state.calendar.tied
    if not tied:
        message = tr("There is no tie to break (rule C8).")
        raise Refused(message, tr("It is for players tied first when play has ended."))
    if order.first and order.dice:
        raise BadInput(tr("The lot is either named or rolled."), tr("Give --first or --dice, not both."))
    for player in filter(None, (order.first, order.winner)):
        if player not in tied:
            words = phrase("Only {players} are tied, not {player}")
            yield Breach("C8", tr(words, players=state.names.listing(tied), player=state.name(player)))


def first_to_move(state: State, order: Tiebreak) -> Deciding[PlayerId | None]:
    """Find who moves first in the deciding battle, by lot if the order leaves that open."""
    if not order.dice and (order.first or order.winner):
        return order.first
    tied = state.calendar.tied
    lot = yield from throw(RollCall("lot", Dice(1, len(tied), 1), purpose=tr("the first move")))
    return tied[lot.total - 1] if lot.total else None


def tiebreak(state: State, order: Tiebreak) -> Decision:
    yield from check_tiebreak(state, order)
    if not order.winner:
        message = tr("The deciding battle needs its winner (rule C8).")
        raise BadInput(message, command(state, Tiebreak(winner=state.calendar.tied[0])))
    yield from first_to_move(state, order)
    yield TieBroken(order.winner)


def _ends_season(state: State, order: EndTurn | EndSeason) -> bool:
    seasons, turns = state.rules.calendar.seasons, state.rules.calendar.turns
    overrun = seasons is not None and state.calendar.season > seasons  # C11
    return isinstance(order, EndSeason) or overrun or (turns is not None and state.calendar.turn >= turns)


def ends_calendar(state: State, order: EndTurn | EndSeason) -> bool:
    """Say whether this order would end the campaign's last turn."""
    seasons = state.rules.calendar.seasons
    return seasons is not None and state.calendar.season >= seasons and _ends_season(state, order)


def waits_for_final(state: State, order: EndTurn | EndSeason) -> bool:
    """Say whether this order would end the campaign's last turn while the knockout lasts (P5)."""
    return ends_calendar(state, order) and state.knockout.lasts and not state.calendar.ending


def end_turn(state: State, order: EndTurn | EndSeason, games: Games) -> Decision:
    season, turn = state.calendar.season, state.calendar.turn
    seasons, season_too = state.rules.calendar.seasons, _ends_season(state, order)
    if state.calendar.ending and state.calendar.ending.by in ("calendar", GOAL):
        message = tr("The calendar has no turn left to end (rule C2).")
        raise Refused(message, tr("`campaign undo` reopens the last one."))
    if waits_for_final(state, order):
        message = tr("This is the campaign's last turn, and the knockout has no winner yet")
        hint = tr("Record its remaining games in this turn, or abandon it with `campaign finish`.")
        yield Breach("P5", message, hint)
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
    if season_too:  # the fixtures of the turns that it never reached go with it (P1)
        yield from [GameLapsed(each.battle, each.sides) for each in state.open_games.not_yet_due()]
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
