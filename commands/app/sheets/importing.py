"""Importing a sheet of results, once or again after it has grown. Every row is accounted for."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from msgspec import structs

from commands.app.batches import Job, run_all
from commands.app.corrections import Conflicted
from commands.app.requests import Correction, Request
from commands.app.session import Session
from commands.app.sheets.games import EarlierSheet, Past, Recorded, Turn, game_of, result_text, sheet_name
from commands.app.sheets.names import SheetNames
from commands.app.sheets.recognising import Likeness, Row, carry_on, compare, duplicates, likenesses
from commands.app.sheets.turns import Rounds, round_of
from commands.app.sheets.typed import TypedGames
from commands.files.results.rows import Result
from commands.files.sheets import Sheet
from ledger import limits
from ledger.errors import LedgerError, Problems, Refused, raise_all
from ledger.schema.core.orders import Battle, Bye, EndSeason, EndTurn, Join
from ledger.schema.entries import SheetRow
from ledger.words.text import counted, key, one_line, some
from projections.core.lines import order_line, quote
from projections.core.names import Names
from projections.moments import TurnPoint

Progress = Callable[[list[tuple[str, Job]]], Iterable[tuple[str, Job]]]
Answer = Literal["new", "again"] | None  # to the question that a file can't settle


class Import:
    def __init__(self, session: Session, sheet: Sheet, defaults: Request, remarks: list[str]) -> None:
        self.session, self.sheet, self.defaults, self.remarks = session, sheet, defaults, remarks
        self.name = one_line(sheet.path.name)
        self.past = Past(session.history, session.state.names)
        self.now = self.past.turns[-1]
        self.continued: list[EarlierSheet] = []
        self.matched: list[Row] = []  # with typed games, on the referee's word

    def run(
        self, results: list[Result], errors: list[LedgerError], join: bool, answer: Answer, progress: Progress
    ) -> None:
        written = (side for each in results for side in each.sides)
        names = SheetNames(self.session.state, self.past.former, written, join)
        rows = self._read(results, errors, names)
        self.remarks += names.remarks
        self._recognise(rows, answer)
        self._record(rows, names.joining, progress)
        self.remarks.append(self._account(rows))

    def _read(self, results: list[Result], errors: list[LedgerError], names: SheetNames) -> list[Row]:
        rows = []
        for result in results:
            try:
                order = _order(result, names)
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

    def _recognise(self, rows: list[Row], answer: Answer) -> None:
        found = likenesses(rows, self.past.sheets, self.name, self.sheet.tab)
        before = len(self.remarks)
        self._continue(rows, found, answer)
        typed, doubts = self._place(rows)
        if answer == "new" and self.continued and not doubts:  # so it is the whole sheet that is new
            del self.remarks[before:]
            self.remarks.append(f"Warning: with --new all rows count, though they repeat {self.continued[0]}.")
            for row in rows:
                row.fate, row.recorded, row.turn = "new", None, None
            self.continued = []
            typed, doubts = self._place(rows)
        if doubts and not answer:
            pairs = [f"row {row.result.row} is like entry {each.step.number}" for row, each in doubts.items()]
            raise Refused(
                f"{self.sheet.path} may hold games that were typed at the table: {some(pairs)}.",
                "The file can't say. Add --again if they are the same games,\nor --new if they are rematches.",
            )
        for row, recorded in doubts.items() if answer == "again" else ():
            typed.take(row, recorded)
            self.matched.append(row)
        for row, recorded, agree in typed.near_misses(rows):
            self.remarks.append(
                f"Warning: row {row.result.row} counts as another game than entry {recorded.step.number}, "
                f"which has the same sides {'and result' if agree else 'but another result'}. "
                f'If they are one game: campaign correct {recorded.step.number} --void --reason "in the sheet"'
            )
        if twins := duplicates(rows):
            self.remarks.append(
                f"Warning: {_rows(twins)} counted, though the same as an earlier row, date and all."
            )
        self.remarks += [
            self._change(row, row.recorded) for row in rows if row.fate == "changed" and row.recorded
        ]

    def _continue(self, rows: list[Row], found: list[Likeness], answer: Answer) -> None:
        sure = [each for each in found if each.is_continued]
        doubtful = [each for each in found if each.is_doubtful and not each.is_continued]
        if not sure and answer == "again":
            sure = [each for each in (doubtful or found)[:1] if each.repeats or each.meets or each.is_namesake]
        elif not sure and doubtful and not answer:
            repeats, sheet = doubtful[0].repeats, doubtful[0].sheet
            raise Refused(
                f"{self.sheet.path} repeats {len(repeats)} of the {counted(len(sheet.games), 'game')} of "
                f"{sheet}, in {_rows(repeats)}. They could be the same games, or rematches.",
                "Add --new if all its games are new, or --again if it continues that sheet.",
            )
        for likeness in [*sure, *doubtful] if sure else ():
            if self.continued:  # the likelier sheets have had their pick of the rows
                rest = [row for row in rows if row.fate in ("new", "late")]
                likeness = compare(rest, likeness.sheet, likeness.is_namesake)
                for row, recorded in list(likeness.repeats.items()):
                    if row.fate == "late" and not recorded.is_open and likeness.is_doubtful:
                        row.fate, row.recorded = "seen", recorded  # the fixture's result came in that sheet
                rest = [row for row in rows if row.fate == "new"]
                likeness = compare(rest, likeness.sheet, likeness.is_namesake)
            if likeness.is_continued or not self.continued:
                self._carry_on(likeness)
            elif likeness.is_doubtful:
                self.remarks.append(
                    f"Warning: {_rows(likeness.repeats)} counted as new, though {likeness.sheet} has the like."
                )

    def _carry_on(self, likeness: Likeness) -> None:
        self.continued.append(likeness.sheet)
        self.remarks.append(f"This continues {likeness.sheet}. If all its games are new ones, use --new.")
        if (vanished := carry_on(likeness)) and likeness.is_namesake:
            numbers = [each.step.number for each in vanished]
            self.remarks.append(
                f"Warning: the sheet no longer has the row of entry {some(numbers)}, which still counts. "
                f'To strike one out: campaign correct {numbers[0]} --void --reason "gone from the sheet"'
            )

    def _place(self, rows: list[Row]) -> tuple[TypedGames, dict[Row, Recorded]]:
        Rounds(self.past, self.session.state.rules.calendar.turns).assign(rows, self.continued)
        typed = TypedGames(self.past.typed, self.now)
        typed.claim(rows)
        return typed, typed.in_doubt(rows)

    def _change(self, row: Row, recorded: Recorded) -> str:
        number, then = recorded.step.number, recorded.versions[0]
        line = order_line(row.order, Names(), date=row.game.date if row.game.date != then.date else None)
        remedy = f'campaign correct {number} {quote(line)} --reason "the sheet changed"'
        if row.game.round and then.round and key(row.game.round) != key(then.round):
            remedy = f'campaign correct {number} --void --reason "another round", then import it again'
        return (
            f"Warning: row {row.result.row} has changed since entry {number} recorded it, "
            f"and was not counted again. If the sheet is right: {remedy}"
        )

    def _record(self, rows: list[Row], joining: list[str], progress: Progress) -> None:
        sheet = self._identity()
        fresh = sorted((row for row in rows if row.fate == "new"), key=lambda row: row.turn or (0, 0))
        past = [row for row in fresh if row.turn and row.turn < self.now]
        late = [
            Correction(row.recorded.step.number, action, self._request(row, sheet), self._reason(row))
            for row in rows
            if row.recorded and (action := "replace" if row.fate == "late" else self._link(row))
        ]
        waiting = dict.fromkeys(joining)
        for row in past:
            late += self._put_back(row, sheet, waiting)
        jobs: list[tuple[str, Job]] = [
            (f"{self.sheet.path}, {name}", structs.replace(self.defaults, order=Join(name))) for name in waiting
        ]
        if late:
            self._bring_in(late, sheet)
        for row in (row for row in fresh if not row.turn or row.turn >= self.now):
            jobs.append(
                (self.sheet.place(row.result.row), partial(self._play, row.turn, self._request(row, sheet)))
            )
        try:
            run_all(self.session, progress(jobs))
        except Problems as problems:
            problems.hint += f" Of {counted(len(rows), 'row')}, {len(problems.errors)} refused."
            raise

    def _link(self, row: Row) -> Literal["match"] | None:
        """Nothing else would tell the next import that the row has been seen."""
        return "match" if row in self.matched else None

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
                edits.append(Correction(after, "add", structs.replace(self.defaults, order=Join(name)), reason))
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

    def _play(self, turn: Turn | None, request: Request, session: Session) -> None:
        while turn and turn > (now := (session.state.calendar.season, session.state.calendar.turn)):
            if session.state.calendar.ending:
                raise Refused(
                    f"the campaign ends before {TurnPoint(*turn)} (rule C2).", "Check the row's turn."
                )
            session.submit(structs.replace(self.defaults, order=EndSeason() if turn[0] > now[0] else EndTurn()))
        session.submit(request)

    def _identity(self) -> SheetRow:
        """All of a row's source that says which sheet it is in."""
        name, tab = self.name, self.sheet.tab and one_line(self.sheet.tab)
        if self.continued:
            first = next(
                (each for each in self.continued if each.is_called(name, tab)), self.continued[0]
            ).first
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
        note, day = result.note or self.defaults.note, result.date or self.defaults.date
        return structs.replace(self.defaults, order=order, note=note, date=day, source=source)

    def _reason(self, row: Row) -> str:
        return f"row {row.result.row} of {self.name}"

    def _account(self, rows: list[Row]) -> str:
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


