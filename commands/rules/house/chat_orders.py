"""Declares `!do`, with which a player sends one of the club's actions (H5)."""

from commands.rules.engine.choices import Choice
from commands.rules.engine.game import ChatOrder, Sender, Slot
from commands.rules.house.actions import action_called
from commands.rules.house.guide import with_price
from commands.rules.land.naming import is_tile
from ledger.schema.house.orders import Do
from ledger.schema.ids import translated
from ledger.words.language import keywords, phrase, tr
from ledger.words.text import find
from ledger.words.titles import capitalised, label
from projections.state.campaign import State
from projections.views.offers import Offer, chat_line, chat_term, chat_word


def _target(sender: Sender, text: str) -> str | None:
    """Read a target of the action's kind. Other words are read again without fillers such as `army`."""
    state = sender.state
    match state.rules.actions[sender.filled[0]].choose:
        case "opponent":
            other = sender.player_called(text)
            return state.name(other) if other else None
        case "tile" | "own tile":
            return text if is_tile(state, text) else None
        case "army":
            names = [army.name or "" for army in state.armies_of(sender.player, withdrawn_too=True)]
            return text if text.isdigit() or find(text, names) else None
    return text


def _offer_action(state: State, order: Do, choice: Choice) -> list[Offer]:
    named = translated(order, state.names.label)
    words = capitalised(label(order.action))
    head = chat_line("do", chat_term(order.action, state.rules.actions))
    if target := named.unit or named.army:
        words += f": {named.unit or tr('army {number}', number=target)}"
        head += f" {chat_word(target)}"
    offer = Offer(with_price(words, choice.price), head, action=order.action, slot=f"do {order.action}")
    offer.opponents = [order.opponent] if order.opponent else []
    offer.price, offer.room = choice.price, _times_left(state, order)
    return [offer]


def _times_left(state: State, order: Do) -> int:
    """Count how often the player may still do the action in this turn, or return 0 if there is no limit."""
    action, whose = state.rules.actions[order.action], (order.player, order.action)
    limits = [] if action.limit is None else [action.limit - state.debts.done.get(whose, 0)]
    if action.must_be_owed:
        limits.append(sum(1 for debt in state.debts.owed.values() if (debt.player, debt.action) == whose))
    return min(limits, default=0)


_SLOTS = Slot(lambda sender, text: action_called(sender.state, text)), Slot(_target, optional=True)
CHAT_ORDERS = (ChatOrder(keywords("do"), Do, _SLOTS, phrase("annex C4"), _offer_action, repeatable=True),)
