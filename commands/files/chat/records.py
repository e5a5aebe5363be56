"""Reads a chat's JSON so that one odd message doesn't spoil the rest."""

import json
from typing import Any

import msgspec

from commands.files.chat.messages import ChatFile, ChatMessage
from commands.files.chat.orders import has_orders


def read_json(text: str, source: ChatFile) -> object:
    try:
        try:
            return msgspec.json.decode(text)
        except ValueError:  # it is stricter: half an emoji in one message is enough
            return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise source.refusal(
            f"is JSON that is damaged or cut short{where}", "Export the chat again, and let it finish."
        ) from None


def part(record: object, name: str) -> object:
    """Return a field of a JSON object, or None if there is no such object or field."""
    return record.get(name) if isinstance(record, dict) else None


def words(record: object, name: str) -> str:
    """Return a field's text, or "" if it is missing or isn't text."""
    text = part(record, name)
    return text if isinstance(text, str) else ""


def records(record: object, name: str) -> list[dict[str, Any]]:
    """Return the objects in a field's list, passing over anything else."""
    listed = part(record, name)
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def only_dated(messages: list[ChatMessage], source: ChatFile) -> list[ChatMessage]:
    """Keep the messages that have a time, since an order with none would count in every turn."""
    if messages and not any(each.at for each in messages):
        raise source.refusal("has no date that can be read", "Export the chat again, and don't edit the file.")
    lost = [number for number, each in enumerate(messages, 1) if not each.at and has_orders(each.text)]
    source.warn("message", lost, "the date or time can't be read, so the orders are left out.")
    return [each for each in messages if each.at]
