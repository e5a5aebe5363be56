"""Makes the map's small drawings: terrain signs, buildings, hatching, shields, arrows and names."""

import textwrap
import unicodedata
from functools import cache
from html import escape
from math import hypot

from ledger.boards.board import Point
from ledger.words.language import tr
from ledger.words.text import counted
from projections.views.heraldry import Arms

SHIELD = 22  # the width that one takes
INK, PAPER, BORDER = "#33302a", "#fbf8f0", "#9b9279"

_ROUND = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
_PEN = f'{_ROUND} stroke-width="1.4"'
SIGNS = {
    "water": f'<path {_PEN} stroke="#5f93b3" d="M-12-3q3-4 6 0t6 0t6 0M-6 5q3-4 6 0t6 0t6 0"/>',
    "mountain": f'<path {_PEN} stroke="#7b7168" d="M-12 7-4-8 4 7M1 1 5-5 12 7M-6.5-3-4-1-1.5-3"/>',
    "forest": '<path fill="#6b9457" d="M-5-10 1 3H-4V7H-6V3H-11ZM6-5 11 5H7V9H5V5H1Z"/>',
    "marsh": f'<path {_PEN} stroke="#66856f" d="M-10 5H10M-5 9H6M0 5V-7M-2 5Q-3-1-7-4M2 5Q3-1 7-4"/>',
    "hills": f'<path {_PEN} stroke="#9a8450" d="M-12 3Q-5-11 2 3M-1 7Q6-6 12 7"/>',
    "desert": '<path stroke="#bfa259" stroke-width="2.4" stroke-linecap="round" '
    'd="M-9 2h0M-3-5h0M-1 6h0M3 0h0M9-4h0M9 6h0"/>',
    "snow": f'<path {_PEN} stroke="#93adb8" d="M0-7V7M-6-3.5 6 3.5M-6 3.5 6-3.5"/>',
    "barred": f'<path {_PEN} stroke="#57534d" d="M-7-7 7 7M-7 7 7-7"/>',
}

_DISC = f'<circle r="13" fill="{PAPER}" stroke="{INK}" stroke-width="1"/>'
BUILDINGS = {
    "capital": f'<circle r="13.5" fill="{INK}"/>'
    '<path fill="#f6cf57" d="M-8 4-9-6-4-1 0-9 4-1 9-6 8 4ZM-8 5.5H8V8H-8Z"/>',
    "city": f'{_DISC}<path fill="{INK}" d="M-9 7V-1L-6-4-3-1V7ZM-2 7V-5L1-10 4-5V7ZM5 7V0H9V7Z"/>',
    "fortress": f'{_DISC}<path fill="{INK}" '
    'd="M-7-8H-4V-5H-1.5V-8H1.5V-5H4V-8H7V-2L5 0V8H2V4Q0 1-2 4V8H-5V0L-7-2Z"/>',
    "mine": f'{_DISC}<path stroke="{INK}" stroke-width="2.2" stroke-linecap="round" d="M-6 7 4-4"/>'
    f'<path fill="{INK}" d="M-6-7Q3-10 6-6Q10-2 7 6Q6 0 2.5-2.5Q-1-6-6-7Z"/>',
}
BATTLE = (
    f'<circle r="10" fill="#a8201a" stroke="{PAPER}" stroke-width="1.5"/>'
    '<path stroke="#fff" stroke-width="1.7" stroke-linecap="round" '
    'd="M-5.5 5.5 5.5-5.5M5.5 5.5-5.5-5.5M-5.5 1.5-1.5 5.5M5.5 1.5 1.5 5.5"/>'
)

_HATCHES = (
    "M-1 1 1-1M0 10 10 0M9 11 11 9",
    "M0 5H10",
    "M5 4.2v1.6M4.2 5h1.6",
    "M5 0V10",
    "M-1 9 1 11M0 0 10 10M9-1 11 1",
    "M0 5H10M5 0V10",
    "M0 7 5 3 10 7",
    "M0 0 10 10M0 10 10 0",
)


_PLACE_WIDTH = 72
_NAME_WIDTH, _NAME_HEIGHT = 124, 42
IMPASSABLE = (
    '<pattern id="impassable" width="12" height="12" patternUnits="userSpaceOnUse">'
    f'<path d="M0 0 12 12M0 12 12 0" stroke="{INK}" stroke-opacity=".45"/></pattern>'
)


