"""The map as SVG layers. Terrain and names are drawn once; each turn adds what lies under and over them."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from math import hypot

from ledger.events.empires import ArmyMoved
from ledger.hexes import Board
from ledger.text import counted, listing
from projections.folds.map import Army
from projections.heraldry import Arms
from projections.reports import map_art as art
from projections.reports.hex_shapes import Grid
from projections.reports.map_art import INK, PAPER, text_width
from projections.reports.model import Frame, Report
from projections.terrain import Look, look_of

# A hex holds four rows, by their distance from its centre: nothing in one can touch another.
_NAME_ROW, _ICON_ROW, _PLACE_ROW, _ARMY_ROW = -27, -9, 14, 26
_PLACE_WIDTH, _ARMY_WIDTH = 72, 62
_HALO = f'stroke="{PAPER}" stroke-opacity=".75" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke"'


def _place_size(label: str) -> float | None:
    """The font size at which a place's name fits its hex, if any is legible."""
    size = min(9.5, _PLACE_WIDTH / text_width(label, 1))
    return round(size, 1) if size >= 7 else None


def _arrow(
    start: tuple[float, float], end: tuple[float, float], colour: str, retreat: bool, gap: float = 27
) -> str:
    """It bends, so that marches in both directions between two tiles both show."""
    (x1, y1), (x2, y2) = start, end
    length = hypot(x2 - x1, y2 - y1)
    dx, dy = (x2 - x1) / length, (y2 - y1) / length
    side = gap * 0.4
    x1, y1 = x1 + dx * gap * 0.8 - dy * side, y1 + dy * gap * 0.8 + dx * side
    x2, y2 = x2 - dx * gap - dy * side, y2 - dy * gap + dx * side
    bend = length * 0.1
    cx, cy = (x1 + x2) / 2 - dy * bend, (y1 + y2) / 2 + dx * bend
    tx, ty = ((each / hypot(x2 - cx, y2 - cy)) for each in (x2 - cx, y2 - cy))
    bx, by = x2 - tx * 10, y2 - ty * 10
    shaft = f"M{x1:.0f},{y1:.0f}Q{cx:.0f},{cy:.0f} {bx:.1f},{by:.1f}"
    head = (
        f"M{x2:.1f},{y2:.1f} {bx - ty * 5.5:.1f},{by + tx * 5.5:.1f} {bx + ty * 5.5:.1f},{by - tx * 5.5:.1f}Z"
    )
    pen = 'stroke-width="2" stroke-dasharray="3 5"' if retreat else 'stroke-width="3.2"'
    halo = "" if retreat else f'<path d="{shaft}" fill="none" stroke="{PAPER}" stroke-width="5.6"/>'
    return (
        f'{halo}<path d="{head}" fill="{colour}" stroke="{PAPER}" stroke-width="2" paint-order="stroke"/>'
        f'<path d="{shaft}" fill="none" stroke="{colour}" {pen}/>'
    )


def _counters(armies: list[Army], arms: dict[str, Arms]) -> list[tuple[str, str]]:
    """As much as fits: each army's number, then each player's count, then only the sum."""
    groups = [
        (arms[player], [army.number for army in run])
        for player, run in groupby(armies, lambda each: each.player)
    ]
    forms = (
        [(f"{own.letter}{number}", own.colour) for own, numbers in groups for number in numbers],
        [
            (own.letter + (f"×{len(numbers)}" if numbers[1:] else str(numbers[0])), own.colour)
            for own, numbers in groups
        ],
        [(own.letter, own.colour) for own, _ in groups],
    )
    fitting = (form for form in forms if sum(_counter_width(label) for label, _ in form) <= _ARMY_WIDTH)
    return next(fitting, [(f"{len(armies)} armies", INK)])


def _counter_width(label: str) -> int:
    return round(text_width(label, 10) + 6)


