"""E11 to E13: mines, conquest and expeditions."""

import pytest

from tests.support.givens import facing, placed


@pytest.mark.parametrize(
    ("face", "gold", "iron"), [(1, 0, 0), (2, 0, 25), (3, 0, 25), (4, 100, 0), (5, 100, 0), (6, 150, 50)]
)
def test_e11_a_mine_yields_by_the_table(face, gold, iron):
    table = placed(red="--mine B1").play(f"roll-mines Red --dice {face}")
    assert (table.pool("Red", "gold"), table.pool("Red", "iron")) == ((gold, 0, 0, gold), (iron, 0, 0, iron))


def test_e11_mines_are_rolled_once_by_column_then_row():
    table = placed(red="--mine C2").play("set-tile A3 --building mine --reason x")
    table.refuses("roll-mines Red --dice 4", "Too few faces")
    assert "A3: 4. Red gains 100 gold" in table.says("roll-mines Red --dice 4,1")
    table.refuses("roll-mines Red --dice 6,6", "already rolled", "E11")


def test_e11_with_no_player_the_ledger_rolls_all_that_are_owed():
    table = placed(red="--mine B1", blue="--mine F1").load_dice(4, 2).play("roll-mines\nend-turn")
    assert (table.pool("Red", "gold")[0], table.pool("Blue", "iron")[0]) == (100, 25)


def test_e11_points_are_spent_on_this_turns_battle_and_the_rest_lapse():
    table = facing("Red 1 D4, Blue 1 D4", red="--mine B1").play("challenge Red Blue\nroll-mines Red --dice 6")
    table.refuses("spend Red 51 iron", "has 50 iron", "E11")
    table.play("spend Red 100 gold\nbattle Red Blue --draw\nend-turn")
    assert (table.pool("Red", "gold"), table.pool("Red", "iron")) == ((150, 100, 50, 0), (50, 0, 50, 0))


def test_e11_spending_needs_a_battle_and_with_several_must_say_which():
    placed(red="--mine B1").play("roll-mines Red --dice 6").refuses("spend Red 10 gold", "no battle")
    table = facing("Red 1 D4, Blue 1 D4, Green 1 B3", "empires.multiple_battles=true")
    table.play("challenge Red Blue\nchallenge Green Red\ngain Red 40 gold").refuses(
        "spend Red 10 gold", "--against"
    )
    assert table.play("spend Red 10 gold --against Green").pool("Red", "gold") == (40, 10, 0, 30)


def test_e11_the_mines_that_count_are_those_held_when_the_war_phase_closes():
    table = facing("Red 1 F1", blue="--mine F1").play("challenge Red Blue\nbattle Red Blue --winner Red")
    table.refuses("roll-mines Red --dice 4", "held no mine")
    assert table.play("roll-mines Blue --dice 4").pool("Blue", "gold")[0] == 100


COLLAPSE = 'tables.mines={dice="D6",rows=[{roll="1",collapses=true},{roll="2-6",yields={gold=60}}]}'


@pytest.mark.parametrize(("face", "building"), [(1, None), (2, "mine")])
def test_e11_a_row_may_make_its_mine_collapse(face, building):
    assert placed(COLLAPSE, red="--mine B1").play(f"roll-mines Red --dice {face}").tile("B1") == (
        "Red",
        building,
    )


def test_e11_a_collapse_spares_what_has_since_replaced_the_mine():
    table = placed(COLLAPSE, red="--mine B1", blue="--mine F1").play("roll-mines Blue --dice 2")
    table.play("set-tile B1 --building city --reason event\nroll-mines Red --dice 1")
    assert table.tile("B1") == ("Red", "city")


def invasion(tile, **buildings):
    return facing(f"Red 1 {tile}, Blue 1 {tile}", **buildings).play("challenge Red Blue")


def test_e12_the_winner_takes_the_tile_with_its_building_and_the_loser_retreats():
    table = invasion("F1", blue="--mine F1").play("battle Red Blue --winner Red")
    assert (table.tile("F1"), table.armies("Blue")[1], table.armies("Red")[1]) == (("Red", "mine"), "F2", "F1")


def test_e12_an_invader_who_loses_goes_home_and_a_draw_changes_nothing():
    lost, drawn = (invasion("F1").play(f"battle Red Blue {result}") for result in ("--winner Blue", "--draw"))
    assert (lost.tile("F1")[0], lost.armies("Red")[1]) == ("Blue", "B2")
    assert drawn.views()["map"] == invasion("F1").views()["map"]


def test_e12_a_capital_never_changes_hands():
    assert invasion("F2").play("battle Red Blue --winner Red").tile("F2") == ("Blue", "capital")


@pytest.mark.parametrize(("roll", "owner"), [("3", "Red"), ("4", "Blue"), ("4 --save 5", "Red")])
def test_e12_a_fortress_holds_on_four_or_more(roll, owner):
    table = invasion("F1", blue="--fortress F1").play(f"battle Red Blue --winner Red --dice {roll}")
    assert table.tile("F1") == (owner, "fortress")


@pytest.mark.parametrize(
    ("where", "armies"), [("G3", {1: "G3", 2: "F2", 3: "F2"}), ("none", {2: "F2", 3: "F2"})]
)
def test_e12_the_referee_may_name_another_retreat(where, armies):
    assert invasion("F1").play(f"battle Red Blue --winner Red --retreat {where}").armies("Blue") == armies


def test_e12_with_no_capital_the_loser_stays():
    table = invasion("F1").play("set-tile F2 --building none --reason razed\nbattle Red Blue --winner Red")
    assert table.armies("Blue")[1] == "F1"


def test_e12_in_a_three_way_battle_only_the_winners_challenges_count():
    table = facing("Red 1 F1, Green 1 F3", "empires.three_way=true")
    table.play("challenge Red Blue\nchallenge Green Blue\nbattle Red Blue --winner Green")
    assert (table.tile("F3")[0], table.tile("F1")[0], table.armies("Red")[1]) == ("Green", "Blue", "F1")
    assert table.sheet("Red")["losses"] == 1


def test_e12_a_battle_on_the_map_needs_its_challenge():
    placed().refuses("battle Red Blue --winner Red", "No challenge", "--off-map")


def test_e13_an_army_claims_or_builds_where_it_stands_once_a_turn():
    table = facing("Red 1 D4, Red 2 B3").play("claim Red D4\nbuild Red B3 city")
    assert (table.tile("D4"), table.tile("B3")) == (("Red", None), ("Red", "city"))
    table.refuses("build Red D4 mine", "already had its expedition", "E13")
    assert table.play("end-turn\nbuild Red D4 mine").tile("D4") == ("Red", "mine")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("claim Red D5", "no army"),
        ("claim Red B2", "already belongs"),
        ("build Red D4 city", "not Red's"),
        ("build Red B2 city", "already has a capital"),
    ],
)
def test_e13_only_unclaimed_land_is_claimed_and_only_own_bare_land_built_on(line, cause):
    facing("Red 1 D4").refuses(line, cause, "E13")


def test_e13_not_where_an_enemy_stands_nor_with_an_army_that_was_at_stake():
    table = facing("Red 1 D4, Blue 1 D4, Red 2 D1, Blue 2 D1").play("challenge Red Blue --tile D4")
    table.play("battle Red Blue --winner Red").refuses("claim Red D4", "at stake")
    table.refuses("claim Red D1", "Blue's army 2 stands")
    assert table.play("ally Red Blue\nclaim Red D1").tile("D1")[0] == "Red"
