"""Prints a post's messages or sends them to the chat, for `post` and `advance`."""

from pathlib import Path
from typing import TYPE_CHECKING

from commands.cli.shell import output
from ledger.errors import BadInput, LedgerError

if TYPE_CHECKING:  # slow to import
    from commands.app.posting.composing import Composed
    from commands.app.posting.services import Service


def find_receiver(ledger: Path, service: str | None) -> "Service":
    """Find where `--send` sends to, which must be the service of any `--for`."""
    from commands.app.posting.services import find_address

    receiver = find_address(ledger)
    if service not in (None, receiver.name):
        raise BadInput(
            f"The address is {receiver.title}'s, and this post is for {service}.", "Leave out --for."
        )
    return receiver


class Messages:
    """The messages of a post, numbered from 1. When they are to be sent, the picture is the last."""

    def __init__(self, composed: "Composed", service: str | None, receiver: "Service | None") -> None:
        from projections.output.chats import messages

        self.picture = composed.picture if receiver else None
        self.texts = messages(composed.post, receiver.name if receiver else service or "text")
        self.count = len(self.texts) + (1 if self.picture else 0)

    def show(self, numbers: range) -> None:
        """Print messages with a rule between them. A single one has none, so it can go to the clipboard."""
        for number in numbers:
            if len(numbers) > 1:
                gap = "\n" if number > numbers[0] else ""
                output.say(f"{gap}──────── Message {number} of {self.count} ────────\n", dim=True)
            output.verbatim(self.texts[number - 1] if number <= len(self.texts) else "(The picture.)")

    def send(self, receiver: "Service", numbers: range, resumable: bool = True) -> None:
        """Send messages. If the command can't be repeated to send the rest, a failure prints them."""
        from commands.app.posting import sending, services

        parts: dict[int, str | bytes] = {at: text for at, text in enumerate(self.texts, 1) if at in numbers}
        if self.picture and self.count in numbers:
            parts[self.count] = services.fitted(self.picture())
        arrived = 0
        try:
            for arrived in sending.send(receiver, parts, resumable):
                which = ", the picture" if arrived > len(self.texts) else ""
                output.warn(f"Sent to {receiver.title}: message {arrived} of {self.count}{which}.")
        except LedgerError as error:
            if not resumable and arrived < len(self.texts):
                self.show(range(arrived + 1, len(self.texts) + 1))
                error.hint += "\nAll is recorded. Paste what is printed above into the chat."
            raise
