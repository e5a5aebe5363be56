"""Reads a matrix of borders: the names along both edges, and a mark where two regions meet."""

import json
import re

from msgspec import Struct

from commands.files.cells import NumberedRows
from commands.files.maps.tables.columns import COLUMNS
from commands.files.sheets import SheetTable, columns_named, is_total
from commands.files.text import InputFiles
from ledger import limits
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.words.text import key, nearest, quoted

_NO = re.compile(r"|[-.·]+|-1|inf|∞|0+(?:[.,]0+)?|no?|false|n/a|нет|ложь")
_YES = re.compile(r"[xх×✓✔+*•]|y|yes|true|да|истина")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_USE_ONES = "Write 1 for a border, and 0 or nothing for none."
_CORNER = 10  # the rows and columns within which the edges begin


class Matrix(Struct):
    """Holds a matrix as a table whose header is the top edge."""

    table: SheetTable
    names: int  # the column that is the other edge


def _is_mark(cell: str) -> bool:
    return any(pattern.fullmatch(key(cell)) for pattern in (_NO, _YES, _NUMBER))


def _check_cells(count: int) -> None:
    limits.check(count, limits.MATRIX_CELLS, "cells in a matrix", "Give each border a row, under from and to.")


def refuse_vast_matrix(text: str) -> None:
    """Refuse a huge matrix before it is parsed. No other sheet has hundreds of headers."""
    headers = len(re.findall(r"[^,;\t|\s][^,;\t|]*", text[: limits.LINE].partition("\n")[0]))
    if headers**2 > limits.MATRIX_CELLS:
        _check_cells(headers * text.count("\n"))


def find_matrix(sheet: SheetTable) -> Matrix | None:
    """Find a row and a column that hold mostly the same names, with mostly marks between them."""
    for top, (_, header) in enumerate(sheet.grid[:_CORNER]):
        table = SheetTable.split(sheet.path, sheet.grid, top)
        last = max(at for at, text in enumerate(header) if text)
        for side in sorted({*range(min(_CORNER, last)), last, last + 1}):
            down = set(map(key, table.column(side))) - {""}
            shared = [at for at, text in enumerate(header) if at != side and key(text) in down]
            names = {key(header[at]) for at in shared}
            if len(names) < 2 or 2 * len(names) < len(down) or names <= {"0", "1"}:
                continue
            cells = [row[at] for _, row in table.body[:50] for at in shared if at < len(row) and row[at]]
            if cells and 2 * sum(map(_is_mark, cells)) >= len(cells):
                return Matrix(table, side) if side < shared[0] else Matrix(_moved_first(table, side), 0)
    return None


def _moved_first(table: SheetTable, at: int) -> SheetTable:
    """Move a column to the left edge."""
    rows = [(table.header_row, table.header), *table.body]
    moved = [(number, [row[at] if at < len(row) else "", *row[:at], *row[at + 1 :]]) for number, row in rows]
    return SheetTable.split(table.path, moved, 0)


def as_list(matrix: Matrix, kept: set[int], inputs: InputFiles) -> SheetTable:
    """Rewrite a matrix with a row for each region, and its neighbours last. Other columns stay."""
    table, side = matrix.table, matrix.names
    _check_cells(len(table.header) * len(table.body))
    rows = [(number, row + [""] * (len(table.header) - len(row))) for number, row in table.body]
    rows = [(number, row) for number, row in rows if not is_total(row[side])]
    top = _top_edge(matrix, kept)
    first, last = _check_edges(top, [(number, row[side]) for number, row in rows if row[side]], table)
    blank = [""] * (len(table.header) - side - 1)
    rows = [(table.header_row, [*[""] * side, name, *blank]) for name in first] + rows
    rows += [(table.header_row, [*[""] * side, name, *blank]) for name in last]
    neighbours = _neighbours(rows, top, matrix, inputs)
    others = [side, *(at for at, text in enumerate(table.header) if text and at != side and at not in top)]
    body = [
        (number, [*(row[at] for at in others), json.dumps(names, ensure_ascii=False) if names else ""])
        for (number, row), names in zip(rows, neighbours, strict=True)
        if row[side] or names
    ]
    header = [table.header[side] or "the left edge", *(table.header[at] for at in others[1:]), "the matrix"]
    return SheetTable(table.path, [], table.header_row, header, body)


