"""The map, the stage and the score, as a terminal shows them."""

from pathlib import Path

import pytest

from ledger.boards.board import plains
from tests.projections.realms import campaign_on, contested, realm, regions
from tests.support.givens import monastery
from tests.support.table import Table


def test_the_map_has_real_hexes_with_names_owners_buildings_and_armies(tmp_path, campaign):
    table = Table("new X --size 3x2\njoin Red --capital A1 --mine B1\nplace Red A1 A1 A2")
    table.play("set-tile C2 --terrain sea --reason x").save(tmp_path / "x.campaign")
    assert campaign("map").out.splitlines()[:11] == [
        r"  _____         _____",
        r" /A1   \       /C1   \ "[:-1],
        r"/[R]CAP \_____/       \ "[:-1],
        r"\R#1 R#2/B1   \       /",
        r" \_____/[R]mine\_____/",
        r" /A2   \       /C2 ~~\ "[:-1],
        r"/  [R]  \_____/ ~~~~~ \ "[:-1],
        r"\  R#3  /B2   \       /",
        r" \_____/       \_____/",
        r"       \       /",
        r"        \_____/",
    ]


@pytest.mark.parametrize("layout", ["flat-even", "flat-odd", "pointy-even", "pointy-odd"])
def test_a_wide_map_fits_80_columns_with_every_tile(campaign, layout):
    campaign(f"new X --size 30x3 --layout {layout}")
    drawn = campaign("map").out
    assert max(map(len, drawn.splitlines())) <= 80
    assert all(tile["tile"] in drawn for tile in campaign("map --json").json["tiles"])


def test_owners_whose_names_begin_alike_get_different_letters(campaign):
    campaign("record -", stdin="new X\njoin Orcs --capital B2\njoin Ogres --capital F2\njoin Орда --capital B6")
    assert [line[:3] for line in campaign("map").out.splitlines() if "7 tiles" in line] == ["[O]", "[G]", "[Р]"]


def test_the_stage_is_drawn_at_any_past_moment(sample, campaign):
    sample("monastery")
    assert "No fight is open" in campaign("stage show", status=1).err
    drawn = campaign("stage show --at 54").out
    assert " 3 |     |     |     | ^!^ |  *  |     |" in drawn and "1 fighter out for good" in drawn


def test_the_score_shows_count_times_points(tmp_path, campaign):
    monastery().save(tmp_path / "x.campaign")
    lines = campaign("score").out.splitlines()
    assert max(map(len, lines)) <= 80 and any("fighters" in line and "3×4 = 12" in line for line in lines)


def test_regions_are_a_table_of_the_columns_that_say_something(tmp_path, campaign):
    contested(regions("Gate-Fen Fen-Ёлки", tags={"Fen": ("wet",)})).save(tmp_path / "x.campaign")
    lines = campaign("map").out.splitlines()
    assert [lines[0], *lines[2:]] == [
        "Region  Terrain  Owner  Building  Neighbours  Tags  At stake",
        "Gate    plains   Red    shrine    Fen",
        "Fen     plains   Blue             Gate, Ёлки  wet",
        "Ёлки    plains                    Fen               Red v Blue",
        "",
        "[R] Red: 1 region",
        "[B] Blue: 1 region",
    ]


def test_armies_stand_in_their_region_s_row(tmp_path, campaign):
    table = campaign_on(regions("Gate-Fen Fen-Ford"), "empires")
    table.play("join Red --capital Gate\nplace Red Fen Fen Gate").save(tmp_path / "x.campaign")
    assert "R#1 R#2" in next(line for line in campaign("map").out.splitlines() if line.startswith("Fen"))


@pytest.mark.parametrize("form", ["deck", "borders"])
def test_long_names_of_regions_fit_80_columns_unbroken(tmp_path, campaign, form):
    contested(board := realm(40, form)).save(tmp_path / "x.campaign")
    lines = campaign("map").out.splitlines()
    assert max(map(len, lines)) <= 80
    assert all(any(line.startswith(name) for line in lines) for name in board.terrain)


def test_hexes_show_a_club_s_building_and_a_stake(tmp_path, campaign):
    contested(plains("2x2")).save(tmp_path / "x.campaign")
    drawn = campaign("map").out
    assert all(text in drawn for text in ("[R]shri", " stake ", "shri shrine", "At stake: B1, Red v Blue."))
    assert "army" not in drawn


def test_why_says_what_to_ask_instead_of_a_team_or_part_of_a_name(campaign):
    Path("deck.csv").write_text("territory\nThe Great Sludge Sea\nTunnels", encoding="utf-8")
    campaign("new Turf --rules territories --map deck.csv")
    campaign("join Red --team Law")
    assert "Ask about its players: Red." in campaign("why law", status=1).err
    assert "Did you mean The Great Sludge Sea?" in campaign("why sludge", status=1).err


def test_why_says_where_an_award_comes_from(campaign):
    campaign("new Cup --rules league --set awards.Keenest=played")
    assert "Keenest is an award, for the highest of: played" in campaign("why keenest", status=1).err


def test_diff_tells_a_reader_that_a_row_is_points_and_keeps_its_key_for_a_script(sample, campaign):
    sample("league")
    assert "Dwarfs: points for wins: 0 → 3" in campaign("diff 5 9").out
    assert "Dwarfs: wins" in [each["subject"] for each in campaign("diff 5 9 --json").json["score"]]
