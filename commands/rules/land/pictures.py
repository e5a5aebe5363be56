"""Sets the picture under the map, and checks that it fits. It has no part in play."""

from collections.abc import Iterator

from commands.rules.engine.deciding import Caution, Decision
from ledger.boards.board import Board, Point
from ledger.errors import BadInput, Refused
from ledger.schema.land.events import PictureChanged
from ledger.schema.land.orders import SetPicture
from ledger.schema.land.picture import Anchor, Picture
from ledger.words.language import tr
from ledger.words.text import some
from projections.state.campaign import State


def set_picture(state: State, order: SetPicture) -> Decision:
    if picture := order.picture:
        check_anchors(state.land.board, picture)
        yield from map(Caution, misfits(state.land.board, picture.size, picture.anchors))
        yield from map(Caution, left_behind(state, picture))
    elif not state.land.picture_size:
        raise Refused(tr("The map has no picture to take away."), tr("To give it one: campaign picture FILE"))
    yield PictureChanged(picture.size if picture else None)


def check_anchors(board: Board, picture: Picture) -> None:
    if not picture.anchors:
        return
    if not board.hex_layout:
        message = tr("This map has no hexes to line up.")
        raise BadInput(message, tr("Leave out --hex. Regions lie at their x and y."))
    (first, here), (second, there) = picture.anchors
    if missing := [tile for tile in (first, second) if tile not in board.terrain]:
        message = tr("There is no hex {tile} on the map.", tile=missing[0])
        raise BadInput(message, tr("Line it up by two that are."))
    if first == second or here == there:
        message = tr("A grid can't be lined up by one hex, or one point.")
        raise BadInput(message, tr("Choose two hexes far apart."))


def left_behind(state: State, picture: Picture) -> Iterator[str]:
    """Warn that the regions keep their pixels when their picture is replaced by one of another size."""
    board, size = state.land.board, state.land.picture_size
    if size and size != picture.size and (board.points or board.outlines):
        yield (
            f"The last picture was {size[0]} by {size[1]} pixels, and this one is {picture.width} by "
            f"{picture.height}. The regions keep their x and y, so they may not line up. To stretch them "
            'over it, `undo`, run `campaign draw-map`, and choose "Change the picture" there.'
        )


def misfits(board: Board, size: tuple[int, int], anchors: tuple[Anchor, ...] = ()) -> Iterator[str]:
    """Warn of the tiles that have no place on a picture of this size."""
    width, height = size

    def is_inside(point: Point) -> bool:
        return 0 <= point[0] <= width and 0 <= point[1] <= height

    points = board.points | dict(anchors)
    if outside := [tile for tile, point in points.items() if not is_inside(point)]:
        yield (
            f"Outside the picture, which is {width} by {height} pixels: {some(outside)}. "
            "Count x and y in pixels, from its top left corner."
        )
    if board.hex_layout:
        if not anchors:
            yield "The grid is not lined up with the picture. To do so, give --hex TILE=X,Y twice."
    elif unplaced := [tile for tile in board.terrain if tile not in points and tile not in board.outlines]:
        yield f"The map gives no place on the picture for {some(unplaced)}. Give each an x and a y."
