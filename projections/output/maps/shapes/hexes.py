"""Places hexes on a page, and outlines a group of them."""

from collections.abc import Collection
from functools import cache
from math import ceil, sqrt

from ledger.boards.board import Board
from ledger.boards.hexes import Layout, is_flat, lattice_point
from ledger.schema.ids import TileId
from ledger.schema.land.picture import Picture
from projections.output.maps.shapes.geometry import Geometry
from projections.output.maps.shapes.plane import bounds

RADIUS = 48
MARGIN = 6
_Corner = tuple[int, int]

# Corners lie on a lattice of whole numbers, so that neighbours share them exactly.
_FLAT_CORNERS = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
_POINTY_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


class HexGrid(Geometry):
    def __init__(self, board: Board, picture: Picture | None = None) -> None:
        layout = board.hex_layout
        assert layout
        flat = is_flat(layout)
        self._corners = _FLAT_CORNERS if flat else _POINTY_CORNERS
        short, long = RADIUS / 2, RADIUS * sqrt(3) / 2
        self._scale = (short, long) if flat else (long, short)
        self._spots = {tile: lattice_point(tile, layout) for tile in board.terrain}
        (across, down), (xs, ys) = (2, 1) if flat else (1, 2), zip(*self._spots.values(), strict=True)
        self._origin = min(xs) - across, min(ys) - down
        self._turn, self._shift = 1 + 0j, complex(MARGIN, MARGIN)
        self.width, self.height = (each + MARGIN for each in self._place((max(xs) + across, max(ys) + down)))
        if picture:
            self._line_up(picture, layout)
        self.centres = {tile: self._place(spot) for tile, spot in self._spots.items()}
        # A page outlines the same hexes in every turn.
        self._edges = cache(self._tile_edges)
        self._written = cache(lambda corner: "{},{}".format(*self._place(corner)))

    def _line_up(self, picture: Picture, layout: Layout) -> None:
        """Turn the grid to fit the picture, which stays upright and is scaled so the hexes keep their size."""
        self._shift, size = 0j, complex(picture.width, picture.height)
        # A hex that lined the picture up need not be on this edition of the map.
        anchors = [
            (self._exact(lattice_point(tile, layout)), complex(*point)) for tile, point in picture.anchors
        ]
        if len(anchors) == 2 and anchors[0][0] != anchors[1][0] and anchors[0][1] != anchors[1][1]:
            (start, there), (end, further) = anchors
            ratio = (further - there) / (end - start)
            self._turn, size = ratio / abs(ratio), size / abs(ratio)
            corner = start * self._turn - there / abs(ratio)
        else:
            grid = complex(self.width - 2 * MARGIN, self.height - 2 * MARGIN)
            across, down = grid.real / size.real, grid.imag / size.imag
            # A picture of nearly the grid's shape is taken to be cropped to it.
            size = grid if 0.85 < across / down < 1.18 else size * max(across, down)
            corner = (grid - size) / 2
        corners = [(x + right, y + down) for x, y in self._spots.values() for right, down in self._corners]
        start, extent = bounds([corner, corner + size, *map(self._exact, corners)])
        self._shift, self.width, self.height = -start, ceil(extent.real), ceil(extent.imag)
        self.picture_box = (corner - start).real, (corner - start).imag, size.real, size.imag

    def _exact(self, spot: _Corner) -> complex:
        (x, y), (left, top), (across, down) = spot, self._origin, self._scale
        return complex((x - left) * across, (y - top) * down) * self._turn + self._shift

    def _place(self, spot: _Corner) -> tuple[int, int]:
        point = self._exact(spot)
        return round(point.real), round(point.imag)

    def shape(self, tile: TileId) -> str:
        return 'href="#{}hex" x="{}" y="{}"'.format(self.prefix, *self.centres[tile])

    def definitions(self) -> str:
        corners = (complex(x * self._scale[0], y * self._scale[1]) * self._turn for x, y in self._corners)
        hexagon = " ".join(f"{each.real:.1f},{each.imag:.1f}" for each in corners)
        return f'<path id="{self.prefix}hex" d="M{hexagon}Z"/>'

    def _tile_edges(self, tile: TileId) -> list[tuple[_Corner, _Corner]]:
        x, y = self._spots[tile]
        corners = [(x + right, y + down) for right, down in self._corners]
        return list(zip(corners, corners[1:] + corners[:1], strict=True))

    def outline(self, tiles: Collection[TileId]) -> str:
        """Return a path along the edges that no two of the tiles share."""
        edges = {edge for tile in tiles for edge in self._edges(tile)}
        following = dict(sorted(edge for edge in edges if edge[::-1] not in edges))
        loops = []
        while following:
            corner, loop = next(reversed(following)), []
            while corner in following:
                loop.append(self._written(corner))
                corner = following.pop(corner)
            loops.append(f"M{' '.join(loop)}Z")
        return "".join(loops)
