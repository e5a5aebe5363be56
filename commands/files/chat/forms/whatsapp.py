"""Reads WhatsApp's exports, and messages copied from it."""

import re
from functools import lru_cache

from commands.files.chat.clocks import CLOCK, DAY, STAMP, WORD, YEARLESS
from commands.files.chat.headings import AUTHOR_END, HeadingFinder, HeadingStyle, MessageHeading, dated_alike
from commands.files.chat.orders import unforwarded

# Saving in an old encoding turns the invisible marks into `?`.
_START = r"^[ \t?]*"
_AUTHOR = rf"(?:(?!- )(?P<name>.{{1,120}}?){AUTHOR_END})"  # WhatsApp Web begins its own lines with a dash
_SECONDS = r"(?=[^\]\n]{0,40}\D\d\d?[:.]\d\d[:.]\d\d[^\d\n]{0,20}\])"
_PREFIXED = re.compile(r"\A<[^<>\n]{1,60}> *")  # WhatsApp Web puts `<image omitted>` before a caption
_APPENDED = re.compile(
    r"(?:(?<![^ \n])\??(?:\w+ omitted|\w+ отсутствует)|\??<[^<>\n]{1,200}>)(?: ?\??<[^<>\n]{1,200}>)?\Z"
)
# The mark of an edit is in the phone's language. These are parts of its word for "edited" or "changed".
_EDITED = re.compile(
    r"<[^<>\n]*(?:edit|измен|отредакт|змінен|редагов|bearbeit|modifi|bewerkt|edytow|upraven|redig|muokat"
    r"|düzenl|szerkeszt)[^<>\n.]*\.?>\Z",
    re.I,
)


@lru_cache(maxsize=1024)
def _names(name: str | None) -> tuple[str, ...]:
    if name is None:
        return ()
    return ((name[1:].removeprefix("?") if name.startswith("~") else name).strip(),)


_headings = dated_alike(_names)


def _iphone_headings(text: str, found: list[re.Match[str]]) -> list[MessageHeading]:
    """Keep the headings that follow a CRLF, unless the file was saved again with one kind of line end.

    An iPhone ends a message with CRLF, and a line inside one with LF.
    """
    first, *rest = found
    real = [each for each in rest if text.endswith("\r\n", 0, each.start())]
    as_exported = text.endswith("\r\n") or 2 * len(real) >= len(rest)
    return _headings(text, [first, *real] if as_exported else found)


def _own_words(text: str) -> str:
    """Drop a forward, and the mark of an edit or a photo, which is in the phone's language."""
    if text.endswith((">", "omitted", "отсутствует")):
        text = text[:-500] + _APPENDED.sub("", text[-500:])
    return unforwarded(_PREFIXED.sub("", text))


def _is_edited(text: str) -> bool:
    return text.endswith(">") and bool(_EDITED.search(text[-100:]))


def _style(pattern: str, exported: bool = True, headings: HeadingFinder = _headings) -> HeadingStyle:
    compiled = re.compile(_START + pattern, re.M)
    return HeadingStyle("WhatsApp", compiled, headings, _own_words, ends_lines=exported, is_edited=_is_edited)


_BEFORE, _AFTER = rf"(?P<before>{WORD}{{0,20}})", rf"(?P<after>{WORD}{{0,20}}?)"
_ANDROID = rf"{STAMP} [-–] {_AUTHOR}?"
_IPHONE = rf"\[{_SECONDS}{STAMP}\] {_AUTHOR}?"
_OLD_IPHONE = (
    rf"(?P<day>{DAY})(?P<before>,? )(?P<clock>\d\d?[:.]\d\d[:.]\d\d)(?P<after>(?: [APap]\.? ?[Mm]\.?)?+):? "
    rf"(?![-–] ){_AUTHOR}?"
)
_FROM_PHONE = rf"\[(?P<day>{YEARLESS}|{DAY}(?=,))(?=[, ]){_BEFORE}{CLOCK}{_AFTER}\] {_AUTHOR}"
_FROM_BROWSER = rf"\[{_BEFORE}{CLOCK}{_AFTER}, (?P<day>{DAY})\] {_AUTHOR}"

EXPORTS = (
    _style(_ANDROID),
    _style(_IPHONE, headings=_iphone_headings),
    _style(_OLD_IPHONE),
)
COPIES = (_style(_FROM_PHONE, exported=False), _style(_FROM_BROWSER, exported=False))
