"""Works out the shape of a map's sheet and reads it, or offers the other readings that would work."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from commands.files.maps.tables.columns import (
    CHOOSABLE,
    COLUMNS,
    OLD_COLUMNS,
    Found,
    Plan,
    border_ends,
    old_plan,
    plan_of,
)
from commands.files.maps.tables.matrix import as_list, find_matrix, refuse_vast_matrix
from commands.files.maps.tables.rows import hex_board, holds_hexes, names_in, region_board, share_known
from commands.files.sheets import (
    Chosen,
    Likeness,
    SheetTable,
    columns_named,
    count_chosen,
    find_chosen,
    read_choices,
    read_content,
    table_of,
)
from commands.files.text import InputFiles
from ledger import limits
from ledger.boards.board import Board
from ledger.boards.hexes import Layout
from ledger.errors import Ambiguous, BadInput, LedgerError, Problems
from ledger.words.text import counted, key, quoted, some

_BORDER_WORD = re.compile("adjacen|neighbo|border|connect|сосед|грани|смежн")
_CHECKED_COLUMNS = 50  # for borders that would go unread
_TRIED_COLUMNS, _TRIED_CHARACTERS, _OFFERS = 8, 50_000, 4  # these keep a refusal quick and short


def read_map_sheet(path: Path, inputs: InputFiles, layout: Layout | None, options: Sequence[str]) -> Board:
    chosen = read_choices(options, CHOOSABLE)
    for field in ("region", "terrain", "x", "y"):
        if len(chosen.get(field, ())) > 1:
            raise BadInput(f"A map has one column for {field}.", f"Give --column {field}=HEADER once.")
    content = read_content(path, inputs)
    if isinstance(content, str):
        limits.check(content.count("\n"), limits.MAP_ROWS, "rows in a map's table", "Use a part of it.")
        refuse_vast_matrix(content)

    def table_by(likeness: Likeness) -> SheetTable:
        table = table_of(content, path, inputs, lambda row: 100 * count_chosen(row, chosen) + likeness(row))
        return structs.replace(table, body=[each for each in table.body if not each[1][0].startswith("# ")])

    said, board = len(inputs.remarks), None
    table = table_by(lambda row: len(columns_named(row, OLD_COLUMNS)))
    if "region" not in chosen:
        picked = find_chosen(table, chosen)
        found = columns_named(table.header, OLD_COLUMNS) | picked
        if holds_hexes(table, found):
            return hex_board(table, found, inputs, layout)
        board = _read_as_format_2(table, picked, inputs)
    if not board:
        del inputs.remarks[said:]
        table = table_by(lambda row: len(columns_named(row, COLUMNS)) + (2 if border_ends(row) else 0))
        board = _regions(table, chosen, inputs)
    if layout:
        raise BadInput(f"{path} lists regions, which have no layout.", "Leave out --layout.")
    return board


def _read_as_format_2(table: SheetTable, picked: Found, inputs: InputFiles) -> Board | None:
    """Read the sheet as format 2's release did, if it could. Warn where it could be read otherwise."""
    try:
        plan = old_plan(table, picked)
        board = region_board(table, plan, inputs, plain_rows=True)
    except LedgerError:
        return None
    names = table.header[plan.names]
    matrix = find_matrix(table) if board.is_deck else None
    if matrix and matrix.table.header_row == table.header_row:
        corner = matrix.table.header[matrix.names] or names
        inputs.remarks.append(
            "Warning: read as cards, with no borders. "
            f"If it is a matrix of borders, add {_option('region', corner)}."
        )
        return board
    with suppress(BadInput):
        if (today := plan_of(table, picked)).names != plan.names and not today.from_to:
            other = table.header[today.names]
            inputs.remarks.append(
                f"Warning: the regions are read from {quoted(names)}. "
                f"If they are under {quoted(other)}, add {_option('region', other)}."
            )
    _warn_of_unread_lists(table, plan, board, inputs)
    return board


def _option(field: str, header: str) -> str:
    return f'--column "{field}={header}"'


def _unread_lists(table: SheetTable, plan: Plan, board: Board) -> list[int]:
    """Find the columns that aren't read as borders, though their cells or their header suggest it."""
    used = {plan.names, *(at for columns in plan.columns.values() for at in columns)}
    known = names_in(table, plan.names)
    # Cells beyond the last header are the end of a list, and have been read with it.
    last = max((at for at, header in enumerate(table.header[:_CHECKED_COLUMNS]) if header), default=0)
    unread = [at for at in range(len(table.header[: last + 1])) if at not in used]
    return [
        at
        for at in unread
        if share_known(table, at, plan.names, known) > 0.5
        or (board.is_deck and _BORDER_WORD.search(key(table.header[at])) and any(table.column(at)))
    ]


def _warn_of_unread_lists(table: SheetTable, plan: Plan, board: Board, inputs: InputFiles) -> None:
    for at in _unread_lists(table, plan, board):
        header = table.header[at]
        remedy = f"add {_option('neighbours', header)}" if header else "head it neighbours"
        inputs.remarks.append(
            f"Warning: column {at + 1}, {quoted(header)}, is not read. If it holds borders, {remedy}."
        )


