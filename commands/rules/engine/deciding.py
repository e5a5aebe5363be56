"""Define everything that a decider may yield to the driver."""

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
    """A breach is a broken rule, which may refuse the order, become a ruling or be waived."""

    rule: str
    message: str
    hint: str = ""
    # "go": only about whose go it is, to play or to be paired.
    # "owed": something is owed in a phase that the order closes.
    kind: Literal["rule", "go", "owed"] = "rule"
    shows_roll: bool = False  # its words give away an earlier roll
    too_late: bool = False  # its go won't come again

    def cited(self) -> str:
        return tr("{message} (rule {rule}).", message=self.message, rule=self.rule)


class RollCall(Struct):
    """A decider yields this to ask for a roll of dice, and gets a `Throw` back."""

    key: str
    dice: Dice
    player: PlayerId | None = None
    purpose: str | None = None
    rule: str | None = None  # the club's own, that calls for it
    about: str | None = None

    def __str__(self) -> str:
        if not self.purpose:
            return str(self.dice)
        return trc("a roll that is called for", "{dice} for {purpose}", dice=self.dice, purpose=self.purpose)


class Throw(Struct):
    total: int | None  # none: nobody made the roll
    fresh: bool  # the ledger has only now rolled it, so it can't be refused or rolled again
    faces: tuple[int, ...] = ()


class Amended(Struct):
    """A decider yields this when the order to be stored differs from the one that was given."""

    order: Order


class Caution(Struct):
    """A caution warns the referee of something that breaks no rule."""

    message: str


class Signal(Struct):
    """A signal marks a moment at which a club's own rules may act. They do so before the decider goes on."""


class CalendarMoved(Signal):
    """A turn or a season starts or ends."""

    occasion: Occasion


class ChallengeMade(Signal):
    """A challenge has been made."""

    sides: tuple[PlayerId, ...]
    tile: TileId | None
    challengers: tuple[PlayerId, ...]


class ResultRecorded(Signal):
    """A result has been recorded, and its own consequences have been applied."""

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


class EffectRequest(Struct):
    """A house rule asks whether it may run one more effect (H9), and gets a bool back."""

    of_trigger: bool  # then too many are a breach, since a ruling must be able to end the turn


class Subtask(Struct):
    """The driver runs this part of a decision, so its events needn't climb through every `yield from`."""

    decision: "Decision"


class ConditionMet(Struct):
    """A house rule has got past one of its tests. Nothing is stored: it tells a trial why a rule never ran."""

    rule: str
    test: str  # "on", "if", "ran", or an item of its `do` that has an `if`


Yielded = Event | Breach | RollCall | Amended | Caution | Signal | EffectRequest | ConditionMet | Subtask
Answer = TypeVar("Answer")
Deciding = Generator[Yielded, Any, Answer]  # a part of a decision, which gives an answer to the rest
Decision = Deciding[None]

Decider = Callable[[State, Any], Decision]  # takes one type of order


def throw(call: RollCall) -> Deciding[Throw]:
    """Ask the driver for a roll, and return how it fell."""
    result: Throw = yield call
    return result


def command(state: State, order: Order) -> str:
    """Write an order as the command that a hint shows."""
    return f"campaign {shell_line(order, state.names)}"


def exactly_one(hint: str, *given: object) -> None:
    """Raise an error unless exactly one kind of result is given."""
    if sum(map(bool, given)) != 1:
        raise BadInput(tr("Give one result.") if any(given) else tr("The result is missing."), hint)
