"""A map as a sheet: a row for each hex, or for each region."""

import re
from collections.abc import Iterator
from pathlib import Path

from commands.files.cells import UNSAVED, cell_fault
from commands.files.maps.list_cells import read_list, read_name
from commands.files.maps.regions import Region, board_of_regions
from commands.files.maps.spots import Spot, board_of
from commands.files.sheets import Sheet, Table, columns_named, is_total, read_map_table, sheet_of
from commands.files.text import InputFiles
from ledger import limits
from ledger.boards.board import Board, Point
from ledger.boards.hexes import Layout, read_position
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.words.text import DASHES, key, listing, quoted

COLUMNS = {
    "tile": "tile|hex|hex id|hex number|coordinate|coordinates|coord|coords|cell|гекс|клетка|ячейка|координаты",
    "region": "region|regions|region name|territory|territories|territory name|province|province name|card"
    "|регион|регионы|территория|территории|область|провинция|название региона|название территории",
    "terrain": "terrain|terrain type|type|biome|land|местность|тип местности|ландшафт|рельеф|тип",
    "name": "name|label|place|title|location|название|имя|место",
    "neighbours": "neighbours|neighbors|neighbour|neighbor|adjacent|adjacent to|adjacency|adjacencies|borders"
    "|border|borders with|borders on|bordering|connections|connected to|connects to|links|next to"
    "|adjacent regions|adjacent territories|neighbouring regions|neighboring regions"
    "|соседи|сосед|границы|граничит|граничит с|смежные|соседние|соседние регионы|связи",
    "tags": "tags|tag|keywords|traits|теги|тэги|тег|метки",
    "x": "x|х",
    "y": "y|у",
    "outline": "outline|контур",
}
# These may as well head a size or a grouping, so they name the regions only where nothing else does.
_OTHER_PLACES = "area|zone|district|sector|planet|system|зона|район|сектор|планета|локация"
_HEX_FIELDS: tuple[str, ...] = ("tile", "terrain", "name", "tags")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
_GROUPED = re.compile(r"[+-]?[0-9]{1,3}([.,])[0-9]{3}(?:\1[0-9]{3})*(?!\1)[.,][0-9]+")  # as in 1,080.5
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_HEADERS = "For hexes, head its columns tile and terrain. For regions: region, terrain and neighbours."

Found = dict[str, list[int]]  # every column that has one of a field's names


def read_map_sheet(path: Path, inputs: InputFiles, layout: Layout | None) -> Board:
    table = read_map_table(path, inputs, COLUMNS)
    found = columns_named(table.header, COLUMNS)
    if _holds_hexes(table, found, path, inputs):
        places = {field: found[field][0] for field in _HEX_FIELDS if field in found}
        return board_of(
            _spots(_sheet(table, path, places, inputs), inputs), layout or "flat-even", path, inputs
        )
    if layout:
        raise BadInput(f"{path} lists regions, which have no layout.", "Leave out --layout.")
    return _region_board(table, found, path, inputs)


def _position(word: str) -> tuple[int, int] | None:
    word = word.lstrip("'")
    # A spreadsheet drops the zero of 0304.
    return read_position(word.zfill(4) if re.fullmatch("[0-9]{3}", word) else word)


def _holds_hexes(table: Table, found: Found, path: Path, inputs: InputFiles) -> bool:
    placed = "tile" in found and any(map(_position, table.column(found["tile"][0])))
    signs = [table.header[found[field][0]] for field in ("region", "neighbours") if field in found]
    if signs and not (placed and "terrain" in found):
        return False
    if "tile" not in found:
        raise BadInput(f"{path} has no tile or region column.", _HEADERS)
    if "terrain" not in found:
        raise BadInput(f"{path} has no terrain column.", _HEADERS)
    if signs:
        inputs.remarks.append(
            f"Warning: read as hexes, without {listing(map(quoted, signs))}. If the rows are regions, "
            f"take out or rename the column {quoted(table.header[found['tile'][0]])}."
        )
    return True


def _sheet(table: Table, path: Path, places: dict[str, int], inputs: InputFiles) -> Sheet:
    sheet = sheet_of(table, path, places)
    inputs.remarks.append(sheet.summary())
    faults = []
    for number, row in sheet.rows:
        for field, text in row.items():
            if not (fault := cell_fault(text, sheet.used[field])):
                continue
            if field == "region" and text.startswith("="):
                inputs.remarks.append(f"Warning: {quoted(text)}, in row {number}, is kept as a name.")
            elif text == UNSAVED or not (field.startswith("neighbours") and text.startswith("=")):
                faults.append(fault.at(sheet.place(number)))
    raise_all(faults[: limits.ERRORS])
    return sheet


def _spots(sheet: Sheet, inputs: InputFiles) -> Iterator[Spot | LedgerError]:
    for number, row in sheet.rows:
        word = row["tile"].lstrip("'")
        if where := _position(word):
            terrain, label = read_name(row["terrain"]), read_name(row.get("name", ""))
            yield Spot(sheet.place(number), *where, terrain, label, read_list(row.get("tags", "")))
        elif row["terrain"] or re.fullmatch(f"[0-9{DASHES}-]+", word):
            hint = "Write it as C4 or 0304. For named regions, head the column region."
            yield BadInput(f"{sheet.place(number)}: {quoted(word)} is not a tile.", hint)
        else:
            inputs.remarks.append(f"Passed over row {number}, which names no tile.")


