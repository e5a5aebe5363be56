"""Defines the club's own picture, which lies under the map."""

from base64 import b64encode
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ledger.boards.board import Point
from ledger.schema.ids import TileId

Anchor = tuple[TileId, Point]  # a hex, and its centre
Pixels = Annotated[int, Meta(ge=1)]


class Picture(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Holds the image. It is stored in an order and in no event, so that no fold has to decode it."""

    since = 2
    data: bytes  # scaled down, so it is to be stretched over the width and height
    media_type: Literal["image/jpeg", "image/png"]
    width: Pixels  # of the original, upright: the units of a board's points and outlines, and of the anchors
    height: Pixels
    anchors: tuple[Anchor, ...] = ()  # two that line up a grid of hexes, or none

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def data_url(self) -> str:
        return f"data:{self.media_type};base64,{b64encode(self.data).decode()}"
