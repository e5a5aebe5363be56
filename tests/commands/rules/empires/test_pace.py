"""E18: movement by a plain number of steps."""

from ledger.schema.formats import format_of
from tests.support.givens import placed


def test_e18_a_plain_number_is_that_many_steps_with_no_roll():
    table = placed("empires.movement=2", "dice.real_only=true")
    table.refuses("move Red 1 E2", "3 steps", "it may go 2")
    table.refuses("move Red 1 D2 --dice 2", "takes none")
    assert table.says("move Red 1 D2") == "Red's army 1 marches from B2 to D2."


def test_e18_at_no_steps_an_army_can_only_stay():
    table = placed("empires.movement=0")
    table.refuses("move Red 1 B3", "it may go 0")
    assert table.play("move Red 1 B2").armies("Red")[1] == "B2"


def test_e18_other_dice_still_replace_a_plain_number():
    assert placed("empires.movement=1").play("move Red 1 D2 --roll D3 --dice 2").armies("Red")[1] == "D2"


def test_e18_only_a_plain_number_needs_the_newer_format():
    formats = [format_of(placed(f"empires.movement={pace}").state.rules.empires) for pace in ("2", "D6")]
    assert formats == [2, 1]
