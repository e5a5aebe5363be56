"""Arrange a fixture, withdraw one, and drop those that can no longer be played (P1)."""

from itertools import count

from commands.rules.engine.deciding import Breach, Caution, Decision
from ledger import limits
from ledger.errors import BadInput, Refused
from ledger.schema.core.events import GameLapsed, GameOpened
from ledger.schema.core.orders import Pair, Unpair
from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import joined, number, phrase, tr
from ledger.words.text import some
from projections.state.campaign import State
from projections.state.core.game_link import fixture_id
from projections.views.core.rounds import is_late
from projections.views.core.sentences import versus


def refuse_in_map_campaign(state: State) -> None:
    if state.rules.has_armies:
        message = tr("The map campaign has no fixtures or groups: its armies arrange the games (rule P1).")
        raise Refused(message, tr("`campaign status` lists what can be recorded here."))


def arrange(
    state: State,
    first: PlayerId,
    second: PlayerId,
    turn: int | None = None,
    *,
    tile: TileId | None = None,
    round_of: int | None = None,
) -> GameOpened:
    """Make the event of one fixture, by default for this turn. Yield it before arranging the next.

    Its id is made of its entry and its players, so a result finds it again whatever else a correction changes
    (C20). A knockout game has its round in place of the entry, which depends on the order of the results.
    """
    origin = f"K{round_of}" if round_of else str(state.entry)
    ids = (fixture_id(origin, (first, second), leg) for leg in count(1))
    battle = next(each for each in ids if each not in state.open_games.fixtures)
    return GameOpened(battle, first, second, tile, turn or state.calendar.turn, round_of)


def last_turn(state: State) -> int | None:
    """Find the last turn of this season, if the calendar has one."""
    turns = state.rules.calendar.turns
    return turns and max(turns, state.calendar.turn)


def with_a_fixture(state: State, turn: int | None = None) -> set[PlayerId]:
    """Find who has a fixture, settled or not, in a turn. By default it is the present one."""
    return {side for each in state.open_games.of_turn(turn) for side in each.sides}


def by_hand(state: State, order: Pair, first: PlayerId, second: PlayerId) -> Decision:
    if first == second:
        raise Refused(tr("A fixture names each player once (rule P1)."), tr("Name another opponent."))
    now, last = state.calendar.turn, last_turn(state)
    turn = now if order.turn is None else order.turn
    if not 1 <= turn <= limits.NUMBER:
        message = tr("Turns are counted from 1 to {limit}.", limit=number(limits.NUMBER))
        raise BadInput(message, tr("Leave out --turn for this turn."))
    if turn < now:
        yield Breach("P1", tr("Turn {turn} is over", turn=turn), tr("Leave out --turn for this turn."))
    if last and turn > last:
        message = tr("This season has no turn {turn}", turn=turn)
        yield Breach("P1", message, tr("Its last turn is {turn}.", turn=last))
    sides = state.names.listing((first, second))
    if state.players.are_teammates(first, second):
        yield Caution(tr("{sides} are teammates.", sides=sides))
    if state.players[first].group != state.players[second].group:
        yield Caution(tr("{sides} are in different groups.", sides=sides))
    busy = with_a_fixture(state, turn)
    for player in (first, second):
        if player in busy:
            words = phrase("{player} already has a fixture in turn {turn}.")
            yield Caution(tr(words, player=state.name(player), turn=turn))
        if turn == now and player in state.players.byes_this_turn:
            words = phrase("{player} has a bye in this turn, which counts as well as this game.")
            yield Caution(tr(words, player=state.name(player)))
    yield arrange(state, first, second, turn, tile=order.tile)


def unpair(state: State, order: Unpair) -> Decision:
    """Withdraw the two players' open fixture that is due first."""
    refuse_in_map_campaign(state)
    sides = state.names.listing((order.player, order.opponent))
    theirs = [each for each in state.open_games.between((order.player, order.opponent)) if each.is_fixture]
    if not theirs:
        message = tr("{sides} have no open fixture (rule P1).", sides=sides)
        raise Refused(message, tr("`campaign fixtures` lists them. `battle --unplayed` closes a challenge."))
    if not (game := next((each for each in theirs if not each.round_of), None)):
        message = tr("The game of {sides} belongs to the knockout, and needs a winner (rule P5).", sides=sides)
        raise Refused(message, tr("Record it with --forfeit if one side can't play."))
    yield GameLapsed(game.battle, game.sides, withdrawn=True)


def games_in_words(state: State, games: list[GameOpened]) -> str:
    return some([versus(map(state.name, game.sides)) for game in games])


def warn_of_an_extra_game(state: State, sides: tuple[PlayerId, ...]) -> Decision:
    """Warn of a result that settles nothing while one of its sides owes a fixture: a name may be wrong."""
    if owed := [game for game in state.open_games.due() if game.is_fixture and set(game.sides) & set(sides)]:
        words = phrase("{sides} have no open fixture, so this counts as an extra game. Still to play: {games}.")
        yield Caution(tr(words, sides=state.names.listing(sides), games=games_in_words(state, owed)))


def drop_games_of(state: State, leaver: PlayerId) -> Decision:
    """Drop a leaver's open games, and say who has lost an opponent."""
    games = [each for each in state.open_games.waiting.values() if leaver in each.sides]
    fixtures = [game for game in games if game.is_fixture and not game.round_of]
    freed = []
    for game in sorted(fixtures, key=lambda game: state.open_games.due_in[game.battle]):
        (opponent,) = set(game.sides) - {leaver}
        is_overdue = is_late(state.open_games.fixtures[game.battle], state)
        words = phrase("{player} from an overdue game") if is_overdue else phrase("{player} in turn {turn}")
        freed.append(tr(words, player=state.name(opponent), turn=game.turn))
    yield from (GameLapsed(each.battle, each.sides) for each in games)
    if freed:
        yield Caution(tr("Now free: {players}.", players=joined("; ", freed)))
