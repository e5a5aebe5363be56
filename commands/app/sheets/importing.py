"""Import a sheet of results, for the first time or again after it has grown."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from commands.app.corrections import Conflicted
from commands.app.requests import Correction, Request, SheetGame, SheetImport
from commands.app.session import PlacedRequests, Session
from commands.app.sheets.comparing import ImportRow
from commands.app.sheets.games import Turn, result_text, sheet_key, sheet_name
from commands.app.sheets.matching import RowMatcher, row_numbers
from commands.app.sheets.reading import SheetReading
from ledger.errors import Refused
from ledger.schema.core.orders import Battle, Bye, Join
from ledger.schema.entries import SheetRow
from ledger.words.text import counted, key, one_line, quoted
from projections.state.core.game_link import GameLink
from projections.state.moments import TurnPoint


class SheetImporter(SheetReading):
    """Turns a sheet's rows into orders, and into corrections where they belong to past turns."""

    def __init__(self, session: Session, request: Request, work: SheetImport) -> None:
        super().__init__(session, request, work)
        self.name = one_line(work.sheet.path.name)
        self.matcher = RowMatcher(work.sheet, self.past, session.state.rules.calendar.turns)
        self.matcher.match(self.rows, work.answer)
        self.source = self._sheet_source()
        session.remarks += self.matcher.remarks
        self.warn_of_finals([row for row in self.rows if row.status in ("new", "late")])
        self._point_to_fixtures()
        if early := [row for row in self.rows if row.status == "early"]:
            session.remarks.append(
                f"A bye waits for its turn, so import the sheet again for {row_numbers(early)}."
            )

    def _point_to_fixtures(self) -> None:
        """Name `import fixtures` where the sheet, or a part of it, looks like a list of games to come."""
        games = [row for row in self.rows if not row.result.bye]
        has_no_result = games and not any(row.result.played for row in games)
        unplayed = [row for row in games if row.status == "new" and not row.result.played]
        if unplayed and (has_no_result or self.past.fixtures):
            self.session.remarks.append(
                f"Warning: with no result, the games of {row_numbers(unplayed)} count as unplayed. If they are "
                "still to come, `undo` this import's entries and use `campaign import fixtures`."
            )
        elif has_no_result:
            self.session.remarks.append("The sheet has no result. `campaign import fixtures` arranges games.")

    def batches(self) -> Iterator[PlacedRequests]:
        """Yield what is to be recorded. Each batch is worked out once the one before it has been recorded."""
        fresh = sorted((row for row in self.rows if row.status == "new"), key=lambda row: row.turn or (0, 0))
        knockout = {row: None for row in fresh if self._may_be_knockout(row)}
        others = [row for row in fresh if not row.settles and row not in knockout]
        lines = self._record_past(others)
        both = {row.game.sides for row in knockout}
        for row in (row for row in fresh if row.settles):
            # Where two players have a row for their knockout game too, this one must not settle that.
            own = self.matcher.fixtures.fixture_of.get(row) if row.game.sides in both else None
            link = GameLink(frozenset([own.battle]), preferred_only=True) if own else None
            lines.append(self._line(row, None, link))
        coming = [row for row in others if not row.turn or row.turn >= self.past.now]
        yield lines + [self._line(row, row.turn) for row in coming]
        yield from self._knockout_batches(list(knockout))

    def _line(self, row: ImportRow, turn: Turn | None, link: GameLink | None = None) -> tuple[str, Request]:
        game = structs.replace(self._request(row), game=link)
        return self.sheet.place(row.result.row), self.request.part(SheetGame(turn, game))

    def _may_be_knockout(self, row: ImportRow) -> bool:
        began = self.past.knockout_turn
        if not began or row.settles or row.result.bye or not row.result.played:
            return False
        return row.result.is_knockout or not row.turn or row.turn >= began

    def _round_of(self, row: ImportRow) -> int:
        """Find the field of the open knockout game of a row's sides: 2 for the final, and 0 for none."""
        state = self.session.state
        games = state.open_games.between(filter(None, map(state.players.called, _players(row.order))))
        return (games[0].round_of or 0) if games else 0

    def _knockout_batches(self, rows: list[ImportRow]) -> Iterator[PlacedRequests]:
        """Yield the knockout's results round by round, as one round's make the next one's games."""
        while ready := {row.game.sides: row for row in reversed(rows) if self._round_of(row) > 2}:
            yield [self._line(row, None) for row in reversed(ready.values())]
            rows = [row for row in rows if ready.get(row.game.sides) is not row]
        final = [row for row in rows if self._round_of(row)][:1]
        others = [row for row in rows if row not in final]
        for row in (row for row in others if row.result.is_knockout):
            place, name = self.sheet.place(row.result.row), quoted(row.result.round_name or "")
            if not re.match("third|3rd", key(row.result.round_name or "")):
                message = f"its round is {name}, but the knockout has no open game of its sides (rule P5)."
                raise Refused(message, "Nothing was recorded. `campaign fixtures` lists the games.").at(place)
            self.session.remarks.append(
                f"Warning: {place}: {name} is no game of the knockout, and counts in the table."
            )
        # The final ends the campaign, so it goes last.
        lines = [self._line(row, None if row.result.is_knockout else row.turn) for row in others]
        yield lines + [self._line(row, None) for row in final]

    def _record_past(self, fresh: list[ImportRow]) -> PlacedRequests:
        """Record late results, and those of these new rows that belong to past turns. Return the joins left."""
        late = []
        for row in self.rows:
            # A match with a typed game is stored too, or the next import would ask about the row again.
            if row.recorded and (row.status == "late" or row in self.matcher.matched):
                action: Literal["replace", "match"] = "replace" if row.status == "late" else "match"
                entry = row.recorded.step.number
                late.append(Correction(entry, action, self._request(row), self._reason(row)))
        waiting = dict.fromkeys(self.names.joining)
        for row in fresh:
            if row.turn and row.turn < self.past.now:
                late += self._add_to_past(row, waiting)
        lines = [(f"{self.sheet.path}, {name}", self.request.part(Join(name))) for name in waiting]
        try:
            if late:
                self.session.bring_in(late, self.source)
        except Conflicted as error:
            raise Refused(
                f"{self.sheet.path} has a late result that changes what followed. {error}",
                'Record that result by itself first: campaign correct ENTRY "LINE" --conflicts keep --reason …',
            ) from None
        return lines

    def _add_to_past(self, row: ImportRow, joining: dict[str, None]) -> list[Correction]:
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
        return [*edits, Correction(after, "add", self._request(row), reason)]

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

    def _request(self, row: ImportRow) -> Request:
        result, order = row.result, row.order
        source = structs.replace(
            self.source,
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
        statuses = Counter(row.status for row in self.rows)
        late = f" ({counted(statuses['late'], 'late result')})" if statuses["late"] else ""
        typed = f" ({statuses['typed']} typed at the table)" if statuses["typed"] else ""
        new, seen = statuses["new"] + statuses["late"], statuses["seen"] + statuses["typed"]
        text = f"{new} new{late}, {seen} seen before{typed}, {statuses['changed']} changed, 0 refused"
        waiting = statuses["fixture"] + statuses["early"]
        return self.rows_read(f"{text}, {waiting} with no result yet" if waiting else text)


def _players(order: Battle | Bye) -> tuple[str, ...]:
    return (order.player,) if isinstance(order, Bye) else order.sides
