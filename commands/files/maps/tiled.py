"""Reads Tiled's hex maps, in XML or JSON. Only the tile layers and their tilesets are used."""

import json
import re
import struct
import zlib
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from commands.files.maps.foreign import OTHER_MAPS
from commands.files.maps.hexes import Spot
from commands.files.text import InputFiles, read_text
from commands.settings.overlay import check_nesting
from ledger import limits
from ledger.boards.hexes import Layout, layout_of
from ledger.errors import BadInput
from ledger.storage.files import is_within_reach
from ledger.words.text import key, some


class NameSource(IntEnum):
    """Ranks the places that a name may come from. A later one beats an earlier, on any layer."""

    PICTURE = 1
    OTHER_PROPERTY = 2
    TERRAIN_SET = 3
    CLASS = 4
    TERRAIN_PROPERTY = 5


TiledNode = dict[str, Any]
TileNames = dict[NameSource, str]
PlacedTile = tuple[int, int, int]  # its column, its row and its tile's global id
Tilesets = dict[int, dict[int, TileNames]]  # by each one's first global id, the names of its tiles

_GID = 0x0FFFFFFF  # the top four bits say how the picture is flipped
_LISTS = {  # each element that JSON keeps in a list, and that list's name
    "tileset": "tilesets",
    "tile": "tiles",
    "chunk": "chunks",
    "property": "properties",
    "wangset": "wangsets",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
    "terrain": "terrains",
}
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
_TERRAIN_PROPERTIES = ("terrain", "terrain type", "terrain_type", "terraintype", "biome", "местность")
_LIKELY_PROPERTIES = ("type", "kind", "name")
_SAVE_AGAIN, _CROP = "Save it again from Tiled.", "Crop the map in Tiled."


def read_tiled(path: Path, inputs: InputFiles) -> tuple[list[Spot], Layout]:
    try:
        tiled = _load(path, inputs)
        if "orientation" not in tiled:
            hint = f"From Tiled, give the map itself (.tmx or .tmj), not its tileset. {OTHER_MAPS}"
            raise BadInput(f"{path} is not a Tiled map.", hint)
        if (shape := key(tiled["orientation"] or "")) != "hexagonal":
            raise BadInput(f"{path} is {shape}, not a hex map.", "In Tiled, choose Hexagonal (Staggered).")
        links = tiled.get("tilesets") or []
        limits.check(len(links), 200, "tilesets", "Remove those that the map doesn't use.")
        tilesets = {int(link["firstgid"]): _tile_names(_load_tileset(link, path, inputs)) for link in links}
        spots = _spots(_cells(tiled), tilesets, path, inputs)
        axis, index = (key(tiled.get(name) or "") for name in ("staggeraxis", "staggerindex"))
        return spots, layout_of(flat=axis == "x", even=index == "even")  # in Tiled's own coordinates
    except _MISSHAPEN as error:
        cause = f"{type(error).__name__}: {str(error)[:100]}"
        raise BadInput(f"{path} is not a Tiled map that can be read ({cause}).", _SAVE_AGAIN) from None


def _load(path: Path, inputs: InputFiles) -> TiledNode:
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


def _from_xml(element: Element, depth: int = 0) -> TiledNode:
    """Convert an XML element to the shape that Tiled's JSON gives it."""
    limits.check(depth, limits.NESTING, "levels of nesting", "Flatten the map's groups.")
    node: TiledNode = dict(element.attrib)
    if element.tag in ("data", "chunk"):
        node["data"] = [each.get("gid", 0) for each in element.findall("tile")] or element.text
    for child in (each for each in element if each.tag != "tile" or "id" in each.attrib):
        inner = _from_xml(child, depth + 1)
        if child.tag in ("layer", "group"):
            kind = "group" if child.tag == "group" else "tilelayer"
            node.setdefault("layers", []).append(inner | {"type": kind})
        elif child.tag in _LISTS:
            node.setdefault(_LISTS[child.tag], []).append(inner)
        elif child.tag in ("data", "properties", "wangsets", "terraintypes"):
            node |= inner
        elif child.tag == "image":
            node["image"] = inner.get("source")
    return node


def _load_tileset(link: TiledNode, path: Path, inputs: InputFiles) -> TiledNode:
    """Load a tileset from the map, or from the file that it links to. A network share is never asked."""
    if not (source := link.get("source")):
        return link
    for each in (path.parent / source, path.parent / PureWindowsPath(source).name):
        if not source.startswith(("//", "\\\\")) and is_within_reach(each) and each.is_file():
            return _load(each, inputs)
    inputs.remarks.append(f"The tileset {source} is missing, so its terrains go by number.")
    return {}


def _tile_layers(group: TiledNode, hidden_too: bool) -> Iterator[TiledNode]:
    for layer in group.get("layers") or []:
        if hidden_too or layer.get("visible") not in (False, "0"):
            yield from [layer] if layer["type"] == "tilelayer" else _tile_layers(layer, hidden_too)


def _cells(tiled: TiledNode) -> Iterator[PlacedTile]:
    """Yield the placed tiles from the lowest layer up. Hidden layers count only if all are hidden."""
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


