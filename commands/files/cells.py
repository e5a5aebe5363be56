"""Turn a table's cells into text, and recognise the cells that hold no value to read."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta

from ledger import limits
from ledger.errors import BadInput
from ledger.words.scores import written_number
from ledger.words.text import quoted, squeeze

NumberedRows = list[tuple[int, list[str]]]  # the rows that aren't empty, with their numbers

UNSAVED = "#FORMULA!"  # stands for a formula whose value the workbook doesn't hold
_ERROR = re.compile(
    r"#(?:N/A|Н/Д|NV|N/D|(?:NAME|ИМЯ)\?|(?:DIV|ДЕЛ)/0!|[^\W\d]{3,12}!|#{2,}|GETTING_DATA)|Err:[0-9]{3}", re.I
)
_FORMULA = re.compile(r"=(?:[A-ZА-Я.]+\(.*\)|\$?[A-Z]{1,3}\$?[0-9]+(?:\W.*)?)")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?E[+-]0[0-9]")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_EXCEL_ZERO = datetime(1899, 12, 31)


class MonthYear(str):
    """Marks a date that its workbook shows as a month and a year, as it shows the score 10-45."""


class Lines(str):
    """Holds a cell of several lines as one line, and keeps the `lines` for a reader of lists."""

    lines: list[str]


def cell_text(value: object) -> str:
    """Write a cell's value as a person would type it."""
    if isinstance(value, MonthYear):
        return value
    if isinstance(value, datetime):
        if value.year > 1900:
            return value.date().isoformat()
        value = value - _EXCEL_ZERO  # a time of 24 hours or more
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float):
        return written_number(value)
    text = "" if value is None else squeeze(str(value))
    if _SCIENTIFIC.fullmatch(text):
        return written_number(float(text.replace(",", ".")))
    # An apostrophe is how a spreadsheet is told that a formula is text.
    text = re.sub(r"^'(?=[=+\-@])", "", text if text.isascii() else text.translate(_WIDE_DIGITS))
    if isinstance(value, str) and "\n" in value:
        text = Lines(text)
        text.lines = [cell_text(line) for line in value.split("\n")]
    return text


def check_extent(rows: int, cells: int) -> None:
    limits.check(rows, limits.ROWS, "rows", "Delete the empty rows below the table, or split the sheet.")
    limits.check(cells, 5 * limits.CELLS, "cells", "Delete the empty columns beside the table.")


def grid_of(rows: Iterable[Sequence[object]]) -> NumberedRows:
    """Turn rows of values into numbered rows of text, without the empty ones."""
    grid, cells = [], 0
    for number, row in enumerate(rows, 1):
        cells += len(row)
        check_extent(number, cells)
        if any(value is not None and value != "" for value in row) and any(texts := list(map(cell_text, row))):
            grid.append((number, texts))
    return grid


def cell_fault(text: str, header: str) -> BadInput | None:
    """Return an error if the cell holds a formula that has failed or has no saved value."""
    if text == UNSAVED or _FORMULA.fullmatch(text):
        hint = "Open the file in a spreadsheet program and save it again, or type the value."
        return BadInput(f"the cell under {quoted(header)} is a formula with no saved value.", hint)
    if _ERROR.fullmatch(text):
        hint = "Mend its formula, or type the value."
        return BadInput(f"the cell under {quoted(header)} holds the spreadsheet error {text[:20]}.", hint)
    return None
