"""Tables in CSV, TSV or a workbook: finds the header, and the columns by their usual names."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from itertools import islice
from pathlib import Path

from msgspec import Struct

from commands.readers.files import Desk, decode, read_bytes
from ledger import limits
from ledger.errors import BadInput, LedgerError
from ledger.text import find, key, listing, quoted, squeeze, suggestion

Grid = list[tuple[int, list[str]]]  # the rows that aren't empty, with their numbers
Columns = Mapping[str, str]  # each field's usual names, with | between them

_HEADER_WITHIN = 50


class Sheet(Struct):
    path: Path
    used: dict[str, str]  # each field's header
    ignored: list[str]
    rows: list[tuple[int, dict[str, str]]]

    def place(self, row: int) -> str:
        return f"{self.path}, row {row}"

    def summary(self) -> str:
        used = ", ".join(f"{quoted(header)} as {field}" for field, header in self.used.items())
        return f"Columns used: {used}." + (
            f" Ignored: {listing(map(quoted, self.ignored))}." if self.ignored else ""
        )


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # An apostrophe is how a spreadsheet is told that a formula is text.
    return "" if value is None else re.sub(r"^'(?=[=+\-@])", "", squeeze(str(value)))


def _grid(rows: Iterator[Sequence[object]]) -> Grid:
    grid, cells = [], 0
    for number, row in enumerate(rows, 1):
        cells += len(row)
        limits.check(number, limits.ROWS, "rows", "Delete the empty rows below the table, or split the sheet.")
        limits.check(cells, 5 * limits.CELLS, "cells", "Delete the empty columns beside the table.")
        if any(value is not None and value != "" for value in row) and any(texts := list(map(_cell_text, row))):
            grid.append((number, texts))
    return grid


def _workbook_grids(data: bytes) -> dict[str, Grid]:
    import warnings
    from zipfile import ZipFile

    from openpyxl import load_workbook

    try:
        unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
        limits.check(unpacked, limits.FILE_BYTES, "bytes (50 MB) once unpacked", "Save just the table, as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which we don't read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # the size that a file states is often wrong
            return {sheet.title: _grid(sheet.iter_rows(values_only=True)) for sheet in book.worksheets}
    except LedgerError:
        raise
    except Exception as error:  # openpyxl lets a broken file raise anything
        hint = "Save it again as .xlsx or CSV, with no password. XML entities are not allowed."
        raise BadInput(f"this is not a workbook that can be read ({type(error).__name__}).", hint) from None


def _text_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any(cell.count("\n") > 1 and cell.count(delimiter) > 2 * cell.count("\n") for cell in row):
                raise csv.Error("a quote is never closed")
            yield row
    except csv.Error as error:
        raise BadInput(
            f"the table can't be read up to line {reader.line_num}: {error}.", "Check its quotes."
        ) from None


def header_key(text: str) -> str:
    return re.sub(r"[\W_]+", "", key(text))


def _match(header: list[str], columns: Columns, chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """The columns that could be each field."""
    keys = [header_key(text) for text in header]
    bare = [header_key(re.sub(r"\(.*\)", "", text)) for text in header]
    found = {
        field: [at for at, each in enumerate(keys) if each == header_key(name)]
        for field, name in chosen.items()
    }
    taken = {at for places in found.values() for at in places}
    for field, names in columns.items():
        usual = {header_key(name) for name in names.split("|")}
        found.setdefault(
            field, [at for at in range(len(keys)) if usual & {keys[at], bare[at]} and at not in taken]
        )
    return {field: places for field, places in found.items() if places}


def _best_header(grid: Grid, columns: Columns, chosen: Mapping[str, str]) -> tuple[int, int, int]:
    """How many fields the likeliest header names, how many cells it has, and minus its position."""
    scores = (
        (
            len({at for places in _match(row, columns, chosen).values() for at in places}),
            sum(map(bool, row)),
            -index,
        )
        for index, (_, row) in enumerate(grid[:_HEADER_WITHIN])
    )
    return max(scores, key=lambda score: (score[0], min(score[1], 2), score[2]), default=(0, 0, 0))


def read_grid(
    path: Path, desk: Desk, columns: Columns, chosen: Mapping[str, str], tab: str | None = None
) -> Grid:
    """The table from its header down."""
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".ods":
        raise BadInput(f"{path} is an old, protected or OpenDocument workbook.", "Save it as .xlsx or CSV.")
    text = None if data.startswith(b"PK\x03\x04") else decode(data, path, desk)
    try:
        if text is None:
            grid = _choose_tab(_workbook_grids(data), desk, columns, chosen, tab)
        else:
            delimiter = max(",;\t|", key=lambda each: _best_header(_start(text, each), columns, chosen)[:2])
            grid = _grid(_text_rows(text, delimiter))
    except BadInput as error:
        raise error.at(str(path)) from None
    if not grid:
        raise BadInput(f"{path} is empty.", "It needs a header row, and a row for each item.")
    return grid[-_best_header(grid, columns, chosen)[2] :]


def _start(text: str, delimiter: str) -> Grid:
    try:
        return _grid(islice(csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter), 4 * _HEADER_WITHIN))
    except csv.Error:
        return []


def _choose_tab(
    grids: dict[str, Grid], desk: Desk, columns: Columns, chosen: Mapping[str, str], tab: str | None
) -> Grid:
    if tab and not find(tab, grids):
        raise BadInput(f"there is no sheet called {quoted(tab)}.", suggestion(tab, grids))
    name = (
        find(tab, grids)
        if tab
        else max(grids, key=lambda each: _best_header(grids[each], columns, chosen)[0], default=None)
    )
    if not tab and sum(map(bool, grids.values())) > 1:
        desk.remarks.append(
            f"Read the sheet {quoted(name or '')}, of {listing(map(quoted, grids))}. --sheet picks another."
        )
    return grids.get(name or "", [])


def read_sheet(
    path: Path, desk: Desk, columns: Columns, chosen: Mapping[str, str] | None = None, tab: str | None = None
) -> Sheet:
    """A field that several columns could be is left to the caller as `field#2` and so on."""
    (header_row, header), *body = read_grid(path, desk, columns, chosen or {}, tab)
    found = _match(header, columns, chosen or {})
    for field, name in (chosen or {}).items():
        if field not in found:
            raise BadInput(
                f"{path}, row {header_row}: there is no column {quoted(name)}.",
                suggestion(name, filter(None, header)),
            )
    places = {
        field + (f"#{nth}" if nth > 1 else ""): at
        for field, ats in found.items()
        for nth, at in enumerate(ats, 1)
    }
    keys = list(map(header_key, header))
    rows = [
        (number, {field: row[at] if at < len(row) else "" for field, at in places.items()})
        for number, row in body
        if not row[0].startswith("# ")
        and (row[0].casefold() != header[0].casefold() or list(map(header_key, row)) != keys)
    ]
    ignored = [text for at, text in enumerate(header) if text and at not in places.values()]
    return Sheet(path, {field: header[at] for field, at in places.items()}, ignored, rows)
