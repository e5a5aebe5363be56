"""A workbook is read as its owner sees it."""

from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest
from openpyxl import Workbook

from commands.files.maps.reading import read_map
from commands.files.results.reading import SheetOptions, read_results
from commands.files.text import InputFiles
from ledger.errors import LedgerError

HEADER = ["Home", "Away", "Score"]


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def reading(book, tab=None):
    book.save("games.xlsx")
    return read_results(Path("games.xlsx"), InputFiles(), SheetOptions(tab=tab))


def test_a_hidden_tab_is_read_only_by_name():
    book = workbook(HEADER, ["Red", "Blue", "1-0"])
    book.copy_worksheet(book.active)["A2"] = "Gold"
    book.active.sheet_state, book.active = "hidden", 1
    sheet, (game,), _ = reading(book)
    assert (sheet.tab, game.sides[0]) == (None, "Gold")
    assert reading(book, "Sheet")[1][0].sides[0] == "Red"


def test_a_merged_cell_fills_its_rows_but_makes_none():
    book = workbook(["Date", *HEADER], [date(2026, 3, 1), "Red", "Blue", "1-0"], [None, "Gold", "Grey", "0-1"])
    for area in ("A2:A4", "B3:B4", "C3:C4", "D3:D4"):
        book.active.merge_cells(area)
    assert [game.date for game in reading(book)[1]] == [date(2026, 3, 1)] * 2


@pytest.mark.parametrize(("cell", "cause"), [("=A9", "a formula with no saved value"), ("#N/A", "#N/A")])
def test_a_failed_formula_is_refused_only_where_it_matters(cell, cause):
    _, games, (error,) = reading(workbook([*HEADER, "Elo"], ["Red", "Blue", "1-0", cell], ["Red", cell, "1-0"]))
    assert len(games) == 1 and "row 3" in error.message and cause in error.message
    workbook(["Tile", "Terrain"], ["A1", cell]).save("map.xlsx")
    with pytest.raises(LedgerError, match=cause):
        read_map(Path("map.xlsx"), InputFiles())


@pytest.mark.parametrize(
    ("value", "shown", "score"),
    [
        (datetime(1945, 10, 1), "mmm-yy", "10-45"),
        (datetime(2020, 10, 1), "mmm-yy", "10-20"),
        (datetime(2000, 3, 1), "mmm-yy", "3-0"),
        (time(3, 1), "h:mm", "3-1"),
        (timedelta(hours=25, minutes=10), "[h]:mm:ss", "25-10"),
        (timedelta(hours=25, minutes=10), "h:mm", "25-10"),
    ],
)
def test_a_spoiled_score_keeps_its_winner(value, shown, score):
    book = workbook(HEADER, ["Red", "Blue", value])
    book.active["C2"].number_format = shown
    assert reading(book)[1][0].score == score


def test_numbers_are_taken_as_they_are_and_line_breaks_are_spaces():
    (game,) = reading(workbook(["Home", "Away", "VP 1", "VP 2"], ["Red_x000D_\nGuard", "Blue", 1.125, 980]))[1]
    assert (game.sides[0], game.score) == ("Red Guard", "1.125-980")
