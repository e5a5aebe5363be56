"""Reads Telegram Desktop's JSON, and messages copied from it."""

import re
from datetime import UTC, datetime
from typing import Any

from commands.files.chat.clocks import STAMP, iso_moment
from commands.files.chat.headings import NAME_START, HeadingStyle, MessageHeading, with_dates_alike
from commands.files.chat.messages import (
    Chat,
    ChatFile,
    ChatMessage,
    Mention,
    id_in,
    only_dated,
    part,
    records,
    words,
)
from commands.files.chat.orders import KNOWN_ORDER, unforwarded, unquoted
from ledger.words.text import quoted, some

_BLOCKS = ("blockquote", "expandable_blockquote", "pre")
_ORDER = re.compile(rf"^ *{KNOWN_ORDER}", re.M)
_REPLY = re.compile(r" (?:in reply to|в ответ) .*")


def is_export(data: object) -> bool:
    listed = records(data, "messages")
    return (
        bool(records(part(data, "chats"), "list"))
        or any("type" in each and ("date" in each or "date_unixtime" in each) for each in listed[:10])
        or (part(data, "messages") == [] and part(data, "type") is not None)
    )


def _piece(piece: object) -> str:
    if isinstance(piece, str):
        return piece
    return "\n" if part(piece, "type") in _BLOCKS else words(piece, "text")


def _text(message: dict[str, Any]) -> str:
    if "forwarded_from" in message:  # null, if that account is gone
        return ""
    text = message.get("text", message.get("text_entities"))
    return unquoted("".join(map(_piece, text)) if isinstance(text, list) else words(message, "text"))


def _moment(message: dict[str, Any], field: str) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(message[f"{field}_unixtime"]), UTC)
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        return iso_moment(message.get(field))


def _message(record: dict[str, Any], chat_id: str) -> ChatMessage:
    pieces = records(record, "text" if "text" in record else "text_entities")
    edited_at = _moment(record, "edited") if "edited" in record or "edited_unixtime" in record else None
    if edited_at and edited_at.year == 1970:  # how older exports say that there was no edit
        edited_at = None
    return ChatMessage(
        (words(record, "from").strip(),),
        _moment(record, "date"),
        _text(record),
        service="telegram",
        chat_id=chat_id,
        id=id_in(record),
        account=id_in(record, "from_id").removeprefix("user"),
        edited=bool(edited_at),
        edited_at=edited_at,
        mentions=tuple(
            Mention(words(each, "text"), id_in(each, "user_id"))
            for each in pieces
            if each.get("type") == "mention_name" and words(each, "text").strip()
        ),
    )


def _messages(chat: object) -> list[ChatMessage]:
    chat_id = id_in(chat)
    return [_message(each, chat_id) for each in records(chat, "messages") if each.get("type") == "message"]


def read_export(data: object, source: ChatFile) -> Chat:
    """Read an export. If it holds a whole account's chats, take the one that has orders."""
    if not (chats := records(part(data, "chats"), "list")):
        return Chat("Telegram", only_dated(_messages(data), source))
    played = [(quoted(words(chat, "name")), _messages(chat)) for chat in chats]
    if len(played) > 1:
        played = [(name, said) for name, said in played if any(_ORDER.search(each.text) for each in said)]
    if len(played) != 1:
        which = f"several have orders: {some([name for name, _ in played], 5)}" if played else "none has orders"
        raise source.refusal(
            f"holds all of an account's chats, and {which}",
            "Open the club's chat in Telegram Desktop, and choose Export chat history from its own menu.",
        )
    name, messages = played[0]
    source.inputs.remarks.append(f"Of this account's chats, read {name}.")
    return Chat("Telegram", only_dated(messages, source))


def _headings(text: str, found: list[re.Match[str]]) -> list[MessageHeading]:
    return with_dates_alike(found, lambda name: (_REPLY.sub("", name).strip(),))


COPIES = tuple(
    HeadingStyle("Telegram", re.compile(pattern, re.M), _headings, unforwarded)
    for pattern in (
        rf"{NAME_START}(?P<name>.{{1,140}}?), \[{STAMP}\]:?[^\S\n]*$",
        rf"^[ \t]*\[{STAMP}\] (?P<name>.{{1,280}}?):(?: |\r?$)",
    )
)
