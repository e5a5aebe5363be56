"""A section of a report: a table as players read it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal

from msgspec import Struct

from ledger.words.language import phrase, tr, trc
from ledger.words.titles import short_turn
from projections.state.numbers import Number
from projections.views.reports.model import Dated, Report

Cell = str | Number | None
Heading = str | tuple[str, Literal["who", "total", "entry"]]  # a phrase, with a role on the page
PLAYER: Heading = phrase("Player"), "who"
SIDES: Heading = phrase("Sides"), "who"
TOTAL: Heading = phrase("Total"), "total"
ENTRY: Heading = phrase("Entry"), "entry"

_LONG = 60  # rows, beyond which a page folds a list


class Section(Struct):
    id: str
    title: str
    columns: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    roles: list[str]
    note: str = ""
    remarks: list[str] = []
    parts: list[tuple[str, int]] = []  # a long list's folds: each one's title, and how many rows it has

    def folds(self) -> list[tuple[str, list[list[str]]]]:
        """A list that has no parts of its own goes by the hundred."""
        size = len(self.rows)
        if size <= _LONG or self.id == "standings":
            return []
        hundreds = (
            tr("{first} to {last}", first=at + 1, last=min(at + 100, size)) for at in range(0, size, 100)
        )
        parts = self.parts or [(title, 100) for title in hundreds]
        rows = iter(self.rows)
        return [(title, list(islice(rows, length))) for title, length in parts]


class Signed(str):
    """Text that is set like a number."""


def _heading(column: Heading) -> tuple[str, str]:
    return (column, "") if isinstance(column, str) else (tr(column[0]), column[1])


def rank(place: int | None) -> Cell:
    return place or trc("in place of a rank", "left")


def section(
    id: str, title: str, columns: Sequence[Heading], rows: Iterable[Sequence[Cell]], note: str = ""
) -> Section:
    cells = list(rows)
    kept = [at for at in range(len(columns)) if any(row[at] not in (None, "") for row in cells)]
    numeric = [any(isinstance(row[at], int | float | Signed) for row in cells) for at in kept]
    texts = [["" if row[at] is None else str(row[at]) for at in kept] for row in cells]
    heads = [_heading(columns[at]) for at in kept]
    return Section(id, title, [name for name, _ in heads], texts, numeric, [role for _, role in heads], note)


def when(report: Report, row: Dated) -> str | None:
    chapters = report.chapters
    alone = len(chapters) == 1 and (row.season, row.turn) == (chapters[0].season, chapters[0].turn)
    return None if alone else short_turn(row.season, row.turn)
