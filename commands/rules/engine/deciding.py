"""What a decider may yield, and how it signs up for an order."""

from collections.abc import Callable, Generator
from typing import Any, Literal, TypeVar

from msgspec import Struct

from ledger.boards.dice import Dice
from ledger.schema.ids import PlayerId
from ledger.schema.records import Event, Order
from projections.core.lines import order_line
from projections.state import State


class Breach(Struct):
    """A broken rule. The driver decides whether it refuses the order, becomes a ruling or is waived."""

    rule: str
    message: str
    hint: str = ""
    # "go": only about whose go it is. "owed": something is owed in a phase that the order closes.
    kind: Literal["rule", "go", "owed"] = "rule"
    shows_roll: bool = False  # its words give away an earlier roll


class RollCall(Struct):
    key: str
    dice: Dice
    player: PlayerId | None = None
    purpose: str | None = None
    others: tuple[str, ...] = ()  # keys that the same order may still call for


class Throw(Struct):
    total: int | None  # none: nobody made the roll
    fresh: bool  # the ledger has only now rolled it, so it can't be refused or rolled again


class Amended(Struct):
    """The order as it is to be stored, where that isn't quite what was asked."""

    order: Order


Yielded = Event | Breach | RollCall | Amended
Decision = Generator[Yielded, Any, None]

AnOrder = TypeVar("AnOrder", bound=Order)
Decider = Callable[[State, AnOrder], Decision]

DECIDERS: dict[type[Order], Decider[Any]] = {}


def decides(kind: type[AnOrder]) -> Callable[[Decider[AnOrder]], Decider[AnOrder]]:
    def register(decider: Decider[AnOrder]) -> Decider[AnOrder]:
        DECIDERS[kind] = decider
        return decider

    return register


def throw(call: RollCall) -> Generator[Yielded, Any, Throw]:
    result: Throw = yield call
    return result


def command(state: State, order: Order) -> str:
    """An order as a hint shows it."""
    return f"campaign {order_line(order, state.names)}"
