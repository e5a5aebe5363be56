"""Makes and checks seals. Players keep one, to show later that the log still begins with the same history."""

import re
from functools import reduce

from ledger.errors import BadInput
from ledger.storage.log import GENESIS, Fault, Log, StoredRow, link
from ledger.words.text import plain, quoted

_DIGITS = 24  # 96 bits: short enough for a chat, too long to forge
_SEAL = re.compile(rf"(?<![0-9a-f])([0-9a-f]{{8}})-([1-9][0-9]{{0,9}})-([0-9a-f]{{{_DIGITS}}})(?![0-9a-f])")
_SEAL_SHAPED = re.compile(rf"(?<!\w)(\w{{8}})-(\w{{1,10}})-(\w{{{_DIGITS}}})(?!\w)")
_MISREAD = {"l": "1", "i": "1", "o": "0", "s": "5", "z": "2", "g": "9"}


def _remedy(typed: str) -> str:
    if match := _SEAL_SHAPED.search(typed):
        strays = re.findall("[^0-9a-f]", match[1] + match[3]) + re.findall("[^0-9]", match[2])
        if strays:
            guess = f" Is it a {_MISREAD[strays[0]]}?" if strays[0] in _MISREAD else ""
            rule = "A seal has only digits and the letters a to f, and only digits in the middle."
            return f"Its length is right, but check the {quoted(strays[0])}.{guess}\n{rule}"
    return "Copy all of it, as `campaign seal` prints it."


def seal_of(log: Log) -> str:
    return f"{log.campaign}-{len(log)}-{log.head.hex()[:_DIGITS]}"


def seal_fault(seal: str, rows: list[StoredRow], campaign: str | None, cut_short: bool) -> Fault | None:
    """Check a seal by hashing the stored bytes afresh, trusting none of the file's own hashes."""
    match = _SEAL.search(plain(seal).lower())
    if not match:
        raise BadInput(f"{quoted(seal)} is not a seal.", _remedy(plain(seal).lower()))
    count, last = int(match[2]), max((number for number, _, _ in rows), default=0)
    slip = f"The seal {match[0]} may be mistyped"
    if last < count:
        cause = "this is an older copy, or its tail was cut off"
        if cut_short:
            cause = "the rest was lost with the end of the file"
        message = f"{slip}: it covers {count} entries, and the log ends at {last}. If it is right, {cause}."
        return Fault(last + 1, message)
    head = reduce(link, (body for _, body, _ in rows[:count]), GENESIS)
    own = f"{campaign or match[1]}-{count}-{head.hex()[:_DIGITS]}"
    if own == match[0]:
        return None
    differs = f"{slip}: the seal of entry {count} is {own}. If it is right,"
    if not own.startswith(match[1]):
        return Fault(1, f"{differs} it is of another campaign, or this one's start was rewritten.")
    return Fault(count, f"{differs} it is of another copy (see `campaign compare`), or history was rewritten.")
