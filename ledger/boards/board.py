"""A map as it was drawn, before any play: hexes (E1), or named regions (L1)."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Struct, structs

from ledger.boards.hexes import Layout, around, read_size, tile_name
from ledger.schema.formats import Since
from ledger.schema.ids import TileId
from ledger.schema.records import written
from ledger.words.text import key

Point = tuple[float, float]  # across and down, in the units of the map's own file


class Board(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    layout: Annotated[Layout | Literal["regions"], Since(2, ("regions",))]
    terrain: dict[TileId, str]  # in map order: hexes by column and then row, regions as their file has them
    labels: dict[TileId, str] = written({})
    borders: Annotated[dict[TileId, tuple[TileId, ...]], Since(2)] = {}  # of regions, both ways, in map order
    tags: Annotated[dict[TileId, tuple[str, ...]], Since(2)] = {}
    points: Annotated[dict[TileId, Point], Since(2)] = {}  # where a region lies, if its file says
    outlines: Annotated[dict[TileId, tuple[Point, ...]], Since(2)] = {}
    former_names: Annotated[dict[TileId, tuple[str, ...]], Since(3)] = {}  # of regions, oldest first (L6)

    @property
    def hex_layout(self) -> Layout | None:
        return None if self.layout == "regions" else self.layout

    @property
    def is_deck(self) -> bool:
        """Say whether the map is a deck of territory cards, which are regions with no borders."""
        return self.layout == "regions" and not self.borders

    def neighbours(self, tile: TileId) -> list[TileId]:
        if self.layout == "regions":
            return list(self.borders.get(tile, ()))
        return [each for each in around(self.layout, tile) if each in self.terrain]

    @cached_property
    def all_neighbours(self) -> dict[TileId, list[TileId]]:
        """Map every tile to its neighbours, for a search of the whole map."""
        return {tile: self.neighbours(tile) for tile in self.terrain}

    @cached_property
    def ranks(self) -> dict[TileId, int]:
        return {tile: rank for rank, tile in enumerate(self.terrain)}

    def listed_tags(self, tile: TileId) -> set[str]:
        """Return the `key` of each tag that a tile has by its names and by the map's list (L2)."""
        names = tile, self.labels.get(tile), *self.former_names.get(tile, ())
        return {key(each) for each in (*names, *self.tags.get(tile, ())) if each}

    @cached_property
    def tiles_by_tag(self) -> dict[str, set[TileId]]:
        found: dict[str, set[TileId]] = {}
        for tile in self.terrain:
            for tag in self.listed_tags(tile):
                found.setdefault(tag, set()).add(tile)
        return found

    def in_order(self, tiles: Iterable[TileId]) -> list[TileId]:
        return sorted(tiles, key=self.ranks.__getitem__)

    def border_pairs(self) -> list[tuple[TileId, TileId]]:
        """List each border between regions once, with the earlier region first."""
        pairs = ((tile, other) for tile, others in self.borders.items() for other in others)
        return [(tile, other) for tile, other in pairs if self.ranks[tile] < self.ranks[other]]

    def steps_from(self, start: TileId) -> Iterator[tuple[TileId, int]]:
        """Yield each region that can be reached, nearest first, with the number of borders on the way."""
        found, waiting = {start: 0}, [start]
        yield start, 0
        for tile in waiting:
            for other in self.borders.get(tile, ()):
                if other not in found:
                    found[other] = found[tile] + 1
                    waiting.append(other)
                    yield other, found[other]

    def islands(self) -> Iterator[list[TileId]]:
        """Yield each group of regions that borders hold together."""
        seen: set[TileId] = set()
        for tile in self.terrain:
            if tile not in seen:
                island = [each for each, _ in self.steps_from(tile)]
                seen.update(island)
                yield island

    def renamed(self, names: Mapping[TileId, TileId]) -> "Board":
        """Give the same map with these regions under their new names."""
        borders = {tile: tuple(names.get(each, each) for each in near) for tile, near in self.borders.items()}
        fields = structs.asdict(structs.replace(self, borders=borders))
        for field in fields.keys() - {"layout"}:  # all the others are keyed by tile
            fields[field] = {names.get(tile, tile): value for tile, value in fields[field].items()}
        return Board(**fields)


def plains(size: str, layout: Layout = "flat-even") -> Board:
    columns, rows = read_size(size)
    names = (tile_name(column + 1, row + 1) for column in range(columns) for row in range(rows))
    return Board(layout, dict.fromkeys(names, "plains"))


def tile_word(board: Board) -> str:
    return "card" if board.is_deck else "tile" if board.hex_layout else "region"
