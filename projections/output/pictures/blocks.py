"""Lays out blocks of SVG, and turns the whole into a file."""

import textwrap
from collections.abc import Iterable
from html import escape

from msgspec import Struct

from projections.output.maps.drawing.art import INK, PAPER, text_width

SOFT, GLOW, GOLD = "#6b6455", "#f8e7ad", "#e9b934"
MARGIN = 20


class Block(Struct, frozen=True):
    """A block is a drawing with its size. Its top left corner is at the origin."""

    svg: str = ""
    width: float = 0
    height: float = 0

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:.0f} {y:.0f})">{self.svg}</g>'

    def scaled(self, scale: float) -> "Block":
        return Block(
            f'<g transform="scale({scale:.4f})">{self.svg}</g>', self.width * scale, self.height * scale
        )

    def centred(self, width: float) -> "Block":
        return Block(self.at((width - self.width) / 2, 0), width, self.height)


def stacked(blocks: Iterable[Block], gap: float = 0) -> Block:
    """Put the blocks one under another."""
    parts, width, y = [], 0.0, 0.0
    for block in blocks:
        parts.append(block.at(0, y))
        width, y = max(width, block.width), y + block.height + gap
    return Block("".join(parts), width, max(0, y - gap))


def side_by_side(blocks: Iterable[Block]) -> Block:
    parts, x, height = [], 0.0, 0.0
    for block in blocks:
        parts.append(block.at(x, 0))
        x, height = x + block.width + MARGIN, max(height, block.height)
    return Block("".join(parts), max(0, x - MARGIN), height)


def paragraph(text: str, size: int, width: float, colour: str = INK, weight: int = 400) -> Block:
    """Write a text, wrapped at a width."""
    letters = max(1, int(len(text) * width / text_width(text or " ", size * 1.08)))
    lines = textwrap.wrap(text, letters)
    pen = f'font-size="{size}" font-weight="{weight}" fill="{colour}"'
    texts = (
        f'<text y="{(at * 1.35 + 1) * size:.0f}" {pen}>{escape(line)}</text>' for at, line in enumerate(lines)
    )
    return Block("".join(texts), width, len(lines) * size * 1.35)


def document(block: Block, title: str) -> Block:
    """Put a block on paper, as a whole SVG file."""
    width, height = round(block.width + 2 * MARGIN), round(block.height + 2 * MARGIN)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Roboto, Helvetica, Arial, sans-serif">'
        f'<title>{escape(title)}</title><rect width="{width}" height="{height}" fill="{PAPER}"/>'
        f"{block.at(MARGIN, MARGIN)}</svg>\n"
    )
    return Block(svg, width, height)


def as_png(svg: str, zoom: float) -> bytes:
    import fontpkg
    import resvg_py

    fonts = [str(fontpkg.path("Roboto"))]  # one file holds every weight
    # Roboto has Latin, Greek and Cyrillic. Only other scripts need the machine's own fonts.
    covered = all(
        letter < "\u0530" or letter == "\u2116" or "\u2010" <= letter <= "\u2027" for letter in set(svg)
    )
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, font_files=fonts, skip_system_fonts=covered))
