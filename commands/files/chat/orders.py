"""Finds the orders in a message, as a phone types them, and drops what it only quotes or forwards."""

import re

from commands.rules.games import CHAT_ORDERS
from ledger import limits
from ledger.words.language import keyword_meant
from ledger.words.text import key, one_line

_ORDER = re.compile(r"^[^\S\n]*[\u200b\u200e\u200f\ufeff]*[!！][^\S\n]*([^\W\d_].*)", re.M)
_AFTERTHOUGHT = re.compile(r"""(?: [^\w"'“”„‘’«»]+|[.!?,;…\u2600-\u27bf\ufe0f\U0001f000-\U0001faff])$""")
_MENTION = re.compile(r"[!！](?<![^\s:\u200b\u200e\u200f\ufeff].)[^\S\n]*[^\W\d_]")
_INSIDE = re.compile(r"(?<![^\W_])[!！][^\W\d_].*")
_MOST_KINDS = 4  # a message with more explains the orders, as the pinned one does

VERBS = tuple(CHAT_ORDERS)
PIECE_VERBS = [verb for verb, form in CHAT_ORDERS.items() if form.piece]
_QUOTE = re.compile(r"^ *> .*", re.M)
_CODE_BLOCK = re.compile(r"```.+?```", re.S)
_FORWARD = re.compile(
    r"\[(?:Forwarded|Переслан|Weitergeleitet|Reenviad|Encaminhad|Inoltrat|Transféré).{0,300}?\]"
    r"|(?:Forwarded from|Переслано от) .*\n"
)
_REST = re.compile(r"^ *>>>\s.*", re.M | re.S)


def order_texts(message: str) -> list[str]:
    """List a message's orders, each without its `!` and without a closing full stop or smiley."""
    if "!" not in message and "！" not in message:
        return []
    return [_trimmed(one_line(match[1][: limits.CHAT_LINE + 1])) for match in _ORDER.finditer(message)]


def _trimmed(text: str) -> str:
    while len(text) <= limits.CHAT_LINE and (found := _AFTERTHOUGHT.search(text)):
        text = text[: found.start()]
    return text


def verb_of(text: str) -> str:
    """Return an order's first word, in English if it is a known verb."""
    return keyword_meant(key(text.partition(" ")[0].rstrip(":,")), VERBS)


def has_orders(text: str) -> bool:
    return mentions_orders(text) and bool(order_texts(text))


def mentions_orders(text: str) -> bool:
    """Tell whether the text has anything like an order, even after a heading on the same line."""
    return ("!" in text or "！" in text) and bool(_MENTION.search(text))


def near_misses(message: str) -> list[str]:
    """List what would be orders if their lines didn't begin with a word, a bullet or bold type."""
    if "!" not in message and "！" not in message:
        return []
    found = (_INSIDE.search(line) for line in message.split("\n") if not order_texts(line))
    texts = [text for each in filter(None, found) for text in order_texts(each[0].rstrip("*_~` "))]
    texts = [text for text in texts if verb_of(text) in VERBS]
    return texts if len({*map(verb_of, texts)}) <= _MOST_KINDS else []


def subject(text: str) -> tuple[str, ...]:
    """Say what an order is about: its army, or else its verb. A later one about the same puts it right."""
    verb, words = verb_of(text), key(text).split()[1:]
    if verb in PIECE_VERBS and words:
        return "piece", next((word for word in words if word.isdigit()), " ".join(words))
    return (verb,)


def unquoted(text: str) -> str:
    if "```" in text:
        text = _CODE_BLOCK.sub("…", text)  # so that what follows on its line doesn't begin one
    return (_QUOTE.sub("", text) if ">" in text else text).strip()


def unforwarded(text: str) -> str:
    """Drop any quotes, or the whole text if WhatsApp Web or Telegram has marked it as a forward."""
    return "" if _FORWARD.match(text) else unquoted(text)


def forwards_orders(text: str) -> bool:
    return bool(_FORWARD.match(text)) and mentions_orders(text)


def unquoted_on_discord(text: str) -> str:
    """Drop the quotes from a Discord message, in which `>>> ` quotes all that follows."""
    return _REST.sub("", unquoted(text)).rstrip() if ">>>" in text else unquoted(text)
