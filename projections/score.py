"""The score table (C7, E14, M6): counts times the points that the rules give them."""

from collections.abc import Callable

from msgspec import Struct

from ledger.rulebook import Rulebook
from projections.state import State

Counter = Callable[[State, str], int]

_CORE: dict[str, Counter] = {
    "wins": lambda state, player: state.players[player].wins,
    "draws": lambda state, player: state.players[player].draws,
    "losses": lambda state, player: state.players[player].losses,
}
_EMPIRES: dict[str, Counter] = {
    "tiles": lambda state, player: state.map.size(player),
    "cities": lambda state, player: len(state.map.built(player, "city")),
    "fortresses": lambda state, player: len(state.map.built(player, "fortress")),
    "mines": lambda state, player: len(state.map.built(player, "mine")),
}
_MONASTERY: dict[str, Counter] = {
    "monastery_kept": lambda state, player: int(not state.monastery[player].fallen),
    "missions_played": lambda state, player: state.monastery[player].played,
    "missions_in_hand": lambda state, player: state.monastery[player].hand,
    "disciples": lambda state, player: len(state.monastery[player].disciples),
}
_COUNTERS = _CORE | _EMPIRES | _MONASTERY
BELOW_MAX = "_below_max"


class ScoreLine(Struct):
    player: str
    counts: dict[str, int]
    rows: dict[str, int | float]
    total: int | float
    rank: int | None = None


def built_in_counts(rules: Rulebook) -> list[str]:
    return [*_CORE, *(_EMPIRES if rules.empires else ()), *(_MONASTERY if rules.monastery else ())]


def countable(rules: Rulebook) -> list[str]:
    capped = (name + BELOW_MAX for name, track in rules.tracks.items() if track.max is not None)
    return [*built_in_counts(rules), *rules.tracks, *capped]


def count(state: State, player: str, what: str) -> int:
    if what in state.rules.tracks:
        return state.players.level(player, what)
    if counter := _COUNTERS.get(what):
        return counter(state, player)
    name = what.removesuffix(BELOW_MAX)
    track = state.rules.tracks.get(name)
    return (track.max or 0) - state.players.level(player, name) if track else 0


def tidy(points: float) -> int | float:
    """Half points are allowed, but 0.1 + 0.2 must still tie with 0.3."""
    rounded = round(points, 6)
    return int(rounded) if rounded == int(rounded) else rounded


def score_line(state: State, player: str) -> ScoreLine:
    counts = {what: count(state, player, what) for what in state.rules.score}
    rows = {what: tidy(counts[what] * points) for what, points in state.rules.score.items()}
    return ScoreLine(player, counts, rows, tidy(sum(rows.values())))


def leaders(state: State) -> tuple[str, ...]:
    totals = {player: score_line(state, player).total for player in state.players.active()}
    best = max(totals.values(), default=0)
    return tuple(player for player, total in totals.items() if total == best)


def score_table(state: State) -> list[ScoreLine]:
    """A winner first, however they won; then by points, equal totals sharing a rank; leavers last."""
    sheets, winner = state.players.sheets, state.calendar.winner

    def place(line: ScoreLine) -> tuple[bool, bool, float]:
        return sheets[line.player].left, line.player != winner, -line.total

    table = sorted((score_line(state, player) for player in sheets), key=place)
    places = [place(line) for line in table]
    for line in table:
        line.rank = None if sheets[line.player].left else places.index(place(line)) + 1
    return table
