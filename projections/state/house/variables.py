"""Defines the variables of formulas (H1). The checks, the suggestions and the manual all read these tables.

Counts are worked out when they are read, so a variable's meaning is part of the format, and never changes.
"""

import operator
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any, Literal

from msgspec import Struct

from ledger.formulas.parser import Exact
from ledger.schema.core.events import BattleFought
from ledger.schema.ids import ArmyId, Kind, PlayerId, TileId, UnitId
from ledger.words.text import has_any_phrase, key
from projections.state.campaign import State
from projections.state.core.players import battle_shares, figure_shares, place_in
from projections.state.house.environment import NO_ROUTE, Environment, Scope, exact
from projections.state.house.folds import Unit

Meaning = Callable[[Environment, Scope, Any], Exact]  # the last is the text in its brackets, if any
PLACE = "battle.place"  # rules that have a figure called place keep this name for it


class Definition(Struct, frozen=True):
    gives: str  # as the manual says it
    meaning: Meaning
    takes: Literal["", "TAG", "MARK", "TRACK", "WORD"] = ""
    bare: bool = False  # it may also go without its brackets


def _units(env: Environment, scope: Scope, mark: str | None) -> int:
    def fits(unit: Unit) -> bool:
        return not mark or env.state.marks.has(UnitId, unit.id, mark)

    return env.sum_over_units(scope.player, f"units({mark or ''})", fits)


def _sum_of(env: Environment, scope: Scope, track: str) -> int:
    return env.sum_over_units(scope.player, f"sum_of({track})", lambda unit: unit.tracks.get(track, 0))


def _touching(env: Environment, scope: Scope, tag: str | None) -> int:
    sharers = env.land_sharers(scope.player)
    own = (tile for tile in _neighbours(env, scope) if env.state.land.owners.get(tile) in sharers)
    return sum(not tag or env.map_cache.has_tag(tile, tag) for tile in own)


def _neighbours(env: Environment, scope: Scope) -> list[TileId]:
    return env.state.land.board.neighbours(tile) if (tile := scope.tile_in(env.state)) else []


def _distance(env: Environment, scope: Scope, _: None) -> int:
    tile = scope.tile_in(env.state)
    return env.map_cache.distances(env.land_sharers(scope.player)).get(tile, NO_ROUTE) if tile else 0


def _armies(env: Environment, scope: Scope, mark: str | None, on: list[TileId] | None = None) -> int:
    own = env.state.armies_of(scope.player, withdrawn_too=True)
    there = (army for army in own if on is None or army.tile in on)
    return sum(not mark or env.state.marks.has(ArmyId, army.id, mark) for army in there)


def _armies_here(env: Environment, scope: Scope, mark: str | None) -> int:
    return _armies(env, scope, mark, [tile]) if (tile := scope.tile_in(env.state)) else 0


def _armies_near(env: Environment, scope: Scope, mark: str | None) -> int:
    return _armies(env, scope, mark, near) if (near := _neighbours(env, scope)) else 0


def _fought(env: Environment, scope: Scope, _: None) -> bool:
    return env.state.was_at_stake(scope.army_in(env.state), scope.battle.battle if scope.battle else None)


def _opposes(battle: BattleFought, player: PlayerId, opponent: PlayerId | None) -> bool:
    """Say whether the two players were on different sides of the battle."""
    if player == opponent or opponent not in battle.sides or player not in battle.sides:
        return False
    return not battle.teams or not any(player in side and opponent in side for side in battle.lineup)


def _meetings(env: Environment, scope: Scope, this_turn: bool = False) -> Iterator[BattleFought]:
    """Yield the player's battles against the opponent."""
    opponent = scope.opponent_in(env.state)
    return (each for each in env.battles(scope.player, this_turn) if _opposes(each, scope.player, opponent))


def _wins_over(env: Environment, scope: Scope, this_turn: bool = False) -> int:
    met = _meetings(env, scope, this_turn)
    return sum(scope.player in each.winners and scope.opponent not in each.winners for each in met)


def _in_a_row(env: Environment, scope: Scope, _: None) -> int:
    latest, opponent = reversed(env.battles(scope.player, False)), scope.opponent_in(env.state)
    return sum(1 for _ in takewhile(lambda each: _opposes(each, scope.player, opponent), latest))


def _tile_has(env: Environment, scope: Scope, tag: str) -> bool:
    return env.map_cache.has_tag(tile, tag) if (tile := scope.tile_in(env.state)) else False


def _origin_has(env: Environment, scope: Scope, tag: str) -> bool:
    return env.map_cache.has_tag(scope.origin, tag) if scope.origin else False


def _tile_is_bare(env: Environment, scope: Scope, _: None) -> bool:
    return tile not in env.state.land.buildings if (tile := scope.tile_in(env.state)) else False


def _result_is(result: str) -> Meaning:
    return lambda env, scope, _: bool(scope.own_battle and scope.own_battle.result_of(scope.player) == result)


def from_scores(combine: Callable[[Exact, Exact], Exact], figure: str | None = None) -> Meaning:
    """Make a variable out of what the player's side scored and conceded in the battle, or in a figure of it."""

    def value(env: Environment, scope: Scope, _: None) -> Exact:
        if not scope.battle:
            return 0
        shares = figure_shares(scope.battle, figure) if figure else battle_shares(scope.battle)
        return combine(*map(exact, shares.get(scope.player, (0, 0))))

    return value


