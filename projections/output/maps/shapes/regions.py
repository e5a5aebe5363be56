"""Shapes named regions: as areas around their places, as traced or pinned on a picture, or as cards."""

from cmath import rect
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise, product
from math import ceil, sqrt, tau

from ledger.boards.board import Board
from ledger.schema.ids import PlayerId, TileId
from projections.output.maps.shapes.cells import cells
from projections.output.maps.shapes.geometry import Geometry, path
from projections.output.maps.shapes.layout import Places, lay_out
from projections.output.maps.shapes.plane import SpacedPoints, bounds, dot, gaps, usual_gap

_SPACING = 150  # between neighbours, which leaves room for a name at its full size
_MARGIN = 24
_SHORTEST_BORDER = 16  # a shorter one looks like a corner
_PIN, _TOUCH = 54, 7
_Contacts = Mapping[tuple[TileId, TileId], float]  # how far two regions run along each other
_WIDE, _HIGH, _GAP, _HEADING = 140, 116, 10, 36
_NARROWEST_GROUP = 2  # cards, so that its heading has room
_CARD = "m-62,-58h124q8,0 8,8v100q0,8-8,8h-124q-8,0-8-8v-100q0-8 8-8z"


class _Regions(Geometry):
    def __init__(self, board: Board, centres: Places, rings: Mapping[TileId, Sequence[complex]]) -> None:
        self._board = board
        self.centres = {tile: (round(point.real), round(point.imag)) for tile, point in centres.items()}
        self._paths = {tile: path(ring) + "Z" for tile, ring in rings.items()}
        self._sizes = _sizes(centres)

    def _fit_around(self, points: Collection[complex], margin: int) -> complex:
        """Set the width and height that hold these points, and return the shift that brings them inside."""
        corner, extent = bounds(points)
        self.width, self.height = ceil(extent.real) + 2 * margin, ceil(extent.imag) + 2 * margin
        return margin * (1 + 1j) - corner

    def _find_crossings(self, contacts: _Contacts) -> None:
        pairs = self._board.border_pairs()
        self.crossings = [pair for pair in pairs if contacts.get(pair, 0) < _SHORTEST_BORDER]

    def size(self, tile: TileId) -> float:
        return self._sizes[tile]

    def shape(self, tile: TileId) -> str:
        return f'href="#{self.prefix}region-{self._board.ranks[tile]}"'

    def definitions(self) -> str:
        ranks, paths = self._board.ranks, self._paths.items()
        return "".join(f'<path id="{self.prefix}region-{ranks[tile]}" d="{each}"/>' for tile, each in paths)

    def outline(self, tiles: Collection[TileId]) -> str:
        return "".join(self._paths[tile] for tile in tiles)


class Areas(_Regions):
    """Gives each region the land that is nearest to its place."""

    has_coast = True

    def __init__(self, board: Board) -> None:
        tiles, places = list(board.terrain), lay_out(board, known_places(board))
        scale, spaced = _scale(places, bounds(places.values())[1]), SpacedPoints(_SPACING * 0.4)
        start = places[tiles[0]]
        points = [spaced.add_near((places[tile] - start) * scale) for tile in tiles]
        borders = [[board.ranks[other] for other in board.neighbours(tile)] for tile in tiles]
        areas = cells(points, borders, _SPACING * 1.1)
        shift = self._fit_around([point for area in areas for _, course in area for point in course], _MARGIN)
        rings: dict[TileId, list[complex]] = {tile: [] for tile in tiles}
        self._edges: dict[TileId, list[tuple[TileId | None, str]]] = {tile: [] for tile in tiles}
        contacts, barriers = {}, []
        for tile, area in zip(tiles, areas, strict=True):
            for beyond, course in area:
                other, moved = None if beyond is None else tiles[beyond], [each + shift for each in course]
                rings[tile] += moved[:-1]
                self._edges[tile].append((other, edge := path(moved)))
                if other:
                    contacts[tile, other] = length = abs(course[-1] - course[0])
                    if tile < other and length > 2 and other not in board.borders.get(tile, ()):
                        barriers.append(edge)
        super().__init__(board, {tile: each + shift for tile, each in zip(tiles, points, strict=True)}, rings)
        self.barriers = barriers
        self._find_crossings(contacts)

    def rim(self, tiles: Collection[TileId]) -> str:
        inside = set(tiles)
        return "".join(edge for tile in tiles for other, edge in self._edges[tile] if other not in inside)


