"""C3 and C4: dice and tables."""

import pytest

from tests.support.givens import founded, league
from tests.support.table import Table


def last_roll(table):
    return table.session.recorded[-1].entry.events[0]


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("D3", "2", 2),
        ("2D6+1", "3,5", 9),
        ("2d6 x 10", "3,5", 80),
        ("2D3kh1", "1,3", 3),
        ("2D3kl1", "1,3", 1),
        ("D66", "4,2", 42),
        ("D100", "100", 100),
        ("2к6", "6,6", 12),
        ("д6", "4", 4),
        ("D6-2", "1", -1),
    ],
)
def test_c3_dice_notation(dice, faces, total):
    assert last_roll(league().play(f"roll {dice} --dice {faces}")).total == total


def test_c3_every_face_is_recorded_with_who_rolled_what_for_and_which_kind():
    real = last_roll(league().play("roll 2D6 --player Red --for morale --dice 3,5"))
    own = last_roll(league().load_dice(6, 1).play("roll 2D6"))
    assert (real.faces, real.player, real.purpose, real.source) == ((3, 5), "2", "morale", "real")
    assert (own.faces, own.source) == ((6, 1), "ledger")


def test_c3_the_ledgers_own_dice_show_every_face_and_no_other():
    assert set(last_roll(league().play("roll 1000D6")).faces) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    "roll", ["D6 --dice 7", "D6 --dice 0", "2D6 --dice 3", "D6 --dice 3,4", "D66 --dice 42"]
)
def test_c3_a_wrong_face_or_count_is_refused_even_when_forced(roll):
    league().refuses(f"roll {roll} --force please", "C3")


def test_c3_with_real_only_the_ledger_asks_for_the_faces():
    table = league("dice.real_only=true")
    table.refuses("roll D6", "dice.real_only", "--dice")
    assert last_roll(table.play("roll D6 --dice 4")).total == 4


def test_c3_a_roll_that_nobody_made_is_a_ruling():
    table = league()
    table.refuses("roll D6 --dice -", "Nobody rolled")
    assert "Ruling" in table.says("roll D6 --dice - --force forgot")


def test_c4_a_table_gives_the_row_of_its_result():
    assert "Revolt" in founded().says("roll events --player Red --dice 1,1")
    founded().refuses("roll evnts", "Did you mean events?", status=2)


@pytest.mark.parametrize(
    ("rolls", "fault"), [(("1-2", "4-6"), "gap"), (("1-3", "3-6"), "overlap"), (("1-6", "7"), "can't roll")]
)
def test_c4_a_gap_or_an_overlap_is_an_error_in_the_rules(rolls, fault):
    rows = ",".join(f'{{roll="{roll}"}}' for roll in rolls)
    Table().refuses(
        f"""new X --rules league --set 'tables.loot={{dice="D6",rows=[{rows}]}}'""", fault, "C4", status=2
    )


def test_c4_a_d66_table_has_no_gap_between_16_and_21():
    table = league('tables.loot={dice="D66",rows=[{roll="11-16",text="dust"},{roll="21-66",text="gems"}]}')
    assert "gems" in table.says("roll loot --dice 2,1")
