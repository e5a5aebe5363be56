"""Finds the readings of a refused sheet that would work, and offers the options that choose each."""

from collections.abc import Iterator
from pathlib import Path

from commands.files.maps.tables.columns import COLUMNS, Found, plan_of
from commands.files.maps.tables.rows import names_in, region_board, share_known
from commands.files.sheets import SheetTable, columns_named
from commands.files.text import InputFiles
from ledger.boards.board import Board
from ledger.errors import Ambiguous, LedgerError, Problems
from ledger.words.text import counted, key, some

_TRIED_COLUMNS, _TRIED_CHARACTERS, _OFFERS = 8, 50_000, 4  # these keep a refusal quick and short


def with_offers(error: LedgerError, table: SheetTable, picked: Found, path: Path) -> LedgerError:
    """Add the other readings, unless the columns are plain and only some cells are wrong."""
    errors = error.errors if isinstance(error, Problems) else [error]
    few_are_wrong = isinstance(error, Problems) and 4 * len(errors) < min(len(table.body), 200)
    size = sum(len(cell) + 1 for _, row in table.body for cell in row)
    if few_are_wrong or size > _TRIED_CHARACTERS or _has_no_header(table):
        return error
    readings = list(_readings(table, picked, path))
    if isinstance(error, Problems) and "neighbours" in columns_named(table.header, COLUMNS) | picked:
        readings = [(options, board) for options, board in readings if board.borders]
    if not readings:
        return error
    offers = [(options, _outcome(board)) for options, board in readings[:_OFFERS]]
    hint = f"{errors[0].hint}\nOr, if row {table.header_row} holds the headers and no region, use one of these:"
    return Ambiguous(errors[0].message, hint, offers)


def _has_no_header(table: SheetTable) -> bool:
    """Tell whether the top row looks like the rest. A reading that took it for headers would lose it."""
    if columns_named(table.header, COLUMNS):
        return False
    below = {key(cell) for _, row in table.body for cell in row}
    return any(text.isdigit() or key(text) in below for text in table.header if text)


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


def _readings(table: SheetTable, picked: Found, path: Path) -> Iterator[tuple[list[str], Board]]:
    """Read the sheet by each choice that agrees with `--column`, and keep those that give different maps."""
    seen, has_borders = set(), False
    for choice in _choices(table):
        options = {field: columns for field, columns in choice.items() if field not in picked}
        if not options or choice | picked != picked | choice:
            continue
        try:
            board = region_board(table, plan_of(table, picked | choice, path), path, InputFiles())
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
