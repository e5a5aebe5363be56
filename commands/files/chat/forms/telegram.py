"""Reads Telegram Desktop's JSON, and messages copied from it."""

import re
from datetime import UTC, datetime
from typing import Any

from commands.files.chat.clocks import STAMP, iso_moment
from commands.files.chat.headings import AUTHOR_END, KNOWN_ORDER, NAME_START, HeadingStyle, dated_alike
from commands.files.chat.json_fields import id_in, part, records, words
from commands.files.chat.messages import FORWARDED, NOT_TYPED, AccountMention, Chat, ChatFile, ChatMessage
from commands.files.chat.orders import unforwarded, unquoted
from ledger.words.text import quoted, some

_BLOCKS = ("blockquote", "expandable_blockquote", "pre")
_ORDER = re.compile(rf"^ *{KNOWN_ORDER}", re.M)
_ONE_CHAT = "Open the club's chat in Telegram Desktop, and choose Export chat history from its own menu."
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
    text = message.get("text", message.get("text_entities"))
    return unquoted("".join(map(_piece, text)) if isinstance(text, list) else words(message, "text"))


def _moment(message: dict[str, Any], field: str) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(message[f"{field}_unixtime"]), UTC)
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        return iso_moment(message.get(field))


def _account(record: object) -> str:
    return id_in(record, "from_id").removeprefix("user")  # a mention has the bare number


def _message(record: dict[str, Any], chat_id: str) -> ChatMessage:
    pieces = records(record, "text" if "text" in record else "text_entities")
    edited_at = _moment(record, "edited") if "edited" in record or "edited_unixtime" in record else None
    if edited_at and edited_at.year == 1970:  # how older exports say that there was no edit
        edited_at = None
    return ChatMessage(
        (words(record, "from").strip(),),
        _moment(record, "date"),
        "" if "forwarded_from" in record else _text(record),  # the field is null if that account is gone
        service="telegram",
        chat_id=chat_id,
        id=id_in(record),
        account=_account(record),
        edited=bool(edited_at),
        edited_at=edited_at,
        mentions=tuple(
            AccountMention(words(each, "text"), id_in(each, "user_id"))
            for each in pieces
            if each.get("type") == "mention_name" and words(each, "text").strip()
        ),
    )


def _typed(chat: object) -> list[dict[str, Any]]:
    return [each for each in records(chat, "messages") if each.get("type") == "message"]


def _has_known_orders(chat: object) -> bool:
    return any(_ORDER.search(_text(each)) for each in _typed(chat) if "forwarded_from" not in each)


def _is_group(chat: object) -> bool:
    return "group" in words(chat, "type")


def _has_other_authors(chat: object, owner: str) -> bool:
    """Tell whether anyone but the exporter wrote in a chat. The exporter's id may be left out of an export."""
    authors = set(map(_account, _typed(chat)))
    return bool(authors - {owner}) if owner else len(authors) > 1


def _chat_with_orders(account: object, source: ChatFile) -> object:
    """Find the club's chat in an export of a whole account, and check that it has everybody's messages."""
    chats = records(part(account, "chats"), "list")
    played = list(filter(_has_known_orders, chats)) if len(chats) > 1 else chats
    names = [quoted(words(chat, "name")) for chat in played]
    groups = list(filter(_is_group, played)) or list(filter(_is_group, chats))
    owner = id_in(part(account, "personal_information"), "user_id")
    if groups and not any(_has_other_authors(group, owner) for group in groups):
        raise source.refusal("holds all of an account's chats, but only its own messages in groups", _ONE_CHAT)
    if len(played) != 1:
        which = f"several have orders: {some(names, 5)}" if played else "none has orders"
        raise source.refusal(f"holds all of an account's chats, and {which}", _ONE_CHAT)
    source.inputs.remarks.append(f"Of this account's chats, read {names[0]}.")
    return played[0]


def read_export(data: object, source: ChatFile) -> Chat:
    chat = _chat_with_orders(data, source) if records(part(data, "chats"), "list") else data
    listed, chat_id = records(chat, "messages"), id_in(chat)
    source.warn_of_orders((_text(each) if "forwarded_from" in each else "" for each in listed), FORWARDED)
    source.warn_of_orders(("" if each.get("type") == "message" else _text(each) for each in listed), NOT_TYPED)
    return Chat("Telegram", source.only_dated([_message(each, chat_id) for each in _typed(chat)]))


def _names(name: str) -> tuple[str, ...]:
    return (_REPLY.sub("", name).strip(),)


COPIES = tuple(
    HeadingStyle("Telegram", re.compile(pattern, re.M), dated_alike(_names), unforwarded)
    for pattern in (
        rf"{NAME_START}(?P<name>.{{1,140}}?), \[{STAMP}\]:?[^\S\n]*$",
        rf"^[ \t]*\[{STAMP}\] (?P<name>.{{1,280}}?){AUTHOR_END}",
    )
)
