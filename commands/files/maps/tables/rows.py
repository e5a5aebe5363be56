"""Turns a sheet's rows into a board: a row for each hex, for each region or for each border."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import structs

from commands.files.cells import UNSAVED, cell_fault
from commands.files.maps.hexes import Spot, board_of
from commands.files.maps.list_cells import is_nothing, read_list, read_name, read_neighbours
from commands.files.maps.regions import Region, board_of_regions
from commands.files.maps.tables.columns import HEADERS, ONE_NEIGHBOUR, Found, Plan
from commands.files.sheets import Sheet, SheetTable, columns_named, is_total
from commands.files.text import InputFiles
from ledger import limits
from ledger.boards.board import Board, Point
from ledger.boards.hexes import Layout, read_position
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.words.text import DASHES, clean_name, key, listing, nearest, quoted, some

_CODE_COLUMNS = 12  # a code is looked for in the first columns alone
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
_GROUPED = re.compile(r"[+-]?[0-9]{1,3}([.,])[0-9]{3}(?:\1[0-9]{3})*(?!\1)[.,][0-9]+")  # as in 1,080.5
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_ALIKE = 0.85  # how near a spelling must be to look like a slip
_COMPARISONS = 100_000  # of spellings, at most


def _hex_position(word: str) -> tuple[int, int] | None:
    word = word.lstrip("'")
    # A spreadsheet drops the zero of 0304.
    return read_position(word.zfill(4) if re.fullmatch("[0-9]{3}", word) else word)


def _checked_sheet(table: SheetTable, places: dict[str, int], inputs: InputFiles) -> Sheet:
    """Take the rows by field, and refuse the cells in which a formula has failed."""
    sheet = Sheet(table, places)
    inputs.remarks.append(re.sub(r'(?<=" as )group( [0-9]+)?', "tags", sheet.summary()))
    faults = []
    for number, row in sheet.rows:
        for field, text in row.items():
            if field.startswith("group") or not (fault := cell_fault(text, sheet.used[field])):
                continue
            if field == "region" and text.startswith("="):
                inputs.remarks.append(f"Warning: {quoted(text)}, in row {number}, is kept as a name.")
            elif text == UNSAVED or not (field.startswith("neighbours") and text.startswith("=")):
                faults.append(fault.at(sheet.place(number)))
    raise_all(faults[: limits.ERRORS])
    return sheet


def holds_hexes(table: SheetTable, found: Found) -> bool:
    """Tell whether the rows are hexes, rather than regions that have a coordinate or a number."""
    if not found.get("tile"):
        return False
    placed = any(map(_hex_position, table.column(found["tile"][0])))
    if found.get("region") or found.get("neighbours"):
        return placed and bool(found.get("terrain"))
    return placed or not found.get("name")


def hex_board(table: SheetTable, found: Found, inputs: InputFiles, layout: Layout | None) -> Board:
    if not found.get("terrain"):
        raise BadInput(f"{table.path} has no terrain column.", f"{HEADERS} Or add --column terrain=HEADER.")
    if signs := [table.header[found[field][0]] for field in ("region", "neighbours") if found.get(field)]:
        inputs.remarks.append(
            f"Warning: read as hexes, without {listing(map(quoted, signs))}. If the rows are regions, "
            "add --column region=HEADER."
        )
    places = {field: found[field][0] for field in ("tile", "terrain", "name", "tags") if found.get(field)}
    sheet = _checked_sheet(table, places, inputs)
    return board_of(_hexes(sheet, inputs), layout or "flat-even", table.path, inputs)


def _hexes(sheet: Sheet, inputs: InputFiles) -> Iterator[Spot | LedgerError]:
    for number, row in sheet.rows:
        word = row["tile"].lstrip("'")
        if where := _hex_position(word):
            terrain, label = read_name(row["terrain"]), read_name(row.get("name", ""))
            yield Spot(sheet.place(number), *where, terrain, label, read_list(row.get("tags", "")))
        elif row["terrain"] or re.fullmatch(f"[0-9{DASHES}-]+", word):
            hint = "Write it as C4 or 0304. For named regions, head the column region."
            yield BadInput(f"{sheet.place(number)}: {quoted(word)} is not a tile.", hint)
        else:
            inputs.remarks.append(f"Passed over row {number}, which names no tile.")


def region_board(table: SheetTable, plan: Plan, inputs: InputFiles, plain_rows: bool = False) -> Board:
    """Read the regions. With `plain_rows`, each has one row, and its neighbours are given by name."""
    places = {"region": plan.names}
    places |= {field: at[0] for field in ("terrain", "x", "y", "outline") if (at := plan.columns.get(field))}
    lists = {field: plan.columns.get(field, []) for field in ("neighbours", "tags")} | {"group": plan.groups}
    for field, columns in lists.items():
        places |= {f"{field} {n + 1}" if n else field: at for n, at in enumerate(columns)}
    table = _with_overflow_joined(table, plan)
    sheet = _checked_sheet(table, places, inputs)
    codes = {} if plain_rows else _codes(table, plan, inputs)
    known = names_in(table, plan.names).union(codes)
    if not plain_rows and _has_border_rows(table, plan, known):
        if nameless := [number for number, row in sheet.rows if not row["region"]]:
            header, numbers = quoted(sheet.used["region"]), some(nameless)
            inputs.remarks.append(f"Warning: passed over the rows with nothing under {header}: {numbers}.")
            sheet.rows = [(number, row) for number, row in sheet.rows if row["region"]]
        regions = _merged(_regions(sheet, known, codes, inputs), plan.from_to, inputs)
    else:
        regions = _regions(sheet, known, codes, inputs)
    board = board_of_regions(regions, table.path, inputs)
    if board.is_deck and all(map(_hex_position, board.terrain)):
        inputs.remarks.append("Warning: read as cards. If these are hexes, head their column tile.")
    return board


def names_in(table: SheetTable, at: int) -> frozenset[str]:
    return frozenset(key(read_name(cell)) for cell in table.column(at)) - {""}


def share_known(table: SheetTable, at: int, names: int, known: frozenset[str]) -> float:
    """Work out what share of a column's items are known names, other than that of their own row."""
    cells = zip(table.column(names), table.column(at), strict=True)
    items = [
        key(each) for name, cell in cells for each in read_neighbours(cell, known) if key(each) != key(name)
    ]
    return sum(item in known for item in items) / max(len(items), 1)


