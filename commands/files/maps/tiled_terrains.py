"""Chooses which of the many names in a Tiled map is a hex's terrain."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import PureWindowsPath
from typing import Any

from ledger.words.text import key

TiledNode = dict[str, Any]


class NameSource(IntEnum):
    """Ranks the places that a name may come from. A later one beats an earlier, on any layer."""

    PICTURE = 1
    OTHER_PROPERTY = 2
    TERRAIN_SET = 3
    CLASS = 4
    TERRAIN_PROPERTY = 5


TileNames = dict[NameSource, str]

_TERRAIN_PROPERTIES = ("terrain", "terrain type", "terrain_type", "terraintype", "biome", "местность")
_LIKELY_PROPERTIES = ("type", "kind", "name")


def tile_names(tileset: TiledNode) -> dict[int, TileNames]:
    """Collect every possible terrain name of each tile in a tileset, by the tile's number."""
    tiles = tileset.get("tiles") or []
    numbered = tiles.items() if isinstance(tiles, dict) else ((tile["id"], tile) for tile in tiles)
    names = {int(number): _names(tile, tileset) for number, tile in numbered}
    for terrain_set in tileset.get("wangsets") or []:
        for tile in terrain_set.get("wangtiles") or []:
            if name := _commonest(tile["wangid"], terrain_set.get("colors") or [], first=1):
                names.setdefault(int(tile["tileid"]), {}).setdefault(NameSource.TERRAIN_SET, name)
    return names


def drop_shared_class(ground: Sequence[TileNames]) -> None:
    """Drop a class that all the ground tiles share, such as Hex, if other names tell them apart."""
    others: list[TileNames] = [
        {source: name for source, name in names.items() if source != NameSource.CLASS} for names in ground
    ]
    if (
        len({names.get(NameSource.CLASS) for names in ground}) == 1
        and len({best_name(each) for each in others}) > 1
    ):
        for names in ground:
            names.pop(NameSource.CLASS, None)


def best_name(names: TileNames) -> tuple[int, str]:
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
