"""Importing a sheet of results, once or again after it has grown. Every row is accounted for."""

from collections import Counter
from typing import Literal

from msgspec import structs

from commands.app.corrections import Conflicted
from commands.app.requests import Correction, Request, SheetGame, SheetImport
from commands.app.session import Session
from commands.app.sheets.comparing import Row
from commands.app.sheets.games import Past, game_of, result_text, sheet_name
from commands.app.sheets.matching import Sifting
from commands.app.sheets.names import SheetNames, order_of
from commands.app.sheets.turns import round_of
from commands.files.results.cells.rounds import is_knockout
from commands.files.results.figures import add_figures
from commands.files.results.result import Result
from ledger import limits
from ledger.errors import LedgerError, Refused, raise_all
from ledger.schema.core.orders import Battle, Bye, Join
from ledger.schema.entries import SheetRow
from ledger.words.text import counted, key, one_line, quoted, some
from projections.state.moments import TurnPoint


class Import:
    def __init__(self, session: Session, request: Request, work: SheetImport) -> None:
        self.session, self.request, self.sheet = session, request, work.sheet
        self.name = one_line(work.sheet.path.name)
        self.past = Past(session.history, session.state.names)
        written = (side for each in work.results for side in each.sides)
        self.names = SheetNames(session.state, self.past.former, written, work.join)
        errors = [*work.errors, *add_figures(work.sheet, work.results, session.state.rules.figures)]
        self.rows = self._read(work.results, errors, self.names)
        self.sifting = Sifting(work.sheet, self.past, session.state.rules.calendar.turns)
        self.sifting.sift(self.rows, work.answer)
        session.remarks += [*self.names.remarks, *self.names.slips(), *self.names.teams_read_as_one()]
        session.remarks += self.sifting.remarks
        self._warn_of_finals()

    def _warn_of_finals(self) -> None:
        rounds = {row.result.round_name: None for row in self.rows if row.fate in ("new", "late")}
        if finals := [quoted(name) for name in rounds if name and is_knockout(name)]:
            self.session.remarks.append(
                f"Warning: the games of {some(finals)} count in the table like any others, "
                "so whoever won them may not come first."
            )

    def _read(self, results: list[Result], errors: list[LedgerError], names: SheetNames) -> list[Row]:
        rows = []
        for result in results:
            try:
                order = order_of(result, names)
                rows.append(Row(result, order, game_of(order, round_of(result), result.date)))
            except LedgerError as error:
                errors.append(error.at(self.sheet.place(result.row)))
                if len(errors) >= limits.ERRORS:
                    break
        refused = f"{len(errors)}{' or more' * (len(errors) >= limits.ERRORS)} refused"
        raise_all(
            errors[: limits.ERRORS], f"Nothing was recorded: {counted(len(rows), 'row')} passed, {refused}."
        )
        return rows

    def catch_up(self) -> list[tuple[str, Request]]:
        """Brings in the results of past turns, and gives what is left to record from this turn on."""
        rows, sheet, now = self.rows, self._identity(), self.sifting.now
        fresh = sorted((row for row in rows if row.fate == "new"), key=lambda row: row.turn or (0, 0))
        past = [row for row in fresh if row.turn and row.turn < now]
        late = [
            Correction(row.recorded.step.number, action, self._request(row, sheet), self._reason(row))
            for row in rows
            if row.recorded and (action := "replace" if row.fate == "late" else self._link(row))
        ]
        waiting = dict.fromkeys(self.names.joining)
        for row in past:
            late += self._put_back(row, sheet, waiting)
        lines = [(f"{self.sheet.path}, {name}", self.request.part(Join(name))) for name in waiting]
        if late:
            self._bring_in(late, sheet)
        for row in fresh:
            if not row.turn or row.turn >= now:
                game = SheetGame(row.turn, self._request(row, sheet))
                lines.append((self.sheet.place(row.result.row), self.request.part(game)))
        return lines

    def _link(self, row: Row) -> Literal["match"] | None:
        """Nothing else would tell the next import that the row has been seen."""
        return "match" if row in self.sifting.matched else None

    def _put_back(self, row: Row, sheet: SheetRow, joining: dict[str, None]) -> list[Correction]:
        """A game of a past turn, after the joining of any of its players who came later."""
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

    def _bring_in(self, late: list[Correction], sheet: SheetRow) -> None:
        try:
            self.session.bring_in(late, sheet)
        except Conflicted as error:
            hint = (
                'Record that result by itself first: campaign correct ENTRY "LINE" --conflicts keep --reason …'
            )
            raise Refused(
                f"{self.sheet.path} has a late result that changes what followed. {error}", hint
            ) from None

    def _identity(self) -> SheetRow:
        """All of a row's source that says which sheet it is in."""
        name, tab = self.name, self.sheet.tab and one_line(self.sheet.tab)
        if self.sifting.continued:
            continued = self.sifting.continued
            first = next((each for each in continued if each.is_called(name, tab)), continued[0]).first
            file = None if sheet_name(name) == sheet_name(first.sheet) else name
            return SheetRow(first.sheet if file else name, 0, (), "", tab=first.tab, nth=first.nth, file=file)
        same = sheet_name(name), key(tab or "")
        firsts = (each.first for each in self.past.sheets)
        nth = max(
            (each.nth for each in firsts if (sheet_name(each.sheet), key(each.tab or "")) == same), default=0
        )
        return SheetRow(name, 0, (), "", tab=tab, nth=nth + 1)

    def _request(self, row: Row, sheet: SheetRow) -> Request:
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

    def _reason(self, row: Row) -> str:
        return f"row {row.result.row} of {self.name}"

    def account(self) -> str:
        rows = self.rows
        fates = Counter(row.fate for row in rows)
        mirrors, others = sum(row.result.mirror is not None for row in rows), len(self.sheet.passed_over)
        parts = [
            f"{fates['new'] + fates['late']} new",
            f" ({counted(fates['late'], 'late result')})" * bool(fates["late"]),
            f", {fates['seen'] + fates['typed']} seen before",
            f" ({fates['typed']} typed at the table)" * bool(fates["typed"]),
            f", {fates['changed']} changed, 0 refused",
            f", {mirrors} with the same game from its other side" * bool(mirrors),
            f", {others} with no game" * bool(others),
        ]
        return f"{counted(len(rows) + mirrors + others, 'row')} read: {''.join(parts)}."


def _players(order: Battle | Bye) -> tuple[str, ...]:
    return (order.player,) if isinstance(order, Bye) else order.sides
