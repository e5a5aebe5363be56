"""Works out places for regions whose file gives none, from their borders, the same way every time."""

from cmath import rect
from collections.abc import Mapping
from itertools import islice
from math import ceil, sqrt
from random import Random
from statistics import fmean, median

from ledger.boards.board import Board
from ledger.schema.ids import TileId
from projections.output.maps.shapes.plane import SpacedPoints, bounds, usual_gap

Places = dict[TileId, complex]

_PIVOTS, _ROUNDS = 16, 24
_PAIRS = 50_000  # that a round may adjust, over the whole map
_CLOSEST, _STRAIT = 0.8, 2.6


def lay_out(board: Board, given: Mapping[TileId, complex], span: float = 1) -> Places:
    """Place every region, keeping those `given`. `span` is a border's length, if too few are given."""
    if len(given) == len(board.terrain):
        return {tile: given[tile] for tile in board.terrain}
    lengths = []  # of a border, as the regions that have a place suggest
    for tile in islice(given, _PIVOTS):
        near = islice(((other, steps) for other, steps in board.steps_from(tile) if other in given), 6)
        here = given[tile]
        lengths += [abs(here - given[other]) / steps for other, steps in near if here != given[other]]
    # From here on, a border is about 1 long.
    unit = (median(lengths) if lengths else usual_gap(given.values())) or span
    pinned = {tile: point / unit for tile, point in given.items()}
    places: Places = {}
    unpinned = []
    for island in board.islands():
        pins = {tile: pinned[tile] for tile in island if tile in pinned}
        if pins:
            places |= pins if len(pins) == len(island) else _place_island(board, island, pins)
        else:
            unpinned.append(_place_island(board, island, {}))
    places |= _arrange_islands(unpinned, places)
    spaced = SpacedPoints(_CLOSEST)
    for point in pinned.values():
        spaced.try_add(point)
    return {
        tile: given[tile] if tile in given else spaced.add_near(places[tile]) * unit for tile in board.terrain
    }


def _place_island(board: Board, island: list[TileId], pins: Places) -> Places:
    """Place an island's regions, by pulling pairs towards their distance in borders, ever more gently."""
    random = Random(0)
    places = _sketch(board, island)
    if pins:
        places = _turned_to(places, pins)
    elif bounds(places.values())[1].real > max(4.5, 0.7 * len(places)):  # a long chain
        return _folded(places)
    for tile in island:
        places[tile] += rect(0.05, random.random() * 6.3)
    places |= pins
    reach = max(8, _PAIRS // len(board.terrain))
    pairs = [
        (tile, other, steps)
        for tile in island
        if tile not in pins
        for other, steps in islice(board.steps_from(tile), 1, reach)
    ]
    pairs.sort(key=lambda _: random.random())
    for done in range(_ROUNDS):
        pull = 2 * 0.85**done
        for tile, other, steps in pairs:
            if length := abs(apart := places[tile] - places[other]):
                move = apart * ((length - steps) / length * min(1, pull / steps**2) / 2)
                places[tile] -= move
                if other not in pins:
                    places[other] += move
    return places


def _sketch(board: Board, island: list[TileId]) -> Places:
    """Make a first layout by pivot MDS: the two main directions in the distances to a few far regions."""
    columns: list[list[float]] = []
    nearest = dict.fromkeys(island, len(island))
    for _ in island[:_PIVOTS]:
        steps = dict(board.steps_from(max(nearest, key=nearest.__getitem__)))
        nearest = {tile: min(far, steps[tile]) for tile, far in nearest.items()}
        mean = fmean(each**2 for each in steps.values())
        columns.append([steps[tile] ** 2 - mean for tile in island])
    means = [fmean(row) for row in zip(*columns, strict=True)]
    columns = [[each - mean for each, mean in zip(column, means, strict=True)] for column in columns]
    products = [[_dot_product(one, other) for other in columns] for one in columns]
    axes, faintest = [], 1e-6 * sum(row[at] for at, row in enumerate(products)) or 1
    for _ in "xy":
        direction, strength = [1 / (at + 1) for at in range(len(columns))], 1.0
        for _ in range(40):
            direction = [_dot_product(row, direction) for row in products]
            strength = sqrt(_dot_product(direction, direction)) or 1
            direction = [each / strength for each in direction]
        products = [
            [each - strength * down * across for each, across in zip(row, direction, strict=True)]
            for row, down in zip(products, direction, strict=True)
        ]
        # A chain has no second direction, only rounding errors.
        weight = strength**-0.25 if strength > faintest else 0
        axes.append([_dot_product(list(row), direction) * weight for row in zip(*columns, strict=True)])
    places = dict(zip(island, map(complex, *axes), strict=True))
    lengths = [abs(places[tile] - places[other]) for tile in island for other in board.neighbours(tile)]
    unit = fmean(lengths or [1]) or 1
    return {tile: point / unit for tile, point in places.items()}


def _dot_product(one: list[float], other: list[float]) -> float:
    return sum(map(float.__mul__, one, other))


def _turned_to(places: Places, pins: Places) -> Places:
    """Move, turn and perhaps mirror the places, to lie as near to the pins as they can."""
    target = sum(pins.values()) / len(pins)
    fits = []
    for form in (places, {tile: point.conjugate() for tile, point in places.items()}):
        middle = sum(form[tile] for tile in pins) / len(pins)
        turn = sum((pin - target) * (form[tile] - middle).conjugate() for tile, pin in pins.items())
        fits.append((complex(turn), middle, form))
    turn, middle, form = max(fits, key=lambda fit: abs(fit[0]))
    return {tile: (point - middle) * (turn / abs(turn) if turn else 1) + target for tile, point in form.items()}


def _folded(places: Places) -> Places:
    """Wind a long chain of regions to and fro, to fit a page."""
    across, folded = ceil(sqrt(len(places) * 2)), {}
    for at, tile in enumerate(sorted(places, key=lambda tile: places[tile].real)):
        row, column = divmod(at, across + 1)
        x, y = min(column, across - 1), row * 2 + (1 if column == across else 0)
        folded[tile] = complex(across - 1 - x if row % 2 else x, y + 0.15 * (x % 2))
    return folded


def _arrange_islands(islands: list[Places], mainland: Places) -> Places:
    """Arrange the islands in rows, below whatever already has a place."""
    boxes = [bounds(island.values()) for island in islands]
    corner, extent = bounds(mainland.values()) if mainland else (0j, -_STRAIT * 1j)
    area = sum((size.real + _STRAIT) * (size.imag + _STRAIT) for _, size in boxes)
    width, x = max(extent.real, sqrt(area * 1.3)), 0.0
    top = bottom = extent.imag + _STRAIT
    arranged: Places = {}
    for island, (start, size) in sorted(zip(islands, boxes, strict=True), key=lambda each: -len(each[0])):
        if x and x + size.real > width:
            x, top = 0, bottom
        arranged |= {tile: point - start + corner + complex(x, top) for tile, point in island.items()}
        x, bottom = x + size.real + _STRAIT, max(bottom, top + size.imag + _STRAIT)
    return arranged