def _unpack(data: str | list[int], layer: TiledNode) -> Sequence[int | str]:
    if not isinstance(data, str):
        return data
    if layer.get("encoding") != "base64":
        return data.replace(",", " ").split()
    packing, raw, room = layer.get("compression"), b64decode(data), 4 * limits.CELLS + 4
    if packing and packing not in ("zlib", "gzip"):
        raise BadInput(f"The map's layers are packed with {packing}.", "In Tiled's map properties, choose CSV.")
    raw = zlib.decompressobj(wbits=47).decompress(raw, room) if packing else raw[:room]  # either header
    return struct.unpack(f"<{len(raw) // 4}I", raw)


def _spots(cells: Iterator[PlacedTile], tilesets: Tilesets, path: Path, inputs: InputFiles) -> list[Spot]:
    """Give each hex its best terrain name, the topmost of equals, or else its lowest tile's number."""
    stacks: dict[tuple[int, int], list[int]] = {}
    names: dict[int, TileNames] = {}
    for x, y, gid in cells:
        if gid not in names:
            first = max((each for each in tilesets if each <= gid), default=0)
            names[gid] = tilesets.get(first, {}).get(gid - first, {})
        stacks.setdefault((x, y), []).append(gid)
        limits.check(len(stacks), limits.TILES, "tiles on a map", "Use a part of it.")
    _drop_shared_class([names[gid] for gid in {stack[0] for stack in stacks.values()}])
    ranked = {gid: _best_name(each) for gid, each in names.items()}
    spots, rivals = [], Counter[str]()
    for (x, y), stack in stacks.items():
        named = [ranked[gid] for gid in reversed(stack)]
        terrain = max(named, key=lambda each: each[0])[1] or str(stack[0])
        rivals.update({f"{terrain}, not {name}": 1 for _, name in named if name and name != terrain})
        spots.append(Spot(f"{path}, tile {x},{y}", x, y, terrain[: limits.NAME]))
    if rivals:
        choices = some([f"{choice} ({count})" for choice, count in rivals.most_common()], 8)
        inputs.remarks.append(f"Where layers differ, the terrain is {choices}. Hide a layer to leave it out.")
    return spots


def _tile_names(tileset: TiledNode) -> dict[int, TileNames]:
    """Collect every possible terrain name of each tile in a tileset, by the tile's number."""
    tiles = tileset.get("tiles") or []
    numbered = tiles.items() if isinstance(tiles, dict) else ((tile["id"], tile) for tile in tiles)
    names = {int(number): _names(tile, tileset) for number, tile in numbered}
    for terrain_set in tileset.get("wangsets") or []:
        for tile in terrain_set.get("wangtiles") or []:
            if name := _commonest(tile["wangid"], terrain_set.get("colors") or [], first=1):
                names.setdefault(int(tile["tileid"]), {}).setdefault(NameSource.TERRAIN_SET, name)
    return names


def _drop_shared_class(ground: Sequence[TileNames]) -> None:
    """Drop a class that all the ground tiles share, such as Hex, if other names tell them apart."""
    others: list[TileNames] = [
        {source: name for source, name in names.items() if source != NameSource.CLASS} for names in ground
    ]
    classes = {names.get(NameSource.CLASS) for names in ground}
    if len(classes) == 1 and len(set(map(_best_name, others))) > 1:
        for names in ground:
            names.pop(NameSource.CLASS, None)


def _best_name(names: TileNames) -> tuple[int, str]:
    """Return the name from the best source, after that source's rank."""
    return max(names.items(), default=(0, ""))


def _names(tile: TiledNode, tileset: TiledNode) -> TileNames:
    texts = {key(name): text for name, text in _properties(tile) if text.strip()}
    likely = [*(texts[name] for name in _LIKELY_PROPERTIES if name in texts), *texts.values()]
    names = {
        NameSource.PICTURE: PureWindowsPath(tile.get("image") or "").stem,  # which reads either kind of slash
        NameSource.OTHER_PROPERTY: likely[0] if likely else "",
        NameSource.TERRAIN_SET: _commonest(tile.get("terrain") or [], tileset.get("terrains") or [], first=0),
        NameSource.CLASS: tile.get("class") or tile.get("type"),
        NameSource.TERRAIN_PROPERTY: next((texts[name] for name in _TERRAIN_PROPERTIES if name in texts), ""),
    }
    return {source: name for source, name in names.items() if name and isinstance(name, str)}


def _commonest(corners: str | list[int], terrains: list[TiledNode], first: int) -> str:
    """Find the terrain at most of a tile's corners and edges. Before Tiled 1.5, numbers start at 0."""
    names = {str(number): each.get("name") for number, each in enumerate(terrains, first)}
    numbers = corners.split(",") if isinstance(corners, str) else map(str, corners)
    counts = Counter(name for number in numbers if (name := names.get(number.strip())))
    return str(counts.most_common(1)[0][0]) if counts else ""


def _properties(node: TiledNode) -> Iterator[tuple[str, str]]:
    """Yield the name and the first text of each property that holds text."""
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
