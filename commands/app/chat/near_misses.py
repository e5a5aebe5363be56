"""What looks like an order but isn't one, as its line begins otherwise: with a word, a bullet or bold type."""

import re

from commands.files.chat.orders import VERBS, order_texts, verb_of
from commands.rules.games import CHAT_ORDERS
from ledger.words.text import key

PIECE_VERBS = [verb for verb, form in CHAT_ORDERS.items() if form.piece]
_INSIDE = re.compile(r"(?<![^\W_])[!！][^\W\d_].*")
_MOST_KINDS = 4  # a message with more explains the orders, as the pinned one does


def near_misses(message: str) -> list[str]:
    if "!" not in message and "！" not in message:
        return []
    found = (_INSIDE.search(line) for line in message.split("\n") if not order_texts(line))
    texts = [text for each in filter(None, found) for text in order_texts(each[0].rstrip("*_~` "))]
    texts = [text for text in texts if verb_of(text) in VERBS]
    return texts if len({*map(verb_of, texts)}) <= _MOST_KINDS else []


def subject(text: str) -> tuple[str, ...]:
    """An order puts right an earlier one with the same subject: its kind, and for a move or a hold its army."""
    verb, words = verb_of(text), key(text).split()[1:]
    if verb in PIECE_VERBS and words:
        return "piece", next((word for word in words if word.isdigit()), " ".join(words))
    return (verb,)
