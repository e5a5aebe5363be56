"""Takes out what a message only quotes or forwards."""

import re

_QUOTE = re.compile(r"^ *> .*", re.M)
_CODE_BLOCK = re.compile(r"```.+?```", re.S)
_FORWARD = re.compile(
    r"\[(?:Forwarded from|Переслано|Пересланное|Weitergeleitet|Reenviado|Transféré)\b.*\]$", re.M
)
_REST = re.compile(r"^ *>>>\s.*", re.M | re.S)


def unquoted(text: str) -> str:
    if "```" in text:
        text = _CODE_BLOCK.sub("…", text)  # so that what follows on its line doesn't begin one
    return (_QUOTE.sub("", text) if ">" in text else text).strip()


def unforwarded(text: str) -> str:
    """Drop a forward, and any quotes. Telegram marks forwards in a copy, which may look like WhatsApp's."""
    return "" if _FORWARD.match(text) else unquoted(text)


def unquoted_on_discord(text: str) -> str:
    """Drop the quotes from a Discord message, in which `>>> ` quotes all that follows."""
    return _REST.sub("", unquoted(text)).rstrip() if ">>>" in text else unquoted(text)
