"""Importing a sheet of results, once or again after it has grown."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import structs

from commands.batches import Job, run_all
from commands.readers.results import Result
from commands.readers.sheets import Sheet
from commands.requests import Correction, Request
from commands.session import Session
from commands.sheet_names import SheetNames
from commands.sheet_rows import Known, SheetGame, recognise
from ledger import limits
from ledger.entries import SheetRow
from ledger.errors import LedgerError, Refused, raise_all
from ledger.events.core import Joined, Renamed, TurnStarted
from ledger.orders.core import Battle, EndSeason, EndTurn, Join
from ledger.text import counted, one_line
from projections.folds.cast import Cast
from projections.lines import order_line, quote
from projections.points import TurnPoint, turn_stop

Track = Callable[[list[tuple[str, Job]]], Iterable[tuple[str, Job]]]


class Import:
    def __init__(self, session: Session, sheet: Sheet, defaults: Request, remarks: list[str]) -> None:
        self.session, self.sheet, self.defaults, self.remarks = session, sheet, defaults, remarks
        self.name = one_line(sheet.path.name)
        self.known: list[Known] = []
        self.former: dict[str, str] = {}
        state, season = session.state, 1
        for step in session.history.steps():
            if step.source and not (step.struck and step.number in session.history.undone):
                sides = frozenset(map(state.name, step.source.sides))
                still_open = not step.struck and isinstance(step.order, Battle) and step.order.unplayed
                self.known.append(Known(step.number, season, step.source, sides, still_open))
            for event in step.standing_events:
                if isinstance(event, TurnStarted):
                    season = event.season
                elif isinstance(event, Joined | Renamed):
                    self.former[event.name] = event.player

    def run(self, results: list[Result], errors: list[LedgerError], join: bool, track: Track) -> None:
        names = SheetNames(
            self.session.state, self.former, (side for each in results for side in each.sides), join
        )
        games = []
        for result in results:
            try:
                games.append(self._game(result, names))
            except LedgerError as error:
                errors.append(error.at(self.sheet.place(result.row)))
        raise_all(errors[: limits.ERRORS], "Nothing was recorded.")
        self.remarks += names.remarks
        recognise(games, self.known, self.name, self.session.state.calendar.season)
        turn_of = self._calendar(games)
        jobs: list[tuple[str, Job]] = [
            (f"{self.sheet.path}, {name}", structs.replace(self.defaults, order=Join(name)))
            for name in names.joining
        ]
        for game in sorted(games, key=lambda each: turn_of(each) or (0, 0)):
            jobs.append((self.sheet.place(game.result.row), partial(self._record, game, turn_of(game))))
        run_all(self.session, track(jobs))
        old = sum(game.known is not None for game in games)
        self.remarks.append(
            f"{counted(len(games), 'row')} read: {len(games) - old} new, {old} imported before."
        )

    def _game(self, result: Result, names: SheetNames) -> SheetGame:
        problems, sides = [], []
        for text in result.sides:
            try:
                sides.append(names.player(text))
            except LedgerError as error:
                problems.append(error)
        raise_all(problems)
        winner = (names.winner(result.winner, result.sides, tuple(sides)),) if result.winner else ()
        stand_ins = [
            f"{other} stood in for {name}" for name, other in map(names.stand_in, result.sides) if other
        ]
        result.note = "; ".join(filter(None, [result.note, *stand_ins])) or None
        return SheetGame(result, Battle(tuple(sides), winner, result.draw, not result.played, result.score))

    def _calendar(self, games: list[SheetGame]) -> Callable[[SheetGame], tuple[int, int] | None]:
        """Turn numbers count within the season; if any runs past its length, all count from the start."""
        state = self.session.state
        length = state.rules.calendar.turns
        running = length is not None and any((game.result.turn or 0) > length for game in games)
        season = next((game.known.season for game in games if game.known), state.calendar.season)

        def turn_of(game: SheetGame) -> tuple[int, int] | None:
            turn = game.result.turn
            if turn and length and running and not game.result.season:
                return (turn - 1) // length + 1, (turn - 1) % length + 1
            return (game.result.season or season, turn) if turn else None

        return turn_of

    def _record(self, game: SheetGame, turn: tuple[int, int] | None, session: Session) -> None:
        ids = {sheet.name: sheet.id for sheet in session.state.players.sheets.values()}
        result, known = game.result, game.known
        sides = tuple(ids.get(side, side) for side in game.order.sides)
        source = SheetRow(self.name, result.row, sides, game.outcome, game.round, result.date)
        note, day = result.note or self.defaults.note, result.date or self.defaults.date
        request = structs.replace(self.defaults, order=game.order, note=note, date=day, source=source)
        reason = f"row {result.row} of {self.name}"
        if known:
            if known.open and result.played and set(known.source.sides) == set(sides):
                session.submit(
                    Request(Correction(known.entry, "replace", request, f"the result came in, in {reason}"))
                )
            elif (known.source.sides, known.source.result, known.source.round) != (
                sides,
                source.result,
                source.round,
            ):
                self._report_change(game, known)
            return
        if turn and turn < (session.state.calendar.season, session.state.calendar.turn):
            after = session.history.timeline[turn_stop(session.history, TurnPoint(*turn)) - 1]
            session.submit(
                Request(Correction(self._correctable(after), "add", request, f"it came in late, in {reason}"))
            )
            return
        while turn and turn > (now := (session.state.calendar.season, session.state.calendar.turn)):
            if session.state.calendar.ending:
                raise Refused(
                    f"the campaign ends before {TurnPoint(*turn)} (rule C2).", "Check the row's turn."
                )
            session.submit(structs.replace(self.defaults, order=EndSeason() if turn[0] > now[0] else EndTurn()))
        session.submit(request)

    def _correctable(self, number: int) -> int:
        """Nothing can be added after a step of verifiable dice, so the order before it serves."""
        timeline, steps = (
            self.session.history.timeline,
            {each.number for each in self.session.history.dice_steps},
        )
        return next(each for each in timeline[timeline.index(number) :: -1] if each not in steps)

    def _report_change(self, game: SheetGame, known: Known) -> None:
        step = self.session.history.step(known.entry)
        line = order_line(game.order, Cast())
        if known.source.round == game.round and order_line(step.order, self.session.state.cast) == line:
            return  # the referee has already corrected it
        self.remarks.append(
            f"Warning: row {game.result.row} has changed since entry {known.entry} recorded it, "
            "and was not counted again. If the sheet is right: "
            f'campaign correct {known.entry} {quote(line)} --reason "the sheet changed"'
        )
