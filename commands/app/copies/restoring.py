"""Reads another copy of a campaign, and puts it in the ledger's place."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from commands.app.chat.inbox import carry_over
from commands.app.copies.mending import mended
from commands.files.text import read_bytes
from ledger.errors import BadInput, Damaged, LedgerError, Refused
from ledger.storage import store
from ledger.storage.files import check_name, draft_of, free_name, in_use, journal_of, publish, write_synced
from ledger.storage.history import History
from ledger.storage.jsonl import from_jsonl
from ledger.storage.log import Log
from projections.state.campaign import State
from projections.views.chronicle import journal
from projections.views.telling import NarratedEntry
from projections.views.veil import veiled


class Copy(Struct):
    path: Path
    log: Log
    name: str  # the campaign's
    is_export: bool  # and so has no inbox of its own


class Restored(Struct):
    kept: list[Path]
    given_up: list[NarratedEntry]
    unreadable: bool  # some of the replaced ledger was, so more may have been given up


class _Files(Struct):
    """The bytes of a ledger and of its journal. Either may be missing."""

    ledger: bytes | None
    journal: bytes | None

    def write(self, path: Path) -> list[Path]:
        pair = {path: self.ledger, journal_of(path): self.journal}
        present = {name: data for name, data in pair.items() if data is not None}
        for name, data in present.items():
            write_synced(name, data)
        return list(present)


def read_copy(path: Path) -> Copy:
    """Read a ledger or a .jsonl history, and check it from end to end."""
    if not path.is_file() and path != Path("-"):
        raise BadInput(f"There is no file at {path}.", "Name a backup, or a .jsonl export.")
    try:
        is_export = not (path.is_file() and store.is_ledger(path))
        log = from_jsonl(read_bytes(path).removeprefix(b"\xef\xbb\xbf")) if is_export else store.read(path)
        return Copy(path, log, State().fold(History(log).facts()).charter.name, is_export)
    except Damaged as error:
        raise Refused(f"{path}: {error.message}", "Use another copy, or make this one again.") from None
    except LedgerError as error:
        raise error.at(str(path)) from None


def restore(backup: Copy, path: Path) -> Restored:
    """Put the backup in the ledger's place. What is given up is read under the same lock, so none is missed."""
    check_name(path)
    if path.exists() and (not path.is_file() or (backup.path.exists() and path.samefile(backup.path))):
        what = "the backup itself" if path.is_file() else "a folder"
        raise BadInput(f"{path} is {what}.", "Name the ledger to replace with --file PATH.")
    # Opening the ledger applies its journal, which may not be its own. So the two are first taken as they are.
    found = _Files(_contents(path), _contents(journal_of(path)))
    old = _replaced_log(found, backup, path)
    if backup.is_export:
        carry_over(old, backup.log)
    with draft_of(path) as draft:
        store.create(draft, backup.log)
        with store.holding(path) as held:
            if held and held.data != found.ledger:  # a write was finished, or taken back, since
                latest = _Files(held.data, None)
                if (log := _replaced_log(latest, backup, path)).head != old.head or not found.journal:
                    found, old = latest, log
            # The name doesn't count as a second ledger in the folder.
            aside = free_name(path.with_suffix(".replaced"))
            if held:
                kept = found.write(aside)
                held.overwrite(draft)
            else:
                kept = _move_aside(path, aside)
                if found.journal and journal_of(aside) not in kept:  # it was applied, and did harm
                    kept += found.write(free_name(aside))
                publish(draft, path)
    given_up = journal(veiled(History(old)))[old.shared_with(backup.log) :] if old else []
    return Restored(kept, given_up, found.ledger is not None and (not old or bool(old.damage)))


def _contents(path: Path) -> bytes | None:
    with suppress(FileNotFoundError):
        return path.read_bytes()
    return None


def _replaced_log(files: _Files, backup: Copy, path: Path) -> Log:
    """Read all that can be read of these files, from a scratch copy. Another campaign is refused."""
    log = Log()
    with TemporaryDirectory() as folder, suppress(Damaged):
        files.write(scratch := Path(folder, path.name))
        if files.ledger and store.is_ledger(scratch):
            log = mended(store.Salvage(scratch))
    if log and log.campaign != backup.log.campaign:
        hint = "Check both names. To make a ledger beside this one, add --file NEW.campaign."
        raise Refused(f"{backup.path} is a copy of another campaign than {path}.", hint)
    return log


def _move_aside(path: Path, aside: Path) -> list[Path]:
    """Rename a ledger that can't be written to, and its journal to match."""
    moved: list[tuple[Path, Path]] = []
    try:
        for old, new in ((path, aside), (journal_of(path), journal_of(aside))):
            if old.exists():
                moved.append((old, old.rename(new)))
    except PermissionError:
        for old, new in moved:
            new.rename(old)
        raise in_use(path) from None
    return [new for _, new in moved]
