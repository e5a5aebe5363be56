"""Reads and writes the ledger file: an SQLite table of entries, which only grows, and the chat's inbox."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Set
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from msgspec import Struct

from ledger.errors import Damaged, Refused, Unusable
from ledger.schema.core.orders import New
from ledger.schema.entries import ONLY_A_BACKUP, damaged, decode, newer_release
from ledger.schema.formats import FORMAT
from ledger.storage.files import already_there, check_name, draft_of, journal_of, publish
from ledger.storage.log import Fault, Log, StoredRow, sound_rows

APPLICATION_ID = int.from_bytes(b"CLdg")
LAYOUT = 1  # the format that brought the table. Each entry states its own
PATIENCE = 10.0  # seconds to wait for another writer

CUT_SHORT = "the file is cut short, as by a copy or download that didn't finish"
_MAGIC = b"SQLite format 3\0"
_SMALLEST_ROW = 100  # bytes

GUARDS = {
    "no_update": "CREATE TRIGGER no_update BEFORE UPDATE ON entries "
    "BEGIN SELECT RAISE(ABORT, 'entries are never changed'); END",
    "no_delete": "CREATE TRIGGER no_delete BEFORE DELETE ON entries "
    "BEGIN SELECT RAISE(ABORT, 'entries are never removed'); END",
    "only_next": "CREATE TRIGGER only_next BEFORE INSERT ON entries "
    "WHEN NEW.number IS NOT (SELECT coalesce(max(number), 0) + 1 FROM entries) "
    "BEGIN SELECT RAISE(ABORT, 'entries are only appended'); END",
}
_SELECT = "SELECT number, ifnull(CAST(body AS BLOB), x''), ifnull(CAST(hash AS BLOB), x'') FROM entries"
_SELECT_INBOX = "SELECT ifnull(CAST(name AS BLOB), x''), ifnull(CAST(body AS BLOB), x'') FROM inbox"
_ENDS = "SELECT (SELECT min(number) FROM entries), (SELECT max(number) FROM entries)"
_SYSTEM_FAULTS = {
    "BUSY": ("is busy: another program is holding it", "Close that program, or wait, and try again."),
    "LOCKED": ("is busy: another program is holding it", "Close that program, or wait, and try again."),
    "FULL": ("can't grow: the disk is full", "Free some space and try again."),
    "IOERR": ("can't be read or written: the disk is full or failing", "Check the disk and try again."),
    "READONLY": ("can't be written: it or its folder is read-only", "Allow writing, or work on a copy."),
    "CANTOPEN": ("can't be opened", "Check that its folder exists, and that you may write there."),
    "PERM": ("can't be opened", "Check that you may read and write it."),
}


def _system_fault(error: sqlite3.Error) -> tuple[str, str] | None:
    name = getattr(error, "sqlite_errorname", "SQLITE_")
    return _SYSTEM_FAULTS.get(name.split("_")[1])


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if fault := _system_fault(error):
            raise Unusable(f"{path} {fault[0]}. Nothing was recorded.", fault[1]) from None
        raise damaged(CUT_SHORT if _is_cut_short(path) else f"SQLite can't read it ({error})") from None


def is_ledger(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(_MAGIC) and int.from_bytes(header[68:72]) == APPLICATION_ID


def _is_cut_short(path: Path) -> bool:
    """Say whether the file is shorter than its header says. Closing it drops locks, so ask only on failure."""
    try:
        with path.open("rb") as file:
            header, size = file.read(32), file.seek(0, os.SEEK_END)
    except OSError:
        return False
    page, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    return header.startswith(_MAGIC) and size < max(page * pages, 100)


def _uri(path: os.PathLike[str], mode: str) -> str:
    """Escape the whole path, so that SQLite gets it as it is. `as_uri` makes a host of a network's server."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(_uri(path.absolute(), mode), uri=True, timeout=PATIENCE, isolation_level=None)


