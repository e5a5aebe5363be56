"""Starts the `campaign` command. No traceback gets past it."""

import errno
import gc
import io
import os
import sys
from typing import Any, TextIO


class _ForgivingPipe(io.FileIO):
    """The pipe ignores a reader that stops early, such as `head`, so the work and exit status stand."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
            if error.errno not in (closed, errno.EPIPE):
                raise
            return len(data)


def _prepared(stream: TextIO) -> TextIO:
    """Make a stream print any text. Windows would write a pipe in its old code page, of one alphabet."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        stream.reconfigure(errors="replace")
        return stream
    own_choice = sys.platform != "win32" or os.environ.get("PYTHONIOENCODING")
    pipe = io.BufferedWriter(_ForgivingPipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding if own_choice else "utf-8", "replace", line_buffering=True)


def run() -> None:
    # Start-up and a replay make many objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(2_000_000)
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)
    try:
        from commands.cli.shell.dispatch import dispatch

        sys.exit(dispatch(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.stderr.write("\nInterrupted. Nothing is ever half recorded: `campaign log` shows the last entry.\n")
        sys.exit(130)
    except Exception as error:
        if os.environ.get("CAMPAIGN_DEBUG"):
            raise
        hint = "Nothing is ever half recorded. Please report it; CAMPAIGN_DEBUG=1 shows where."
        sys.exit(f"Error: campaign-ledger has a fault of its own ({error!r:.200}).\nHint: {hint}")
    finally:
        gc.freeze()  # spares the exit a last sweep of everything
