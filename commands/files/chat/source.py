"""The file that a chat is read from, and what its referee is told about it."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from msgspec import Struct

from commands.files.chat.orders import VERBS, order_texts
from commands.files.text import InputFiles
from ledger.errors import BadInput
from ledger.words.text import some

FORMS = "Export it from WhatsApp, Telegram (as JSON) or Discord (as JSON or CSV), or type `Name: text` lines."
KNOWN_ORDER = rf"[!！] ?(?i:{'|'.join(VERBS)})\b"

_ORDER = re.compile(r"[!！](?<![^\s:\u200b\u200e\u200f\ufeff].)[^\S\n]*[^\W\d_]")


class Source(Struct):
    path: Path
    inputs: InputFiles
    today: date  # when it was saved, which is the best that is known of when it was copied

    def warn(self, unit: str, places: Sequence[int], what: str) -> None:
        """The latest places come first: a chat's old ones no longer matter."""
        if places:
            where = f"{unit}{'s' * (len(places) > 1)} {some(sorted(places, reverse=True), 5)}"
            self.inputs.remarks.append(f"Warning: {self.path.name}, {where}: {what}")

    def refusal(self, what: str, remedy: str = FORMS) -> BadInput:
        return BadInput(f"{self.path} {what}.", remedy)


def has_orders(text: str) -> bool:
    return mentions_orders(text) and bool(order_texts(text))


def mentions_orders(text: str) -> bool:
    """Even after a heading, on its line."""
    return ("!" in text or "！" in text) and bool(_ORDER.search(text))
