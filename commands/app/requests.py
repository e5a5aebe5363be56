"""A request: an order as it was typed, with the options that every recording command takes."""

from collections.abc import Callable
from datetime import date as Day
from typing import Literal

from msgspec import Struct

from ledger.schema.core.events import Action
from ledger.schema.entries import SheetRow
from ledger.schema.records import Order
from projections.state import State

Conflicts = Literal["keep", "void"]


class Request(Struct):
    order: "Order | Callable[[State], Order] | Correction"
    note: str | None = None
    date: Day | None = None
    force: str | None = None
    force_if_needed: str | None = None  # a whole file's --force: a ruling only where a rule is broken
    source: SheetRow | None = None  # with names, as the order has

    def typed_order(self, state: State) -> Order:
        assert not isinstance(self.order, Correction)
        return self.order if isinstance(self.order, Order) else self.order(state)


class Correction(Struct):
    target: int
    action: Action
    line: Request | None
    reason: str | None  # only a dry run may leave it out
    conflicts: Conflicts | None = None
    moved: int | None = None  # the later entry that goes after the target
