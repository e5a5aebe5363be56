"""Draws the standings or the knockout, sized for a phone."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import accumulate
from math import ceil, sqrt

from ledger.words.language import tr
from projections.output.maps.drawing.art import INK, text_width
from projections.output.page.bracket import ROW, bracket_drawing, bracket_parts, fitted_name
from projections.output.pictures.blocks import GOLD, SOFT, Block, paragraph, side_by_side, stacked
from projections.views.core.bracket import BracketGame
from projections.views.reports.model import Still
from projections.views.table import Table

WIDTH, _WIDEST = 400, 600  # of a table: counts that would make it wider are left out
_ROUND, _LONE_GAME = 208, 322  # widths in a bracket
_NAME_ROOM = 130, 200  # the least and the most
_LONGEST_RUN = 34  # rows under one heading
_MEDALS = {1: GOLD, 2: "#c9ccd1", 3: "#dba574"}
_UP = '<path d="M0 17h9l-4.5-8Z" fill="#2c8a4b"/>'
_DOWN = '<path d="M0 10h9l-4.5 8Z" fill="#b5382f"/>'


def _heading_lines(table: Table, at: int) -> list[str]:
    column = table.columns[at]
    title = column.short or column.title
    return textwrap.wrap(title, max(8, len(title) // 2 + 3), break_long_words=False)


def _column_width(table: Table, at: int) -> float:
    heading = max(text_width(line, 10) for line in _heading_lines(table, at))
    return 10 + max(heading, *(text_width(str(row[at]), 14) for row in table.rows))


class _Columns:
    """Chooses which numbers follow the names, and where each column ends. The total comes last."""

    def __init__(self, table: Table, width: float, widest: float) -> None:
        total = [column.role for column in table.columns].index("total")
        widths = {at: _column_width(table, at) for at in range(2, len(table.columns))}
        names = max(text_width(row[1], 15) for row in table.rows)
        needed = 62 + min(max(names, _NAME_ROOM[0]), _NAME_ROOM[1]) + widths[total]
        shown = [at for at in widths if at != total]
        while shown and needed + sum(widths[at] for at in shown) > widest:
            # Counts that follow the total are its terms, and would mislead if only some were given.
            shown = [] if shown[-1] > total else shown[:-1]
        self.width = max(width, min(needed + sum(widths[at] for at in shown), widest))
        self.total, shown = total, [*shown, total]
        self.names_end = self.width - 8 - sum(widths[at] for at in shown)
        ends = accumulate(widths[at] for at in shown)
        self.ends = {at: self.names_end + end for at, end in zip(shown, ends, strict=True)}

    def heading(self, table: Table) -> Block:
        lines = {at: _heading_lines(table, at) for at in self.ends}
        title = paragraph(table.title, 13, self.names_end - 8, "#fff", 700)
        height = max(title.height, 11 * max(map(len, lines.values()))) + 10
        texts = (
            f'<text x="{self.ends[at]:.0f}" y="{height - 10 - 11 * up:.0f}">{escape(line)}</text>'
            for at in lines
            for up, line in enumerate(reversed(lines[at]))
        )
        band = f'<rect width="{self.width:.0f}" height="{height:.0f}" rx="4" fill="{INK}"/>'
        labels = f'<g font-size="10" fill="#fff" text-anchor="end">{"".join(texts)}</g>'
        return Block(band + title.at(8, height - title.height - 5) + labels, self.width, height)

    def rows(self, table: Table, badges: dict[str, str]) -> Iterator[Block]:
        sharing = Counter(row[0] for row in table.rows)
        for number, row in enumerate(table.rows):
            rank, parts = str(row[0]), []
            if number % 2:
                parts.append(f'<rect width="{self.width:.0f}" height="{ROW}" fill="#f0eadb"/>')
            if row[0] in _MEDALS and sharing[row[0]] < min(4, len(table.rows)):  # not if many are level
                parts.append(f'<circle cx="14" cy="13.5" r="10.5" fill="{_MEDALS[row[0]]}"/>')
            size = min(13, 26 / text_width(rank, 1))
            parts.append(f'<text x="14" y="18" font-size="{size:.1f}" text-anchor="middle">{rank}</text>')
            badge = badges.get(row[1], "")
            name = Block(fitted_name(row[1], self.names_end - 56))
            parts += [f'<g transform="translate(28)">{badge}</g>', name.at(26 if badges else 6, 0)]
            for at, end in self.ends.items():
                pen = 'font-weight="700"' if at == self.total else f'fill="{SOFT}"'
                cell = escape(str(row[at]))
                parts.append(
                    f'<text x="{end:.0f}" y="18.5" font-size="14" text-anchor="end" {pen}>{cell}</text>'
                )
            yield Block(f'<g fill="{INK}">{"".join(parts)}</g>', self.width, ROW)


def crests(still: Still) -> dict[str, str]:
    """Draw each player's letter in their colour, as the map has them."""
    return {
        name: f'<rect y="3.5" width="21" height="20" rx="3" fill="{own.colour}"/><text x="10.5" y="18" '
        f'font-size="{min(13, 18 / text_width(own.letter, 1)):.1f}" font-weight="700" fill="#fff" '
        f'text-anchor="middle">{escape(own.letter)}</text>'
        for name, own in still.arms.items()
    }


