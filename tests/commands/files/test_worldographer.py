import gzip
from pathlib import Path

import pytest

from commands.files.maps.reading import read_map
from commands.files.text import InputFiles
from ledger import limits
from ledger.errors import BadInput


def wxx(more="", shape="COLUMNS", version="1.1", wide=3, before=""):
    columns = "".join(f"<tilerow>\n{a}\t1\t0\tZ\n{b}\t1\t0\tZ\n</tilerow>" for a, b in ("01", "22", "10"))
    text = (
        f"\ufeff<?xml version='{version}' encoding='utf-16'?>{before}<map hexOrientation='{shape}'>"
        "<terrainmap>Blank\t0\tClassic/Water Sea\t1\tHills\t2</terrainmap>"
        "<maplayer name='Top'/><maplayer name='Off' isVisible='false'/><maplayer name='Terrain Land'/>"
        f"<maplayer name='Below'/><tiles viewLevel='WORLD' tilesWide='{wide}' tilesHigh='2'>{columns}</tiles>"
        f"{more}</map>"
    )
    return gzip.compress(text.encode("utf-16-be"))


def read(data):
    Path("map.wxx").write_bytes(data)
    return read_map(Path("map.wxx"), InputFiles())


def at(x, y):
    return f"<location viewLevel='WORLD' x='{x}' y='{y}'/>"


@pytest.mark.parametrize(
    ("shape", "version", "layout", "b2"),
    [("COLUMNS", "1.1", "flat-even", (375, 600)), ("ROWS", "1.0", "pointy-even", (600, 375))],
)
def test_terrain_and_labels_are_read_but_not_the_referees_secrets(shape, version, layout, b2):
    board = read(
        wxx(
            f"<features><feature>{at(*b2)}<label>{at(0, 0)}Острог</label></feature>"
            f"<feature isGMOnly='true'>{at(150, 150)}<label>Lair</label></feature></features>"
            f"<labels><label>{at(200, 90)}Old&#10;Mill</label><label>{at(-900, 0)}Title</label></labels>",
            shape,
            version,
        )
    )
    assert list(board.terrain.values()) == ["plains", "water sea", "hills", "hills", "water sea", "plains"]
    assert (board.layout, board.labels) == (layout, {"A1": "Old Mill", "B2": "Острог"})


@pytest.mark.parametrize(("layer", "terrain"), [("Top", "swamp"), ("Off", "hills"), ("Below", "hills")])
def test_terrain_on_a_layer_counts_if_it_shows(layer, terrain):
    extra = f"<mapLayer name='{layer}'><terrainAndLocation name='Classic/Swamp' location='225,150'/></mapLayer>"
    assert read(wxx(f"<extraTerrain>{extra}</extraTerrain>")).terrain["B1"] == terrain


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: wxx()[:-20], "cut short"),
        (lambda: wxx(wide=4), "don't fill 4x2"),
        (lambda: wxx(wide=9999), "10,000 tiles"),
        (lambda: wxx(shape="SQUARE"), "not a hex map"),
        (lambda: wxx(before='<!DOCTYPE map [<!ENTITY a "b">]>'), "entities"),
        (lambda: wxx(f"<labels><label>{at('inf', 'nan')}Far</label></labels>"), "can be read"),
        (lambda: gzip.compress(bytes(limits.WORKBOOK_BYTES + 9), 1), "20 MB"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused(data, cause):
    with pytest.raises(BadInput, match=cause):
        read(data())
