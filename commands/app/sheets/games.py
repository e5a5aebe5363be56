"""Put a sheet's games and the ledger's games into one form, in which they can be compared."""

import re
from contextlib import suppress
from datetime import date as Day
from pathlib import PurePath

from msgspec import Struct

from commands.files.results.cells import numbered_round
from commands.rules.core.battles import result
from ledger.errors import LedgerError
from ledger.schema.core.events import (
    BattleFought,
    ByeGiven,
    ByeResult,
    GameLapsed,
    GameOpened,
    Joined,
    Renamed,
    TurnStarted,
)
from ledger.schema.core.orders import Battle, Bye, Pair
from ledger.schema.entries import SheetRow, Step
from ledger.schema.ids import BattleId, PlayerId, translated
from ledger.storage.history import History
from ledger.words.text import key
from projections.state.core.names import Names

Turn = tuple[int, int]  # season and turn
SideNames = frozenset[str]  # by today's names

FIXTURE = "fixture"  # is stored as the result of a row that only arranged its game

_RESULT = re.compile(
    r"(?:(?P<won>[0-9,]+) won ?|(?P<word>draw|lost|unplayed) ?)?"
    r"(?:(?P<absent>[0-9,]+) forfeit ?)?(?P<score>[0-9.:-]+)?"
)
_BYES: dict[ByeResult | None, str] = {None: "bye", "draw": "bye draw", "loss": "bye loss"}


class GameSummary(Struct, frozen=True):
    """Holds a game's sides, result and time, with its players under today's names."""

    lineup: tuple[SideNames, ...]
    outcome: frozenset[tuple[SideNames, str]]  # empty while it is unplayed
    points: frozenset[tuple[SideNames, float]]
    round: str | None = None
    date: Day | None = None

    @property
    def sides(self) -> frozenset[SideNames]:
        return frozenset(self.lineup)

    def agrees_with(self, other: "GameSummary") -> bool:
        """Tell whether two games have the same outcome, and the same score if both give one."""
        scored = self.points and other.points
        return self.outcome == other.outcome and (not scored or self.points == other.points)


def game_of(order: Battle | Bye, round: str | None = None, day: Day | None = None) -> GameSummary:
    """Turn an order that holds names, and not ids, into a game."""
    if isinstance(order, Bye):
        side = frozenset([order.player])
        return GameSummary((side,), frozenset([(side, _BYES[order.counts_as])]), frozenset(), round, day)
    return _as_fought(result(order, Names({name: name for name in order.sides})), round, day)


def _as_fought(fought: BattleFought, round: str | None, day: Day | None) -> GameSummary:
    lineup = tuple(map(frozenset, fought.lineup))
    marks = ("forfeit" if first in fought.forfeits else fought.result_of(first) for first, *_ in fought.lineup)
    outcome = frozenset((side, mark) for side, mark in zip(lineup, marks, strict=True) if mark)
    return GameSummary(lineup, outcome, frozenset(zip(lineup, fought.points, strict=False)), round, day)


def result_text(order: Battle | Bye) -> str:
    """Write a row's result as it is stored. Sides go by position, so that it outlives a rename."""
    if isinstance(order, Bye):
        return _BYES[order.counts_as]

    def positions(players: tuple[str, ...], word: str) -> str:
        found = [str(at) for at, side in enumerate(order.lineup, 1) if set(side) & set(players)]
        return f"{','.join(found)} {word}" if found else ""

    word = "draw" if order.draw else "lost" if order.lost else positions(order.winner, "won")
    return " ".join(filter(None, [word, positions(order.forfeit, "forfeit"), order.score])) or "unplayed"


def row_order(row: SheetRow, names: tuple[str, ...]) -> Battle | Bye | None:
    """Read back what `result_text` wrote, as an order. Return None for any other text."""
    for counts_as, text in _BYES.items():
        if row.result == text and len(names) == 1:
            return Bye(PlayerId(names[0]), counts_as)
    order, match = Battle(tuple(map(PlayerId, names)), teams=row.teams), _RESULT.fullmatch(row.result)
    if not match or len(order.lineup) < 2 or not all(order.lineup):
        return None
    firsts = {str(at): side[0] for at, side in enumerate(order.lineup, 1)}
    order.winner, order.forfeit = (
        tuple(firsts[at] for at in (match[part] or "").split(",") if at in firsts) for part in ("won", "absent")
    )
    order.draw, order.lost, order.unplayed = (match["word"] == word for word in ("draw", "lost", "unplayed"))
    order.score = match["score"]
    return order


class RecordedGame(Struct, eq=False):
    """Holds a game of the ledger, both as it stands and as its sheet had it."""

    step: Step
    turn: Turn
    game: GameSummary | None  # as it stands; none if it was struck out
    told: GameSummary | None = None  # as its sheet had it
    settled_fixture: bool = False  # so its turn needn't be its round's

    @property
    def versions(self) -> list[GameSummary]:
        """List the game as it stands, and then as its sheet had it, if that differs."""
        return list(dict.fromkeys(filter(None, (self.game, self.told))))

    @property
    def is_open(self) -> bool:
        return self.game is not None and not self.game.outcome


class ArrangedGame(Struct, eq=False):
    """Holds a fixture that the ledger has or once had, with what became of it."""

    battle: BattleId
    step: Step
    turn: Turn  # in which it is due
    sides: frozenset[SideNames]
    is_knockout: bool
    is_dropped: bool
    played: RecordedGame | None = None

    @property
    def is_open(self) -> bool:
        return not (self.played or self.is_dropped)

    @property
    def round_name(self) -> str | None:
        """Return the round that its sheet gave it, unless that is a number."""
        name = self.step.source.round if self.step.source else None
        return None if not name or numbered_round(name) else name


