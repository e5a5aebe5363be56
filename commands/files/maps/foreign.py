"""Maps in formats that aren't read. Each is told what it is, and the way in."""

import re
from pathlib import Path

from ledger.errors import BadInput

_SHEET = "list its regions in a sheet with the columns region and neighbours (for hexes: tile and terrain)"
_MARK_UP = f"mark it up with `campaign draw-map`; or {_SHEET}."
_EXPORT = f"Export it as a PNG picture, and {_MARK_UP}"
_PICTURE = rb"\A(?:\x89PNG|\xff\xd8\xff|RIFF....WEBP)"
_OTHER_PICTURE = (
    rb"\A(?:GIF8[79]a|II\*\0|MM\0\*|8BPS|BM....\0\0\0\0|....ftyp|gimp xcf|\W*(?:<[?!][^>]*>\s*)*<svg)"
)

# What it is, its endings, what its first bytes hold, and the remedy.
_FORMATS = (
    ("a picture, which names no regions or hexes", ".png .jpg .jpeg .webp", _PICTURE, f"First {_MARK_UP}"),
    (
        "a picture, which names no regions or hexes",
        ".gif .bmp .tif .tiff .svg .heic .psd",
        _OTHER_PICTURE,
        _EXPORT,
    ),
    (
        "a PDF, which can't be read as a map",
        ".pdf",
        rb"\A%PDF-",
        f"Take a screenshot of the map, and {_MARK_UP}",
    ),
    (
        "a Hexographer map, which can't be read",
        ".hxm",
        None,
        f"Import it into Worldographer and save it as .wxx. Or export a picture, and {_MARK_UP}",
    ),
    ("an Inkarnate map, which can't be read", ".ink .inkarnate", None, _EXPORT),
    ("a Wonderdraft map, which can't be read", ".wonderdraft_map", None, _EXPORT),
    ("a Dungeondraft map, which can't be read", ".dungeondraft_map", None, _EXPORT),
    ("a Campaign Cartographer map, which can't be read", ".fcw", None, _EXPORT),
    ("a GeoJSON map, which can't be read", ".geojson", rb'\A\W*type"\s*:\s*"FeatureCollection"', _EXPORT),
    (
        "from Azgaar's Fantasy Map Generator, whose files can't be read",
        "",
        rb'\A[0-9.]+\|[^|]*azgaar|\A\W*info"[^}]*Azgaar',
        _EXPORT,
    ),
)
OTHER_MAPS = f"For a map from another program, export a picture and {_MARK_UP}"


def first_bytes(path: Path) -> bytes:
    """Nothing for a pipe, which can be read only once, or for a file whose reader will say what is wrong."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(2000)
    except (OSError, ValueError):
        pass
    return b""


def refuse_foreign(path: Path, start: bytes) -> None:
    for what, endings, mark, remedy in _FORMATS if start else ():
        if path.suffix.lower() in endings.split() or (mark and re.search(mark, start, re.DOTALL)):
            raise BadInput(f"{path} is {what}.", remedy)
