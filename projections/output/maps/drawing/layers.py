"""Draws the map in SVG layers: terrain and names once, and for each turn what lies under and over them."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache, partial
from html import escape
from itertools import groupby

from ledger.boards.board import Board
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.picture import Picture
from projections.output.maps.drawing import art
from projections.output.maps.drawing.art import INK, PAPER, place_size, region_name
from projections.output.maps.shapes.geometry import Box, Geometry
from projections.output.maps.shapes.hexes import HexGrid
from projections.output.maps.shapes.regions import Areas, Cards, Traced, known_places, outlines_of
from projections.output.maps.terrain import WATER, building_signs, look_of
from projections.views.heraldry import Arms
from projections.views.land.landmarks import road_links
from projections.views.land.overlay import Arrow, Piece
from projections.views.reports.model import Frame, Report

# A tile holds its rows by their distance from its centre: nothing in one can touch another.
_HEX_ROWS = {"name": -27, "icon": -9, "place": 14, "piece": 30}
_REGION_ROWS = {"name": -13, "icon": 7, "piece": 36}
_HEX_PRIZES, _REGION_PRIZES = ((22, -28), (-22, -28)), ((46, 7), (-47, 7), (58, 22))
_HEX_PIECES, _REGION_PIECES = 3, 4
MOST_CROSSINGS = 30_000
_HALO = f'stroke="{PAPER}" stroke-opacity=".75" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke"'
_FULL_HALO = f'stroke="{PAPER}" stroke-width="3.6" stroke-linejoin="round" paint-order="stroke"'

Stroke = tuple[str, str]  # the attributes of a group, if it shares any, and a drawing


def unplaced(board: Board) -> list[TileId]:
    """List the regions that have no position on a picture."""
    known = known_places(board)
    return [] if board.hex_layout else [tile for tile in board.terrain if tile not in known]


def geometry_of(board: Board, picture: Picture | None, seating: Sequence[PlayerId]) -> Geometry:
    """Choose the shapes that suit the map: hexes, traced regions, cards or invented areas."""
    if board.hex_layout:
        return HexGrid(board, picture)
    if picture and not unplaced(board):
        return Traced(board, complex(picture.width, picture.height))
    if outlines_of(board):
        return Traced(board, None)
    return Cards(board, seating, {}) if board.is_deck else Areas(board)


def _shields(pieces: list[Piece], arms: dict[PlayerId, Arms], room: int) -> str:
    """Draw as much as fits on a tile: each piece, or each player's count, or only the total."""
    by_player = groupby(pieces, lambda each: each.player)
    groups = [(arms[player], [piece.number for piece in run]) for player, run in by_player]
    forms = (
        [(own.letter, str(number), own.colour) for own, numbers in groups for number in numbers],
        [(own.letter, f"×{len(run)}" if run[1:] else str(run[0]), own.colour) for own, run in groups],
    )
    shown = next((form for form in forms if len(form) <= room), [("…", f"×{len(pieces)}", INK)])
    return "".join(art.shield(*each, (at - (len(shown) - 1) / 2) * art.SHIELD) for at, each in enumerate(shown))


def inked(strokes: Iterable[Stroke]) -> str:
    """Join the strokes into SVG, with one group for all that share their attributes."""
    by_pen: dict[str, list[str]] = {}
    for pen, drawing in strokes:
        by_pen.setdefault(pen, []).append(drawing)
    return "".join(f"<g {pen}>{''.join(run)}</g>" if pen else "".join(run) for pen, run in by_pen.items())


