"""Commands that take the players' orders from a chat."""

import re
from typing import Annotated

from commands.cli.shell import parameters as p
from commands.cli.shell.command import BY_CHAT
from commands.cli.shell.parameters import argument
from commands.cli.verbs import Verbs
from commands.files.text import InputFiles
from ledger.schema.core import orders as o
from ledger.schema.records import Order
from ledger.words.dates import read_date

verbs = Verbs()


@verbs.recording("handle", BY_CHAT, "handle Red redhand")
def handle(
    player: p.Player, name: Annotated[list[str], argument("NAME|none", "Exactly as the chat shows it.")]
) -> Order:
    """Say what a player is called in the chat."""
    return o.Handle(player, " ".join(name))


@verbs.recording("deadline", BY_CHAT, 'deadline "Friday 20:00"')
def deadline(
    inputs: InputFiles, when: Annotated[list[str], argument("WHEN|none", "A date, or any words.")]
) -> Order:
    """Say when this turn's orders are due. It is shown, and never enforced."""
    text = " ".join(when)
    if re.match(r"[0-9]{4}-[0-9]+-[0-9]+", text):
        read_date(re.split("[ T,]", text)[0], inputs.dates)  # a slip such as 2026-13-01 is refused
    return o.Deadline(text)
