"""The map file that the page of `draw-map` saves."""

import base64
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from commands.files.maps.pictures import picture_from
from commands.files.maps.regions import Region, board_of_regions
from commands.files.maps.spots import Spot, board_of
from commands.files.text import InputFiles, read_text
from ledger import limits
from ledger.boards.board import Board
from ledger.boards.hexes import Layout, is_flat, is_shifted, position, tile_name
from ledger.errors import BadInput, LedgerError
from ledger.schema.land.picture import Anchor, Picture
from ledger.words.text import one_line, quoted

_MEND = "Open it in the page that `campaign draw-map` writes, mend it there, and save it again."

_Number = Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
_Point = tuple[_Number, _Number]
_Hex = Annotated[str, Meta(pattern=r"^[A-Z]{1,3}[1-9][0-9]{0,3}\Z")]
_Count = Annotated[int, Meta(ge=1)]
_Place = Annotated[int, Meta(ge=0)]


class _Version(Struct):
    number: _Count = msgspec.field(name="campaign-ledger-map")


class _Dot(Struct, forbid_unknown_fields=True):
    name: str
    at: _Point
    terrain: str = ""
    tags: tuple[str, ...] = ()
    outline: tuple[_Point, ...] = ()


class _Grid(Struct, forbid_unknown_fields=True):
    layout: Layout
    columns: _Count
    rows: _Count
    anchors: tuple[_Hex, _Hex]
    centres: tuple[_Point, ...]
    terrain: dict[_Hex, str] = {}
    erased: frozenset[_Hex] = frozenset()


class _MapFile(_Version, forbid_unknown_fields=True):
    """It holds both kinds of map, so that a change of `kind` loses nothing. Points are in pixels."""

    kind: Literal["regions", "hexes"]
    regions: tuple[_Dot, ...] = ()
    borders: tuple[tuple[_Place, _Place], ...] = ()  # places in `regions`
    grid: _Grid | None = None
    picture: str | None = None  # a data: address


def read_markup(path: Path, inputs: InputFiles) -> tuple[Board, Picture | None]:
    file = _decoded(path, inputs)
    if file.kind == "hexes":
        board, anchors = _hexes(file.grid, path, inputs)
    elif file.regions:
        board, anchors = board_of_regions(_regions(file, path, inputs), path, inputs), []
    else:
        raise BadInput(f"{path} has no regions yet.", _MEND)
    if file.picture is None:
        return board, None
    try:
        data = base64.b64decode(file.picture.partition(";base64,")[2], validate=True)
    except ValueError:
        raise BadInput(f"The picture in {path} is damaged.", "Use another copy of the map file.") from None
    return board, picture_from(data, f"The picture in {path}", anchors)


def _decoded(path: Path, inputs: InputFiles) -> _MapFile:
    text = read_text(path, inputs, limits.FILE_BYTES)
    try:
        if msgspec.json.decode(text, type=_Version).number > 1:
            raise BadInput(f"{path} is from a newer release.", "Update campaign-ledger.")
        return msgspec.json.decode(text, type=_MapFile)
    except (ValueError, RecursionError) as error:
        message = f"{path} is damaged, or was changed by hand: {one_line(str(error))[:200]}."
        raise BadInput(message, "Use another copy, or save it again from the page.") from None


def _regions(file: _MapFile, path: Path, inputs: InputFiles) -> Iterator[Region | LedgerError]:
    limits.check(len(file.regions), limits.TILES, "regions on a map", "Use a part of it.")
    neighbours: list[list[str]] = [[] for _ in file.regions]
    for first, second in file.borders:
        if max(first, second) >= len(file.regions):
            raise BadInput(f"{path} has a border with a region that isn't there.", "Use another copy of it.")
        neighbours[first].append(file.regions[second].name)
    for number, (dot, names) in enumerate(zip(file.regions, neighbours, strict=True), 1):
        place, outline = f"{path}, region {number}", dot.outline
        if 0 < len(outline) < 3:
            inputs.remarks.append(f"Passed over the unfinished outline of {quoted(dot.name)}.")
            outline = ()
        if dot.name.strip():
            yield Region(place, dot.name, dot.terrain, tuple(names), dot.tags, dot.at, outline)
        else:
            yield BadInput(f"{place} has no name.", _MEND)


def _hexes(grid: _Grid | None, path: Path, inputs: InputFiles) -> tuple[Board, list[Anchor]]:
    if not grid or len(grid.centres) != 2 or len(set(grid.centres)) < 2 or len(set(grid.anchors)) < 2:
        raise BadInput(f"The grid in {path} isn't lined up by two hexes.", _MEND)
    limits.check(grid.columns * grid.rows, limits.TILES, "tiles", _MEND)
    spots = [
        Spot(f"{path}, hex {tile}", column, row, grid.terrain.get(tile, "plains"))
        for column in range(1, grid.columns + 1)
        for row in range(1, grid.rows + 1)
        if (tile := tile_name(column, row)) not in grid.erased
    ]
    if len(spots) < 2:
        raise BadInput(f"{path} has fewer than two hexes.", _MEND)
    board = board_of(spots, grid.layout, path, inputs)
    return board, _anchors(grid, board)


def _anchors(grid: _Grid, board: Board) -> list[Anchor]:
    """Those that were lined up may have been erased. Then the map's first and last hexes stand in."""

    def centre(tile: str) -> complex:
        column, row = position(tile)
        shift = is_shifted(grid.layout, column, row) / 2
        if is_flat(grid.layout):
            return complex(1.5 * column, math.sqrt(3) * (row + shift))
        return complex(math.sqrt(3) * (column + shift), 1.5 * row)

    first, second = map(centre, grid.anchors)
    here, there = (complex(*each) for each in grid.centres)
    tiles = list(board.terrain)
    kept = [tile for tile in tiles if tile in grid.anchors]
    anchors = []
    for tile in kept if len(kept) == 2 else (tiles[0], tiles[-1]):
        point = here + (centre(tile) - first) * (there - here) / (second - first)
        anchors.append((tile, (round(point.real, 1), round(point.imag, 1))))
    return anchors
