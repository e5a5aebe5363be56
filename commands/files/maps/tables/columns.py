"""Works out what the headers of a map's sheet mean, and which column names the regions."""

import re
from itertools import permutations, product

from msgspec import Struct

from commands.files.sheets import SheetTable, columns_named, header_key
from ledger.errors import BadInput
from ledger.words.text import key, listing, quoted

Found = dict[str, list[int]]  # every column that has one of a field's names

# The headers of format 2's release. Add none here: a sheet that it read must keep its tiles and borders.
OLD_COLUMNS = {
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
_PLACE = "region|territory|province|country|city|state|town|area|node|place|location|регион|город|страна"
_PLACES = "regions|territories|provinces|countries|cities|states|towns|areas|nodes"
_BORDERING = "adjacent|adj|neighbour|neighbor|neighbouring|neighboring|border|bordering|connected|linked"


def _joined(firsts: str, seconds: str) -> str:
    """Pair each first word with each second, as in "adjacent regions|adjacent cities"."""
    return "|".join(map(" ".join, product(firsts.split("|"), seconds.split("|"))))


# The regions are named by the first of these that a sheet has. Any other of them is a tag.
_NAMING = {
    "territory": "territory|territories|territory name|территория|территории|название территории",
    "name": "name|название|имя",
    "region": "region|regions|region name|регион|регионы|название региона",
    "province": "province|province name|область|провинция",
}
_NAMING_OTHERWISE = {
    "card": f"card|{OLD_COLUMNS['name']}",
    "place": f"{_PLACE}|{_joined(_PLACE, 'name')}|{_OTHER_PLACES}|{OLD_COLUMNS['tile']}",
}
_CONTINENT = {"continent": "continent|continent name|континент|материк"}
ONE_NEIGHBOUR = (
    "neighbour|neighbor|border|link|connection|links to|linked to|leads to|to|сосед|country border name"
    f"|{_joined(_BORDERING, f'{_PLACE}|name')}"
)
COLUMNS = OLD_COLUMNS | {
    "region": "|".join([*_NAMING.values(), *_NAMING_OTHERWISE.values()]),
    "neighbours": f"{OLD_COLUMNS['neighbours']}|{ONE_NEIGHBOUR}|adj|adjacents|exits"
    f"|{_joined(_BORDERING, f'{_PLACES}|names|ids|list')}",
    "x": f"{OLD_COLUMNS['x']}|pos x|x pos|x coord|x coordinate",
    "y": f"{OLD_COLUMNS['y']}|pos y|y pos|y coord|y coordinate",
}
CHOOSABLE = {field: COLUMNS[field] for field in ("region", "terrain", "neighbours", "tags", "x", "y")}
HEADERS = (
    "It needs a row of headers. For hexes: tile and terrain. For regions: region, terrain and neighbours. "
    "For a row for each border: from and to. A matrix has the names along both edges."
)

_ENDS = "from to|source target|source destination|origin destination|start end|a b|1 2|из в|от до|откуда куда"
_END = re.compile(
    f"(?:{_PLACE})?(from|source|origin|start|to|target|destination|end|[ab12]|из|в|от|до|откуда|куда)"
    f"(?:{_PLACE})?(?:name|id)?"
)


class Plan(Struct):
    """Says which columns of a sheet of regions hold what."""

    names: int
    columns: Found  # of terrain, neighbours, tags, x, y and outline
    groups: list[int]  # columns such as the continent, each cell of which is one tag
    from_to: bool = False  # whether its two columns are the two ends of a border
    lists_chosen: bool = False  # whether `--column` named the neighbours


def border_ends(header: list[str]) -> tuple[int, int] | None:
    """Find a pair of columns such as From and To, or City A and City B."""
    ends = {at: found[1] for at, text in enumerate(header[:50]) if (found := _END.fullmatch(header_key(text)))}
    for first, second in permutations(ends, 2):
        if not header[first].isdigit() and f"{ends[first]} {ends[second]}" in _ENDS.split("|"):
            return first, second
    return None


def old_plan(table: SheetTable, chosen: Found) -> Plan:
    """Choose the columns as format 2's release did: the regions are in the one whose cells all differ."""
    found = columns_named(table.header, OLD_COLUMNS)
    columns = found.get("region") or found.get("name") or found.get("tile")
    columns = columns or columns_named(table.header, {"place": _OTHER_PLACES}).get("place")
    if not columns or not found.keys() & {"region", "neighbours"}:
        raise BadInput(f"{table.path} has no region column.", HEADERS)
    return _plan(table, _distinct_column(table, columns), found, chosen)


def plan_of(table: SheetTable, chosen: Found) -> Plan:
    """Choose the columns by their headers, apart from those that `--column` has chosen."""
    found = columns_named(table.header, COLUMNS)
    if ends := border_ends(table.header):
        first, second = [ends[0]], [ends[1]]
        lists = [at for at in found.get("neighbours", ()) if at not in ends]
        if chosen.get("region", first) == first and chosen.get("neighbours", lists or second) == second:
            # Any other column, such as a name or a type, describes the border and not a region.
            return Plan(ends[0], chosen | {"neighbours": second}, [], from_to=True)
    if chosen.get("region"):
        return _plan(table, chosen["region"][0], found, chosen)
    taken = {at for columns in chosen.values() for at in columns}
    for columns in columns_named(table.header, _NAMING | _NAMING_OTHERWISE).values():
        if free := [at for at in columns if at not in taken]:
            return _plan(table, _distinct_column(table, free), found, chosen)
    raise BadInput(f"{table.path} has no tile or region column.", HEADERS)


def _distinct_column(table: SheetTable, columns: list[int]) -> int:
    """Choose the one of these columns whose cells all differ, and refuse if several do."""
    filled = {at: [key(cell) for cell in table.column(at) if cell] for at in columns}
    fits = [at for at, names in filled.items() if names and len(set(names)) == len(names)] or columns[:1]
    if len(fits) > 1:
        headers = listing([quoted(table.header[at]) for at in fits], "or")
        message = f"{table.path}: the regions' names could be under {headers}."
        raise BadInput(message, "Choose one with --column.")
    return fits[0]


def _plan(table: SheetTable, names: int, found: Found, chosen: Found) -> Plan:
    taken = {names, *(at for columns in chosen.values() for at in columns)}
    columns = {
        field: chosen.get(field, [at for at in found.get(field, ()) if at not in taken])
        for field in ("terrain", "x", "y", "outline", "neighbours", "tags")
    }
    groups = {at for each in columns_named(table.header, _NAMING | _CONTINENT).values() for at in each}
    kept = [] if chosen.get("tags") == [] else sorted(groups - taken)
    return Plan(names, columns, kept, lists_chosen="neighbours" in chosen)
