"""What must hold of fixtures and knockouts at every step of a random campaign (P1 to P5)."""

from collections import Counter

from ledger.schema.core.events import BattleFought, ByeGiven, GameLapsed, GameOpened, KnockoutDrawn, TurnStarted
from projections.state.campaign import State
from projections.views.queries import score_view


def check_fixtures(state, steps):
    steps = [step for step in steps if not step.struck]
    events = [event for step in steps for event in step.events]
    opened = Counter(each.battle for each in events if isinstance(each, GameOpened))
    closed = Counter(each.battle for each in events if isinstance(each, BattleFought | GameLapsed))
    assert opened - closed == Counter(state.open_games.waiting.keys()), "a game is lost, or is open twice"
    assert all(closed[game] <= opened[game] for game in opened), "a game was closed twice"
    turns = [(1, 1), *((each.season, each.turn) for each in events if isinstance(each, TurnStarted))]
    last_turns = {season: turn for season, turn in turns if season < state.calendar.season}
    for fixture in state.open_games.fixtures.values():
        if fixture.result:
            assert set(fixture.result.sides) == set(fixture.sides), "a result passed to other players' game"
        elif ended := last_turns.get(fixture.season):
            assert fixture.turn <= ended, "a fixture outlived a season that never reached its turn"
    for drawn in (each for each in events if isinstance(each, KnockoutDrawn)):
        _check_knockout(state, drawn.seeds)


def _check_knockout(state, seeds):
    games = [each for each in state.open_games.fixtures.values() if each.game.round_of]
    beaten, places = set(), Counter()
    for fixture in sorted(games, key=lambda each: -each.game.round_of):
        assert set(fixture.sides) <= set(seeds) - beaten, "someone who is out of the knockout plays on"
        places.update((fixture.game.round_of, side) for side in fixture.sides)
        if fixture.result:
            assert len(fixture.result.winners) == 1, "a knockout game has no single winner"
            assert fixture.result not in state.players.battles, "a knockout game counts in the table"
            beaten |= set(fixture.sides) - {fixture.winner}
    assert set(places.values()) <= {1}, "someone plays twice in a round"
    if not state.calendar.ending:
        assert any(each.is_open for each in games), "the knockout has neither a game to play nor an end"
    for final in (each for each in games if each.game.round_of == 2 and each.result):
        score = score_view(state)
        assert (score["ended_by"], score["winner"]) == ("knockout", state.name(final.winner))
        assert (score["table"][0]["rank"], score["table"][0]["player"]) == (1, score["winner"])


def check_round(steps):
    """The last step is a `pair`. If Swiss, it gave each free player one game in their group, or a bye."""
    order, events = steps[-1].order, steps[-1].events
    if not order.is_swiss:
        return
    before = State().fold(steps[:-1])
    busy = {side for each in before.open_games.of_turn() for side in each.sides}
    free = set(before.players.present()) - busy - set(before.players.byes_this_turn)
    games = [each.sides for each in events if isinstance(each, GameOpened)]
    byes = [each.player for each in events if isinstance(each, ByeGiven)]
    assert sorted(sum(games, tuple(byes))) == sorted(free), "a round left out a player, or took a busy one"
    group = {player: before.players[player].group for player in free}
    assert all(group[first] == group[second] for first, second in games), "a round mixed two groups"
    assert len({group[player] for player in byes}) == len(byes), "a group has two byes"
