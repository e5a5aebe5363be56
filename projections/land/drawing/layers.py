"""The map as SVG layers. Terrain and names are drawn once; each turn adds what lies under and over them."""

from html import escape
from itertools import groupby

from ledger.boards.board import Board
from ledger.schema.ids import PlayerId, TileId
from projections.land.drawing import art
from projections.land.drawing.art import INK, PAPER, text_width
from projections.land.overlay import Arrow, Piece
from projections.land.shapes.hexes import Grid
from projections.land.terrain import WATER, Look, look_of
from projections.render.heraldry import Arms
from projections.reports.model import Frame, Report

# A hex holds four rows, by their distance from its centre: nothing in one can touch another.
_NAME_ROW, _ICON_ROW, _PLACE_ROW, _PIECE_ROW = -27, -9, 14, 26
_PLACE_WIDTH, _PIECE_WIDTH = 72, 62
_HALO = f'stroke="{PAPER}" stroke-opacity=".75" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke"'


def place_size(label: str) -> float | None:
    """The font size at which a place's name fits its hex, if any is legible."""
    size = min(9.5, _PLACE_WIDTH / text_width(label, 1))
    return round(size, 1) if size >= 7 else None


def _counters(pieces: list[Piece], arms: dict[PlayerId, Arms], plural: str) -> list[tuple[str, str]]:
    """As much as fits: each piece's number, then each player's count, then only the sum."""
    by_player = groupby(pieces, lambda each: each.player)
    groups = [(arms[player], [piece.number for piece in run]) for player, run in by_player]
    forms = (
        [(f"{own.letter}{number}", own.colour) for own, numbers in groups for number in numbers],
        [
            (own.letter + (f"×{len(numbers)}" if numbers[1:] else str(numbers[0])), own.colour)
            for own, numbers in groups
        ],
        [(own.letter, own.colour) for own, _ in groups],
    )
    fitting = (form for form in forms if sum(_counter_width(label) for label, _ in form) <= _PIECE_WIDTH)
    return next(fitting, [(f"{len(pieces)} {plural}", INK)])


def _counter_width(label: str) -> int:
    return round(text_width(label, 10) + 6)


