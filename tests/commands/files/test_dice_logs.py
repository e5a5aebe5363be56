from pathlib import Path

import pytest
from openpyxl import Workbook

from commands.files.dice_logs import DiceLog, read_dice_logs
from commands.files.text import InputFiles
from ledger.errors import LedgerError


def logs(text, die=None):
    Path("dice.csv").write_text(text, encoding="utf-8")
    return read_dice_logs(Path("dice.csv"), die, InputFiles())


def test_a_plain_log():
    assert logs("Our die, in March\n1\n6 # cocked\n4,\n", "d6") == [DiceLog(None, "D6", None, (1, 6, 4))]


@pytest.mark.parametrize("between", ",;\t")
def test_a_column_for_each_die_or_player(between):
    text = "Club rolls\n#,Date,Red D20,Blue,Notes\n1,2026-03-01,17,2,\n2,2026-03-01,3,,lucky\nTotal,,20,2,"
    assert logs(text.replace(",", between), "D6") == [
        DiceLog("Red D20", "D20", "Red", (17, 3)),
        DiceLog("Blue", "D6", "Blue", (2,)),
    ]


def test_faces_saved_as_decimals():
    assert [log.faces for log in logs("D6,D8\n4.0,7.0")] == [(4,), (7,)]


def test_a_row_for_each_roll():
    assert logs("Player,Die,Roll\nRed,d6,4\nBlue,d8,7\nRed,d6,1") == [
        DiceLog("Red d6", "D6", "Red", (4, 1)),
        DiceLog("Blue d8", "D8", "Blue", (7,)),
    ]


def test_a_workbook():
    book = Workbook()
    for row in (["D6", "Gold (d8)"], [1, 8], [2, None]):
        book.active.append(row)
    book.save("dice.xlsx")
    assert read_dice_logs(Path("dice.xlsx"), None, InputFiles()) == [
        DiceLog("D6", "D6", None, (1, 2)),
        DiceLog("Gold (d8)", "D8", "Gold", (8,)),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\n2", "which die"),
        ("Red,Blue\n1,2", "which die"),
        ("1,2\n3,4", "no header"),
        ("D6,D8\n7,7", 'row 2: a D6 has no face "7"'),
        ("D6\n1\n#N/A", "#N/A"),
        ("2D6,D8\n7,7", "not a single die"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(LedgerError, match=cause):
        logs(text)


def test_a_log_of_one_face_in_utf_16_is_read_by_its_byte_order_mark(tmp_path):
    path = tmp_path / "rolls.txt"
    path.write_text("4", encoding="utf-16")
    assert [log.faces for log in read_dice_logs(path, "D6", InputFiles())] == [(4,)]
