"""Finds the tags of tiles, and their distances from players, for formulas."""

import re
from functools import lru_cache

from ledger.boards.board import Board
from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId, TileId
from ledger.words.text import key
from projections.state.campaign import State

NO_ROUTE = 1000


@lru_cache(maxsize=1024)
def _terrain_tags(terrain: str, kinds: tuple[str, ...]) -> frozenset[str]:
    words = {*key(terrain).split(), *re.findall(r"[^\W_]+", key(terrain))}
    return frozenset(words - set(map(key, kinds)) | {key(terrain)})


def tags_of(board: Board, tile: TileId, rules: Rulebook) -> frozenset[str]:
    """Return the tags that the map itself gives a tile: its terrain, its names and its listed tags."""
    names = tile, board.labels.get(tile), *board.former_names.get(tile, ())
    named = {key(each) for each in (*names, *board.tags.get(tile, ())) if each}
    return _terrain_tags(board.terrain[tile], tuple(rules.building_kinds)) | named


class MapCache:
    """Keeps each answer about the map. Make a new one when a tile changes."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._tags: dict[TileId, frozenset[str]] = {}
        self._tagged: dict[tuple[PlayerId, str], int] = {}
        self._distances: dict[PlayerId, dict[TileId, int]] = {}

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
            self._tagged[player, tag] = sum(self.has_tag(tile, tag) for tile in own)
        return self._tagged[player, tag]

    def distances(self, player: PlayerId) -> dict[TileId, int]:
        """Count the steps from the player's nearest tile to every tile that can be reached."""
        if player not in self._distances:
            edge, around = self.state.land.tiles_of(player), self.state.land.board.all_neighbours
            steps = self._distances[player] = dict.fromkeys(edge, 0)
            for here in edge:  # which grows as it is read
                for near in around[here]:
                    if near not in steps:
                        steps[near] = steps[here] + 1
                        edge.append(near)
        return self._distances[player]
