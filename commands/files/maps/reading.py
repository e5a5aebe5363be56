"""Picks the reader for a map's file, and describes the map that was read."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from commands.files.maps.foreign import first_bytes, refuse_foreign
from commands.files.maps.hexes import board_of
from commands.files.maps.tables.columns import OLD_COLUMNS
from commands.files.maps.tables.reading import read_map_sheet
from commands.files.maps.text_mapper import read_text_mapper
from commands.files.sheets import columns_named
from commands.files.text import InputFiles, read_text
from ledger.boards.board import Board, tile_word
from ledger.boards.hexes import Layout
from ledger.errors import BadInput, LedgerError
from ledger.schema.games import Rulebook
from ledger.words.text import counted, some


def read_map(
    path: Path, inputs: InputFiles, layout: Layout | None = None, columns: Sequence[str] = ()
) -> Board:
    suffix, start = path.suffix.lower(), first_bytes(path)
    refuse_foreign(path, start)
    if suffix == ".wxx" or start.startswith(b"\x1f\x8b") or b"hexOrientation=" in start.replace(b"\0", b""):
        from commands.files.maps.worldographer import read_worldographer

        spots, own_layout = read_worldographer(path, inputs)
        refuse_sheet_options(layout, columns, "Worldographer")
        return board_of(spots, own_layout, path, inputs)
    if suffix in (".tmx", ".tmj", ".json", ".xml"):
        from commands.files.maps.tiled import read_tiled

        spots, own_layout = read_tiled(path, inputs)
        refuse_sheet_options(layout, columns, "Tiled")
        return board_of(spots, own_layout, path, inputs, crop=True)
    if not columns and suffix not in (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"):
        text = read_text(path, inputs)
        if not _has_header(text):
            said = len(inputs.remarks)
            try:
                return read_text_mapper(text, path, inputs, layout)
            except LedgerError:
                if not _has_cells(text):
                    raise
                del inputs.remarks[said:]
    return read_map_sheet(path, inputs, layout, columns)


def refuse_sheet_options(layout: Layout | None, columns: Sequence[str], editor: str) -> None:
    if columns:
        raise BadInput(f"A {editor} map is no sheet, so it has no columns to name.", "Leave out --column.")
    if layout:
        raise BadInput(f"A {editor} map states its own layout.", "Leave out --layout.")


def _has_header(text: str) -> bool:
    """Tell whether a text file is a table, as one pasted from a spreadsheet is."""
    for line in text[:10_000].split("\n")[:50]:
        fields = columns_named(re.split(r"[\t;,|]", line), OLD_COLUMNS).keys()
        if not line.startswith("#") and ({"region", "neighbours"} & fields or {"tile", "terrain"} <= fields):
            return True
    return False


def _has_cells(text: str) -> bool:
    """Tell whether most lines are split into cells, and none begins as Text Mapper's do."""
    lines = [line for line in text[:10_000].split("\n") if line.strip()]
    if any(re.match(r"\s*(?:-?[0-9]{2}[0-9.-]{2}|[A-Za-z]{1,2}[0-9]+\b)", line) for line in lines):
        return False
    return 2 * sum(bool(re.search(r"[\t;,|]", line)) for line in lines) > len(lines)


def describe(board: Board, rules: Rulebook) -> list[str]:
    terrains = Counter(board.terrain.values()).most_common()
    borders = sum(len(board.neighbours(tile)) for tile in board.terrain) // 2
    shown = [f"{terrain} ({count})" for terrain, count in terrains[:24]]
    if len(terrains) > 24:
        shown.append("…")
    barred = [f"{terrain} ({count})" for terrain, count in terrains if rules.bars(terrain)]
    tiles = counted(len(board.terrain), tile_word(board))
    if board.is_deck:
        lines = [f"Map: a deck of {tiles}, with no borders."]
    else:
        layout = f", layout {board.layout}" if board.hex_layout else ""
        lines = [f"Map: {tiles}, {counted(borders, 'border')}{layout}."]
    if board.hex_layout or set(board.terrain.values()) != {"plains"}:
        lines.append(f"Terrain: {', '.join(shown)}.")
    if tags := Counter(tag for each in board.tags.values() for tag in each).most_common():
        lines.append(f"Tags: {some([f'{tag} ({count})' for tag, count in tags], 24)}.")
    if rules.has_armies:
        lines.append(f"Impassable: {', '.join(barred) or 'none'} (empires.impassable).")
        if board.is_deck:
            lines.append(
                "Warning: no army can move without borders. Add neighbours, or use --rules territories."
            )
    return lines
