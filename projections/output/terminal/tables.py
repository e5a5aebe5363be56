"""Lays out the score, the players' sheets and the seasons for a terminal's width."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from math import ceil

from msgspec import Struct, structs

from ledger.words.language import number, tr, trc
from projections.state.campaign import State
from projections.state.score import score_table
from projections.views.core.bracket import bracket, bracket_lines
from projections.views.core.standings import (
    ALWAYS,
    seasons_tables,
    sheet_facts,
    standings_table,
    team_rows,
    teams_table,
    verdict,
    with_sums,
)
from projections.views.game import Json
from projections.views.house.game import award_rows, awards_table
from projections.views.table import Column, Table

_PARTINGS = 20  # more would push the table off the screen
_BY_COLUMN = 12  # players, beyond which their sums are easier to read a line each


class Paragraph(Struct):
    text: str = ""
    bold: bool = False
    hang: int = 0


Blocks = Iterator[Paragraph | Table]


def score_blocks(state: State, width: int) -> Blocks:
    lines = score_table(state)
    if not lines:
        yield Paragraph(tr("Nobody has joined yet."))
        return
    yield Paragraph(verdict(state), bold=True)
    table = standings_table(state, lines)
    if state.rules.is_league:
        yield from _league(table, width)
    else:
        yield from _by_group(with_sums(table, lines, state.rules), width, _sums)
    for other in (teams_table(team_rows(state, lines)), awards_table(award_rows(state))):
        if other.rows:
            yield from (Paragraph(), other)
    if games := bracket_lines(bracket(state)).rows:
        yield from (Paragraph(), Paragraph(tr("Knockout"), bold=True))
        yield Paragraph("\n".join(line for (line,) in games), hang=2)
    if table.remarks:
        yield Paragraph("\n" + "\n".join(table.remarks[:_PARTINGS]), hang=2)
    if more := len(table.remarks[_PARTINGS:]):
        yield Paragraph(
            tr("And {count} more: `campaign export table.html` lists them all.", count=number(more))
        )


def _by_group(table: Table, width: int, lay_out: Callable[[Table, int], Blocks]) -> Blocks:
    for part in table.parts():
        if part.title:
            yield Paragraph(f"\n{part.title}", bold=True)
        yield from lay_out(part, width)


def _widths(table: Table) -> list[int]:
    """Measure each column, with the gap after it."""
    columns = zip(table.headings, *table.rows, strict=True)
    return [max(len(str(cell)) for cell in cells) + 2 for cells in columns]


def _counts_and_room(table: Table, width: int) -> tuple[list[int], int]:
    """Measure the columns between name and total, and the room for them. A very long name is wrapped."""
    _, names, *counts, total = _widths(table)
    return counts, width - len(table.headings[0]) - 1 - min(names, width // 3) - total


def _split(table: Table, width: int) -> Blocks:
    """Continue the columns that don't fit in further tables, each with the rank, the name and the total."""
    (counts, room), start = _counts_and_room(table, width), 0
    while start < len(counts):
        if start:
            yield Paragraph()
        end = start + max(1, sum(used <= room for used in accumulate(counts[start:])))
        yield table.select([0, 1, *range(start + 2, end + 2), -1])
        start = end


def _league(table: Table, width: int) -> Blocks:
    """Shorten the titles of a league's table until it fits, and explain the short ones below it."""
    columns = list(table.columns)
    narrow, results = structs.replace(table, columns=columns), range(2, 2 + len(ALWAYS))
    # The longest titles give way first; then Played, Won, Drawn and Lost together; then the rest.
    others = sorted(range(results.stop, len(columns) - 1), key=lambda at: -len(columns[at].title))
    for group in [*([at] for at in others if len(columns[at].title) > len("Conceded")), results, others]:
        counts, room = _counts_and_room(narrow, width)
        if sum(counts) > room:
            for at in group:
                columns[at] = structs.replace(columns[at], title=columns[at].short)
    yield from _by_group(narrow, width, _split)
    yield Paragraph()
    if shortened := [each for each, shown in zip(table.columns, columns, strict=True) if each != shown]:
        yield Paragraph(", ".join(f"{each.short}: {each.title}" for each in shortened) + ".")
    yield Paragraph(table.note)


def _sums(table: Table, width: int) -> Blocks:
    """Give each player's sums on one line if they fit. Otherwise give each player a column."""
    (rank, _, total, *titles), rows = table.headings, table.rows
    longest = max(len(row[1]) for row in rows)
    if sum(_widths(table)[3:]) + longest + len(rank + total) + 7 <= width:
        yield table
    elif len(rows) > _BY_COLUMN and titles:
        yield from _split(table.select([0, 1, *range(3, len(table.columns)), 2]), width)
    else:
        yield table.select([0, 1, 2])
        corner = tr("Count × points")
        column = max([min(longest, 10), *(len(cell) for row in rows for cell in row[3:])]) + 2
        fit = max(1, (width - max(map(len, [corner, *titles]))) // column)
        across = ceil(len(rows) / ceil(len(rows) / fit))
        for start in range(0, len(rows), across):
            _, names, totals, *sums = zip(*rows[start : start + across], strict=True)
            lines = [[title, *cells] for title, cells in zip(titles, sums, strict=True)]
            columns = [Column(corner), *(Column(name, float) for name in names)]
            yield from (Paragraph(), Table("", [*lines, [trc("under a column", "total"), *totals]], columns))


def players_blocks(sheets: list[Json], state: State) -> Blocks:
    if not sheets:
        yield Paragraph(tr("Nobody has joined yet."))
    for index, sheet in enumerate(sheets):
        marks = {"left": tr("has left"), "skipped": tr("skipped this turn")}
        title = sheet["player"] + "".join(f" ({words})" for key, words in marks.items() if sheet[key])
        yield Paragraph(f"\n{title}" if index else title, bold=True)
        facts = sheet_facts(sheet, state.rules)
        yield Paragraph("\n".join(f"  {title}: {fact}" for title, fact in facts.items()), hang=4)


def seasons_blocks(view: Json) -> Blocks:
    for table in seasons_tables(view):
        yield from (Paragraph(table.title, bold=True), table)
        if table.id != "head-to-head":
            yield Paragraph()
