"""Names a file, keeps the desk within its folder, and writes a file so that it is there whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path

from ledger.errors import BadInput, Refused

ON_WINDOWS = os.name == "nt"
DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))")
FORBIDDEN = re.compile(r'[<>:"/\\|?*]')

_only_folder: ContextVar[Path | None] = ContextVar("only_folder", default=None)


def confine(folder: Path | None) -> None:
    """Keep this thread's reading and writing of people's files within a folder, or with None, let it go."""
    _only_folder.set(folder and folder.resolve())


def is_within_reach(path: Path) -> bool:
    if not (folder := _only_folder.get()):
        return True
    if "\0" in str(path):
        return False
    # The name is judged before the disk is asked: to look up a network's path would send it the user's login.
    return all(Path(spell(path)).is_relative_to(folder) for spell in (os.path.abspath, os.path.realpath))


def confined(path: Path) -> Path:
    """Return the path, or refuse it if it leads out of the folder that was given to `confine`."""
    if not is_within_reach(path):
        raise BadInput(f"{path} is outside the desk's folder.", "Copy the file there, or use the command line.")
    return path


def scratch_parent() -> Path | None:
    """Return where to make a temporary folder that is within reach. None is the system's own place."""
    return _only_folder.get()


def ledgers_here() -> list[Path]:
    """List the ledgers in this folder, but not the `._NAME` files that macOS leaves on a memory stick."""
    found = (path for path in Path().glob("*.campaign") if not path.name.startswith("._"))
    return sorted(filter(is_within_reach, found))


def typed_path(text: str | Path) -> Path:
    return confined(with_home(text))


def with_home(text: str | Path) -> Path:
    """Read a path with `~` as the home folder. Windows' shells leave it alone, and all do inside quotes."""
    path = Path(text)
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path


def check_name(path: Path) -> None:
    """Refuse a name under which Windows would write to a device, or to a hidden stream of another file."""
    if ON_WINDOWS and (found := DEVICE.match(path.name) or FORBIDDEN.search(path.name)):
        raise BadInput(
            f"Windows reserves {found[0]}, so no file can be called {path.name}.", "Choose another name."
        )


def journal_of(path: Path) -> Path:
    """Return the path where SQLite keeps what it needs to take back an unfinished write."""
    return path.with_name(f"{path.name}-journal")


def free_name(path: Path) -> Path:
    """Return the path, with a number added if that name is taken."""
    names = (path.with_stem(f"{path.stem}-{nth}") if nth > 1 else path for nth in count(1))
    return next(name for name in names if not (os.path.lexists(name) or os.path.lexists(journal_of(name))))


def in_use(path: Path) -> BadInput:
    return BadInput(
        f"{path} can't be replaced: it is open in another program, such as Excel, or is read-only.",
        "Close it there and try again, or choose another name.",
    )


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, and clear it away afterwards."""
    draft = confined(path).with_name(f".{os.urandom(6).hex()}.draft")
    try:
        yield draft
    finally:
        for leftover in (draft, journal_of(draft)):
            with suppress(OSError):
                leftover.unlink()


def write_synced(path: Path, data: bytes, mode: int = 0o666) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def already_there(path: Path) -> Refused:
    hint = "Choose another name or folder or, to start afresh, move that file away."
    return Refused(f"{path} already exists, and is never overwritten.", hint)


def publish(draft: Path, path: Path) -> None:
    """Give a finished draft its name, unless something has that name already."""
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
