"""The `campaign` command's entry point. No traceback gets past it."""

import gc
import os
import sys

from commands.cli.streams import prepared


def run() -> None:
    # Start-up and a replay make many objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(200_000)
    sys.stdout, sys.stderr = prepared(sys.stdout), prepared(sys.stderr)
    try:
        from commands.cli.shell.dispatch import dispatch

        status = dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        print(
            "\nInterrupted. Nothing is ever half recorded: `campaign log` shows the last entry.",
            file=sys.stderr,
        )
        status = 130
    except Exception as error:
        if os.environ.get("CAMPAIGN_DEBUG"):
            raise
        print(f"Error: campaign-ledger has a fault of its own ({error!r:.200}).", file=sys.stderr)
        print(
            "Hint: Nothing is ever half recorded. Please report it; CAMPAIGN_DEBUG=1 shows where.",
            file=sys.stderr,
        )
        status = 1
    gc.freeze()  # spares the exit a last sweep of everything
    sys.exit(status)