class MapDrawing:
    def __init__(self, report: Report, board: Board) -> None:
        self.rules, self.arms, self.board, self.grid = report.rules, report.arms, board, Grid(board)
        self.centres = {tile: self.grid.centre(tile) for tile in board.terrain}
        self._looks: dict[str, Look] = {}
        self._outlines: dict[frozenset[str], str] = {}

    def look(self, terrain: str) -> Look:
        if terrain not in self._looks:
            self._looks[terrain] = look_of(terrain, self.rules)
        return self._looks[terrain]

    def definitions(self) -> str:
        drawings = {**art.SIGNS, **art.BUILDINGS, "battle": art.BATTLE}
        shapes = "".join(f'<g id="art-{name}">{drawing}</g>' for name, drawing in drawings.items())
        hatches = "".join(map(art.hatch, self.arms.values()))
        return f'<defs><path id="hex" d="{self.grid.hexagon}"/>{shapes}{hatches}</defs>'

    def _use(self, name: str, tile: TileId, right: int = 0) -> str:
        x, y = self.centres[tile]
        return f'<use href="#art-{name}" x="{x + right}" y="{y + _ICON_ROW}"/>'

    def sign(self, terrain: str, x: int, y: int) -> str:
        look = self.look(terrain)
        if (name := "barred" if look.barred and look is not WATER else look.kind) in art.SIGNS:
            return f'<use href="#art-{name}" x="{x}" y="{y}"/>'
        sign = f'<text x="{x}" y="{y + 4}" font-size="11" fill="#857e6e">{escape(look.sign)}</text>'
        return sign if look.sign else ""

    def terrain(self, terrains: dict[TileId, str]) -> str:
        hexes, signs = [], []
        for tile, terrain in terrains.items():
            x, y = self.centres[tile]
            hexes.append(f'<use href="#hex" x="{x}" y="{y}" fill="{self.look(terrain).fill}"/>')
            signs.append(self.sign(terrain, x, y + _ICON_ROW))
        return f'<g stroke="{PAPER}" stroke-width="1.5">{"".join(hexes)}</g>{"".join(signs)}'

    def names(self) -> str:
        names, places = [], []
        for tile, (x, y) in self.centres.items():
            label = self.board.labels.get(tile)
            size = place_size(label) if label else None
            names.append(f'<text x="{x}" y="{y + _NAME_ROW}">{tile}{"*" if label and not size else ""}</text>')
            if label and size:
                places.append(f'<text x="{x}" y="{y + _PLACE_ROW}" font-size="{size}">{escape(label)}</text>')
        return (
            f'<g font-size="10.5" fill="#55503f">{"".join(names)}</g>'
            f'<g fill="{INK}" {_HALO}>{"".join(places)}</g>'
        )

    def under(self, frame: Frame, key: int) -> str:
        """Changed terrain, the empires and the arrows."""
        edited = frame.board is not self.board
        changed = dict(frame.board.terrain.items() - self.board.terrain.items()) if edited else {}
        parts = [self.terrain(changed)] if changed else []
        border = 7 if self.grid.width < 1500 else 10  # a large map is seen from further away
        for player, tiles in self._lands(frame).items():
            own, name = self.arms[player], f"land-{key}-{self.arms[player].seat}"
            if (land := frozenset(tiles)) not in self._outlines:
                self._outlines[land] = self.grid.outline(land)
            # The border is clipped to the empire, so that two neighbours' borders lie side by side.
            parts.append(
                f'<clipPath id="{name}"><path d="{self._outlines[land]}"/></clipPath>'
                f'<path class="empire" d="{self._outlines[land]}" clip-path="url(#{name})" '
                f'fill="url(#hatch-{own.seat})" stroke="{own.colour}" stroke-width="{border}"/>'
            )
        return "".join([*parts, *dict.fromkeys(map(self._arrow, frame.overlay.arrows))])

    def _arrow(self, move: Arrow) -> str:
        start, end = self.centres[move.origin], self.centres[move.tile]
        colour = self.arms[move.player].colour
        return f'<g class="march">{art.arrow(start, end, colour, move.dashed)}</g>'

    def _lands(self, frame: Frame) -> dict[PlayerId, list[TileId]]:
        lands: dict[PlayerId, list[TileId]] = {player: [] for player in self.arms}
        for tile, owner in frame.owners.items():
            lands[owner].append(tile)
        return {player: tiles for player, tiles in lands.items() if tiles}

    def over(self, frame: Frame) -> str:
        """Owners' letters, buildings, battles and pieces."""
        parts = []
        for player, tiles in self._lands(frame).items():
            own, spots = self.arms[player], map(self.centres.__getitem__, tiles)
            letters = "".join(
                f'<text x="{x - 24}" y="{y + _ICON_ROW + 6}">{escape(own.letter)}</text>' for x, y in spots
            )
            parts.append(f'<g font-size="14" font-weight="700" fill="{own.colour}" {_HALO}>{letters}</g>')
        parts += [self._use(building, tile) for tile, building in frame.buildings.items()]
        parts += [self._use("battle", tile, 25) for tile in frame.overlay.battle_tiles]
        pieces = sorted(
            frame.overlay.pieces, key=lambda piece: (piece.tile, self.arms[piece.player].seat, piece.number)
        )
        for tile, run in groupby(pieces, lambda piece: piece.tile):
            counters, (x, y) = _counters(list(run), self.arms, frame.overlay.plural), self.centres[tile]
            left = x - sum(_counter_width(label) for label, _ in counters) / 2
            for label, colour in counters:
                width = _counter_width(label)
                parts.append(art.banner(label, colour, left + width / 2, y + _PIECE_ROW, width))
                left += width
        return "".join(parts)
