"""Makes a Tiled file safe to hand to a parser that trusts its input.

The copy has no XML entities, no compressed data, no deep nesting and no links to other files. It keeps
only what names a tile: the tile layers, and each tile's class, properties and picture.
"""

import json
import re
import struct
import zlib
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from commands.files.text import InputFiles, read_text
from commands.settings.overlay import check_nesting
from ledger import limits
from ledger.errors import BadInput
from ledger.words.text import key

Json = dict[str, Any]

# Keys that the parser insists on, and that say nothing about tiles.
_MAP_FILLER = {"nextobjectid": 1, "renderorder": "right-down", "tileheight": 1, "tilewidth": 1, "version": "1"}
_TILESET_FILLER = {"name": "", "tilecount": 0, "tilewidth": 1, "tileheight": 1, "spacing": 0, "margin": 0}
_LAYER_FILLER = {"name": "", "opacity": 1, "x": 0, "y": 0}


def _from_xml(element: Element, depth: int = 0) -> Json:
    """An element in the shape that Tiled's JSON gives it."""
    limits.check(depth, limits.NESTING, "levels of nesting", "Flatten the map's groups.")
    node: Json = dict(element.attrib)
    children = [
        (child, _from_xml(child, depth + 1)) for child in element if child.tag != "tile" or "id" in child.attrib
    ]
    kinds = {"layer": "tilelayer", "group": "group"}
    node["layers"] = [each | {"type": kinds[child.tag]} for child, each in children if child.tag in kinds]
    for tag in ("tileset", "tile", "chunk", "property"):
        node["properties" if tag == "property" else f"{tag}s"] = [
            each for child, each in children if child.tag == tag
        ]
    if element.tag in ("data", "chunk"):
        node["data"] = [each.get("gid", 0) for each in element.findall("tile")] or element.text or ""
    for child, each in children:
        if child.tag == "data":
            node |= {name: each.get(name) for name in ("encoding", "compression", "chunks", "data")}
        elif child.tag == "properties":
            node["properties"] = each["properties"]
        elif child.tag == "image":
            node["image"] = each.get("source")
    return node


def _load(path: Path, inputs: InputFiles) -> Json:
    text = read_text(path, inputs).lstrip()
    limits.check(
        text.count("<") + text.count(","), 2 * limits.CELLS, "items in a Tiled file", "Crop the map in Tiled."
    )
    try:
        if text.startswith("<"):
            return _from_xml(fromstring(re.sub(r"^<\?xml[^>]*>", "", text)))
        check_nesting(text)
        return dict(json.loads(text))
    except DefusedXmlException:
        raise BadInput(
            f"{path} uses XML entities, which are not allowed.", "Save it again from Tiled."
        ) from None
    except (ParseError, json.JSONDecodeError) as error:
        raise BadInput(f"{path} is not a Tiled file: {error}.", "Save it again from Tiled.") from None


def _texts(value: Any) -> Iterator[str]:
    """The words in a property, however deep in a custom class they lie."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for each in value.values():
            yield from _texts(each)


def _properties(node: Json) -> Iterator[tuple[str, str]]:
    found = node.get("properties") or []
    for each in (
        [{"name": name, "value": value} for name, value in found.items()] if isinstance(found, dict) else found
    ):
        if each.get("type", "string") in ("string", "class"):
            inner = (text for _, text in _properties(each))
            yield from ((str(each["name"]), text) for text in [*_texts(each.get("value")), *inner][:1])


def _tileset(link: Json, path: Path, inputs: InputFiles) -> Json:
    tileset = link
    if source := link.get("source"):
        beside = [path.parent / source, path.parent / re.split(r"[\\/]", source)[-1]]
        found = next(
            (each for each in beside if not source.startswith(("//", "\\\\")) and each.is_file()), None
        )
        if found is None:
            inputs.remarks.append(f"The tileset {source} is missing, so its terrains go by number.")
        tileset = _load(found, inputs) if found else {}
    tiles = tileset.get("tiles") or []
    kept = [
        {
            "id": int(tile["id"]),
            "class": tile.get("class") or tile.get("type"),
            "image": tile.get("image"),
            "properties": dict(_properties(tile)),
        }
        for tile in (
            [each | {"id": name} for name, each in tiles.items()] if isinstance(tiles, dict) else tiles
        )
    ]
    return _TILESET_FILLER | {"firstgid": int(link["firstgid"]), "tiles": kept}


class _Unpacker:
    def __init__(self) -> None:
        self.cells = 0

    def layers(self, layers: list[Json]) -> list[Json]:
        kept = []
        for layer in layers:
            common = _LAYER_FILLER | {
                "type": layer["type"],
                "visible": layer.get("visible") not in (False, "0"),
            }
            if layer["type"] == "group":
                kept.append(common | {"layers": self.layers(layer.get("layers") or [])})
            elif layer["type"] == "tilelayer":
                chunks = [
                    self._chunk(each, layer) for each in layer.get("chunks") or [layer | {"x": 0, "y": 0}]
                ]
                kept.append(common | {"width": 1, "height": 1, "chunks": chunks})
        return kept

    def _chunk(self, chunk: Json, layer: Json) -> Json:
        data = chunk.get("data") or []
        if isinstance(data, str) and layer.get("encoding") == "base64":
            data = self._unpack(b64decode(data), layer.get("compression"))
        elif isinstance(data, str):
            data = data.replace(",", " ").split()
        self.cells += len(data)
        limits.check(self.cells, limits.CELLS, "cells in a map's layers", "Crop the map in Tiled.")
        box = {name: int(chunk[name]) for name in ("x", "y", "width", "height")}
        if data and len(data) != box["width"] * box["height"]:
            raise ValueError(f"a layer of {box['width']}x{box['height']} holds {len(data)} tiles")
        return box | {"data": [int(gid) for gid in data]}

    def _unpack(self, packed: bytes, compression: str | None) -> tuple[int, ...]:
        if compression and compression not in ("zlib", "gzip"):
            raise BadInput(
                f"The map's layers are packed with {compression}.", "In Tiled's map properties, choose CSV."
            )
        room = 4 * limits.CELLS + 4
        raw = (
            zlib.decompressobj(wbits=47).decompress(packed, room) if compression else packed[:room]
        )  # either header
        return struct.unpack(f"<{len(raw) // 4}I", raw)


def safe_copy(path: Path, inputs: InputFiles, folder: Path) -> Path:
    source = _load(path, inputs)
    if "orientation" not in source:
        raise BadInput(f"{path} is not a Tiled map.", "Give the map itself (.tmx or .tmj), not its tileset.")
    links = source.get("tilesets") or []
    limits.check(len(links), 200, "tilesets", "Remove those that the map doesn't use.")
    copy: Json = _MAP_FILLER | {
        name: key(source.get(name) or "") for name in ("orientation", "staggeraxis", "staggerindex")
    }
    copy |= {"width": 1, "height": 1, "layers": _Unpacker().layers(source["layers"])}
    copy["tilesets"] = [_tileset(link, path, inputs) for link in links]
    (folder / "map.json").write_text(json.dumps(copy), encoding="utf-8")
    return folder / "map.json"
