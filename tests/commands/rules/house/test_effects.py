"""H6: each effect, and the order of its dice."""

import json

import pytest

from tests.commands.rules.house.clubs import calc, club, lands, levels, noting, war, xp

LUCK = f"""
[tables.luck]
dice = "D66"
rows = [
  {{ roll = "11-25", do = [{noting(1)}] }},
  {{ roll = "26", do = [{noting(2)}] }},
  {{ roll = "31-66", do = [{noting(3)}] }},
  {{ roll = "70-75", do = [{noting(4)}] }},
]
"""


def doing(*items, choose=None):
    return f"[actions.a]\ndo = {json.dumps(items)}\n" + (f'choose = "{choose}"\n' if choose else "")


def test_h6_amounts_are_rounded_down_and_a_gain_or_loss_below_0_is_0():
    rules = doing("gain 7 / 2 gold; gain -2 gold; lose -5 gold; lose 1.9 gold", "set war chest to -1 / 2")
    table = club(f'{rules}[tracks."war chest"]\nmin = -5').play("do Red a")
    assert (table.level("Red", "gold"), table.level("Red", "war chest")) == (2, -1)


def test_h6_an_if_covers_its_whole_item_and_is_worked_out_once():
    table = club(doing("if not gold: gain 1 gold; gain 2 gold", "if not gold: gain 10 gold; gain 20 gold"))
    assert table.play("do Red a").level("Red", "gold") == 3


def test_h6_for_opponent_swaps_the_players_in_one_effect():
    table = club(doing("gain opponent.log + 1 gold for opponent; gain 2 gold", choose="opponent"))
    assert levels(table.play("gain Red 5 log\ndo Red a Green"), "gold") == [2, 0, 6]


def test_h6_one_that_lacks_its_target_rolls_nothing_and_does_nothing():
    lacking = (
        "gain D6 xp; gain D6 gold for opponent; roll luck + D6 for opponent; take; release; build city; raze"
    )
    table = lands(doing(lacking, "mark unit x; mark army x; mark tile x; recall; disband; muster") + LUCK)
    before = table.views()
    assert table.load_dice().play("do Red a").views() == before


def test_h6_one_whose_roll_nobody_made_does_nothing():
    table = club(doing("gain D6 + 1 gold; roll luck + 1; gain D6 gold", "if not D6: gain 1 log") + LUCK)
    table.play("do Red a --dice=-,-,4,- --force lost")
    assert (table.level("Red", "gold"), table.level("Red", "log")) == (4, 0)


def test_h1_dice_are_rolled_left_to_right_and_only_if_reached():
    table = club(doing("if 1 or D6: gain (0 and D6) + D6 * 100 + 2D3kh1 x 10 + (1 > 2 > D6) + D4 gold"))
    assert table.play("do Red a --dice 5,1,3,2").level("Red", "gold") == 532


def test_h6_a_modifiers_dice_come_after_the_tables_and_before_the_rows():
    rows = '[tables.t]\ndice = "D6"\nrows = [{ roll = "1-3" }, { roll = "4-6", do = ["gain D8 gold"] }]'
    assert club(doing("roll t - D4 + 1") + rows).play("do Red a --dice 6,3,8").level("Red", "gold") == 8


@pytest.mark.parametrize(
    ("modifier", "row"),
    [("- 99", 1), ("- 0.1", 1), ("+ 2", 2), ("+ 2.9", 2), ("+3", 3), ("+ 42", 3), ("+ 43", 4), ("+ 999", 4)],
)
def test_h6_a_result_that_no_row_has_takes_the_nearest_and_the_lower_of_two(modifier, row):
    assert club(doing(f"roll luck {modifier}") + LUCK).play("do Red a --dice 2,6").level("Red", "log") == row


def test_h6_a_row_runs_with_the_same_targets_and_for_a_roll_by_hand():
    rows = '[tables.t]\ndice = "D2"\nrows = [{ roll = "1-2", yields = { gold = 5 }, do = ["gain 2 xp"] }]'
    table = club(doing("roll t", choose="unit") + rows).play("unit add Red Ogre\ndo Red a Ogre")
    assert "not paid" in table.inputs.remarks[-1]
    table.play("roll t --player Red --unit Ogre\nroll t --player Red\nroll t")
    assert (xp(table), table.level("Red", "gold")) == ({"Ogre": 4}, 0)


def test_h6_a_mines_row_runs_on_its_tile_before_the_next_mine_rolls():
    table = war("""
        [tables.mines]
        dice = "D6"
        rows = [{ roll = "1-5" }, { roll = "6", yields = { gold = 9 }, do = ["build city; gain D4 gold"] }]""")
    table.play("set-tile B1 --building mine --reason x\nset-tile B3 --building mine --reason x")
    table.play("roll-mines Red --dice 6,3,5")
    assert (table.tile("B1")[1], table.tile("B3")[1], table.pool("Red", "gold")[0]) == ("city", "mine", 12)