def disc(fill: str, y: float) -> str:
    """Draw a ground for a terrain's sign, which would be lost on a picture."""
    return f'<circle cy="{y:g}" r="13.5" fill="{fill}" stroke="{PAPER}" stroke-width="1.2"/>'


def hatch_id(arms: Arms) -> str:
    return f"hatch-{arms.seat}-{arms.colour[1:]}"


def hatch(arms: Arms) -> str:
    """Define an empire's hatching, which tells it apart on paper and to colour-blind eyes."""
    return (
        f'<pattern id="{hatch_id(arms)}" width="10" height="10" patternUnits="userSpaceOnUse">'
        f'<rect width="10" height="10" fill="{arms.colour}" opacity=".16"/>'
        f'<path d="{_HATCHES[arms.seat % len(_HATCHES)]}" fill="none" stroke="{arms.colour}" opacity=".34"/>'
        "</pattern>"
    )


def text_width(text: str, size: float) -> float:
    """Estimate a text's width, generously, since the reader's own font sets the page."""

    def width(letter: str) -> float:
        if letter in "MWmwЖШЩЮМФжшщю@%" or unicodedata.east_asian_width(letter) in "WF":
            return 1.0
        return 0.32 if letter in "iljtfrI.,:;'| " else 0.72 if letter.isupper() else 0.59

    return size * sum(map(width, text))


@cache
def shield(letter: str, number: str, colour: str, x: float = 0) -> str:
    """Draw an army. Its owner's letter stands over its number, since side by side they would name a hex."""
    small, large = min(8.5, 15 / text_width(letter or " ", 1)), min(13, 17 / text_width(number, 1))
    return (
        f'<g transform="translate({x:g})" font-weight="700"><path d="M-10-13H10V5Q10 11 0 15Q-10 11-10 5Z" '
        f'fill="{colour}" stroke="{PAPER}" stroke-width="2.4" paint-order="stroke"/>'
        f'<path d="M-9-12H9V-3H-9Z" fill="{PAPER}"/>'
        f'<text y="-4.5" font-size="{small:.3g}" fill="{colour}">{escape(letter)}</text>'
        f'<text y="9.5" font-size="{large:.3g}" fill="#fff">{number}</text></g>'
    )


@cache  # armies march along the same few roads in every turn
def arrow(start: Point, end: Point, colour: str, retreat: bool, gap: float, blunt: bool = False) -> str:
    """Draw an arrow. It bends, so that marches in both directions between two tiles both show."""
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
    if blunt:
        bar = ((0, 8), (0, -8), (4, -8), (4, 8))  # along the shaft, and across it
        head = (
            "M"
            + " ".join(f"{bx + tx * on - ty * off:.1f},{by + ty * on + tx * off:.1f}" for on, off in bar)
            + "Z"
        )
    pen = 'stroke-width="2" stroke-dasharray="3 5"' if retreat else 'stroke-width="3.2"'
    halo = "" if retreat else f'<path d="{shaft}" fill="none" stroke="{PAPER}" stroke-width="5.6"/>'
    return (
        f'{halo}<path d="{head}" fill="{colour}" stroke="{PAPER}" stroke-width="2" paint-order="stroke"/>'
        f'<path d="{shaft}" fill="none" stroke="{colour}" {pen}/>'
    )


def own_building(sign: str) -> str:
    size = min(13, 20 / text_width(sign, 1))
    return (
        f'<path d="M-12 12V-6L0-14 12-6V12Z" fill="{PAPER}" stroke="{INK}" stroke-width="1.5"/>'
        f'<text y="7" font-size="{size:.1f}" font-weight="700" text-anchor="middle" fill="{INK}">'
        f"{escape(sign.capitalize())}</text>"
    )


def crest(arms: Arms, x: float, y: float) -> str:
    """Draw an owner's letter on a disc of its colour."""
    size = 13 if len(arms.letter) == 1 else 9
    return (
        f'<circle cx="{x:g}" cy="{y:g}" r="10.5" fill="{arms.colour}" stroke="{PAPER}" stroke-width="1.5"/>'
        f'<text x="{x:g}" y="{y + size * 0.36:g}" font-size="{size}" font-weight="700" fill="#fff">'
        f"{escape(arms.letter)}</text>"
    )


