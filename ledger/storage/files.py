"""Writing a file so that it is there whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import Refused


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A scratch path beside `path`, cleared away afterwards."""
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        yield draft
    finally:
        for leftover in (draft, draft.with_name(f"{draft.name}-journal")):
            with suppress(OSError):
                leftover.unlink()


def write_synced(path: Path, data: bytes, mode: int = 0o666) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def already_there(path: Path) -> Refused:
    return Refused(f"{path} already exists, and is never overwritten.", "Choose another name or folder.")


def publish(draft: Path, path: Path) -> None:
    """Gives a finished draft its name, unless something has that name already."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise already_there(path) from None
    except OSError:  # a memory stick has no hard links
        if os.path.lexists(path):
            raise already_there(path) from None
        draft.rename(path)
    with suppress(OSError):  # Windows can't sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
