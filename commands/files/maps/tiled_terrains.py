"""Which of the many names in a Tiled map is a hex's terrain."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import PureWindowsPath
from typing import Any

from ledger.words.text import key

Json = dict[str, Any]


class Source(IntEnum):
    """Where a name comes from. A later one beats an earlier, on any layer."""

    PICTURE = 1
    OTHER_PROPERTY = 2
    TERRAIN_SET = 3
    CLASS = 4
    TERRAIN_PROPERTY = 5


Names = dict[Source, str]

_TERRAIN_PROPERTIES = ("terrain", "terrain type", "terrain_type", "terraintype", "biome", "местность")
_LIKELY_PROPERTIES = ("type", "kind", "name")


def tile_names(tileset: Json) -> dict[int, Names]:
    tiles = tileset.get("tiles") or []
    numbered = tiles.items() if isinstance(tiles, dict) else ((tile["id"], tile) for tile in tiles)
    names = {int(number): _names(tile, tileset) for number, tile in numbered}
    for terrain_set in tileset.get("wangsets") or []:
        for tile in terrain_set.get("wangtiles") or []:
            if name := _commonest(tile["wangid"], terrain_set.get("colors") or [], first=1):
                names.setdefault(int(tile["tileid"]), {}).setdefault(Source.TERRAIN_SET, name)
    return names


def drop_shared_class(ground: Sequence[Names]) -> None:
    """A class that all the ground has, such as Hex, is no terrain if other names tell its tiles apart."""
    others: list[Names] = [
        {source: name for source, name in names.items() if source != Source.CLASS} for names in ground
    ]
    if len({names.get(Source.CLASS) for names in ground}) == 1 and len({best(each) for each in others}) > 1:
        for names in ground:
            names.pop(Source.CLASS, None)


def best(names: Names) -> tuple[int, str]:
    return max(names.items(), default=(0, ""))


def _names(tile: Json, tileset: Json) -> Names:
    texts = {key(name): text for name, text in _properties(tile) if text.strip()}
    likely = [*(texts[name] for name in _LIKELY_PROPERTIES if name in texts), *texts.values()]
    names = {
        Source.PICTURE: PureWindowsPath(tile.get("image") or "").stem,  # which reads either kind of slash
        Source.OTHER_PROPERTY: likely[0] if likely else "",
        Source.TERRAIN_SET: _commonest(tile.get("terrain") or [], tileset.get("terrains") or [], first=0),
        Source.CLASS: tile.get("class") or tile.get("type"),
        Source.TERRAIN_PROPERTY: next((texts[name] for name in _TERRAIN_PROPERTIES if name in texts), ""),
    }
    return {source: name for source, name in names.items() if name and isinstance(name, str)}


def _commonest(corners: str | list[int], terrains: list[Json], first: int) -> str:
    """The terrain at most of a tile's corners and edges. Before Tiled 1.5, they are numbered from 0."""
    names = {str(number): each.get("name") for number, each in enumerate(terrains, first)}
    numbers = corners.split(",") if isinstance(corners, str) else map(str, corners)
    counts = Counter(name for number in numbers if (name := names.get(number.strip())))
    return str(counts.most_common(1)[0][0]) if counts else ""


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
