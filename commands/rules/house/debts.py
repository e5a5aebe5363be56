"""Holds up a turn for the actions that are owed, and lets them lapse (H5)."""

from collections.abc import Callable

from commands.rules.engine.deciding import Breach, Caution, Decision, command
from commands.rules.house.actions import Attempt
from ledger.schema.house.events import ActionOwed, DebtLapsed
from ledger.schema.house.orders import Do
from ledger.words.language import term, tr, trc
from ledger.words.text import counted, some
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator
from projections.views.house.sentences import particulars


def debt_words(state: State, debt: ActionOwed) -> str:
    owes = tr("{player} owes {action}", player=state.name(debt.player), action=term(debt.action))
    return owes + particulars(debt, state.names)


def settling(evaluator: Evaluator, debt: ActionOwed) -> Do | None:
    """Return an order that would settle the debt now, or None if there is none."""
    attempt = Attempt(evaluator, debt.action, debt.player, debt)
    return next(map(attempt.order, attempt.choices()), None)


def lapse(state: State, goes: Callable[[ActionOwed], object]) -> list[DebtLapsed]:
    """Cancel the debts for which `goes` is true."""
    return [DebtLapsed(each.debt, each.player, each.action) for each in state.debts.owed.values() if goes(each)]


def close_turn(state: State) -> Decision:
    def is_due(debt: ActionOwed) -> bool:
        """Say whether the debt is older than this entry. A newer one belongs to the next turn."""
        return not debt.debt.startswith(f"{state.entry}.")

    evaluator = Evaluator(state)
    for debt in filter(is_due, state.debts.owed.values()):
        if debt.player not in state.players.skipped and (order := settling(evaluator, debt)):
            message = trc("holding up the turn", "{debt}", debt=debt_words(state, debt))
            yield Breach("H5", message, command(state, order), "owed")
    yield from lapse(state, is_due)


def end_campaign(state: State) -> Decision:
    if owed := [debt_words(state, debt) for debt in state.debts.owed.values()]:
        actions = counted(len(owed), "action")
        yield Caution(
            tr("Play has ended with {actions} not done (rule H5): {debts}.", actions=actions, debts=some(owed))
        )
    yield from lapse(state, lambda debt: True)
