"""Reads the picture that a command asks for, from its own file or a marked-up map, and lines it up."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from commands.files.maps.reading import read_map, refuse_sheet_options
from commands.files.text import InputFiles, read_bytes
from ledger import limits
from ledger.boards.board import Board
from ledger.boards.hexes import Layout, read_position, tile_name
from ledger.errors import BadInput
from ledger.schema.land.picture import Anchor, Picture
from ledger.words.text import plain, quoted

_NUMBER = r"(-?[0-9]{1,9}(?:\.[0-9]{1,20})?)"
_ANCHOR = re.compile(f"([^=]+?) ?= ?{_NUMBER} ?, ?{_NUMBER}")
_TWO_HEXES = "Give two hexes far apart, with the pixel at the centre of each: --hex A1=62,54 --hex J8=905,870"


def is_marked_up(path: Path) -> bool:
    """Tell whether the page of `draw-map` saved this file."""
    return path.suffix.lower() == ".json" and b'"campaign-ledger-map"' in read_bytes(path).replace(b"\0", b"")


def map_and_picture(
    path: Path, inputs: InputFiles, layout: Layout | None, columns: Sequence[str] = ()
) -> tuple[Board, Picture | None]:
    """Read any map file. `columns` are the values of `--column`, for a sheet."""
    if not is_marked_up(path):
        return read_map(path, inputs, layout, columns), None
    from commands.files.maps.markup import read_markup

    refuse_sheet_options(layout, columns, "marked-up")
    return read_markup(path, inputs)


def read_picture(path: Path, inputs: InputFiles) -> Picture:
    from commands.files.maps.pictures import picture_from

    if not is_marked_up(path):
        return picture_from(read_bytes(path, limits.PICTURE_BYTES), str(path))
    if not (picture := map_and_picture(path, inputs, None)[1]):
        raise BadInput(f"{path} is a map with no picture.", "Name the picture's own file.")
    inputs.remarks.append(f"Only the picture of {path.name} is taken. To change the map too, use change-map.")
    return picture


def in_place_of(own: Picture | None, other: Picture, inputs: InputFiles) -> Picture:
    """Put another picture in place of the one that a map brought, and warn if their sizes differ."""
    if not own:
        return other
    if own.size != other.size:
        inputs.remarks.append(
            f"Warning: the map was marked up on a picture of {own.width} by {own.height} pixels, "
            f"and this one is {other.width} by {other.height}, so they may not line up."
        )
    return structs.replace(other, anchors=other.anchors or own.anchors)


def lined_up(picture: Picture | None, hexes: Sequence[str], size: str | None) -> Picture | None:
    """Apply `--hex` and `--original`, the size for which an export's smaller copy stands."""
    if not picture:
        if hexes or size:
            raise BadInput("There is no picture to line up.", "Name one, or leave out --hex.")
        return None
    if size:
        if not (match := re.fullmatch("([1-9][0-9]{0,8})x([1-9][0-9]{0,8})", size)):
            raise BadInput(f"{quoted(size)} is not a picture's size.", "Leave --original as it was exported.")
        picture = structs.replace(picture, width=int(match[1]), height=int(match[2]))
    if hexes and len(hexes) != 2:
        raise BadInput("It takes two hexes to line up a grid.", _TWO_HEXES)
    return structs.replace(picture, anchors=tuple(map(_anchor, hexes)) or picture.anchors)


def _anchor(text: str) -> Anchor:
    match = _ANCHOR.fullmatch(plain(text))
    if not match or not (position := read_position(match[1])):
        raise BadInput(f"{quoted(text)} is not a hex and its centre.", _TWO_HEXES)
    return tile_name(*position), (float(match[2]), float(match[3]))
