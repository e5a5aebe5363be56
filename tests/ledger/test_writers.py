import multiprocessing
import random
import sys
import time
from collections import Counter
from contextlib import suppress

from ledger.storage import store
from tests.support import writers
from tests.support.givens import league

PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
if sys.platform != "win32":
    PROCESSES.set_forkserver_preload(["pytest", "tests.support.writers"])  # so that each starts at once


def batches_in(path):
    notes = (entry.order.text for entry in store.read(path) if entry.order.command == "note")
    return Counter(note.rpartition("-")[0] for note in notes)


def start(target, *arguments):
    process = PROCESSES.Process(target=target, args=arguments)
    process.start()
    return process


def test_a_writer_killed_200_times_loses_nothing_acknowledged_and_leaves_no_partial_batch(tmp_path, campaign):
    path, chance = league().save(tmp_path / "x.campaign"), random.Random(1)
    for kill in range(200):
        listen, acknowledge = PROCESSES.Pipe(duplex=False)
        writer = start(writers.write_batches, path, f"w{kill}", acknowledge)
        acknowledge.close()
        acknowledged = [listen.recv()]  # which also shows that the last kill left a ledger that works
        time.sleep(chance.random() * 0.02)
        writer.kill()
        writer.join()
        with suppress(EOFError, BrokenPipeError):
            while True:
                acknowledged.append(listen.recv())
        stored = batches_in(path)
        assert set(stored.values()) == {writers.BATCH}
        assert {f"w{kill}-{batch}" for batch in acknowledged} <= stored.keys()
    assert campaign("audit --json").json["ok"]


def test_a_half_written_file_is_rolled_back_by_the_next_reader(tmp_path, campaign):
    path = league().save(tmp_path / "x.campaign")
    whole = path.read_bytes()
    start(writers.die_while_writing, path).join()
    assert path.read_bytes() != whole
    assert campaign("status --json").json["entries"] == 4
    assert path.read_bytes() == whole


def test_eight_writers_at_once_all_succeed(tmp_path, campaign):
    path = league().save(tmp_path / "x.campaign")
    _listen, acknowledge = PROCESSES.Pipe(duplex=False)
    racing = [start(writers.write_batches, path, f"w{each}", acknowledge, 10) for each in range(8)]
    for writer in racing:
        writer.join()
    assert [writer.exitcode for writer in racing] == [0] * 8
    assert list(batches_in(path).values()) == [writers.BATCH] * 80
    assert campaign("audit --json").json["ok"]
