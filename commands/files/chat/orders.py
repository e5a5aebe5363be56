"""The lines of a message that are orders, as a phone types them."""

import re

from commands.rules.games import CHAT_ORDERS
from ledger import limits
from ledger.words.language import keyword_meant
from ledger.words.text import key, one_line

_ORDER = re.compile(r"^[^\S\n]*[\u200b\u200e\u200f\ufeff]*[!！][^\S\n]*([^\W\d_].*)", re.M)
_AFTERTHOUGHT = re.compile(r"""(?: [^\w"'“”„‘’«»]+|[.!?,;…\u2600-\u27bf\ufe0f\U0001f000-\U0001faff])$""")

VERBS = tuple(CHAT_ORDERS)


def order_texts(message: str) -> list[str]:
    """Without the `!`, and without a closing full stop or smiley."""
    if "!" not in message and "！" not in message:
        return []
    return [_trimmed(one_line(match[1][: limits.CHAT_LINE + 1])) for match in _ORDER.finditer(message)]


def _trimmed(text: str) -> str:
    while len(text) <= limits.CHAT_LINE and (found := _AFTERTHOUGHT.search(text)):
        text = text[: found.start()]
    return text


def verb_of(text: str) -> str:
    return keyword_meant(key(text.partition(" ")[0].rstrip(":,")), VERBS)