class Traced(_Regions):
    """Uses the map's outlines. A region with none is a round pin, as a guess would contradict the picture."""

    def __init__(self, board: Board, picture: complex | None) -> None:  # its width and height
        known = known_places(board)
        # All run clockwise, as overlaps that ran opposite ways would leave a hole in the colour.
        outlines = {tile: ring if _area(ring) >= 0 else ring[::-1] for tile, ring in outlines_of(board).items()}
        span = max((abs(bounds(ring)[1]) for ring in outlines.values()), default=0)
        places = lay_out(board, known, span or 1)
        drawn = [*places.values(), *(point for ring in outlines.values() for point in ring)]
        corner, extent = bounds([*drawn, 0j, picture] if picture else drawn)
        scale = _scale(places, extent, _SPACING * 1.1)
        if picture:  # neither a stamp, nor so vast that the names are lost on it
            longest = max(extent.real, extent.imag)
            scale = min(max(scale, 900 / longest), max(1500, 300 * sqrt(len(places))) / longest)
        spaced = SpacedPoints(_SPACING * 0.25)
        centres = {tile: spaced.add_near((point - corner) * scale) for tile, point in places.items()}
        traced = {tile: [(point - corner) * scale for point in ring] for tile, ring in outlines.items()}
        sizes = _sizes(centres)
        rings = {
            tile: traced.get(tile) or [centre + rect(_PIN * sizes[tile], at * tau / 24) for at in range(24)]
            for tile, centre in centres.items()
        }
        faces = [
            centre + way * sizes[tile] for tile, centre in centres.items() for way in (66 + 56j, -66 - 56j)
        ]
        frame = [-corner * scale, (picture - corner) * scale] if picture else []
        everything = [*faces, *frame, *(point for ring in rings.values() for point in ring)]
        shift = self._fit_around(everything, 0 if picture else _MARGIN)
        if picture:
            origin = frame[0] + shift
            self.picture_box = origin.real, origin.imag, picture.real * scale, picture.imag * scale
        rings = {tile: [point + shift for point in ring] for tile, ring in rings.items()}
        super().__init__(board, {tile: centre + shift for tile, centre in centres.items()}, rings)
        self._areas = {tile: _area(ring) for tile, ring in rings.items()}
        contacts: dict[tuple[TileId, TileId], float] = defaultdict(float)
        barriers = defaultdict(list)
        for tile, other, stretch in _touching({tile: rings[tile] for tile in traced if board.borders}):
            contacts[tile, other] += abs(stretch[1] - stretch[0])
            if tile < other and other not in board.borders.get(tile, ()):
                barriers[tile, other].append(path(stretch))
        self.barriers = ["".join(each) for pair, each in barriers.items() if contacts[pair] > 5 * _TOUCH]
        self._find_crossings({pair: length - 3 * _TOUCH for pair, length in contacts.items()})

    def stacked(self, tiles: Collection[TileId]) -> list[TileId]:
        return sorted(tiles, key=lambda tile: -self._areas[tile])


def outlines_of(board: Board) -> dict[TileId, list[complex]]:
    return {tile: [complex(*each) for each in ring] for tile, ring in board.outlines.items() if len(ring) > 2}


def known_places(board: Board) -> Places:
    """Return the places that the map gives: a region's x and y, or else a point inside its outline."""
    inside = {tile: _inside(ring) for tile, ring in outlines_of(board).items() if tile not in board.points}
    return inside | {tile: complex(*point) for tile, point in board.points.items()}


def _sizes(centres: Places) -> dict[TileId, float]:
    """Scale what is written on each region by the room that it has."""
    room = gaps(list(centres.values())) if len(centres) > 1 else [_SPACING]
    return {
        tile: round(min(1.25, max(0.4, gap / _SPACING)), 2) for tile, gap in zip(centres, room, strict=True)
    }


def _scale(places: Places, extent: complex, spacing: float = _SPACING) -> float:
    """Choose a scale that leaves room for names, but by which one stray region can't make the page endless."""
    longest = max(extent.real, extent.imag)
    usual = usual_gap(places.values()) or longest / 3 or 1
    return spacing / max(usual, longest / (8 * sqrt(len(places))))


