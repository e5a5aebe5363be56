"""The actions that `status` offers, with their targets and costs."""

from itertools import islice

from commands.rules.engine.advice import Advice
from commands.rules.house.actions import Attempt
from commands.rules.house.debts import debt_words
from ledger.words.language import term, tr, trc
from ledger.words.plurals import amount
from ledger.words.text import listing
from projections.state.campaign import State
from projections.state.house.reckoning import Reckoning

_SHOWN = 8  # targets of one action; the search stops there, as a map may have thousands


def advise(state: State, advice: Advice) -> None:
    if not state.rules.actions or state.calendar.ending:
        return
    reckoning, owed = Reckoning(state), []
    for debt in state.debts.owed.values():
        attempt = Attempt(reckoning, debt.action, debt.player, debt)
        if choices := list(islice(attempt.choices(), _SHOWN + 1)):
            order = attempt.order(choices[0])
            if order not in owed:
                owed.append(order)
            advice.owed.append(debt_words(state, debt) + _terms(attempt, choices))
            advice.template.append(order)
            if debt.player not in state.players.skipped:
                advice.holds_turn = True
                advice.wait_for(debt.player, tr("to do {action}", action=term(debt.action)))
        else:
            advice.facts.append(
                tr("{debt}, which can't be done now, and so holds nothing up.", debt=debt_words(state, debt))
            )
    advice.options[:0] = owed
    for player in state.players.active():
        for name in (name for name, action in state.rules.actions.items() if not action.must_be_owed):
            attempt = Attempt(reckoning, name, player)
            if choices := list(islice(attempt.choices(), _SHOWN + 1)):
                offer = tr("{player} may do {action}", player=state.name(player), action=term(name))
                advice.offers.append(offer + _terms(attempt, choices))
                advice.actions.append(attempt.order(choices[0]))


def _terms(attempt: Attempt, choices: list[str | None]) -> str:
    by_price: dict[str, list[str]] = {}
    for target in choices[:_SHOWN]:
        price = listing(
            amount(cost, purse) for purse, cost in attempt.costs(attempt.aim(target)).items() if cost
        )
        price = price and trc("a price", "for {price}", price=price)
        by_price.setdefault(price, []).append(attempt.label(target) if target else "")
    terms = "; ".join(f"{listing(targets, 'or')} {price}".strip() for price, targets in by_price.items())
    more = tr("; and more") * (len(choices) > _SHOWN)
    return f"{': ' if choices[0] else ' '}{terms}{more}" if terms else ""
