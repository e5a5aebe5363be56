"""The map's legend."""

from collections import Counter
from collections.abc import Iterator
from html import escape

from ledger.words.text import counted, listing
from projections.land.drawing import art
from projections.land.drawing.art import PAPER
from projections.land.drawing.layers import MapDrawing, place_size
from projections.land.terrain import Look
from projections.reports.model import Frame


def legend(drawing: MapDrawing, frames: list[Frame]) -> list[list[tuple[str, str]]]:
    """What the frames show: groups of drawings, each 34 by 28 around the origin, and their meanings."""
    return [list(entries(drawing, frames)) for entries in (_empires, _marks, _terrains)]


def _empires(drawing: MapDrawing, frames: list[Frame]) -> Iterator[tuple[str, str]]:
    shown = {owner for frame in frames for owner in frame.owners.values()}
    shown |= {piece.player for frame in frames for piece in frame.overlay.pieces}
    sizes = Counter(frames[0].owners.values())
    for player, own in drawing.arms.items():
        if player in shown:
            size = f", {counted(sizes[player], 'tile')}" if len(frames) == 1 else ""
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
    yield from ((f'<use href="#art-{name}"/>', name) for name in art.BUILDINGS if name in built)
    for drawn in [frame.overlay for frame in frames if frame.overlay.pieces][:1]:
        own = drawing.arms[drawn.pieces[0].player]
        yield art.banner(f"{own.letter}1", own.colour, 0, 0, 22), f"{drawn.noun}, and its number"
    kinds = {(arrow.dashed, arrow.meaning) for frame in frames for arrow in frame.overlay.arrows}
    for dashed, meaning in sorted(kinds):
        yield art.arrow((-15, 0), (16, 0), "#77705f", dashed, 0), meaning
    if any(frame.overlay.battle_tiles for frame in frames):
        yield '<use href="#art-battle"/>', "battle"


def _terrains(drawing: MapDrawing, frames: list[Frame]) -> Iterator[tuple[str, str]]:
    alike: dict[Look, list[str]] = {}
    for terrain in sorted({each for frame in (frames[0], frames[-1]) for each in frame.board.terrain.values()}):
        alike.setdefault(drawing.look(terrain), []).append(terrain)
    for look, terrains in list(alike.items())[:24]:
        swatch = f'<rect x="-15" y="-12" width="30" height="24" rx="3" fill="{look.fill}"/>'
        names = listing(terrains[:3] + ["the like"] * (len(terrains) > 3))
        yield swatch + drawing.sign(terrains[0], 0, 0), names + " (impassable)" * look.barred
    long = [(tile, label) for tile, label in drawing.board.labels.items() if not place_size(label)]
    for tile, label in long[:40]:
        yield f'<text y="4" font-size="11" fill="#857e6e">{tile}*</text>', label
