"""Builds a board from the hexes that a file mentions, in its own coordinates."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct

from commands.files.maps.foreign import OTHER_MAPS
from commands.files.text import InputFiles
from ledger import limits
from ledger.boards.board import Board
from ledger.boards.hexes import Layout, is_flat, is_shifted, layout_of, tile_name
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.words.text import NameIndex, clean_name, counted, find, plain, printable

_LONGEST_SIDE = 9_999


class Spot(Struct):
    """Holds one mention of a hex in a file."""

    place: str
    column: int
    row: int
    terrain: str
    label: str = ""
    tags: tuple[str, ...] = ()


def clean_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """Clean the tags, and keep each once, as it was first spelt."""
    return tuple(NameIndex(map(clean_name, tags)))


def _gather(spots: Iterable[Spot | LedgerError], tiles: dict[tuple[int, int], Spot]) -> Iterator[LedgerError]:
    """Fill `tiles` with all the mentions of each hex combined, and yield the errors."""
    for spot in spots:
        if isinstance(spot, LedgerError):
            yield spot
            continue
        try:
            spot.terrain = clean_name(spot.terrain.lower()) if spot.terrain.strip() else ""
            spot.tags = clean_tags(spot.tags)
        except BadInput as error:
            yield error.at(spot.place)
        first = tiles.setdefault((spot.column, spot.row), spot)
        if len(tiles) > limits.TILES:
            message = f"{spot.place}: the map is over the limit of {limits.TILES:,} tiles."
            raise BadInput(message, "Use a part of it.")
        old, new = set(first.terrain.split()), set(spot.terrain.split())
        if not (old <= new or new <= old):
            message = f"{spot.place}: this tile is {spot.terrain} here, but {first.terrain} at {first.place}."
            yield BadInput(message, "Keep one of the two, or put both words on one line.")
        first.terrain, first.label = spot.terrain if new > old else first.terrain, first.label or spot.label
        first.tags += tuple(tag for tag in spot.tags if not find(tag, first.tags))


def board_of(
    spots: Iterable[Spot | LedgerError], layout: Layout, path: Path, inputs: InputFiles, crop: bool = False
) -> Board:
    """Build the board, shifted so that no hex lies before A1. With `crop`, the map always starts there."""
    tiles: dict[tuple[int, int], Spot] = {}
    raise_all(list(islice(_gather(spots, tiles), limits.ERRORS)))
    if not tiles:
        raise BadInput(
            f"{path} holds no tiles.", f"A map has a line for each tile, such as: 0304 forest. {OTHER_MAPS}"
        )
    left, top = (min(where[axis] for where in tiles) for axis in (0, 1))
    right, down = (1 - edge if crop or edge < 1 else 0 for edge in (left, top))
    if (right or down) and not crop:
        example = f"{left:02}{top:02} is {tile_name(left + right, top + down)}"
        inputs.remarks.append(f"The map starts below 0101, so its tiles are renamed: {example}.")
    # The stagger must survive the shift.
    if is_shifted(layout, left, top) != is_shifted(layout, left + right, top + down):
        layout = layout_of(is_flat(layout), even=layout.endswith("odd"))
    if max(max(column + right, row + down) for column, row in tiles) > _LONGEST_SIDE:
        raise BadInput(
            f"{path} is over the limit of {_LONGEST_SIDE:,} columns or rows.", "Look for a stray tile."
        )
    named = {tile_name(column + right, row + down): tiles[column, row] for column, row in sorted(tiles)}
    labels = {
        tile: printable(plain(spot.label))[: limits.NAME] for tile, spot in named.items() if spot.label.strip()
    }
    if blank := sum(not spot.terrain for spot in named.values()):
        inputs.remarks.append(f"{counted(blank, 'tile')} with no terrain became plains.")
    tags = {tile: spot.tags for tile, spot in named.items() if spot.tags}
    return Board(layout, {tile: spot.terrain or "plains" for tile, spot in named.items()}, labels, tags=tags)
