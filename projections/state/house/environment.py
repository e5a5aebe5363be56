"""Defines what a formula is evaluated in: its player and targets (H1, H3), and cached facts of the campaign."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct, structs

from ledger.boards.board import Board
from ledger.formulas.parser import Die, Exact
from ledger.schema.core.events import BattleFought, TrackChanged
from ledger.schema.games import Rulebook
from ledger.schema.house.events import Marked, UnitRemoved
from ledger.schema.ids import ArmyId, PlayerId, TileId, UnitId
from ledger.schema.land.events import TerrainChanged, TileChanged
from ledger.schema.records import Event
from ledger.words.text import key
from projections.state.campaign import State
from projections.state.house.folds import Unit
from projections.state.numbers import tidy


class Scope(Struct, frozen=True, gc=False):
    """Holds a formula's player and targets. The `…_in` methods return None for one that has left play."""

    player: PlayerId
    opponent: PlayerId | None = None
    tile: TileId | None = None  # with an army and none here, it is wherever the army stands
    army: ArmyId | None = None
    unit: UnitId | None = None
    battle: BattleFought | None = None
    challengers: tuple[PlayerId, ...] = ()
    stood: TileId | None = None  # where the army was when it was picked, which serves once it is off the map
    origin: TileId | None = None  # the tile that the army leaves, in `empires.step` (E21)

    @property
    def own_battle(self) -> BattleFought | None:
        return self.battle if self.battle and self.player in self.battle.sides else None

    def opponent_in(self, state: State) -> PlayerId | None:
        return self.opponent if self.opponent and not state.players[self.opponent].left else None

    def tile_in(self, state: State) -> TileId | None:
        army = state.army(self.army) if self.army and not self.tile else None
        return (army.tile or self.stood) if army else self.tile

    def army_in(self, state: State) -> ArmyId | None:
        army = state.army(self.army)
        return army.id if army and army.tile else None

    def unit_in(self, state: State) -> UnitId | None:
        return self.unit if self.unit and not state.units[self.unit].removed else None

    def swapped(self, state: State) -> "Scope | None":
        """Return the scope as the opponent sees it, or None if there is no opponent."""
        opponent = self.opponent_in(state)
        return structs.replace(self, player=opponent, opponent=self.player) if opponent else None

    def with_opponent(self, state: State) -> "Scope":
        """Take the tile's owner as the opponent, unless there is an opponent already."""
        owner = None if self.opponent else state.land.owner(self.tile_in(state))
        return structs.replace(self, opponent=owner) if owner and owner != self.player else self


NO_ROUTE = 1000
_ANYONE = PlayerId("")  # in the key of an answer that is the same for every player


@lru_cache(maxsize=1024)
def terrain_tags(terrain: str, kinds: tuple[str, ...]) -> frozenset[str]:
    words = {*key(terrain).split(), *re.findall(r"[^\W_]+", key(terrain))}
    return frozenset(words - set(map(key, kinds)) | {key(terrain)})


def tags_of(board: Board, tile: TileId, rules: Rulebook) -> frozenset[str]:
    """Return the tags that the map itself gives a tile: its terrain, its names and its listed tags."""
    return terrain_tags(board.terrain[tile], tuple(rules.building_kinds)) | board.listed_tags(tile)


class MapCache:
    """Keeps each answer about the map. Call `update` when a tile changes."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._tags: dict[TileId, frozenset[str]] = {}
        self._tagged: dict[tuple[PlayerId, str], set[TileId]] = {}
        self._distances: dict[tuple[PlayerId, ...], dict[TileId, int]] = {}

    def has_tag(self, tile: TileId, tag: str) -> bool:
        """Say whether the map, a building or a mark gives the tile this tag (L2)."""
        if tile not in self._tags:
            land = self.state.land
            gained = filter(None, (land.buildings.get(tile), *self.state.marks.of(TileId, tile)))
            self._tags[tile] = tags_of(land.board, tile, self.state.rules).union(map(key, gained))
        return key(tag) in self._tags[tile]

    def tagged(self, player: PlayerId, tag: str) -> int:
        """Count the player's tiles that have the tag."""
        if (player, tag) not in self._tagged:
            own = self.state.land.tiles_of(player)
            self._tagged[player, tag] = {tile for tile in own if self.has_tag(tile, tag)}
        return len(self._tagged[player, tag])

    def distances(self, owners: tuple[PlayerId, ...]) -> dict[TileId, int]:
        """Count the steps from the nearest tile of these players to every tile that can be reached."""
        if owners not in self._distances:
            tiles = [tile for player in owners for tile in self.state.land.tiles_of(player)]
            self._spread(self._distances.setdefault(owners, {}), tiles)
        return self._distances[owners]

    def _spread(self, steps: dict[TileId, int], edge: list[TileId]) -> None:
        """Count the steps outwards from these tiles, wherever that is shorter than the way known."""
        around = self.state.land.board.all_neighbours
        steps.update(dict.fromkeys(edge, 0))
        for here in edge:  # which grows as it is read
            far = steps[here] + 1
            for near in around[here]:
                if near not in steps or steps[near] > far:
                    steps[near] = far
                    edge.append(near)

    def update(self, tile: TileId) -> None:
        """Mend the answers that depend on one tile, so that a rule over every tile needn't redo them all."""
        owner = self.state.land.owner(tile)
        self._tags.pop(tile, None)
        for (player, tag), tiles in self._tagged.items():
            if player == owner and self.has_tag(tile, tag):
                tiles.add(tile)
            else:
                tiles.discard(tile)
        for owners, steps in list(self._distances.items()):
            if owner in owners:
                self._spread(steps, [tile])
            elif steps.get(tile) == 0:  # they have lost it
                del self._distances[owners]