def _has(kind: Kind, bearer: Callable[[Scope, State], str | None]) -> Meaning:
    return lambda env, scope, mark: env.state.marks.has(kind, bearer(scope, env.state), mark)


def _place(env: Environment, scope: Scope, _: None) -> int:
    return place_in(scope.own_battle, scope.player) if scope.own_battle else 0


def _battle_has(env: Environment, scope: Scope, word: str) -> bool:
    if not scope.battle:
        return False
    named = any(map(str.isalnum, word)) and has_any_phrase(key(scope.battle.name or ""), (key(word),))
    return named or (key(word) == "forfeit" and bool(scope.battle.forfeits))


# These are the player's own, so `team.` and `opponent.` may go before them, as before any count.
PLAYER_VARIABLES: dict[str, Definition] = {
    "total": Definition("The player's score. Not in `counts`", lambda env, scope, _: env.total(scope.player)),
    "tiles": Definition(
        "How many of the player's tiles have the tag",
        lambda env, scope, tag: env.map_cache.tagged(scope.player, tag),
        "TAG",
    ),
    "units": Definition("The player's units, or those with the mark", _units, "MARK", bare=True),
    "sum_of": Definition("The sum of a track over the player's units", _sum_of, "TRACK"),
    "has": Definition("Whether the player has the mark", _has(PlayerId, lambda scope, _: scope.player), "MARK"),
    "touching": Definition(
        "How many of the player's tiles, or those with the tag, border the tile", _touching, "TAG", bare=True
    ),
    "distance": Definition(
        "Steps to the tile from the player's nearest, over any terrain; 1000 with no route", _distance
    ),
    "armies": Definition("The player's armies on the map, or those with the mark", _armies, "MARK", bare=True),
    "armies_here": Definition("The same, on the tile", _armies_here, "MARK", bare=True),
    "armies_near": Definition("The same, on tiles that border the tile", _armies_near, "MARK", bare=True),
    "support": Definition(
        "The armies of the player and their allies whose support of the tile counted when movement closed",
        lambda env, scope, _: env.state.support(scope.player, scope.tile_in(env.state)),
    ),
    "met": Definition(
        "The player's played battles against the opponent", lambda env, scope, _: len([*_meetings(env, scope)])
    ),
    "beat": Definition("The player's wins over the opponent", lambda env, scope, _: _wins_over(env, scope)),
    "just_beat": Definition("Such wins in this turn", lambda env, scope, _: _wins_over(env, scope, True)),
    "in_a_row": Definition(
        "How many of the player's latest battles running were against the opponent", _in_a_row
    ),
    "challenger": Definition(
        "Whether the player made the challenge", lambda env, scope, _: scope.player in scope.challengers
    ),
}
OTHER_VARIABLES: dict[str, Definition] = {
    "turn": Definition("The turn's number in its season", lambda env, scope, _: env.state.calendar.turn),
    "season": Definition("The season's number", lambda env, scope, _: env.state.calendar.season),
    "tile.has": Definition("Whether the tile has the tag", _tile_has, "TAG"),
    "tile.bare": Definition("Whether the tile has no building", _tile_is_bare),
    "from.has": Definition("In `empires.step`, whether the tile that is left has the tag", _origin_has, "TAG"),
    "unit.has": Definition("Whether the unit has the mark", _has(UnitId, Scope.unit_in), "MARK"),
    "army.has": Definition("Whether the army has the mark", _has(ArmyId, Scope.army_in), "MARK"),
    "army.moved": Definition(
        "Whether the army has moved in this turn",
        lambda env, scope, _: env.state.has_marched(scope.army_in(env.state)),
    ),
    "army.fought": Definition("Whether the army was at stake in the battle", _fought),
    "battle.won": Definition("Whether the player won the battle", _result_is("won")),
    "battle.drawn": Definition("Whether the player drew it", _result_is("drawn")),
    "battle.lost": Definition("Whether the player lost it", _result_is("lost")),
    "battle.score": Definition("The score of the player's side", from_scores(lambda own, other: own)),
    "battle.conceded": Definition("The best score of another side", from_scores(lambda own, other: other)),
    "battle.margin": Definition("The score, less what was conceded", from_scores(operator.sub)),
    PLACE: Definition(
        "1 more than the sides with a higher score. With no score, 1 for a win or if nobody won, else 2. "
        "Who forfeits is last",
        _place,
    ),
    "battle.has": Definition(
        "Whether the battle's `--name` has the whole word. A forfeit has `forfeit`", _battle_has, "WORD"
    ),
}
# What a name needs besides the player, where it doesn't begin with that.
NEEDS = dict.fromkeys(("touching", "distance", "armies_here", "armies_near", "support"), "tile")
NEEDS |= dict.fromkeys(("met", "beat", "just_beat", "in_a_row"), "opponent")
NEEDS |= {"from.has": "step", "army.fought": "army battle"}
NEARNESS = ("touching", "distance")  # these count a team's shared land (L5)
# Whose mark the text in a name's brackets is. A tile's may also be any other tag.
BEARERS = {
    "has": "player", "units": "unit", "unit.has": "unit",
    "army.has": "army", "armies": "army", "armies_here": "army", "armies_near": "army",
    "tiles": "tile", "touching": "tile", "tile.has": "tile", "from.has": "tile",
}  # fmt: skip
OWNER = "tile.owner"
OWNERS = ("player", "opponent", "nobody")  # what it is compared with
