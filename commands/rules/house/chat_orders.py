"""Declares `!do`, with which a player sends one of the club's actions (H5)."""

from commands.rules.engine.choices import Choice
from commands.rules.engine.game import ChatOrder, Sender, Slot
from commands.rules.house.actions import action_called
from ledger.schema.house.orders import Do
from ledger.schema.ids import translated
from ledger.words.language import keywords, phrase, tr
from ledger.words.plurals import amount
from ledger.words.text import listing
from ledger.words.titles import capitalised, count_label
from projections.state.campaign import State
from projections.views.offers import Offer, chat_line, chat_term, chat_word


def _target(sender: Sender, text: str) -> str:
    """Take the words as they are, unless they give an opponent's handle."""
    takes_opponent = sender.state.rules.actions[sender.filled[0]].choose == "opponent"
    other = sender.player_called(text) if takes_opponent else None
    return sender.state.name(other) if other else text


def _offer_action(state: State, order: Do, choice: Choice) -> list[Offer]:
    named = translated(order, state.names.label)
    words = capitalised(count_label(order.action))
    head = chat_line("do", chat_term(order.action, state.rules.actions))
    if target := named.unit or named.army:
        words += f": {named.unit or tr('army {number}', number=target)}"
        head += f" {chat_word(target)}"
    if choice.price:
        words += f" ({listing(amount(cost, purse) for purse, cost in choice.price.items())})"
    opponents = [order.opponent] if order.opponent else []
    return [Offer(words, head, opponents=opponents, action=order.action, slot=f"do {order.action}")]


_SLOTS = Slot(lambda sender, text: action_called(sender.state, text)), Slot(_target, optional=True)
CHAT_ORDERS = (ChatOrder(keywords("do"), Do, _SLOTS, phrase("annex C4"), _offer_action, repeatable=True),)
