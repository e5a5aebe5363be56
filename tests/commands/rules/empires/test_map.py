"""E1, E2, E14 and E15: the map, founding, the score and alliances."""

import pytest

from ledger.boards.board import plains
from tests.support.givens import facing, founded, placed


def test_e1_b2_touches_six_tiles_and_a_corner_two():
    board = plains("10x8")
    assert sorted(board.neighbours("B2")) == ["A2", "A3", "B1", "B3", "C2", "C3"]
    assert sorted(board.neighbours("A1")) == ["A2", "B1"]


@pytest.mark.parametrize("word", ["C4", "c4", "0304", "С4"])
def test_e1_a_tile_goes_by_letter_number_or_cyrillic_look_alike(word):
    assert founded().play(f"set-tile {word} --owner Red --reason x").tile("C4") == ("Red", None)


def test_e1_nobody_enters_or_owns_impassable_terrain():
    table = placed().play(
        "set-tile D2 --terrain 'deep sea' --reason flood\nset-tile C4 --terrain seaside --reason x"
    )
    table.refuses("move Red 1 D2 --dice 3", "E1", "empires.impassable")
    table.refuses("set-tile D2 --owner Red --reason x", "E1")
    table.refuses("join Teal --capital D2", "E1")
    assert table.play("move Red 1 C4 --dice 2").armies("Red")[1] == "C4"


def test_e2_a_capital_takes_its_unclaimed_passable_neighbours():
    table = founded(players=1).play(
        "set-tile E2 --terrain lake --reason x\njoin Blue --capital D2 --mine D1 --fortress D3"
    )
    assert table.land("Blue") == {"D1", "D2", "D3", "E3"}
    assert [table.tile(each)[1] for each in ("D2", "D1", "D3")] == ["capital", "mine", "fortress"]


def test_e2_the_capital_is_unclaimed_and_its_buildings_are_beside_it():
    table = founded(players=1)
    table.refuses("join Blue", "capital", "E2")
    table.refuses("join Blue --capital C3", "belongs to Red", "E2")
    table.refuses("join Blue --capital F2 --mine J8", "neighbour", "E2")
    table.refuses("join Blue --capital F2 --mine F1 --fortress F1", "one building")


def test_e2_a_leavers_land_is_unclaimed_and_their_capital_a_city():
    table = placed(red="--mine B1").play("ally Red Blue\nleave Red")
    assert (table.land("Red"), table.tile("B2"), table.tile("B1")) == (set(), (None, "city"), (None, "mine"))
    assert (table.armies("Red"), table.sheet("Blue")["allies"]) == ({}, [])


def test_e14_tiles_buildings_and_wins_score_and_capitals_and_relics_do_not():
    table = founded(players=2, red="--mine B1 --fortress B3").play(
        "set-tile C3 --building city --reason x\nbattle Red Blue --off-map --winner Red\ngain Red 5 relics"
    )
    assert table.score["table"][0]["rows"] == {"tiles": 7, "cities": 2, "fortresses": 1, "mines": 1, "wins": 1}
    assert table.totals == {"Red": 12, "Blue": 7}


def test_e15_alliances_are_made_and_broken_at_any_time():
    table = founded().play("ally Red Blue")
    table.refuses("ally Blue Red", "already allies", "E15")
    table.refuses("ally Red Red", "two different")
    assert table.play("unally Blue Red").sheet("Red")["allies"] == []
    table.refuses("unally Red Blue", "not allies")


def test_e15_an_allys_ally_is_an_opponent():
    table = facing("Red 1 D4, Green 1 D4").play("ally Red Blue\nally Blue Green")
    assert "challenges Green at D4" in table.says("challenge Red Green")
