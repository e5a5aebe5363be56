"""The names of H1, and what each gives. The checks, the suggestions and the manual all read this table.

Counts are worked out when they are read, so a name's meaning is part of the stored format, and never changes.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from ledger.formulas.tree import Exact
from ledger.schema.core.events import BattleFought
from ledger.schema.ids import ArmyId, PlayerId, TileId, UnitId
from ledger.words.text import has_any_phrase, key
from projections.state.core.players import battle_shares, place_in
from projections.state.house.scope import Scope
from projections.state.numbers import tidy

if TYPE_CHECKING:
    from projections.state.house.evaluator import Evaluator

Meaning = Callable[["Evaluator", Scope, Any], Exact]  # the last is the text in its brackets, if any
PLACE = "battle.place"  # rules that have a figure called place keep this name for it


class Definition(Struct, frozen=True):
    gives: str
    meaning: Meaning
    takes: Literal["", "TAG", "MARK", "TRACK", "WORD"] = ""
    bare: bool = False  # it may also go without its brackets


def exact(number: float) -> Exact:
    """A score as it was written, not as a float holds it."""
    rounded = tidy(number)
    return rounded if isinstance(rounded, int) else Fraction(f"{rounded:.6f}")


def _units(r: "Evaluator", f: Scope, mark: str | None) -> int:
    return r.units.count(f.player, mark)


def _touching(r: "Evaluator", f: Scope, tag: str | None) -> int:
    tile, land = f.tile_in(r.state), r.state.land
    own = (near for near in (land.board.neighbours(tile) if tile else ()) if land.owners.get(near) == f.player)
    return sum(not tag or r.map_cache.has_tag(near, tag) for near in own)


def _distance(r: "Evaluator", f: Scope, _: None) -> int:
    return r.map_cache.distance(f.player, tile) if (tile := f.tile_in(r.state)) else 0


def _armies(r: "Evaluator", f: Scope, mark: str | None, on: list[TileId] | None = None) -> int:
    own = (army for army in r.state.armies_of(f.player, withdrawn_too=True) if on is None or army.tile in on)
    return sum(not mark or r.state.marks.has(ArmyId, army.id, mark) for army in own)


def _armies_here(r: "Evaluator", f: Scope, mark: str | None) -> int:
    return _armies(r, f, mark, [tile]) if (tile := f.tile_in(r.state)) else 0


def _armies_near(r: "Evaluator", f: Scope, mark: str | None) -> int:
    return _armies(r, f, mark, r.state.land.board.neighbours(tile)) if (tile := f.tile_in(r.state)) else 0


def _opposes(battle: BattleFought, player: PlayerId, opponent: PlayerId | None) -> bool:
    if player == opponent or opponent not in battle.sides or player not in battle.sides:
        return False
    return not battle.teams or not any(player in side and opponent in side for side in battle.lineup)


def _meetings(r: "Evaluator", f: Scope, this_turn: bool = False) -> Iterator[BattleFought]:
    opponent = f.opponent_in(r.state)
    return (each for each in r.battles(f.player, this_turn) if _opposes(each, f.player, opponent))


def _wins_over(r: "Evaluator", f: Scope, this_turn: bool) -> int:
    return sum(
        f.player in each.winners and f.opponent not in each.winners for each in _meetings(r, f, this_turn)
    )


def _in_a_row(r: "Evaluator", f: Scope, _: None) -> int:
    latest, opponent = reversed(r.battles(f.player, False)), f.opponent_in(r.state)
    return sum(1 for _ in takewhile(lambda each: _opposes(each, f.player, opponent), latest))


def _tile_has(r: "Evaluator", f: Scope, tag: str) -> bool:
    return r.map_cache.has_tag(tile, tag) if (tile := f.tile_in(r.state)) else False


def _tile_is_bare(r: "Evaluator", f: Scope, _: None) -> bool:
    return tile not in r.state.land.buildings if (tile := f.tile_in(r.state)) else False


def own_battle(f: Scope) -> BattleFought | None:
    return f.battle if f.battle and f.player in f.battle.sides else None


def _result_is(result: str) -> Meaning:
    return lambda r, f, _: bool((battle := own_battle(f)) and battle.result_of(f.player) == result)


def _share(f: Scope) -> tuple[Exact, Exact]:
    scored, conceded = battle_shares(f.battle).get(f.player, (0, 0)) if f.battle else (0, 0)
    return exact(scored), exact(conceded)


def _place(r: "Evaluator", f: Scope, _: None) -> int:
    battle = own_battle(f)
    return place_in(battle, f.player) if battle else 0


def _battle_has(r: "Evaluator", f: Scope, word: str) -> bool:
    if not f.battle:
        return False
    named = any(map(str.isalnum, word)) and has_any_phrase(key(f.battle.name or ""), (key(word),))
    return named or (key(word) == "forfeit" and bool(f.battle.forfeits))


# These are the player's own, so `team.` and `opponent.` may go before them, as before any count.
PLAYER_VARIABLES: dict[str, Definition] = {
    "total": Definition("The player's score. Not in `counts`", lambda r, f, _: r.total(f.player)),
    "tiles": Definition(
        "How many of the player's tiles have the tag",
        lambda r, f, tag: r.map_cache.tagged(f.player, tag),
        "TAG",
    ),
    "units": Definition("The player's units, or those with the mark", _units, "MARK", bare=True),
    "sum_of": Definition(
        "The sum of a track over the player's units",
        lambda r, f, track: r.units.sum_of(f.player, track),
        "TRACK",
    ),
    "has": Definition(
        "Whether the player has the mark",
        lambda r, f, mark: r.state.marks.has(PlayerId, f.player, mark),
        "MARK",
    ),
    "touching": Definition(
        "How many of the player's tiles, or those with the tag, border the tile", _touching, "TAG", bare=True
    ),
    "distance": Definition(
        "Steps to the tile from the player's nearest, over any terrain; 1000 with no route", _distance
    ),
    "armies": Definition("The player's armies on the map, or those with the mark", _armies, "MARK", bare=True),
    "armies_here": Definition("The same, on the tile", _armies_here, "MARK", bare=True),
    "armies_near": Definition("The same, on tiles that border the tile", _armies_near, "MARK", bare=True),
    "met": Definition(
        "The player's played battles against the opponent", lambda r, f, _: len([*_meetings(r, f)])
    ),
    "beat": Definition("The player's wins over the opponent", lambda r, f, _: _wins_over(r, f, False)),
    "just_beat": Definition("Such wins in this turn", lambda r, f, _: _wins_over(r, f, True)),
    "in_a_row": Definition(
        "How many of the player's latest battles running were against the opponent", _in_a_row
    ),
    "challenger": Definition(
        "Whether the player made the challenge", lambda r, f, _: f.player in f.challengers
    ),
}
OTHER_VARIABLES: dict[str, Definition] = {
    "turn": Definition("The turn's number in its season", lambda r, f, _: r.state.calendar.turn),
    "season": Definition("The season's number", lambda r, f, _: r.state.calendar.season),
    "tile.has": Definition("Whether the tile has the tag", _tile_has, "TAG"),
    "tile.bare": Definition("Whether the tile has no building", _tile_is_bare),
    "unit.has": Definition(
        "Whether the unit has the mark",
        lambda r, f, mark: r.state.marks.has(UnitId, f.unit_in(r.state), mark),
        "MARK",
    ),
    "army.has": Definition(
        "Whether the army has the mark",
        lambda r, f, mark: r.state.marks.has(ArmyId, f.army_in(r.state), mark),
        "MARK",
    ),
    "army.moved": Definition(
        "Whether the army has moved in this turn",
        lambda r, f, _: r.state.has_marched(f.army_in(r.state)),
    ),
    "battle.won": Definition("Whether the player won the battle", _result_is("won")),
    "battle.drawn": Definition("Whether the player drew it", _result_is("drawn")),
    "battle.lost": Definition("Whether the player lost it", _result_is("lost")),
    "battle.score": Definition("The score of the player's side", lambda r, f, _: _share(f)[0]),
    "battle.conceded": Definition("The best score of another side", lambda r, f, _: _share(f)[1]),
    "battle.margin": Definition(
        "The score, less what was conceded", lambda r, f, _: _share(f)[0] - _share(f)[1]
    ),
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
NEEDS = dict.fromkeys(("touching", "distance", "armies_here", "armies_near"), "tile") | dict.fromkeys(
    ("met", "beat", "just_beat", "in_a_row"), "opponent"
)
# Whose mark the text in a name's brackets is. A tile's may also be any other tag.
BEARERS = {
    "has": "player", "units": "unit", "unit.has": "unit",
    "army.has": "army", "armies": "army", "armies_here": "army", "armies_near": "army",
    "tiles": "tile", "touching": "tile", "tile.has": "tile",
}  # fmt: skip
OWNER = "tile.owner"
OWNERS = ("player", "opponent", "nobody")  # what it is compared with