def _codes(table: SheetTable, plan: Plan, inputs: InputFiles) -> dict[str, str]:
    """Find each code's region in another column, where neighbours go by a number or an abbreviation."""
    lists = plan.columns.get("neighbours")
    if not lists or plan.from_to or share_known(table, lists[0], plan.names, names_in(table, plan.names)) > 0.5:
        return {}
    names, fitting = list(map(read_name, table.column(plan.names))), {}
    for at, header in enumerate(table.header[:_CODE_COLUMNS]):
        pairs = {(key(code), name) for code, name in zip(table.column(at), names, strict=True) if code}
        codes = dict(pairs)
        may_be_codes = at not in lists and len(codes) == len(pairs)
        if may_be_codes and share_known(table, lists[0], at, frozenset(codes)) > 0.9:
            fitting[header] = codes
    if len(fitting) != 1:
        return {}
    header, codes = fitting.popitem()
    inputs.remarks.append(f"The neighbours go by the column {quoted(header)}.")
    return codes


def _with_overflow_joined(table: SheetTable, plan: Plan) -> SheetTable:
    """Rejoin a list that was typed without quotes, which is safe only in the last column."""
    last = max((at for at, header in enumerate(table.header) if header), default=0)
    lists = [columns for field in ("neighbours", "tags") if (columns := plan.columns.get(field))]
    body = []
    for number, row in table.body:
        if not any(row[last + 1 :]):
            body.append((number, row))
        elif len(lists) == 1 and last in lists[0] and not plan.from_to:
            body.append((number, [*row[:last], ", ".join(filter(None, row[last:]))]))
        else:
            raise BadInput(
                f"{table.path}, row {number}: there are more cells than headers.",
                'Give each column a header, and put a list in quotes: "Saltgate, Reed Fen".',
            )
    return structs.replace(table, body=body)


def _group_tags(row: dict[str, str], inputs: InputFiles) -> Iterator[str]:
    """Make tags of cells such as the continent. Nobody asked for them, so a bad one is only skipped."""
    for field, cell in row.items():
        if field.startswith("group") and not is_nothing(cell) and not cell_fault(cell, ""):
            try:
                yield clean_name(read_name(cell))
            except BadInput:
                inputs.remarks.append(f"Passed over {quoted(cell)}, which can't be a tag.")


def _regions(
    sheet: Sheet, known: frozenset[str], codes: dict[str, str], inputs: InputFiles
) -> Iterator[Region | LedgerError]:
    for number, row in sheet.rows:
        place, name = sheet.place(number), read_name(row["region"])
        lists = (read_neighbours(row[field], known) for field in row if field.startswith("neighbours"))
        neighbours = tuple(codes.get(key(word), word) for words in lists for word in words)
        tags = tuple(tag for field in row if field.startswith("tags") for tag in read_list(row[field]))
        bare = not (neighbours or tags or row.get("terrain"))
        if bare and (not name or (is_total(name) and number == sheet.rows[-1][0])):
            inputs.remarks.append(f"Passed over row {number}, which names no region.")
        elif not name:
            yield BadInput(f"{place}: this region has no name.", "Name it, or delete the row.")
        else:
            try:
                terrain, outline = read_name(row.get("terrain", "")), _outline(row.get("outline", ""))
                x, y = row.get("x", ""), row.get("y", "")
                for cell in filter(_THOUSANDS.fullmatch, (x, y)):
                    inputs.remarks.append(f"Warning: {place}: the comma of {cell} is read as a decimal point.")
                point = (_number(x), _number(y)) if read_list(x) or read_list(y) else None
                tags += tuple(_group_tags(row, inputs))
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


