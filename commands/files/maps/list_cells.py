"""Cells that hold a name or a list of names. One written as ["a", "b"] is taken exactly."""

import json
import re
from collections.abc import Container, Sequence

from commands.files.cells import Lines, cell_text
from ledger import limits
from ledger.words.text import key, plain

_EXACT = re.compile(r'\[ ?"(?:[^"\\]|\\.)*"(?: ?, ?"(?:[^"\\]|\\.)*")* ?\]')
_ORDINARY = re.compile(r"[^\W\d_][\w '.()-]*(?<!\.)")
_SEPARATOR = re.compile(r"([,;|\n，、])")
_NOTHING = ("", "-", "--", "none", "n/a", "нет")


def _exact(cell: str) -> list[str] | None:
    try:
        return list(json.loads(cell)) if _EXACT.fullmatch(cell) else None
    except ValueError:
        return None


def read_name(cell: str) -> str:
    names = _exact(cell)
    return names[0] if names and len(names) == 1 else cell


def read_list(cell: str, known: Container[str] = ()) -> tuple[str, ...]:
    """The items. The `known` keys may hold a separator themselves, and the longest that fits is taken."""
    if (exact := _exact(cell)) is not None:
        return tuple(exact)
    parts = _SEPARATOR.split("\n".join(cell.lines) if isinstance(cell, Lines) else cell)
    items, start = [], 0
    while start < len(parts):
        item, end = plain(parts[start]).removesuffix("."), start
        for last in range(start, len(parts) if known else 0, 2):
            if len(text := "".join(parts[start : last + 1])) > 2 * limits.NAME:
                break
            if fit := _known_as(plain(text), known):
                item, end = fit, last
        if key(item) in known or key(item) not in _NOTHING:
            items.append(item)
        start = end + 2
    return tuple(items)


def _known_as(text: str, known: Container[str]) -> str | None:
    forms = (text, text.removesuffix("."), text.strip("\"'«»[] "))
    return next((form for form in forms if key(form) in known), None)


def list_cell(names: Sequence[str]) -> str:
    """What both readers take back unchanged, and no spreadsheet takes for a formula."""
    text = ", ".join(names)
    if cell_text(text) == text and all(_ORDINARY.fullmatch(n) and key(n) not in _NOTHING for n in names):
        return text
    exact = json.dumps(names, ensure_ascii=False)
    return exact if cell_text(exact) == exact else json.dumps(names)
