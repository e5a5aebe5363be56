"""Writes all of an export's files or none, and destroys nothing that an export didn't write."""

from contextlib import ExitStack, suppress
from hashlib import file_digest, sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from ledger.errors import BadInput, Refused
from ledger.storage import store
from ledger.storage.files import check_name, draft_of, free_name, in_use, write_synced
from ledger.storage.jsonl import continues

# In each folder, the hash of what was last exported under each name. A mark inside a file couldn't do this:
# a CSV has no room for one, and it would outlast a person's edits.
REGISTER = ".campaign-exports"


class Written(Struct):
    paths: list[Path]
    kept: dict[Path, Path]  # files that were in the way, and their new names


def spare_ledgers(path: Path) -> None:
    """Refuse a path that is a ledger, or is named like one."""
    check_name(path)
    try:
        is_ledger = path.suffix.lower() == ".campaign" or (path.is_file() and store.is_ledger(path))
    except PermissionError:
        raise in_use(path) from None
    if is_ledger:
        hint = "Choose another name. To copy a ledger, use `campaign backup`."
        raise Refused(f"{path} is a ledger's name, and no export overwrites a ledger.", hint)


def write_all(files: dict[Path, bytes], keep_all: bool = False) -> Written:
    """Write the files, and move aside any others in their way. `keep_all` moves earlier exports too."""
    with ExitStack() as stack:
        drafts = {path: _drafted(path, data, stack) for path, data in files.items()}
        taken = [path for path in files if path.exists()]
        in_the_way = [path for path in taken if not _may_replace(path, files[path], keep_all)]
        kept = _put_in_place(drafts, in_the_way)
    # If the register can't be written, the next export only moves aside what it could have replaced.
    folder = next(iter(files)).parent
    with suppress(OSError, ValueError), draft_of(folder / REGISTER) as draft:
        hashes = _registered(folder) | {path.name: sha256(data).hexdigest() for path, data in files.items()}
        write_synced(draft, msgspec.json.encode(hashes))
        draft.replace(folder / REGISTER)
    return Written(list(files), kept)


def _drafted(path: Path, data: bytes, stack: ExitStack) -> Path:
    """Write the data to a draft beside the path, and return the draft's path."""
    spare_ledgers(path)
    if path.exists() and not path.is_file():
        raise BadInput(f"{path} is a folder, or no ordinary file.", "Choose another name.")
    draft = stack.enter_context(draft_of(path))
    try:
        write_synced(draft, data)
    except OSError as error:
        hint = "Check that its folder exists, that you may write there, and that the disk has room."
        raise BadInput(f"{path} can't be written: {error.strerror}.", hint) from None
    return draft


def _may_replace(path: Path, data: bytes, keep_all: bool) -> bool:
    """Tell whether the file holds nothing that would be lost: the same data, or an earlier export."""
    try:
        with path.open("r+b") as file:  # for writing, to learn before anything changes whether it is held
            if path.suffix.lower() == ".jsonl":
                return continues(data, file.read(len(data) + 1))
            found = file_digest(file, "sha256").hexdigest()
    except PermissionError:
        raise in_use(path) from None
    return found == sha256(data).hexdigest() or (
        not keep_all and found == _registered(path.parent).get(path.name)
    )


def _put_in_place(drafts: dict[Path, Path], in_the_way: list[Path]) -> dict[Path, Path]:
    kept: dict[Path, Path] = {}
    try:
        for path in in_the_way:
            kept[path] = path.rename(free_name(path.with_stem(f"{path.stem}-kept")))
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        for original, aside in kept.items():
            aside.replace(original)
        if isinstance(error, PermissionError):
            raise in_use(path) from None
        raise
    return kept


def _registered(folder: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((folder / REGISTER).read_bytes(), type=dict[str, str])
    except (OSError, ValueError):
        return {}
