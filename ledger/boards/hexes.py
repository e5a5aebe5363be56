"""Tile names and hex geometry (E1)."""

import re
from functools import lru_cache
from typing import Literal

from ledger import limits
from ledger.errors import BadInput
from ledger.schema.ids import TileId
from ledger.words.text import plain, quoted

# "flat-even": flat-topped, and columns B, D, F… sit lower. "pointy-even": rows 2, 4, 6… sit further right.
Layout = Literal["flat-even", "flat-odd", "pointy-even", "pointy-odd"]

_LOOK_ALIKES = str.maketrans("АВСЕНІЈКМОРЅТХУ", "ABCEHIJKMOPSTXY")
_LETTERED = re.compile(r"([A-Z]{1,3}) ?([0-9]{1,5})")
_NUMBERED = re.compile(r"([0-9]{2})([0-9]{2})|([0-9]{2,5})\.([0-9]{2,5})")


def tile_name(column: int, row: int) -> TileId:
    letters = ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return TileId(f"{letters}{row}")


@lru_cache(maxsize=2 * limits.TILES)
def read_position(word: str) -> tuple[int, int] | None:
    """Read the column and row of `C4` or `0304`. Return None if the word is neither."""
    text = plain(word).upper().translate(_LOOK_ALIKES)
    if match := _LETTERED.fullmatch(text):
        column = 0
        for letter in match[1]:
            column = column * 26 + ord(letter) - ord("A") + 1
        return column, int(match[2])
    if match := _NUMBERED.fullmatch(text):
        return int(match[1] or match[3]), int(match[2] or match[4])
    return None


def position(tile: str) -> tuple[int, int]:
    """Return a tile's column and row. Tiles are listed in this order."""
    found = read_position(tile)
    if found is None:
        raise BadInput(f"{quoted(tile)} is not a tile or a cell.", "Give a column and a row, such as C4.")
    return found


def read_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9}) ?[xх×*] ?([0-9]{1,9})", plain(text).lower())
    if not match or not int(match[1]) or not int(match[2]):
        raise BadInput(f"{quoted(text)} is not a size.", "Give columns, then rows, such as 10x8.")
    limits.check(int(match[1]) * int(match[2]), limits.TILES, "tiles", "Choose a smaller size.")
    return int(match[1]), int(match[2])


def layout_of(flat: bool, even: bool) -> Layout:
    if flat:
        return "flat-even" if even else "flat-odd"
    return "pointy-even" if even else "pointy-odd"


def is_flat(layout: Layout) -> bool:
    return layout.startswith("flat")


def is_shifted(layout: Layout, column: int, row: int) -> bool:
    """Say whether the tile sits half a step lower (flat tops) or further right (pointy tops)."""
    return ((column if is_flat(layout) else row) % 2 == 0) == layout.endswith("even")


def lattice_point(tile: str, layout: Layout) -> tuple[int, int]:
    """Find a hex's centre on a lattice, whose steps are half a side one way and half a width the other."""
    column, row = position(tile)
    shift = int(is_shifted(layout, column, row))
    return (3 * column, 2 * row + shift) if is_flat(layout) else (2 * column + shift, 3 * row)


@lru_cache(maxsize=2 * limits.TILES)
def around(layout: Layout, tile: TileId) -> tuple[TileId, ...]:
    """List the six places that touch a tile, clockwise from the upper right, whether on the map or not."""
    column, row = position(tile)
    shift = int(is_shifted(layout, column, row))
    if is_flat(layout):
        steps = [(1, shift - 1), (1, shift), (0, 1), (-1, shift), (-1, shift - 1), (0, -1)]
    else:
        steps = [(shift, -1), (1, 0), (shift, 1), (shift - 1, 1), (-1, 0), (shift - 1, -1)]
    return tuple(tile_name(column + right, row + down) for right, down in steps)
