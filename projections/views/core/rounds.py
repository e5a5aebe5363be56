"""Names the rounds of a campaign that has fixtures, and says who has no game in the present one."""

from ledger.words.language import tr
from ledger.words.text import listing
from projections.state.campaign import State
from projections.state.core.open_games import Fixture
from projections.views.core.sentences import round_name


def season_and_turn(state: State) -> str:
    calendar, limit = state.calendar, state.rules.calendar
    season, turn = (
        tr("{number} of {count}", number=now, count=count) if count else now
        for now, count in ((calendar.season, limit.seasons), (calendar.turn, limit.turns))
    )
    return tr("season {season}, turn {turn}", season=season, turn=turn)


def league_round(season: int, turn: int) -> str:
    if season == 1:
        return tr("Round {turn}", turn=turn)
    return tr("Season {season}, round {turn}", season=season, turn=turn)


def short_round(turn: int) -> str:
    return tr("R{turn}", turn=turn)


def round_of(fixture: Fixture) -> str:
    """Name a fixture's round: "Final", or "Round 3" in whichever turn it is played."""
    field = fixture.game.round_of
    return round_name(field) if field else league_round(fixture.season, fixture.turn)


def turn_names(state: State) -> dict[tuple[int, int], str]:
    """Name each turn that has fixtures after their round. One that holds several rounds goes by its number."""
    fields: dict[tuple[int, int], set[int | None]] = {}
    for fixture in state.open_games.fixtures.values():
        fields.setdefault((fixture.season, fixture.turn), set()).add(fixture.game.round_of)
    return {
        turn: round_name(field) if field and not others else league_round(*turn)
        for turn, (field, *others) in fields.items()
    }


def is_late(fixture: Fixture, state: State) -> bool:
    """Say whether a fixture is overdue. A knockout's never is: its turn is just when its sides became known."""
    now = state.calendar.season, state.calendar.turn
    return not fixture.game.round_of and (fixture.season, fixture.turn) < now


def round_and_delay(fixture: Fixture, state: State) -> str:
    """Name an open fixture's round, and say so if it is owed from an earlier turn."""
    return tr("{round}, overdue", round=round_of(fixture)) if is_late(fixture, state) else round_of(fixture)


def without_a_game(state: State) -> list[str]:
    """Say who has a bye in this turn's round, and who sits it out before a later game."""
    games, players = state.open_games, state.players
    paired = {side for each in games.of_turn() if not each.game.round_of for side in each.sides}
    if not paired or state.calendar.ending:
        return []
    later = {side for game in games.not_yet_due() for side in game.sides}
    byes = [state.name(each) for each in players.active() if each in players.byes_this_turn]
    in_knockout = {side for game in games.waiting.values() if game.round_of for side in game.sides}
    resting = later - paired - in_knockout - players.byes_this_turn
    free = [state.name(each) for each in players.active() if each in resting]
    said = [tr("Bye: {players}.", players=listing(byes))] if byes else []
    return said + ([tr("No game in this round: {players}.", players=listing(free))] if free else [])
