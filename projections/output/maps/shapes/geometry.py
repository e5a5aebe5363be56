"""Defines what a drawing needs to know of a map's shapes, whatever they are."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence

from ledger.boards.board import Point
from ledger.schema.ids import PlayerId, TileId

Box = tuple[float, float, float, float]  # left, top, width and height


class Geometry(ABC):
    width: int
    height: int
    centres: dict[TileId, Point]
    picture_box: Box | None = None  # where the club's picture lies, if the shapes are lined up with it
    has_coast = False
    prefix = ""  # of its shapes' ids, where one drawing holds several maps
    barriers: Sequence[str] = ()  # paths along which two areas touch, though they have no border
    crossings: Sequence[tuple[TileId, TileId]] = ()  # borders that the shapes alone don't show
    headings: Sequence[tuple[PlayerId | None, int, Point]] = ()  # over each owner's cards, with their number

    @abstractmethod
    def shape(self, tile: TileId) -> str:
        """Return the attributes of a `<use>` that draws the tile."""

    @abstractmethod
    def definitions(self) -> str:
        """Return the SVG definitions that `shape` refers to."""

    @abstractmethod
    def outline(self, tiles: Collection[TileId]) -> str:
        """Return a path that encloses the tiles."""

    def rim(self, tiles: Collection[TileId]) -> str | None:
        """Return the part of the outline to draw as a border, or None for all of it."""
        return None

    def size(self, tile: TileId) -> float:
        """Return the scale of what is written on the tile."""
        return 1

    def stacked(self, tiles: Collection[TileId]) -> list[TileId]:
        """Sort the tiles in the order of drawing, so that an enclave comes out on top."""
        return list(tiles)

    def arranged(self, owners: Mapping[TileId, PlayerId]) -> "Geometry":
        """Return the geometry for these owners. Only cards move when they change hands."""
        return self


def path(points: Iterable[complex]) -> str:
    return "M" + " ".join(f"{each.real:.0f},{each.imag:.0f}" for each in points)