def _top_edge(matrix: Matrix, kept: set[int]) -> dict[int, str]:
    """Find the columns that stand for regions: those named down the side, and any other that is like them."""
    table = matrix.table
    down = set(map(key, table.column(matrix.names)))
    kept = kept | {at for columns in columns_named(table.header, COLUMNS).values() for at in columns}
    headed = {
        at: text for at, text in enumerate(table.header) if at > matrix.names and text and not is_total(text)
    }
    named = {at for at, text in headed.items() if key(text) in down}
    marks = {"", "0", "1", *(cell for _, row in table.body for at, cell in enumerate(row) if at in named)}
    like = {at for at in headed.keys() - named - kept if set(table.column(at)) <= marks}
    return {at: text for at, text in headed.items() if at in named or at in like}


def _check_edges(
    top: dict[int, str], side: list[tuple[int, str]], table: SheetTable
) -> tuple[list[str], list[str]]:
    """Refuse a name that is on one edge alone. Return the regions that need a first or a last row."""
    names = list(top.values())
    across, down = list(map(key, names)), [key(name) for _, name in side]
    # Half a matrix may leave out its one empty row and its one empty column.
    if across[1:] == down[:-1] and across[0] != down[-1]:
        return names[:1], []
    if across[:-1] == down[1:] and across[-1] != down[0]:
        return [], names[-1:]
    no_column = [(number, name) for number, name in side if key(name) not in across]
    no_row = [name for name in names if key(name) not in down]
    errors: list[LedgerError] = []
    for number, name in no_column[: limits.ERRORS]:
        hint = "Give it a column, or delete the row."
        if near := nearest(name, no_row):
            hint = f"Spell it as {quoted(near)} is, along the top."
        message = f"{table.path}, row {number}: {quoted(name)} has no column in the matrix."
        errors.append(BadInput(message, hint))
    for name in no_row[: limits.ERRORS]:
        message = f"{table.path}, row {table.header_row}: {quoted(name)} has no row in the matrix."
        errors.append(BadInput(message, "Spell it the same on both edges, or delete the column."))
    if len(set(across)) < len(across):
        twice = next(name for at, name in enumerate(names) if across[at] in across[:at])
        message = f"{table.path}, row {table.header_row}: {quoted(twice)} has two columns in the matrix."
        errors.append(BadInput(message, "Give each region one column, and a name of its own."))
    raise_all(errors)
    return [], []


def _neighbours(rows: NumberedRows, top: dict[int, str], matrix: Matrix, inputs: InputFiles) -> list[list[str]]:
    """List the regions that each row marks. Whatever stands on the diagonal means nothing."""
    path, header = matrix.table.path, matrix.table.header
    lists, marks = [], set()
    for number, row in rows:
        names = []
        for at, cell in enumerate(row):
            if cell in ("", "0") or at <= matrix.names or _NO.fullmatch(key(cell)):
                continue
            found = f"{path}, row {number}: {quoted(cell)}"
            if at >= len(header) or not header[at]:
                message = f"{found} has no region above it."
                raise BadInput(message, "Name its column, or line the top row up with the marks.")
            if at not in top or key(top[at]) == key(row[matrix.names]):
                continue
            if not _is_mark(cell):
                raise BadInput(f"{found}, under {quoted(top[at])}, is no mark of a border.", _USE_ONES)
            names.append(top[at])
            marks.add(key(cell))
        lists.append(names)
    numbers = {float(mark.replace(",", ".")) for mark in marks if _NUMBER.fullmatch(mark)}
    if numbers and (signs := sorted(filter(_YES.fullmatch, marks))):
        raise BadInput(
            f"{path} has both numbers and {quoted(signs[0])}, which may be a border or a gap.", _USE_ONES
        )
    if numbers - {1}:
        pairs = {
            frozenset((key(row[matrix.names]), key(name)))
            for (_, row), names in zip(rows, lists, strict=True)
            for name in names
        }
        if len(pairs) >= len(top) * (len(top) - 1) // 2:
            raise BadInput(f"{path} has a number for every two regions, like a table of distances.", _USE_ONES)
        inputs.remarks.append("Warning: any number above 0 is read as a border. Lengths are not kept.")
    return lists
