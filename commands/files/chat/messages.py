"""Holds a chat, its messages and their file."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from pathlib import Path

from msgspec import Struct

from commands.files.chat.orders import has_orders
from commands.files.text import InputFiles
from ledger.errors import BadInput
from ledger.words.text import some

FORMS = "Export it from WhatsApp, Telegram (as JSON) or Discord (as JSON or CSV), or type `Name: text` lines."
NO_TIME = "the date or time can't be read, so the orders are left out."
FORWARDED = "orders in or after a forward are left out. To count, they must be typed."
NOT_TYPED = "orders in a kind of message that players don't type are left out."
AuthorNames = tuple[str, ...]  # the account's name first, then any nickname


class AccountMention(Struct, frozen=True, gc=False):
    words: str  # as it stands in the message's text, such as "Red", "@Red" or "<@3>"
    account: str


class ChatMessage(Struct, gc=False):
    names: AuthorNames
    at: datetime | None  # with its time zone; none in a form that has no times
    text: str  # only what the author typed: no quote, no forward, and no mark of an edit
    service: str = ""  # "discord" or "telegram", in a form that gives any of the ids below
    chat_id: str = ""
    id: str = ""
    account: str = ""  # the author's id
    edited: bool = False
    edited_at: datetime | None = None  # none in a form that only marks an edit
    mentions: tuple[AccountMention, ...] = ()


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

    def warn_of_orders(self, texts: Iterable[str], what: str) -> None:
        """Warn of any orders in `texts`, which has what is left out of each message, in the file's order."""
        self.warn("message", [number for number, text in enumerate(texts, 1) if has_orders(text)], what)

    def only_dated(self, messages: list[ChatMessage]) -> list[ChatMessage]:
        """Keep the messages that have a time, since an order with none would count in every turn."""
        if messages and not any(each.at for each in messages):
            remedy = "Export the chat again, and don't edit the file."
            raise self.refusal("has no date that can be read", remedy)
        self.warn_of_orders(("" if each.at else each.text for each in messages), NO_TIME)
        return [each for each in messages if each.at]

    def refusal(self, what: str, remedy: str = FORMS) -> BadInput:
        return BadInput(f"{self.path} {what}.", remedy)
