"""An export replaces only what an export wrote."""

from pathlib import Path

import pytest

from tests.support.givens import founded

ENDINGS = ["html", "md", "bbcode", "svg", "png", "csv", "xlsx", "json", "db", "jsonl", "play"]


@pytest.fixture(autouse=True)
def ledger(own_folder):
    founded("calendar.seasons=2", players=2).save(Path("x.campaign"))


def kept():
    return sorted(each.read_bytes() for each in Path().glob("*-kept*"))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_persons_file_is_kept_and_an_earlier_export_is_not(campaign, ending):
    Path(f"out.{ending}").write_bytes(b"mine")
    assert f"kept as out-kept.{ending}" in campaign(f"export out.{ending}").out
    campaign("rename Red Crimson")
    campaign(f"export out.{ending}")
    assert kept() == [b"mine"]


@pytest.mark.parametrize(
    ("out", "edited"),
    [("a.csv", "a.csv"), ("a.md", "a.map.png"), ("a.play", "a.play.rules.toml"), ("a.jsonl", "a.jsonl")],
)
def test_an_export_that_was_edited_is_kept_each_time(campaign, out, edited):
    campaign(f"export {out}")
    edits = [Path(edited).read_bytes() + mark for mark in (b"1", b"2")]
    for edit in edits:
        Path(edited).write_bytes(edit)
        campaign(f"export {out}")
    assert kept() == edits


def test_a_history_that_the_new_one_lacks_is_kept(campaign):
    campaign("backup old.db")
    campaign("note only here")
    campaign("export a.jsonl")
    campaign("export a.jsonl --file old.db")
    assert [b"only here" in each for each in kept()] == [True]


@pytest.mark.parametrize("refusing", ["open", "rename", "replace"])
def test_a_file_that_another_program_holds_stops_the_whole_export(campaign, monkeypatch, refusing):
    def held(path, *arguments, **options):
        if "a.map.png" in (path.name, *map(str, arguments)) and "kept" not in path.name:
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments, **options)

    real = getattr(Path, refusing)
    for name in ("a.md", "a.map.png"):
        Path(name).write_bytes(b"mine")
    with monkeypatch.context() as patch:
        patch.setattr(Path, refusing, held)
        assert "open in another program" in campaign("export a.md", status=2).err
    assert [each.read_bytes() for each in Path().glob("a*")] == [b"mine"] * 2
