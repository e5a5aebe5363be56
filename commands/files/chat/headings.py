"""Reads a chat's text in which each message has a heading, with its author and its time."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import compress

from msgspec import Struct

from commands.files.chat.clocks import Stamp, has_known_words, is_to_come, moments, stamp_of
from commands.files.chat.messages import FORWARDED, NO_TIME, AuthorNames, Chat, ChatFile, ChatMessage
from commands.files.chat.orders import VERBS, forwards_orders, has_orders, mentions_orders
from ledger.errors import BadInput
from ledger.words.language import ways_to_type
from ledger.words.text import quoted

_CLUE = re.compile(r"[\s?]*+\d|[^[—]*+[\[—]|\w+\.? \d")  # every heading has it, and few other lines do
KNOWN_ORDER = rf"[!！] ?(?i:{'|'.join(map(re.escape, [*VERBS, *ways_to_type(VERBS)]))})\b"
AUTHOR_END = r":(?: |(?=[!！])|\.?\r?$)"  # a line that was typed or mended by hand may lack the space
NAME_START = rf"^(?!> |{KNOWN_ORDER})"  # some names do start with `!`


class MessageHeading(Struct, gc=False):
    start: int
    end: int
    names: AuthorNames  # none for a line of the app's own
    stamp: Stamp


HeadingFinder = Callable[[str, list[re.Match[str]]], list[MessageHeading]]


class HeadingStyle(Struct, eq=False):
    form: str
    pattern: re.Pattern[str]  # of a line that looks like a heading
    headings: HeadingFinder  # those that are
    own_words: Callable[[str], str]
    hides_orders: Callable[[str], bool] = forwards_orders
    ends_lines: bool = False  # even the last
    is_edited: Callable[[str], object] = lambda text: False


def style_of(line: str, styles: Sequence[HeadingStyle]) -> HeadingStyle | None:
    """Find the style of a heading. `Orcs: meet — 18:00` and `Game — Friday at 18:00` have none."""
    for style in styles if _CLUE.match(line) else ():
        found = style.pattern.match(line)
        if found and ": " not in (found["name"] or "") and (found["day"] or has_known_words(found)):
            return style
    return None


def dated_alike(names: Callable[[str], AuthorNames]) -> HeadingFinder:
    """Make a finder of the headings whose dates are written like the first. Any other is part of a message."""

    def headings(text: str, found: list[re.Match[str]]) -> list[MessageHeading]:
        days = {day: re.sub(r"[\w ]", "", day)[:1] for day in {each["day"] for each in found}}
        first = days[found[0]["day"]]
        alike = (each for each in found if days[each["day"]] == first)
        return [MessageHeading(each.start(), each.end(), names(each["name"]), stamp_of(each)) for each in alike]

    return headings


def line_numbers(text: str, places: Sequence[int]) -> list[int]:
    ends = [each.start() for each in re.finditer("\n", text)] if places else []
    return [bisect_right(ends, place - 1) + 1 for place in places]


def read_headed(text: str, style: HeadingStyle, styles: Sequence[HeadingStyle], source: ChatFile) -> Chat:
    """Cut the text into messages at its headings, and warn of any orders that may be lost."""
    found = list(style.pattern.finditer(text))
    headings = style.headings(text, found)
    ends = [*(each.start for each in headings[1:]), len(text)][: len(headings)]
    bodies = [text[each.end : end].replace("\r", "").strip() for each, end in zip(headings, ends, strict=True)]
    words = [style.own_words(body) if each.names else "" for each, body in zip(headings, bodies, strict=True)]
    with_orders = list(map(has_orders, words))
    times = moments([each.stamp for each in headings], with_orders, source)
    if not any(times):
        raise BadInput(
            f"{source.path}, line {line_numbers(text, [found[0].start()])[0]}: "
            f"the date or time in {quoted(found[0][0].strip())} can't be read.",
            "Set the phone or the app to English, or to a 24-hour clock, and save the chat again.",
        )

    def warn(places: Sequence[int], what: str) -> None:
        source.warn("line", line_numbers(text, places), what)

    def has_inner_heading(body: str) -> bool:
        rest = body.partition("\n")[2]
        inner = (each.pattern.search(rest) for each in styles) if mentions_orders(rest) else ()
        return any(each and mentions_orders(rest[each.start() :]) for each in inner)

    starts = [each.start for each in headings]
    timed = list(compress(zip(starts, times, strict=True), with_orders))
    if mentions_orders(text[: starts[0]]):
        warn([0], "orders before the first heading have no author, and are left out.")
    warn([start for start, at in timed if not at], NO_TIME)
    warn([start for start, at in timed if at and is_to_come(at, source)], "orders are dated in the future.")
    nested = list(compress(starts, map(has_inner_heading, bodies)))
    warn(nested, "a line of this message looks like a heading. It was read as the message's own text.")
    forwards = list(compress(starts, map(style.hides_orders, bodies)))
    warn(forwards, FORWARDED)
    unowned = (not each.names and mentions_orders(body) for each, body in zip(headings, bodies, strict=True))
    warn(list(compress(starts, unowned)), "orders under a heading with no author are left out.")
    if style.ends_lines and with_orders[-1] and not text.endswith("\n"):
        warn([len(text)], "the file may be cut short. Check its last order.")
    messages = [
        ChatMessage(heading.names, at, own, edited=bool(style.is_edited(body)))
        for heading, at, own, body in zip(headings, times, words, bodies, strict=True)
        if heading.names and at
    ]
    return Chat(style.form, messages)
