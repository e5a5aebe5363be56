"""Words that are to be pasted into a chat."""

import re

_ORDER = re.compile(r"(?<![\w)?!.\"'»])[!！]|^[!！]", re.M)
_PING = re.compile(r"@(?=\S)|<(?=[@#:]|[at]:|/)")


def inert(text: str) -> str:
    """No line of it reads as an order, wherever it is wrapped, and nothing in it pings."""
    return _PING.sub(lambda mark: mark[0] + "\u200b", _ORDER.sub("(!)", text))
