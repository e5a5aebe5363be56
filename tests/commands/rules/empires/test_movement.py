"""E3 to E8: the order of play, phases, placement and movement."""

import pytest

from commands.rules.referee import advise
from tests.support.givens import facing, founded, placed


def test_e3_the_smallest_empire_goes_first_and_ties_go_by_seat():
    table = founded(players=3).play("set-tile A6 --owner none --reason x")
    table.refuses("place Red B2 B2 B2", "Green's go", "empires.strict_order")
    table.play("place Green B6 B6 B6").refuses("place Blue F2 F2 F2", "Red's go")


def test_e3_without_strict_order_nobody_waits():
    table = founded("empires.strict_order=false", players=2).play("place Blue F2 F2 F2\nplace Red B2 B2 B2")
    assert table.play("move Blue 1 F3 --dice 1\nmove Blue 2 F3 --dice 1").armies("Blue") == {
        1: "F3",
        2: "F3",
        3: "F2",
    }


def test_e4_a_later_order_closes_the_phases_before_it():
    table = facing("Red 1 D4").play("claim Red D4")
    table.refuses("move Red 2 B3 --dice 1", "movement phase has closed", "E4")


@pytest.mark.parametrize(
    ("given", "owed"),
    [
        (founded, "3 armies to place"),
        (lambda: placed().play("move Red 1 --dice 2"), "no destination"),
        (lambda: facing("Red 1 D4, Blue 1 D4"), "must challenge"),
        (lambda: placed(red="--mine B1"), "roll for the mine"),
        (lambda: facing("Red 1 D4, Blue 1 D4").play("challenge Red Blue"), "no result"),
    ],
)
def test_e4_no_phase_closes_while_something_is_owed(given, owed):
    given().refuses("end-turn", owed, "E4")


def test_e4_the_last_three_phases_go_in_any_order():
    table = facing("Red 1 D4, Blue 1 D4, Red 2 D1", red="--mine B1")
    table.play("challenge Red Blue\nclaim Red D1\nbattle Red Blue --draw\nroll-mines Red --dice 1\nend-turn")
    assert table.turn == (1, 2)


def test_e4_alliances_edits_and_core_orders_belong_to_no_phase():
    table = placed().play(
        "ally Red Blue\nset-tile J8 --owner Gold --reason x\nroll events --dice 3,4\ngain Red 1 relics"
    )
    assert table.play("move Red 1 B3 --dice 1").armies("Red")[1] == "B3"


def test_e5_armies_are_placed_at_home_numbered_in_order_and_may_stack():
    table = founded(players=2).play("place Red C3 --name Vanguard")
    table.refuses("place Blue F2", "Red's go", "E5")
    table.refuses("place Red D4", "outside", "E5")
    table.refuses("place Red B2 B2 B2", "2 armies left")
    assert table.play("place Red B1 B1").armies("Red") == {1: "C3", 2: "B1", 3: "B1"}
    assert table.play("place Blue F2 F2 F2\nmove Red vanguard C4 --dice 1").armies("Red")[1] == "C4"


def test_e5_armies_leave_at_the_seasons_end_and_not_before():
    table = placed().play("end-turn")
    assert len(table.armies("Red")) == 3
    assert table.play("end-season").armies("Red") == {}


def test_e5_a_latecomer_places_in_any_phase_and_owes_it_to_nobody():
    table = placed().play("hold Red\njoin Teal --capital I4\nend-turn\nmove Red 1 B3 --dice 1\nplace Teal I4")
    assert table.armies("Teal") == {1: "I4"}


def test_e5_so_does_a_player_who_was_skipped_and_one_with_no_land_places_none():
    table = founded(players=2).play("skip Red\nplace Blue F2 F2 F2\nend-turn\nplace Red B2 B2 B2\nend-season")
    for tile in table.land("Blue"):
        table.play(f"set-tile {tile} --owner none --reason x")
    assert table.play("place Red B2 B2 B2\nend-turn").turn == (2, 2)


def test_e6_the_next_go_is_for_whoever_has_had_fewest():
    table = placed(players=2).play("move Red 1 B3 --dice 1")
    table.refuses("move Red 2 B3 --dice 1", "Blue's go", "E6")
    table.play("hold Blue 1").refuses("move Red 1 B4 --dice 1", "already moved", "E6")


def test_e6_holding_all_takes_one_go_and_the_rest_move_on():
    table = placed(players=2).play("hold Red\nmove Blue 1 F3 --dice 1\nmove Blue 2 F1 --dice 1")
    table.refuses("hold Red", "no army left")


def test_e7_an_army_goes_as_far_as_its_roll_or_less():
    placed().refuses("move Red 1 C4 --dice 1", "2 steps", "E7", "In reach")
    placed().refuses("move Red 1 F4 --dice unknown", "at most 3")
    assert [placed().play(f"move Red 1 {tile} --dice 3").armies("Red")[1] for tile in ("B2", "C4")] == [
        "B2",
        "C4",
    ]


def test_e7_a_rolled_army_finishes_before_any_other_has_a_go():
    table = placed().play("move Red 1 --dice 1")
    table.refuses("move Blue 1 F3 --dice 1", "finishes first", "E7")
    table.refuses("move Red 1 C4", "its roll was 1")
    assert table.play("move Red 1 C3\nmove Blue 1 F3 --dice 1").armies("Red")[1] == "C3"


@pytest.mark.parametrize("finish", ["hold Red 1", "set-army Red 1 D4 --reason x"])
def test_e7_a_hold_or_a_map_edit_finishes_it_too(finish):
    assert placed().play(f"move Red 1 --dice 1\n{finish}\nmove Blue 1 F3 --dice 1").armies("Blue")[1] == "F3"


def test_e7_two_rolled_armies_never_wait_for_each_other():
    table = placed().play("move Red 1 --dice 1\nmove Blue 1 --dice 1 --force agreed\nhold Red 1\nhold Blue 1")
    assert table.play("end-turn").turn == (1, 2)


def test_e7_a_short_roll_of_the_ledgers_own_stands():
    table = placed().load_dice(1).play("move Red 1 C4")
    assert table.armies("Red")[1] == "B2"
    table.refuses("move Red 1 C4", "its roll was 1")


def test_e7_an_event_may_change_the_dice():
    placed().refuses("move Red 1 C4 --roll 2D3kl1 --dice 3,1", "the roll was 1")


def test_e7_a_route_ends_at_an_enemy_army_but_not_at_an_allys():
    given = "Red 1 D1, Blue 1 D2"
    assert facing(given).play("move Red 1 D2 --dice 1").armies("Red")[1] == "D2"
    facing(given).refuses("move Red 1 D3 --dice 2", "3 steps")
    assert facing(given).play("ally Red Blue\nmove Red 1 D3 --dice 2").armies("Red")[1] == "D3"


def test_e7_an_army_may_leave_a_tile_that_it_shares():
    assert facing("Red 1 D4, Blue 1 D4").play("move Red 1 D5 --dice 1").armies("Red")[1] == "D5"


def test_e8_the_last_army_at_home_moves_only_within_it():
    table = facing("Red 1 D4, Red 2 D4")
    table.refuses("move Red 3 B4 --dice 2", "last at home", "E8")
    assert table.play("move Red 3 B3 --dice 1").armies("Red")[3] == "B3"


def test_e8_the_ledger_warns_if_none_is_left_at_home():
    assert advise(facing("Red 1 D4, Red 2 D4").state).warnings == []
    assert advise(facing("Red 1 D4, Red 2 D4, Red 3 D4").state).warnings == [
        "Red has no army at home (rule E8)."
    ]
