"""Draws a knockout as an SVG bracket of any width. It has its own colours, which a page's style may replace."""

from html import escape
from itertools import count

from projections.output.maps.drawing.art import text_width
from projections.views.core.bracket import BracketGame, BracketSide

_INK, _SOFT, _CARD, _EDGE, _GLOW = "#2b2822", "#6b6455", "#f3eee0", "#c4baa2", "#f8e7ad"
_CAPTION, ROW, _GAP = 20, 27, 18  # the heights of a game's name and of a side, and the space between rounds
_PITCH = _CAPTION + 2 * ROW + 4
_NARROWEST, _WIDEST = 190, 320  # of a game's card
_LARGE, _SMALL = 14, 11  # a name that is too long for the large type gets two lines of the small
_MOST_ROUNDS = 4  # in one drawing, so that it fits a sheet of paper


def depth(game: BracketGame) -> int:
    return 1 + max(map(depth, game.feeders), default=0)


def bracket_parts(final: BracketGame) -> list[tuple[BracketGame, int]]:
    """Split a large bracket into parts, the last rounds first. Each is its last game and how many rounds."""
    parts, tops, left = [], [final], depth(final)
    while tops:
        rounds = left if left <= _MOST_ROUNDS else max(2, (left - 1) % _MOST_ROUNDS + 1)
        parts += [(top, rounds) for top in tops]
        for _ in range(rounds):
            tops = [feeder for top in tops for feeder in top.feeders]
        left -= rounds
    return parts


def _fitting(text: str, size: int, room: float) -> str:
    """Return as much of a text as fits."""
    while text_width(text, size) > room:
        text = text[:-1]
    return text


def fitted_name(name: str, room: float) -> str:
    """Write a name on one line, or else on two, and cut what still doesn't fit."""
    if _fitting(name, _LARGE, room) == name:
        return f'<text x="28" y="18.5" font-size="{_LARGE}">{escape(name)}</text>'
    first = _fitting(name, _SMALL, room)
    if first == name:
        return f'<text x="28" y="17.5" font-size="{_SMALL}">{escape(name)}</text>'
    first = first.rpartition(" ")[0] or first
    rest = name[len(first) :].strip()
    if _fitting(rest, _SMALL, room) != rest:
        rest = _fitting(rest, _SMALL, room - _SMALL) + "…"
    lines = (
        f'<text x="28" y="{y}" font-size="{_SMALL}">{escape(line)}</text>'
        for y, line in ((12, first), (23, rest))
    )
    return f"<title>{escape(name)}</title>{''.join(lines)}"


def _side(side: BracketSide, top: int, width: float, decided: bool) -> str:
    look = f'class="soft" fill="{_SOFT}"' if decided and not side.won else ""
    glow = ""
    if side.won:
        look = 'font-weight="700"'
        glow = f'<rect class="won" x="1" y="1" width="{width - 2}" height="{ROW - 2}" rx="3" fill="{_GLOW}"/>'
    if side.won and not side.mark:  # a tick is drawn, since a picture's font has none
        glow += f'<path d="M{width - 19} 14l1.4-1.4 2.6 2.6 6.6-7.2 1.4 1.4-8 8.6Z"/>'
    # Bold letters are wider.
    room = (width - 40) / (1.2 if side.won else 1.05) - text_width(side.mark or "0", 13)
    return (
        f'<g transform="translate(0 {top})" {look}>{glow}'
        f'<text class="soft" x="14" y="17.5" text-anchor="middle" font-size="{_SMALL}" fill="{_SOFT}">'
        f"{side.seed or ''}</text>{fitted_name(side.name, room)}"
        f'<text x="{width - 7}" y="18.5" text-anchor="end" font-size="13">{escape(side.mark)}</text></g>'
    )


def _card(game: BracketGame, x: float, y: float, width: float) -> str:
    """Draw a game, whose two sides meet at the height `y`."""
    decided = any(side.won for side in game.sides)
    sides = (_side(side, at * ROW, width, decided) for at, side in enumerate(game.sides))
    return (
        f'<g transform="translate({x} {y - ROW})">'
        f'<text class="soft" x="2" y="-5" font-size="{_SMALL}" fill="{_SOFT}">{escape(game.title)}</text>'
        f'<rect class="card" width="{width}" height="{2 * ROW}" rx="4" fill="{_CARD}" stroke="{_EDGE}"/>'
        f'<path class="card" d="M0 {ROW}H{width}" stroke="{_EDGE}"/>{"".join(sides)}</g>'
    )


def bracket_drawing(last: BracketGame, rounds: int, width: int) -> tuple[str, int]:
    """Draw the rounds that lead to a game, from left to right, and give the drawing's height.

    Where they don't fit side by side, as on a phone, they overlap, and each game has a row to itself.
    """
    card = min(_WIDEST, (width - 2 + _GAP) // rounds - _GAP)
    overlap = card < _NARROWEST
    step = 2 * _GAP - 10 if overlap else card + _GAP
    if overlap:
        card = width - 2 - step * (rounds - 1)
    rows = count(_CAPTION + ROW, _PITCH)
    lines: list[str] = []
    cards: list[str] = []

    def place(game: BracketGame, column: int) -> float:
        feeders = game.feeders if column else []
        x = 1 + column * step
        heights = [place(feeder, column - 1) for feeder in feeders[:1]]
        y: float = next(rows) if overlap or not feeders else 0
        heights += [place(feeder, column - 1) for feeder in feeders[1:]]
        y = y or sum(heights) / len(heights)
        lines.extend(f"M{x - step + card} {height}h{_GAP // 2}V{y}H{x}" for height in heights)
        cards.append(_card(game, x, y, card))
        return y

    place(last, rounds - 1)
    joins = f'<path class="joins" d="{"".join(lines)}" fill="none" stroke="{_SOFT}" stroke-width="1.5"/>'
    return joins + "".join(cards), next(rows) - _CAPTION - ROW


def bracket_svg(last: BracketGame, rounds: int, width: int) -> str:
    drawing, height = bracket_drawing(last, rounds, width)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'font-family="Roboto, system-ui, sans-serif" fill="{_INK}">{drawing}</svg>'
    )
