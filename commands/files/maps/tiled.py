"""Tiled hex maps. pytiled-parser reads a copy that `tiled_safety` has checked and stripped."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pytiled_parser import Layer, LayerGroup, TiledMap, TileLayer, parse_map

from commands.files.maps.spots import Spot
from commands.files.maps.tiled_safety import safe_copy
from commands.files.text import InputFiles
from ledger import limits
from ledger.boards.hexes import Layout
from ledger.errors import BadInput, LedgerError
from ledger.words.text import key

_GID = 0x0FFFFFFF  # the top four bits say how the picture is flipped
_TERRAIN_PROPERTIES = ("terrain", "biome", "type", "kind", "name")


def read_tiled(path: Path, inputs: InputFiles) -> tuple[list[Spot], Layout]:
    try:
        with TemporaryDirectory() as folder:
            tiled = parse_map(safe_copy(path, inputs, Path(folder)))
        if tiled.orientation != "hexagonal":
            raise BadInput(
                f"{path} is {tiled.orientation}, not a hex map.", "In Tiled, choose Hexagonal (Staggered)."
            )
        return _spots(tiled, path), _layout(tiled)
    except LedgerError:
        raise
    except Exception as error:  # the parser lets a broken file raise anything
        cause = f"{type(error).__name__}: {str(error)[:100]}"
        raise BadInput(
            f"{path} is not a Tiled map that can be read ({cause}).", "Save it again from Tiled."
        ) from None


def _layout(tiled: TiledMap) -> Layout:
    """By Tiled's own coordinates, which `spots` then shifts to A1."""
    even = key(tiled.stagger_index or "odd") == "even"
    if key(tiled.stagger_axis or "y") == "x":
        return "flat-even" if even else "flat-odd"
    return "pointy-even" if even else "pointy-odd"


def _tile_layers(layers: Sequence[Layer], hidden_too: bool) -> Iterator[TileLayer]:
    for layer in layers:
        if isinstance(layer, LayerGroup) and (layer.visible or hidden_too):
            yield from _tile_layers(layer.layers or [], hidden_too)
        elif isinstance(layer, TileLayer) and (layer.visible or hidden_too):
            yield layer


def _cells(layer: TileLayer) -> Iterator[tuple[int, int, int]]:
    chunks = [(int(chunk.coordinates.x), int(chunk.coordinates.y), chunk.data) for chunk in layer.chunks or []]
    for left, top, rows in chunks or [(0, 0, layer.data or [])]:
        for y, row in enumerate(rows, top):
            yield from ((x, y, gid & _GID) for x, gid in enumerate(row, left) if gid & _GID)


def _terrain(tiled: TiledMap, gid: int) -> str | None:
    first = max((each for each in tiled.tilesets if each <= gid), default=None)
    tile = None if first is None else (tiled.tilesets[first].tiles or {}).get(gid - first)
    if tile is None:
        return None
    texts = {
        key(name): value
        for name, value in (tile.properties or {}).items()
        if isinstance(value, str) and value.strip()
    }
    named = (texts[name] for name in _TERRAIN_PROPERTIES if name in texts)
    image = re.split(r"[\\/]", tile.image.stem)[-1] if tile.image else None
    return tile.class_ or next(named, None) or next(iter(texts.values()), None) or image


def _spots(tiled: TiledMap, path: Path) -> list[Spot]:
    """A tile's terrain is the topmost that has a name; failing that, the number of the lowest."""
    spots: dict[tuple[int, int], Spot] = {}
    names: dict[int, str | None] = {}
    for layer in list(_tile_layers(tiled.layers, False)) or _tile_layers(tiled.layers, True):
        for x, y, gid in _cells(layer):
            if gid not in names:
                names[gid] = _terrain(tiled, gid)
            spot = spots.setdefault((x, y), Spot(f"{path}, tile {x},{y}", x, y, str(gid)))
            spot.terrain = (names[gid] or spot.terrain)[: limits.NAME]
            limits.check(len(spots), limits.TILES, "tiles on a map", "Use a part of it.")
    return list(spots.values())
