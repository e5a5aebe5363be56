"""Lays out a deck of territory cards, in a group for each owner."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil, sqrt

from ledger.boards.board import Board
from ledger.schema.ids import PlayerId, TileId
from projections.output.maps.shapes.geometry import Geometry

_WIDE, _HIGH, _GAP, _HEADING = 140, 116, 10, 36
_NARROWEST_GROUP = 2  # cards, so that its heading has room
_CARD = "m-62,-58h124q8,0 8,8v100q0,8-8,8h-124q-8,0-8-8v-100q0-8 8-8z"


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
