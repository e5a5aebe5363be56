"""Recognises files that are mistaken for a chat, and refuses each by saying what it is."""

import re
from collections import Counter

from commands.files.chat.json_fields import part, records
from commands.files.chat.messages import FORMS, ChatFile
from ledger.errors import BadInput

_TELEGRAM = "Export it again from Telegram Desktop, with Format set to JSON."
_DISCORD = "Export it with DiscordChatExporter as JSON or CSV, or copy the messages from Discord."
_TYPE = "Type its orders as `Name: text` lines."
SHEET = "is a sheet, not a chat", f"For results, use `campaign import results`. For a chat: {FORMS}"

_BINARY = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): ("is a picture, not a chat's text", FORMS),
    (b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0"): ("is a document or a workbook, not a chat's text", FORMS),
    (b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b"): ("is an archive, but not a zip", "Unpack it first."),
    (b"SQLite format",): ("is a database, not a chat's text", FORMS),
}
_PAGE = r"<(?i:!doctype|html|head|meta|body|div|\?xml)"
_IN_PAGE = rf"(?={_PAGE})(?s:.*?)"


def _unreadable(what: str, remedy: str) -> tuple[str, str]:
    return f"is {what}, which can't be read", remedy


_HEADED = {r"\[\d{4}-\d\d-\d\d, \d\d:\d\d\] ": _unreadable("a Signal export", _TYPE)}
_TEXTS = {
    rf"{_IN_PAGE}(?:page_wrap|Exported Data)": _unreadable("Telegram's HTML export", _TELEGRAM),
    rf"{_IN_PAGE}(?:chatlog|DiscordChatExporter|gg sans)": _unreadable("Discord's HTML export", _DISCORD),
    _PAGE: ("is a web page or XML, not a chat's text", FORMS),
    r"={10,}\s+Guild: ": _unreadable("DiscordChatExporter's plain text", _DISCORD),
    "ID,Timestamp,Contents": ("is from Discord's data package, which has one person's messages only", _DISCORD),
    r"[^\n:—]{1,80}(?:  |\n +)\[?\d\d?:\d\d(?: [AP]M)?\]?\s*\n": _unreadable("copied from Slack", _TYPE),
    r"(?:(?:From|To|Date|Subject|Received|MIME-Version): .*\n){3}": ("is an e-mail, not a chat", _TYPE),
}


def check_bytes(data: bytes, source: ChatFile) -> None:
    for starts, refusal in _BINARY.items():
        if data.startswith(starts):
            raise source.refusal(*refusal)


def check_text(start: str, source: ChatFile, headed: bool) -> None:
    for pattern, refusal in (_HEADED if headed else _TEXTS).items():
        if re.match(pattern, start):
            raise source.refusal(*refusal)


def json_refusal(data: object, source: ChatFile) -> BadInput:
    listed = records({"messages": data} if isinstance(data, list) else data, "messages")
    first = listed[0] if listed else data
    for field, what, remedy in (
        ("ts", "a Slack export", _TYPE),
        ("sender_name", "a Messenger or Instagram export", _TYPE),
        ("conversationId", "a Signal export", _TYPE),
        ("Contents", "from Discord's data package", _DISCORD),
        ("channel_id", "Discord's raw messages", _DISCORD),
    ):
        if part(first, field) is not None:
            return source.refusal(*_unreadable(what, remedy))
    return source.refusal("is JSON, but not a chat from Telegram or Discord")


def check_data(lines: list[str], source: ChatFile) -> None:
    """Refuse a sheet or a piece of JSON, which have colons too but are not `Name: text`."""
    rows = [line for line in lines[:12] if line.strip()]
    if re.match(r'[\s{[]*"\w+":', next((row for row in rows if '":' in row), "")):
        raise source.refusal(
            "is a piece of JSON, or has other text above it", "Give the export as it was saved."
        )
    for delimiter in ",;\t":
        widths = Counter(row.count(delimiter) for row in rows if ":" not in row.partition(delimiter)[0])
        if any(width and 2 * count > max(len(rows), 2) for width, count in widths.items()):
            raise source.refusal(*SHEET)