def _sides(ring: Sequence[complex]) -> Iterator[tuple[complex, complex]]:
    return pairwise([*ring, ring[0]])


def _area(ring: Sequence[complex]) -> float:
    """Return an outline's area, which is negative if it runs anticlockwise."""
    return sum(dot(start * 1j, end) for start, end in _sides(ring)) / 2


def _inside(ring: Sequence[complex]) -> complex:
    """Find a point inside an outline: the middle of a wide stretch, as a crescent's centre lies outside."""
    corner, extent = bounds(ring)
    best, widest = corner + extent / 2, 0.0
    for share in (0.5, 0.4, 0.6, 0.25, 0.75):
        y = corner.imag + extent.imag * share
        cuts = sorted(
            start.real + (end - start).real * (y - start.imag) / (end - start).imag
            for start, end in _sides(ring)
            if (start.imag <= y) != (end.imag <= y)
        )
        for left, right in zip(cuts[::2], cuts[1::2], strict=True):
            if right - left > widest * 1.4:
                best, widest = complex((left + right) / 2, y), right - left
    return best


def _touching(
    rings: Mapping[TileId, Sequence[complex]],
) -> Iterator[tuple[TileId, TileId, tuple[complex, complex]]]:
    """Yield the short stretches of one outline that run near another. Tracing by hand is never exact."""
    around = sum(abs(end - start) for ring in rings.values() for start, end in _sides(ring))
    step = max(_TOUCH, around / 200_000)
    squares: dict[tuple[int, int], dict[TileId, None]] = defaultdict(dict)
    stretches = []
    for tile, ring in rings.items():
        for start, end in _sides(ring):
            pieces = ceil(abs(end - start) / step) or 1
            for stretch in pairwise(start + (end - start) * at / pieces for at in range(pieces + 1)):
                middle = sum(stretch) / 2 / step
                x, y = int(middle.real), int(middle.imag)
                if len(squares[x, y]) < 6:  # outlines in a heap say nothing
                    squares[x, y][tile] = None
                stretches.append((tile, x, y, stretch))
    for tile, x, y, stretch in stretches:
        near = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        for other in {each: None for square in near for each in squares.get(square, ()) if each != tile}:
            yield tile, other, stretch


class Cards(Geometry):
    def __init__(self, board: Board, seating: Sequence[PlayerId], owners: Mapping[TileId, PlayerId]) -> None:
        self._board, self._seating, self._owners = board, seating, owners
        hands: dict[PlayerId | None, list[TileId]] = {player: [] for player in [*seating, None]}
        for tile in board.terrain:
            hands[owners.get(tile)].append(tile)
        across = max(4, ceil(sqrt(len(board.terrain) * 1.1)))
        self.width, self.height = across * (_WIDE + _GAP) + _GAP, 0
        self.centres = {}
        headings, top, column = [], 0, across
        for player, hand in ((player, hand) for player, hand in hands.items() if hand):
            if column + (needed := max(len(hand), _NARROWEST_GROUP)) > across:
                top, column = self.height, 0
            left = _GAP + column * (_WIDE + _GAP)
            headings.append((player, len(hand), (left, top + _HEADING - _GAP)))
            for at, tile in enumerate(hand):
                x, y = left + at % across * (_WIDE + _GAP), top + _HEADING + at // across * (_HIGH + _GAP)
                self.centres[tile] = x + _WIDE // 2, y + _HIGH // 2
                self.height = max(self.height, y + _HIGH + _GAP)
            column += needed + 1
        self.headings = headings

    def arranged(self, owners: Mapping[TileId, PlayerId]) -> Geometry:
        return self if owners == self._owners else Cards(self._board, self._seating, owners)

    def shape(self, tile: TileId) -> str:
        return 'href="#card" x="{}" y="{}"'.format(*self.centres[tile])

    def definitions(self) -> str:
        return f'<path id="card" d="M0,0{_CARD}"/>'

    def outline(self, tiles: Collection[TileId]) -> str:
        return "".join("M{},{}".format(*self.centres[tile]) + _CARD for tile in tiles)
