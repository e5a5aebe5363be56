"""Defines the commands that take the players' orders from a chat."""

import re
from typing import Annotated

from commands.app.requests import ChatImport
from commands.cli.shell import parameters as p
from commands.cli.shell.command import BY_CHAT, FILES
from commands.cli.shell.languages import Lang
from commands.cli.shell.parameters import argument, flag, option
from commands.cli.verbs import Verbs
from commands.files.text import STDIN, InputFiles
from ledger.schema.core import orders as o
from ledger.schema.records import Order
from ledger.words.dates import read_date, read_moment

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


@verbs.recording("import chat", FILES, "import chat chat.txt", after="import results")
def import_chat(
    inputs: InputFiles,
    chat: Annotated[str, argument("FILE", "From WhatsApp, Telegram or Discord; or - for standard input.")],
    since: Annotated[
        str | None, option("--since", "WHEN", "A date, and perhaps a time. Without it, this turn's start.")
    ] = None,
    trust_results: Annotated[bool, flag("--trust-results", "One side's report is enough.")] = False,
    encoding: p.Encoding = None,
    dates: p.Dates = None,
    lang: Lang = None,
) -> ChatImport:
    """Record the players' orders and results from a group chat. Run it again when the chat has grown."""
    from commands.files.chat.reading import read_chat

    inputs = inputs.with_options(encoding, dates)
    start = None if since is None else read_moment(since, inputs.dates)
    messages = read_chat(STDIN if chat == "-" else inputs.path(chat), inputs)
    return ChatImport(messages, start, trust_results, inputs.dates, lang)
