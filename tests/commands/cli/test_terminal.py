"""The prompt, colours and progress, through a real pseudo-terminal."""

import os
import select
import subprocess
from pathlib import Path

import pytest

from ledger.storage import store
from tests.support.givens import placed
from tests.support.processes import CAMPAIGN

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")


class Terminal:
    def __init__(self, *words, **environment):
        self.screen, own = os.openpty()
        termios.tcsetwinsize(own, (50, 120))
        settings = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "COLUMNS": "120"} | environment
        self.process = subprocess.Popen([CAMPAIGN, *words], stdin=own, stdout=own, stderr=own, env=settings)
        os.close(own)
        self.unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def type(self, keys):
        os.write(self.screen, keys.encode())
        return self

    def shows(self, text):
        """Waits for the text, and gives all that came before it."""
        while text.encode() not in self.unread:
            assert select.select([self.screen], [], [], 30)[0], f"no {text!r} in {self.unread!r}"
            self.unread += os.read(self.screen, 65536)
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode(errors="replace")


@pytest.fixture
def path(tmp_path):
    return placed(players=2).save(tmp_path / "x.campaign")


def test_the_prompt_guides_completes_saves_and_survives_a_refusal(path, campaign):
    with Terminal("record") as terminal:
        terminal.shows("S1T1 · movement · Red>")
        terminal.type("move Blue 1 F3 --dice 1\r").shows("It is Red's go")
        terminal.shows("Red>")
        terminal.type("mov\t").shows("e")
        terminal.type("R\t").shows("ed")
        terminal.type("1 --dice 1\r").shows("Entry 6")
        assert len(store.read(path)) == 6
        terminal.shows("Red>")
        assert "C4" not in terminal.type("move Red 1 C\t").shows("C3")
        terminal.type("3\r").shows("Entry 7")
        terminal.shows("Blue>")
        campaign("note from next door")
        terminal.type("score\r").shows("From another terminal, entry 8")
        terminal.shows("7×1 = 7")
        terminal.shows("Blue>")
        terminal.type("\x04")
        assert terminal.process.wait(30) == 0
    with Terminal("record") as terminal:
        terminal.shows("Blue>")
        terminal.type("\x1b[A").shows("score")


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_the_map_is_coloured_unless_told_not_to_be(path, environment, coloured):
    with Terminal("map", **environment) as terminal:
        assert ("\x1b[" in terminal.shows("[X] owner")) == coloured


def test_a_long_import_shows_its_progress(campaign):
    campaign("new X --rules league")
    Path("games.csv").write_text("Winner,Loser\n" + "Red,Blue\n" * 600)
    with Terminal("import", "results", "games.csv", "--join") as terminal:
        assert "Importing" in terminal.shows("Recorded 602 entries")
