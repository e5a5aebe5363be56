"""Finds which points in a plane are near each other, and keeps them apart. Points are complex numbers."""

from cmath import rect
from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice, product
from math import sqrt
from statistics import median

_GOLDEN_ANGLE = 2.399963
_Branch = list[int] | tuple[complex, float, "_Branch", "_Branch"]


def dot(one: complex, other: complex) -> float:
    return one.real * other.real + one.imag * other.imag


def bounds(points: Collection[complex]) -> tuple[complex, complex]:
    """Return the top left corner of the points' bounding box, and its extent from there."""
    xs, ys = [each.real for each in points], [each.imag for each in points]
    return complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))


class KdTree:
    """Finds the points that are nearest to a given one."""

    def __init__(self, points: Sequence[complex]) -> None:
        self._points = points
        self._root = self._branch(list(range(len(points))))

    def _branch(self, members: list[int]) -> _Branch:
        if len(members) <= 12:
            return members
        _, extent = bounds([self._points[at] for at in members])
        axis, half = 1 + 0j if extent.real > extent.imag else 1j, len(members) // 2
        members.sort(key=lambda at: dot(self._points[at], axis))
        cut = dot(self._points[members[half]], axis)
        return axis, cut, self._branch(members[:half]), self._branch(members[half:])

    def around(self, point: complex) -> Iterator[tuple[float, int]]:
        """Yield every point's distance and index, nearest first."""
        order = count(1)
        waiting: list[tuple[float, int, _Branch | int]] = [(0, 0, self._root)]
        while waiting:
            distance, _, branch = heappop(waiting)
            if isinstance(branch, int):
                yield distance, branch
                continue
            while isinstance(branch, tuple):
                axis, cut, low, high = branch
                beyond = dot(point, axis) - cut
                branch, far = (low, high) if beyond < 0 else (high, low)
                heappush(waiting, (max(distance, abs(beyond)), next(order), far))
            for at in branch:
                heappush(waiting, (abs(self._points[at] - point), next(order), at))


def gaps(points: Sequence[complex]) -> list[float]:
    """Measure the distance from each of two or more points to the nearest other."""
    tree = KdTree(points)
    return [next(islice(tree.around(point), 1, None))[0] for point in points]


def usual_gap(points: Collection[complex]) -> float | None:
    """Return the median distance from a point to the nearest other, or None if there is only one."""
    distinct = list(dict.fromkeys(points))
    return median(gaps(distinct)) if len(distinct) > 1 else None


class SpacedPoints:
    """Holds points that keep a least distance from each other."""

    def __init__(self, gap: float) -> None:
        self._gap = gap
        self._squares: dict[tuple[int, int], list[complex]] = {}
        self._tried: dict[tuple[int, int], int] = {}

    def _square(self, point: complex) -> tuple[int, int]:
        return int(point.real // self._gap), int(point.imag // self._gap)

    def try_add(self, point: complex) -> bool:
        """Add the point if there is room for it, and tell whether there was."""
        x, y = self._square(point)
        for square in product((x, x - 1, x + 1), (y, y - 1, y + 1)):
            if any(abs(other - point) < self._gap for other in self._squares.get(square, ())):
                return False
        self._squares.setdefault((x, y), []).append(point)
        return True

    def add_near(self, wanted: complex) -> complex:
        """Add and return the point, or else the first free one on a spiral around it."""
        point, square = wanted, self._square(wanted)
        while not self.try_add(point):
            step = self._tried[square] = self._tried.get(square, 0) + 1
            point = wanted + rect(self._gap * 0.4 * sqrt(step), step * _GOLDEN_ANGLE)
        return point
