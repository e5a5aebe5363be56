"""An entry states the lowest format that can read it, so an older release never misreads one."""

import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from ledger.schema.formats import FORMAT
from tests.support.givens import league
from tests.support.schema import schema

RELEASES = Path(__file__).parents[1] / "releases"


@pytest.mark.parametrize("kept", sorted(RELEASES.glob("*/schema.txt")), ids=lambda path: path.parent.name)
def test_a_released_format_holds_what_it_always_did(kept):
    """If this fails, mark the new type with `since`, or the new field or value with `Since`."""
    assert schema(int(kept.parent.name.removeprefix("format-"))) == kept.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "format"),
    [
        ("battle Red Blue --score 1,250-980", 1),
        ("battle Red Blue --lost", 2),
        ("battle Red Blue --forfeit Red", 2),
        ("battle Red+Green Blue --draw", 2),
        ("bye Red", 2),
        ("lose Red 1 points", 1),
        ("spend Red 0 points", 2),
        ("correct 4 --add 'bye Red' --reason late", 2),
        ("change-rules --reason x --set tracks.points.min=0 --set standings.tiebreaks=[]", 1),
        ("change-rules --reason x --set tracks.points.min=-1", 2),
        ("change-rules --reason x --set standings.tiebreaks=wins", 2),
        ("change-rules --reason x --set score.played=1", 2),
        ("change-rules --reason x --set tracks.played.start=0 --set score.played=1", 1),
    ],
)
def test_only_an_entry_that_uses_something_new_has_a_new_format(line, format):
    table = league().play(f"{line}\nnote after")
    assert [entry.format for entry in table.history.log] == [1, 1, 1, 1, format, 1]


def test_a_new_setting_is_stored_only_where_it_differs_and_an_old_one_always():
    body = league("tracks.points.min=0", "standings.tiebreaks=[]").history.log.bodies[0]
    assert (b'"points":{"start":0,"max":null}' in body, b"standings" in body) == (True, False)


def test_the_file_itself_stays_in_format_1(tmp_path):
    with closing(sqlite3.connect(league().play("bye Red").save(tmp_path / "x.campaign"))) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)


def test_the_version_begins_with_the_highest_format():
    project = tomllib.loads((RELEASES.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["version"].split(".")[0] == str(FORMAT)
