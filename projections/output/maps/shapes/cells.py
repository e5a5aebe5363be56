"""Makes an area around each point: Voronoi cells, with a sea around them and wavy edges."""

from cmath import rect
from collections.abc import Iterator, Sequence
from itertools import islice
from math import tau
from random import Random
from zlib import crc32

from projections.output.maps.shapes.plane import KdTree, SpacedPoints, dot

Edge = tuple[int | None, list[complex]]  # the point whose area lies beyond it, if any, and its course
_Corner = tuple[complex, int | None]  # with what lies beyond the edge that starts here

_MOST_CUTS = 80  # points on one circle would otherwise all cut each other


def cells(points: Sequence[complex], borders: Sequence[Sequence[int]], spacing: float) -> list[list[Edge]]:
    """Return the edges of each point's area. `borders` has each point's neighbours, by index."""
    everything = [*points, *_sea(points, borders, spacing)]
    tree, detail = KdTree(everything), 3 if len(points) <= 500 else 1
    areas = []
    for at in range(len(points)):
        corners = _cell(everything, at, tree, spacing * 4)
        edges: list[Edge] = []
        for (start, beyond), (end, _) in zip(corners, corners[1:] + corners[:1], strict=True):
            inland = beyond is not None and beyond < len(points)
            room = abs(everything[beyond] - points[at]) if beyond is not None else spacing
            course = _wavy(start, end, room * (0.09 if inland else 0.16), detail)
            edges.append((beyond if inland else None, course))
        areas.append(edges)
    return areas


def _sea(points: Sequence[complex], borders: Sequence[Sequence[int]], spacing: float) -> Iterator[complex]:
    """Scatter points whose cells are left undrawn as sea, but none between neighbours that could touch."""
    tree, spaced, random = KdTree(points), SpacedPoints(spacing * 0.4), Random(0)
    for point in points:
        near = [at for _, at in islice(tree.around(point), 10)]
        spans = [
            ((points[at] + points[other]) / 2, length / 2)
            for at in near
            for other in borders[at][:12]
            if (length := abs(points[at] - points[other])) < spacing * 3
        ]
        for step in range(10):
            reach = spacing * (1.05 + 0.4 * random.random())
            spot = point + rect(reach, (step + random.random() / 2) * tau / 10)
            if (
                all(abs(points[at] - spot) > spacing for at in near)
                and all(abs(middle - spot) > radius * 1.3 for middle, radius in spans)
                and next(tree.around(spot))[0] > spacing
                and spaced.try_add(spot)
            ):
                yield spot


def _cell(points: Sequence[complex], own: int, tree: KdTree, reach: float) -> list[_Corner]:
    """Find the corners of a point's Voronoi cell, by cutting away what is nearer to another point."""
    point = points[own]
    corners: list[_Corner] = [(point + rect(reach, step * tau / 6), None) for step in range(6)]
    for distance, other in islice(tree.around(point), 1, _MOST_CUTS):
        if distance > 2 * reach:
            break
        way = points[other] - point
        beyond = [dot(corner - point, way) - distance**2 / 2 for corner, _ in corners]
        if max(beyond) <= 0:
            continue
        kept: list[_Corner] = []
        for at, (corner, label) in enumerate(corners):
            following = (at + 1) % len(corners)
            here, there = beyond[at], beyond[following]
            if here <= 0:
                kept.append((corner, label))
            if (here <= 0) != (there <= 0):
                cut = corner + (corners[following][0] - corner) * here / (here - there)
                kept.append((cut, other if here <= 0 else label))
        corners, reach = kept, max(abs(corner - point) for corner, _ in kept)
    return corners


def _wavy(start: complex, end: complex, sway: float, depth: int) -> list[complex]:
    """Make an edge wavy. The waves depend only on its ends, so that the areas on both sides agree."""
    if not depth or abs(end - start) < 12:
        return [start, end]
    middle, way = (start + end) / 2, end - start
    noise = crc32(f"{middle.real + 0.137:.0f} {middle.imag + 0.137:.0f}".encode()) % 1000 / 500 - 1
    side = 1j if dot(way, 1 + 0.3719j) > 0 else -1j
    middle += way / abs(way) * side * noise * min(sway, abs(way) * 0.22)
    return _wavy(start, middle, sway * 0.6, depth - 1)[:-1] + _wavy(middle, end, sway * 0.6, depth - 1)
