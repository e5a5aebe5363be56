"""The command that writes to the players' chat."""

import re
from functools import partial
from typing import Annotated, Literal

from commands.cli.shell import output
from commands.cli.shell.command import BY_CHAT, Surroundings, Task
from commands.cli.shell.languages import Lang
from commands.cli.shell.parameters import choice_option, option
from commands.cli.shell.reading import Json, View
from commands.cli.verbs import Verbs
from ledger.errors import BadInput
from ledger.words.text import counted, plain, quoted

verbs = Verbs()


def _in_any_language(
    call: "partial[None]", around: Surroundings, json: Json = False, lang: Lang = None
) -> Task:
    """This JSON is for players to read, so it follows the language."""
    view = View(around.file, json, lang)
    view.lang = lang
    return partial(call, view=view)


def _chosen(text: str | None, count: int) -> range:
    if text is None:
        return range(1, count + 1)
    if match := re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", plain(text)):
        first, last = int(match[1]), int(match[2] or match[1])
        if 1 <= first <= last <= count:
            return range(first, last + 1)
    raise BadInput(
        f"--message {quoted(text)} is not in this post, which has {counted(count, 'message')}.",
        f"Give a number from 1 to {count}, or a range such as 1-{count}.",
    )


def _print(texts: list[str], numbers: range) -> None:
    for number in numbers:
        if len(numbers) > 1:
            output.say(
                "\n" * (number > numbers[0]) + f"──────── Message {number} of {len(texts)} ────────\n", dim=True
            )
        output.verbatim(texts[number - 1])


@verbs.reading("post", BY_CHAT, "post --for discord", _in_any_language)
def post(
    view: View,
    service: Annotated[
        Literal["discord", "telegram", "whatsapp", "text"] | None,
        choice_option("--for", "Whose markup and length to use. Without it, plain text."),
    ] = None,
    turn: Annotated[str | None, option("--turn", "S1T2", "That turn, in place of the latest news.")] = None,
    entry: Annotated[
        int | None, option("--entry", "N", "One entry, or the answer to a dispute that it settled.")
    ] = None,
    only: Annotated[str | None, option("--message", "N|N-M", "Only these messages of a long post.")] = None,
) -> None:
    """The news, the standings and what is owed, to paste into the group chat."""
    from commands.app.posting.composing import compose
    from projections.render.chats import messages

    if turn is not None and entry is not None:
        raise BadInput("A post is of a turn or of an entry.", "Give --turn or --entry, not both.")
    texts = messages(compose(view.history, view.state, turn, entry).post, service or "text")
    numbers = _chosen(only, len(texts))
    if view.json:
        output.as_json({"messages": [texts[number - 1] for number in numbers]})
    else:
        _print(texts, numbers)