def _order(result: Result, names: SheetNames) -> Battle | Bye:
    problems, lineup = [], []
    for text in result.sides:
        try:
            lineup.append(names.side(text))
        except Refused as error:
            problems.append(error)
    raise_all(problems)
    stand_ins = [f"{other} stood in for {name}" for name, other in map(names.stand_in, result.sides) if other]
    result.note = "; ".join(filter(None, [result.note, *stand_ins])) or None
    players = tuple(player for side in lineup for player in side)
    if len(set(players)) < len(players):
        raise Refused("a player is on two sides (rule C12).", "Name each player once.")
    if result.bye:
        if len(players) > 1:
            raise Refused("a bye is one player's (rule C13).", "Give each of them a row.")
        return Bye(players[0])
    winners = (names.winner(result.winner, result.sides, lineup),) if result.winner else result.winners
    absent = [
        at for at in range(len(lineup)) if at in result.forfeits or (result.forfeited and at not in winners)
    ]
    return Battle(
        players,
        tuple(lineup[at][0] for at in winners),
        result.draw,
        not result.played,
        result.score,
        forfeit=tuple(lineup[at][0] for at in absent),
        lost=result.lost,
        teams=tuple(map(len, lineup)) if len(players) > len(lineup) else (),
    )


def _players(order: Battle | Bye) -> tuple[str, ...]:
    return (order.player,) if isinstance(order, Bye) else order.sides


def _rows(rows: Iterable[Row]) -> str:
    numbers = sorted(row.result.row for row in rows)
    return f"row{'s' * (len(numbers) > 1)} {some(numbers)}"
