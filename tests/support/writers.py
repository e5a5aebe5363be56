"""Writers for the tests that kill and race them. Each runs in a process of its own."""

import os
import signal
import sqlite3
import sys
from itertools import count
from pathlib import Path

from commands.cli.shell.dispatch import dispatch, parse
from commands.files.text import InputFiles

BATCH = 3
parse(["note", "x"], InputFiles())  # what the parser imports at first use, each forked writer then has


def write_batches(path, name, acknowledge, batches=None):
    play = path.with_name(f"{name}.play")
    sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115
    for batch in range(batches) if batches else count():
        play.write_text("".join(f"note {name}-{batch}-{line}\n" for line in range(BATCH)))
        if dispatch(["record", str(play)], path):
            sys.exit(1)
        acknowledge.send(batch)


def die_while_writing(path):
    """With so small a cache, the pages reach the file before any commit."""
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute("PRAGMA cache_size = 1")
    connection.execute("BEGIN IMMEDIATE")
    for _ in range(50):
        connection.execute("INSERT INTO entries SELECT max(number) + 1, zeroblob(20000), x'00' FROM entries")
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))  # on Windows, as abrupt