def sheet_name(file: str) -> str:
    """Reduce a file's name to its stem, without the " (1)" that a second download adds."""
    return re.sub(r" ?\([0-9]{1,3}\)$", "", key(PurePath(file).stem))


def sheet_key(row: SheetRow) -> tuple[str, str]:
    return sheet_name(row.sheet), key(row.tab or "")


class EarlierSheet(Struct, eq=False):
    """Holds the games that were imported from one sheet."""

    first: SheetRow
    games: list[RecordedGame] = []  # in the order of their rows
    names: set[str] = set()
    latest: int = 0  # the last entry that it gave

    def is_called(self, file: str, tab: str | None) -> bool:
        """Tell whether this sheet had that name. A workbook's only tab has no name, and so fits any tab."""
        is_other_tab = tab and self.first.tab and key(tab) != key(self.first.tab)
        return sheet_name(file) in self.names and not is_other_tab

    def __str__(self) -> str:
        return self.first.sheet + (f", tab {self.first.tab}" if self.first.tab else "")


class ImportHistory:
    """Gathers from the log what an import needs: turns, joins, fixtures, typed games and earlier sheets."""

    def __init__(self, history: History, names: Names) -> None:
        self.turns: list[Turn] = [(1, 1)]
        self.last_orders: dict[Turn, int] = {}  # that something can be added after
        self.joins: dict[str, tuple[int, Turn]] = {}  # by today's names
        self.former: dict[str, PlayerId] = {}  # every name that a player has had, with their id
        self.typed: list[RecordedGame] = []
        self.fixtures: dict[BattleId, ArrangedGame] = {}
        self.knockout_turn: Turn | None = None  # in which a knockout began
        self._names, self._sheets = names, dict[object, EarlierSheet]()
        dice_steps = {each.number for each in history.dice_steps}
        latest = 1
        for step in history.steps():
            if not (step.struck and step.number in history.undone):
                self._take_fixtures(step, self._take_game(step))
            for event in step.standing_events:
                if isinstance(event, TurnStarted):
                    self.last_orders[self.turns[-1]] = latest
                    self.turns.append((event.season, event.turn))
                elif isinstance(event, Joined | Renamed):
                    self.former[event.name] = event.player
                    self.joins.setdefault(names.player(event.player), (step.number, self.turns[-1]))
            latest = latest if step.number in dice_steps else step.number
        self.now = self.turns[-1]
        self.sheets = sorted(self._sheets.values(), key=lambda sheet: -sheet.latest)
        for sheet in self.sheets:
            sheet.games.sort(key=lambda each: (each.step.source and each.step.source.row, -each.step.number))

    def _take_fixtures(self, step: Step, recorded: RecordedGame | None) -> None:
        """Note the fixtures that an entry arranges, settles or drops. A row that was struck out stays out."""
        for event in step.events if isinstance(step.order, Pair) and step.source else step.standing_events:
            if isinstance(event, GameOpened) and event.turn:
                sides = frozenset(frozenset([self._names.player(side)]) for side in event.sides)
                due, is_knockout = (self.turns[-1][0], event.turn), event.round_of is not None
                fixture = ArrangedGame(event.battle, step, due, sides, is_knockout, is_dropped=step.struck)
                self.fixtures[event.battle] = fixture
                self.knockout_turn = self.knockout_turn or (due if is_knockout else None)
            elif isinstance(event, GameLapsed) and event.battle in self.fixtures:
                self.fixtures[event.battle].is_dropped = True
            elif isinstance(event, BattleFought) and recorded and event.battle in self.fixtures:
                self.fixtures[event.battle].played, recorded.settled_fixture = recorded, True

    def _take_game(self, step: Step) -> RecordedGame | None:
        row = step.source
        if isinstance(step.order, Pair) and not row:  # a Swiss round has a bye for each odd group
            byes = (event for event in step.standing_events if isinstance(event, ByeGiven))
            self.typed += [RecordedGame(step, self.turns[-1], self._bye(each, None, step.day)) for each in byes]
        game = self._standing(step, row.round if row else None, step.date if row else step.day)
        if row is None or row.result == FIXTURE:
            if game:
                self.typed.append(RecordedGame(step, self.turns[-1], game))
            return self.typed[-1] if game else None
        order = row_order(row, tuple(self._names.player(PlayerId(side)) for side in row.sides))
        told = None
        with suppress(LedgerError):  # a --source that was edited
            told = game_of(order, row.round, row.date) if order else None
        sheet = self._sheets.setdefault((sheet_key(row), row.nth), EarlierSheet(row))
        sheet.games.append(RecordedGame(step, self.turns[-1], game, told))
        sheet.names.add(sheet_name(row.file or row.sheet))
        sheet.latest = max(sheet.latest, step.number)
        return sheet.games[-1]

    def _bye(self, event: ByeGiven, round: str | None, day: Day | None) -> GameSummary:
        return game_of(Bye(PlayerId(self._names.player(event.player)), event.counts_as), round, day)

    def _standing(self, step: Step, round: str | None, day: Day | None) -> GameSummary | None:
        """Return the game that an entry holds after any corrections."""
        for event in step.standing_events if isinstance(step.order, Battle | Bye) else ():
            if isinstance(event, ByeGiven):
                return self._bye(event, round, day)
            if isinstance(event, BattleFought) and isinstance(step.order, Battle):
                fought = translated(event, self._names.label)
                fought.sides = fought.sides[: len(step.order.sides)]  # a row names two sides of three
                return _as_fought(fought, round, day)
        return None
