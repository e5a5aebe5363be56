"""Says which game an order belongs to, when that isn't left to the rule of the oldest (C20)."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec import Struct

from ledger.schema.ids import BattleId, TileId

G = TypeVar("G")


class GameLink(Struct, frozen=True):
    """Ties a result, a postponement or spent points to a game. With no ids and no place, it is to none."""

    battles: frozenset[BattleId] = frozenset()  # the game's id, and those that a correction has given it
    place: int | None = None  # in a play file, which knows no ids: 1 is the oldest of the sides' games
    required: bool = False  # finding no game is a breach
    opened_phase: bool = False  # when it was recorded, the order closed the phase before its own
    preferred_only: bool = False  # where this game can't be meant, the order chooses as a new one does


def meeting_id(season: int, turn: int, tile: str = "") -> BattleId:
    """Make the id of a battle of banners. It holds no entry, as a correction can change which arranges it."""
    return BattleId(f"S{season}T{turn}.{tile}")


def fixture_id(origin: str, sides: Iterable[str], leg: int) -> BattleId:
    """Make the id of a fixture from what arranged it, its players, and which of their games there it is."""
    return BattleId(f"{origin}.{'v'.join(sorted(sides))}.{leg}")


def renumbered_fixture(battle: str, renumber: Callable[[str], str]) -> BattleId | None:
    """Give a fixture's id with other numbers for its entry and its players. Any other id gives None."""
    if not (parts := re.fullmatch(r"(\w+)\.(\d+)v(\d+)\.(\d+)", battle)):
        return None
    origin, *sides = map(renumber, parts.group(1, 2, 3))
    return fixture_id(origin, sides, int(parts[4]))


def named_tile(link: GameLink | None, tile: TileId | None) -> TileId | None:
    """Give the order's --tile, unless a link overrides it: a game stays the same, whatever its stake."""
    return None if link and not link.preferred_only else tile


def linked_games(
    link: GameLink | None,
    games: Mapping[BattleId, G],
    tile: TileId | None,
    tiles_of: Callable[[G], list[TileId]],
) -> list[G]:
    """Narrow the games of an order's sides to those that its link and its --tile allow, in the same order."""
    tile = named_tile(link, tile)
    named = {battle: game for battle, game in games.items() if not tile or tile in tiles_of(game)}
    if link is None:
        return list(named.values())
    if link.place:
        return list(named.values())[link.place - 1 : link.place]
    own = [game for battle, game in named.items() if battle in link.battles]
    return list(named.values()) if link.preferred_only and not own else own
