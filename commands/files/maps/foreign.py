"""Recognizes the formats of map that can't be read, and says how to bring each one in."""

import re
from contextlib import suppress
from pathlib import Path

from ledger.errors import BadInput

_SHEET = "list its regions in a sheet with the columns region and neighbours (for hexes: tile and terrain)"
_MARK_UP = f"mark it up with `campaign draw-map`; or {_SHEET}."
_EXPORT = f"Export it as a PNG picture, and {_MARK_UP}"
_PICTURE, _UNREAD = "a picture, which names no regions or hexes", "map, which can't be read"
_OTHER_PICTURE = (
    rb"\A(?:GIF8[79]a|II\*\0|MM\0\*|8BPS|BM....\0\0\0\0|....ftyp|gimp xcf|\W*(?:<[?!][^>]*>\s*)*<svg)"
)
_AZGAAR = rb'\A[0-9.]+\|[^|]*azgaar|\A\W*info"[^}]*Azgaar'
_SCREENSHOT = f"Take a screenshot of the map, and {_MARK_UP}"
_CONVERT = f"Import it into Worldographer and save it as .wxx. Or export a picture, and {_MARK_UP}"

# What it is, its endings, what its first bytes hold, and the remedy.
_FORMATS = (
    (_PICTURE, ".png .jpg .jpeg .webp", rb"\A(?:\x89PNG|\xff\xd8\xff|RIFF....WEBP)", f"First {_MARK_UP}"),
    (_PICTURE, ".gif .bmp .tif .tiff .svg .heic .psd", _OTHER_PICTURE, _EXPORT),
    ("a PDF, which can't be read as a map", ".pdf", rb"\A%PDF-", _SCREENSHOT),
    (f"a Hexographer {_UNREAD}", ".hxm", None, _CONVERT),
    (f"an Inkarnate {_UNREAD}", ".ink .inkarnate", None, _EXPORT),
    (f"a Wonderdraft {_UNREAD}", ".wonderdraft_map", None, _EXPORT),
    (f"a Dungeondraft {_UNREAD}", ".dungeondraft_map", None, _EXPORT),
    (f"a Campaign Cartographer {_UNREAD}", ".fcw", None, _EXPORT),
    (f"a GeoJSON {_UNREAD}", ".geojson", rb'\A\W*type"\s*:\s*"FeatureCollection"', _EXPORT),
    ("from Azgaar's Fantasy Map Generator, whose files can't be read", "", _AZGAAR, _EXPORT),
)
OTHER_MAPS = f"For a map from another program, export a picture and {_MARK_UP}"


def first_bytes(path: Path) -> bytes:
    """Read the start of a file. Skip a pipe, which can be read only once, and leave errors to the reader."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(2000)
    return b""


def refuse_foreign(path: Path, start: bytes) -> None:
    """Refuse a file whose ending or first bytes show a format that can't be read."""
    for what, endings, mark, remedy in _FORMATS if start else ():
        if path.suffix.lower() in endings.split() or (mark and re.search(mark, start, re.DOTALL)):
            raise BadInput(f"{path} is {what}.", remedy)
