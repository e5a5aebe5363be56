"""Settings, written back out as TOML."""

import json
import re
from collections.abc import Iterator
from typing import Any

from commands.settings.overlay import Draft
from ledger.schema.ids import NONE

IN_ORDER = ("triggers", "actions")  # sections whose rules run in the order in which they are written


def _is_reordered(before: Draft, after: Draft) -> bool:
    """A setting can only add a rule at the end."""
    return [name for name in before | after if name in after] != list(after)


def differences(old: Draft, new: Draft, path: str = "") -> Iterator[str]:
    """The settings that turn one draft into the other."""
    for name in old | new:
        before, after = old.get(name), new.get(name)
        if not path and name in IN_ORDER and before and after and _is_reordered(before, after):
            yield from (f"{name}={NONE}", *(f"{name}.{each}={inline(rule)}" for each, rule in after.items()))
        elif isinstance(before, dict) and isinstance(after, dict) and path != "tables.":
            yield from differences(before, after, f"{path}{name}.")
        elif before != after:
            yield f"{path}{name}={NONE if after is None else inline(after)}"


def _toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)


def inline(value: Any) -> str:
    """On one line, as `--set` takes it, which tomli-w can't promise."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_toml_key(name)} = {inline(each)}' for name, each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(NONE if value is None else value, ensure_ascii=False)


def to_toml(draft: Draft) -> str:
    import tomli_w

    return tomli_w.dumps(_writable(draft))


def _writable(value: Any, is_row: bool = False) -> Any:
    """TOML has no null, and a table's row reads better without its empty parts."""
    if isinstance(value, dict):
        return {name: _writable(each) for name, each in value.items() if each or not is_row}
    if isinstance(value, list | tuple):
        return [_writable(each, is_row=True) for each in value]
    return NONE if value is None else value
