"""Writes the exported tables as CSV, a workbook, JSON or a database."""

import csv
import io
import re
import sqlite3
from contextlib import closing
from typing import Any

import msgspec

from ledger.words.scores import has_negative, written_number, written_score
from projections.views.reports.model import Report
from projections.views.table import Column, Table

_LONGEST_CELL = 32_767  # Excel's own limit


def as_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _csv_cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # Excel would turn a score of 13-7 into a date, but leaves it be with a long dash.
    return value.replace("-", "–") if re.fullmatch(r"[0-9.]+(-[0-9.]+)+", value) else as_text(value)


def _score_cell(value: object) -> object:
    """Write a score so that an import reads it back the same. A plain 1.125 would read as 1,125."""
    if isinstance(value, float):
        return written_number(value) if re.fullmatch(r"-?[0-9]+\.[0-9]{3}", str(value)) else value
    if not isinstance(value, str):
        return value
    # A true minus sign can't be taken for the start of a formula.
    score = written_score(value)
    return _csv_cell(score.replace("-", "−") if has_negative(score) else score)


def to_csv(table: Table) -> bytes:
    text = io.StringIO()
    writers = [_score_cell if column.role == "score" else _csv_cell for column in table.columns]
    csv.writer(text).writerows(
        [write(cell) for write, cell in zip(writers, row, strict=True)] for row in [table.headings, *table.rows]
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses at the letters


def _about(report: Report) -> Table:
    columns = [*map(Column, ("campaign", "period", "verdict", "seal"))]
    return Table("", [[report.name, report.period, report.verdict, report.seal]], columns)


def _records(table: Table) -> list[dict[str, Any]]:
    headings = table.headings
    return [dict(zip(headings, row, strict=True)) for row in table.rows]


def to_json(report: Report, tables: dict[str, Table]) -> bytes:
    whole = _records(_about(report))[0] | {name: _records(table) for name, table in tables.items()}
    return msgspec.json.format(msgspec.json.encode(whole)) + b"\n"


def to_workbook(report: Report, tables: dict[str, Table]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def cell(sheet: Any, value: Any, bold: bool = False) -> Any:
        if not isinstance(value, str) or not (bold or value[:1] in "=+-@#" or len(value) > _LONGEST_CELL):
            return value
        text = WriteOnlyCell(sheet, value[:_LONGEST_CELL])
        text.data_type, text.font, text.quotePrefix = "s", Font(bold=bold), as_text(value) != value
        return text

    book = Workbook(write_only=True)
    for name, table in (tables | {"about": _about(report)}).items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for at, title in enumerate(table.headings):
            longest = max([len(title), *(len(str(row[at] or "")) for row in table.rows[:500])])
            sheet.column_dimensions[get_column_letter(at + 1)].width = min(longest, 90) + 3
        sheet.append([cell(sheet, title, bold=True) for title in table.headings])
        for row in table.rows:
            sheet.append([cell(sheet, value) for value in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def to_database(report: Report, tables: dict[str, Table]) -> bytes:
    from sqlite_utils import Database

    with closing(sqlite3.connect(":memory:")) as connection:
        database = Database(connection, execute_plugins=False)
        for name, table in (tables | {"about": _about(report)}).items():
            created = database.create_table(name, {column.title: column.kind for column in table.columns})
            created.insert_all(_records(table))
        connection.commit()
        return connection.serialize()
