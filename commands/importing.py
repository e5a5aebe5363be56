"""Importing a sheet of results, once or again after it has grown."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct, structs

from commands.batches import Job, run_all
from commands.readers.results import Result
from commands.readers.sheets import Sheet
from commands.requests import Correction, Request
from commands.session import Session
from commands.sheet_names import SheetNames
from ledger.entries import SheetRow
from ledger.errors import LedgerError, Refused, raise_all
from ledger.events.core import Joined, Renamed, TurnStarted
from ledger.orders.core import Battle, EndSeason, EndTurn, Join
from ledger.text import counted, key
from projections.folds.cast import Cast
from projections.lines import order_line, quote
from projections.points import TurnPoint, turn_stop

UNPLAYED = "unplayed"
Track = Callable[[list[tuple[str, Job]]], Iterable[tuple[str, Job]]]


class Known(Struct):
    """A row that an earlier import recorded."""

    entry: int
    season: int
    source: SheetRow
    sides: frozenset[str]  # by today's names
    open: bool  # it stands, still unplayed


class Game(Struct):
    result: Result
    order: Battle
    known: Known | None = None

    @property
    def round(self) -> str | None:
        season, turn = self.result.season, self.result.turn
        return None if turn is None else f"S{season}T{turn}" if season else str(turn)

    @property
    def outcome(self) -> str:
        """The result in a form that outlives a rename: the winner's position among the sides."""
        order = self.order
        won = f"{order.sides.index(order.winner[0]) + 1} won" if order.winner else "draw" if order.draw else ""
        return " ".join(filter(None, [won, order.score])) or UNPLAYED


class Import:
    def __init__(self, session: Session, sheet: Sheet, defaults: Request, remarks: list[str]) -> None:
        self.session, self.sheet, self.defaults, self.remarks = session, sheet, defaults, remarks
        self.known: list[Known] = []
        self.former: dict[str, str] = {}
        state, season = session.state, 1
        for step in session.history.steps():
            if step.source and not (step.struck and step.number in session.history.undone):
                sides = frozenset(map(state.name, step.source.sides))
                still_open = not step.struck and isinstance(step.order, Battle) and step.order.unplayed
                self.known.append(Known(step.number, season, step.source, sides, still_open))
            for event in () if step.struck else step.events:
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
        raise_all(errors[:50], "Nothing was recorded.")
        self.remarks += names.remarks
        self._recognise(games)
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

    def _game(self, result: Result, names: SheetNames) -> Game:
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
        return Game(result, Battle(tuple(sides), winner, result.draw, not result.played, result.score))

    def _recognise(self, games: list[Game]) -> None:
        """Pairs rows with earlier imports, by the surest likeness first. Each is paired once."""
        sheet, season = key(self.sheet.path.name), self.session.state.calendar.season

        def related(game: Game, known: Known) -> bool:
            day, then = game.result.date, known.source.date
            if day and then and day != then:
                return known.season == season and game.round is not None
            return known.season == season or key(known.source.sheet) == sheet or bool(day and then)

        likenesses: list[tuple[Callable[[Game], object], Callable[[Known], object]]] = [
            (lambda game: (game.round, frozenset(game.order.sides), game.result.date, game.outcome),
             lambda known: (known.source.round, known.sides, known.source.date, known.source.result)),
            (lambda game: (game.round, frozenset(game.order.sides), game.result.date),
             lambda known: (known.source.round, known.sides, known.source.date)),
            (lambda game: (game.round, frozenset(game.order.sides)),
             lambda known: (known.source.round, known.sides)),
            # The same sheet, where an old row has gone and another has come: its turn or a side was edited.
            (lambda game: (sheet, frozenset(game.order.sides), game.result.date, game.outcome),
             lambda known: (key(known.source.sheet), known.sides, known.source.date, known.source.result)),
            (lambda game: (sheet, game.round, game.result.row, game.result.date),
             lambda known: (key(known.source.sheet), known.source.round, known.source.row, known.source.date)),
        ]  # fmt: skip
        unpaired = {known.entry: known for known in self.known}
        for index, (of_game, of_known) in enumerate(likenesses):
            if index == 3 and not any(game.known for game in games):
                break  # nothing in common: this is another sheet under the same name
            alike: dict[object, list[Known]] = {}
            for known in unpaired.values():
                alike.setdefault(of_known(known), []).append(known)
            for game in (each for each in games if not each.known):
                candidates = alike.get(of_game(game), [])
                if found := next((each for each in candidates if related(game, each)), None):
                    candidates.remove(found)
                    game.known = unpaired.pop(found.entry)

    def _calendar(self, games: list[Game]) -> Callable[[Game], tuple[int, int] | None]:
        """Turn numbers count within the season; if any runs past its length, all count from the start."""
        state = self.session.state
        length = state.rules.calendar.turns
        running = length is not None and any((game.result.turn or 0) > length for game in games)
        season = next((game.known.season for game in games if game.known), state.calendar.season)

        def turn_of(game: Game) -> tuple[int, int] | None:
            turn = game.result.turn
            if turn and length and running and not game.result.season:
                return (turn - 1) // length + 1, (turn - 1) % length + 1
            return (game.result.season or season, turn) if turn else None

        return turn_of

    def _record(self, game: Game, turn: tuple[int, int] | None, session: Session) -> None:
        ids = {sheet.name: sheet.id for sheet in session.state.players.sheets.values()}
        result, known = game.result, game.known
        sides = tuple(ids.get(side, side) for side in game.order.sides)
        source = SheetRow(self.sheet.path.name, result.row, sides, game.outcome, game.round, result.date)
        note, day = result.note or self.defaults.note, result.date or self.defaults.date
        request = structs.replace(self.defaults, order=game.order, note=note, date=day, source=source)
        reason = f"row {result.row} of {self.sheet.path.name}"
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

    def _report_change(self, game: Game, known: Known) -> None:
        step = self.session.history.step(known.entry)
        line = order_line(game.order, Cast())
        if known.source.round == game.round and order_line(step.order, self.session.state.cast) == line:
            return  # the referee has already corrected it
        self.remarks.append(
            f"Warning: row {game.result.row} has changed since entry {known.entry} recorded it, "
            "and was not counted again. If the sheet is right: "
            f'campaign correct {known.entry} {quote(line)} --reason "the sheet changed"'
        )
