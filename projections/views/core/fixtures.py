"""Lists the fixtures, as data and as a table (P1)."""

from msgspec import Struct

from ledger.schema.ids import PlayerId
from ledger.words.language import tr, trc
from ledger.words.scores import written_points
from ledger.words.titles import short_turn
from projections.state.campaign import State
from projections.state.core.open_games import Fixture
from projections.state.numbers import Number, tidy
from projections.views.core.rounds import is_late
from projections.views.core.sentences import round_name, versus
from projections.views.game import Json
from projections.views.table import Table, text_table


class FixtureRow(Struct):
    """Holds a row of the exported table, which `import results` reads back once its scores are filled in."""

    season: int
    turn: int
    name: str | None
    group: str | None
    player: str
    opponent: str
    # Each side has its own cell, as a spreadsheet would turn a typed 2-1 into a date.
    player_score: Number | None
    opponent_score: Number | None
    winner: str | None
    outcome: str | None  # blank while it is open, so that a score is all there is to fill in
    forfeited: str | None


def fixtures_of(state: State, player: PlayerId | None = None) -> list[Fixture]:
    """List one player's fixtures or everyone's, by the turn in which they are due, and then as arranged."""
    theirs = (each for each in state.open_games.fixtures.values() if not player or player in each.sides)
    return sorted(theirs, key=lambda each: (each.season, each.turn))


def _name(fixture: Fixture) -> str | None:
    return round_name(fixture.game.round_of) if fixture.game.round_of else None


def fixtures_view(state: State, player: PlayerId | None = None) -> list[Json]:
    return [
        {
            "season": each.season,
            "turn": each.turn,
            "sides": list(map(state.name, each.sides)),
            "name": _name(each),
            "open": each.is_open,
            "winner": state.name_if_any(each.winner),
        }
        for each in fixtures_of(state, player)
    ]


def points_for(fixture: Fixture, player: PlayerId) -> list[float]:
    """List the points with this player's first, whichever way round they were reported."""
    if not (fought := fixture.result):
        return []
    return fought.points if fought.sides[0] == player else fought.points[::-1]


def fixture_row(state: State, fixture: Fixture) -> FixtureRow:
    first, second = map(state.name, fixture.sides)
    own, other = [*map(tidy, points_for(fixture, fixture.sides[0]))] or (None, None)
    result, winner = fixture.result, state.name_if_any(fixture.winner)
    outcome = ("both lost" if result.outcome == "lost" else result.outcome) if result else None
    absent = ", ".join(map(state.name, result.forfeits)) if result else ""
    when = fixture.season, fixture.turn, _name(fixture), _group(state, fixture)
    return FixtureRow(*when, first, second, own, other, winner, outcome, absent or None)


def outcome_in_words(state: State, fixture: Fixture) -> str:
    if fixture.result is None:
        if state.calendar.ending:
            return trc("a fixture", "never played")
        if is_late(fixture, state):
            return trc("a fixture", "overdue")
        return trc("a fixture", "to play") if state.open_games.is_due(fixture.game) else ""
    if fixture.winner:
        winner = state.name(fixture.winner)
        if fixture.result.forfeits:
            return trc("a fixture", "{player} won by forfeit", player=winner)
        return trc("a fixture", "{player} won", player=winner)
    others = {"drawn": trc("a fixture", "drawn"), "lost": trc("a fixture", "both lost")}
    return others.get(fixture.result.outcome) or trc("a fixture", "unplayed")


def fixtures_table(state: State, player: PlayerId | None = None) -> Table:
    rows = (
        [
            _name(each) or short_turn(each.season, each.turn),
            _group(state, each),
            versus(map(state.name, each.sides)),
            each.game.tile,
            written_points(points) if (points := points_for(each, each.sides[0])) else None,
            outcome_in_words(state, each),
        ]
        for each in fixtures_of(state, player)
    )
    columns = [tr("Turn"), tr("Group"), tr("Game"), tr("At stake"), trc("of a game", "Score"), tr("Result")]
    return text_table("fixtures", tr("Fixtures"), columns, rows)


def _group(state: State, fixture: Fixture) -> str | None:
    """Name the group within which a fixture is played, if any."""
    first, second = (state.players[side].group for side in fixture.sides)
    return first if first == second and not fixture.game.round_of else None
