"""Turns a post into messages, in a chat's own markup and within its length."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from ledger.words.chat_text import inert, units, unlinked
from ledger.words.language import tr
from ledger.words.text import one_line
from projections.views.posts import Post

_PIECE = 260  # characters of a title or a word: each may take three units, and a message must hold both


class Style(Struct, frozen=True):
    limit: int  # of a message, in UTF-16 units
    escape: Callable[[str], str] = str
    title: str = "{}"
    heading: str = "{}:"
    code: str = "{}"


def _for_discord(text: str) -> str:
    """Escape Discord's markup. It would also number a list afresh, and so part those who share a rank."""
    text = re.sub(r"[\\*_~|`\[\]<>]", r"\\\g<0>", text)
    return re.sub(r"^([0-9]+(?=\. )|(?=[-#]))", r"\1\\", text)


def _for_telegram(text: str) -> str:
    """Break up the doubled signs and backticks that Telegram's app reads as markup in pasted text."""
    return re.sub(r"([*_~|])(?=\1)|\](?=\()", "\\g<0>\u200b", text).replace("`", "ˋ")


def _for_whatsapp(text: str) -> str:
    """Replace WhatsApp's markup signs by others that look like them, since it has no escape."""
    text = re.sub(r"(?<![^\W_])_|_(?![^\W_])", "ˍ", text.translate(str.maketrans("*~`", "∗∼ˋ")))
    return re.sub("^(?=[->] )", "\u200b", text)


STYLES = {
    "discord": Style(2000, _for_discord, "**{}**", "**{}**", "`{}`"),
    "telegram": Style(4096, _for_telegram),
    "whatsapp": Style(4096, _for_whatsapp, "*{}*", "*{}*", "```{}```"),
    "text": Style(sys.maxsize),
}


class _Writer:
    def __init__(self, style: Style) -> None:
        self.style, self.messages = style, list[str]()

    def safe(self, text: str) -> str:
        return self.style.escape(unlinked(inert(one_line(text))))

    def add(self, text: str, gap: str = "\n\n", heading: str = "") -> None:
        """Add the text to the last message if it fits there, or else begin another with the heading."""
        if self.messages and units(self.messages[-1] + gap + text) <= self.style.limit:
            self.messages[-1] += gap + text
        else:
            self.messages.append(heading + text)

    def part(self, title: str, again: str, items: Sequence[Sequence[str]]) -> None:
        """Write a part in one message if it fits. Otherwise split it, and head the rest with `again`."""
        room = self.style.limit - max(units(title), units(again)) - 1
        pieces = [piece for item in items for piece in self._pieces(item, room)]
        if units(whole := "\n".join([title, *pieces])) <= self.style.limit:
            self.add(whole)
            return
        self.add(f"{title}\n{pieces[0]}")
        for piece in pieces[1:]:
            self.add(piece, "\n", f"{again}\n")

    def _pieces(self, item: Sequence[str], room: int) -> Iterator[str]:
        """Yield an item whole if it fits, or else by lines. Only a line that no message could hold is cut."""
        if units(whole := "\n".join(map(self.safe, item))) <= room:
            yield whole
            return
        for line in item:
            if units(self.safe(line)) <= room:
                yield self.safe(line)
            else:
                yield from self._cut(one_line(line), room)

    def _cut(self, line: str, room: int) -> Iterator[str]:
        piece = ""
        for word in re.findall(rf"\S{{1,{_PIECE}}} ?", line):
            if units(self.safe(piece + word)) > room:
                yield self.safe(piece)
                piece = "… "
            piece += word
        yield self.safe(piece)


def messages(post: Post, service: str) -> list[str]:
    writer = _Writer(style := STYLES[service])
    title = style.title.format(writer.safe(post.title[:_PIECE]))
    writer.part(title, title, [[line] for line in post.lead])
    for part in (each for each in post.parts if each.rows):
        titles = part.title, tr("{title}, continued", title=part.title)
        heading, again = (style.heading.format(writer.safe(each[:_PIECE])) for each in titles)
        writer.part(heading, again, part.rows)
    if post.seal:
        writer.add(tr("Seal: {seal}", seal=style.code.format(post.seal)))
    return writer.messages
