"""Read a table in CSV, TSV or a workbook, and find its header and its columns."""

import csv
import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import Struct

from commands.files.cells import UNSAVED, MonthYear, NumberedRows, check_extent, grid_of
from commands.files.text import InputFiles, check_size, check_zip_bulk, decode, read_bytes
from ledger import limits
from ledger.errors import BadInput, LedgerError
from ledger.words.text import find, key, listing, quoted, suggestion

Columns = Mapping[str, str]  # each field's usual names, with | between them
Likeness = Callable[[list[str]], int]  # how much a row looks like the header

_HEADER_WITHIN = 50
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum|average|avg|mean|итого|всего|сумма|среднее)\b:?")
Chosen = dict[str, list[str]]  # each field's headers; none, where `FIELD=` leaves the field out
_ESCAPED_SPACE = re.compile("_x000[9AD]_", re.I)


class SheetTable(Struct):
    """Holds a table's cells as text, split at its header."""

    path: Path
    above: NumberedRows
    header_row: int
    header: list[str]
    body: NumberedRows
    tab: str | None = None  # only where the workbook has several to choose from

    @classmethod
    def split(cls, path: Path, grid: NumberedRows, at: int, tab: str | None = None) -> "SheetTable":
        """Make a table of these rows, with the one at this position as its header."""
        return cls(path, grid[:at], *grid[at], grid[at + 1 :], tab)

    @property
    def grid(self) -> NumberedRows:
        return [*self.above, (self.header_row, self.header), *self.body]

    def column(self, at: int) -> list[str]:
        return [row[at] if at < len(row) else "" for _, row in self.body]


class Sheet:
    """Holds a table's rows by field, once each field's column is known."""

    def __init__(self, table: SheetTable, places: Mapping[str, int]) -> None:
        self.table, self.path, self.tab = table, table.path, table.tab
        self.used = {field: table.header[at] for field, at in places.items()}
        self.ignored = [text for at, text in enumerate(table.header) if text and at not in places.values()]
        self.rows = [
            (number, {field: row[at] if at < len(row) else "" for field, at in places.items()})
            for number, row in table.body
        ]

    def place(self, row: int) -> str:
        return f"{self.path}, row {row}"

    def summary(self) -> str:
        used = ", ".join(f"{quoted(header)} as {field}" for field, header in self.used.items())
        ignored = f" Ignored: {listing(map(quoted, self.ignored))}." if self.ignored else ""
        return f"Columns used: {used}.{ignored}"


@lru_cache(maxsize=4096)
def header_key(text: str) -> str:
    """Reduce a header to its lower-case letters and digits."""
    return re.sub(r"[\W_]+", "", key(text)).replace("ё", "е")


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(key(text)))


def _text_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    check_extent(text.count("\n"), text.count(delimiter))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    lines, done = text.split("\n"), 0
    try:
        for row in reader:
            if reader.line_num > done + 1 and not _well_quoted(lines[done : reader.line_num], delimiter):
                raise csv.Error(f"a quote on line {done + 1} is never closed")
            done = reader.line_num
            yield row
    except csv.Error as error:
        hint = "Check its quotes."
        raise BadInput(f"the table can't be read up to line {reader.line_num}: {error}.", hint) from None


