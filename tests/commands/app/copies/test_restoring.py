"""`restore` loses nothing, and no ledger is made beside a stale journal."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from commands.app.copies.restoring import read_copy
from commands.app.requests import Request
from commands.cli.shell.prompt import WatchedLedger
from ledger.errors import Refused
from ledger.schema.core.orders import Note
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


def notes_in(path):
    return [entry.order.text for entry in store.read(path) if entry.order.command == "note"]


def test_an_entry_recorded_just_before_the_lock_is_listed_and_kept(campaign, monkeypatch):
    holding = store.holding

    def after_a_note(path):
        Campaign(LEDGER).record(Request(Note("just in time")))
        return holding(path)

    campaign("backup same.db")
    monkeypatch.setattr(store, "holding", after_a_note)
    said = campaign("restore same.db").out
    assert "Given up: 1 entry" in said and "just in time" in said
    assert (notes_in(LEDGER), notes_in(Path("League.replaced"))) == ([], ["just in time"])


def test_no_other_program_can_write_between_the_reading_and_the_replacing(campaign, monkeypatch):
    overwrite, answers = store.Held.overwrite, []
    attempt = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"

    def after_an_attempt(held, other):
        answers.append(subprocess.run([sys.executable, "-c", attempt, LEDGER], capture_output=True).stderr)
        overwrite(held, other)

    monkeypatch.setattr(store.Held, "overwrite", after_an_attempt)
    campaign("restore old.db")
    assert b"database is locked" in answers[0]


def test_a_writer_that_already_has_the_file_open_records_in_the_restored_ledger(campaign, monkeypatch):
    """Windows can't rename a file that is open, so here that is refused too."""
    write_through = store._write_through

    def after_a_restore(connection):
        monkeypatch.setattr(store, "_write_through", write_through)
        write_through(connection)
        Campaign(LEDGER).restore(read_copy(Path("old.db")))

    def refuse(path, target):
        raise PermissionError

    monkeypatch.setattr(Path, "rename", refuse)
    monkeypatch.setattr(store, "_write_through", after_a_restore)
    assert "Entry 5" in campaign("note waited").out
    assert (notes_in(LEDGER), len(store.read(LEDGER)), JOURNAL.exists()) == (["waited"], 5, False)
    assert campaign("audit --json").json["ok"]


def test_a_ledger_that_stays_busy_is_left_as_it_is(campaign, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0)
    before = sorted(Path().iterdir())
    with store.appending(LEDGER):
        assert "is busy" in campaign("restore old.db", status=3).err
    assert (sorted(Path().iterdir()), len(store.read(LEDGER))) == (before, 5)
