"""The same with the eventsourcing library, for as many events of the smallest kind, and with no chain."""

import gc
import sys
from pathlib import Path
from time import perf_counter
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Tally(Aggregate):
    def __init__(self) -> None:
        self.points = 0

    @staticmethod
    def create_id() -> UUID:
        return UUID(int=1)

    @event("Gained")
    def gain(self, player: str, points: int) -> None:
        self.points += points


if __name__ == "__main__":
    gc.set_threshold(2_000_000)
    path, count = Path(sys.argv[1]), int(sys.argv[2])
    stored = path.exists()
    application = Application[UUID](
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    )
    if not stored:
        tally = Tally()
        for _ in range(count - 1):
            tally.gain("Red", 1)
        application.save(tally)
    start = perf_counter()
    replayed: Tally = application.repository.get(Tally.create_id())
    print(perf_counter() - start)
    assert replayed.version == count
