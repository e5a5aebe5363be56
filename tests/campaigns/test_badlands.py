import pytest

from tests.support.table import Table

ROLLS = [f"{tens},{units}" for tens in range(1, 7) for units in range(1, 7)]


def placed(blue="E2 E2 E2"):
    return Table(
        "new X --rules badlands --size 7x4\n"
        "join Red --capital B2 --mine B1\n"
        "join Blue --capital E2 --fortress D2\n"
        f"place Red B2 C2 C2\nplace Blue {blue}"
    )


def quiet():
    return placed().play("do Red event --dice 3,6\ndo Blue event --dice 3,6")


def test_each_player_owes_an_event_each_turn():
    table = quiet().play("roll-mines --dice 2\nend-turn\ndo Red event --dice 3,6\nroll-mines --dice 2")
    table.refuses("end-turn", "Blue owes event")


def test_the_events_have_a_row_and_a_text_for_each_roll():
    rows = placed().state.rules.tables["events"].rows
    assert [row.roll for row in rows] == [roll.replace(",", "") for roll in ROLLS]
    assert len({row.text for row in rows} - {""}) == 36


@pytest.mark.parametrize(
    ("roll", "choice", "tile", "after"),
    [
        ("1,2", "ruin", "B1", ("Red", None)),
        ("1,3", "revolt", "A2", (None, None)),
        ("5,5", "settlers", "A1", ("Red", None)),
        ("5,6", "masons", "A2", ("Red", "fortress")),
        ("6,1", "prospectors", "A2", ("Red", "mine")),
        ("6,2", "traders", "A2", ("Red", "city")),
    ],
)
def test_an_event_changes_the_map_with_no_ruling(roll, choice, tile, after):
    assert placed().play(f"do Red event --dice {roll}\ndo Red {choice} {tile}").tile(tile) == after


def test_settlers_are_not_offered_water(tmp_path):
    (tmp_path / "map.txt").write_text("0101 plains\n0102 deep-sea")
    table = Table("new X --rules badlands --map map.txt\njoin Red --capital A1", tmp_path)
    table.play("do Red event --dice 5,5").refuses("do Red settlers A2")
    assert table.play("place Red A1 A1 A1\nend-turn").turn == (1, 2)


def test_a_mine_pays_points_finds_a_relic_or_collapses():
    table = quiet().play("roll-mines --dice 6")
    assert (table.pool("Red", "points")[0], table.level("Red", "relics")) == (100, 1)
    assert list(table.state.rules.resources()) == ["points"]
    assert quiet().play("roll-mines --dice 1").tile("B1") == ("Red", None)


@pytest.mark.parametrize(
    ("tile", "needed", "kept"), [("D1", 4, None), ("D2", 3, "fortress"), ("E2", 2, "city")]
)
def test_a_capital_adds_2_to_its_save_and_a_fortress_1(tile, needed, kept):
    def fought(face):
        table = placed("F2 F2 F2").play(f"move Red 2 {tile} --dice 3\nchallenge Red Blue")
        return table.play(f"battle Red Blue --winner Red --dice {face}").tile(tile)

    assert fought(needed)[0] == "Blue"
    assert fought(needed - 1) == ("Red", kept)


def test_equal_empires_go_by_armies_and_then_relics():
    table = placed().play("gain Red 1 relics")
    table.refuses("move Red 1", "Blue's go")
    assert table.ranks == [(1, "Red"), (2, "Blue")]
    table.play("do Blue event --dice 6,5").refuses("move Blue 1", "Red's go")
    assert table.ranks == [(1, "Blue"), (2, "Red")]
