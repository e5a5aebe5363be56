import random
from pathlib import Path

import pytest
from msgspec import structs
from openpyxl import Workbook

from commands.files.maps.list_cells import read_neighbours
from commands.files.maps.reading import read_map
from commands.files.maps.regions import Region, board_of_regions
from commands.files.play.side_files import with_side_files
from commands.files.text import InputFiles
from ledger.errors import LedgerError
from tests.support.table import Table


def read(text, name="map.csv"):
    Path(name).write_text(text, encoding="utf-8")
    inputs = InputFiles()
    return read_map(Path(name), inputs), " ".join(inputs.remarks)


@pytest.mark.parametrize(
    "text",
    [
        'Region,Neighbours\nFord,"Moor, keep"\nMoor,-\nKeep,none',
        "Our map\n\nTerritory,Neighbors\nFord,Moor; Keep.\nMoor,Ford\nKeep,",
        'Name,Adjacent\nFord,"Moor\nKeep"\nMoor,\nKeep,',
        "Регион;Соседи\nFord;Moor,Keep\nMoor;нет\nKeep;",
        "Province\tBorders\nFord\tMoor, Keep, Ford\nMoor\nKeep",
        "Zone,Borders\nFord,Moor; Keep\nMoor,\nKeep,",
        "Area,Name,Borders\n12,Ford,Moor; Keep\n30,Moor,\n7,Keep,",
        "Region,Neighbour 1,Neighbour 2\nFord,Moor,Keep\nMoor,,\nKeep,,",
        "region,neighbours\nFord,Moor,Keep\nMoor\nKeep",
        "Region,Territory,Borders\nNorth,Ford,Moor\nNorth,Moor,\nSouth,Keep,Ford",
    ],
)
@pytest.mark.parametrize("name", ["map.csv", "map.txt"])
def test_borders_run_both_ways_however_the_sheet_lists_them(text, name):
    board, _ = read(text, name)
    assert board.borders == {"Ford": ("Moor", "Keep"), "Moor": ("Ford",), "Keep": ("Ford",)}
    assert list(board.terrain.items()) == [("Ford", "plains"), ("Moor", "plains"), ("Keep", "plains")]


def test_a_workbook_keeps_a_cells_lines_apart():
    book = Workbook()
    for row in (["Region", "Neighbours", "Tags"], [1, "2\n3", "old\nport"], [2], [3]):
        book.active.append(row)
    book.save("map.xlsx")
    board = read_map(Path("map.xlsx"), InputFiles())
    assert (board.neighbours("1"), board.tags) == (["2", "3"], {"1": ("old", "port")})


@pytest.mark.parametrize("x", ["1,080.5", "1.080,5", "１０８０．５"])
def test_a_position_is_read_as_spreadsheets_write_it(x):
    assert read(f"region;x;y\nFord;{x};2\nMoor;-;n/a")[0].points == {"Ford": (1080.5, 2)}


def test_a_full_stop_is_no_part_of_a_tag():
    assert read("region;tags\nFord;old, port.")[0].tags == {"Ford": ("old", "port")}


def test_odd_names_are_names():
    board, _ = read("region;neighbours\nFord;Hold, Upper, none, =SUM(A1)\nHold, Upper;\nnone;\n=SUM(A1);")
    assert board.neighbours("Ford") == ["Hold, Upper", "none", "=SUM(A1)"]


