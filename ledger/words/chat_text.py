"""Makes words safe to paste into a chat."""

import re

_ORDER = re.compile(r"(?<![\w)?!.\"'»])[!！]|^[!！]", re.M)
_PING = re.compile(r"@(?=\S)|<(?=[@#:]|[at]:|/)")
# The dots of a domain and of 10.0.0.1; a scheme or an :emoji:; and a /command, a #tag or a $TICKER.
_LINK = re.compile(
    r"(?<=\S)[.。．｡](?=[^\W\d_]|[0-9]+\.[0-9]+\.[0-9])|:(?=/|[^\W\d]|[\w+-]+:)|(?<!\w)/(?=\w)|#(?=\w)|\$(?=[A-Z])"
)


def _parted(mark: re.Match[str]) -> str:
    """Put a zero-width space after a mark. No app looks past one, and no reader sees it."""
    return mark[0] + "\u200b"


def inert(text: str) -> str:
    """Change a text so that no line reads as an order, wherever it is wrapped, and nothing in it pings."""
    return _PING.sub(_parted, _ORDER.sub("(!)", text))


def unlinked(text: str) -> str:
    """Change a text so that no chat makes a link of anything in it."""
    return _LINK.sub(_parted, text)


def units(text: str) -> int:
    """Return a text's length as the chat services count it, in units of UTF-16."""
    return len(text.encode("utf-16-le")) // 2