Known = TypeVar("Known")


class NeedsRoll(Exception):
    """Raised when a formula reaches dice that have no result yet. Roll them, and evaluate it again."""

    def __init__(self, die: Die) -> None:
        self.die = die


def exact(number: float) -> Exact:
    """Return a number as it was written in decimals, without a float's rounding error."""
    rounded = tidy(number)
    return rounded if isinstance(rounded, int) else Fraction(f"{rounded:.6f}")


class _Total:
    """Sums over one player's units, and remembers what each of them adds."""

    def __init__(self, units: list[Unit], share_of: Callable[[Unit], int]) -> None:
        self._share_of = share_of
        self._shares = {unit.id: share_of(unit) for unit in units}
        self.value = sum(self._shares.values())

    def update(self, unit: Unit) -> None:
        share = 0 if unit.removed else self._share_of(unit)
        self.value += share - self._shares.get(unit.id, 0)
        self._shares[unit.id] = share


class Environment(ABC):
    """Answers the variables of formulas. It caches, so whoever changes the state must call `notice`."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.map_cache = MapCache(state)
        self._unit_totals: dict[PlayerId, dict[str, _Total]] = {}
        self._known: dict[tuple[str, PlayerId, object], Any] = {}
        self._rolls: Mapping[int, int] = {}

    @abstractmethod
    def count(self, player: PlayerId, name: str) -> Exact:
        """Return a player's track, resource or count. A count may itself be a formula."""

    def sum_over_units(self, player: PlayerId, name: str, share_of: Callable[[Unit], int]) -> int:
        """Add up a player's units. The sum is kept under `name`, so a rule over all units needn't redo it."""
        totals = self._unit_totals.setdefault(player, {})
        if name not in totals:
            totals[name] = _Total(self.state.units.of(player), share_of)
        return totals[name].value

    def notice(self, event: Event) -> None:
        """Forget the answers that an event may have changed."""
        self._known.clear()
        if isinstance(event, TileChanged | TerrainChanged | Marked) and event.tile:
            self.map_cache.update(event.tile)
        elif isinstance(event, TrackChanged | Marked | UnitRemoved) and event.unit:
            unit = self.state.units[event.unit]
            for total in self._unit_totals.get(unit.player, {}).values():
                total.update(unit)

    def face(self, die: Die) -> int:
        """Return the total that was rolled for a formula's dice."""
        if die.position not in self._rolls:
            raise NeedsRoll(die)
        return self._rolls[die.position]

    def total(self, player: PlayerId) -> Exact:
        rows = self.state.rules.score.items()
        return sum(self.count(player, name) * exact(points) for name, points in rows)

    def team(self, player: PlayerId) -> list[PlayerId]:
        """List the player and their teammates."""
        players, team = self.state.players, self.state.players[player].team
        return self._cached("team", player, None, lambda: players.teams().get(team, []) if team else [player])

    def land_sharers(self, player: PlayerId) -> tuple[PlayerId, ...]:
        """List the players whose tiles count as this one's: their team if it shares its land (L5)."""
        return tuple(self.team(player) or [player]) if self.state.rules.teams.share_land else (player,)

    def battles(self, player: PlayerId, this_turn: bool) -> list[BattleFought]:
        fought, first = self.state.players.battles, self.state.players.earlier if this_turn else 0
        return self._cached(
            "battles", player, first, lambda: [each for each in fought[first:] if player in each.sides]
        )

    def opponents(self, player: PlayerId) -> list[PlayerId]:
        """List whom the player faced in each of their played battles, so twice for one met twice (P6)."""
        # A rule or `why` asks about one player, for whom a scan is quickest. A table asks about them all.
        if self._cached("first asked about", _ANYONE, None, lambda: player) == player:
            battles = self.battles(player, False)
        else:
            battles = self._cached("battles by player", _ANYONE, None, self._battles_by_player).get(player, [])
        return [each for battle in battles for side in battle.lineup if player not in side for each in side]

    def _battles_by_player(self) -> dict[PlayerId, list[BattleFought]]:
        found: dict[PlayerId, list[BattleFought]] = {}
        for battle in self.state.players.battles:
            for player in battle.sides:
                found.setdefault(player, []).append(battle)
        return found

    def _cached(self, what: str, player: PlayerId, which: object, find: Callable[[], Known]) -> Known:
        if (what, player, which) not in self._known:
            self._known[what, player, which] = find()
        found: Known = self._known[what, player, which]
        return found
