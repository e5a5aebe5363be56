import sys
from pathlib import Path

import pytest

from ledger.storage import store
from tests.support import processes
from tests.support.givens import league
from tests.support.oversized import CASES


@pytest.mark.parametrize("case", CASES)
def test_a_limit_is_named_and_refused_within_a_gigabyte(tmp_path, case):
    path, (command, limit) = league().save(tmp_path / "x.campaign"), CASES[case]
    done = processes.run(*command(), limits=None if sys.platform == "win32" else {"AS": 10**9})
    assert (done.returncode, limit in done.stderr) == (2, True), done.stderr
    assert (len(store.read(path)), list(Path().glob("*.campaign"))) == (4, [Path("x.campaign")])


def test_input_at_the_limits_is_taken():
    table = league().play(f"roll 1000D1000\njoin {'x' * 100}\nnote {'x' * 10_000}")
    assert len(table.play("".join(f"join P{each}\n" for each in range(60))).totals) == 64
