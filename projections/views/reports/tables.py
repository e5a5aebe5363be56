"""Builds the exported tables: a row for each thing and a column for each fact. Their names are a promise."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import get_args

from msgspec import Struct, structs

from ledger.schema.games import Rulebook
from projections.views.core.fixtures import FixtureRow
from projections.views.games import GAMES
from projections.views.house.game import UnitRow
from projections.views.reports import model as m
from projections.views.reports.model import Report, dated
from projections.views.table import Column, Table

_SCORES = ("score", "player_score", "opponent_score")


def _column(field: structs.FieldInfo) -> Column:
    kinds = get_args(field.type) or (field.type,)
    kind = next((kind for kind in (float, int, bool, date) if kind in kinds), str)
    return Column(field.name, kind, "score" if field.name in _SCORES else "")


def _table(kind: type[Struct], rows: Iterable[Struct]) -> Table:
    return Table("", [*map(structs.astuple, rows)], [*map(_column, structs.fields(kind))])


def _spread(table: Table, names: Iterable[str], kind: type, suffix: str) -> Table:
    """Replace the last column, whose cells are dictionaries, by a column for each name."""
    columns = list(table.columns[:-1])
    for name in names:
        while any(name.casefold() == each.title.casefold() for each in columns):  # a track may be called "rank"
            name += suffix
        columns.append(Column(name, kind))
    return Table("", [(*facts, *numbers.values()) for *facts, numbers in table.rows], columns)


def _battles(report: Report) -> Table:
    table = _table(m.BattleRow, report.battles)
    return table.select(range(table.headings.index("lineup")))  # from there on, the fields are only for readers


def _log(report: Report) -> Table:
    lines = (line.narrated for chapter in report.chapters for line in chapter.lines)
    rows = (m.LogRow(*dated(each), each.step.order.command, each.text, each.mark) for each in lines)
    return _table(m.LogRow, sorted(rows, key=lambda row: row.entry))


def _of_a_game(kind: type[Struct]) -> Callable[[Report], Table]:
    return lambda report: _table(kind, report.rows_of(kind))


_BUILDERS: dict[str, Callable[[Report], Table]] = {
    "score": lambda report: _spread(_table(m.ScoreRow, report.score), report.rules.score, float, "_points"),
    "battles": _battles,
    "rolls": lambda report: _table(m.RollRow, report.rolls()),
    "rulings": lambda report: _table(m.RulingRow, report.rulings),
    "log": _log,
    "standings": lambda report: _table(m.StandingRow, report.standings()),
    "teams": lambda report: _table(m.TeamRow, report.teams),
    **{name: _of_a_game(kind) for game in GAMES for name, kind in game.tables.items()},
    "units": lambda report: _spread(_of_a_game(UnitRow)(report), report.rules.units.tracks, int, "_track"),
    "fixtures": _of_a_game(FixtureRow),
}
# A workbook's sheets keep their released order, and any new table follows them.
_RELEASED = "score battles rolls pools tiles land achievements disciples rulings log standings"
_IF_ANY = ("teams", "units", "marks", "awards", "fixtures")
NAMES = tuple(dict.fromkeys([*_RELEASED.split(), *_BUILDERS]))


def names_for(rules: Rulebook) -> list[str]:
    """List the tables that belong to the games which these rules play."""
    unused = {name for game in GAMES if not game.is_on(rules) for name in game.tables}
    return [name for name in NAMES if name not in unused]


def tables(report: Report, only: str | None = None) -> dict[str, Table]:
    """Build one table, or all that belong to the campaign's games."""
    if only:
        return {only: _BUILDERS[only](report)}
    built = {name: _BUILDERS[name](report) for name in names_for(report.rules)}
    optional = _IF_ANY if report.rules.has_mines else (*_IF_ANY, "pools")
    return {name: table for name, table in built.items() if table.rows or name not in optional}
