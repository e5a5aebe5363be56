"""Lists the actions that are owed or may be done. Debts hold up a turn, and lapse at its end (H5)."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from commands.rules.engine.choices import Advice, Choice
from commands.rules.engine.deciding import Breach, Caution, Decision, command
from commands.rules.house.actions import Attempt, attempts, sets_a_pace
from ledger.schema.house.events import ActionOwed, DebtLapsed
from ledger.schema.house.orders import Do
from ledger.schema.ids import PlayerId
from ledger.words.language import phrase, tr, trc
from ledger.words.plurals import amount
from ledger.words.text import counted, listing, some
from ledger.words.titles import capitalised, label
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator
from projections.views.house.game import particulars


def debt_words(state: State, debt: ActionOwed) -> str:
    owes = tr("{player} owes {action}", player=state.name(debt.player), action=label(debt.action))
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
        message = phrase("Play has ended with {actions} not done (rule H5): {debts}.")
        yield Caution(tr(message, actions=actions, debts=some(owed)))
    yield from lapse(state, lambda debt: True)


_SHOWN = 8  # targets of one action; the search stops there, as a map may have thousands
Price = tuple[tuple[str, int], ...]
Targets = list[str | None]  # None alone stands for an action that takes no target


def advise(state: State, advice: Advice) -> None:
    if not state.rules.actions or state.calendar.ending:
        return
    evaluator = Evaluator(state)
    oldest: dict[tuple[PlayerId, str], Choice] = {}
    for debt in state.debts.owed.values():
        attempt, words = Attempt(evaluator, debt.action, debt.player, debt), debt_words(state, debt)
        if not (targets := list(islice(attempt.choices(), _SHOWN + 1))):
            advice.facts.append(tr("{debt}, which can't be done now, and so holds nothing up.", debt=words))
            continue
        advice.owed.append(words + _describe(attempt, targets))
        if (debt.player, debt.action) not in oldest:
            advice.add(choices_for(attempt, targets[0]), at_once=1)
            oldest[debt.player, debt.action] = advice.choices[-1]
        choice = oldest[debt.player, debt.action]
        choice.template = [*choice.template, attempt.order(targets[0])]
    for player in state.players.active():
        for name in (name for name, action in state.rules.actions.items() if not action.must_be_owed):
            attempt = Attempt(evaluator, name, player)
            if targets := list(islice(attempt.choices(), _SHOWN + 1)):
                advice.offers.append(_may_do(attempt) + _describe(attempt, targets))
                advice.add(choices_for(attempt, targets[0]), at_once=1)


def with_price(words: str, price: dict[str, int]) -> str:
    """Add an action's price to its name, as the players' page shows it."""
    amounts = listing(amount(cost, purse).replace("_", " ") for purse, cost in price.items())
    return f"{words} ({amounts})" if price else words


def too_dear(evaluator: Evaluator, player: PlayerId) -> Iterator[str]:
    """Yield the name and price of each action that the player could do, if only they could pay for it."""
    for name, action in evaluator.state.rules.actions.items():
        for attempt in attempts(evaluator, name, player)[:1] if action.cost else ():
            if not attempt.could_be_done:
                targets = islice(attempt.targets(), _SHOWN)
                prices = [dict(_price(attempt, each)) for each, scope in targets if not attempt.can_pay(scope)]
                if cheapest := min(prices, key=lambda price: sum(price.values()), default=None):
                    yield with_price(capitalised(label(name)), cheapest)


def _may_do(attempt: Attempt) -> str:
    return tr("{player} may do {action}", player=attempt.state.name(attempt.player), action=label(attempt.name))


def _price(attempt: Attempt, target: str | None) -> Price:
    costs = attempt.costs(attempt.aim(target)) if attempt.action.cost else {}
    return tuple((purse, cost) for purse, cost in costs.items() if cost)


def _targets_by_price(attempt: Attempt) -> dict[Price, Targets]:
    """Find every target of a player's action, under all their debts. An order pays the oldest that fits."""
    prices: dict[str | None, Price] = {}
    for each in attempts(attempt.evaluator, attempt.name, attempt.player):
        prices |= {target: _price(each, target) for target in each.choices() if target not in prices}
    by_price: dict[Price, Targets] = {}
    for target, price in prices.items():
        by_price.setdefault(price, []).append(target)
    return by_price


def choices_for(attempt: Attempt, first: str | None) -> Iterator[Choice]:
    """Yield a choice for each price, or for each unit or army. Only the first is found without a search."""
    by_price = cache(partial(_targets_by_price, attempt))
    yield _choice(attempt, first, _price(attempt, first), by_price)
    for price, targets in by_price().items():
        examples = targets if attempt.action.choose in ("unit", "army") else targets[:1]
        yield from (_choice(attempt, target, price, by_price) for target in examples if target != first)


def _choice(
    attempt: Attempt, target: str | None, price: Price, by_price: Callable[[], dict[Price, Targets]]
) -> Choice:
    choice = Choice(attempt.player, attempt.order(target), price=dict(price), rank=1)
    choice.checked = not sets_a_pace(attempt.state, attempt.name)  # its events say how far the army then goes
    if attempt.action.choose in ("tile", "own tile", "opponent"):
        choice.takes = "opponent" if attempt.action.choose == "opponent" else "tile"
        choice.find_targets = lambda: filter(None, by_price()[price])
    elif target:
        choice.detail = attempt.label(target)
    if attempt.debt:
        choice.rank, choice.owed = -1, attempt.player not in attempt.state.players.skipped
        if not attempt.action.choose:
            choice.automatic = "now"
        elif choice.owed:
            choice.automatic = "turn"
        choice.task, choice.caption = tr("to do {action}", action=label(attempt.name)), _may_do(attempt)
    return choice


def _describe(attempt: Attempt, targets: Targets) -> str:
    """Word an action's first targets and their prices, as they follow its name in `status`."""
    by_price: dict[Price, list[str]] = {}
    for target in targets[:_SHOWN]:
        by_price.setdefault(_price(attempt, target), []).append(attempt.label(target) if target else "")
    parts = []
    for price, labels in by_price.items():
        amounts = listing(amount(cost, purse) for purse, cost in price)
        cost = trc("a price", "for {price}", price=amounts) if price else ""
        parts.append(f"{listing(labels, 'or')} {cost}".strip())
    words = "; ".join(parts) + (tr("; and more") if len(targets) > _SHOWN else "")
    return f"{': ' if targets[0] else ' '}{words}" if words else ""
