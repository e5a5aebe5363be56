"""Recognise the two files that hold a secret, so that no reader quotes one in an error."""

import re
from pathlib import Path

from ledger.errors import BadInput

_LONGEST = 2000  # bytes, in any encoding
_ADDRESS = re.compile(rb"https?://\S+/(?:webhooks/[^/\s]+/|bot[0-9]+:)\S+", re.I)
_DICE_SECRET = re.compile(rb"(?=.*[a-f])[0-9a-f]{64}", re.I)  # digits alone could be a log of rolls
_AROUND = b" \t\r\n\"'\xef\xbb\xbf\xff\xfe"  # spaces, quotes and byte order marks


def refuse_secret(data: bytes, path: Path) -> None:
    """Refuse a posting address or a dice secret. It is known by its content too, if renamed or piped."""
    content = data.replace(b"\0", b"").strip(_AROUND) if len(data) <= _LONGEST else b""
    hint = "Keep it private, and name the file that you meant."
    if path.name.lower().endswith((".webhook", ".webhook.txt")) or _ADDRESS.fullmatch(content):
        raise BadInput(f"{path} holds the secret address that posts are sent to, so it isn't read.", hint)
    if re.search(r"\.[0-9a-f]{8}\.key$", path.name, re.I) or _DICE_SECRET.fullmatch(content):
        raise BadInput(f"{path} holds the secret of the committed dice, so it isn't read.", hint)
