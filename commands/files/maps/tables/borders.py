"""Reads a sheet with a row for each border, in which a region may have many rows, or none."""

from collections import Counter
from collections.abc import Iterable, Iterator

from commands.files.maps.list_cells import read_neighbours
from commands.files.maps.regions import Region
from commands.files.maps.tables.columns import Plan, heads_one_neighbour
from commands.files.sheets import SheetTable
from commands.files.text import InputFiles
from ledger import limits
from ledger.errors import BadInput, LedgerError
from ledger.words.text import key, nearest, quoted, some

_ALIKE = 0.85  # how near a spelling must be to look like a slip
_COMPARISONS = 100_000  # of spellings, at most


def has_border_rows(table: SheetTable, plan: Plan, known: frozenset[str]) -> bool:
    """Tell a row for each border from a row for each region, where a repeated name is a mistake."""
    columns = plan.columns.get("neighbours", [])
    if plan.from_to or len(columns) != 1:
        return plan.from_to
    lists = [read_neighbours(cell, known) for cell in table.column(columns[0])]
    if any(len(each) > 1 for each in lists):
        return False
    names = map(key, table.column(plan.names))
    borders = {(name, key(each[0])) for name, each in zip(names, lists, strict=True) if name and each}
    repeated = sum(count > 1 for count in Counter(name for name, _ in borders).values())
    return heads_one_neighbour(table.header[columns[0]]) or repeated >= (1 if plan.lists_chosen else 2)


def merged(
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
        if near and not any(map(str.isdigit, region.name)):
            if both_ways:
                message = f"{region.place}: the neighbour {quoted(region.name)} has no row of its own."
                yield BadInput(message, f"Did you mean {near}? If not, give it a row.")
            else:
                inputs.remarks.append(
                    f"Warning: {quoted(region.name)} and {quoted(near)} are read as two regions."
                )
