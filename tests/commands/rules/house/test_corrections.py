"""Undo and corrections, through triggers and actions with their own dice."""

from projections.views.chronicle import journal
from tests.commands.rules.house.clubs import club, debts, lands, levels

LOOT = """
triggers.pay = { on = "win", do = ["gain battle.margin log"] }
actions.loot = { on = "battle", do = ["if battle.won: gain D6 * 10 gold", "gain D6 gold"] }
"""
TAX = """
[actions.tax]
each = "own tile"
do = ["gain D6 * (1 + 9 * tile.has(A2) + 99 * tile.has(B1)) gold"]
"""


def test_undo_takes_back_triggers_debts_and_limits():
    table = club(f"{LOOT}actions.once.limit = 1")
    before = table.views()
    table.play("battle Red Blue --score 3-1\ndo Red loot --dice 1,2\nundo")
    assert debts(table) == ["Red loot", "Blue loot"]
    assert (table.play("undo").views(), debts(table)) == (before, [])
    table.play("do Red once\nundo\ndo Red once")


def test_a_correction_runs_the_triggers_again_and_each_action_keeps_its_dice():
    table = club(LOOT).play("battle Red Blue --score 3-1\ndo Red loot --dice 5,2\ndo Blue loot --dice 3")
    table.load_dice().play("correct 5 'battle Red Blue --draw' --reason slip")
    assert (levels(table, "gold"), levels(table, "log")) == ([2, 3, 0], [0, 0, 0])
    table.play("correct 5 'battle Red Blue --score 9-1' --reason slip")
    assert (levels(table, "gold"), levels(table, "log")) == ([52, 3, 0], [8, 0, 0])


def test_a_roll_that_is_only_now_needed_is_a_conflict_and_is_never_made():
    table = club(LOOT).play("battle Red Blue --draw\ndo Red loot --dice 2").load_dice()
    line = "correct 5 'battle Red Blue --winner Red' --reason slip"
    table.refuses(line, "Nobody rolled")
    assert table.play(f"{line} --conflicts keep").level("Red", "gold") == 2


def test_an_action_that_is_no_longer_owed_is_a_conflict():
    table = club(LOOT).play("battle Red Blue --draw\ndo Red loot --dice 2")
    table.refuses("correct 5 'battle Green Blue --draw' --reason slip", "Red doesn't owe loot")


def test_each_target_keeps_its_own_roll_when_another_goes():
    table = lands(TAX).play("note here\ndo Red tax --dice 1,2,3")
    table.play("correct 5 'set-tile A1 --owner none --reason x' --reason slip")
    assert table.level("Red", "gold") == 320


def test_a_replaced_line_lends_no_roll_that_a_later_effect_has_by_its_key():
    table = lands(TAX).play("set-tile A1 --owner none --reason x\nset-tile C3 --owner Red --reason x")
    table.play("do Red tax --dice 2,3,4")  # for A2, B1 and C3
    table.play("correct 6 --void --reason slip\ncorrect 5 --void --reason slip --conflicts keep")
    assert table.play("correct 7 'do Red tax' --reason again").level("Red", "gold") == 324


def test_a_replaced_line_takes_its_rolls_to_another_target():
    table = club('actions.raid = { choose = "opponent", do = ["gain D6 * 10 + D6 gold for opponent"] }')
    table.play("do Red raid Blue --dice 4,1\ncorrect 5 'do Red raid Green' --reason slip")
    assert levels(table, "gold") == [0, 0, 41]


def test_a_change_of_rules_applies_from_its_entry_on():
    table = club(LOOT).play("battle Red Blue --score 3-1")
    table.play("change-rules --set 'triggers.pay.do=gain 100 log' --reason x\nbattle Red Blue --score 3-1")
    assert table.play("correct 5 'battle Red Blue --score 6-1' --reason slip").level("Red", "log") == 105


def test_an_added_action_that_was_undone_is_still_told_in_words():
    table = club('actions.pray = { do = ["gain 2 gold"] }')
    table.play('correct 2 --add "do Red pray" --reason forgotten\nundo')
    assert "Red gains 2 gold" in " ".join(journal(table.history, in_words=True)[4].sentences)