def _regions(table: SheetTable, chosen: Chosen, inputs: InputFiles) -> Board:
    if not chosen.get("neighbours") and (matrix := find_matrix(table)):
        kept = {at for columns in find_chosen(matrix.table, chosen).values() for at in columns}
        table = as_list(matrix, kept, inputs)
        picked = find_chosen(table, chosen) | {"region": [0]}
        picked.setdefault("neighbours", [len(table.header) - 1])
        return region_board(table, plan_of(table, picked), inputs, plain_rows=True)
    table = _with_earlier_header(table, chosen)
    picked = find_chosen(table, chosen)
    try:
        plan = plan_of(table, picked)
        board = region_board(table, plan, inputs)
        if board.is_deck and not chosen and (unread := _unread_lists(table, plan, board)):
            message = f"{table.path}: the column {quoted(table.header[unread[0]])} may hold borders."
            raise BadInput(message, f"If it doesn't, add {_option('neighbours', '')}.")
    except LedgerError as error:
        raise _with_offers(error, table, picked) from None
    _warn_of_unread_lists(table, plan, board, inputs)
    return board


def _with_earlier_header(table: SheetTable, chosen: Chosen) -> SheetTable:
    """Move the header up to an earlier row as wide, if it was chosen by one word such as City."""
    if chosen or len(columns_named(table.header, COLUMNS).keys() - {"name", "tile"}) > 1:
        return table
    width = max(2, sum(map(bool, table.header)))
    at = next((at for at, (_, row) in enumerate(table.above) if sum(map(bool, row)) >= width), None)
    if at is None or border_ends(table.header):
        return table
    return SheetTable.split(table.path, table.grid, at, table.tab)


def _with_offers(error: LedgerError, table: SheetTable, picked: Found) -> LedgerError:
    """Add the other readings, unless the columns are plain and only some cells are wrong."""
    errors = error.errors if isinstance(error, Problems) else [error]
    few_are_wrong = isinstance(error, Problems) and 4 * len(errors) < min(len(table.body), 200)
    size = sum(len(cell) + 1 for _, row in table.body for cell in row)
    if few_are_wrong or size > _TRIED_CHARACTERS:
        return error
    below = {key(cell) for _, row in table.body for cell in row}
    top_is_like_the_rest = any(text.isdigit() or key(text) in below for text in table.header if text)
    if top_is_like_the_rest and not columns_named(table.header, COLUMNS):
        return error  # a reading that took the top row for headers would lose it
    readings = list(_readings(table, picked))
    if isinstance(error, Problems) and "neighbours" in columns_named(table.header, COLUMNS) | picked:
        readings = [(options, board) for options, board in readings if board.borders]
    if not readings:
        return error
    offers = [(options, _outcome(board)) for options, board in readings[:_OFFERS]]
    hint = f"{errors[0].hint}\nOr, if row {table.header_row} holds the headers and no region, use one of these:"
    return Ambiguous(errors[0].message, hint, offers)


def _choices(table: SheetTable) -> Iterator[Found]:
    """Try each column as the regions: first with the columns that name some of them, and then alone."""
    headed = [at for at, text in enumerate(table.header[:_TRIED_COLUMNS]) if text]
    worded = [at for at in headed if any(char.isalpha() for cell in table.column(at) for char in cell)]
    for names in worded:
        known = names_in(table, names)
        lists = [at for at in headed if at != names and share_known(table, at, names, known) > 0.2]
        if len(lists) > 1:
            yield {"region": [names], "neighbours": lists}
        for at in lists:
            yield {"region": [names], "neighbours": [at]}
    for names in worded:
        yield {"region": [names]}


def _readings(table: SheetTable, picked: Found) -> Iterator[tuple[list[str], Board]]:
    """Read the sheet by each choice that agrees with `--column`, and keep those that give different maps."""
    seen, has_borders = set(), False
    for choice in _choices(table):
        options = {field: columns for field, columns in choice.items() if field not in picked}
        if not options or choice | picked != picked | choice:
            continue
        try:
            board = region_board(table, plan_of(table, picked | choice), InputFiles())
        except LedgerError:
            continue
        shape = frozenset((key(tile), frozenset(map(key, board.neighbours(tile)))) for tile in board.terrain)
        if shape in seen or (board.is_deck and has_borders):
            continue
        seen.add(shape)
        has_borders = has_borders or not board.is_deck
        headers = [f"{field}={table.header[at]}" for field, columns in options.items() for at in columns]
        yield [word for header in headers for word in ("--column", header)], board


def _outcome(board: Board) -> str:
    first = next(iter(board.borders or board.terrain))
    if board.is_deck:
        return f"{counted(len(board.terrain), 'card')} with no borders. The first is {first}."
    return f"{counted(len(board.terrain), 'region')}. {first} borders {some(board.neighbours(first), 6)}."
