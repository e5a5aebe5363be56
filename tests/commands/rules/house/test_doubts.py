"""Slips that the language allows get a warning, and sound rules get none."""

from pathlib import Path

import pytest

from commands.files.rules_files import SHIPPED
from tests.commands.rules.house.clubs import begun, club, lands
from tests.support.table import Table


def warnings(table):
    return [each for each in table.inputs.remarks if each.startswith("Warning")]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('counts.a = "tiles(plain)"', 'no tile has "plain". Did you mean plains?'),
        ('actions.a = { if = "has(Curse)", do = ["mark player Cursed"] }', "Did you mean Cursed?"),
        ('actions.a.do = ["mark player Cursed", "unmark player Cursd"]', "Did you mean Cursed?"),
        ('awards.a = "battle.won"', "with no battle"),
        ('triggers.a = { on = "turn-end", do = ["gain battle.won gold"] }', 'Give it on = "battle"'),
        ('actions.a = { choose = "unit", if = "unit.xp", do = ["disband"] }', "Move it to `where`"),
        ('actions.a = { cost = { gold = "distance" } }', "distance is always 0"),
        ('actions.a.do = ["take"]', 'choose = "tile"'),
        ('triggers.a = { on = "win", do = ["gain 1 xp"] }', 'each = "unit"'),
        ('actions.a.do = ["lose 1 gold for opponent"]', "no opponent"),
        ('actions.a.do = ["gain -5 gold"]', "Write `lose`"),
        ('actions.a.do = ["muster"]', "no armies"),
        ('actions.a.choose = "tile"', "no `do`"),
    ],
)
def test_a_rule_that_cannot_do_what_it_seems_to_gets_one_warning(rules, words):
    [warning] = warnings(begun(rules, "territories", "--size 2x2"))
    assert words in warning


def test_a_debt_keeps_its_targets_a_track_hides_a_name_and_any_mark_may_come_by_hand():
    table = club("""
        tracks.distance = {}
        counts.a = "distance + has(Blessed)"
        actions.c = { owed = true, if = "unit.xp", do = ["gain battle.margin xp"] }
        actions.b = { owed = true, do = ["owe c"] }
        triggers.a = { on = "win", each = "unit", do = ["owe b"] }""")
    assert warnings(table) == []


@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_rules_raise_no_doubt(name):
    assert warnings(Table(f"new Club --rules {name}")) == []


def test_a_change_of_rules_knows_the_marks_in_play(campaign):
    club().play("mark Cursed --player Red").save(Path("x.campaign"))
    assert "Did you mean Cursed?" in campaign("change-rules --set counts.a=has(Cursd) --reason why").out


def test_calc_takes_a_unit_and_says_when_a_name_lacks_one(campaign):
    club().play("unit add Red Guard\ngain Red 3 xp --unit Guard").save(Path("x.campaign"))
    given, lacking = campaign("calc unit.xp --player Red --unit guard"), campaign("calc unit.xp --player Red")
    assert (given.out.strip(), given.err) == ("unit.xp = 3", "")
    assert "With no --unit" in lacking.err


def test_calc_takes_a_formula_that_starts_with_a_minus(campaign):
    club().play("gain Red 3 gold").save(Path("x.campaign"))
    assert campaign('calc "-7 / 2" --player Red').out.strip() == "-7 / 2 = -3.5"
    assert campaign("calc --player Red -gold").out.splitlines()[-1] == "-gold = -3"
    assert "No such option" in campaign("calc gold --player Red --oponent Blue", 2).err


def test_an_action_or_a_target_of_several_words_needs_no_quotes():
    table = lands("""
        actions.build_a_wall = { choose = "own tile", do = ["build fortress"] }
        actions.drill = { choose = "unit", do = ["gain 1 xp"] }""")
    assert table.play("do Red build a wall A1").tile("A1") == ("Red", "fortress")
    assert "Old Guard gains 1 xp" in table.play('unit add Red "Old Guard"').says("do Red drill Old Guard")
