import gc
import io
import json
import os
import shlex
import shutil
from dataclasses import dataclass

import pytest
from hypothesis import settings

import campaigns
from commands.cli.shell.dispatch import dispatch

gc.set_threshold(50_000)  # as at the desk: a replay makes many objects and no cycles
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")

SAMPLES = ("badlands", "monastery", "league")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A window's own toolbar costs a second of work to draw, though nobody sees it.
QUIET += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,MediaRouter,PaintHolding"]


@dataclass
class Answer:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("CAMPAIGN_FILE", "CAMPAIGN_DEBUG", "CAMPAIGN_LANG", "CAMPAIGN_WEBHOOK", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("CAMPAIGN_DISCORD_TOKEN", raising=False)


@pytest.fixture
def campaign(capsys, monkeypatch):
    """Runs a command line, which must exit with `status`."""

    def run(line, status=0, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        answer = Answer(dispatch(shlex.split(line)), *capsys.readouterr())
        assert status in (None, answer.status), answer
        return answer

    return run


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    for name in SAMPLES:
        assert dispatch(["record", str(campaigns.FOLDER / f"{name}.play")], folder / f"{name}.campaign") == 0
    return folder


@pytest.fixture
def sample(samples, tmp_path):
    """Puts a copy of a sample in the test's folder, as its only ledger."""
    return lambda name: shutil.copy(samples / f"{name}.campaign", tmp_path / f"{name}.campaign")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)
