"""Describes what a referee asks to have recorded, as plain data."""

from collections.abc import Callable, Sequence
from datetime import date as Day
from datetime import datetime
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, structs

from commands.files.text import InputFiles
from commands.rules.core.naming import find_player
from ledger.errors import BadInput, LedgerError
from ledger.schema.core.events import CorrectionKind
from ledger.schema.core.orders import ChangeRules, ImportDice, Join, New
from ledger.schema.entries import Sent, SheetRow
from ledger.schema.ids import PlayerId
from ledger.schema.land.orders import ChangeMap
from ledger.schema.land.picture import Picture
from ledger.schema.records import Order
from ledger.storage.history import History
from ledger.words.dates import DateOrder
from ledger.words.text import quoted
from projections.state.campaign import State
from projections.state.core.game_link import GameLink

if TYPE_CHECKING:  # the readers are slow to import
    from commands.files.chat.messages import Chat
    from commands.files.dice_logs import DiceLog
    from commands.files.maps.markup import Dot
    from commands.files.results.result import Result, ResultSheet

Conflicts = Literal["keep", "void"]
KEEPABLE = ("tracks", "units", "land")


class Request(Struct):
    """An order as it was typed, or a file of them, with the options that every recording command takes."""

    order: "Work"
    note: str | None = None
    date: Day | None = None
    force: str | None = None
    force_if_needed: str | None = None  # a whole file's --force: a ruling only where a rule is broken
    source: SheetRow | None = None  # with names, as the order has
    sent: tuple[Sent, ...] = ()  # likewise
    game: GameLink | None = None  # where an exported line would not find its own game (C20)

    @property
    def is_single(self) -> bool:
        return isinstance(self.order, SingleOrder)

    @property
    def starts(self) -> str | None:
        """Return the campaign's name, if the first order is `new`."""
        if isinstance(self.order, Batch):
            return self.order.lines[0][1].starts
        first = self.order.opening if isinstance(self.order, NextYear) else self.order
        return first.name if isinstance(first, New) else None

    def part(self, order: "Work") -> "Request":
        """Make the request for one of a file's orders, with the options that the file was given."""
        reason = self.force or self.force_if_needed
        return structs.replace(self, order=order, force=None, force_if_needed=reason)

    def typed_order(self, state: State) -> Order:
        work = self.order
        if isinstance(work, RulesChange):
            from commands.files.rules_files import rule_changes

            return ChangeRules(rule_changes(state.rules, work.file, work.settings, work.inputs), work.reason)
        if isinstance(work, MapChange):
            from commands.files.maps.markup import renames_in

            return structs.replace(work.order, renames=renames_in(work.dots, state.land) | work.order.renames)
        if isinstance(work, DiceImport):  # as a correction's line, which has one log
            return work.order_for(work.logs[0], state, alone=True)
        assert isinstance(work, Order)
        return work


class Correction(Struct):
    target: int
    action: CorrectionKind
    line: Request | None
    reason: str | None  # only a dry run may leave it out
    conflicts: Conflicts | None = None
    revive: bool = False
    moved: int | None = None  # the later entry that goes after the target


class MapChange(Struct):
    """A map from the page of `draw-map`. What it renames depends on the regions' names when it is judged."""

    order: ChangeMap
    dots: "tuple[Dot, ...]"
    drawn_on: str | None  # the data URL of the campaign's picture, as the page had it

    def warnings(self, picture: Picture | None) -> list[str]:
        """Warn if the campaign's picture is no longer the one on which these regions were placed."""
        if self.order.picture or not picture or self.drawn_on in (None, picture.data_url):
            return []
        return [
            "Warning: this save was drawn on an earlier picture, so its regions may not line up with the "
            "present one. To bring that picture back too, `undo`, and give the line again with "
            "--picture and the save's name."
        ]


class RulesChange(Struct):
    """A change of rules as it was typed. Its effect depends on the rules in force when it is judged."""

    file: str | None
    settings: Sequence[str]
    inputs: InputFiles
    reason: str


class Batch(Struct):
    lines: list[tuple[str, Request]]  # each with its place in its file


class Joins(Struct):
    """Several players who join in one line, with an entry each."""

    orders: list[Join]


class NextYear(Struct):
    """A `new` that an old campaign's players follow, with whatever else is kept of it (Y1)."""

    opening: New
    history: History  # of the old campaign
    state: State
    keep: Sequence[str]  # of KEEPABLE


class SheetImport(Struct):
    sheet: "ResultSheet"
    results: "list[Result]"
    errors: list[LedgerError]  # of the rows that couldn't be read
    join: bool
    answer: Literal["new", "again"] | None  # to the question that a file can't settle
    fixtures: bool = False  # its games are to be arranged, and its results left alone


class SheetGame(Struct):
    """A sheet's game, to be recorded once the calendar has moved on to its turn."""

    turn: tuple[int, int] | None
    game: Request


class DiceImport(Struct):
    logs: "list[DiceLog]"
    name: str
    player: PlayerId | None
    all_new: bool

    def order_for(self, log: "DiceLog", state: State, alone: bool) -> ImportDice:
        """Make the order that imports a log. Its column's header names the log, and may name its player."""
        named = state.players.called(log.label) if log.label else None
        if named and self.player and named != find_player(state, self.player):
            message = f"The column {quoted(log.column or '')} is a player's, and --player names another."
            raise BadInput(message, "Leave out --player.")
        owner = PlayerId(state.name(named)) if named else self.player
        name = self.name if alone or not log.column else f"{self.name}, {log.column}"
        return ImportDice(name, log.die, log.faces, owner)


class ChatImport(Struct):
    chats: list["Chat"]
    since: datetime | None
    trust_results: bool
    dates: DateOrder | None = None  # how to read a date in an order
    lang: str | None = None  # of the answer
    for_player: str | None = None  # who is told why their secret orders were refused
    discord: list[str] = []  # what the bot is to add to `chats`: channels' ids, or "private"


class Advance(ChatImport):
    """A request to play any chats, and to do all else that needs nobody's choice (T2)."""

    close: bool = False  # the deadline has passed
    service: str | None = None  # whose markup the post is written in
    send: bool = False


class OwedActions(Struct):
    """A request to do every owed action that needs no choice."""


SingleOrder = Order | RulesChange | MapChange | Correction
LineParser = Callable[[list[str], InputFiles], Request]  # reads the words of one order
Work = SingleOrder | OwedActions | Joins | NextYear | Batch | SheetImport | SheetGame | DiceImport | ChatImport
