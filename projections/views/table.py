"""Defines the one model of a table, which the terminal, pages, forums, spreadsheets and posts all read."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Literal

from msgspec import Struct, structs

from ledger.words.language import tr
from projections.state.numbers import Number

Cell = str | Number | None


class Column(Struct, frozen=True):
    title: str
    kind: type = str  # of its values, even where they are already written out, as "+3" is
    # A role lets a format stress, link or guard the cells.
    role: Literal["", "who", "total", "entry", "score", "round"] = ""
    short: str = ""  # a title for a narrow screen

    @property
    def numeric(self) -> bool:
        return self.kind in (int, float)


class Table(Struct):
    """A table has a title over its rows. In a post it has no columns, and each cell is a line."""

    title: str
    rows: Sequence[Sequence[Any]]
    columns: Sequence[Column] = ()
    id: str = ""
    note: str = ""
    remarks: list[str] = []
    groups: list[tuple[str, int]] = []  # runs of rows that belong together: each one's title and length
    apart: bool = False  # each run is always shown as a table of its own

    @property
    def headings(self) -> list[str]:
        return [column.title for column in self.columns]

    def select(self, positions: Sequence[int]) -> "Table":
        """Return a copy with only the columns at these positions, in this order."""
        rows = [[row[at] for at in positions] for row in self.rows]
        return structs.replace(self, rows=rows, columns=[self.columns[at] for at in positions])

    def runs(self) -> list["Table"]:
        """Cut the table into its runs of rows. Each leaves out the columns in which it has only None."""
        rows, found = iter(self.rows), []
        for title, length in self.groups:
            run = Table(title, list(islice(rows, length)), self.columns, self.id)
            filled = (at for at in range(len(self.columns)) if any(row[at] is not None for row in run.rows))
            found.append(run.select([*filled]))
        return found

    def parts(self) -> list["Table"]:
        """Return the tables to show under this one's title: one for each group, or a single untitled one."""
        return self.runs() if self.apart else [structs.replace(self, title="")]


def player_column() -> Column:
    return Column(tr("Player"), role="who")


def entry_column() -> Column:
    return Column(tr("Entry"), role="entry")


def bullets(title: str, lines: list[str]) -> Table:
    """Make a part of a post, with a bullet before each line."""
    return Table(title, [[f"• {line}"] for line in lines])


def text_table(
    id: str, title: str, columns: Sequence[Column | str], rows: Iterable[Sequence[Cell]], note: str = ""
) -> Table:
    """Make a table for people to read: its cells are text, and a column with nothing in it is left out."""
    cells, shown = list(rows), {}
    for at, given in enumerate(columns):
        column = Column(given) if isinstance(given, str) else given
        if any(isinstance(row[at], int | float) for row in cells):
            shown[at] = structs.replace(column, kind=float)
        elif any(row[at] for row in cells):
            shown[at] = column
    texts = [["" if row[at] is None else str(row[at]) for at in shown] for row in cells]
    return Table(title, texts, list(shown.values()), id, note)
