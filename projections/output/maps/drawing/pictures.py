"""Draws the map as a picture of its own, with a title and a legend: SVG, or PNG for a chat."""

import textwrap
from html import escape
from math import inf, sqrt

from ledger.errors import Refused
from ledger.words.language import tr
from projections.output.maps.drawing.art import INK, PAPER, text_width
from projections.output.maps.drawing.layers import MapDrawing, inked
from projections.output.maps.drawing.legend import legend
from projections.views.reports.model import Report

_EDGE, _NARROWEST = 20, 560
_MOST_PIXELS, _LONGEST_SIDE = 12_000_000, 16_000  # a phone can still open it
_MOST_NAMES = 2_000  # of regions: more are specks in so many pixels, and slow to set
_PAINTED_PIXELS = 2_500_000  # a painting packs badly, and a chat limits a file's size


class _Column:
    """Lays text and legend items down the page, wrapping at its width."""

    def __init__(self, width: float) -> None:
        self.width, self.y, self.parts = width, 0.0, [""]

    def text(self, text: str, size: int, style: str, x: float = 0) -> None:
        letters = max(1, int(len(text) * (self.width - x) / text_width(text, size * 1.08)))
        for line in textwrap.wrap(text, letters):
            self.y += size * 1.35
            self.parts.append(
                f'<text x="{x:.0f}" y="{self.y:.0f}" font-size="{size}" {style}>{escape(line)}</text>'
            )

    def items(self, items: list[tuple[str, str]]) -> None:
        x, bottom = 0.0, self.y
        for drawing, text in items:
            width = 58 + text_width(text, 13)
            if x == 0 or x + width > self.width:
                x, top = 0, bottom + 4
            at = f"{x + 17:.0f} {top + 14:.0f}"
            self.parts.append(f'<g transform="translate({at})" text-anchor="middle">{drawing}</g>')
            self.y = top + 1
            self.text(text, 13, f'fill="{INK}"', x + 39)
            x, bottom = x + width, max(bottom, top + 28, self.y + 6)
        self.y = bottom


def _draw(report: Report, most_names: float = inf) -> tuple[str, float, float]:
    """Return the picture's SVG, width and height. A map of over `most_names` regions gets no names."""
    chapter = report.chapters[-1]
    if not (frame := chapter.frame):
        raise Refused("This campaign has no map to draw.", "Export a report instead, such as report.html.")
    drawing = MapDrawing(report, [frame])
    grid = drawing.geometry
    inner = max(grid.width, _NARROWEST)
    scale = max(1.0, inner / 1100)  # a large map is seen from further away, so its title and legend grow
    head, foot = _Column(inner / scale), _Column(inner / scale)
    head.text(report.name, 24, f'font-weight="700" fill="{INK}"')
    head.text(chapter.title, 15, 'fill="#6b6455"')
    for group in legend(drawing, [frame]):
        foot.items(list(group))
    named = frame.board.hex_layout or len(frame.board.terrain) <= most_names
    if not named:
        notice = tr("Names and border marks would be too small to read here. An .svg or .html export has them.")
        foot.text(notice, 13, f'fill="{INK}"')
    foot.text(tr("Seal {seal}", seal=report.seal), 11, 'fill="#857e6e"')
    top = _EDGE / 2 + (head.y + 12) * scale
    width, height = inner + 2 * _EDGE, round(top + grid.height + (foot.y + 6) * scale + _EDGE)
    layers = drawing.base() + "".join(map(inked, drawing.under(frame)))
    layers += (drawing.borders() + drawing.names() if named else "") + "".join(map(inked, drawing.over(frame)))
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Roboto, Helvetica, Arial, sans-serif">'
        f"<title>{escape(report.name)}: {chapter.title}</title>"
        f'{drawing.definitions()}<rect width="{width}" height="{height}" fill="{PAPER}"/>'
        f'<g transform="translate({_EDGE} {_EDGE / 2}) scale({scale:.3f})">{"".join(head.parts)}</g>'
        f'<g transform="translate({(width - grid.width) // 2} {top:.0f})" text-anchor="middle">{layers}</g>'
        f'<g transform="translate({_EDGE} {top + grid.height + 6:.0f}) scale({scale:.3f})">'
        f"{''.join(foot.parts)}</g></svg>\n"
    )
    return picture, width, height


def svg(report: Report) -> str:
    return _draw(report)[0]


def png(report: Report) -> bytes:
    import fontpkg
    import resvg_py

    picture, width, height = _draw(report, _MOST_NAMES)
    zoom = min(1.6, sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    if any(report.pictures):
        zoom = min(zoom, max(1, sqrt(_PAINTED_PIXELS / (width * height))))
    fonts = [str(fontpkg.path("Roboto"))]  # one file holds every weight
    # Roboto has Latin, Greek and Cyrillic. Only other scripts need the machine's own fonts.
    covered = all(
        letter < "\u0530" or letter == "\u2116" or "\u2010" <= letter <= "\u2027" for letter in set(picture)
    )
    return bytes(
        resvg_py.svg_to_bytes(svg_string=picture, zoom=zoom, font_files=fonts, skip_system_fonts=covered)
    )
