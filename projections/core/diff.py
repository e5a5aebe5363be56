"""What differs between two states: two points of a campaign, or one point with and without a correction."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from ledger.words.text import whose
from projections.land.sentences import holding
from projections.score import score_table
from projections.state import State

Facts = dict[Any, tuple[str, str]]  # by id, so that a rename changes nothing: a subject and its value


class Change(Struct):
    subject: str
    before: str | None
    after: str | None


def _tiles(state: State, names: State) -> Facts:
    land = state.land
    facts = {
        (tile, "held"): (tile, holding(land.owners.get(tile), land.buildings.get(tile), names.names))
        for tile in land.board.terrain
    }
    return facts | {
        (tile, "terrain"): (f"{tile} terrain", terrain) for tile, terrain in land.board.terrain.items()
    }


def _armies(state: State, names: State) -> Facts:
    return {
        (army.player, army.number): (f"{whose(names.name(army.player))} army {army.number}", army.tile or "")
        for army in state.armies.fielded()
    }


def _pools(state: State, names: State) -> Facts:
    return {
        (player, resource): (
            f"{whose(names.name(player))} {resource}",
            f"{pool.gained} gained, {pool.spent} spent, {pool.lapsed} lapsed",
        )
        for (player, resource), pool in state.pools.totals.items()
        if pool.gained
    }


def _sheets(state: State, names: State) -> Facts:
    facts: Facts = {
        (player, track): (f"{whose(names.name(player))} {track}", str(state.players.level(player, track)))
        for player in state.players.sheets
        for track in state.rules.tracks
    }
    return facts | {name: (name, names.name(holder)) for name, holder in state.monastery.achievements.items()}


def _scores(state: State, names: State) -> Facts:
    facts: Facts = {}
    for line in score_table(state):
        name = names.name(line.player)
        facts[line.player] = name, f"{line.total} ({f'rank {line.rank}' if line.rank else 'left'})"
        facts |= {(line.player, row): (f"{name}: {row}", str(points)) for row, points in line.rows.items()}
    return facts


def _outcome(state: State, names: State) -> Facts:
    calendar = state.calendar
    winner = f"{names.names.listing(calendar.tied)} tied" if calendar.tied else names.name(calendar.winner)
    return {
        "turn": ("Turn", f"S{calendar.season}T{calendar.turn}"),
        "winner": ("Winner", winner if calendar.ending else "still in play"),
    }


_PARTS: dict[str, Callable[[State, State], Facts]] = {
    "tiles": _tiles,
    "armies": _armies,
    "pools": _pools,
    "players": _sheets,
    "score": _scores,
    "outcome": _outcome,
}


def diff(before: State, after: State) -> dict[str, list[Change]]:
    names = State()
    names.names.players = before.names.players | after.names.players
    changes = {}
    for part, facts in _PARTS.items():
        old, new = facts(before, names), facts(after, names)
        changes[part] = [
            Change(subject, old[key][1] if key in old else None, new[key][1] if key in new else None)
            for key, (subject, _) in (old | new).items()
            if old.get(key) != new.get(key)
        ]
    return changes
