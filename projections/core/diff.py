"""What differs between two states: two points of a campaign, or one point with and without a correction."""

from msgspec import Struct

from ledger.words.text import whose
from projections.core.names import Names
from projections.game import Facts
from projections.games import GAMES
from projections.score import score_table
from projections.state import State


class Change(Struct):
    subject: str
    before: str | None
    after: str | None


def _sheets(state: State, names: Names) -> Facts:
    return {
        (player, track): (f"{whose(names.player(player))} {track}", str(state.players.level(player, track)))
        for player in state.players.sheets
        for track in state.rules.tracks
    }


def _scores(state: State, names: Names) -> Facts:
    facts: Facts = {}
    for line in score_table(state):
        name = names.player(line.player)
        facts[line.player] = name, f"{line.total} ({f'rank {line.rank}' if line.rank else 'left'})"
        facts |= {(line.player, row): (f"{name}: {row}", str(points)) for row, points in line.rows.items()}
    return facts


def _outcome(state: State, names: Names) -> Facts:
    calendar = state.calendar
    winner = f"{names.listing(calendar.tied)} tied" if calendar.tied else names.player(calendar.winner)
    return {
        "turn": ("Turn", f"S{calendar.season}T{calendar.turn}"),
        "winner": ("Winner", winner if calendar.ending else "still in play"),
    }


def _parts(state: State, names: Names) -> dict[str, Facts]:
    """The games' own parts come first. A game may also add to a part that every campaign has."""
    parts = {"players": _sheets, "score": _scores, "outcome": _outcome}
    shared = {part: facts(state, names) for part, facts in parts.items()}
    own: dict[str, Facts] = {}
    for part, facts in (each for game in GAMES for each in game.facts(state, names).items()):
        (shared if part in shared else own).setdefault(part, {}).update(facts)
    return own | shared


def diff(before: State, after: State) -> dict[str, list[Change]]:
    names = Names(before.names.players | after.names.players)
    changes, later = {}, _parts(after, names)
    for part, old in _parts(before, names).items():
        new = later[part]
        found = (
            Change(subject, old[key][1] if key in old else None, new[key][1] if key in new else None)
            for key, (subject, _) in (old | new).items()
        )
        changes[part] = [each for each in found if each.before != each.after]
    return changes
