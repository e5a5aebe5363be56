"""Reads `Name: text` lines that were typed by hand, and refuses what only looks a little like them."""

import re
from collections.abc import Sequence

from commands.files.chat.headings import KNOWN_ORDER, HeadingStyle, style_of
from commands.files.chat.messages import Chat, ChatFile, ChatMessage
from commands.files.chat.orders import has_orders, unquoted
from ledger.words.language import terms

(_FORM,) = terms("typed lines")
_CLOCK = r"\d:\d\d"
# Not the colon of a clock, a link or a smiley.
NAMED = re.compile(r"[ \t]*(?![!！>\s])([^:：\t\n]{1,120})(?:(?<!\d):|:(?!\d)|：)(?!//|-?[()DP]+(?:\s|$))(.*)")
_TIMED = re.compile(rf"(?![!！>])[^:\n]{{0,120}}{_CLOCK}")
_FENCE = re.compile(r"```\w* *")
_ASTRAY = re.compile(rf"(?!>).*?[^\w!]{KNOWN_ORDER}")
_TITLE_LINES = 5


def is_order(line: str) -> bool:
    return bool((named := NAMED.match(line)) and has_orders(named[2]))


def read_typed(lines: list[str], styles: Sequence[HeadingStyle], source: ChatFile) -> Chat:
    """Read typed lines. Those under another form's heading have no author, as they may be from another chat."""
    said: list[tuple[str, list[str]]] = []
    current: list[str] | None = None
    unowned, astray, timed, above = [], [], 0, 0
    for number, line in enumerate(lines, 1):
        named = NAMED.match(line)
        if style_of(line, styles):
            named = current = None
        if named:
            said.append((named[1].strip(), current := [named[2].strip()]))
        elif line.strip() and not _FENCE.fullmatch(line):
            timed += bool(_TIMED.match(line))
            above += not said
            if current is not None:
                current.append(line)
            if has_orders(line):
                if current is None:
                    unowned.append(number)
            elif "!" in line and _ASTRAY.match(line):
                astray.append(number)
    messages = [ChatMessage((name,), None, unquoted("\n".join(text))) for name, text in said]
    if not any(has_orders(text[0]) for _, text in said):
        if timed and (timed >= len(said) or above):
            raise source.refusal("has times, in a form of chat that can't be read")
        if not said or above > _TITLE_LINES or len(astray) > len(said):
            raise source.refusal("is not a chat in a form that can be read")
    source.warn("line", unowned + astray, "an order that doesn't follow `Name:` is left out.")
    return Chat(_FORM, messages)
