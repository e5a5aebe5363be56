"""Reads the map file that the page of `draw-map` saves and opens."""

import base64
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, structs

from commands.files.maps.hexes import Spot, board_of
from commands.files.maps.pictures import picture_from
from commands.files.maps.regions import Region, board_of_regions
from commands.files.text import InputFiles, check_json_bulk, read_text
from ledger import limits
from ledger.boards.board import Board
from ledger.boards.hexes import Layout, is_flat, lattice_point, tile_name
from ledger.errors import BadInput, LedgerError
from ledger.schema.ids import TileId
from ledger.schema.land.picture import Anchor, Picture
from ledger.words.text import clean_name, key, one_line, quoted
from projections.output.map_editor import check_grid
from projections.state.land.holdings import Holdings
from projections.state.land.identities import Identity

NEWEST = 2  # as in files.js. Version 2 brought a campaign's own map, and the names and tags of hexes
_MEND = "Open it in the page that `campaign draw-map` writes, mend it there, and save it again."
_HALF_WIDTH = math.sqrt(3) / 2  # of a hex whose side is 1

_Number = Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
_Point = tuple[_Number, _Number]
_Hex = Annotated[str, Meta(pattern=r"^[A-Z]{1,3}[1-9][0-9]{0,3}\Z")]
_Count = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
_Place = Annotated[int, Meta(ge=0)]


class _Version(Struct):
    number: _Count = msgspec.field(name="campaign-ledger-map")


class Dot(Struct, forbid_unknown_fields=True, rename="camel"):
    name: str
    at: _Point
    terrain: str = ""
    tags: tuple[str, ...] = ()
    outline: tuple[_Point, ...] = ()
    guessed: bool = False  # the region has no position, and `at` is only where the page shows it
    was: str | None = None  # its name in the campaign, when the page was written
    identity: Identity | None = None  # which finds it there, whatever it is called by now
    saved_as: tuple[str, ...] = ()  # the names of a region that the page added, in each save, newest first


class Grid(Struct, forbid_unknown_fields=True):
    layout: Layout
    columns: _Count  # the number of the last one
    rows: _Count
    anchors: tuple[_Hex, _Hex]
    centres: tuple[_Point, ...]
    terrain: dict[_Hex, str] = {}
    erased: frozenset[_Hex] = frozenset()
    start: tuple[_Count, _Count] = (1, 1)  # the first column and row
    labels: dict[_Hex, str] = {}
    tags: dict[_Hex, tuple[str, ...]] = {}

    @property
    def is_lined_up(self) -> bool:
        return len(self.centres) == len(set(self.centres)) == len(set(self.anchors)) == 2


class OwnCampaign(Struct, forbid_unknown_fields=True, rename="camel"):
    """Holds what the page knows of the campaign whose map it opened."""

    name: str
    entry: int
    file: str  # the ledger's, if the command must name it
    armies: bool
    impassable: tuple[str, ...]
    held: tuple[tuple[str, str], ...]  # the tiles that can't go, each with the reason
    was_impassable: tuple[str, ...]  # those of them that are impassable already, and so may stay so
    edited: tuple[tuple[str, str, str], ...]  # the tiles that play changed, with their old and new terrain
    keeps_picture: bool  # no save has had another picture, or lined it up anew


class MapFile(_Version, forbid_unknown_fields=True):
    """Holds both kinds of map, so that a change of `kind` loses nothing. Points are in pixels."""

    kind: Literal["regions", "hexes"]
    regions: tuple[Dot, ...] = ()
    borders: tuple[tuple[_Place, _Place], ...] = ()  # places in `regions`
    grid: Grid | None = None
    picture: str | None = None  # a data: address
    size: tuple[_Count, _Count] | None = None  # of the original, if the picture is a ledger's smaller copy
    campaign: OwnCampaign | None = None


def read_markup(path: Path, inputs: InputFiles) -> tuple[Board, Picture | None]:
    return _board_and_picture(_decoded(path, inputs), path, inputs)


def read_mended(
    path: Path, inputs: InputFiles, with_picture: bool
) -> tuple[Board, Picture | None, tuple[Dot, ...], str | None]:
    """Read the file for `change-map`, leaving out what it only copied from play, unless that is asked for.

    Also return the dots, which tell the renames, and the data URL of a picture that was left out.
    """
    file, left_out = _decoded(path, inputs), None
    if file.campaign and file.campaign.keeps_picture and not with_picture:
        left_out, file.picture = file.picture, None
    board, picture = _board_and_picture(file, path, inputs)
    dots = file.regions if file.kind == "regions" else ()
    new_names = {dot.was: clean_name(dot.name) for dot in dots}
    terrain = dict(board.terrain)
    for name, first, present in file.campaign.edited if file.campaign else ():
        tile = TileId(name if board.hex_layout else new_names.get(name, ""))
        if terrain.get(tile) == present:
            terrain[tile] = first
    return structs.replace(board, terrain=terrain), picture, dots, left_out


