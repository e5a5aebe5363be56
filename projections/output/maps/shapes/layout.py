"""Places for regions whose file gives none, worked out from their borders, the same way every time."""

from cmath import rect
from collections.abc import Mapping
from itertools import islice
from math import ceil, sqrt
from random import Random
from statistics import fmean, median

from ledger.boards.board import Board
from ledger.schema.ids import TileId
from projections.output.maps.shapes.plane import Crowd, bounds, usual_gap

Places = dict[TileId, complex]

_PIVOTS, _ROUNDS = 16, 24
_PAIRS = 50_000  # that a round may adjust, over the whole map
_CLOSEST, _STRAIT = 0.8, 2.6


def lay_out(board: Board, given: Mapping[TileId, complex], span: float = 1) -> Places:
    """Regions that have a place keep it. `span` is a border's length, if they are too few to tell."""
    if len(given) == len(board.terrain):
        return {tile: given[tile] for tile in board.terrain}
    unit = _unit(board, given) or span  # from here on, a border is about 1 long
    pinned = {tile: point / unit for tile, point in given.items()}
    places: Places = {}
    adrift = []
    for island in board.islands():
        pins = {tile: pinned[tile] for tile in island if tile in pinned}
        if pins:
            places |= pins if len(pins) == len(island) else _shape(board, island, pins)
        else:
            adrift.append(_shape(board, island, {}))
    places |= _moor(adrift, places)
    crowd = Crowd(_CLOSEST)
    for point in pinned.values():
        crowd.admits(point)
    return {tile: given[tile] if tile in given else crowd.seat(places[tile]) * unit for tile in board.terrain}


def _unit(board: Board, given: Mapping[TileId, complex]) -> float | None:
    lengths = [
        abs(given[tile] - given[other]) / steps
        for tile in islice(given, _PIVOTS)
        for other, steps in islice(
            ((each, steps) for each, steps in board.steps_from(tile) if each in given), 6
        )
        if given[tile] != given[other]
    ]
    return median(lengths) if lengths else usual_gap(given.values())


def _shape(board: Board, island: list[TileId], pins: Places) -> Places:
    """Pulls pairs of regions towards their distance in steps, ever more gently."""
    chance = Random(0)
    places = _sketch(board, island)
    if pins:
        places = _turned_to(places, pins)
    elif _is_a_ribbon(places):
        return _folded(places)
    for tile in island:
        places[tile] += rect(0.05, chance.random() * 6.3)
    places |= pins
    reach = max(8, _PAIRS // len(board.terrain))
    pairs = [
        (tile, other, steps)
        for tile in island
        if tile not in pins
        for other, steps in islice(board.steps_from(tile), 1, reach)
    ]
    pairs.sort(key=lambda _: chance.random())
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
    """Pivot MDS: the two main directions in everyone's distances to a few far-flung regions."""
    columns: list[list[float]] = []
    nearest = dict.fromkeys(island, len(island))
    for _ in island[:_PIVOTS]:
        steps = dict(board.steps_from(max(nearest, key=nearest.__getitem__)))
        nearest = {tile: min(far, steps[tile]) for tile, far in nearest.items()}
        mean = fmean(each**2 for each in steps.values())
        columns.append([steps[tile] ** 2 - mean for tile in island])
    means = [fmean(row) for row in zip(*columns, strict=True)]
    columns = [[each - mean for each, mean in zip(column, means, strict=True)] for column in columns]
    products = [[_inner(one, other) for other in columns] for one in columns]
    axes, faintest = [], 1e-6 * sum(row[at] for at, row in enumerate(products)) or 1
    for _ in "xy":
        direction, strength = [1 / (at + 1) for at in range(len(columns))], 1.0
        for _ in range(40):
            direction = [_inner(row, direction) for row in products]
            strength = sqrt(_inner(direction, direction)) or 1
            direction = [each / strength for each in direction]
        products = [
            [each - strength * down * across for each, across in zip(row, direction, strict=True)]
            for row, down in zip(products, direction, strict=True)
        ]
        # A chain has no second direction, only rounding errors.
        weight = strength**-0.25 if strength > faintest else 0
        axes.append([_inner(list(row), direction) * weight for row in zip(*columns, strict=True)])
    places = dict(zip(island, map(complex, *axes), strict=True))
    lengths = [abs(places[tile] - places[other]) for tile in island for other in board.neighbours(tile)]
    unit = fmean(lengths or [1]) or 1
    return {tile: point / unit for tile, point in places.items()}


def _inner(one: list[float], other: list[float]) -> float:
    return sum(map(float.__mul__, one, other))


def _turned_to(places: Places, pins: Places) -> Places:
    """Moved, turned and perhaps mirrored, to lie as near to the pins as it can."""
    target = sum(pins.values()) / len(pins)
    fits = []
    for form in (places, {tile: point.conjugate() for tile, point in places.items()}):
        middle = sum(form[tile] for tile in pins) / len(pins)
        turn = sum((pin - target) * (form[tile] - middle).conjugate() for tile, pin in pins.items())
        fits.append((complex(turn), middle, form))
    turn, middle, form = max(fits, key=lambda fit: abs(fit[0]))
    return {tile: (point - middle) * (turn / abs(turn) if turn else 1) + target for tile, point in form.items()}


def _is_a_ribbon(places: Places) -> bool:
    _, extent = bounds(places.values())
    return extent.real > max(4.5, 0.7 * len(places))


def _folded(places: Places) -> Places:
    """A long chain winds to and fro, to fit a page."""
    across, folded = ceil(sqrt(len(places) * 2)), {}
    for at, tile in enumerate(sorted(places, key=lambda tile: places[tile].real)):
        row, column = divmod(at, across + 1)
        x, y = min(column, across - 1), row * 2 + (1 if column == across else 0)
        folded[tile] = complex(across - 1 - x if row % 2 else x, y + 0.15 * (x % 2))
    return folded


def _moor(islands: list[Places], mainland: Places) -> Places:
    """In rows, below whatever already has a place."""
    boxes = [bounds(island.values()) for island in islands]
    corner, extent = bounds(mainland.values()) if mainland else (0j, -_STRAIT * 1j)
    area = sum((size.real + _STRAIT) * (size.imag + _STRAIT) for _, size in boxes)
    width, x = max(extent.real, sqrt(area * 1.3)), 0.0
    top = bottom = extent.imag + _STRAIT
    moored: Places = {}
    for island, (start, size) in sorted(zip(islands, boxes, strict=True), key=lambda each: -len(each[0])):
        if x and x + size.real > width:
            x, top = 0, bottom
        moored |= {tile: point - start + corner + complex(x, top) for tile, point in island.items()}
        x, bottom = x + size.real + _STRAIT, max(bottom, top + size.imag + _STRAIT)
    return moored
