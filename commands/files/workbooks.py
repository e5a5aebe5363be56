"""Read the tabs of an .xlsx workbook, as their owner sees them."""

import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from msgspec import Struct

from commands.files.bulk import check_zip_bulk
from commands.files.cells import UNSAVED, MonthYear, NumberedRows, grid_of
from ledger import limits
from ledger.errors import BadInput, LedgerError

_ESCAPED_SPACE = re.compile("_x000[9AD]_", re.I)


class Tab(Struct):
    grid: NumberedRows
    hidden: bool


def read_tabs(data: bytes) -> dict[str, Tab]:
    import warnings

    from openpyxl import load_workbook

    try:
        _check_bulk(data)
        with warnings.catch_warnings(action="ignore"):  # about styles, which we don't read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return {sheet.title: Tab(_grid(sheet), sheet.sheet_state != "visible") for sheet in book.worksheets}
    except LedgerError:
        raise
    except Exception as error:  # openpyxl lets a broken file raise anything
        hint = "Save it again as .xlsx or CSV, with no password. XML entities are not allowed."
        raise BadInput(f"this is not a workbook that can be read ({type(error).__name__}).", hint) from None


def _check_bulk(data: bytes) -> None:
    """Refuse a workbook that is over a limit once unpacked, before openpyxl opens it."""
    from zipfile import ZipFile

    hint = "Save just the table, as CSV."
    check_zip_bulk(data, hint)
    archive = ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    limits.check(sum(part.file_size for part in parts), limits.FILE_BYTES, "bytes once unpacked", hint)
    tables = [part for part in parts if not part.filename.startswith("xl/media/")]
    size = sum(part.file_size for part in tables)
    limits.check(size, limits.WORKBOOK_BYTES, "bytes of tables once unpacked", hint)
    items = 0
    for part in tables:
        with archive.open(part) as file:
            xml = file.read(part.file_size)
        elements = xml.count(b"<") - xml.count(b"</")
        if part.filename in ("xl/styles.xml", "xl/workbook.xml"):
            limits.check(elements, limits.WORKBOOK_STYLES, "styles or names in a workbook", hint)
        items += elements
    limits.check(items, limits.WORKBOOK_ITEMS, "items in a workbook", hint)


def _grid(sheet: Any) -> NumberedRows:
    sheet.reset_dimensions()  # the size that a file states is often wrong
    unsaved, merged = _formulas_and_merges(sheet)

    def rows() -> Iterator[list[object]]:
        for number, cells in enumerate(sheet.iter_rows(), 1):
            yield [UNSAVED if (number, at) in unsaved else _value(cell) for at, cell in enumerate(cells, 1)]

    grid = grid_of(rows())
    _fill_down(grid, merged)
    return grid


def _value(cell: Any) -> object:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPED_SPACE.sub(" ", value)
    if isinstance(value, datetime) and value.day == 1:
        shown = re.sub(r'\[.*?\]|".*?"', "", cell.number_format).lower()
        if "y" in shown and "d" not in shown:
            return MonthYear(value.date().isoformat())
    return value


def _formulas_and_merges(sheet: Any) -> tuple[set[tuple[int, int]], list[str]]:
    """Find the formulas that have no saved value, and the merged ranges.

    openpyxl's streaming reader tells neither, and its other reader makes every cell of a range, however vast.
    """
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils import coordinate_to_tuple

    unsaved, merged = set(), []
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            space, _, tag = element.tag.rpartition("}")
            if tag == "c" and element.get("r") and element.find(f"{space}}}f") is not None:
                saved = element.findtext(f"{space}}}v")
                stored_as = element.get("t")
                if not saved and (saved is None or stored_as != "str") and stored_as != "inlineStr":
                    unsaved.add(coordinate_to_tuple(element.get("r")))
            elif tag == "mergeCell":
                merged.append(element.get("ref"))
            elif tag == "row":
                element.clear()
    return unsaved, merged


def _fill_down(grid: NumberedRows, merged: list[str]) -> None:
    """Copy a merged cell into the rows below it. Empty rows stay out, so a game two rows high stays one."""
    from openpyxl.utils import range_boundaries

    numbers, cells = [number for number, _ in grid], 0
    for area in merged:
        column, top, _, bottom = range_boundaries(area)
        if not (column and top and bottom):
            continue
        start = bisect_left(numbers, top)
        if numbers[start : start + 1] != [top] or len(grid[start][1]) < column:
            continue
        for _, row in grid[start + 1 : bisect_right(numbers, bottom)]:
            cells += 1 + max(0, column - len(row))
            limits.check(cells, limits.CELLS, "merged cells", "Save just the table, as CSV.")
            row.extend([""] * (column - len(row)))
            row[column - 1] = grid[start][1][column - 1]
