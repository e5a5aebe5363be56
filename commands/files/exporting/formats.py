"""Chooses an export's format by the ending of its name, and makes its files' contents."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from ledger.errors import BadInput
from ledger.storage.history import History
from ledger.storage.jsonl import to_jsonl
from ledger.words.language import ENGLISH, speaking
from ledger.words.text import find, listing, quoted, suggestion
from projections.output import forums, sheets
from projections.output.pictures import posters
from projections.state.moments import TurnPoint, locate, read_turn
from projections.views.offers import Present
from projections.views.reports import tables
from projections.views.reports.gathering import gather
from projections.views.reports.handles import without_handles
from projections.views.reports.model import Report
from projections.views.table import Table

Files = dict[Path, bytes]
AskRules = Callable[[TurnPoint | None], Present | None]  # nothing, for a period that is over


class Wanted(Struct):
    """Holds the options of `export`."""

    season: int | None = None
    turn: str | None = None
    table: str | None = None
    at: str | None = None
    as_recorded: bool = False
    no_tables: bool = False

    def period(self) -> TurnPoint | None:
        if self.at is not None and (self.turn or self.season is not None):
            raise BadInput("--at covers all of play up to a point.", "Give it without --season or --turn.")
        if self.turn is None:
            return None if self.season is None else TurnPoint(self.season)
        point = read_turn(self.turn) or read_turn(f"S{self.season}T{self.turn}")
        if not point or not point.turn or self.season not in (None, point.season):
            where = "" if self.season is None else f" of season {self.season}"
            raise BadInput(f"{quoted(self.turn)} is not a turn{where}.", "Give one such as --turn S1T2.")
        return point


_TABLES: dict[str, Callable[[Report, dict[str, Table]], bytes]] = {
    ".csv": lambda report, chosen: sheets.to_csv(next(iter(chosen.values()))),
    ".xlsx": sheets.to_workbook,
    ".json": sheets.to_json,
    ".db": sheets.to_database,
}
HISTORIES = (".jsonl", ".play")
ENDINGS = (".html", ".md", ".bbcode", ".svg", ".png", ".gif", *_TABLES, *HISTORIES)


def chosen(path: Path, wanted: Wanted) -> str:
    """Return the ending that names the export's format, and refuse options that don't go with it."""
    kind = path.suffix.lower()
    if wanted.no_tables and kind != ".bbcode":
        raise BadInput("--no-tables is for a forum.", "Leave it out, or end the name in .bbcode.")
    if kind in HISTORIES and wanted != Wanted():
        raise BadInput(f"A {kind} file holds the whole history.", "Give no option with it.")
    if kind not in ENDINGS:
        more = " For a PDF, print the .html from a browser." if kind == ".pdf" else ""
        raise BadInput(f"The ending of {path} names no format.", f"End it in {listing(ENDINGS, 'or')}.{more}")
    return kind


def render(history: History, path: Path, wanted: Wanted, ask_rules: AskRules | None = None) -> Files:
    """Make the contents of an export in any format but a play file, whose orders have to be judged again."""
    if (kind := chosen(path, wanted)) == ".jsonl":
        return {path: to_jsonl(history.log)}
    table = find(wanted.table or "", tables.NAMES)
    if wanted.table is not None and not table:
        hint = suggestion(wanted.table, tables.NAMES)
        raise BadInput(f"There is no table called {quoted(wanted.table)}.", hint)
    period = wanted.period()
    if table and kind not in _TABLES:
        raise BadInput(f"--table doesn't apply to a {kind} file.", f"Use it with {listing(_TABLES, 'or')}.")
    if kind == ".csv":
        table = table or "score"
    point = f"S{period.season}{f'T{period.turn}' if period.turn else ''}" if period else wanted.at
    moment = locate(without_handles(history), point, wanted.as_recorded)
    moment = locate(moment.history) if period else moment
    if kind == ".html":
        from projections.output.page.writing import page

        is_present = not (wanted.at or wanted.as_recorded)
        return {path: page(moment, period, ask_rules(period) if ask_rules and is_present else None).encode()}
    if kind in _TABLES:
        with speaking(ENGLISH):  # scripts and formulas read tables
            report = gather(moment, period, in_words=False)
            return {path: _TABLES[kind](report, tables.tables(report, table))}
    report = gather(moment, period)
    if kind == ".bbcode":
        return {path: forums.bbcode(report, tables=not wanted.no_tables).encode()}
    if kind == ".gif":
        from projections.output.pictures.films import gif

        return {path: gif(report)}
    if kind in (".svg", ".png"):
        return {path: posters.svg(report).encode() if kind == ".svg" else posters.png(report)}
    if not report.rules.has_map:
        return {path: forums.markdown(report, None).encode()}
    picture = path.with_suffix(".map.png")
    return {path: forums.markdown(report, picture.name).encode(), picture: posters.png(report)}
