"""Turn a sheet's rows into games between the campaign's players, for an import of results or of fixtures."""

import re

from commands.app.requests import Request, SheetImport
from commands.app.session import Session
from commands.app.sheets.comparing import ImportRow
from commands.app.sheets.games import ImportHistory, game_of
from commands.app.sheets.matching import round_of
from commands.app.sheets.names import SheetNames, UnknownName, order_of
from commands.files.results.result import Result
from ledger import limits
from ledger.errors import LedgerError, Problems, raise_all
from ledger.words.text import counted, key, quoted, some

# A side of a knockout that isn't known yet, such as 1A or Winner of SF1.
_PLACEHOLDER = re.compile(r"[0-9]|\b(?:winners?|losers?|runners?|to be|победитель|проигравший)\b")


class SheetReading:
    """Holds a sheet's rows, once all of them have been found to name players."""

    def __init__(self, session: Session, request: Request, work: SheetImport) -> None:
        self.session, self.request, self.sheet = session, request, work.sheet
        self.past = ImportHistory(session.history, session.state.names)
        written = (side for each in work.results for side in each.sides)
        self.names = SheetNames(session.state, self.past.former, written, work.join)
        errors = [*work.errors, *work.sheet.add_figures(work.results, session.state.rules.figures)]
        self.rows = self._read(work, errors)
        session.remarks += [*self.names.remarks, *self.names.misspellings(), *self.names.teams_read_as_one()]

    def _read(self, work: SheetImport, errors: list[LedgerError]) -> list[ImportRow]:
        rows, failed = [], len(errors)
        unknown: set[str] = set()
        for result in work.results:
            if self._awaits_sides(result):
                self.sheet.passed_over.append(result.row)
                self.session.remarks.append(f"Passed over row {result.row}, whose sides aren't known yet.")
                continue
            try:
                order = order_of(result, self.names)
                rows.append(ImportRow(result, order, game_of(order, round_of(result), result.date)))
            except LedgerError as error:
                if work.fixtures and self._is_over(result):  # so it doesn't matter who played
                    self.sheet.passed_over.append(result.row)
                    continue
                failed += 1
                for each in Problems([error]).errors:
                    if key(each.message) not in unknown:
                        errors.append(each.at(self.sheet.place(result.row)))
                    if isinstance(each, UnknownName):  # which is said only at its first row
                        unknown.add(key(each.message))
                if len(errors) >= limits.ERRORS:
                    break
        refused = f"{failed}{' or more' if len(errors) >= limits.ERRORS else ''} refused"
        summary = f"Nothing was recorded: {counted(len(rows), 'row')} passed, {refused}."
        if self.names.strangers:
            summary += " --join adds the sheet's new names as players."
        raise_all(errors[: limits.ERRORS], summary)
        return rows

    def _awaits_sides(self, result: Result) -> bool:
        strangers = (side for side in result.sides if not self.names.is_player(side))
        is_later = result.is_knockout and not result.played and self.names.players
        return bool(is_later) and any(_PLACEHOLDER.search(key(side)) for side in strangers)

    def _is_over(self, result: Result) -> bool:
        season, turn = self.past.now
        return result.played or (result.season or season, result.turn or turn) < (season, turn)

    def warn_of_finals(self, rows: list[ImportRow]) -> None:
        """Warn that these rows' games count in the table, if their rounds are named like a knockout's."""
        finals = {quoted(row.result.round_name or ""): None for row in rows if row.result.is_knockout}
        if finals and not self.past.knockout_turn:
            self.session.remarks.append(
                f"Warning: the games of {some(list(finals))} count in the table like any others, "
                "so whoever won them may not come first. `pair --knockout N` arranges a knockout."
            )

    def rows_read(self, fates: str) -> str:
        """Sum up the sheet, given what became of the rows that hold a game of their own."""
        mirrors, others = sum(row.result.mirror is not None for row in self.rows), len(self.sheet.passed_over)
        fates += f", {mirrors} with the same game from its other side" if mirrors else ""
        fates += f", {others} with no game" if others else ""
        return f"{counted(len(self.rows) + mirrors + others, 'row')} read: {fates}."
