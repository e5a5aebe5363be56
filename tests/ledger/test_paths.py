"""Paths mean what a person means by them, on any system."""

from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from ledger.storage import files, store
from tests.support.givens import league


def test_a_backup_to_a_name_with_a_slash_makes_the_folder(campaign):
    league().save(Path("x.campaign"))
    campaign("backup safe/")
    assert len(store.read(Path("safe/x-4.campaign"))) == 4


def test_a_tilde_is_the_home_folder(campaign, monkeypatch, tmp_path):
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    campaign("new x --rules league --file ~/x.campaign")
    monkeypatch.setenv("CAMPAIGN_FILE", "~/x.campaign")
    for line in (
        "backup ~",
        "export ~/a.jsonl",
        "import ledger ~/a.jsonl --file=~/b.db",
        "note x --file ~/b.db",
    ):
        campaign(line)
    for line in ("compare ~/b.db --out ~/b.play", "record ~/b.play", "restore ~/x-1.campaign"):
        campaign(line)
    assert (list(tmp_path.iterdir()), len(store.read(home / "x.replaced"))) == ([home], 2)


def test_what_macos_leaves_on_a_stick_is_no_ledger(campaign):
    Path("._x.campaign").write_bytes(b"\0\5\26\7")
    assert "Others" not in campaign("new x --rules league").out
    campaign("join Red")


@pytest.mark.parametrize(
    ("name", "file"), [("Aux", "Aux_"), ("con.2026", "con_.2026"), ("LPT1", "LPT1_"), ("Conquest", "Conquest")]
)
def test_a_campaign_named_like_a_device_gets_a_file_that_windows_can_open(campaign, name, file):
    assert f"{file}.campaign" in campaign(f"new {name} --rules league").out


@pytest.mark.parametrize("line", ["export nul.csv", "export turn:2.html", "backup aux", "new y --file COM1.db"])
def test_windows_refuses_a_reserved_name(campaign, monkeypatch, line):
    league().save(Path("x.campaign"))
    monkeypatch.setattr(files, "ON_WINDOWS", True)
    assert "Windows reserves" in campaign(line, status=2).err


@pytest.mark.parametrize("path", [r"\\nas\club\x.campaign", r"\\?\C:\club\x.campaign", r"C:\50% #1\ü.campaign"])
def test_sqlite_is_given_a_windows_path_unchanged(path):
    uri = urlsplit(store._uri(PureWindowsPath(path), "rw"))
    assert (uri.netloc, unquote(uri.path), uri.query) == ("", path, "mode=rw")


def test_a_write_goes_past_the_drives_cache(monkeypatch):
    def traced(*arguments):
        connection = connect(*arguments)
        connection.set_trace_callback(statements.append)
        return connection

    connect, statements = store._connect, []
    monkeypatch.setattr(store, "_connect", traced)
    with store.appending(league().save(Path("x.campaign"))):
        assert statements.count("PRAGMA fullfsync = ON") == 2
