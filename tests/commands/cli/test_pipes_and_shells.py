import io
import os
import shlex
import subprocess
import sys

import pytest

from commands.cli.shell.dispatch import dispatch
from commands.files import text
from commands.files.play.words import command_words
from ledger.schema.core.orders import Join
from projections.state.core.names import Names
from projections.views.core import lines
from tests.support import processes
from tests.support.givens import league


@pytest.fixture
def pipe(tmp_path, monkeypatch):
    league().save(tmp_path / "x.campaign")

    def send(way, data, page):
        monkeypatch.setattr(text, "console_page", lambda: page)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return dispatch(way.split())

    return send


@pytest.mark.parametrize("way", ["record", "record -"])
@pytest.mark.parametrize(
    ("name", "encoding", "page"),
    [
        *(("Hüter", each, "cp850") for each in ("utf-8", "utf-16", "cp850")),
        *(("Орки", each, "cp866") for each in ("utf-8-sig", "cp866")),
        ("Орки", "cp1251", "cp1251"),
        ("König", "cp850", "cp850"),
        ("Hüter", "cp1252", None),
    ],
)
def test_a_piped_name_is_kept(pipe, campaign, way, name, encoding, page):
    assert pipe(way, f"join {name} \r\n".encode(encoding), page) == 0
    assert f"{name} joins" in campaign("log").out


@pytest.mark.parametrize("way", ["record", "record -"])
def test_a_pipe_in_another_page_than_the_consoles_shows_how_it_was_read(pipe, capsys, way):
    assert pipe(way, "note война".encode("cp1251"), "cp866") == 0
    assert 'as cp866, with "тющэр". If that is wrong, use --encoding.' in capsys.readouterr().out


def test_letters_that_the_shell_lost_are_warned_of(pipe, capsys):
    assert pipe("record", b"join M?ller\nnote really??", "cp850") == 0
    assert capsys.readouterr().out.count("may have turned letters") == 1


def test_redirected_output_keeps_every_alphabet(pipe):
    assert "Орки Hüter" in processes.run("record", input='join "Орки Hüter"').stdout


@pytest.mark.parametrize("word", ["log", "--help", "--version"])
def test_a_closed_pipe_is_no_error(pipe, word):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", "from commands.cli.main import run; run()", word]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("word", "posix", "windows"),
    [
        ("Waaagh!", "'Waaagh!'", '"Waaagh!"'),
        ("C:\\my club\\", "'C:\\my club\\'", '"C:\\my club\\\\"'),
        ("@Red", "@Red", '"@Red"'),
        ('a "b"', "'a \"b\"'", '"a ""b"""'),
    ],
)
def test_a_hint_is_quoted_for_its_shell(monkeypatch, word, posix, windows):
    for on_windows, expected in ((False, posix), (True, windows)):
        monkeypatch.setattr(lines, "ON_WINDOWS", on_windows)
        assert lines.shell_word(word) == expected


@pytest.mark.parametrize("windows", [False, True])
def test_a_line_inside_a_hint_reads_back(monkeypatch, windows):
    monkeypatch.setattr(lines, "ON_WINDOWS", windows)
    nested = lines.nested_line(Join("Orcs' Horde!"), Names())
    assert command_words(*shlex.split(nested)) == ["join", "Orcs' Horde!"]
    assert not windows or nested == '"join «Orcs\' Horde!»"'