def _region_board(table: Table, found: Found, path: Path, inputs: InputFiles) -> Board:
    places = {"region": _name_column(table, found, path)}
    places |= {field: found[field][0] for field in ("terrain", "x", "y", "outline") if field in found}
    for field in ("neighbours", "tags"):
        places |= {f"{field} {n + 1}" if n else field: at for n, at in enumerate(found.get(field, ()))}
    _take_overflow(table, places, path)
    sheet = _sheet(table, path, places, inputs)
    known = {key(read_name(row["region"])) for _, row in sheet.rows} - {""}
    board = board_of_regions(_regions(sheet, known, inputs), path, inputs)
    if board.is_deck and all(map(_position, board.terrain)):
        inputs.remarks.append("Warning: read as cards. If these are hexes, head their column tile.")
    for at, header in enumerate(table.header):
        if at not in places.values() and _lists_others(table, at, places["region"], known):
            inputs.remarks.append(
                f"Warning: column {at + 1}, {quoted(header)}, names regions. "
                "If they are borders, head it neighbours."
            )
    return board


def _lists_others(table: Table, at: int, names: int, known: set[str]) -> bool:
    cells = zip(table.column(names), table.column(at), strict=True)
    items = [key(item) for name, cell in cells for item in read_list(cell, known) if key(item) != key(name)]
    return 2 * sum(item in known for item in items) > len(items)


def _name_column(table: Table, found: Found, path: Path) -> int:
    """Beside a column of territories there may be one of the wider regions that they lie in."""
    columns = found.get("region") or found.get("name") or found.get("tile")
    columns = columns or columns_named(table.header, {"place": _OTHER_PLACES}).get("place")
    if not columns:
        raise BadInput(f"{path} has no region column.", _HEADERS)
    filled = {at: [key(cell) for cell in table.column(at) if cell] for at in columns}
    fits = [at for at, names in filled.items() if names and len(set(names)) == len(names)] or columns[:1]
    if len(fits) > 1:
        headers = listing([quoted(table.header[at]) for at in fits], "or")
        raise BadInput(f"{path}: the regions' names could be under {headers}.", "Rename all but one of them.")
    return fits[0]


def _take_overflow(table: Table, places: dict[str, int], path: Path) -> None:
    """A list typed without quotes runs on into the next cells, which is plain only in the last column."""
    last = max(at for at, header in enumerate(table.header) if header)
    lists = [field for field in places if field.startswith(("neighbours", "tags"))]
    for number, row in table.body:
        if not any(row[last + 1 :]):
            continue
        if len({field.split()[0] for field in lists}) != 1 or last not in map(places.get, lists):
            raise BadInput(
                f"{path}, row {number}: there are more cells than headers.",
                'Give each column a header, and put a list in quotes: "Saltgate, Reed Fen".',
            )
        row[last:] = [", ".join(filter(None, row[last:]))]


def _regions(sheet: Sheet, known: set[str], inputs: InputFiles) -> Iterator[Region | LedgerError]:
    for number, row in sheet.rows:
        place, name = sheet.place(number), read_name(row["region"])
        neighbours, tags = (
            tuple(item for field in row if field.startswith(kind) for item in read_list(row[field], names))
            for kind, names in (("neighbours", known), ("tags", set[str]()))
        )
        bare = not (neighbours or tags or row.get("terrain"))
        if bare and (not name or (is_total(name) and number == sheet.rows[-1][0])):
            inputs.remarks.append(f"Passed over row {number}, which names no region.")
        elif not name:
            yield BadInput(f"{place}: this region has no name.", "Name it, or delete the row.")
        else:
            try:
                terrain, outline = read_name(row.get("terrain", "")), _outline(row.get("outline", ""))
                point = _point(row.get("x", ""), row.get("y", ""), place, inputs)
                yield Region(place, name, terrain, neighbours, tags, point, outline)
            except BadInput as error:
                yield error.at(place)


def _number(cell: str) -> float:
    text = re.sub(r"(?<=[0-9]) (?=[0-9]{3}\b)", "", key(cell).lstrip("'"))
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if not _NUMBER.fullmatch(text):
        raise BadInput(f"{quoted(cell)} is not a position.", "Give both x and y as numbers, or neither.")
    return float(text.replace(",", "."))


def _point(x: str, y: str, place: str, inputs: InputFiles) -> Point | None:
    for cell in filter(_THOUSANDS.fullmatch, (x, y)):
        inputs.remarks.append(f"Warning: {place}: the comma of {cell} is read as a decimal point.")
    return (_number(x), _number(y)) if read_list(x) or read_list(y) else None


def _outline(cell: str) -> tuple[Point, ...]:
    pairs = [pair.split() for pair in cell.strip("()").split(";") if pair.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise BadInput(f"{quoted(cell)} is not an outline.", "Write its points as (10 20; 40 20; 25 50).")
    return tuple((_number(x), _number(y)) for x, y in pairs)
