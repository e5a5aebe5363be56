"""Serves the desk on this computer alone, until Ctrl-C or Quit."""

import gc
import logging
import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from waitress.server import create_server

from commands.desk.app import create_app
from commands.desk.safety import HOST, Guard
from commands.desk.shell import Shell
from ledger.errors import BadInput


def serve(shell: Shell, folder: Path, port: int | None, show: Callable[[str], object] | None) -> None:
    """Serve a folder's desk. `show` is given its address, once that answers."""
    gc.set_threshold(2_000)  # a single command hardly collects, but a server must
    os.chdir(folder.resolve())
    os.environ.pop("CAMPAIGN_FILE", None)  # each page names its own ledger
    try:
        listener = socket.create_server((HOST, port or 0))
    except OSError:
        hint = "Give another --port, or leave it out to take a free one."
        raise BadInput(f"Port {port} can't be used: it is taken, or reserved.", hint) from None
    guard = Guard(listener.getsockname()[1])
    closed = threading.Event()
    app = create_app(shell, guard, closed.set)
    # One request at a time: a command prints to the process's own streams, and SQLite's locks are a process's.
    server = create_server(app, sockets=[listener], threads=1)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    threading.Thread(target=server.run, daemon=True).start()
    print(f"The desk is at {guard.address}\nCtrl-C closes it. All is saved as you go.", flush=True)
    if show:
        threading.Thread(target=show, args=[guard.address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        while not closed.wait(0.25):  # on Windows, Ctrl-C can't interrupt a wait that has no end
            pass
    server.task_dispatcher.shutdown()  # which lets a request that is under way finish
