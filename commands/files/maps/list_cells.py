"""Reads and writes cells that hold a name or a list of names. A JSON list such as ["a", "b"] is exact."""

import json
import re
from collections.abc import Container, Sequence
from functools import lru_cache

from commands.files.cells import Lines, cell_text
from ledger import limits
from ledger.words.text import key, plain

_EXACT = re.compile(r'\[ ?"(?:[^"\\]|\\.)*"(?: ?, ?"(?:[^"\\]|\\.)*")* ?\]')
_ORDINARY = re.compile(r"[^\W\d_][\w '.()-]*(?<!\.)")
_SEPARATOR = re.compile(r"([,;|\n，、])")
_NOTHING = ("", "-", "--", "none", "n/a", "нет")
_CODE = 3  # letters; spaces part only numbers and abbreviations, as "Upper Ford" may be a slip for one name
_HYPHENS = 5  # in one name


def _json_list(cell: str) -> list[str] | None:
    """Read a cell that is a JSON list of names, or return None if it isn't one."""
    try:
        return list(json.loads(cell)) if _EXACT.fullmatch(cell) else None
    except ValueError:
        return None


def read_name(cell: str) -> str:
    names = _json_list(cell)
    return names[0] if names and len(names) == 1 else cell


@lru_cache(maxsize=1)
def _most_breaks(known: frozenset[str]) -> int:
    """Count the separators that one known name can span. A space counts, since a line may break there."""
    return max((len(_SEPARATOR.findall(name)) + name.count(" ") for name in known), default=0)


def read_list(cell: str, known: frozenset[str] = frozenset()) -> tuple[str, ...]:
    """Split a cell into items. A `known` name may hold a separator, and the longest that fits is taken."""
    if (exact := _json_list(cell)) is not None:
        return tuple(exact)
    parts = _SEPARATOR.split("\n".join(cell.lines) if isinstance(cell, Lines) else cell)
    reach = 2 * _most_breaks(known) + 1 if known else 0
    items, start = [], 0
    while start < len(parts):
        item, end = plain(parts[start]).removesuffix("."), start
        for last in range(start, min(len(parts), start + reach), 2):
            if len(text := "".join(parts[start : last + 1])) > 2 * limits.NAME:
                break
            text = plain(text)
            forms = (text, text.removesuffix("."), text.strip("\"'«»[] "))
            if fit := next((form for form in forms if key(form) in known), None):
                item, end = fit, last
        if key(item) in known or not is_nothing(item):
            items.append(item)
        start = end + 2
    return tuple(items)


def is_nothing(cell: str) -> bool:
    return key(cell) in _NOTHING


def read_neighbours(cell: str, known: frozenset[str]) -> tuple[str, ...]:
    """Read a list of regions. Hyphens, slashes or spaces part it too, where every piece is a known name."""
    names: list[str] = []
    for item in read_list(cell, known):
        if key(item) in known:
            names.append(item)
        elif bare := item.strip("[]{}"):
            names += _split_into_known(bare, known) or [item]
    return tuple(names)


def _split_into_known(text: str, known: Container[str]) -> list[str] | None:
    """Cut the text into known names, if there is just one way to. A name may hold a hyphen itself."""
    if " " in text and all(len(word) <= _CODE and key(word) in known for word in text.split()):
        return text.split()
    parts = re.split("([-/])", text[: limits.NOTE])
    ways: dict[int, list[tuple[str, ...]]] = {0: [()]}  # up to two ways to read the parts before each position
    for start in range(0, len(parts), 2):
        for end in range(start + 1, min(len(parts), start + _HYPHENS * 2) + 1, 2) if start in ways else ():
            if key(name := "".join(parts[start:end]).strip()) in known:
                longer = [(*way, name) for way in ways[start]]
                ways[end + 1] = [*ways.get(end + 1, ()), *longer][:2]
    whole = ways.get(len(parts) + 1, [])
    return list(whole[0]) if len(whole) == 1 and len(text) <= limits.NOTE else None


def list_cell(names: Sequence[str]) -> str:
    """Write names as a cell that is read back unchanged, and that no spreadsheet takes for a formula."""
    text = ", ".join(names)
    if cell_text(text) == text and all(_ORDINARY.fullmatch(n) and not is_nothing(n) for n in names):
        return text
    exact = json.dumps(names, ensure_ascii=False)
    return exact if cell_text(exact) == exact else json.dumps(names)
