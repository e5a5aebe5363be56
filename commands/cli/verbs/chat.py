"""Defines the commands of play by chat: orders in, and posts out."""

import re
from functools import partial
from typing import Annotated, Literal

from msgspec import structs

from commands.app.requests import Advance, ChatImport
from commands.cli.shell import output
from commands.cli.shell import parameters as p
from commands.cli.shell.audiences import always
from commands.cli.shell.command import BY_CHAT, FILES, BoundCommand, Surroundings, Task
from commands.cli.shell.parameters import argument, choice_option, flag, option
from commands.cli.shell.publishing import Messages, find_receiver
from commands.cli.shell.reading import JsonFlag, Lang, View
from commands.cli.verbs import Verbs
from commands.files.text import STDIN, InputFiles
from ledger.errors import BadInput
from ledger.schema.core import orders as o
from ledger.schema.records import Order
from ledger.words.dates import read_date, read_moment
from ledger.words.text import plain, quoted

verbs = Verbs()

Since = Annotated[
    str | None, option("--since", "WHEN", "A date, and perhaps a time. Without it, this turn's start.")
]
TrustResults = Annotated[bool, flag("--trust-results", "One side's report is enough.")]
ForPlayer = Annotated[str | None, option("--for-player", "PLAYER", "Say why their secret orders were refused.")]
ForService = Annotated[
    Literal["discord", "telegram", "whatsapp", "text"] | None,
    choice_option("--for", "Whose markup and length to use. Without it, plain text."),
]
Send = Annotated[bool, flag("--send", "With the map, to the address in CAMPAIGN_WEBHOOK or in LEDGER.webhook.")]


@verbs.recording("advance", BY_CHAT, "advance chat.txt --close", everyday=always)
def advance(
    inputs: InputFiles,
    chats: Annotated[
        list[str] | None, argument("[FILE]...", "The group chat, as `import chat` takes it.")
    ] = None,
    close: bool = flag("--close", "The deadline has passed: close the phase, or else the turn."),
    service: ForService = None,
    send: Send = False,
    since: Since = None,
    trust_results: TrustResults = False,
    encoding: p.Encoding = None,
    dates: p.Dates = None,
    lang: Lang = None,
    for_player: ForPlayer = None,
) -> Advance:
    """Take in the chat, do all that needs nobody's choice, and write the answer and the post."""
    work = chat_import(inputs, chats or [], since, trust_results, encoding, dates, lang, for_player)
    return Advance(**structs.asdict(work), close=close, service=service, send=send)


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
    chats: Annotated[
        list[str], argument("FILE", "A saved chat (- for a pipe), discord:CHANNEL_ID or discord:private.")
    ],
    since: Since = None,
    trust_results: TrustResults = False,
    encoding: p.Encoding = None,
    dates: p.Dates = None,
    lang: Lang = None,
    for_player: ForPlayer = None,
) -> ChatImport:
    """Record the players' orders and results from a group chat. Run it again when the chat has grown."""
    return chat_import(inputs, chats, since, trust_results, encoding, dates, lang, for_player)


def chat_import(
    inputs: InputFiles,
    files: list[str],
    since: str | None,
    trust_results: bool,
    encoding: p.Encoding,
    dates: p.Dates,
    lang: Lang,
    for_player: ForPlayer,
) -> ChatImport:
    """Read the chats that a command names, and gather them with its options."""
    from commands.files.chat.reading import read_chat

    inputs = inputs.with_options(encoding, dates)
    start = None if since is None else read_moment(since, inputs.dates)
    work = ChatImport([], start, trust_results, inputs.dates, lang, for_player)
    for file in files:
        if not (found := re.fullmatch("discord:(.*)", file, re.I)):
            work.chats.append(read_chat(STDIN if file == "-" else inputs.path(file), inputs))
        elif (source := plain(found[1]).strip().lower()) == "private" or re.fullmatch("[0-9]{1,20}", source):
            work.discord.append(source)
        else:  # it isn't quoted, since it may be a secret
            raise BadInput(
                "After discord: comes a channel's id, or the word private, with no space.",
                "In Discord's Developer Mode, right-click the channel, and choose Copy Channel ID.",
            )
    return work


def _in_any_language(
    call: BoundCommand, around: Surroundings, json: JsonFlag = False, lang: Lang = None
) -> Task:
    """Prepare `post`, whose JSON is for players to read and so follows the language."""
    view = View(around.file, json, lang)
    view.lang = lang
    return partial(view.answer, call)


def _chosen_messages(text: str | None, count: int) -> range:
    if text is None:
        return range(1, count + 1)
    if match := re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", plain(text)):
        first, last = int(match[1]), int(match[2] or match[1])
        if 1 <= first <= last <= count:
            return range(first, last + 1)
    raise BadInput(
        f"--message {quoted(text)} is not in this post, which has {count} message{'s' if count > 1 else ''}.",
        f"Give a number from 1 to {count}, or a range such as 1-{count}.",
    )


@verbs.reading("post", BY_CHAT, "post --for discord", _in_any_language, everyday=always)
def post(
    view: View,
    service: ForService = None,
    turn: str | None = option("--turn", "S1T2", "That turn, in place of the latest news."),
    entry: int | None = option("--entry", "N", "One entry, or the answer to a dispute that it settled."),
    only: str | None = option("--message", "N|N-M", "Only these messages of a long post."),
    send: Send = False,
    dry_run: bool = flag("--dry-run", "Show what --send would send."),
) -> None:
    """Write the news, the standings and what is owed, to paste or send to the group chat."""
    from commands.app.posting.composing import compose

    if turn is not None and entry is not None:
        raise BadInput("A post is of a turn or of an entry.", "Give --turn or --entry, not both.")
    receiver = find_receiver(view.campaign.path, service) if send else None
    messages = Messages(compose(view.history, turn, entry), service, receiver)
    numbers = _chosen_messages(only, messages.count)
    if receiver and not dry_run:
        messages.send(receiver, numbers)
    if view.json:
        output.as_json({"messages": messages.texts[numbers.start - 1 : numbers.stop - 1]})
    elif dry_run or not receiver:
        messages.show(numbers)
    if receiver and dry_run:
        output.warn(f"\nDry run: nothing was sent to {receiver.title}.")
