"""A sheet with a row for each hex."""

import re
from collections.abc import Iterator
from pathlib import Path

from commands.files.maps.list_cells import read_list, read_name
from commands.files.maps.spots import Spot, board_of
from commands.files.maps.tables.columns import HEADERS, Found
from commands.files.maps.tables.rows import checked_sheet, hex_position
from commands.files.sheets import Sheet, SheetTable
from commands.files.text import InputFiles
from ledger.boards.board import Board
from ledger.boards.hexes import Layout
from ledger.errors import BadInput, LedgerError
from ledger.words.text import DASHES, listing, quoted


def holds_hexes(table: SheetTable, found: Found) -> bool:
    """Tell whether the rows are hexes, rather than regions that have a coordinate or a number."""
    if not found.get("tile"):
        return False
    placed = any(map(hex_position, table.column(found["tile"][0])))
    if found.get("region") or found.get("neighbours"):
        return placed and bool(found.get("terrain"))
    return placed or not found.get("name")


def hex_board(table: SheetTable, found: Found, path: Path, inputs: InputFiles, layout: Layout | None) -> Board:
    if not found.get("terrain"):
        raise BadInput(f"{path} has no terrain column.", f"{HEADERS} Or add --column terrain=HEADER.")
    if signs := [table.header[found[field][0]] for field in ("region", "neighbours") if found.get(field)]:
        inputs.remarks.append(
            f"Warning: read as hexes, without {listing(map(quoted, signs))}. If the rows are regions, "
            "add --column region=HEADER."
        )
    places = {field: found[field][0] for field in ("tile", "terrain", "name", "tags") if found.get(field)}
    sheet = checked_sheet(table, path, places, inputs)
    return board_of(_spots(sheet, inputs), layout or "flat-even", path, inputs)


def _spots(sheet: Sheet, inputs: InputFiles) -> Iterator[Spot | LedgerError]:
    for number, row in sheet.rows:
        word = row["tile"].lstrip("'")
        if where := hex_position(word):
            terrain, label = read_name(row["terrain"]), read_name(row.get("name", ""))
            yield Spot(sheet.place(number), *where, terrain, label, read_list(row.get("tags", "")))
        elif row["terrain"] or re.fullmatch(f"[0-9{DASHES}-]+", word):
            hint = "Write it as C4 or 0304. For named regions, head the column region."
            yield BadInput(f"{sheet.place(number)}: {quoted(word)} is not a tile.", hint)
        else:
            inputs.remarks.append(f"Passed over row {number}, which names no tile.")
