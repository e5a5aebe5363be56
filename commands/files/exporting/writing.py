"""Writes all of an export's files or none, and never over a ledger."""

from contextlib import ExitStack
from pathlib import Path

from ledger.errors import BadInput, Refused
from ledger.storage import store
from ledger.storage.files import draft_of, write_synced


def spare_ledgers(path: Path) -> None:
    if path.suffix.lower() == ".campaign" or (path.is_file() and store.is_ledger(path)):
        hint = "Choose another name. To copy a ledger, use `campaign backup`."
        raise Refused(f"{path} is a ledger's name, and no export overwrites a ledger.", hint)


def write_all(files: dict[Path, bytes]) -> list[Path]:
    with ExitStack() as drafts:
        written = {}
        for path, data in files.items():
            spare_ledgers(path)
            if path.exists() and not path.is_file():
                raise BadInput(f"{path} is a folder, or no ordinary file.", "Choose another name.")
            written[path] = drafts.enter_context(draft_of(path))
            try:
                write_synced(written[path], data)
            except OSError as error:
                hint = "Check that its folder exists, that you may write there, and that the disk has room."
                raise BadInput(f"{path} can't be written: {error.strerror}.", hint) from None
        for path, draft in written.items():
            draft.replace(path)
    return list(files)
