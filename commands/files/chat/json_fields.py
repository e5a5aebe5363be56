"""Reads the fields of a chat's JSON, so that one odd message spoils no other."""

from typing import Any

from ledger.words.text import one_line


def part(record: object, name: str) -> object:
    """Return a field of a JSON object, or None if there is no such object or field."""
    return record.get(name) if isinstance(record, dict) else None


def words(record: object, name: str) -> str:
    """Return a field's text, or "" if it is missing or isn't text."""
    text = part(record, name)
    return text if isinstance(text, str) else ""


def id_in(record: object, name: str = "id") -> str:
    """Return an id as text, whether the field has text or a number, or "" if it has neither."""
    found = part(record, name)
    return one_line(str(found)) if isinstance(found, str | int) else ""


def records(record: object, name: str) -> list[dict[str, Any]]:
    """Return the objects in a field's list, passing over anything else."""
    listed = part(record, name)
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
