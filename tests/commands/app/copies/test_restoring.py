"""`restore` loses nothing, and no ledger is made beside a stale journal."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from commands.cli.shell.prompting.prompt import WatchedLedger
from ledger.errors import Refused
from ledger.storage import store
from tests.support.givens import league

LEDGER, JOURNAL = Path("League.campaign"), Path("League.campaign-journal")


@pytest.fixture(autouse=True)
def played_on(own_folder, campaign):
    league().save(LEDGER)
    campaign("backup old.db")
    campaign("export old.jsonl")
    campaign("battle Red Blue --winner Red")


def crash():
    """Leaves the two files as they are in the middle of a write."""
    shutil.copy(LEDGER, "writing")
    with closing(sqlite3.connect("writing", isolation_level=None)) as connection:
        connection.execute("PRAGMA cache_size = 1")
        connection.execute("BEGIN")
        connection.executemany(
            "INSERT INTO entries VALUES (?, ?, x'')", [(n, "x" * 3000) for n in range(6, 99)]
        )
        shutil.copy("writing", LEDGER)
        shutil.copy("writing-journal", JOURNAL)


@pytest.mark.parametrize("backup", ["old.db", "old.jsonl"])
def test_it_names_what_is_given_up_and_that_can_be_had_back(campaign, backup):
    assert "Entry 5" in campaign(f"restore {backup}").out
    assert (len(store.read(LEDGER)), len(store.read(Path("League.replaced")))) == (4, 5)
    campaign("compare League.replaced --out back.play")
    campaign("record back.play")
    assert campaign("score --json").json["table"][0]["total"] == 3
    assert "League-2.replaced" in campaign(f"restore {backup}").out


def test_a_crashed_ledger_is_kept_with_its_journal(campaign):
    crash()
    before = LEDGER.read_bytes(), JOURNAL.read_bytes()
    assert "Given up: 1 entry" in campaign("restore old.db").out
    assert (Path("League.replaced").read_bytes(), Path("League.replaced-journal").read_bytes()) == before
    assert (JOURNAL.exists(), len(store.read(LEDGER))) == (False, 4)


@pytest.mark.parametrize("left", [None, b"", bytes(9000)], ids=["missing", "empty", "zeroed"])
def test_it_needs_no_ledger(campaign, left):
    crash()
    LEDGER.unlink() if left is None else LEDGER.write_bytes(left)
    campaign("restore old.jsonl")
    assert (JOURNAL.exists(), len(store.read(LEDGER))) == (False, 4)


def test_a_backup_in_the_same_folder_is_no_second_ledger(campaign):
    campaign("backup copy.campaign")
    assert campaign("compare copy.campaign --json").json == {"same_until": 5, "here": 0, "there": 0}
    assert "No entry was given up" in campaign("restore copy.campaign").out


@pytest.mark.parametrize(("backup", "status"), [("cut.db", 1), ("other.db", 1), ("none", 2), (LEDGER, 2)])
def test_a_wrong_backup_changes_nothing(campaign, backup, status):
    Path("cut.db").write_bytes(Path("old.db").read_bytes()[:5000])
    campaign("new Other --rules league --file other.db")
    before = sorted(Path().iterdir()), LEDGER.read_bytes()
    campaign(f"restore {backup}", status=status)
    assert (sorted(Path().iterdir()), LEDGER.read_bytes()) == before


@pytest.mark.parametrize("line", ["new League", "import ledger old.jsonl", f"backup {LEDGER} --file old.db"])
def test_no_ledger_is_made_beside_a_stale_journal(campaign, line):
    crash()
    LEDGER.unlink()
    assert "left by a crash" in campaign(line, status=1).err
    assert (LEDGER.exists(), JOURNAL.exists()) == (False, True)


def test_the_prompt_notices_another_copy_of_the_same_length(campaign):
    watched = WatchedLedger(LEDGER)
    campaign("restore old.db")
    campaign("note something else")
    watched.label()
    with pytest.raises(Refused, match=r"replaced.*after entry 4"):
        watched.report_news()


def test_but_not_its_own_restore(campaign):
    campaign("record", stdin="restore old.db\nnote on we go\n")
    assert len(store.read(LEDGER)) == 5
