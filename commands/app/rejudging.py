"""Judging recorded steps again, each with its own dice."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from commands.rules.engine.dice_sources import KeptDice
from commands.rules.engine.driver import Judgement
from commands.rules.referee import judge
from ledger.schema.core.events import Rolled, Ruled, TableRead
from ledger.schema.core.orders import DICE_ORDERS
from ledger.schema.entries import Step
from ledger.schema.records import Event
from projections.state import State

Verdict = tuple[list[Event], bool]  # what follows from an order, and whether it is refused


def rejudge(state: State, step: Step) -> Judgement:
    judgement = judge(state, step.number, step.order, KeptDice(step.events))
    if not step.force:
        judgement.waive_goes()
    return judgement


def is_judged(step: Step) -> bool:
    return not step.struck and not isinstance(step.order, DICE_ORDERS)


def _wordless(event: Event) -> Event:
    if isinstance(event, Rolled):
        return structs.replace(event, purpose=None)
    return TableRead(event.table, "") if isinstance(event, TableRead) else event


def facts(events: Iterable[Event]) -> list[Event]:
    """Keys and numbers. Wording may change with any release, and is no fact of the game."""
    return [_wordless(event) for event in events if not isinstance(event, Ruled)]


def verdict(step: Step, judgement: Judgement) -> Verdict:
    return facts(judgement.events), bool(judgement.fault or (judgement.breaches and not step.force))


def drift(state: State, steps: Sequence[Step]) -> dict[int, Verdict]:
    """The steps that this release would decide otherwise than the one that recorded them. Folds them in."""
    found = {}
    for step in filter(is_judged, steps):
        if (today := verdict(step, rejudge(state, step))) != (facts(step.events), False):
            found[step.number] = today
        state.fold([step])
    return found