@pytest.mark.parametrize(
    ("effect", "tile", "then"),
    [
        ("take", "F2", ("Red", "city")),
        ("take", "B2", ("Red", "capital")),
        ("take", "D4", (None, None)),
        ("release", "B2", (None, "city")),
        ("build tower; take", "F1", ("Red", "tower")),
        ("build tower; build mine", "F1", ("Blue", "mine")),
        ("raze", "F2", ("Blue", None)),
    ],
)
def test_h6_a_tile_changes_hands_with_its_building(effect, tile, then):
    table = war(doing(effect, choose="tile") + "[buildings.tower]").play("set-tile D4 --terrain sea --reason x")
    assert table.play(f"do Red a {tile}").tile(tile) == then


def test_h6_a_mark_is_all_the_rest_of_its_effect():
    table = club(
        doing("mark player Crow's bane; mark player 'a; b'; mark player Foe for opponent", choose="opponent")
    )
    table.play("do Red a Blue")
    assert (table.sheet("Red")["marks"], table.sheet("Blue")["marks"]) == (["Crow's bane", "a; b"], ["Foe"])


def test_h6_march_sets_one_armys_pace_or_that_of_all_for_this_turn():
    table = war(doing("march 0", choose="army") + '[actions.all]\ndo = ["march 2D3kl1"]')
    table.play("do Red all\ndo Red a 1").refuses("move Red 1 B3", "it may go 0")
    table.refuses("move Red 2 B4 --dice 3,1", "the roll was 1")
    table.play("move Red 2 B4 --dice 3,2\nend-turn\nmove Red 1 B3 --dice 1")


def test_h6_a_roll_already_made_stands():
    table = war(doing("march 0")).play("move Red 1 --dice 2\ndo Red a\nmove Red 1 B4")
    assert table.armies("Red")[1] == "B4"


def test_h6_a_mustered_army_stands_on_the_tile_or_the_capital_and_may_move():
    table = war(doing("muster", choose="tile") + '[actions.home]\ndo = ["muster"]')
    table.play("do Red a D4\ndo Red home\nmove Red 4 D5 --dice 1")
    assert (table.armies("Red")[4], table.armies("Red")[5]) == ("D5", "B2")


def test_h6_a_muster_uses_up_no_placement():
    table = war('triggers.levy = { on = "season-start", do = ["muster"] }')
    assert calc(table.play("end-season\nplace Red B1 B1 B1"), "armies") == 4


def test_h6_recall_and_disband_move_an_army_and_a_disbanded_one_leaves_its_tile_to_the_rule():
    rules = doing("recall; mark tile camp", choose="army")
    table = war(f'{rules}[actions.b]\nchoose = "army"\ndo = ["disband; recall; take"]')
    table.play("set-army Red 1 D4 --reason x\nset-army Red 2 D4 --reason x\ndo Red a 1\ndo Red b 2")
    assert (calc(table, "tiles(camp)"), calc(table, "armies_here", tile="B2")) == (1, 2)
    assert (calc(table, "armies"), table.tile("D4")) == (2, ("Red", None))


@pytest.mark.parametrize("since", ["move Red 1 B3 --dice 1", "set-army Red 1 none --reason x", "end-season"])
def test_h5_a_debt_keeps_the_tile_on_which_its_army_stood(since):
    table = war("""
        actions.a = { choose = "army", do = ["owe camp"] }
        actions.camp = { owed = true, do = ["mark tile camp"] }
        triggers.last = { on = "season-end", each = "army", do = ["owe camp"] }""")
    table.play(since if since == "end-season" else f"do Red a 1\n{since}").play("do Red camp")
    assert calc(table, "tile.has(camp)", tile="B2") == 1


def test_h6_a_modifier_is_not_rolled_for_a_table_that_nobody_rolled():
    table = club(doing("roll luck + D4", "gain D6 gold") + LUCK).play("do Red a --dice -,5 --force lost")
    assert (table.level("Red", "log"), table.level("Red", "gold")) == (0, 5)


def test_h6_a_disbanded_unit_is_missing_for_the_effects_after_it():
    table = club(doing("gain 2 xp; gain unit.xp gold; disband; gain unit.xp gold; gain D6 xp", choose="unit"))
    table.play("unit add Red Ogre").load_dice().play("do Red a Ogre")
    assert (xp(table), table.level("Red", "gold")) == ({}, 2)


def test_e18_a_save_sees_the_owner_the_winner_and_the_battle():
    def fought(score):
        table = war('empires.save = "1 - battle.margin + opponent.challenger"')
        table.play("set-army Red 1 F1 --reason x\nchallenge Red Blue")
        return table.play(f"battle Red Blue --score {score} --dice 4").tile("F1")[0]

    assert (fought("3-1"), fought("4-1")) == ("Blue", "Red")


def test_c9_a_table_that_is_rolled_after_the_end_changes_nothing():
    table = club('[tables.luck]\ndice = "D6"\nrows = [{ roll = "1-6", do = ["gain 5 gold"] }]').play("finish")
    assert levels(table.play("roll luck --player Red --dice 3"), "gold") == levels(club(), "gold")
    assert "not applied, as play has ended" in table.inputs.remarks[-1]