def test_positions_may_have_decimal_commas():
    assert read("region;x;y\nFord;1,5;-2\nMoor;0;1 200,25")[0].points == {
        "Ford": (1.5, -2),
        "Moor": (0, 1200.25),
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("region,neighbours\nFord,Kings\nKingsmoot,", ["row 2", "Did you mean Kingsmoot"]),
        ("region\nFord\nMoor\nFORD", ["row 4", "row 2", "repeats"]),
        ("region,neighbours\nFord,\n,Ford", ["row 3", "no name"]),
        ("region,x,y\nFord,1,", ["row 2", "both x and y"]),
        ("region,x,y\nFord,1,1e999", ["row 2", "limit"]),
        ("region,neighbours,tags\nFord,Moor,Keep,old\nMoor\nKeep", ["row 2", "more cells"]),
        ("region,regions\nFord,Moor", ["could be under"]),
        ("region,neighbours\nFord,#REF!", ["row 2", "#REF!"]),
        ("region,neighbours", ["no regions"]),
    ],
)
def test_a_sheet_that_cannot_be_trusted_is_refused_with_its_row(text, words):
    with pytest.raises(LedgerError) as caught:
        read(text)
    said = " ".join(f"{each.message} {each.hint}" for each in getattr(caught.value, "errors", [caught.value]))
    assert [word for word in words if word not in said] == []


@pytest.mark.parametrize(
    ("text", "layout", "remark"),
    [
        ("region,neighbours\nFord,Moor\nMoor,\nIsle,", "regions", "no route leads to Isle"),
        ("region,neighbours\nFord,Ford", "regions", "with itself: Ford"),
        ("region,roads\nFord,Moor\nMoor,Ford", "regions", "neighbours=roads"),
        ("region,terrain\nA1,hills\nA2,sea", "regions", "If these are hexes"),
        ("hex,terrain,region\nA1,hills,North", "flat-even", "read as hexes"),
    ],
)
def test_what_may_be_a_slip_is_said(text, layout, remark):
    board, remarks = read(text)
    assert board.layout == layout and remark in remarks


def test_new_says_what_it_read(campaign):
    Path("deck.csv").write_text("Territory,Tags\nFord,old\nMoor,old")
    said = campaign("new X --rules territories --map deck.csv").out
    assert "a deck of 2 cards" in said and "Tags: old (2)" in said and "Impassable" not in said
    assert "no army can move" in campaign("new Y --map deck.csv --file y.campaign").out


def exported(text):
    read(text)
    step, files = next(iter(Table("new X --map map.csv").history.steps())), {}
    with_side_files(step, "out", files)
    return files["out.map.csv"]


def test_a_hex_sheet_keeps_its_tags_through_an_export():
    text = 'Ячейка;Местность;Название;Теги\nA1;лес;Мыс;"old, Port, OLD"\nA2;море;;'
    board = read(text)[0]
    assert board.tags == {"A1": ("old", "Port")} and read(exported(text))[0] == board


AWKWARD = [
    *["none", "Total", "region", "a", "b", "a, b", "a;b", "a|b", "# 1", "#N/A", "=SUM(A1)", "'=1", "+7", "@x"],
    *['"Pit"', '["a"]', "1E+03", "１２", "007", "```", "St. Ann.", "b\\", "Лес", "A1", "x" * 100],
]


@pytest.mark.parametrize("seed", range(8))
def test_an_export_keeps_regions_exactly(seed):
    chance = random.Random(seed)
    names = chance.sample(AWKWARD, len(AWKWARD))
    some = lambda: tuple(chance.sample(names, chance.randint(0, 3)))  # noqa: E731
    point = lambda: (chance.uniform(-1e3, 1e3), chance.choice([0, 1e-7, 1.125]))  # noqa: E731
    regions = [
        Region("", name, chance.choice(names), some(), some(), point(), (point(), point(), point()))
        for name in names
    ]
    board = board_of_regions(regions, Path(), InputFiles())
    step, files = next(iter(Table("new X").history.steps())), {}
    with_side_files(structs.replace(step, order=structs.replace(step.order, board=board)), "out", files)
    again = read(files["out.map.csv"])[0]
    assert again == board and list(again.terrain) == names


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Ford, Hold, Upper, Hold", ("Ford", "Hold, Upper", "Hold")),
        ("Hold,\nUpper\nFord", ("Hold, Upper", "Ford")),
        ("The\nOld\nWood; Ford", ("The Old Wood", "Ford")),
    ],
)
def test_a_known_name_may_span_separators(cell, names):
    assert read_neighbours(cell, frozenset({"ford", "hold", "hold, upper", "the old wood"})) == names
