"""The ledger file: one SQLite table of entries, which only grows."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ledger.errors import Unusable
from ledger.schema.entries import damaged, newer_release
from ledger.schema.formats import FORMAT
from ledger.storage.files import draft_of, publish
from ledger.storage.log import Fault, Log, StoredRow

APPLICATION_ID = int.from_bytes(b"CLdg")
LAYOUT = 1  # the format that brought the table. Each entry states its own
PATIENCE = 10.0  # seconds to wait for another writer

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
        raise damaged(f"SQLite can't read it ({error})") from None


def is_ledger(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:72]) == APPLICATION_ID


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=PATIENCE, isolation_level=None)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        if not path.is_file():
            raise Unusable(f"There is no ledger at {path}.", "Check the path, or start one: campaign new NAME")
        if not is_ledger(path):
            raise Unusable(
                f"{path} is not a campaign ledger.", "Name a .campaign file that `campaign new` made."
            )
    except OSError as error:
        raise Unusable(f"{path} can't be read: {error.strerror}.", "Check its name and permissions.") from None
    # Read-write even to read: only that rolls back a crashed writer. SQLite falls back on a read-only file.
    with _explained(path), closing(_connect(path, "rw")) as connection:
        yield connection


def _check_version(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise newer_release(version)


def _whole_log(connection: sqlite3.Connection) -> Log:
    _check_version(connection)
    connection.text_factory = bytes
    with closing(connection.execute("SELECT number, body, hash FROM entries ORDER BY number")) as rows:
        try:
            log = Log.from_rows(rows)
        except TypeError:
            raise damaged("an entry is not text") from None
    if log.damage or not log:
        raise damaged(log.damage or "it has no entries")
    return log


def _insert(connection: sqlite3.Connection, rows: Iterable[StoredRow]) -> None:
    connection.executemany("INSERT INTO entries (number, body, hash) VALUES (?, CAST(? AS TEXT), ?)", rows)


def read(path: Path) -> Log:
    with _opened(path) as connection:
        return _whole_log(connection)


@contextmanager
def appending(path: Path) -> Iterator[Log]:
    """The log, locked. What the block appends is stored in one transaction, unless it raises."""
    with _opened(path) as connection:
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("BEGIN IMMEDIATE")
        log = _whole_log(connection)
        count, head = len(log), log.head
        yield log
        _insert(connection, log.rows(count, head))
        connection.execute("COMMIT")


def create(path: Path, log: Log) -> None:
    from sqlite_utils import Database

    with draft_of(path) as draft, _explained(path):
        with closing(_connect(draft, "rwc")) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
            connection.execute("PRAGMA synchronous = EXTRA")
            database = Database(connection, execute_plugins=False)
            database.create_table("entries", {"number": int, "body": str, "hash": bytes}, pk="number")
            connection.execute("BEGIN IMMEDIATE")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {LAYOUT}")
            for guard in GUARDS.values():
                connection.execute(guard)
            _insert(connection, log.rows())
            connection.execute("COMMIT")
        publish(draft, path)


class Salvage:
    """All that can be read from a file that may be damaged."""

    def __init__(self, path: Path) -> None:
        self.rows: list[StoredRow] = []
        self.faults: list[Fault] = []
        cut_short = None
        with _opened(path) as connection:
            try:
                connection.execute("PRAGMA writable_schema = ON")  # lets SQLite open a truncated file
                connection.execute("BEGIN")
                _check_version(connection)
                self._check_guards(connection)
                self._read_rows(connection)
                connection.execute("PRAGMA writable_schema = OFF")
                connection.execute("COMMIT")
                connection.execute("SELECT count(*) FROM entries").fetchone()
            except sqlite3.Error as error:
                if _system_fault(error):
                    raise
                cut_short = f"the file is cut short or corrupt after entry {len(self.rows)}"
                self.faults.append(Fault(len(self.rows) + 1, f"{cut_short.capitalize()} ({error})."))
        chained = Log.from_rows(self.rows)
        self.log = chained.readable()
        self.log.damage = self.log.damage or cut_short

    def _check_guards(self, connection: sqlite3.Connection) -> None:
        found = dict(connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
        for name, guard in GUARDS.items():
            if found.get(name) != guard:
                message = f"The guard {name} is missing or altered, so another program has changed the file."
                self.faults.append(Fault(None, message))

    def _read_rows(self, connection: sqlite3.Connection) -> None:
        try:
            for row in connection.execute(f"{_SELECT} ORDER BY number"):
                self.rows.append(row)
        except sqlite3.DatabaseError:
            # A cursor reads one row ahead, so the last sound row has to be asked for by itself.
            with suppress(sqlite3.DatabaseError):
                self.rows += connection.execute(f"{_SELECT} WHERE number = ?", (len(self.rows) + 1,))
            raise
