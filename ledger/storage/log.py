"""Holds the log in memory: stored bytes in a hash chain, decoded only when asked for."""

from collections.abc import Iterable, Iterator
from functools import reduce
from hashlib import sha256

from msgspec import Struct

from ledger.errors import Damaged, Unusable
from ledger.schema.core.orders import New
from ledger.schema.entries import Entry, decode, encode

StoredRow = tuple[int, bytes, bytes]  # number, body, hash

GENESIS = bytes(32)


class Fault(Struct):
    entry: int | None
    message: str


def link(previous: bytes, body: bytes) -> bytes:
    """Return an entry's hash, given the hash before it."""
    return sha256(previous + body).digest()


class Log:
    def __init__(self) -> None:
        self.bodies: list[bytes] = []
        self.head = GENESIS
        self.damage: str | None = None  # why it ends before the file does
        self.decoded: dict[int, Entry] = {}  # by number: those that `readable` was asked to keep
        # The chat's inbox: JSON rows by name. It is stored with the entries, but is no part of their chain.
        self.inbox: dict[str, bytes] = {}

    @classmethod
    def from_rows(cls, rows: Iterable[StoredRow]) -> "Log":
        """Make a log of the rows, as far as their chain holds."""
        # A row out of its place gets no hash, and so breaks the chain.
        placed = enumerate(rows, 1)
        return cls.chained((body, stored if number == at else b"") for at, (number, body, stored) in placed)

    @classmethod
    def chained(cls, rows: Iterable[tuple[bytes, bytes]]) -> "Log":
        """Make a log from bodies and hashes alone, as far as their chain holds."""
        log = cls()
        keep, head, fresh = log.bodies.append, GENESIS, sha256().copy  # a copy is made faster than a new one
        for body, stored in rows:
            hashed = fresh()
            hashed.update(head + body)
            if hashed.digest() != stored:
                log.damage = f"its chain breaks at entry {len(log) + 1}"
                break
            keep(body)
            head = stored
        log.head = head
        return log

    def __len__(self) -> int:
        return len(self.bodies)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.entry, range(1, len(self) + 1))

    def entry(self, number: int) -> Entry:
        return self.decoded.get(number) or decode(self.bodies[number - 1])

    def append(self, entry: Entry) -> None:
        body = encode(entry)
        decode(body)  # constructors check nothing, and a bad entry could never be taken out
        self.bodies.append(body)
        self.head = link(self.head, body)

    def rows(self, after: int = 0, head: bytes = GENESIS) -> Iterator[StoredRow]:
        """Yield the rows that follow entry `after`, whose hash is `head`."""
        for number, body in enumerate(self.bodies[after:], after + 1):
            head = link(head, body)
            yield number, body, head

    def up_to(self, number: int) -> "Log":
        shorter = Log()
        shorter.bodies = self.bodies[:number]
        shorter.head = reduce(link, shorter.bodies, GENESIS)
        return shorter

    def readable(self, keep: bool = False) -> "Log":
        """Return the log as far as its entries can be decoded. Only a forged chain has any that can't.

        With `keep`, the decoded entries are kept for a caller that goes on to read them all.
        """
        for number in range(1, len(self) + 1):
            if problem := _problem(number, self.bodies[number - 1], self.decoded if keep else {}):
                shorter = self.up_to(number - 1)
                shorter.damage = f"entry {number} {problem}"
                return shorter
        return self

    def shared_with(self, other: "Log") -> int:
        """Return the number of the last entry that two copies have in common."""
        pairs = enumerate(zip(self.bodies, other.bodies, strict=False))
        return next((at for at, (ours, theirs) in pairs if ours != theirs), min(len(self), len(other)))

    @property
    def campaign(self) -> str:
        order = self.entry(1).order
        return order.campaign if isinstance(order, New) else ""


class EditedLog(Log):
    """An edited log shows readers other words in some entries. It keeps the stored hashes, and so the seal."""

    def __init__(self, stored: Log) -> None:
        super().__init__()
        self.stored, self.head, self.damage = stored, stored.head, stored.damage
        self.bodies, self.decoded = stored.bodies.copy(), stored.decoded.copy()

    def edit(self, entry: Entry) -> None:
        self.bodies[entry.number - 1], self.decoded[entry.number] = encode(entry), entry

    def up_to(self, number: int) -> Log:
        shorter = EditedLog(self.stored.up_to(number))
        shorter.bodies = self.bodies[:number]
        return shorter


def _problem(number: int, body: bytes, decoded: dict[int, Entry]) -> str | None:
    try:
        entry = decoded[number] = decode(body)
    except Damaged:
        return "can't be read"
    if entry.number != number:
        return f"is out of place: it was recorded as entry {entry.number}"
    return "is not the start of a campaign" if number == 1 and not isinstance(entry.order, New) else None


def sound_rows(rows: Iterable[StoredRow], previous: bytes = GENESIS) -> Iterator[StoredRow]:
    """Yield the rows that match their hash, given the stored hash before each."""
    for number, body, stored in rows:
        if link(previous, body) == stored:
            yield number, body, stored
        previous = stored


def chain_faults(rows: Iterable[StoredRow], corrupt: bool = False) -> Iterator[Fault]:
    """Find every break in the chain. Each row is checked against the stored hash before it."""
    expected, previous = 1, GENESIS
    for number, body, stored in rows:
        if number < 1:
            yield Fault(number, f"Entry {number} was added before the campaign's start.")
            continue
        if number > expected:
            last = number - 1
            gap = f"Entry {last} was" if last == expected else f"Entries {expected} to {last} were"
            yield Fault(expected, f"{gap} {'lost with that part of the file' if corrupt else 'removed'}.")
        sound = number > expected or link(previous, body) == stored
        try:
            problem = _problem(number, body, {})
        except Unusable:
            if sound:
                raise
            problem = None  # an edit that claims a newer format is still an edit
        if problem:
            yield Fault(number, f"Entry {number} {problem}.")
        elif not sound:
            cause = "it was damaged, or edited or added by other means"
            yield Fault(number, f"Entry {number} doesn't match its hash: {cause}.")
        expected, previous = number + 1, stored
