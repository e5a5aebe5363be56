"""A report's tidy tables: a row for each thing, a column for each fact. Their names are a promise."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any, get_args

from msgspec import Struct, structs

from projections.reports import model as m
from projections.reports.model import Report, dated


class Table(Struct):
    columns: dict[str, type]
    rows: list[Sequence[Any]]
    scores: tuple[str, ...] = ()  # the columns that hold a battle's score


def _column_type(annotation: Any) -> type:
    kinds = get_args(annotation) or (annotation,)
    return next((kind for kind in (float, int, bool, date) if kind in kinds), str)


def _table(kind: type[Struct], rows: Iterable[Struct]) -> Table:
    columns = {field.name: _column_type(field.type) for field in structs.fields(kind)}
    return Table(columns, [structs.astuple(row) for row in rows])


def _score(report: Report) -> Table:
    table = _table(m.ScoreRow, report.score)
    del table.columns["rows"]
    for name in report.rules.score:
        while name.casefold() in map(str.casefold, table.columns):  # a club's track may be called "rank"
            name += "_points"
        table.columns[name] = float
    return Table(table.columns, [(*facts, *points.values()) for *facts, points in table.rows])


def _battles(report: Report) -> Table:
    table = _table(m.BattleRow, report.battles)
    del table.columns["lineup"], table.columns["lineup_score"]
    rows = [row[: len(table.columns)] for row in table.rows]
    return Table(table.columns, rows, ("score", "player_score", "opponent_score"))


def _log(report: Report) -> Table:
    entries = sorted(
        (line.narrated for chapter in report.chapters for line in chapter.lines),
        key=lambda narrated: narrated.number,
    )
    return _table(
        m.LogRow,
        (
            m.LogRow(*dated(narrated), narrated.step.order.command, narrated.text, narrated.mark)
            for narrated in entries
        ),
    )


_BUILDERS: dict[str, Callable[[Report], Table]] = {
    "score": _score,
    "battles": _battles,
    "rolls": lambda report: _table(m.RollRow, report.rolls),
    "pools": lambda report: _table(m.PoolRow, report.pools),
    "tiles": lambda report: _table(m.TileRow, report.tiles),
    "land": lambda report: _table(m.LandRow, report.land),
    "achievements": lambda report: _table(m.AchievementRow, report.achievements),
    "disciples": lambda report: _table(m.DiscipleRow, report.disciples),
    "rulings": lambda report: _table(m.RulingRow, report.rulings),
    "log": _log,
    "standings": lambda report: _table(m.StandingRow, report.standings()),
}
NAMES = tuple(_BUILDERS)


def tables(report: Report, only: str | None = None) -> dict[str, Table]:
    """One table, or all that belong to the campaign's games."""
    if only:
        return {only: _BUILDERS[only](report)}
    unused = [] if report.rules.empires else ["pools", "tiles", "land"]
    unused += [] if report.rules.monastery else ["achievements", "disciples"]
    return {name: build(report) for name, build in _BUILDERS.items() if name not in unused}
