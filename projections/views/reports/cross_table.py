"""Builds the cross-table of each group that plays a round robin in the present season."""

from math import ceil, comb

from ledger.schema.ids import PlayerId
from ledger.words.language import tr, trc
from projections.state.campaign import State
from projections.state.core.open_games import Fixture
from projections.state.numbers import tidy
from projections.state.score import ScoreLine
from projections.views.core.fixtures import fixtures_of, points_for
from projections.views.core.rounds import short_round
from projections.views.core.standings import by_group, group_title
from projections.views.table import Column, Table, player_column

_SIZES = range(3, 41)  # of a group; nobody could read a larger grid
_ACROSS = 10  # opponents that fit a sheet of paper
_ARRANGED = 2 / 3  # of a group's pairs, at least: a round robin may have lost a game or gained a newcomer

_Meetings = dict[frozenset[PlayerId], list[Fixture]]


def cross_table(state: State, lines: list[ScoreLine]) -> Table:
    """Give each player a row and a numbered column. A wide grid goes on in further runs of rows."""
    meetings: _Meetings = {}
    for fixture in fixtures_of(state):
        if fixture.season == state.calendar.season and not fixture.game.round_of:
            meetings.setdefault(frozenset(fixture.sides), []).append(fixture)
    paired = {player for pair in meetings for player in pair}
    groups = {
        name: [line.player for line in group if line.player in paired]
        for name, group in by_group(lines).items()
    }
    shown = {name: players for name, players in groups.items() if _is_round_robin(state, players, meetings)}
    width = max(map(len, shown.values()), default=0)
    columns = [Column("#", int), player_column(), *(Column(str(at + 1)) for at in range(width))]
    note = tr(
        "Read across: each result is that of the row's player, against the player with the column's number. "
        "W is won, D drawn, L lost and F forfeited. R3 is still to be played, in round 3."
    )
    table = Table(tr("Cross-table"), rows := [], columns, "cross-table", note, apart=True)
    for name, players in shown.items():
        across = ceil(len(players) / ceil(len(players) / _ACROSS))
        for start in range(0, len(players), across):
            title = group_title(name, groups) if any(groups) else ""
            table.groups.append((title, len(players)))
            for number, player in enumerate(players, 1):
                cells = [_cell(player, other, meetings) for other in players[start : start + across]]
                after = width - start - len(cells)
                rows.append([str(number), state.name(player), *[None] * start, *cells, *[None] * after])
    return table


def _is_round_robin(state: State, players: list[PlayerId], meetings: _Meetings) -> bool:
    staying = {player for player in players if not state.players[player].left}
    if len(players) not in _SIZES or len(staying) < 2:
        return False
    return sum(pair <= staying for pair in meetings) >= _ARRANGED * comb(len(staying), 2)


def _cell(player: PlayerId, other: PlayerId, meetings: _Meetings) -> str:
    if player == other:
        return "×"
    return ", ".join(_game(player, fixture) for fixture in meetings.get(frozenset((player, other)), ()))


def _game(player: PlayerId, fixture: Fixture) -> str:
    """Give a game's result for this player, with their own score first."""
    if not (fought := fixture.result):
        return short_round(fixture.turn)
    letters = {"won": trc("won", "W"), "drawn": trc("drawn", "D"), "lost": trc("lost", "L"), None: "—"}
    letter = trc("forfeited", "F") if player in fought.forfeits else letters[fought.result_of(player)]
    points = points_for(fixture, player)
    score = (":" if any(each < 0 for each in points) else "–").join(str(tidy(each)) for each in points)
    return f"{letter}\N{NO-BREAK SPACE}{score}" if score else letter
