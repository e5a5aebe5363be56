"""Replays a ledger, with its chain checked, and prints the seconds. Imports are left out of the time."""

import gc
import sys
from pathlib import Path
from time import perf_counter

from commands.app.campaign import Campaign

if __name__ == "__main__":
    gc.set_threshold(2_000_000)  # as the `campaign` command does
    start = perf_counter()
    _ = Campaign(Path(sys.argv[1])).state
    print(perf_counter() - start)