def heading(arms: Arms | None, cards: int, at: Point) -> str:
    """Draw the heading over a group of cards, shrunk to fit over them."""
    text = f"{arms.name if arms else tr('Unclaimed')}, {counted(cards, 'card')}"
    size = min(17, 140 * min(4, max(2, cards)) / text_width(text, 1.05))
    return (
        f'<text x="{at[0]}" y="{at[1]}" font-size="{size:.1f}" font-weight="700" text-anchor="start" '
        f'fill="{arms.colour if arms else "#6b6455"}">{escape(text)}</text>'
    )


def coast(shore: str) -> str:
    """Draw the shallows along a shore, which fade into the paper."""
    pens = (("#e9efec", 40), ("#d6e5e8", 20), ("#6f8791", 5))
    return "".join(
        f'<path d="{shore}" {_ROUND} stroke="{colour}" stroke-width="{width}"/>' for colour, width in pens
    )


def barrier(course: str) -> str:
    """Draw a wall between regions that touch but aren't neighbours."""
    pen = f'd="{course}" {_ROUND}'
    wall = f'<path {pen} stroke="{PAPER}" stroke-width="9"/><path {pen} stroke="{INK}" stroke-width="5.5"/>'
    return f'<g class="barrier">{wall}</g>' if course else ""


def roads(ends: list[tuple[Point, Point]]) -> str:
    """Draw roads as pale tracks with dark verges, which no border or arrow looks like."""
    course = "".join("M{},{} {},{}".format(*start, *end) for start, end in ends)
    pens = (("#8a6a3d", 7), ("#f7ecd0", 4))
    tracks = "".join(f'<path d="{course}" stroke="{colour}" stroke-width="{width}"/>' for colour, width in pens)
    return f'<g class="road" {_ROUND}>{tracks}</g>' if ends else ""


def prize(sign: str, x: int = 0, y: int = 0) -> str:
    """Draw the sign of a tag that scores, on a gold diamond."""
    size = min(11, 11 / text_width(sign, 1))
    return (
        f'<path class="prize" d="M{x} {y - 11}l11 11-11 11-11-11Z" fill="#f6cf57" stroke="{INK}"/>'
        f'<text x="{x}" y="{y + size * 0.36:.1f}" font-size="{size:.1f}" font-weight="700" fill="{INK}">'
        f"{escape(sign.upper())}</text>"
    )


def crossings(ends: list[tuple[complex, complex]]) -> str:
    """Draw dotted lines between neighbours that lie apart. They bend, so that one doesn't hide another."""
    if not ends:
        return ""

    def at(point: complex) -> str:
        return f"{point.real:.0f},{point.imag:.0f}"

    lines = "".join(f"M{at(a)}Q{at((a + b) / 2 + (b - a) * 0.1j)} {at(b)}" for a, b in ends)
    studs = "".join(f"M{at(end)}h.1" for pair in ends for end in pair)
    dashes = ' stroke-dasharray="4 5"' if len(ends) <= 1000 else ""  # too slow to draw, and too small to see
    return (
        f'<g class="crossing" fill="none" stroke-linecap="round">'
        f'<path d="{lines}" stroke="{PAPER}" stroke-width="4.5" stroke-opacity=".8"/>'
        f'<path d="{lines}" stroke="{INK}" stroke-width="1.8"{dashes}/>'
        f'<path d="{studs}" stroke="{PAPER}" stroke-width="10"/>'
        f'<path d="{studs}" stroke="{INK}" stroke-width="7"/></g>'
    )


def place_size(label: str) -> float | None:
    """Find the font size at which a place's name fits its hex, or None if it would be illegible."""
    size = min(9.5, _PLACE_WIDTH / text_width(label, 1))
    return round(size, 1) if size >= 7 else None


def _fitted(name: str) -> tuple[list[str], float]:
    """Wrap a region's name and choose its size. A word is broken only at the smallest size."""
    for size in (15, 13.5, 12, 11, 10, 9, 8, 7):
        letters = max(1, int(len(name) * _NAME_WIDTH / (text_width(name, size) or 1)))
        lines = textwrap.wrap(name, letters, break_long_words=size == 7) or [name]
        widest = max(text_width(line, size) for line in lines)
        if len(lines) * size * 1.15 <= _NAME_HEIGHT and widest <= _NAME_WIDTH:
            break
    return lines, size


def region_name(name: str, bottom: float, plate: bool) -> str:
    """Draw a name, centred, with its last line at `bottom`. A plate keeps it legible on any picture."""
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
