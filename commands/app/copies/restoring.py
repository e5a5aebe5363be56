"""Reading another copy of a campaign, and putting it in the ledger's place."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from commands.app.copies.mending import mended
from commands.files.text import read_bytes
from ledger.errors import BadInput, Damaged, LedgerError, Refused
from ledger.storage import store
from ledger.storage.files import check_name, draft_of, free_name, in_use, journal_of, publish
from ledger.storage.history import History
from ledger.storage.jsonl import from_jsonl
from ledger.storage.log import Log
from projections.chronicle import journal
from projections.state import State
from projections.telling import NarratedEntry

_A_COMMIT = 0.5  # seconds: a journal that lasts longer was left by a crash


class Copy(Struct):
    path: Path
    log: Log
    name: str  # the campaign's


class Restored(Struct):
    kept: list[Path]
    given_up: list[NarratedEntry]
    unreadable: bool  # some of the replaced ledger was, so more may have been given up


def read_copy(path: Path) -> Copy:
    """A ledger or a .jsonl history, checked from end to end."""
    if not path.is_file() and path != Path("-"):
        raise BadInput(f"There is no file at {path}.", "Name a backup, or a .jsonl export.")
    try:
        if path.is_file() and store.is_ledger(path):
            log = store.read(path)
        else:
            log = from_jsonl(read_bytes(path).removeprefix(b"\xef\xbb\xbf"))
        return Copy(path, log, State().fold(History(log).facts()).charter.name)
    except Damaged as error:
        raise Refused(f"{path}: {error.message}", "Use another copy, or make this one again.") from None
    except LedgerError as error:
        raise error.at(str(path)) from None


def restore(backup: Copy, path: Path) -> Restored:
    check_name(path)
    if path.exists() and (not path.is_file() or (backup.path.exists() and path.samefile(backup.path))):
        what = "the backup itself" if path.is_file() else "a folder"
        raise BadInput(f"{path} is {what}.", "Name the ledger to replace with --file PATH.")
    _let_writers_finish(path)
    old = _what_it_holds(path)
    if old and old.campaign != backup.log.campaign:
        hint = "Check both names. To make a ledger beside this one, add --file NEW.campaign."
        raise Refused(f"{backup.path} is a copy of another campaign than {path}.", hint)
    given_up = journal(History(old))[old.shared_with(backup.log) :] if old else []
    unreadable = path.exists() and (not old or bool(old.damage))
    with draft_of(path) as draft:
        store.create(draft, backup.log)
        kept = _move_aside(path)
        publish(draft, path)
    return Restored(kept, given_up, unreadable)


def _let_writers_finish(path: Path) -> None:
    """Without opening a ledger that has a journal, which may not be its own."""
    if journal_of(path).exists():
        time.sleep(_A_COMMIT)
    if path.exists() and store.is_ledger(path) and not journal_of(path).exists():
        with suppress(Damaged):
            store.wait_for_writers(path)


def _what_it_holds(path: Path) -> Log:
    """Read from a scratch copy, for the same reason."""
    if not path.exists() or not store.is_ledger(path):
        return Log()
    with TemporaryDirectory() as folder:
        scratch = Path(shutil.copyfile(path, Path(folder, path.name)))
        if journal_of(path).exists():
            shutil.copyfile(journal_of(path), journal_of(scratch))
        try:
            return mended(store.Salvage(scratch))
        except Damaged:
            return Log()


def _move_aside(path: Path) -> list[Path]:
    """The pair keep matching names, and the new one doesn't count as a second ledger in the folder."""
    aside = free_name(path.with_suffix(".replaced"))
    pairs = ((path, aside), (journal_of(path), journal_of(aside)))
    moved: list[tuple[Path, Path]] = []
    try:
        for old, new in pairs:
            if old.exists():
                moved.append((old, old.rename(new)))
    except PermissionError:
        for old, new in moved:
            new.rename(old)
        raise in_use(path) from None
    return [new for _, new in moved]
