"""Defines the command that opens the referee's desk."""

from pathlib import Path
from typing import Annotated

from msgspec import Struct

from commands.cli.shell.audiences import always
from commands.cli.shell.command import START
from commands.cli.shell.parameters import argument, flag, option
from commands.cli.verbs import Verbs
from ledger.errors import BadInput
from ledger.storage.files import typed_path

verbs = Verbs()
_LAST_PORT = 65535


class DeskWanted(Struct):
    """`open` gives this to `dispatch`, which has the parser that the desk needs."""

    folder: Path
    port: int | None
    browser: bool


@verbs.command("open", START, "open", everyday=always)
def open_(
    file: Path | None,
    folder: Annotated[str, argument("FOLDER", "The folder of your campaigns; else this one.")] = "",
    port: int | None = option("--port", "N", "The port to listen on; else any that is free."),
    no_browser: bool = flag("--no-browser", "Only print the address."),
) -> DeskWanted:
    """Run your campaigns from the browser, at the referee's desk."""
    path = typed_path(folder) if folder else typed_path(file).parent if file else Path()
    if not (path.is_dir() or (folder and path.parent.is_dir() and not path.exists())):
        raise BadInput(f"There is no folder {path}.", "Name the folder that has your campaigns, or make it.")
    if port is not None and not 0 <= port <= _LAST_PORT:
        raise BadInput(f"There is no port {port}.", f"Give one up to {_LAST_PORT}, such as 8040.")
    return DeskWanted(path, port, not no_browser)
