"""What the effect `march` does to a roll that is already made, with and without `empires.march_overrides`."""

import pytest

from commands.rules.house.actions import sets_a_pace
from tests.commands.rules.house.clubs import war

OVERRIDES = "\n[empires]\nmarch_overrides = true\n"
ROLLED = "move Red 1 --dice 2"


def doing(effects, **targets):
    settings = "".join(f'{key} = "{kind}"\n' for key, kind in targets.items())
    return f'[actions.a]\ndo = ["{effects}"]\n{settings}'


def told(table):
    return " ".join(table.session.recorded[-1].sentences)


@pytest.mark.parametrize(("choose", "target"), [({"choose": "army"}, "1"), ({}, "")])
def test_h6_the_story_says_that_a_roll_stands(choose, target):
    table = war(doing("march 0", **choose)).play(f"{ROLLED}\ndo Red a {target}")
    assert "Red's army 1 already has its roll, which stands: it may go 2 steps." in told(table)
    assert "can't move" not in told(table)
    assert table.history.log.entry(table.entries).format == 2
    assert table.play("move Red 1 B4").armies("Red")[1] == "B4"


def test_h6_an_army_that_has_moved_is_not_told_as_halted():
    table = war(doing("march 0", choose="army")).play("move Red 1 B3 --dice 1\ndo Red a 1")
    assert "can't move" not in told(table)


@pytest.mark.parametrize(("choose", "target"), [({"choose": "army"}, "1"), ({}, "")])
def test_h6_with_overrides_a_plain_number_replaces_the_roll(choose, target):
    table = war(doing("march 0", **choose) + OVERRIDES).play(f"{ROLLED}\ndo Red a {target}")
    assert "can't move this turn." in told(table) and "stands" not in told(table)
    table.refuses("move Red 1 B3", "it may go 0")
    assert table.play("undo\nmove Red 1 B4").armies("Red")[1] == "B4"
    table = war(doing("march 3", **choose) + OVERRIDES).play(f"{ROLLED}\ndo Red a {target}\nmove Red 1 B5")
    assert table.armies("Red")[1] == "B5"


def test_h6_with_overrides_an_action_that_only_marches_by_dice_comes_before_the_roll():
    table = war(doing("march 2D3", choose="army") + OVERRIDES).play(ROLLED)
    table.refuses("do Red a 1", "the roll is already made")
    table.refuses("do Red a", "It could be done with: army 2 and army 3.")
    assert "moves by 2D3" in told(table.play("do Red a 2"))


@pytest.mark.parametrize("each", [{}, {"each": "army"}])
def test_h6_dice_for_all_armies_are_refused_only_once_all_have_their_rolls(each):
    table = war(doing("march 2D3", **each) + OVERRIDES + "by_post = true").play(f"{ROLLED}\ndo Red a")
    table.play("roll-moves").refuses("do Red a", "the roll is already made")


def test_h6_an_action_that_does_more_than_march_is_done_and_the_roll_stands():
    table = war(doing("march 2D3; mark army keen", choose="army") + OVERRIDES).play(f"{ROLLED}\ndo Red a 1")
    assert "which stands: it may go 2 steps" in told(table)
    assert (sets_a_pace(table.state, "a"), sets_a_pace(table.state, "b")) == (True, False)
