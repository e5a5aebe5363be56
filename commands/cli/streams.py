"""Output that goes to a file or a pipe."""

import errno
import io
import os
import sys
from typing import Any, TextIO


class _Outlet(io.FileIO):
    """A reader that has seen enough, such as `head`, changes neither the work nor the exit status."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
            if error.errno not in (closed, errno.EPIPE):
                raise
            return len(data)


def prepared(stream: TextIO) -> TextIO:
    """Windows would write in its old code page, which holds one alphabet at most."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        stream.reconfigure(errors="replace")
        return stream
    own_choice = sys.platform != "win32" or os.environ.get("PYTHONIOENCODING")
    outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(outlet, stream.encoding if own_choice else "utf-8", "replace", line_buffering=True)
