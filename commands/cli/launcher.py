"""Starts `campaign-desk`, which is double-clicked, and so has no console to print to or to close."""

import sqlite3
import sys
import tempfile
import webbrowser
from contextlib import closing
from pathlib import Path

from ledger.errors import LedgerError, file_fault


def run() -> None:
    try:
        _launch(Path.home())
    except Exception as caught:
        error = file_fault(caught) if isinstance(caught, OSError) else caught
        cause = f"{error.message}\n{error.hint}" if isinstance(error, LedgerError) else repr(error)
        text = f"The referee's desk could not start. Your campaigns are unchanged.\n\n{cause}\n"
        with tempfile.NamedTemporaryFile(prefix="campaign-desk-", suffix=".txt", delete=False) as report:
            report.write(text.encode("utf-8-sig", "replace"))
        webbrowser.open(Path(report.name).as_uri())
        sys.exit(text)


def _launch(home: Path) -> None:
    """Serve the folder `Campaigns`, or show the desk that already does, whose tab may have been closed."""
    folder, private = home / "Campaigns", home / ".campaign-desk"
    folder.mkdir(exist_ok=True)
    private.mkdir(mode=0o700, exist_ok=True)  # the address holds the desk's token
    address_file = private / "address"

    def show(address: str) -> None:
        address_file.write_text(address, encoding="utf-8")
        webbrowser.open(address)

    # SQLite's lock works on every system, and ends with its process even after a crash.
    with closing(sqlite3.connect(private / "lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            if address_file.exists():  # else that desk is still starting, and will show itself
                webbrowser.open(address_file.read_text(encoding="utf-8"))
            return
        address_file.unlink(missing_ok=True)
        from commands.cli.shell.dispatch import open_desk

        open_desk(folder, None, show)
