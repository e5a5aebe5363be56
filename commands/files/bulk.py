"""Refuse a file of very many small items before a parser makes an object, many times larger, of each."""

from ledger import limits

ZIP_INDEX_BYTES = 20_000_000  # a zip lists its files at its end, and this much holds far more than the limit


def check_json_bulk(text: str, hint: str) -> None:
    """Count by punctuation alone. What stands inside strings counts too, and the limits leave room for it."""
    limits.check(text.count("{"), limits.JSON_OBJECTS, "objects in a JSON file", hint)
    limits.check(text.count(",") + text.count("["), limits.JSON_VALUES, "values in a JSON file", hint)


def check_zip_bulk(data: bytes, hint: str) -> None:
    """Count the entries of a zip's index by their signature. `data` is the zip, or its end."""
    limits.check(data[-ZIP_INDEX_BYTES:].count(b"PK\x01\x02"), limits.ZIP_FILES, "files in a zip", hint)
