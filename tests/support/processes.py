"""The real command, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

CAMPAIGN = str(Path(sys.executable).with_name("campaign.exe" if sys.platform == "win32" else "campaign"))
_RUN = "from commands.cli.main import run; run()"
# Permissions don't bind root until it gives up its capabilities.
_NO_PRIVILEGES = (
    "import ctypes; assert ctypes.CDLL(None).capset((ctypes.c_int * 2)(0x20080522, 0), bytes(24)) == 0"
)


def run(*words, limits=None, unprivileged=False, **options):
    """`limits` are those of the resource module, such as {"AS": 10**9}."""
    if sys.platform == "win32" and (limits or unprivileged):
        pytest.skip("Windows has neither resource limits nor these permissions")
    lines = ["import resource"] if limits else []
    lines += [
        f"resource.setrlimit(resource.RLIMIT_{name}, ({most}, {most}))" for name, most in (limits or {}).items()
    ]
    lines += [_NO_PRIVILEGES] if unprivileged and os.geteuid() == 0 else []
    command = [sys.executable, "-B", "-c", "\n".join([*lines, _RUN]), *words]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert "Traceback" not in done.stderr and "fault of its own" not in done.stderr, done.stderr
    return done
