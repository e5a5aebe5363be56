"""Lists the fixtures, as data and as a table (P1)."""

from ledger.schema.ids import PlayerId
from ledger.words.language import tr, trc
from ledger.words.scores import written_points
from ledger.words.titles import short_turn
from projections.state.campaign import State
from projections.state.core.open_games import Fixture
from projections.views.core.sentences import round_name, versus
from projections.views.game import Json
from projections.views.table import Table, text_table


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


def _score(fixture: Fixture) -> str | None:
    """Write the score in the order of the fixture's sides, whichever way round it was reported."""
    if not (fixture.result and fixture.result.score):
        return None
    points = dict(zip(fixture.result.sides, fixture.result.points, strict=True))
    return written_points([points[side] for side in fixture.sides])


def _outcome(state: State, fixture: Fixture) -> str:
    if fixture.result is None:
        if state.calendar.ending:
            return trc("a fixture", "never played")
        if (fixture.season, fixture.turn) < (state.calendar.season, state.calendar.turn):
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
            state.players[each.sides[0]].group if _is_within_a_group(state, each) else None,
            versus(map(state.name, each.sides)),
            each.game.tile,
            _score(each),
            _outcome(state, each),
        ]
        for each in fixtures_of(state, player)
    )
    columns = [tr("Turn"), tr("Group"), tr("Game"), tr("At stake"), trc("of a game", "Score"), tr("Result")]
    return text_table("fixtures", tr("Fixtures"), columns, rows)


def _is_within_a_group(state: State, fixture: Fixture) -> bool:
    first, second = (state.players[side].group for side in fixture.sides)
    return first == second and not fixture.game.round_of
