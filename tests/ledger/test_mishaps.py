"""Each mishap gets a clear message and the right exit status, and loses nothing."""

import os
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from ledger.storage import store
from tests.support import processes
from tests.support.givens import league


@pytest.fixture
def path(tmp_path):
    """A ledger that the test must leave as it was."""
    path = league().save(tmp_path / "x.campaign")
    before = store.read(path).bodies
    yield path
    assert store.read(path).bodies == before


def test_a_full_disk(path):
    Path("long.play").write_text(f"note {'x' * 5000}\n" * 40)
    done = processes.run("record", "long.play", limits={"FSIZE": 60_000})
    assert (done.returncode, "disk is full" in done.stderr) == (3, True)


def test_a_full_disk_leaves_no_half_written_export_or_ledger(path):
    Path("report.html").write_text("last week's")
    assert processes.run("export", "report.html", limits={"FSIZE": 2000}).returncode == 2
    assert processes.run("export", "tables.xlsx", limits={"FSIZE": 500}).returncode == 2
    assert processes.run("new", "y", "--file", "y.campaign", limits={"FSIZE": 2000}).returncode == 3
    assert sorted(each.name for each in Path().iterdir()) == ["report.html", "x.campaign"]
    assert Path("report.html").read_text() == "last week's"


@pytest.mark.parametrize("locked", ["x.campaign", "."])
def test_a_read_only_file_or_folder_is_read_but_not_written(path, locked):
    Path(locked).chmod(0o555)
    writing, reading = (processes.run(*words, unprivileged=True) for words in (["note", "x"], ["score"]))
    Path(locked).chmod(0o755)
    assert (writing.returncode, "read-only" in writing.stderr) == (3, True)
    assert (reading.returncode, "Green" in reading.stdout) == (0, True)


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # tests that run in the background inherit a deaf ear


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C to a whole console, not to one process")
def test_ctrl_c(path):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([processes.CAMPAIGN, "record", "-"], preexec_fn=heed_ctrl_c, **pipes) as command:
        command.stdin.write(b"note x\n" * 50_000)  # more than a pipe holds, so it has started reading
        command.stdin.flush()
        command.send_signal(signal.SIGINT)
        error = command.communicate()[1]
    assert (command.returncode, error.strip()[:11]) == (130, b"Interrupted")


def test_ctrl_c_just_before_the_commit(path, campaign, monkeypatch):
    def insert_then_interrupt(*arguments):
        insert(*arguments)
        raise KeyboardInterrupt

    insert = store._insert
    monkeypatch.setattr(store, "_insert", insert_then_interrupt)
    with pytest.raises(KeyboardInterrupt):
        campaign("note x")


@pytest.mark.parametrize("words", [["log"], ["note", "kept"]])
def test_a_closed_pipe(tmp_path, words):
    path = league().save(tmp_path / "x.campaign")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([processes.CAMPAIGN, *words], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr, len(store.read(path))) == (0, b"", 4 + ("note" in words))


def test_a_ledger_that_another_program_holds(path, campaign, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0.01)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for line in ("note x", "score", "audit"):
            assert "busy" in campaign(line, status=3).err


@pytest.mark.parametrize("content", [b"", b"Round,Winner\n", b"SQLite format 3\0" + bytes(200)])
def test_a_file_that_is_no_ledger(campaign, content):
    Path("x.campaign").write_bytes(content)
    assert "not a campaign ledger" in campaign("note x", status=3).err
    assert Path("x.campaign").read_bytes() == content


def test_a_mistyped_path_creates_no_file(campaign):
    assert "no ledger at" in campaign("note x --file typo.campaign", status=3).err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("newer", ["file", "entry"])
def test_a_ledger_from_a_newer_release_is_not_called_damaged(tmp_path, campaign, newer):
    table = league()
    if newer == "entry":
        table.history.log.bodies.append(b'{"number":5,"order":{"type":"teleport"},"format":99}')
    path = table.save(tmp_path / "x.campaign")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {99 if newer == 'file' else 1}")
    before = path.read_bytes()
    for line in ("score", "note x", "audit", "log"):
        assert "newer release" in campaign(line, status=3).err
    assert path.read_bytes() == before


def test_the_intact_entries_of_a_truncated_file_can_be_exported_and_imported(sample, campaign):
    path = sample("badlands")
    whole = store.read(path).bodies
    os.truncate(path, path.stat().st_size // 2)
    assert "damaged" in campaign("note x", status=3).err
    assert "cut short" in campaign("audit", status=1).out
    assert "cut short" in campaign("export intact.jsonl").err
    campaign("import ledger intact.jsonl --file mended")
    saved = store.read(Path("mended")).bodies
    assert len(saved) > 100 and saved == whole[: len(saved)]
    campaign("note carried on --file mended")
