"""The seal: a line that players keep, to show later that the log still begins with the same history."""

import re
from collections.abc import Sequence

from ledger.errors import BadInput
from ledger.storage.log import GENESIS, Fault, Log, StoredRow, link
from ledger.words.text import plain, quoted

_DIGITS = 24  # 96 bits: short enough for a chat, too long to forge
_SEAL = re.compile(rf"(?<![0-9a-f])([0-9a-f]{{8}})-([1-9][0-9]{{0,9}})-([0-9a-f]{{{_DIGITS}}})(?![0-9a-f])")


def seal_of(log: Log) -> str:
    return f"{log.campaign}-{len(log)}-{log.head.hex()[:_DIGITS]}"


def seal_fault(seal: str, rows: Sequence[StoredRow], campaign: str | None) -> Fault | None:
    """Hashes the stored bytes afresh, trusting none of the file's own hashes."""
    match = _SEAL.search(plain(seal).lower())
    if not match:
        raise BadInput(f"{quoted(seal)} is not a seal.", "Copy all of it, as `campaign seal` prints it.")
    count = int(match[2])
    if campaign is not None and match[1] != campaign:
        return Fault(1, f"The seal {match[0]} is of another campaign, or this one's start was rewritten.")
    last = max((number for number, _, _ in rows), default=0)
    if last < count:
        return Fault(
            last + 1, f"The tail was cut off: the seal covers {count} entries, the log ends at {last}."
        )
    head = GENESIS
    for _, body, _ in rows[:count]:
        head = link(head, body)
    if not head.hex().startswith(match[3]):
        return Fault(count, f"History was rewritten: entries 1 to {count} are not those sealed as {match[0]}.")
    return None
