"""Holds a chat, its messages, and the file that they are read from, whatever its form."""

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path

from msgspec import Struct

from commands.files.text import InputFiles
from ledger.errors import BadInput
from ledger.words.text import some

FORMS = "Export it from WhatsApp, Telegram (as JSON) or Discord (as JSON or CSV), or type `Name: text` lines."


class ChatMessage(Struct, gc=False):
    names: tuple[str, ...]  # its author's: the account's first, then any nickname
    at: datetime | None  # with its time zone; none in a form that has no times
    text: str  # only what the author typed: no quote, no forward, and no mark of an edit


class Chat(Struct):
    form: str  # such as "WhatsApp"
    messages: list[ChatMessage]  # in the file's order, small talk included


class ChatFile(Struct):
    path: Path
    inputs: InputFiles
    today: date  # when it was saved, which is the best that is known of when it was copied

    def warn(self, unit: str, places: Sequence[int], what: str) -> None:
        """Warn of some lines or messages, the latest first, since a chat's old ones no longer matter."""
        if places:
            where = f"{unit}{'s' if len(places) > 1 else ''} {some(sorted(places, reverse=True), 5)}"
            self.inputs.remarks.append(f"Warning: {self.path.name}, {where}: {what}")

    def refusal(self, what: str, remedy: str = FORMS) -> BadInput:
        return BadInput(f"{self.path} {what}.", remedy)
