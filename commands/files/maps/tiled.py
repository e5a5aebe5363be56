"""Tiled hex maps, as XML or JSON. Only what names a tile is read: tile layers, and their tilesets."""

import json
import re
import struct
import zlib
from base64 import b64decode
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from commands.files.maps.spots import Spot
from commands.files.text import InputFiles, read_text
from commands.settings.overlay import check_nesting
from ledger import limits
from ledger.boards.hexes import Layout
from ledger.errors import BadInput
from ledger.words.text import key

Json = dict[str, Any]
Cell = tuple[int, int, int]  # its column, its row and its tile's global id
Tilesets = dict[int, dict[int, str]]  # by each one's first global id, the terrains of its tiles

_GID = 0x0FFFFFFF  # the top four bits say how the picture is flipped
_TERRAIN_PROPERTIES = ("terrain", "biome", "type", "kind", "name")
_MISSHAPEN = (
    ArithmeticError,
    AttributeError,
    LookupError,
    OSError,
    TypeError,
    ValueError,
    struct.error,
    zlib.error,
)
_SAVE_AGAIN, _CROP = "Save it again from Tiled.", "Crop the map in Tiled."


def read_tiled(path: Path, inputs: InputFiles) -> tuple[list[Spot], Layout]:
    try:
        tiled = _load(path, inputs)
        if "orientation" not in tiled:
            hint = "Give the map itself (.tmx or .tmj), not its tileset."
            raise BadInput(f"{path} is not a Tiled map.", hint)
        if (shape := key(tiled["orientation"] or "")) != "hexagonal":
            raise BadInput(f"{path} is {shape}, not a hex map.", "In Tiled, choose Hexagonal (Staggered).")
        links = tiled.get("tilesets") or []
        limits.check(len(links), 200, "tilesets", "Remove those that the map doesn't use.")
        tilesets = {int(link["firstgid"]): _terrains(_follow(link, path, inputs)) for link in links}
        return _spots(_cells(tiled), tilesets, path), _layout(tiled)
    except _MISSHAPEN as error:
        cause = f"{type(error).__name__}: {str(error)[:100]}"
        raise BadInput(f"{path} is not a Tiled map that can be read ({cause}).", _SAVE_AGAIN) from None


def _load(path: Path, inputs: InputFiles) -> Json:
    text = read_text(path, inputs).lstrip()
    limits.check(text.count("<") + text.count(","), 2 * limits.CELLS, "items in a Tiled file", _CROP)
    try:
        if text.startswith("<"):
            return _from_xml(fromstring(re.sub(r"^<\?xml[^>]*>", "", text)))
        check_nesting(text)
        return dict(json.loads(text))
    except DefusedXmlException:
        raise BadInput(f"{path} uses XML entities, which are not allowed.", _SAVE_AGAIN) from None
    except (ParseError, json.JSONDecodeError) as error:
        raise BadInput(f"{path} is not a Tiled file: {error}.", _SAVE_AGAIN) from None


def _from_xml(element: Element, depth: int = 0) -> Json:
    """An element in the shape that Tiled's JSON gives it."""
    limits.check(depth, limits.NESTING, "levels of nesting", "Flatten the map's groups.")
    node: Json = dict(element.attrib)
    if element.tag in ("data", "chunk"):
        node["data"] = [each.get("gid", 0) for each in element.findall("tile")] or element.text
    for child in (each for each in element if each.tag != "tile" or "id" in each.attrib):
        inner = _from_xml(child, depth + 1)
        if child.tag in ("layer", "group"):
            kind = "group" if child.tag == "group" else "tilelayer"
            node.setdefault("layers", []).append(inner | {"type": kind})
        elif child.tag in ("tileset", "tile", "chunk", "property"):
            node.setdefault("properties" if child.tag == "property" else f"{child.tag}s", []).append(inner)
        elif child.tag in ("data", "properties"):
            node |= inner
        elif child.tag == "image":
            node["image"] = inner.get("source")
    return node


def _layout(tiled: Json) -> Layout:
    """By Tiled's own coordinates, which `spots` then shifts to A1."""
    even = key(tiled.get("staggerindex") or "") == "even"
    if key(tiled.get("staggeraxis") or "") == "x":
        return "flat-even" if even else "flat-odd"
    return "pointy-even" if even else "pointy-odd"


