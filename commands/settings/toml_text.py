"""Settings, written back out as TOML."""

import json
import re
from collections.abc import Iterator
from typing import Any

from commands.settings.overlay import Draft
from ledger.schema.ids import NONE


def differences(old: Draft, new: Draft, path: str = "") -> Iterator[str]:
    """The settings that turn one draft into the other."""
    for name in old | new:
        before, after = old.get(name), new.get(name)
        if isinstance(before, dict) and isinstance(after, dict) and path != "tables.":
            yield from differences(before, after, f"{path}{name}.")
        elif before != after:
            yield f"{path}{name}={NONE if after is None else inline(after)}"


def _toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_toml_key(name)} = {inline(each)}' for name, each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(NONE if value is None else value, ensure_ascii=False)


def to_toml(draft: Draft, path: str = "") -> str:
    """Unlike a general writer's, this keeps each row of a table on a line of its own."""
    lines = []
    for name, value in draft.items():
        if name == "rows" and isinstance(value, list | tuple):
            rows = (inline({part: each for part, each in row.items() if each}) for row in value)
            lines += ["rows = [", *(f"  {row}," for row in rows), "]"]
        elif not isinstance(value, dict):
            lines.append(f"{_toml_key(name)} = {inline(value)}")
    sections = [
        to_toml(each, f"{path}.{_toml_key(name)}") for name, each in draft.items() if isinstance(each, dict)
    ]
    header = [f"[{path[1:]}]"] if path and (lines or not sections) else []
    own = "".join(f"{line}\n" for line in [*header, *lines])
    return "\n".join(filter(None, [own, *sections]))
