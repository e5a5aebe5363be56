"""Maps: Text Mapper files and tables of tiles. `tiled` reads Tiled's."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from commands.readers.files import Desk, numbered_lines, read_text
from commands.readers.sheets import read_sheet
from ledger import limits
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.hexes import Board, Layout, is_flat, is_shifted, read_position, tile_name
from ledger.rulebook import EmpiresRules
from ledger.text import DASHES, clean_name, counted, listing, plain, printable, quoted

_COLUMNS = {
    "tile": "tile|hex|hex id|hex number|coordinate|coordinates|coord|coords|cell|гекс|клетка",
    "terrain": "terrain|terrain type|type|biome|land|местность",
    "name": "name|label|place|title|название",
}
_REGION = re.compile(
    r"(?:(?P<x>-?[0-9]{2})(?P<y>-?[0-9]{2})(?P<z>[0-9]{2})?"
    r"|(?P<X>-?[0-9]{2,5})\.(?P<Y>-?[0-9]{2,5})(?:\.(?P<Z>[0-9]{2,5}))?"
    r"|(?P<tile>[^\W\d_]{1,2}[0-9]{1,4}))(?:[ ;,:]+(?P<rest>.*))?"
)
_PATH = re.compile(r"-?[0-9][0-9.-]*-[0-9.]{4,}(?: .*)?")
_NOT_A_TILE = re.compile(
    r"(?i)#|<|(?:include|text|glow|label|license|other|url|option|map|id:)\b|\S+ (?:attributes|lib|xml|path)\b"
)
_LABEL = re.compile(r'(?:\b(?P<tag>[a-z]+)=)?["«](?P<text>[^"»]*)["»] ?[0-9]*(?: ?[a-z]+\([^)]*\))*')
_LONGEST_SIDE = 9_999


class Spot(Struct):
    """One mention of a tile in a file."""

    place: str
    column: int
    row: int
    terrain: str
    label: str = ""


def read_map(path: Path, desk: Desk, layout: Layout | None = None) -> Board:
    suffix = path.suffix.lower()
    if suffix in (".tmx", ".tmj", ".json", ".xml"):
        from commands.readers.tiled import read_tiled

        spots, own_layout = read_tiled(path, desk)
        if layout:
            raise BadInput("A Tiled map states its own layout.", "Leave out --layout.")
        return _board(spots, own_layout, path, desk, crop=True)
    if suffix not in (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"):
        text = read_text(path, desk)
        if not re.search(r"(?im)^\W*(?:tile|hex)\W*[\t;,].*\bterrain\b", text[:10_000]):
            return _board(text_mapper_spots(text, path, desk), layout or "flat-even", path, desk)
    return _board(_table_spots(path, desk), layout or "flat-even", path, desk)


def text_mapper_spots(text: str, path: Path, desk: Desk) -> Iterator[Spot | LedgerError]:
    skipped, level = [], None
    for number, raw in numbered_lines(text, path):
        place, line = f"{path}, line {number}", plain(raw[:2000])
        region = _REGION.fullmatch(line)
        if _NOT_A_TILE.match(line) or (not region and _PATH.fullmatch(line)):
            continue
        if not region:
            if re.match(r"-?[0-9]", line):
                yield BadInput(
                    f"{place}: {quoted(line)} is not a tile.",
                    "Write the column and row as 0304, then the terrain.",
                )
            else:
                skipped.append(number)
            continue
        floor = int(region["z"] or region["Z"] or 0)
        where = (
            read_position(region["tile"])
            if region["tile"]
            else (int(region["x"] or region["X"]), int(region["y"] or region["Y"]))
        )
        level = floor if level is None else level
        if floor != level or not where:
            skipped.append(number)
            continue
        rest = region["rest"] or ""
        label = next((each["text"] for each in _LABEL.finditer(rest) if each["tag"] in (None, "name")), "")
        terrain = _LABEL.sub(" ", rest).partition("#")[0]
        if '"' in terrain:
            yield BadInput(f"{place}: a quote is opened and never closed.", 'Write a name as "Old Mill".')
        else:
            yield Spot(place, *where, re.sub("[;,]", " ", terrain), label)
    if skipped:
        lines = listing([*skipped[:8], *(["more"] if skipped[8:] else [])])
        desk.remarks.append(
            f"Passed over what is no tile, or is on another level, in {path.name}: line {lines}."
        )


def _table_spots(path: Path, desk: Desk) -> Iterator[Spot | LedgerError]:
    sheet = read_sheet(path, desk, _COLUMNS)
    if missing := [field for field in ("tile", "terrain") if field not in sheet.used]:
        raise BadInput(
            f"{path} has no {listing(missing, 'or')} column.", "Head its columns tile, terrain and name."
        )
    desk.remarks.append(sheet.summary())
    for number, row in sheet.rows:
        word = row["tile"].lstrip("'")
        # A spreadsheet drops the zero of 0304.
        if where := read_position(word.zfill(4) if re.fullmatch("[0-9]{3}", word) else word):
            yield Spot(sheet.place(number), *where, row["terrain"], row.get("name", ""))
        elif row["terrain"] or re.fullmatch(f"[0-9{DASHES}-]+", word):
            yield BadInput(f"{sheet.place(number)}: {quoted(word)} is not a tile.", "Write it as C4 or 0304.")
        else:
            desk.remarks.append(f"Passed over row {number}, which names no tile.")


def _merge(spots: Iterable[Spot | LedgerError]) -> dict[tuple[int, int], Spot]:
    tiles: dict[tuple[int, int], Spot] = {}
    errors: list[LedgerError] = []
    for spot in spots:
        if len(errors) == limits.ERRORS:
            break
        if isinstance(spot, LedgerError):
            errors.append(spot)
            continue
        try:
            spot.terrain = clean_name(spot.terrain.lower()) if spot.terrain.strip() else ""
        except BadInput as error:
            errors.append(error.at(spot.place))
        first = tiles.setdefault((spot.column, spot.row), spot)
        if len(tiles) > limits.TILES:
            raise BadInput(
                f"{spot.place}: the map is over the limit of {limits.TILES:,} tiles.", "Use a part of it."
            )
        old, new = set(first.terrain.split()), set(spot.terrain.split())
        if not (old <= new or new <= old):
            message = f"{spot.place}: this tile is {spot.terrain} here, but {first.terrain} at {first.place}."
            errors.append(BadInput(message, "Keep one of the two, or put both words on one line."))
        first.terrain, first.label = spot.terrain if new > old else first.terrain, first.label or spot.label
    raise_all(errors)
    return tiles


def _board(
    spots: Iterable[Spot | LedgerError], layout: Layout, path: Path, desk: Desk, crop: bool = False
) -> Board:
    tiles = _merge(spots)
    if not tiles:
        raise BadInput(f"{path} holds no tiles.", "A map has a line for each tile, such as: 0304 forest")
    left, top = (min(where[axis] for where in tiles) for axis in (0, 1))
    right, down = (1 - edge if crop or edge < 1 else 0 for edge in (left, top))
    if (right or down) and not crop:
        example = f"{left:02}{top:02} is {tile_name(left + right, top + down)}"
        desk.remarks.append(f"The map starts below 0101, so its tiles are renamed: {example}.")
    # The stagger must survive the shift.
    if is_shifted(layout, left, top) != is_shifted(layout, left + right, top + down):
        flat, even = is_flat(layout), layout.endswith("even")
        layout = ("flat-odd" if even else "flat-even") if flat else ("pointy-odd" if even else "pointy-even")
    if max(max(column + right, row + down) for column, row in tiles) > _LONGEST_SIDE:
        raise BadInput(
            f"{path} is over the limit of {_LONGEST_SIDE:,} columns or rows.", "Look for a stray tile."
        )
    named = {tile_name(column + right, row + down): tiles[column, row] for column, row in sorted(tiles)}
    labels = {
        tile: printable(plain(spot.label))[: limits.NAME] for tile, spot in named.items() if spot.label.strip()
    }
    if blank := sum(not spot.terrain for spot in named.values()):
        desk.remarks.append(f"{counted(blank, 'tile')} with no terrain became plains.")
    return Board(layout, {tile: spot.terrain or "plains" for tile, spot in named.items()}, labels)


def describe(board: Board, rules: EmpiresRules) -> list[str]:
    terrains = Counter(board.terrain.values()).most_common()
    borders = sum(len(board.neighbours(tile)) for tile in board.terrain) // 2
    shown = [f"{terrain} ({count})" for terrain, count in terrains[:24]] + ["…"] * (len(terrains) > 24)
    barred = [f"{terrain} ({count})" for terrain, count in terrains if rules.bars(terrain)]
    return [
        f"Map: {counted(len(board.terrain), 'tile')}, {counted(borders, 'border')}, layout {board.layout}.",
        f"Terrain: {', '.join(shown)}.",
        f"Impassable: {', '.join(barred) or 'none'} (empires.impassable).",
    ]
