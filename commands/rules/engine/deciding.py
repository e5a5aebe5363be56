"""What a decider may yield."""

from collections.abc import Callable, Generator
from typing import Any, Literal, TypeVar

from msgspec import Struct

from ledger.boards.dice import Dice
from ledger.errors import BadInput
from ledger.schema.core.events import BattleFought
from ledger.schema.core.settings import Row
from ledger.schema.house.settings import Occasion
from ledger.schema.ids import PlayerId, TileId, UnitId
from ledger.schema.records import Event, Order
from ledger.words.language import tr, trc
from projections.state.campaign import State
from projections.views.core.lines import shell_line


class Breach(Struct):
    """A broken rule. The driver decides whether it refuses the order, becomes a ruling or is waived."""

    rule: str
    message: str
    hint: str = ""
    # "go": only about whose go it is. "owed": something is owed in a phase that the order closes.
    kind: Literal["rule", "go", "owed"] = "rule"
    shows_roll: bool = False  # its words give away an earlier roll
    too_late: bool = False  # its go won't come again

    def cited(self) -> str:
        return tr("{message} (rule {rule}).", message=self.message, rule=self.rule)


class RollCall(Struct):
    key: str
    dice: Dice
    player: PlayerId | None = None
    purpose: str | None = None
    rule: str | None = None  # the club's own, that calls for it
    about: str | None = None

    def __str__(self) -> str:
        return (
            trc("a roll that is called for", "{dice} for {purpose}", dice=self.dice, purpose=self.purpose)
            if self.purpose
            else str(self.dice)
        )


class Throw(Struct):
    total: int | None  # none: nobody made the roll
    fresh: bool  # the ledger has only now rolled it, so it can't be refused or rolled again


class Amended(Struct):
    """The order as it is to be stored, where that isn't quite what was asked."""

    order: Order


class Caution(Struct):
    """Breaks no rule, but the referee should know: a warning in the answer."""

    message: str


class Signal(Struct):
    """A moment at which a club's own rules may act. They have done so when the decider goes on."""


class CalendarMoved(Signal):
    """A turn or a season starts or ends."""

    occasion: Occasion


class Challenging(Signal):
    sides: tuple[PlayerId, ...]
    tile: TileId | None
    challengers: tuple[PlayerId, ...]


class Fighting(Signal):
    """A result, after its own consequences."""

    fought: BattleFought
    tile: TileId | None = None
    challengers: tuple[PlayerId, ...] = ()


class RowReached(Signal):
    """A roll has fallen on this row of a table."""

    table: str
    row: Row
    key: str  # of the roll
    player: PlayerId
    tile: TileId | None = None
    unit: UnitId | None = None


class Effort(Struct):
    """Asks to run one effect of a house rule, as an order may run only so many (H9). The answer is a bool."""

    of_trigger: bool  # then too many are a breach, since a ruling must be able to end the turn


class Subtask(Struct):
    """Has the driver run part of a decision, so that its events needn't climb through every `yield from`."""

    decision: "Decision"


class Passed(Struct):
    """A house rule has got past one of its tests. Nothing is stored: it tells a trial why a rule never ran."""

    rule: str
    test: str  # "on", "if", "ran", or an item of its `do` that has an `if`


Yielded = Event | Breach | RollCall | Amended | Caution | Signal | Effort | Passed | Subtask
Answer = TypeVar("Answer")
Deciding = Generator[Yielded, Any, Answer]  # a part of a decision, which gives an answer to the rest
Decision = Deciding[None]

Decider = Callable[[State, Any], Decision]  # takes one type of order


def throw(call: RollCall) -> Deciding[Throw]:
    result: Throw = yield call
    return result


def command(state: State, order: Order) -> str:
    """An order as a hint shows it."""
    return f"campaign {shell_line(order, state.names)}"


def exactly_one(hint: str, *given: object) -> None:
    if sum(map(bool, given)) != 1:
        raise BadInput(tr("Give one result.") if any(given) else tr("The result is missing."), hint)