def _well_quoted(lines: list[str], delimiter: str) -> bool:
    """Tell whether these lines are one row with a cell of several lines, and not rows after a stray quote."""
    record = re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', "\n".join(lines))
    try:
        list(csv.reader(io.StringIO(record), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _start(text: str, delimiter: str) -> NumberedRows:
    """Split the first rows at this delimiter, to see whether it gives a header."""
    try:
        return grid_of(islice(csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter), 4 * _HEADER_WITHIN))
    except csv.Error:
        return []


def _best_header(grid: NumberedRows, likeness: Likeness) -> tuple[int, int, int]:
    """Find the likeliest header, and return its score, its number of cells and its position."""
    scores = ((likeness(row), sum(map(bool, row)), at) for at, (_, row) in enumerate(grid[:_HEADER_WITHIN]))
    return max(scores, key=lambda score: (score[0], min(score[1], 2)), default=(0, 0, 0))


def _choose_tab(
    workbook: bytes, inputs: InputFiles, likeness: Likeness, wanted: str | None, tab_words: Sequence[str]
) -> tuple[NumberedRows, str | None]:
    """Return the rows of the tab to read, and its name if there are others to choose from."""
    tabs, hidden = _read_tabs(workbook)
    shown = [name for name in tabs if tabs[name] and name not in hidden]
    if wanted:
        if not (name := find(wanted, tabs)):
            raise BadInput(f"there is no sheet called {quoted(wanted)}.", suggestion(wanted, tabs))
        return tabs[name], name if shown != [name] else None
    if left_out := [quoted(name) for name in tabs if tabs[name] and name in hidden]:
        inputs.remarks.append(f"Left out what is hidden: {listing(left_out)}. --sheet reads a hidden sheet.")
    if len(shown) < 2:
        return tabs[shown[0]] if shown else [], None
    named = {each: any(word in key(each) for word in tab_words) for each in shown}
    name = max(shown, key=lambda each: (_best_header(tabs[each], likeness)[0], named[each]))
    names = listing(map(quoted, shown))
    inputs.remarks.append(f"Read the sheet {quoted(name)}, of {names}. --sheet picks another.")
    return tabs[name], name


def table_of(
    content: bytes | str,
    path: Path,
    inputs: InputFiles,
    likeness: Likeness,
    tab: str | None = None,
    tab_words: Sequence[str] = (),
) -> SheetTable:
    """Read the table in a workbook's bytes, or in text. `likeness` scores a row as its header.

    Of equally likely tabs, one with any of `tab_words` in its name is read.
    """
    try:
        if isinstance(content, bytes):
            grid, tab = _choose_tab(content, inputs, likeness, tab, tab_words)
        else:
            delimiter = max(",;\t|", key=lambda each: _best_header(_start(content, each), likeness)[:2])
            grid, tab = grid_of(_text_rows(content, delimiter)), None
    except BadInput as error:
        raise error.at(str(path)) from None
    if not grid:
        raise BadInput(f"{path} is empty.", "It needs a header row, and a row for each item.")
    table = SheetTable.split(path, grid, _best_header(grid, likeness)[2], tab)
    first, keys = table.header[0].casefold(), [header_key(text) for text in table.header if text]
    table.body = [  # without the rows that repeat the header
        (number, row)
        for number, row in table.body
        if row[0].casefold() != first or [header_key(text) for text in row if text] != keys
    ]
    return table


def read_content(path: Path, inputs: InputFiles) -> bytes | str:
    """Return a file's bytes if it is a workbook, and otherwise its text."""
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() == ".ods":
        raise BadInput(f"{path} is an old, protected or OpenDocument workbook.", "Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return data
    check_size(data, path, limits.TABLE_BYTES)
    return decode(data, path, inputs)


def columns_named(header: list[str], columns: Columns) -> dict[str, list[int]]:
    """Find the columns that have one of each field's names, even with a number or a note in brackets."""
    keys = [{header_key(text), header_key(re.sub(r"\(.*\)|(?<=\w{3}) ?[0-9]+$", "", text))} for text in header]
    usual = {field: set(map(header_key, names.split("|"))) for field, names in columns.items()}
    places = {field: [at for at, each in enumerate(keys) if each & usual[field]] for field in columns}
    return {field: found for field, found in places.items() if found}


def read_choices(options: Sequence[str], fields: Columns) -> Chosen:
    """Gather each `--column FIELD=HEADER` by field. A field may be called by any of its usual headers."""
    chosen: Chosen = {}
    for option in options:
        word, equals, header = option.partition("=")
        field = next(iter(columns_named([word], fields)), None)
        if not equals or not field:
            raise BadInput(f"{quoted(option)} is not FIELD=HEADER.", f"FIELD may be: {', '.join(fields)}.")
        headers = chosen.setdefault(field, [])
        if header.strip():
            headers.append(header.strip())
    return chosen


def count_chosen(row: list[str], chosen: Chosen) -> int:
    """Count the chosen headers that this row holds."""
    cells = set(map(_spelling, row))
    return sum(_spelling(header) in cells for headers in chosen.values() for header in headers)


def _spelling(header: str) -> str:
    return header_key(header) or key(header)


def find_chosen(table: SheetTable, chosen: Chosen) -> dict[str, list[int]]:
    """Find each field's columns. A header that is named again means the next column that has it."""
    found: dict[str, list[int]] = {field: [] for field in chosen}
    for field, headers in chosen.items():
        for header in headers:
            exact = [at for at, text in enumerate(table.header) if key(text) == key(header)]
            alike = [at for at, text in enumerate(table.header) if _spelling(text) == _spelling(header)]
            place = f"{table.path}, row {table.header_row}"
            if not alike:
                hint = suggestion(header, filter(None, table.header))
                raise BadInput(f"{place}: there is no column {quoted(header)}.", hint)
            free = [at for at in exact or alike if not any(at in taken for taken in found.values())]
            if not free:
                raise BadInput(f"{place}: the column {quoted(header)} is named twice.", "Name it once.")
            found[field].append(free[0])
    return found


def _read_tabs(data: bytes) -> tuple[dict[str, NumberedRows], set[str]]:
    """Read the tabs of an .xlsx workbook as their owner sees them, and name those that are hidden."""
    from openpyxl import load_workbook

    try:
        _check_bulk(data)
        with warnings.catch_warnings(action="ignore"):  # about styles, which we don't read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            tabs = {sheet.title: _grid(sheet) for sheet in book.worksheets}
            return tabs, {sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"}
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
    grid = grid_of(
        [UNSAVED if (number, at) in unsaved else _value(cell) for at, cell in enumerate(cells, 1)]
        for number, cells in enumerate(sheet.iter_rows(), 1)
    )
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