def _follow(link: Json, path: Path, inputs: InputFiles) -> Json:
    """A tileset that is in the map, or in a file of its own. A network share is never asked."""
    if not (source := link.get("source")):
        return link
    for each in (path.parent / source, path.parent / PureWindowsPath(source).name):
        if not source.startswith(("//", "\\\\")) and each.is_file():
            return _load(each, inputs)
    inputs.remarks.append(f"The tileset {source} is missing, so its terrains go by number.")
    return {}


def _terrains(tileset: Json) -> dict[int, str]:
    tiles = tileset.get("tiles") or []
    numbered = tiles.items() if isinstance(tiles, dict) else ((tile["id"], tile) for tile in tiles)
    return {int(number): _terrain(tile) for number, tile in numbered}


def _terrain(tile: Json) -> str:
    texts = {key(name): text for name, text in _properties(tile) if text.strip()}
    named = (texts[name] for name in _TERRAIN_PROPERTIES if name in texts)
    picture = PureWindowsPath(tile.get("image") or "").stem  # which reads either kind of slash
    names = [tile.get("class"), tile.get("type"), *named, *texts.values(), picture]
    return next((name for name in names if name and isinstance(name, str)), "")


def _properties(node: Json) -> Iterator[tuple[str, str]]:
    """Each that holds words, with the first of them."""
    found = node.get("properties") or []
    if isinstance(found, dict):
        found = [{"name": name, "value": value} for name, value in found.items()]
    for each in found:
        if each.get("type", "string") in ("string", "class"):
            texts = [*_texts(each.get("value")), *(text for _, text in _properties(each))]
            yield from ((str(each["name"]), text) for text in texts[:1])


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):  # a custom class
        for each in value.values():
            yield from _texts(each)


def _tile_layers(group: Json, hidden_too: bool) -> Iterator[Json]:
    for layer in group.get("layers") or []:
        if hidden_too or layer.get("visible") not in (False, "0"):
            yield from [layer] if layer["type"] == "tilelayer" else _tile_layers(layer, hidden_too)


def _cells(tiled: Json) -> Iterator[Cell]:
    """From the lowest layer up. Hidden layers count only if all are hidden."""
    count = 0
    for layer in list(_tile_layers(tiled, False)) or _tile_layers(tiled, True):
        for chunk in layer.get("chunks") or [layer | {"x": 0, "y": 0}]:
            gids = _unpack(chunk.get("data") or [], layer)
            count += len(gids)
            limits.check(count, limits.CELLS, "cells in a map's layers", _CROP)
            left, top, width, height = (int(chunk[name]) for name in ("x", "y", "width", "height"))
            if gids and (width < 0 or len(gids) != width * height):
                raise ValueError(f"a layer of {width}x{height} holds {len(gids)} tiles")
            for index, each in enumerate(gids):
                if gid := int(each) & _GID:
                    yield left + index % width, top + index // width, gid


def _unpack(data: str | list[int], layer: Json) -> Sequence[int | str]:
    if not isinstance(data, str):
        return data
    if layer.get("encoding") != "base64":
        return data.replace(",", " ").split()
    packing, raw, room = layer.get("compression"), b64decode(data), 4 * limits.CELLS + 4
    if packing and packing not in ("zlib", "gzip"):
        raise BadInput(f"The map's layers are packed with {packing}.", "In Tiled's map properties, choose CSV.")
    raw = zlib.decompressobj(wbits=47).decompress(raw, room) if packing else raw[:room]  # either header
    return struct.unpack(f"<{len(raw) // 4}I", raw)


def _spots(cells: Iterator[Cell], tilesets: Tilesets, path: Path) -> list[Spot]:
    """A tile's terrain is the topmost that has a name; failing that, the number of the lowest."""
    spots: dict[tuple[int, int], Spot] = {}
    names: dict[int, str | None] = {}
    for x, y, gid in cells:
        if gid not in names:
            first = max((each for each in tilesets if each <= gid), default=0)
            names[gid] = tilesets.get(first, {}).get(gid - first)
        spot = spots.setdefault((x, y), Spot(f"{path}, tile {x},{y}", x, y, str(gid)))
        spot.terrain = (names[gid] or spot.terrain)[: limits.NAME]
        limits.check(len(spots), limits.TILES, "tiles on a map", "Use a part of it.")
    return list(spots.values())