def _outline(cell: str) -> tuple[Point, ...]:
    pairs = [pair.split() for pair in cell.strip("()").split(";") if pair.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise BadInput(f"{quoted(cell)} is not an outline.", "Write its points as (10 20; 40 20; 25 50).")
    return tuple((_number(x), _number(y)) for x, y in pairs)


def _has_border_rows(table: SheetTable, plan: Plan, known: frozenset[str]) -> bool:
    """Tell a row for each border from a row for each region, where a repeated name is a mistake."""
    columns = plan.columns.get("neighbours", [])
    if plan.from_to or len(columns) != 1:
        return plan.from_to
    lists = [read_neighbours(cell, known) for cell in table.column(columns[0])]
    if any(len(each) > 1 for each in lists):
        return False
    names = map(key, table.column(plan.names))
    borders = {(name, key(each[0])) for name, each in zip(names, lists, strict=True) if name and each}
    heads_one = columns_named([table.header[columns[0]]], {"one": ONE_NEIGHBOUR})
    repeated = sum(count > 1 for count in Counter(name for name, _ in borders).values())
    return bool(heads_one) or repeated >= (1 if plan.lists_chosen else 2)


def _merged(
    rows: Iterable[Region | LedgerError], from_to: bool, inputs: InputFiles
) -> Iterator[Region | LedgerError]:
    """Make one region of all the rows that it has, and one of each neighbour that has none."""
    regions: dict[str, Region] = {}
    neighbours: dict[str, list[str]] = {}
    mentioned: dict[str, Region] = {}  # every name, where the file first has it
    lists: list[Region] = []  # rows whose far end may be one name with a comma in it
    for row in rows:
        if isinstance(row, LedgerError):
            yield row
            continue
        if from_to and len(row.neighbours) > 1:
            lists.append(row)
        first = regions.setdefault(key(row.name), row)
        neighbours.setdefault(key(row.name), []).extend(row.neighbours)
        for name in (row.name, *row.neighbours):
            mentioned.setdefault(key(name), Region(row.place, name))
        limits.check(len(mentioned), limits.TILES, "regions on a map", "Use a part of it.")
        if first is not row:
            yield from _add_details(first, row)
    for row in lists[: limits.ERRORS]:
        names = some([quoted(name) for name in row.neighbours])
        inputs.remarks.append(f"Warning: {row.place}: {names} are read as separate regions.")
    for name, region in regions.items():
        region.neighbours = tuple(neighbours[name])
    rowless = {name: region for name, region in mentioned.items() if name not in regions}
    yield from _check_rowless(rowless, regions, from_to, inputs)
    yield from (mentioned | regions if from_to else regions | rowless).values()


def _add_details(first: Region, row: Region) -> Iterator[LedgerError]:
    """Fill in what a region's first row left blank. Rows that disagree may be two regions of one name."""
    for field, what in (("terrain", "terrain"), ("tags", "tags"), ("point", "x and y"), ("outline", "outline")):
        old, new = getattr(first, field), getattr(row, field)
        if old and new and key(str(old)) != key(str(new)):
            hint = "Make its rows agree, or give two regions two names."
            if field in ("terrain", "tags"):
                hint += f' If the column describes the border, leave it out with --column "{field}=".'
            yield BadInput(f"{row.place}: {quoted(row.name)} differs in its {what} from {first.place}.", hint)
        setattr(first, field, old or new)


def _check_rowless(
    rowless: dict[str, Region], regions: dict[str, Region], from_to: bool, inputs: InputFiles
) -> Iterator[LedgerError]:
    """Report the neighbours with no row that may be misspelt, as each would become a region."""
    borders = {(name, key(other)) for name, region in regions.items() for other in region.neighbours}
    both_ways = 2 * sum((other, name) in borders for name, other in borders) > len(borders)
    if rowless and (both_ways or not from_to):
        names = some([region.name for region in rowless.values()])
        inputs.remarks.append(f"Warning: these stand only as neighbours, and are taken as regions: {names}.")
    known = [region.name for region in regions.values()]
    for region in list(rowless.values())[: _COMPARISONS // max(len(known), 1)]:
        near = nearest(region.name, known, _ALIKE)
        if not near or any(map(str.isdigit, region.name)):
            continue
        if both_ways:
            message = f"{region.place}: the neighbour {quoted(region.name)} has no row of its own."
            yield BadInput(message, f"Did you mean {near}? If not, give it a row.")
        else:
            inputs.remarks.append(f"Warning: {quoted(region.name)} and {quoted(near)} are read as two regions.")
