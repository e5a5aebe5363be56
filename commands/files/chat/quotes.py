"""What a message only quotes."""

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
    """Telegram marks a forward in a copy, whose headings may be just like WhatsApp's."""
    return "" if _FORWARD.match(text) else unquoted(text)


def unquoted_on_discord(text: str) -> str:
    """There, `>>> ` quotes all that follows."""
    return _REST.sub("", unquoted(text)).rstrip() if ">>>" in text else unquoted(text)
