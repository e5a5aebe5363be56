"""Where hexes lie on a page, and the outline of a group of them."""

from collections.abc import Collection
from math import sqrt

from ledger.boards.board import Board
from ledger.boards.hexes import is_flat, is_shifted, position
from ledger.schema.ids import TileId

RADIUS = 48
MARGIN = 6
Spot = tuple[int, int]

# Corners lie on a lattice of whole numbers, so that neighbours share them exactly.
_FLAT_CORNERS = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
_POINTY_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


class Grid:
    def __init__(self, board: Board) -> None:
        layout = board.hex_layout
        assert layout
        flat = is_flat(layout)
        self._corners = _FLAT_CORNERS if flat else _POINTY_CORNERS
        short, long = RADIUS / 2, RADIUS * sqrt(3) / 2
        self._scale = (short, long) if flat else (long, short)
        self._spots: dict[str, Spot] = {}
        for tile in board.terrain:
            column, row = position(tile)
            shift = is_shifted(layout, column, row)
            self._spots[tile] = (3 * column, 2 * row + shift) if flat else (2 * column + shift, 3 * row)
        (across, down), (xs, ys) = (2, 1) if flat else (1, 2), zip(*self._spots.values(), strict=True)
        self._origin = min(xs) - across, min(ys) - down
        self.width, self.height = (each + MARGIN for each in self._place((max(xs) + across, max(ys) + down)))

    def _place(self, spot: Spot) -> Spot:
        x, y = ((spot[axis] - self._origin[axis]) * self._scale[axis] + MARGIN for axis in (0, 1))
        return round(x), round(y)

    def centre(self, tile: TileId) -> Spot:
        return self._place(self._spots[tile])

    @property
    def hexagon(self) -> str:
        """A path around the origin."""
        return (
            "M" + " ".join(f"{x * self._scale[0]:.1f},{y * self._scale[1]:.1f}" for x, y in self._corners) + "Z"
        )

    def outline(self, tiles: Collection[str]) -> str:
        """A path along the edges that no two of the tiles share."""
        edges: set[tuple[Spot, Spot]] = set()
        for x, y in map(self._spots.__getitem__, tiles):
            corners = [(x + right, y + down) for right, down in self._corners]
            edges.update(zip(corners, corners[1:] + corners[:1], strict=True))
        following = {start: end for start, end in sorted(edges) if (end, start) not in edges}
        loops = []
        while following:
            corner, loop = next(reversed(following)), []
            while corner in following:
                loop.append("{},{}".format(*self._place(corner)))
                corner = following.pop(corner)
            loops.append(f"M{' '.join(loop)}Z")
        return "".join(loops)
