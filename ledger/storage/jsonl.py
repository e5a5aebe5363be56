"""Writes and reads the log as JSON Lines: each entry's stored bytes, as they are, beside its hash."""

import io
from collections.abc import Iterator

import msgspec

from ledger.errors import BadInput, Refused
from ledger.storage.log import Log, StoredRow

_REMEDY = "Export it again with `campaign export FILE.jsonl`, and don't edit it."


class _Line(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    hash: str
    entry: msgspec.Raw
    last: bool = False  # without it, a file that lost its end would look whole


def to_jsonl(log: Log) -> bytes:
    lines = (_Line(head.hex(), msgspec.Raw(body), number == len(log)) for number, body, head in log.rows())
    return b"".join(msgspec.json.encode(line) + b"\n" for line in lines)


def from_jsonl(data: bytes) -> Log:
    ends = False

    def rows() -> Iterator[StoredRow]:
        nonlocal ends
        lines = filter(bytes.strip, io.BytesIO(data))
        for number, text in enumerate(lines, 1):
            try:
                line = msgspec.json.decode(text, type=_Line)
                yield number, bytes(line.entry), bytes.fromhex(line.hash)
            except (ValueError, RecursionError):
                if number > 1 and not ends and next(lines, None) is None:
                    return  # cut in the middle of a line
                raise BadInput(f"Line {number} is not an entry of an exported ledger.", _REMEDY) from None
            ends = line.last

    log = Log.from_rows(rows()).readable()
    if log.damage:
        raise Refused(f"The file was altered: {log.damage}.", _REMEDY)
    if not ends:
        raise Refused(
            f"The file is cut short after entry {len(log)}: its end is missing.", "Copy or export it again."
        )
    return log


def continues(newer: bytes, older: bytes) -> bool:
    """Say whether one export holds all the history of another."""
    return newer.startswith(older.removesuffix(b',"last":true}\n'))
