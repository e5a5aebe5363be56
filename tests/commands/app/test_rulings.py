"""What a ruling covers, when it goes, and how what was struck out comes back."""

import pytest

from tests.support.givens import facing, league


def rulings(table):
    return {step.number: step.force for step in table.history.steps() if step.force and not step.struck}


def built_on_conquered_land(ruling=""):
    """Entry 12 is the battle, and 14 builds on what it won."""
    return facing("Red 1 F3").play(
        f"challenge Red Blue\nbattle Red Blue --winner Red\nend-turn\nbuild Red F3 city {ruling}"
    )


LOSE, WIN = (f"correct 12 'battle Red Blue {result}' --reason sheet" for result in ("--draw", "--winner Red"))


def test_a_ruling_that_broke_no_rule_hides_no_conflict():
    league().play("bye Red --force agreed").refuses("correct 4 --add finish --reason x", "C9")


def test_a_ruling_covers_its_own_rule_and_no_other():
    table = league().play("leave Red\nbye Red --force agreed")
    table.play("correct 4 --add 'note quiet' --reason x").refuses("correct 4 --add finish --reason x", "C9")


def test_a_ruling_still_covers_its_rule_after_a_spell_of_not_being_needed():
    table = league().play("leave Red\nbye Red --force agreed")
    table.play("correct 5 --void --reason x\ncorrect 5 'leave Red' --reason x")
    assert rulings(table) == {6: "agreed"}


def test_a_ruling_that_a_correction_made_stays_while_needed_and_then_goes():
    table = built_on_conquered_land().play(f"{LOSE} --conflicts keep")
    assert 14 in rulings(table.play("correct 11 --add 'note quiet' --reason x"))
    assert 14 not in rulings(table.play(WIN))
    table.refuses(LOSE, "E13")


def test_the_referees_own_ruling_outlasts_one_that_a_correction_added():
    table = built_on_conquered_land("--force agreed").play(f"{LOSE} --conflicts keep")
    assert rulings(table)[14] == "agreed. Kept when entry 15 corrected history: sheet"
    assert rulings(table.play(WIN))[14] == "agreed"


def test_a_correction_says_that_it_could_revive_and_does_so_only_when_told():
    table = built_on_conquered_land().play(f"{LOSE} --conflicts void").play(WIN)
    assert (table.session.recorded[-1].correction.revivable, table.tile("F3")) == ([14], ("Red", None))
    assert "Brought back: 14." in table.play("undo").says(f"{WIN} --revive")
    assert (table.tile("F3"), table.play("undo").tile("F3")) == (("Red", "city"), ("Blue", None))


def test_reviving_brings_back_a_chain_but_not_what_was_voided_undone_or_still_fails():
    table = league().play(
        "join Gold\ngain Gold 3 points\nspend Gold 2 points\nbye Gold\nbye Gold\nundo\nbye Green"
    )
    table.play("correct 8 --void --reason x\ncorrect 4 --void --reason x --conflicts keep")
    table.play("correct 5 --void --reason x --conflicts keep\ncorrect 5 'join Gold' --reason x --revive")
    assert table.totals == {"Gold": 1, "Red": 0, "Blue": 0}


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("battle Red Blue --winner Red --save 5", "--save 5 did nothing"),
        ("battle Red Blue --draw --retreat none", "--retreat did nothing"),
        ("roll mines --player Red --dice 4", "100 gold was not paid"),
        ("finish --winner Red", "1 game outstanding: Red v Blue"),
        ("battle Red Blue --unplayed\nfinish", "1 game outstanding: Red v Blue"),
        (
            "battle Red Blue --draw\ncorrect 12 'battle Red Blue --draw --save 2' --reason x",
            "--save 2 did nothing",
        ),
        (
            """change-rules --reason x --set 'tables.loot={dice="D1",rows=[{roll="1",yields={gold=5}}]}'""",
            "tables.loot",
        ),
    ],
)
def test_what_would_be_dropped_gets_a_warning(lines, warning):
    assert warning in " ".join(facing("Red 1 F3").play(f"challenge Red Blue\n{lines}").session.remarks)


def test_a_save_that_is_rolled_and_a_finish_with_nothing_owed_get_no_warning():
    table = facing("Red 1 F3, Blue 1 F3", blue="--fortress F3").play("challenge Red Blue")
    assert table.play("battle Red Blue --winner Red --save 5 --dice 1 --retreat none").session.remarks == []
    assert table.play("finish").session.remarks == []


def test_a_refusal_offers_to_revive_only_where_that_would_help(campaign):
    war = (
        "new War\njoin Red --capital B2 --mine B1\njoin Blue --capital E4\n"
        "place Red B2 C3 C3\nplace Blue E4 E4 D3\nmove Red 2 D3 --dice 1\nhold Blue\nhold Red\n"
        "challenge Red Blue\nroll-mines Red --dice 6"
    )
    campaign("record -", stdin=war)
    assert "--revive" not in campaign("correct 6 --void --reason x", status=1).err
    campaign("correct 6 --void --reason x --conflicts void")
    again = "correct 6 'move Red 2 D3' --reason x"
    assert "--revive brings back what was struck out earlier (9)" in campaign(again, status=1).err
    assert "Brought back: 9." in campaign(f"{again} --revive").out
