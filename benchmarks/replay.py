"""Replays a ledger, with its chain checked, and prints the seconds. Imports are left out of the time."""

import gc
import sys
from pathlib import Path
from time import perf_counter

from ledger.storage import store
from ledger.storage.history import History
from projections.state import State

if __name__ == "__main__":
    gc.set_threshold(200_000)  # as the `campaign` command does
    start = perf_counter()
    State().fold(History(store.read(Path(sys.argv[1]))).facts())
    print(perf_counter() - start)
