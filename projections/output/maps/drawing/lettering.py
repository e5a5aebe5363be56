"""Fits a tile's name into the room that it has."""

import textwrap
from html import escape

from projections.output.maps.drawing.art import PAPER, text_width

_PLACE_WIDTH = 72
_NAME_WIDTH, _NAME_HEIGHT = 124, 42


def place_size(label: str) -> float | None:
    """The font size at which a place's name fits its hex, if any is legible."""
    size = min(9.5, _PLACE_WIDTH / text_width(label, 1))
    return round(size, 1) if size >= 7 else None


def _fitted(name: str) -> tuple[list[str], float]:
    """A name is never cut short, and a word is broken only at the smallest size."""
    for size in (15, 13.5, 12, 11, 10, 9, 8, 7):
        letters = max(1, int(len(name) * _NAME_WIDTH / (text_width(name, size) or 1)))
        lines = textwrap.wrap(name, letters, break_long_words=size == 7) or [name]
        widest = max(text_width(line, size) for line in lines)
        if len(lines) * size * 1.15 <= _NAME_HEIGHT and widest <= _NAME_WIDTH:
            break
    return lines, size


def region_name(name: str, bottom: float, plate: bool) -> str:
    """Centred, with its last line at `bottom`. A plate keeps it legible on any picture."""
    lines, size = _fitted(name)
    rows = [(line, bottom - (len(lines) - at) * size * 1.15) for at, line in enumerate(lines, 1)]
    text = "".join(f'<text y="{y:.1f}" font-size="{size}">{escape(line)}</text>' for line, y in rows)
    if not plate:
        return text
    width, top = max(text_width(line, size) for line in lines) + 8, rows[0][1] - size
    return (
        f'<rect x="{-width / 2:.1f}" y="{top:.1f}" width="{width:.1f}" height="{bottom - top + size / 3:.1f}" '
        f'rx="4" fill="{PAPER}" opacity=".88" stroke="none"/>{text}'
    )
