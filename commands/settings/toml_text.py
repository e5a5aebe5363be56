"""Writes settings back out as TOML."""

import json
import re
from collections.abc import Iterator
from typing import Any

from commands.settings.overlay import Draft
from ledger.schema.ids import NONE

IN_ORDER = ("triggers", "actions")  # sections whose rules run in the order in which they are written


def differences(old: Draft, new: Draft, path: str = "") -> Iterator[str]:
    """Yield the KEY=VALUE settings that turn one draft into the other."""
    for name in old | new:
        before, after = old.get(name), new.get(name)
        in_order = not path and name in IN_ORDER
        # A setting only adds at the end, so rules that changed their order are all set anew.
        if in_order and before and after and [each for each in before | after if each in after] != list(after):
            yield from (f"{name}={NONE}", *(f"{name}.{each}={inline(rule)}" for each, rule in after.items()))
        elif isinstance(before, dict) and isinstance(after, dict) and path != "tables.":
            yield from differences(before, after, f"{path}{name}.")
        elif before != after:
            yield f"{path}{name}={NONE if after is None else inline(after)}"


def _toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)


def inline(value: Any) -> str:
    """Write a value on one line, as `--set` takes it. tomli-w can't promise one line."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_toml_key(name)} = {inline(each)}' for name, each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(NONE if value is None else value, ensure_ascii=False)


def to_toml(draft: Draft) -> str:
    import tomli_w

    return tomli_w.dumps(_writable(draft))


def _writable(value: Any, is_row: bool = False) -> Any:
    """Replace None, which TOML lacks, with "none", and drop the empty parts of a table's rows."""
    if isinstance(value, dict):
        return {name: _writable(each) for name, each in value.items() if each or not is_row}
    if isinstance(value, list | tuple):
        return [_writable(each, is_row=True) for each in value]
    return NONE if value is None else value
