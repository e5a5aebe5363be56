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
from projections.output.maps.shapes.hexes import RADIUS, HexGrid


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


def test_a_sheets_tile_that_disagrees_with_itself_is_refused_with_both_rows(campaign):
    Path("map.csv").write_text("tile,terrain\n0101,forest\n0101,sea\n01x2,hills")
    errors = campaign("new X --map map.csv", status=2).err
    assert all(f"row {number}" in errors for number in (2, 3, 4))


def test_text_mapper_lines_for_one_hex_add_their_words():
    read = board("map.txt", '0101 green\n0101 Forest "Mill"\n0101 green\n0102 dust\n0102 "Camp"')
    assert (read.terrain, read.labels) == ({"A1": "green forest", "A2": "dust"}, {"A1": "Mill", "A2": "Camp"})


@pytest.mark.parametrize(
    ("options", "layout"),
    [
        ("# option horizontal", "flat-even"),
        ("option swap-even-odd", "flat-odd"),
        ("option horizontal", "pointy-even"),
        (" Option  horizontal\noption swap–even–odd", "pointy-odd"),
    ],
)
def test_text_mapper_options_set_the_layout(options, layout):
    assert board("map.txt", f"0101 hills\n{options}").layout == layout


def test_a_text_mapper_file_that_may_be_square_gets_a_warning(campaign):
    Path("map.txt").write_text("include contrib/gridmapper.txt\n0101 empty")
    assert "may be a square grid" in campaign("new X --map map.txt").out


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
    drawn = {number: HexGrid(read).centres[tile] for tile, number in read.terrain.items()}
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
        {"firstgid": 5, "tiles": {"0": {"class": "hills"}}},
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


SEA = [{"name": "Terrain", "value": "sea"}]


@pytest.mark.parametrize(
    ("tiles", "layers", "terrains"),
    [
        ([{"type": "Hex", "properties": SEA}], [(1,)], ["sea"]),
        ([{"type": "sea"}, {"image": "ship.png"}], [(1, 0), (2, 2)], ["sea", "ship"]),
        ([{"properties": SEA}, {"type": "ship"}], [(1,), (2,)], ["sea"]),
        (
            [{"type": "Hex", "image": "a\\sea.png"}, {"type": "Hex", "image": "fen.png"}],
            [(1, 2)],
            ["sea", "fen"],
        ),
        ([{"type": "sea", "image": "wave.png"}, {"image": "fen.png"}], [(1, 2)], ["sea", "fen"]),
    ],
)
def test_a_tiled_sea_stays_a_sea(tiles, layers, terrains):
    tilesets = [{"firstgid": 1, "tiles": dict(enumerate(tiles))}]
    read = board("map.tmj", hex_map(*(row(*gids) for gids in layers), tilesets=tilesets))
    assert list(read.terrain.values()) == terrains


@pytest.mark.parametrize(
    "tileset",
    [
        '<wangsets><wangset><wangcolor name="Fen"/><wangcolor name="Sea"/><wangtile tileid="0" '
        'wangid="0,1,0,2,0,2,0,2"/><wangtile tileid="1" wangid="0,1,0,1,0,0,0,0"/></wangset></wangsets>',
        '<terraintypes><terrain name="Fen"/><terrain name="Sea"/></terraintypes>'
        '<tile id="0" terrain="0,1,1,1"/><tile id="1" terrain="0,,,0"/>',
    ],
)
def test_a_tiled_terrain_set_names_a_tile_by_most_of_its_corners(tileset):
    read = board(
        "map.tmx",
        f'<map orientation="hexagonal"><tileset firstgid="1">{tileset}</tileset>'
        '<layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>',
    )
    assert read.terrain == {"A1": "sea", "B1": "fen"}


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("map.png", b"\x89PNG\r\n", "a picture"),
        ("map.csv", b"\xff\xd8\xff\xe0", "a picture"),
        ("map.xml", b'<?xml version="1.0"?>\n<svg>', "a picture"),
        ("map", b"%PDF-1.7", "a PDF"),
        ("map.hxm", b"\xac\xed", "Hexographer"),
        ("map.ink", b"\x1f\x8b", "Inkarnate"),
        ("map.wonderdraft_map", b"GCPF", "Wonderdraft"),
        ("realm.map", b"1.99|See azgaar.github.io|2024", "Azgaar"),
        ("realm.json", b'{"info": {"description": "Azgaar"}}', "Azgaar"),
        ("realm.json", b'{"scene": {}}', "not a Tiled map"),
        ("realm.gz", gzip.compress(b"words"), "not a Worldographer map"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_format_that_is_not_read_is_named_with_the_way_in(campaign, name, content, called):
    Path(name).write_bytes(content)
    said = " ".join(campaign(f"new X --map {name}", status=2).err.split())
    assert called in said and "draw-map" in said and "sheet" in said
