"""Builds a board from the regions that a file names (L1)."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct, structs

from commands.files.maps.hexes import clean_tags
from commands.files.text import InputFiles
from ledger import limits
from ledger.boards.board import Board, Point
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.schema.ids import TileId
from ledger.words.text import clean_name, counted, key, quoted, some, suggestion


class Region(Struct):
    """Holds a region as its file has it."""

    place: str  # the file and row, for errors
    name: str
    terrain: str = ""
    neighbours: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    point: Point | None = None
    outline: tuple[Point, ...] = ()


def board_of_regions(regions: Iterable[Region | LedgerError], path: Path, inputs: InputFiles) -> Board:
    named: dict[str, Region] = {}
    raise_all(list(islice(_gather(regions, named), limits.ERRORS)))
    if not named:
        raise BadInput(f"{path} holds no regions.", "Give each region a row, under the header.")
    tiles = {TileId(region.name): region for region in named.values()}
    mentions = ((region.place, word) for region in named.values() for word in region.neighbours)
    unknown = (
        BadInput(f"{place}: the neighbour {quoted(word)} is no region on this map.", suggestion(word, tiles))
        for place, word in mentions
        if key(word) not in named
    )
    raise_all(list(islice(unknown, limits.ERRORS)))
    board = Board(
        "regions",
        {tile: region.terrain for tile, region in tiles.items()},
        borders=_borders(named, inputs),
        tags={tile: region.tags for tile, region in tiles.items() if region.tags},
        points={tile: region.point for tile, region in tiles.items() if region.point},
        outlines={tile: region.outline for tile, region in tiles.items() if region.outline},
    )
    mainland = max(map(set, board.islands()), key=len)
    if not board.is_deck and (apart := [tile for tile in tiles if tile not in mainland]):
        inputs.remarks.append(
            f"Warning: no route leads to {some(apart)} from the rest of the map. Check the neighbours."
        )
    if board.points and (unplaced := [tile for tile in tiles if tile not in board.points]):
        inputs.remarks.append(f"No x and y are given for {some(unplaced)}.")
    return board


def _gather(regions: Iterable[Region | LedgerError], named: dict[str, Region]) -> Iterator[LedgerError]:
    """Fill `named` with the regions, by each name's key, and yield the errors."""
    for each in regions:
        if isinstance(each, LedgerError):
            yield each
            continue
        try:
            region = _cleaned(each)
        except BadInput as error:
            yield error.at(each.place)
            continue
        if (first := named.setdefault(key(region.name), region)) is not region:
            message = f"{region.place}: {quoted(region.name)} repeats {quoted(first.name)}, at {first.place}."
            yield BadInput(message, "Give each region one row, and a name of its own.")
        limits.check(len(named), limits.TILES, "regions on a map", "Use a part of it.")


def _cleaned(region: Region) -> Region:
    numbers = chain(region.point or (), *region.outline)
    if not all(abs(number) <= limits.NUMBER for number in numbers):
        raise BadInput(f"a position is over the limit of {limits.NUMBER:,}.", "Use smaller numbers.")
    if 0 < len(region.outline) < 3:
        raise BadInput("an outline needs three points or more.", "Finish it, or leave it out.")
    terrain = clean_name(region.terrain.lower()) if region.terrain.strip() else "plains"
    return structs.replace(region, name=clean_name(region.name), terrain=terrain, tags=clean_tags(region.tags))


def _borders(named: dict[str, Region], inputs: InputFiles) -> dict[TileId, tuple[TileId, ...]]:
    """Make every border run both ways, and list each region's neighbours in map order."""
    ranks = {name: rank for rank, name in enumerate(named)}
    tiles = [TileId(region.name) for region in named.values()]
    touching: list[set[int]] = [set() for _ in tiles]
    for rank, region in enumerate(named.values()):
        for other in (ranks[key(word)] for word in region.neighbours):
            touching[rank].add(other)
            touching[other].add(rank)
    if selfish := [tile for rank, tile in enumerate(tiles) if rank in touching[rank]]:
        count = counted(len(selfish), "border")
        inputs.remarks.append(f"Passed over {count} of a region with itself: {some(selfish)}.")
    return {
        tile: tuple(tiles[other] for other in others)
        for rank, tile in enumerate(tiles)
        if (others := sorted(touching[rank] - {rank}))
    }
