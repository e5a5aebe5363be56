"""Find the columns that the referee names with `--column FIELD=HEADER`."""

from collections.abc import Sequence
from pathlib import Path

from commands.files.sheets import Columns, SheetTable, columns_named, header_key
from ledger.errors import BadInput
from ledger.words.text import key, quoted, suggestion

Chosen = dict[str, list[str]]  # each field's headers; none, where `FIELD=` leaves the field out


def read_choices(options: Sequence[str], fields: Columns) -> Chosen:
    """Gather the options by field. A field may be called by any of its usual headers."""
    chosen: Chosen = {}
    for option in options:
        word, equals, header = option.partition("=")
        field = next(iter(columns_named([word], fields)), None)
        if not equals or not field:
            raise BadInput(f"{quoted(option)} is not FIELD=HEADER.", f"FIELD may be: {', '.join(fields)}.")
        headers = chosen.setdefault(field, [])
        if header.strip():
            headers.append(header.strip())
    return chosen


def count_chosen(row: list[str], chosen: Chosen) -> int:
    """Count the chosen headers that this row holds."""
    cells = set(map(_spelling, row))
    return sum(_spelling(header) in cells for headers in chosen.values() for header in headers)


def _spelling(header: str) -> str:
    return header_key(header) or key(header)


def find_chosen(table: SheetTable, chosen: Chosen, path: Path) -> dict[str, list[int]]:
    """Find each field's columns. A header that is named again means the next column that has it."""
    found: dict[str, list[int]] = {field: [] for field in chosen}
    for field, headers in chosen.items():
        for header in headers:
            exact = [at for at, text in enumerate(table.header) if key(text) == key(header)]
            alike = [at for at, text in enumerate(table.header) if _spelling(text) == _spelling(header)]
            place = f"{path}, row {table.header_row}"
            if not alike:
                hint = suggestion(header, filter(None, table.header))
                raise BadInput(f"{place}: there is no column {quoted(header)}.", hint)
            free = [at for at in exact or alike if not any(at in taken for taken in found.values())]
            if not free:
                raise BadInput(f"{place}: the column {quoted(header)} is named twice.", "Name it once.")
            found[field].append(free[0])
    return found
