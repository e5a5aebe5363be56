"""Which shapes suit a map."""

from collections.abc import Sequence

from ledger.boards.board import Board
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.picture import Picture
from projections.output.maps.shapes.cards import Cards
from projections.output.maps.shapes.geometry import Geometry
from projections.output.maps.shapes.hexes import Grid
from projections.output.maps.shapes.regions import Areas, Traced, known_places, outlines_of


def unplaced(board: Board) -> list[TileId]:
    """The regions that can't be found on a picture."""
    known = known_places(board)
    return [] if board.hex_layout else [tile for tile in board.terrain if tile not in known]


def geometry_of(board: Board, picture: Picture | None, seating: Sequence[PlayerId]) -> Geometry:
    if board.hex_layout:
        return Grid(board, picture)
    if picture and not unplaced(board):
        return Traced(board, complex(picture.width, picture.height))
    if outlines_of(board):
        return Traced(board, None)
    return Cards(board, seating, {}) if board.is_deck else Areas(board)
