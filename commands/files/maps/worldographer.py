"""Reads the terrain and labels of Worldographer's .wxx files of 2017 and 2025: gzipped XML in UTF-16."""

import math
import re
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from commands.files.maps.foreign import OTHER_MAPS
from commands.files.maps.hexes import Spot
from commands.files.text import InputFiles, check_size, decode, read_bytes
from ledger import limits
from ledger.boards.hexes import Layout
from ledger.errors import BadInput
from ledger.words.text import counted

Spots = dict[tuple[int, int], Spot]  # by column and row, from 0

_LAYOUTS: dict[str, Layout] = {"COLUMNS": "flat-even", "ROWS": "pointy-even"}
_HEX, _STEP = 300, 225  # a hex's size and the step between staggered lines, in the units of positions
_SAVE_AGAIN, _CROP = "Save it again from Worldographer.", "Make the map smaller in Worldographer."


def read_worldographer(path: Path, inputs: InputFiles) -> tuple[list[Spot], Layout]:
    try:
        root = _load(path, inputs)
        if (tiles := root.find("tiles")) is None:
            raise BadInput(f"{path} is not a Worldographer map.", OTHER_MAPS)
        if not (layout := _LAYOUTS.get(root.get("hexOrientation", ""))):
            raise BadInput(f"{path} is not a hex map.", OTHER_MAPS)
        spots = _ground(root, tiles, path)
        _add_layers(root, spots, layout)
        _add_labels(root, tiles, spots, layout, inputs)
    except DefusedXmlException:
        raise BadInput(f"{path} uses XML entities, which are not allowed.", _SAVE_AGAIN) from None
    except (ParseError, ArithmeticError, LookupError, ValueError, zlib.error) as error:
        cause = str(error)[:100]
        raise BadInput(f"{path} is not a Worldographer map that can be read ({cause}).", _SAVE_AGAIN) from None
    if root.get("mapProjection", "FLAT") != "FLAT":
        inputs.remarks.append("Warning: this map is a globe, but is read as flat. Its edges don't meet.")
    return list(spots.values()), layout


def _load(path: Path, inputs: InputFiles) -> Element:
    data = read_bytes(path)
    if data.startswith(b"\x1f\x8b"):
        packed = zlib.decompressobj(wbits=31)
        data = packed.decompress(data, limits.WORKBOOK_BYTES + 1)
        if not packed.eof and len(data) <= limits.WORKBOOK_BYTES:
            raise ValueError("it is cut short")
    check_size(data, path, limits.WORKBOOK_BYTES)
    text = decode(data, path, inputs).lstrip()
    if not text.startswith("<"):
        raise BadInput(f"{path} is not a Worldographer map.", OTHER_MAPS)
    limits.check(text.count("<"), limits.CELLS, "items in a Worldographer file", _CROP)
    # The 2025 form is XML 1.1, which unlike the parser allows control codes.
    root: Element = fromstring(re.sub(r"^<\?xml[^>]*>|&#(?:[12]?[0-9]|3[01]|x1?[0-9a-fA-F]);", " ", text))
    return root


def _terrain(name: str) -> str:
    """Take the icon set off a terrain's name, such as Classic/Water Sea."""
    name = name.rpartition("/")[2].strip()
    return "" if name == "Blank" else name[: limits.NAME]


def _ground(root: Element, tiles: Element, path: Path) -> Spots:
    """Read the base terrain. A `tilerow` is a column in either layout, and a line starts with its terrain."""
    wide, high = int(tiles.attrib["tilesWide"]), int(tiles.attrib["tilesHigh"])
    limits.check(wide * high, limits.TILES, "tiles on a map", _CROP)
    pairs = root.findtext("terrainmap", "").strip().split("\t")
    names = {int(number): _terrain(name) for name, number in zip(pairs[::2], pairs[1::2], strict=True)}
    columns = [(each.text or "").strip().splitlines() for each in tiles.findall("tilerow")]
    if len(columns) != wide or any(len(lines) != high for lines in columns):
        raise ValueError(f"its tiles don't fill {wide}x{high}")
    return {
        (x, y): Spot(f"{path}, hex {x},{y}", x + 1, y + 1, names[int(line.split()[0])])
        for x, lines in enumerate(columns)
        for y, line in enumerate(lines)
    }


def _hex_at(x: float, y: float, layout: Layout) -> tuple[int, int]:
    """Find the hex whose centre is nearest to a point."""
    across, along = (x, y) if layout == "flat-even" else (y, x)
    across, along = (across - _HEX / 2) / _STEP, (along - _HEX / 2) / _HEX
    near = [(line, round(along - line % 2 / 2)) for line in (math.floor(across), math.ceil(across))]
    line, place = min(near, key=lambda at: 0.75 * (at[0] - across) ** 2 + (at[1] + at[0] % 2 / 2 - along) ** 2)
    return (line, place) if layout == "flat-even" else (place, line)


def _add_layers(root: Element, spots: Spots, layout: Layout) -> None:
    """Apply the terrain that may lie on other layers since 2025. The topmost visible one counts."""
    shown = [each.get("name") for each in root.findall("maplayer") if each.get("isVisible") != "false"]
    depths = {name: depth for depth, name in enumerate(shown)}
    ground = depths.get("Terrain Land", len(shown))
    tops = {where: ground for where, spot in spots.items() if spot.terrain}
    for layer in root.iterfind("extraTerrain/mapLayer"):
        if (depth := depths.get(layer.get("name"))) is None:
            continue
        for each in layer.iterfind("terrainAndLocation"):
            left, top = map(float, each.attrib["location"].split(","))
            where, terrain = _hex_at(left + _HEX / 2, top + _HEX / 2, layout), _terrain(each.attrib["name"])
            if where in spots and terrain and each.get("gmOnly") != "true" and depth <= tops.get(where, depth):
                spots[where].terrain, tops[where] = terrain, depth


def _add_labels(root: Element, tiles: Element, spots: Spots, layout: Layout, inputs: InputFiles) -> None:
    """Give each hex the first label that lies on it. Towns' names come first."""
    owned = [(each, label) for each in root.iterfind("features/feature") for label in each.iterfind("label")]
    secrets = lost = 0
    for owner, label in [*owned, *((each, each) for each in root.iterfind("labels/label"))]:
        if not (text := "".join(label.itertext()).strip()):
            continue
        spot, place = None, owner.find("location")
        if place is not None and place.get("viewLevel") == tiles.get("viewLevel"):
            spot = spots.get(_hex_at(float(place.attrib["x"]), float(place.attrib["y"]), layout))
        if "true" in (owner.get("isGMOnly"), label.get("isGMOnly")):
            secrets += 1
        elif spot and not spot.label:
            spot.label = text
        else:
            lost += 1
    if secrets:
        inputs.remarks.append(f"Left out {counted(secrets, 'label')} marked GM only, as players see this map.")
    if lost:
        inputs.remarks.append(
            f"Left out {counted(lost, 'label')}: off the map, on another level, or on a hex that has one."
        )
