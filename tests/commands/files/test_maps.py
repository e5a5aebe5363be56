import base64
import gzip
import json
import math
import struct
from itertools import combinations, product
from pathlib import Path

import pytest
from openpyxl import Workbook

from commands.files.maps.reading import read_map
from commands.files.text import InputFiles
from projections.land.shapes.hexes import RADIUS, Grid


def board(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return read_map(Path(name), InputFiles())


def borders(board):
    terrain = board.terrain
    return {frozenset((terrain[tile], terrain[each])) for tile in terrain for each in board.neighbours(tile)}


def test_text_mapper_paths_styles_and_includes_are_not_tiles():
    read = board(
        "map.txt",
        '# a map\ninclude https://example.org/style.txt\nforest attributes fill="green"\n'
        '0101 light-green forest "Old Mill" 20\n0102 Sea\n0101-0102 river\n0102 sea\n',
    )
    assert (read.terrain, read.labels) == ({"A1": "light-green forest", "A2": "sea"}, {"A1": "Old Mill"})


def test_a_tile_that_disagrees_with_itself_is_refused_with_both_lines(campaign):
    Path("map.txt").write_text("0101 forest\n0101 sea\n01x2 hills")
    errors = campaign("new X --map map.txt", status=2).err
    assert all(f"line {number}" in errors for number in (1, 2, 3))


def test_a_map_that_starts_at_zero_keeps_its_neighbours():
    assert borders(board("map.txt", "0000 a\n0100 b\n0101 c\n0001 d")) == set(
        map(frozenset, ["ab", "ac", "ad", "bc", "cd"])
    )


def test_new_says_what_it_read(campaign):
    book = Workbook()
    for row in (["Hex", "Terrain", "Name"], [101, "forest", "Old Mill"], ["A2", "deep sea"]):
        book.active.append(row)
    book.save("map.xlsx")
    said = campaign("new X --map map.xlsx").out
    assert "2 tiles, 1 border" in said and "Impassable: deep sea (1)" in said


def tiled_centre(x, y, axis, index):
    """Where Tiled itself draws a tile whose neighbours are 1 away."""
    shift = ((x if axis == "x" else y) % 2 == (index == "odd")) / 2
    return (x * math.sqrt(0.75), y + shift) if axis == "x" else (x + shift, y * math.sqrt(0.75))


def tiled_file(kind, axis, index, left, top):
    """Twelve tiles, numbered from 1. The first is flipped, which sets a high bit."""
    gids, infinite = [0x80000001, *range(2, 13)], (left, top) != (0, 0)
    box = {"x": left, "y": top, "width": 4, "height": 3}
    if kind == "tmj":
        layer = {"type": "tilelayer"} | (
            {"chunks": [box | {"data": gids}]} if infinite else box | {"data": gids}
        )
        return json.dumps(
            {"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index, "layers": [layer]}
        )
    data = base64.b64encode(gzip.compress(struct.pack("<12I", *gids))).decode()
    data = f'<chunk x="{left}" y="{top}" width="4" height="3">{data}</chunk>' if infinite else data
    return (
        f'<map orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}"><layer width="4" height="3">'
        f'<data encoding="base64" compression="gzip">{data}</data></layer></map>'
    )


@pytest.mark.parametrize(
    ("kind", "axis", "index", "corner"),
    list(product(["tmx", "tmj"], "xy", ["odd", "even"], [(0, 0), (-3, -1)])),
)
def test_tiled_neighbours_are_right_and_the_drawing_matches(kind, axis, index, corner):
    read = board(f"map.{kind}", tiled_file(kind, axis, index, *corner))
    centres = {str(n + 1): tiled_centre(corner[0] + n % 4, corner[1] + n // 4, axis, index) for n in range(12)}
    touching = {
        frozenset(pair) for pair in combinations(centres, 2) if math.dist(*map(centres.get, pair)) < 1.1
    }
    assert (borders(read), read.terrain["A1"]) == (touching, "1")
    drawn = {number: Grid(read).centre(tile) for tile, number in read.terrain.items()}
    assert touching == {
        frozenset(pair) for pair in combinations(drawn, 2) if math.dist(*map(drawn.get, pair)) < 2 * RADIUS
    }


def test_a_tiled_terrain_is_its_class_a_property_its_picture_or_its_number():
    Path("tiles.tsx").write_text(
        '<tileset><tile id="0" class="Forest"/><tile id="2"><image source="art/hills.png"/></tile>'
        '<tile id="1"><properties><property name="terrain" value="sea"/></properties></tile></tileset>'
    )
    read = board(
        "map.tmx",
        '<map orientation="hexagonal"><tileset firstgid="1" source="tiles.tsx"/>'
        '<layer width="5" height="1"><data encoding="csv">1,2,3,4,0</data></layer></map>',
    )
    assert read.terrain == {"A1": "forest", "B1": "sea", "C1": "hills", "D1": "4"}


def test_a_square_tiled_map_is_refused(campaign):
    Path("map.tmx").write_text('<map orientation="orthogonal"/>')
    assert "not a hex map" in campaign("new X --map map.tmx", status=2).err


def hex_map(*layers, **more):
    return json.dumps({"orientation": "hexagonal", "layers": layers} | more)


def row(*gids, **more):
    return {"type": "tilelayer", "width": len(gids), "height": 1, "data": gids} | more


def test_the_topmost_visible_tiled_layer_that_names_a_terrain_gives_it():
    tilesets = [
        {"firstgid": 1, "tiles": [{"id": 0, "type": "sea"}]},
        {"firstgid": 5, "tiles": {"0": {"image": "art\\hills.png"}}},
    ]
    shown = {"type": "group", "layers": [row(5, 9, 9)]}
    hidden = {"type": "group", "visible": False, "layers": [row(1, 5, 5, 5)]}
    read = board("map.tmj", hex_map(row(1, 1, 2), shown, hidden, {"type": "objectgroup"}, tilesets=tilesets))
    assert read.terrain == {"A1": "hills", "B1": "sea", "C1": "2"}
    assert board("map.tmj", hex_map(row(7, visible=False))).terrain == {"A1": "7"}


@pytest.mark.parametrize(
    ("layer", "cause"),
    [
        (row(1, 2, width=3), "3x1 holds 2"),
        (row(1, data="AAAA", encoding="base64", compression="zstd"), "choose CSV"),
        (row(1, data="AAAA", encoding="base64", compression="zlib"), "Save it again"),
        (row(1, data="AAAA", encoding="base64"), "Save it again"),
        (row(math.inf), "Save it again"),
    ],
)
def test_a_tiled_layer_that_cannot_be_read_is_refused(campaign, layer, cause):
    Path("map.tmj").write_text(hex_map(layer))
    assert cause in campaign("new X --map map.tmj", status=2).err