def _write_through(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        if not path.is_file():
            raise Unusable(f"There is no ledger at {path}.", "Check the path, or start one: campaign new NAME")
        if not is_ledger(path):
            if _is_cut_short(path):
                hint = "Copy it again, or: campaign restore BACKUP"
                raise Unusable(f"{path} can't be read: {CUT_SHORT}.", hint)
            hint = "Name a .campaign file that `campaign new` made."
            raise Unusable(f"{path} is not a campaign ledger.", hint)
    except OSError as error:
        raise Unusable(f"{path} can't be read: {error.strerror}.", "Check its name and permissions.") from None
    # Read-write even to read: only that rolls back a crashed writer. SQLite falls back on a read-only file.
    with _explained(path), closing(_connect(path, "rw")) as connection:
        yield connection


def _check_version(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise newer_release(version)


def _whole_log(connection: sqlite3.Connection, path: Path) -> Log:
    _check_version(connection)
    connection.text_factory = bytes
    with closing(connection.execute("SELECT body, hash FROM entries ORDER BY number")) as rows:
        # Asked while the rows are open, so of the same moment. Checking each row's number would cost more.
        ends = connection.execute(_ENDS).fetchone()
        try:
            log = Log.chained(rows)
        except TypeError:
            raise damaged(CUT_SHORT if _is_cut_short(path) else "an entry is not text") from None
    if log and ends != (1, len(log)):
        log.damage = log.damage or "its entries are renumbered"
    if log.damage or not log:
        raise damaged(CUT_SHORT if _is_cut_short(path) else log.damage or "it has no entries")
    log.inbox.update(_inbox_rows(connection))
    return log


def _inbox_rows(connection: sqlite3.Connection) -> Iterator[tuple[str, bytes]]:
    """Yield the inbox's rows. A file has no such table until a chat is imported."""
    if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'inbox'").fetchone():
        for name, body in connection.execute(_SELECT_INBOX):
            yield name.decode(errors="replace"), body


def _write_inbox(connection: sqlite3.Connection, rows: Set[tuple[str, bytes]]) -> None:
    if rows:
        connection.execute("CREATE TABLE IF NOT EXISTS inbox (name TEXT PRIMARY KEY, body TEXT)")
        connection.executemany("REPLACE INTO inbox (name, body) VALUES (?, CAST(? AS TEXT))", sorted(rows))


def _insert(connection: sqlite3.Connection, rows: Iterable[StoredRow]) -> None:
    connection.executemany("INSERT INTO entries (number, body, hash) VALUES (?, CAST(? AS TEXT), ?)", rows)


@contextmanager
def _with_a_way_back(path: Path) -> Iterator[None]:
    """Offer mending in the hint of a `Damaged` error only where it can work."""
    try:
        yield
    except Damaged as error:
        if not Salvage(path).has_start:
            error.hint = ONLY_A_BACKUP
        raise


def read(path: Path) -> Log:
    with _with_a_way_back(path), _opened(path) as connection:
        connection.execute("BEGIN")  # so that the entries and the inbox are of one moment
        return _whole_log(connection, path)


@contextmanager
def appending(path: Path) -> Iterator[Log]:
    """Lock and yield the log. What the block appends is stored in one transaction, unless it raises."""
    with _with_a_way_back(path), _opened(path) as connection:
        _write_through(connection)
        connection.execute("BEGIN IMMEDIATE")
        log = _whole_log(connection, path)
        count, head, inbox = len(log), log.head, log.inbox.copy()
        yield log
        _insert(connection, log.rows(count, head))
        _write_inbox(connection, log.inbox.items() - inbox.items())
        connection.execute("COMMIT")


class Held(Struct):
    """A ledger that no other program can read or write for now."""

    data: bytes  # the whole file
    connection: sqlite3.Connection

    def overwrite(self, other: Path) -> None:
        """Give the file the contents of another ledger, in one transaction.

        It stays the same file, so a writer that has it open and is waiting goes on from the new contents.
        Windows would not let an open file be renamed in any case.
        """
        with closing(_connect(other, "ro")) as source:
            source.backup(self.connection)


@contextmanager
def holding(path: Path) -> Iterator[Held | None]:
    """Wait for any writer, and keep all others out. Gives None where nobody could be writing an entry."""
    if path.exists() and is_ledger(path):
        # Closing any handle on a file drops this process's locks on it, so the plain one is closed last.
        with _explained(path), path.open("rb") as file, closing(_connect(path, "rw")) as connection:
            if _lock(connection):
                yield Held(file.read(), connection)
                return
    yield None


def _lock(connection: sqlite3.Connection) -> bool:
    """Lock the file until the connection is closed, unless it is read-only or too corrupt to be written."""
    try:
        _write_through(connection)
        connection.execute("BEGIN EXCLUSIVE")
        # Set any earlier, this would keep a read lock while waiting, and the writer could never finish.
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("COMMIT")
    except sqlite3.Error as error:
        if _system_fault(error) not in (None, _SYSTEM_FAULTS["READONLY"]):
            raise
        return False
    return True


def check_free(path: Path) -> None:
    """Refuse a taken name, and one with a stale journal, which SQLite would write over the new ledger."""
    check_name(path)
    if os.path.lexists(path):
        raise already_there(path)
    if os.path.lexists(journal := journal_of(path)):
        raise Refused(
            f"{journal} was left by a crash, and would damage a new ledger called {path.name}.",
            "Choose another name, or move that file to wherever its own ledger went.\n"
            "To put a backup in this place: campaign restore BACKUP",
        )


def create(path: Path, log: Log) -> None:
    from sqlite_utils import Database

    check_free(path)
    with draft_of(path) as draft, _explained(path):
        with closing(_connect(draft, "rwc")) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
            _write_through(connection)
            database = Database(connection, execute_plugins=False)
            database.create_table("entries", {"number": int, "body": str, "hash": bytes}, pk="number")
            connection.execute("BEGIN IMMEDIATE")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {LAYOUT}")
            for guard in GUARDS.values():
                connection.execute(guard)
            _insert(connection, log.rows())
            _write_inbox(connection, log.inbox.items())
            connection.execute("COMMIT")
        publish(draft, path)


class Salvage:
    """Reads all that can be read from a file that may be damaged."""

    def __init__(self, path: Path) -> None:
        self.rows: list[StoredRow] = []
        self.faults: list[Fault] = []
        inbox: dict[str, bytes] = {}
        error = None
        with _opened(path) as connection:
            try:
                connection.execute("PRAGMA writable_schema = ON")  # lets SQLite open a truncated file
                connection.execute("BEGIN")
                _check_version(connection)
                self._check_guards(connection)
                try:
                    self._read_rows(connection, path.stat().st_size // _SMALLEST_ROW)
                finally:  # damage to one table may have spared the other
                    inbox.update(_inbox_rows(connection))
                connection.execute("PRAGMA writable_schema = OFF")
                connection.execute("COMMIT")
                connection.execute("SELECT count(*) FROM entries").fetchone()
            except sqlite3.Error as caught:
                if _system_fault(caught):
                    raise
                error = caught
        self.log = Log.from_rows(self.rows).readable()
        self.log.inbox = inbox
        self.cut_short = bool(error or self.log.damage) and _is_cut_short(path)
        self.corrupt = self.cut_short or error is not None  # as a mishap leaves a file, and no editor would
        if self.cut_short:  # the page that was cut reads as nonsense
            self.rows = self.rows[: len(self.log)] + list(sound_rows(self.rows[len(self.log) :], self.log.head))
            self.log.damage = CUT_SHORT
            ends = f"Whatever followed entry {self.rows[-1][0]}" if self.rows else "Every entry"
            self.faults = [Fault(len(self.log) + 1, f"{ends} is missing: {CUT_SHORT}.")]
        elif error:
            where = f"after entry {len(self.log)}" if self.log else "from its first entry"
            self.log.damage = f"part of the file is corrupt {where}"
            self.faults.append(Fault(len(self.log) + 1, f"{self.log.damage.capitalize()} ({error})."))

    @property
    def has_start(self) -> bool:
        """Say whether the campaign's `new` can be read, without which nothing can be saved."""
        for _, body, _ in self.rows:
            with suppress(Unusable):
                if (entry := decode(body)).number == 1 and isinstance(entry.order, New):
                    return True
        return False

    def _check_guards(self, connection: sqlite3.Connection) -> None:
        found = dict(connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
        for name, guard in GUARDS.items():
            if found.get(name) != guard:
                message = f"The guard {name} is missing or altered, so another program has changed the file."
                self.faults.append(Fault(None, message))

    def _read_rows(self, connection: sqlite3.Connection, most: int) -> None:
        try:
            for row in connection.execute(f"{_SELECT} ORDER BY number"):
                self.rows.append(row)
        except sqlite3.DatabaseError:
            # A cursor stops at a bad page, but the rows beyond can still be asked for one by one.
            for number in range(len(self.rows) + 1, most + 1):
                with suppress(sqlite3.DatabaseError):
                    self.rows += connection.execute(f"{_SELECT} WHERE number = ?", (number,))
            raise
