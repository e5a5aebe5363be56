"""Works out the counts that a score row may name, but for a club's formulas: results, land, tracks, figures."""

from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId
from ledger.schema.records import Event
from ledger.words.language import things
from ledger.words.text import find
from projections.state import monastery
from projections.state.campaign import CountFunction, State
from projections.state.folding import handlers
from projections.state.numbers import Number, tidy

# Each of these is an attribute of a player's sheet.
_OF_RESULTS = things(
    "wins", "draws", "losses", "played", "byes", "forfeits", "scored", "conceded", "difference"
)
_OF_LAND: dict[str, CountFunction] = {
    "tiles": lambda state, player: state.land.size(player),
    "cities": lambda state, player: len(state.land.built(player, "city")),
    "fortresses": lambda state, player: len(state.land.built(player, "fortress")),
    "mines": lambda state, player: len(state.land.built(player, "mine")),
}
things("tiles", "cities", "fortresses", "mines")
BELOW_MAX, AGAINST = "_below_max", "_against"


def built_in_counts(rules: Rulebook) -> list[str]:
    """List the counts of the games that these rules play."""
    names = list(_OF_RESULTS)
    if rules.has_map:
        names += _OF_LAND
    if rules.plays("monastery"):
        names += monastery.COUNTS
    return names


def figure_counts(rules: Rulebook) -> list[str]:
    return [name + ending for name in rules.figures for ending in ("", AGAINST)]


def formula_counts(rules: Rulebook) -> list[str]:
    """List the club's own counts (H2), less any that a track of the same name hides (C13)."""
    return [name for name in rules.counts if not find(name, rules.tracks)]


def plain_counts(rules: Rulebook) -> list[str]:
    """List the counts that need no formula. A track hides any that has the same name (C13)."""
    capped = (name + BELOW_MAX for name, track in rules.tracks.items() if track.max is not None)
    built_in, figures = (
        [name for name in names if not find(name, rules.tracks)]
        for names in (built_in_counts(rules), figure_counts(rules))
    )
    return [*built_in, *rules.tracks, *capped, *figures]


def counted_events(state: State) -> set[type[Event]]:
    """Find the events that can change a count with no formula: those of the folds that such counts read."""
    return {event for fold in (state.players, state.land, state.monastery) for event, _ in handlers(fold)}


def plain_count(state: State, player: PlayerId, what: str) -> Number:
    rules = state.rules
    if what in rules.tracks:
        return state.players.level(player, what)
    if (figure := what if what in rules.figures else what.removesuffix(AGAINST)) in rules.figures:
        own, against = state.players[player].figures.get(figure, (0, 0))
        return tidy(own if figure == what else against)
    if what in _OF_RESULTS:
        return tidy(getattr(state.players[player], what))
    if what in _OF_LAND:
        return _OF_LAND[what](state, player)
    if what in monastery.COUNTS:
        return monastery.COUNTS[what](state.monastery[player])
    name = what.removesuffix(BELOW_MAX)
    track = rules.tracks.get(name)
    return (track.max or 0) - state.players.level(player, name) if track else 0