class MapDrawing:
    def __init__(self, report: Report, frames: list[Frame], tinted: bool = False) -> None:
        """`tinted` fills empires with plain colour, which shows at a small size and is quicker to paint."""
        self._tinted = tinted
        self.rules, self.arms, self._pictures = report.rules, report.arms, report.pictures
        self._lay_out(next(frame for frame in frames if frame.edition == frames[-1].edition))
        built = sorted({building for frame in frames for building in frame.buildings.values()})
        own = building_signs([*self.rules.buildings, *built], 2)
        self.buildings = {name: name for name in art.BUILDINGS}
        self.buildings |= {name: f"own-{at}" for at, name in enumerate(own)}
        self._own_art = {self.buildings[name]: art.own_building(sign) for name, sign in own.items()}
        self.prizes = building_signs((tag for frame in frames for tag in frame.landmarks.scoring), 1)
        self._hatched = {art.hatch_id(own): own for frame in frames for own in frame.map_arms.values()}
        self._roads: dict[tuple[Geometry, frozenset[TileId]], str] = {}
        self._has_roads = any(frame.landmarks.roads for frame in frames)
        self._rows = _HEX_ROWS if self.board.hex_layout else _REGION_ROWS
        self.look = cache(partial(look_of, rules=self.rules))
        self._marks: dict[tuple[Geometry, frozenset[TileId]], list[Stroke]] = {}
        self._outlines: dict[tuple[Geometry, frozenset[TileId]], tuple[int, str, str | None]] = {}

    def _lay_out(self, frame: Frame) -> None:
        """Switch to the edition of the map that this frame is the first to show."""
        self.edition, self.board, self.picture = frame.edition, frame.board, self._pictures[frame.edition]
        self.geometry = geometry_of(self.board, self.picture, list(self.arms)).arranged(frame.owners)
        self.on_picture = self.geometry.picture_box is not None
        # A picture shows the land as its file had it.
        self.ground = frame.drawn.terrain if self.on_picture else self.board.terrain

    def scenes(self, frames: list[Frame]) -> Iterator[tuple["MapDrawing", dict[int, Frame]]]:
        """Split the frames, by number, into runs in which the tiles lie still.

        A run ends when the map is changed (L6), or when a deck's cards change hands.
        """
        for edition, numbered in groupby(enumerate(frames), lambda each: each[1].edition):
            own, scene = dict(numbered), self
            if edition != self.edition:
                scene = copy(self)
                scene._lay_out(next(iter(own.values())))
                scene.geometry.prefix = f"map-{edition}-"
            run: dict[int, Frame] = {}
            for number, frame in own.items():
                if (geometry := scene.geometry.arranged(frame.owners)) is not scene.geometry:
                    yield scene, run
                    scene, run = copy(scene), {}
                    scene.geometry = geometry
                run[number] = frame
            yield scene, run

    def definitions(self) -> str:
        drawings = {**art.SIGNS, **art.BUILDINGS, **self._own_art, "battle": art.BATTLE}
        shapes = "".join(f'<g id="art-{name}">{drawing}</g>' for name, drawing in drawings.items())
        hatches = "".join(map(art.hatch, self._hatched.values()))
        hatches += art.IMPASSABLE if any(self._pictures) else ""
        return f"<defs>{self.geometry.definitions()}{shapes}{hatches}</defs>"

    def _on(self, tile: TileId, drawing: str) -> str:
        """Put a drawing that was made around the origin on a tile."""
        (x, y), size = self.geometry.centres[tile], self.geometry.size(tile)
        scale = f" scale({size})" if size != 1 else ""
        return f'<g transform="translate({x} {y}){scale}">{drawing}</g>' if drawing else ""

    def sign(self, terrain: str, x: int, y: int) -> str:
        look = self.look(terrain)
        if (name := "barred" if look.barred and look is not WATER else look.kind) in art.SIGNS:
            return f'<use href="#art-{name}" x="{x}" y="{y}"/>'
        sign = f'<text x="{x}" y="{y + 4}" font-size="11" fill="#857e6e">{escape(look.sign)}</text>'
        return sign if look.sign else ""

    def base(self, earlier: "MapDrawing | None" = None) -> str:
        """Draw the picture with the tiles' edges, or else the terrain.

        `earlier` is a scene of the same drawing that holds this picture, which is too large to hold twice.
        """
        geometry = self.geometry
        if self.picture and geometry.picture_box:
            edges = "".join(f"<use {geometry.shape(tile)}/>" for tile in self.ground)
            if earlier:
                image = earlier._image_moved_to(geometry.picture_box)
            else:
                place = 'x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"'.format(*geometry.picture_box)
                source = f'href="{self.picture.data_url}" id="picture-{self.edition}"'
                image = f'<image {place} preserveAspectRatio="none" {source}/>'
            return (
                f'{image}<g fill="none">'
                f'<g stroke="{PAPER}" stroke-opacity=".4" stroke-width="2.6">{edges}</g>'
                f'<g stroke="{INK}" stroke-opacity=".55">{edges}</g></g>'
            )
        coast = art.coast(geometry.rim(self.ground) or "") if geometry.has_coast else ""
        return coast + self._terrain(self.ground)

    def _image_moved_to(self, box: Box) -> str:
        assert self.geometry.picture_box
        (left, top, width, height), (x, y, new_width, new_height) = self.geometry.picture_box, box
        scale = f"scale({new_width / width:.5f} {new_height / height:.5f})"
        moves = f"translate({x:.1f} {y:.1f}) {scale} translate({-left:.1f} {-top:.1f})"
        return f'<use href="#picture-{self.edition}" transform="{moves}"/>'

    def _terrain(self, terrains: dict[TileId, str]) -> str:
        shapes, signs = [], []
        for tile in self.geometry.stacked(terrains):
            shapes.append(f'<use {self.geometry.shape(tile)} fill="{self.look(terrains[tile]).fill}"/>')
            signs.append(self._on(tile, self.sign(terrains[tile], 0, self._rows["icon"])))
        pen = f'stroke="{PAPER if self.board.hex_layout else art.BORDER}" stroke-width="1.5"'
        veil = ' opacity=".7"' if self.on_picture else ""
        if self.on_picture:
            signs = [self._terrain_mark(tile, terrain) for tile, terrain in terrains.items()]
        return f"<g {pen}{veil}>{''.join(shapes)}</g>{''.join(signs)}"

    def _terrain_marks(self, changed: dict[TileId, str]) -> list[Stroke]:
        """Mark the terrain over a picture, which may show anything: the rules go by the map's own terrain."""
        if (key := (self.geometry, frozenset(changed))) not in self._marks:
            drawn: dict[str, list[str]] = {}
            for tile in self.geometry.stacked(self.ground):
                if tile not in changed:
                    drawn.setdefault(self.ground[tile], []).append(self._terrain_mark(tile, self.ground[tile]))
            self._marks[key] = [("", "".join(marks)) for marks in drawn.values()]
        return self._marks[key]

    def _terrain_mark(self, tile: TileId, terrain: str) -> str:
        """Put the terrain's sign on a disc of its colour. An impassable tile is also tinted and hatched."""
        look, row, shape = self.look(terrain), self._rows["icon"], self.geometry.shape(tile)
        sign = self.sign(terrain, 0, row)
        disc = self._on(tile, art.disc(look.fill, row) + sign) if sign else ""
        if not look.barred:
            return disc
        return f'<use {shape} fill="{look.fill}" opacity=".7"/><use {shape} fill="url(#impassable)"/>{disc}'

    def borders(self) -> str:
        """Mark the borders where the shapes alone would mislead."""
        ends = [self._ends(*pair) for pair in self.geometry.crossings[:MOST_CROSSINGS]]
        return art.barrier("".join(self.geometry.barriers)) + art.crossings(ends)

    def names(self) -> str:
        if self.board.hex_layout:
            return self._coordinates()
        names = (self._on(tile, region_name(tile, self._rows["name"], self.on_picture)) for tile in self.ground)
        heads = (art.heading(self.arms[who] if who else None, n, at) for who, n, at in self.geometry.headings)
        halo = "" if self.on_picture else _HALO
        return f'<g fill="{INK}" font-weight="500" {halo}>{"".join(names)}</g>{"".join(heads)}'

    def _ends(self, tile: TileId, other: TileId) -> tuple[complex, complex]:
        """Find the ends of a line between two regions: inside each, and clear of its middle."""
        start, end = (complex(*self.geometry.centres[each]) for each in (tile, other))
        length = abs(end - start) or 1
        near, far = (min(0.4, 50 * self.geometry.size(each) / length) for each in (tile, other))
        return start + (end - start) * near, end - (end - start) * far

    def _coordinates(self) -> str:
        names, places = [], []
        for tile in self.ground:
            (x, y), label = self.geometry.centres[tile], self.board.labels.get(tile)
            size, star = place_size(label) if label else None, "*" if label and not place_size(label) else ""
            names.append(f'<text x="{x}" y="{y + _HEX_ROWS["name"]}">{tile}{star}</text>')
            if label and size:
                row = y + _HEX_ROWS["place"]
                places.append(f'<text x="{x}" y="{row}" font-size="{size}">{escape(label)}</text>')
        pen, halo = (f'fill="{INK}" {_FULL_HALO}', _FULL_HALO) if self.on_picture else ('fill="#55503f"', _HALO)
        if self._has_roads and not self.on_picture:  # which would strike the names through
            pen += f" {_FULL_HALO}"
        return f'<g font-size="10.5" {pen}>{"".join(names)}</g><g fill="{INK}" {halo}>{"".join(places)}</g>'

    def under(self, frame: Frame) -> list[list[Stroke]]:
        """Draw what lies under the names: edited terrain, empires, roads, tags and arrows."""
        edits = () if frame.board.terrain is self.ground else frame.board.terrain.items()
        changed = {tile: kind for tile, kind in edits if kind != self.ground[tile]}
        empires: dict[int, tuple[Arms, list[TileId]]] = {}  # a team's shared land has one outline (L5)
        for player, tiles in self._lands(frame).items():
            own = frame.map_arms[player]
            empires.setdefault(own.seat, (own, []))[1].extend(tiles)
        return [
            self._terrain_marks(changed) if self.on_picture else [],
            [("", self._terrain(changed))] if changed else [],
            [("", self._empire(own, tiles)) for own, tiles in empires.values()],
            [("", roads)] if (roads := self._road_map(frame)) else [],
            list(self._prizes(frame)),
            [("", arrow) for arrow in dict.fromkeys(self._arrow(each, frame) for each in frame.overlay.arrows)],
        ]

    def _road_map(self, frame: Frame) -> str:
        if (key := (self.geometry, frame.landmarks.roads)) not in self._roads:
            centres, links = self.geometry.centres, road_links(frame.board, frame.landmarks.roads)
            self._roads[key] = art.roads([(centres[tile], centres[other]) for tile, other in links])
        return self._roads[key]

    def _prizes(self, frame: Frame) -> Iterator[Stroke]:
        """Draw the signs of each tile's tags that score. The last spot stands for any that have no room."""
        spots, signs = _HEX_PRIZES if self.board.hex_layout else _REGION_PRIZES, dict[TileId, list[str]]()
        for tag, tiles in frame.landmarks.scoring.items():
            for tile in frame.board.in_order(tiles):
                signs.setdefault(tile, []).append(self.prizes[tag])
        for tile, own in signs.items():
            shown = own if len(own) <= len(spots) else [*own[: len(spots) - 1], "+"]
            prizes = (art.prize(sign, *spot) for sign, spot in zip(shown, spots, strict=False))
            yield "", self._on(tile, "".join(prizes))

    def _empire(self, own: Arms, tiles: list[TileId]) -> str:
        if (land := (self.geometry, frozenset(tiles))) not in self._outlines:
            self._outlines[land] = len(self._outlines), self.geometry.outline(tiles), self.geometry.rim(tiles)
        serial, area, rim = self._outlines[land]
        name = f"land-{serial}-{own.seat}"
        border = 7 if self.geometry.width < 1500 else 10  # a large map is seen from further away
        # The border is clipped to the empire, so that two neighbours' borders lie side by side.
        clip, pen = f'clip-path="url(#{name})"', f'stroke="{own.colour}" stroke-width="{border}"'
        parts = [f'<clipPath id="{name}"><path d="{area}"/></clipPath>']
        if self.on_picture:
            parts.append(
                f'<path d="{area}" fill="{own.colour}" fill-opacity=".12" stroke="{PAPER}" '
                f'stroke-width="{border + 4}" {clip}/>'
            )
        paint = f'"{own.colour}" fill-opacity=".3"' if self._tinted else f'"url(#{art.hatch_id(own)})"'
        fill = f'class="empire" d="{area}" fill={paint}'
        if rim is None:
            parts.append(f"<path {fill} {clip} {pen}/>")
        else:
            parts.append(f'<path {fill}/><path d="{rim}" fill="none" stroke-linecap="round" {clip} {pen}/>')
        return "".join(parts)

    def _arrow(self, move: Arrow, frame: Frame) -> str:
        start, end = self.geometry.centres[move.origin], self.geometry.centres[move.tile]
        length = abs(complex(*end) - complex(*start))
        gap = 27 if self.board.hex_layout else min(42, length * 0.3)
        arrow = art.arrow(start, end, frame.map_arms[move.player].colour, move.dashed, gap, move.blunt)
        return f'<g class="march">{arrow}</g>'

    def _lands(self, frame: Frame) -> dict[PlayerId, list[TileId]]:
        lands: dict[PlayerId, list[TileId]] = {player: [] for player in self.arms}
        for tile, owner in frame.owners.items():
            lands[owner].append(tile)
        return {player: tiles for player, tiles in lands.items() if tiles}

    def _letters(self, own: Arms, tiles: list[TileId], taken: set[TileId]) -> list[Stroke]:
        row = self._rows["icon"]
        if self.on_picture or not self.board.hex_layout:
            aside, alone = art.crest(own, -25, row), art.crest(own, 0, row)
            return [("", self._on(tile, aside if tile in taken else alone)) for tile in tiles]
        pen, letter = f'font-size="14" font-weight="700" fill="{own.colour}" {_HALO}', escape(own.letter)
        spots = (self.geometry.centres[tile] for tile in tiles)
        return [(pen, f'<text x="{x - 24}" y="{y + row + 6}">{letter}</text>') for x, y in spots]

    def over(self, frame: Frame) -> list[list[Stroke]]:
        """Draw what lies over the names: letters, buildings and battles, then the pieces, then the capitals."""
        terrain = frame.board.terrain
        signed = {kind for kind in set(terrain.values()) if self.sign(kind, 0, 0)}
        # On these tiles a sign, a building or a battle shares the row of the owner's letter.
        taken = {tile for tile in terrain if terrain[tile] in signed}
        taken.update(frame.buildings, frame.overlay.battle_tiles)
        marks: list[Stroke] = []
        for player, tiles in self._lands(frame).items():
            marks += self._letters(frame.map_arms[player], tiles, taken)
        icons = [(tile, self.buildings[kind], 0) for tile, kind in frame.buildings.items()]
        icons += [(tile, "battle", 25) for tile in frame.overlay.battle_tiles]
        capitals: list[Stroke] = []
        for tile, name, x in icons:
            icon = self._on(tile, f'<use href="#art-{name}" x="{x}" y="{self._rows["icon"]}"/>')
            (capitals if name == "capital" else marks).append(("", icon))
        return [marks, list(self._pieces(frame)), capitals]

    def _pieces(self, frame: Frame) -> Iterator[Stroke]:
        """Draw the pieces in one group for each tile, which a page enlarges as the map shrinks."""
        pieces = sorted(
            frame.overlay.pieces, key=lambda each: (each.tile, self.arms[each.player].seat, each.number)
        )
        room, row = _HEX_PIECES if self.board.hex_layout else _REGION_PIECES, self._rows["piece"]
        # This is the height from a capital's lower edge to the point about which the shields grow.
        over_capital = f' style="--room:{row - self._rows["icon"] - 2}px"'
        for tile, run in groupby(pieces, lambda piece: piece.tile):
            style = over_capital if frame.buildings.get(tile) == "capital" else ""
            shields = _shields(list(run), frame.map_arms, room)
            group = f'<g class="armies" data-at="{escape(tile)}"{style}>{shields}</g>'
            yield "", self._on(tile, f'<g transform="translate(0 {row})">{group}</g>')
