"""Finds the lines of a chat that could give a secret order away, so that no answer quotes them (E20)."""

import re

from commands.app.chat.inbox import ChatLine
from commands.files.chat.orders import PIECE_VERBS, verb_of
from commands.rules.games import CHAT_ORDERS, secret_verbs
from projections.state.campaign import State


def is_secret_text(state: State, text: str) -> bool:
    """Tell whether this is a secret order, or may be one that is misspelt or follows another on its line."""
    secret = secret_verbs(state)
    if not secret or verb_of(text) not in CHAT_ORDERS:
        return bool(secret)
    return any(verb_of(word) in secret for word in re.findall(r"\w+", text))


def is_secret(state: State, line: ChatLine) -> bool:
    """Tell whether a line must not be quoted. One that was recorded as a public order may be."""
    is_public = line.fate == "recorded" and line.sent.verb not in PIECE_VERBS
    return not is_public and is_secret_text(state, line.text)
