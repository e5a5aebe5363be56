"""Draws the map with its legend, or else the bracket or the standings, as SVG, or as PNG for a chat."""

from collections.abc import Iterable
from math import inf, sqrt

from ledger.words.language import tr
from projections.output.maps.drawing.art import BUILDINGS, text_width
from projections.output.maps.drawing.layers import MapDrawing, inked
from projections.output.maps.drawing.legend import legend
from projections.output.pictures import standings
from projections.output.pictures.blocks import GLOW, GOLD, SOFT, Block, as_png, document, paragraph, stacked
from projections.views.reports.model import Frame, Report, Still

_NARROWEST = 560  # of a map
_MOST_PIXELS, _LONGEST_SIDE = 12_000_000, 16_000  # a phone can still open it
_MOST_NAMES = 2_000  # of regions: more are specks in so many pixels, and slow to set
_PAINTED_PIXELS = 2_500_000  # a painting packs badly, and a chat limits a file's size
RIBBON = 40  # its height


def ribbon(still: Still, width: float) -> Block:
    """Announce how the campaign ended, beside a crown."""
    words = paragraph(still.result, 18, width - 54, weight=700)
    height = max(RIBBON, words.height + 15)
    band = f'<rect width="{width:.0f}" height="{height:.0f}" rx="6" fill="{GLOW}" stroke="{GOLD}"/>'
    return Block(band + Block(BUILDINGS["capital"]).at(23, height / 2) + words.at(46, 8), width, height)


def seal(report: Report, width: float) -> Block:
    return paragraph(tr("Seal {seal}", seal=report.seal), 11, width, "#857e6e")


def map_block(drawing: MapDrawing, frame: Frame, named: bool) -> Block:
    layers = drawing.base() + "".join(map(inked, drawing.under(frame)))
    layers += (drawing.borders() + drawing.names() if named else "") + "".join(map(inked, drawing.over(frame)))
    svg = f'{drawing.definitions()}<g text-anchor="middle">{layers}</g>'
    return Block(svg, drawing.geometry.width, drawing.geometry.height)


def _legend_rows(items: Iterable[tuple[str, str]], width: float) -> Block:
    """Set signs with their meanings in rows, as many in each as fit."""
    parts, x, top, bottom = [], 0.0, 0.0, 0.0
    for sign, meaning in items:
        needed = 58 + text_width(meaning, 13)
        if x == 0 or x + needed > width:
            x, top = 0, bottom + 4
        words = paragraph(meaning, 13, width - x - 39)
        parts += [Block(f'<g text-anchor="middle">{sign}</g>').at(x + 17, top + 14), words.at(x + 39, top + 5)]
        x, bottom = x + needed, max(bottom, top + 28, top + words.height + 7)
    return Block("".join(parts), width, bottom)


def _draw(report: Report, most_names: float = inf) -> Block:
    """Draw the whole poster. A map of over `most_names` regions gets no names."""
    (still,), foot = report.stills(1), []
    if frame := report.chapters[-1].frame:
        drawing = MapDrawing(report, [frame])
        named = bool(frame.board.hex_layout) or len(frame.board.terrain) <= most_names
        body = map_block(drawing, frame, named)
        width = min(max(body.width, _NARROWEST), 1100)
        foot = [_legend_rows(group, width) for group in legend(drawing, [frame])]
        if not named:
            notice = tr(
                "Names and border marks would be too small to read here. An .svg or .html export has them."
            )
            foot.append(paragraph(notice, 13, width))
    else:
        body = standings.knockout(still.final) if still.final else standings.tables(still, {}, standings.WIDTH)
        width = min(max(body.width, standings.WIDTH), 640)
    scale = max(1, body.width / width)  # a large poster is seen from further away, so its title and legend grow
    head = stacked([paragraph(report.name, 24, width, weight=700), paragraph(still.title, 15, width, SOFT)])
    heads = [head, ribbon(still, width)] if still.result else [head]
    foot_block = stacked([stacked(foot), seal(report, width)], 4)
    parts = [stacked(heads, 8).scaled(scale), body.centred(width * scale), foot_block.scaled(scale)]
    return document(stacked(parts, 10 * scale), f"{report.name}: {still.title}")


def svg(report: Report) -> str:
    return _draw(report).svg


def png(report: Report) -> bytes:
    poster = _draw(report, _MOST_NAMES)
    area, side = poster.width * poster.height, max(poster.width, poster.height)
    zoom = min(1.6 if report.rules.has_map else 2.4, sqrt(_MOST_PIXELS / area), _LONGEST_SIDE / side)
    if any(report.pictures):
        zoom = min(zoom, max(1, sqrt(_PAINTED_PIXELS / area)))
    return as_png(poster.svg, zoom)