class MapDrawing:
    def __init__(self, report: Report, board: Board) -> None:
        self.rules, self.arms, self.board, self.grid = report.rules, report.arms, board, Grid(board)
        self.centres = {tile: self.grid.centre(tile) for tile in board.terrain}
        self._looks: dict[str, Look] = {}
        self._outlines: dict[frozenset[str], str] = {}

    def _look(self, terrain: str) -> Look:
        if terrain not in self._looks:
            self._looks[terrain] = look_of(terrain, self.rules)
        return self._looks[terrain]

    def definitions(self) -> str:
        drawings = {**art.SIGNS, **art.BUILDINGS, "battle": art.BATTLE}
        shapes = "".join(f'<g id="art-{name}">{drawing}</g>' for name, drawing in drawings.items())
        hatches = "".join(map(art.hatch, self.arms.values()))
        return f'<defs><path id="hex" d="{self.grid.hexagon}"/>{shapes}{hatches}</defs>'

    def _use(self, name: str, tile: str, right: int = 0) -> str:
        x, y = self.centres[tile]
        return f'<use href="#art-{name}" x="{x + right}" y="{y + _ICON_ROW}"/>'

    def _sign(self, terrain: str, x: int, y: int) -> str:
        look = self._look(terrain)
        if (name := "barred" if look.sign == "##" else look.kind) in art.SIGNS:
            return f'<use href="#art-{name}" x="{x}" y="{y}"/>'
        return (
            f'<text x="{x}" y="{y + 4}" font-size="11" fill="#857e6e">{escape(look.sign)}</text>'
            if look.sign
            else ""
        )

    def terrain(self, terrains: dict[str, str]) -> str:
        hexes, signs = [], []
        for tile, terrain in terrains.items():
            x, y = self.centres[tile]
            hexes.append(f'<use href="#hex" x="{x}" y="{y}" fill="{self._look(terrain).fill}"/>')
            signs.append(self._sign(terrain, x, y + _ICON_ROW))
        return f'<g stroke="{PAPER}" stroke-width="1.5">{"".join(hexes)}</g>{"".join(signs)}'

    def names(self) -> str:
        names, places = [], []
        for tile, (x, y) in self.centres.items():
            label = self.board.labels.get(tile)
            size = _place_size(label) if label else None
            names.append(f'<text x="{x}" y="{y + _NAME_ROW}">{tile}{"*" if label and not size else ""}</text>')
            if label and size:
                places.append(f'<text x="{x}" y="{y + _PLACE_ROW}" font-size="{size}">{escape(label)}</text>')
        return (
            f'<g font-size="10.5" fill="#55503f">{"".join(names)}</g>'
            f'<g fill="{INK}" {_HALO}>{"".join(places)}</g>'
        )

    def under(self, frame: Frame, key: int) -> str:
        """Changed terrain, the empires and the marches."""
        changed = (
            {} if frame.board is self.board else dict(frame.board.terrain.items() - self.board.terrain.items())
        )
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
        return "".join([*parts, *dict.fromkeys(self._march(move) for move in _marches(frame))])

    def _march(self, move: ArmyMoved) -> str:
        start, end = (self.centres[tile or ""] for tile in (move.origin, move.tile))
        colour = self.arms[move.player].colour
        return f'<g class="march">{_arrow(start, end, colour, move.cause != "march")}</g>'

    def _lands(self, frame: Frame) -> dict[str, list[str]]:
        lands: dict[str, list[str]] = {player: [] for player in self.arms}
        for tile, owner in frame.owners.items():
            lands[owner].append(tile)
        return {player: tiles for player, tiles in lands.items() if tiles}

    def over(self, frame: Frame) -> str:
        """Owners' letters, buildings, battles and armies."""
        parts = []
        for player, tiles in self._lands(frame).items():
            own, spots = self.arms[player], map(self.centres.__getitem__, tiles)
            letters = "".join(
                f'<text x="{x - 24}" y="{y + _ICON_ROW + 6}">{escape(own.letter)}</text>' for x, y in spots
            )
            parts.append(f'<g font-size="14" font-weight="700" fill="{own.colour}" {_HALO}>{letters}</g>')
        parts += [self._use(building, tile) for tile, building in frame.buildings.items()]
        parts += [self._use("battle", tile, 25) for tile in frame.battles]
        armies = sorted(frame.armies, key=lambda army: (army.tile, self.arms[army.player].seat, army.number))
        for tile, run in groupby(armies, lambda army: army.tile or ""):
            counters, (x, y) = _counters(list(run), self.arms), self.centres[tile]
            left = x - sum(_counter_width(label) for label, _ in counters) / 2
            for label, colour in counters:
                width = _counter_width(label)
                parts.append(art.banner(label, colour, left + width / 2, y + _ARMY_ROW, width))
                left += width
        return "".join(parts)

    def legend(self, frames: list[Frame]) -> list[list[tuple[str, str]]]:
        """What the frames show: groups of drawings, each 34 by 28 around the origin, and their meanings."""
        return [list(group) for group in (self._empires(frames), self._marks(frames), self._terrains(frames))]

    def _empires(self, frames: list[Frame]) -> Iterator[tuple[str, str]]:
        shown = {
            owner
            for frame in frames
            for owner in {*frame.owners.values(), *(army.player for army in frame.armies)}
        }
        for player, own in self.arms.items():
            if player in shown:
                size = (
                    f", {counted(list(frames[0].owners.values()).count(player), 'tile')}"
                    if len(frames) == 1
                    else ""
                )
                yield (
                    (
                        f'<rect x="-15" y="-11" width="30" height="22" rx="3" fill="{PAPER}"/>'
                        f'<rect x="-15" y="-11" width="30" height="22" rx="3" fill="url(#hatch-{own.seat})" '
                        f'stroke="{own.colour}" stroke-width="2.5"/>'
                        f'<text y="5" font-size="14" font-weight="700" '
                        f'fill="{own.colour}">{escape(own.letter)}</text>'
                    ),
                    own.name + size,
                )

    def _marks(self, frames: list[Frame]) -> Iterator[tuple[str, str]]:
        built = {building for frame in frames for building in frame.buildings.values()}
        yield from ((f'<use href="#art-{name}"/>', name) for name in art.BUILDINGS if name in built)
        for army in next((frame.armies[:1] for frame in frames if frame.armies), []):
            own = self.arms[army.player]
            yield art.banner(f"{own.letter}1", own.colour, 0, 0, 22), "army, and its number"
        kinds = {move.cause != "march" for frame in frames for move in _marches(frame)}
        for retreat in sorted(kinds):
            yield _arrow((-15, 0), (16, 0), "#77705f", retreat, 0), "retreat, or moved" if retreat else "march"
        if any(frame.battles for frame in frames):
            yield '<use href="#art-battle"/>', "battle"

    def _terrains(self, frames: list[Frame]) -> Iterator[tuple[str, str]]:
        alike: dict[Look, list[str]] = {}
        for terrain in sorted(
            {each for frame in (frames[0], frames[-1]) for each in frame.board.terrain.values()}
        ):
            alike.setdefault(self._look(terrain), []).append(terrain)
        for look, terrains in list(alike.items())[:24]:
            swatch = f'<rect x="-15" y="-12" width="30" height="24" rx="3" fill="{look.fill}"/>'
            names = listing(terrains[:3] + ["the like"] * (len(terrains) > 3))
            yield swatch + self._sign(terrains[0], 0, 0), names + " (impassable)" * (look.sign in ("~~", "##"))
        long = [(tile, label) for tile, label in self.board.labels.items() if not _place_size(label)]
        for tile, label in long[:40]:
            yield f'<text y="4" font-size="11" fill="#857e6e">{tile}*</text>', label


def _marches(frame: Frame) -> Iterator[ArmyMoved]:
    return (move for move in frame.moves if move.origin and move.tile and move.origin != move.tile)