def movements(still: Still, earlier: Still) -> dict[str, str]:
    """Draw each player's colour, for the eye to follow, and an arrow if they have gained or lost a place."""
    was, now = ({row[1]: row[0] for row in each.table.rows if type(row[0]) is int} for each in (earlier, still))
    badges = {}
    for name, own in still.arms.items():
        gain = was[name] - now[name] if name in now and name in was and len({*was.values()}) > 1 else 0
        arrow = _UP if gain > 0 else _DOWN if gain < 0 else ""
        badges[name] = f'{arrow}<rect x="14" y="4" width="6" height="19" rx="2" fill="{own.colour}"/>'
    return badges


def tables(still: Still, badges: dict[str, str], width: float, widest: float = _WIDEST, most: int = 0) -> Block:
    """Draw the table of each group, and that of the teams. With `most`, they are cut to about so many rows."""
    if not still.table.rows:
        return paragraph(tr("Nobody has joined yet."), 14, width, SOFT)
    groups = still.table.parts()
    for group in groups:
        group.title = group.title or still.table.title
    columns = _Columns(still.table, width, widest)
    drawn = [(columns, group, badges) for group in groups]
    if still.teams.rows:
        drawn.append((_Columns(still.teams, columns.width, columns.width), still.teams, {}))
    is_cut = most and len(still.table.rows) + len(still.teams.rows) > most
    blocks = []
    for columns, table, badges in drawn:
        rows = list(columns.rows(table, badges))
        if is_cut and len(rows) > (kept := max(2, most // len(drawn))) + 1:
            more = paragraph(tr("{count} more", count=len(rows) - kept), 12, columns.width - 34, SOFT)
            rows[kept:] = [Block(more.at(34, 5), columns.width, ROW)]
        run = ceil(len(rows) / ceil(len(rows) / _LONGEST_RUN))
        blocks += [stacked([columns.heading(table), *rows[at : at + run]]) for at in range(0, len(rows), run)]
    return _in_columns(blocks)


def last_rounds(game: BracketGame, rounds: int) -> Block:
    width = max(WIDTH, rounds * _ROUND) if rounds > 1 else _LONE_GAME
    drawing, height = bracket_drawing(game, rounds, width)
    return Block(f'<g fill="{INK}">{drawing}</g>', width, height)


def knockout(final: BracketGame) -> Block:
    """Draw the bracket. A large one comes in parts, the last rounds first."""
    return _in_columns([last_rounds(game, rounds) for game, rounds in bracket_parts(final)])


def _in_columns(blocks: list[Block]) -> Block:
    """Fill as many columns as keep the shape of a page, since a chat shrinks a long strip to a blur."""
    height = sum(block.height for block in blocks)
    count = max(1, round(sqrt(height / max(block.width for block in blocks) / 1.2)))
    columns: list[list[Block]] = [[] for _ in range(count)]
    top = 0.0
    for block in blocks:
        columns[int((top + block.height / 2) / height * count)].append(block)
        top += block.height
    return side_by_side(stacked(column, 14) for column in columns if column)
