"""Two copies of a random campaign part, are played on, and are joined with `compare --out`.

python -m tests.support.two_copies 300      the seeds up to 300
"""

import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import format_exc

from commands.app.copies.merging import Merge
from commands.app.rejudging import is_judged
from commands.cli.shell.dispatch import parse
from commands.files.play.side_files import as_bytes
from ledger.storage.history import History
from tests.support.fixture_checks import check_fixtures
from tests.support.simulator import Simulation
from tests.support.table import Table


def copy_of(table):
    return Table(log=table.history.log.up_to(table.entries))


def merge_into(here, there):
    """Write the other copy's orders into the current folder, and record them."""
    merge = Merge(History(here.history.log), History(there.history.log), "theirs.play", parse)
    for name, content in merge.files.items():
        Path(name).write_bytes(as_bytes(content))
    here.play(merge.files["theirs.play"])
    return merge


def standing(table):
    return [step for step in table.history.steps() if is_judged(step)]


def join_copies(seed):
    """Check a merge into a copy that only took notes, and into one that was played on. Gives a tally."""
    simulation = Simulation(seed, checked=False)
    chance, there = simulation.chance, simulation.table
    simulation.play(chance.randint(0, 60))
    quiet, busy = copy_of(there), copy_of(there).seed_dice(seed)
    for line in chance.choice([[], [], ["undo"], ["undo"] * 3, ["redo"]]):
        simulation.attempt(line)
    for _ in range(chance.randint(1, 4)):
        simulation.play_on(chance.randint(0, 15))
        if there.state.rules.pairings.by and chance.random() < 0.3:
            simulation.start_a_knockout()
        simulation.attempt(simulation.settled_correction())

    # The notes give each of their entries another number here.
    quiet.play("note ours\n" * chance.randint(0, 2))
    merge = merge_into(quiet, there)
    assert merge.held == [], merge.files["theirs.play"]
    assert quiet.views() == there.views(), merge.files["theirs.play"]
    assert merge_into(quiet, there).orders == 0, "a second merge offers something again"

    simulation.table = busy
    simulation.play_on(chance.randint(1, 12))
    own = {step.number for step in standing(busy) if step.number > merge.same}
    both = merge_into(busy, there)  # which must record, whatever it holds back
    check_fixtures(busy.state, busy.history.steps())
    assert own <= {step.number for step in standing(busy)}, "the merge struck out an order of this copy"
    return Counter(merged=merge.orders + both.orders, held=len(both.held))


if __name__ == "__main__":
    tally, seeds, start = Counter(), range(*map(int, sys.argv[1:])), Path.cwd()
    for seed in seeds:
        with TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                tally += join_copies(seed)
            except Exception:
                print(f"Seed {seed} fails:\n{format_exc(limit=-3)}", flush=True)
                tally["faults"] += 1
            os.chdir(start)
    print(f"{len(seeds):,} pairs of copies: {dict(tally)}")
    sys.exit(bool(tally["faults"]))
