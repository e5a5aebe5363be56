"""Import a sheet of results, for the first time or again after it has grown."""

from collections import Counter
from typing import Literal

from msgspec import structs

from commands.app.corrections import Conflicted
from commands.app.requests import Correction, Request, SheetGame, SheetImport
from commands.app.session import Session
from commands.app.sheets.comparing import ImportRow
from commands.app.sheets.games import ImportHistory, game_of, result_text, sheet_key, sheet_name
from commands.app.sheets.matching import RowMatcher, round_of
from commands.app.sheets.names import SheetNames, order_of
from commands.files.results.cells import is_knockout
from commands.files.results.result import Result
from ledger import limits
from ledger.errors import LedgerError, Refused, raise_all
from ledger.schema.core.orders import Battle, Bye, Join
from ledger.schema.entries import SheetRow
from ledger.words.text import counted, one_line, quoted, some
from projections.state.moments import TurnPoint


class SheetImporter:
    """Turns a sheet's rows into orders, and into corrections where they belong to past turns."""

    def __init__(self, session: Session, request: Request, work: SheetImport) -> None:
        self.session, self.request, self.sheet = session, request, work.sheet
        self.name = one_line(work.sheet.path.name)
        self.past = ImportHistory(session.history, session.state.names)
        written = (side for each in work.results for side in each.sides)
        self.names = SheetNames(session.state, self.past.former, written, work.join)
        errors = [*work.errors, *work.sheet.add_figures(work.results, session.state.rules.figures)]
        self.rows = self._read(work.results, errors)
        self.matcher = RowMatcher(work.sheet, self.past, session.state.rules.calendar.turns)
        self.matcher.match(self.rows, work.answer)
        session.remarks += [*self.names.remarks, *self.names.misspellings(), *self.names.teams_read_as_one()]
        session.remarks += self.matcher.remarks
        rounds = {row.result.round_name: None for row in self.rows if row.status in ("new", "late")}
        if finals := [quoted(name) for name in rounds if name and is_knockout(name)]:
            session.remarks.append(
                f"Warning: the games of {some(finals)} count in the table like any others, "
                "so whoever won them may not come first."
            )

    def _read(self, results: list[Result], errors: list[LedgerError]) -> list[ImportRow]:
        rows = []
        for result in results:
            try:
                order = order_of(result, self.names)
                rows.append(ImportRow(result, order, game_of(order, round_of(result), result.date)))
            except LedgerError as error:
                errors.append(error.at(self.sheet.place(result.row)))
                if len(errors) >= limits.ERRORS:
                    break
        refused = f"{len(errors)}{' or more' if len(errors) >= limits.ERRORS else ''} refused"
        summary = f"Nothing was recorded: {counted(len(rows), 'row')} passed, {refused}."
        if self.names.strangers:
            summary += " --join adds the sheet's new names as players."
        raise_all(errors[: limits.ERRORS], summary)
        return rows

    def record_past(self) -> list[tuple[str, Request]]:
        """Record the results of past turns, and return what is left to record from this turn on."""
        rows, sheet, now = self.rows, self._sheet_source(), self.matcher.now
        fresh = sorted((row for row in rows if row.status == "new"), key=lambda row: row.turn or (0, 0))
        late = []
        for row in rows:
            # A match with a typed game is stored too, or the next import would ask about the row again.
            if row.recorded and (row.status == "late" or row in self.matcher.matched):
                action: Literal["replace", "match"] = "replace" if row.status == "late" else "match"
                entry = row.recorded.step.number
                late.append(Correction(entry, action, self._request(row, sheet), self._reason(row)))
        waiting = dict.fromkeys(self.names.joining)
        for row in fresh:
            if row.turn and row.turn < now:
                late += self._add_to_past(row, sheet, waiting)
        lines = [(f"{self.sheet.path}, {name}", self.request.part(Join(name))) for name in waiting]
        try:
            if late:
                self.session.bring_in(late, sheet)
        except Conflicted as error:
            raise Refused(
                f"{self.sheet.path} has a late result that changes what followed. {error}",
                'Record that result by itself first: campaign correct ENTRY "LINE" --conflicts keep --reason …',
            ) from None
        for row in fresh:
            if not row.turn or row.turn >= now:
                game = SheetGame(row.turn, self._request(row, sheet))
                lines.append((self.sheet.place(row.result.row), self.request.part(game)))
        return lines

    def _add_to_past(self, row: ImportRow, sheet: SheetRow, joining: dict[str, None]) -> list[Correction]:
        """List the corrections that add a game to a past turn, and make its players join before it."""
        assert row.turn
        if row.turn not in self.past.last_orders:
            message = f"{self.sheet.place(row.result.row)}: the campaign has had no {TurnPoint(*row.turn)}."
            raise Refused(message, "Check the row's turn.")
        after, reason, edits = self.past.last_orders[row.turn], self._reason(row), []
        for name in _players(row.order):
            if name in joining:
                del joining[name]
                edits.append(Correction(after, "add", self.request.part(Join(name)), reason))
            elif name in self.past.joins and self.past.joins[name][1] > row.turn:
                edits.append(Correction(after, "move", None, reason, moved=self.past.joins.pop(name)[0]))
        return [*edits, Correction(after, "add", self._request(row, sheet), reason)]

    def _sheet_source(self) -> SheetRow:
        """Return the part of a row's source that says which sheet it came from."""
        name, tab = self.name, self.sheet.tab and one_line(self.sheet.tab)
        if continued := self.matcher.continued:
            first = next((each for each in continued if each.is_called(name, tab)), continued[0]).first
            file = None if sheet_name(name) == sheet_name(first.sheet) else name
            return SheetRow(first.sheet if file else name, 0, (), "", tab=first.tab, nth=first.nth, file=file)
        source = SheetRow(name, 0, (), "", tab=tab)
        taken = [each.first.nth for each in self.past.sheets if sheet_key(each.first) == sheet_key(source)]
        return structs.replace(source, nth=max(taken, default=0) + 1)

    def _request(self, row: ImportRow, sheet: SheetRow) -> Request:
        result, order = row.result, row.order
        source = structs.replace(
            sheet,
            row=result.row,
            sides=_players(order),
            teams=order.teams if isinstance(order, Battle) else (),
            result=result_text(order),
            round=row.game.round,
            date=result.date,
        )
        note, day = result.note or self.request.note, result.date or self.request.date
        return structs.replace(self.request.part(order), note=note, date=day, source=source)

    def _reason(self, row: ImportRow) -> str:
        return f"row {row.result.row} of {self.name}"

    def summary(self) -> str:
        """Sum up what became of every row."""
        rows = self.rows
        statuses = Counter(row.status for row in rows)
        mirrors, others = sum(row.result.mirror is not None for row in rows), len(self.sheet.passed_over)
        late = f" ({counted(statuses['late'], 'late result')})" if statuses["late"] else ""
        typed = f" ({statuses['typed']} typed at the table)" if statuses["typed"] else ""
        new, seen = statuses["new"] + statuses["late"], statuses["seen"] + statuses["typed"]
        text = f"{new} new{late}, {seen} seen before{typed}, {statuses['changed']} changed, 0 refused"
        text += f", {mirrors} with the same game from its other side" if mirrors else ""
        text += f", {others} with no game" if others else ""
        return f"{counted(len(rows) + mirrors + others, 'row')} read: {text}."


def _players(order: Battle | Bye) -> tuple[str, ...]:
    return (order.player,) if isinstance(order, Bye) else order.sides