def renames_in(dots: tuple[Dot, ...], land: Holdings) -> dict[TileId, TileId]:
    """Find the regions that the page calls otherwise than the campaign does now.

    A referee may apply one save and go on in the same page, so the names that it opened with can't tell.
    """
    by_identity = {land.identities.of(tile): tile for tile in land.board.terrain}
    names = {by_identity[dot.identity]: dot.name for dot in dots if dot.identity in by_identity}
    others = {key(tile): tile for tile in land.board.terrain if tile not in names}
    for dot in dots:
        if earlier := next((key(name) for name in dot.saved_as if key(name) in others), None):
            names[others.pop(earlier)] = dot.name
    return {old: TileId(clean_name(new)) for old, new in names.items() if old != clean_name(new)}


def _board_and_picture(file: MapFile, path: Path, inputs: InputFiles) -> tuple[Board, Picture | None]:
    if file.kind == "hexes":
        board, anchors = _hexes(file, path, inputs)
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
    picture = picture_from(data, f"The picture in {path}", anchors)
    width, height = file.size or picture.size
    return board, structs.replace(picture, width=width, height=height)


def _decoded(path: Path, inputs: InputFiles) -> MapFile:
    text = read_text(path, inputs, limits.FILE_BYTES)
    check_json_bulk(text, "Use fewer regions, or simpler outlines.")
    try:
        if msgspec.json.decode(text, type=_Version).number > NEWEST:
            raise BadInput(f"{path} is from a newer release.", "Update campaign-ledger.")
        return msgspec.json.decode(text, type=MapFile)
    except (ValueError, RecursionError) as error:
        message = f"{path} is damaged, or was changed by hand: {one_line(str(error))[:200]}."
        raise BadInput(message, "Use another copy, or save it again from the page.") from None


def _regions(file: MapFile, path: Path, inputs: InputFiles) -> Iterator[Region | LedgerError]:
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
            point = None if dot.guessed else dot.at
            yield Region(place, dot.name, dot.terrain, tuple(names), dot.tags, point, outline)
        else:
            yield BadInput(f"{place} has no name.", _MEND)


def _hexes(file: MapFile, path: Path, inputs: InputFiles) -> tuple[Board, list[Anchor]]:
    grid = file.grid
    if not grid or not (grid.is_lined_up or file.campaign):  # a campaign's hexes need no picture
        raise BadInput(f"The grid in {path} isn't lined up by two hexes.", _MEND)
    left, top = grid.start
    check_grid(max(1, grid.columns - left + 1) * max(1, grid.rows - top + 1))
    spots = []
    for column in range(left, grid.columns + 1):
        for row in range(top, grid.rows + 1):
            if (tile := tile_name(column, row)) not in grid.erased:
                terrain, label = grid.terrain.get(tile, "plains"), grid.labels.get(tile, "")
                spots.append(Spot(f"{path}, hex {tile}", column, row, terrain, label, grid.tags.get(tile, ())))
    if len(spots) < 2:
        raise BadInput(f"{path} has fewer than two hexes.", _MEND)
    board = board_of(spots, grid.layout, path, inputs)
    return board, _anchors(grid, board) if grid.is_lined_up else []


def _anchors(grid: Grid, board: Board) -> list[Anchor]:
    """Find two hexes and their centres. If an anchor was erased, use the map's first and last hexes."""

    def centre(tile: str) -> complex:
        x, y = lattice_point(tile, grid.layout)
        return complex(x / 2, y * _HALF_WIDTH) if is_flat(grid.layout) else complex(x * _HALF_WIDTH, y / 2)

    first, second = map(centre, grid.anchors)
    here, there = (complex(*each) for each in grid.centres)
    tiles = list(board.terrain)
    kept = [tile for tile in tiles if tile in grid.anchors]
    anchors = []
    for tile in kept if len(kept) == 2 else (tiles[0], tiles[-1]):
        point = here + (centre(tile) - first) * (there - here) / (second - first)
        anchors.append((tile, (round(point.real, 1), round(point.imag, 1))))
    return anchors
