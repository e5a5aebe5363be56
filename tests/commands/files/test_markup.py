"""The map file that the page of `draw-map` saves, and the command that writes that page."""

import json
from pathlib import Path

import pytest

from commands.files.maps.markup import read_markup
from commands.files.text import InputFiles
from ledger.errors import LedgerError

FORD, KEEP = {"name": "Ford", "at": [10, 20]}, {"name": "Keep", "at": [30, 40]}
GRID = {"layout": "flat-even", "columns": 3, "rows": 2, "anchors": ["A1", "C2"], "centres": [[5, 5], [35, 22]]}


def read(inputs=None, **fields):
    whole = {"campaign-ledger-map": 1, "kind": "regions", "regions": [FORD, KEEP]} | fields
    Path("map.json").write_text(json.dumps(whole))
    return read_markup(Path("map.json"), inputs or InputFiles())


def test_a_border_runs_both_ways_and_an_unfinished_outline_is_passed_over():
    inputs = InputFiles()
    board, picture = read(inputs, regions=[FORD | {"outline": [[1, 2]]}, KEEP], borders=[[1, 0]])
    assert board.borders == {"Ford": ("Keep",), "Keep": ("Ford",)}
    assert (board.points["Keep"], board.outlines, picture) == ((30, 40), {}, None)
    assert inputs.remarks == ['Passed over the unfinished outline of "Ford".']


def test_paint_beyond_a_grid_that_shrank_is_no_part_of_the_map():
    board, _ = read(kind="hexes", grid=GRID | {"terrain": {"B1": "sea", "H9": "sea"}, "erased": ["A1", "A2"]})
    assert board.terrain == {"B1": "sea", "B2": "plains", "C1": "plains", "C2": "plains"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"campaign-ledger-map": 3, "rivers": []}, "newer release"),
        ({"rivers": []}, "changed by hand"),
        ({"regions": []}, "no regions yet"),
        ({"regions": [FORD, KEEP | {"name": " "}], "borders": [[0, 1]]}, "region 2 has no name"),
        ({"regions": [FORD, KEEP | {"name": "FORD"}]}, "repeats"),
        ({"regions": [FORD | {"at": [1e300, 0]}]}, "changed by hand"),
        ({"borders": [[0, 2]]}, "isn't there"),
        ({"borders": [[0, -1]]}, "changed by hand"),
        ({"picture": "data:image/png;base64,?"}, "damaged"),
        ({"picture": "data:image/png;base64,AAAA"}, "not a PNG"),
        ({"kind": "hexes", "grid": GRID | {"centres": [[5, 5]]}}, "isn't lined up"),
        ({"kind": "hexes", "grid": GRID | {"anchors": ["A1", "A1"]}}, "isn't lined up"),
        ({"kind": "hexes", "grid": GRID | {"columns": 10**9}}, "over the limit"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(fields, cause):
    with pytest.raises(LedgerError, match=cause):
        read(**fields)


def test_the_page_needs_no_ledger_and_replaces_nothing_of_the_referees(campaign):
    Path("draw-map.html").write_text("my notes")
    assert "kept as draw-map-kept.html" in campaign("draw-map").out
    assert Path("draw-map-kept.html").read_text() == "my notes"
    assert "kept" not in campaign("draw-map").out


def test_a_picture_given_as_the_pages_name_is_left_alone(campaign):
    Path("island.png").write_bytes(b"paint")
    assert "choose your picture in the page" in campaign("draw-map island.png", status=2).err
    assert Path("island.png").read_bytes() == b"paint"


def test_among_several_ledgers_the_page_has_the_named_ones_map_or_says_how_to_name_it(campaign):
    campaign("new North --size 2x2")
    campaign("new South --size 2x2")
    assert "--file" in campaign("draw-map").err
    assert "South" not in Path("draw-map.html").read_text(encoding="utf-8")
    assert "mend the campaign's map" in campaign("draw-map --file South.campaign").out
    assert '"file":"South.campaign"' in Path("draw-map.html").read_text(encoding="utf-8")
