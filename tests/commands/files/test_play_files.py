from pathlib import Path

import pytest

from commands.files.play.words import command_words
from tests.support.givens import league


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('campaign note "two words" # a comment', ["note", "two words"]),
        (r"note C:\maps\new a#b", ["note", r"C:\maps\new", "a#b"]),
        ("join O'Tribe", ["join", "O'Tribe"]),
        ("""correct 8 'join "Sea Elves"'""", ["correct", "8", 'join "Sea Elves"']),
        ("  # only a comment", []),
    ],
)
def test_a_line_is_split_into_words(line, words):
    assert command_words(line) == words


def test_all_is_recorded_or_none_and_every_error_names_its_line(tmp_path, campaign):
    before = league().save(tmp_path / "x.campaign").read_bytes()
    Path("a.play").write_text("note fine\ngain Rde 1 points\n\nbattle Red Red --draw\n")
    errors = campaign("record a.play", status=1).err
    assert "a.play, line 2" in errors and "a.play, line 4" in errors
    assert Path("x.campaign").read_bytes() == before


@pytest.mark.parametrize(
    "line", ["score", "record other.play", "note 'open", "gain Red ___ points", "note x --file y"]
)
def test_a_line_that_is_no_order_is_a_wrong_call(tmp_path, campaign, line):
    league().save(tmp_path / "x.campaign")
    assert "line 1" in campaign("record -", status=2, stdin=line).err


def test_paths_are_relative_to_the_play_file(campaign):
    Path("club").mkdir()
    Path("club/map.txt").write_text("0101 forest")
    Path("club/start.play").write_text("new War --map map.txt")
    campaign("record club/start.play")
    assert campaign("map --json").json["tiles"][0]["terrain"] == "forest"


def test_a_refused_first_file_makes_no_ledger(campaign):
    campaign("record -", status=1, stdin="new War\njoin Red")
    assert list(Path().iterdir()) == []
