"""Maps: picks the reader for a file, reads tables of tiles, and says what was read."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from commands.files.maps.spots import Spot, board_of
from commands.files.maps.text_mapper import text_mapper_spots
from commands.files.sheets import read_sheet
from commands.files.text import InputFiles, read_text
from ledger.boards.board import Board
from ledger.boards.hexes import Layout, read_position
from ledger.errors import BadInput, LedgerError
from ledger.schema.games import Rulebook
from ledger.words.text import DASHES, counted, listing, quoted

_COLUMNS = {
    "tile": "tile|hex|hex id|hex number|coordinate|coordinates|coord|coords|cell|гекс|клетка",
    "terrain": "terrain|terrain type|type|biome|land|местность",
    "name": "name|label|place|title|название",
}


def read_map(path: Path, inputs: InputFiles, layout: Layout | None = None) -> Board:
    suffix = path.suffix.lower()
    if suffix in (".tmx", ".tmj", ".json", ".xml"):
        from commands.files.maps.tiled import read_tiled

        spots, own_layout = read_tiled(path, inputs)
        if layout:
            raise BadInput("A Tiled map states its own layout.", "Leave out --layout.")
        return board_of(spots, own_layout, path, inputs, crop=True)
    if suffix not in (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"):
        text = read_text(path, inputs)
        if not re.search(r"(?im)^\W*(?:tile|hex)\W*[\t;,].*\bterrain\b", text[:10_000]):
            return board_of(text_mapper_spots(text, path, inputs), layout or "flat-even", path, inputs)
    return board_of(_table_spots(path, inputs), layout or "flat-even", path, inputs)


def _table_spots(path: Path, inputs: InputFiles) -> Iterator[Spot | LedgerError]:
    sheet = read_sheet(path, inputs, _COLUMNS)
    if missing := [field for field in ("tile", "terrain") if field not in sheet.used]:
        raise BadInput(
            f"{path} has no {listing(missing, 'or')} column.", "Head its columns tile, terrain and name."
        )
    inputs.remarks.append(sheet.summary())
    for number, row in sheet.rows:
        word = row["tile"].lstrip("'")
        # A spreadsheet drops the zero of 0304.
        if where := read_position(word.zfill(4) if re.fullmatch("[0-9]{3}", word) else word):
            yield Spot(sheet.place(number), *where, row["terrain"], row.get("name", ""))
        elif row["terrain"] or re.fullmatch(f"[0-9{DASHES}-]+", word):
            yield BadInput(f"{sheet.place(number)}: {quoted(word)} is not a tile.", "Write it as C4 or 0304.")
        else:
            inputs.remarks.append(f"Passed over row {number}, which names no tile.")


def describe(board: Board, rules: Rulebook) -> list[str]:
    terrains = Counter(board.terrain.values()).most_common()
    borders = sum(len(board.neighbours(tile)) for tile in board.terrain) // 2
    shown = [f"{terrain} ({count})" for terrain, count in terrains[:24]] + ["…"] * (len(terrains) > 24)
    barred = [f"{terrain} ({count})" for terrain, count in terrains if rules.bars(terrain)]
    return [
        f"Map: {counted(len(board.terrain), 'tile')}, {counted(borders, 'border')}, layout {board.layout}.",
        f"Terrain: {', '.join(shown)}.",
        f"Impassable: {', '.join(barred) or 'none'} (empires.impassable).",
    ]
