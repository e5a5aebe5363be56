"""Holds a chat and its messages, whatever form they came in."""

from datetime import datetime

from msgspec import Struct


class ChatMessage(Struct, gc=False):
    names: tuple[str, ...]  # its author's: the account's first, then any nickname
    at: datetime | None  # with its time zone; none in a form that has no times
    text: str  # only what the author typed: no quote, no forward, and no mark of an edit


class Chat(Struct):
    form: str  # such as "WhatsApp"
    messages: list[ChatMessage]  # in the file's order, small talk included
