"""The map's legend."""

from collections import Counter
from collections.abc import Iterator
from html import escape

from ledger.boards.board import tile_word
from ledger.words.text import counted, listing
from projections.land.drawing import art
from projections.land.drawing.art import PAPER
from projections.land.drawing.layers import MOST_CROSSINGS, MapDrawing
from projections.land.drawing.lettering import place_size
from projections.land.shapes.choice import unplaced
from projections.land.terrain import Look
from projections.reports.model import Frame

_NOTICE = '<text y="6" font-size="17" font-weight="700" fill="#a8201a">!</text>'


def legend(drawing: MapDrawing, frames: list[Frame]) -> list[list[tuple[str, str]]]:
    """What the frames show: groups of drawings, each 34 by 28 around the origin, and their meanings."""
    return [list(entries(drawing, frames)) for entries in (_empires, _marks, _terrains, _borders)]


def _empires(drawing: MapDrawing, frames: list[Frame]) -> Iterator[tuple[str, str]]:
    shown = {owner for frame in frames for owner in frame.owners.values()}
    shown |= {piece.player for frame in frames for piece in frame.overlay.pieces}
    sizes = Counter(frames[0].owners.values())
    for player, own in drawing.arms.items():
        if player in shown:
            size = f", {counted(sizes[player], tile_word(drawing.board))}" if len(frames) == 1 else ""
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


def _marks(drawing: MapDrawing, frames: list[Frame]) -> Iterator[tuple[str, str]]:
    built = {building for frame in frames for building in frame.buildings.values()}
    yield from (
        (f'<use href="#art-{sign}"/>', name) for name, sign in drawing.buildings.items() if name in built
    )
    for drawn in [frame.overlay for frame in frames if frame.overlay.pieces][:1]:
        own = drawing.arms[drawn.pieces[0].player]
        yield art.banner(f"{own.letter}1", own.colour, 0, 0, 22), f"{drawn.noun}, and its number"
    kinds = {(arrow.dashed, arrow.meaning) for frame in frames for arrow in frame.overlay.arrows}
    for dashed, meaning in sorted(kinds):
        yield art.arrow((-15, 0), (16, 0), "#77705f", dashed, 0), meaning
    for drawn in [frame.overlay for frame in frames if frame.overlay.battle_tiles][:1]:
        yield '<use href="#art-battle"/>', drawn.contested


def _terrains(drawing: MapDrawing, frames: list[Frame]) -> Iterator[tuple[str, str]]:
    alike: dict[Look, list[str]] = {}
    shown = (
        drawing.changed(frame) if drawing.on_picture else frame.board.terrain
        for frame in (frames[0], frames[-1])
    )
    for terrain in sorted({each for terrains in shown for each in terrains.values()}):
        alike.setdefault(drawing.look(terrain), []).append(terrain)
    for look, terrains in list(alike.items())[:24]:
        swatch = f'<rect x="-15" y="-12" width="30" height="24" rx="3" fill="{look.fill}"/>'
        names = listing(terrains[:3] + ["the like"] * (len(terrains) > 3))
        yield swatch + drawing.sign(terrains[0], 0, 0), names + " (impassable)" * look.barred
    labels = drawing.board.labels if drawing.board.hex_layout else {}
    long = [(tile, label) for tile, label in labels.items() if not place_size(label)]
    for tile, label in long[:40]:
        yield f'<text y="4" font-size="11" fill="#857e6e">{tile}*</text>', label


def _borders(drawing: MapDrawing, frames: list[Frame]) -> Iterator[tuple[str, str]]:
    geometry = drawing.geometry
    if geometry.barriers:
        yield art.barrier("M-12 3-4-3 4 3 12-3"), "not neighbours, though they touch"
    if geometry.crossings:
        yield (
            art.crossings([(-12 + 0j, 12 + 0j)]),
            "neighbours" + ", though they lie apart" * geometry.has_coast,
        )
    if more := len(geometry.crossings[MOST_CROSSINGS:]):
        yield _NOTICE, f"{more:,} more borders aren't drawn: `campaign map` lists them all."
    if drawing.picture and not drawing.on_picture:
        missing = unplaced(drawing.board)
        names = listing([*missing[:3], *[f"{len(missing) - 3:,} more"] * (len(missing) > 3)])
        yield _NOTICE, f"The map's picture isn't shown, because the map gives no x and y for {names}."
