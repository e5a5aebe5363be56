"""A damaged ledger gives up all that can be read."""

import os
import shutil
from pathlib import Path

import pytest

from ledger.storage import marks, store
from projections.views.core.lines import quote
from tests.commands.app.test_audit import tamper
from tests.support.givens import league

PLAY = "battle Red Blue --winner Red\nnote first\nundo\nredo\nbattle Red Green --winner Red\nnote last"


def garble(path, number):
    tamper(path, f"UPDATE entries SET body = 'x' WHERE number = {number}")


def mend(campaign):
    hint = campaign("note x", status=3).err
    for line in ("export mended.jsonl", "restore mended.jsonl"):
        assert line in hint
        campaign(line)
    campaign("note carried on --force mending")
    campaign("audit")


@pytest.mark.parametrize(("lost", "points"), [(2, 6), (3, 6), (5, 3), (6, 6), (7, 6), (8, 6), (10, 6)])
def test_one_lost_entry_costs_no_other_game(campaign, lost, points):
    garble(league().play(PLAY).save(Path("x.campaign")), lost)
    shown = campaign("log --json").json
    assert (len(shown), "is lost" in shown[lost - 1]["text"]) == (10, True)
    mend(campaign)
    assert campaign("score --json").json["table"][0]["total"] == points


def test_the_audit_and_exports_reach_past_the_gap_and_keep_an_older_export(campaign):
    path = league().play("note early\nnote late --force whim").save(Path("x.campaign"))
    campaign("export log.csv --table log")
    garble(path, 5)
    assert [each["entry"] for each in campaign("audit --json", status=1).json["rulings"]] == [6]
    campaign("export log.csv --table log")
    assert b"is lost" in Path("log.csv").read_bytes() and b"late" in Path("log.csv").read_bytes()
    assert b"early" in Path("log-kept.csv").read_bytes()


@pytest.mark.parametrize("name", ["badlands", "monastery"])
@pytest.mark.parametrize("lost", [2, 7, 12, 30])
def test_a_game_with_pieces_is_mended_too(sample, campaign, name, lost):
    path = sample(name)
    count = len(store.read(path))
    garble(path, lost)
    campaign("export mended.jsonl")
    campaign("restore mended.jsonl")
    assert len(campaign("log --json").json) == count
    for line in ("status", "score", "export a.html", "export a.play"):
        campaign(line)


def test_the_entries_beyond_a_corrupt_page_are_read(campaign):
    path = league().play("\n".join(f"note {'x' * 200} {n}" for n in range(100))).save(Path("x.campaign"))
    with path.open("r+b") as file:
        file.seek(4096 * 8)
        file.write(bytes(4096))
    assert "removed" not in campaign("audit", status=1).out
    mend(campaign)
    shown = campaign("log --json").json
    assert (len(shown), 0 < sum("is lost" in each["text"] for each in shown) < 10) == (105, True)


@pytest.mark.parametrize("size", [40, 3000, 4096 * 9, 4096 * 9 + 3000, -700])
def test_a_file_cut_short_is_called_that(sample, campaign, size):
    path, seal = sample("badlands"), campaign("seal").out.strip()
    os.truncate(path, size % path.stat().st_size)
    assert "cut short" in campaign("score", status=3).err
    answer = campaign(f"audit --seal {seal}", status=None)
    said = answer.out + answer.err
    assert answer.status and "cut short" in said
    assert not any(word in said for word in ("edited", "removed", "guard", "rewritten", "cut off", "added"))


@pytest.mark.parametrize("keep", [lambda data: data[:-30], lambda data: data[: data.rindex(b'{"hash"')]])
def test_so_is_an_exported_history(campaign, keep):
    league().save(Path("x.campaign"))
    campaign("export a.jsonl")
    Path("a.jsonl").write_bytes(keep(Path("a.jsonl").read_bytes()))
    assert "cut short after entry 3" in campaign("import ledger a.jsonl --file copy", status=1).err


def test_damage_is_named_and_blamed_until_it_is_put_right(campaign):
    path = league().play("gain Red 7 points --note gift\nspend Red 5 points").save(Path("x.campaign"))
    tamper(path, "UPDATE entries SET body = replace(body, ':7', ':1') WHERE number = 5")
    mend(campaign)
    assert "Entry 5 was damaged" in campaign("export z.play").err
    said = campaign("audit").out
    assert "Entry 5 was damaged" in said and "through the damage to entry 5" in said
    assert "This release" not in said and "No faults" not in said
    assert "this release" not in campaign("correct 5 'gain Red 7 points' --reason mended").out
    assert campaign("log --search [Damaged --json").json == []
    assert "Note: gift" in (why := campaign("why Red").out) and "Damaged" not in why
    assert (campaign("export z.play").err, campaign("audit").out[:9]) == ("", "No faults")
    campaign("undo")
    assert campaign("audit --json").json["unmended"] == [5]


@pytest.mark.parametrize(("lost", "line"), [(2, "'join Red'"), (10, "'note last'"), (10, "--void")])
def test_a_lost_entry_loses_its_mark_too(campaign, lost, line):
    garble(league().play(PLAY).save(Path("x.campaign")), lost)
    mend(campaign)
    assert campaign("audit --json").json["unmended"] == [lost]
    campaign(f"correct {lost} {line} --reason mended")
    assert campaign("log --search [Damaged --json").json == campaign("audit --json").json["unmended"] == []


@pytest.mark.parametrize("harm", [lambda path: os.truncate(path, 5000), lambda path: garble(path, 1)])
@pytest.mark.parametrize("line", ["status", "note x", "log", "export m.jsonl", "audit"])
def test_where_nothing_can_be_saved_only_a_backup_is_offered(sample, campaign, harm, line):
    harm(sample("badlands"))
    answer = campaign(line, status=1 if line == "audit" else 3)
    said = answer.out + answer.err
    assert "restore BACKUP" in said and "mended.jsonl" not in said and "entry 0" not in said


@pytest.mark.parametrize("words", ["[Damaged: x]", "[Damaged: this entry is a joke]", *marks.WORDS.values()])
@pytest.mark.parametrize("line", ["note", "gain Red 1 points --note"])
def test_a_note_is_no_mark_whatever_it_says(campaign, line, words):
    league().play(f"{line} {quote(words)}").save(Path("x.campaign"))
    assert campaign("audit").out.startswith("No faults") and campaign("export a.play").err == ""
    campaign("correct 5 --void --reason joke")
    assert words in campaign("show 5 --json").json["text"]


def test_only_a_note_with_the_very_words_of_a_mark_needs_format_3():
    log = league().play(f"note '[Damaged: this entry is a joke]'\nnote '{marks.WORDS['lost']}'").history.log
    assert (log.entry(5).format, log.entry(6).format) == (1, 3)


@pytest.mark.parametrize("release", ["format-2", "format-3"])
def test_every_kind_of_mark_that_a_release_left_is_shown_until_it_is_put_right(campaign, release):
    shutil.copy(Path(__file__).parents[3] / "releases" / release / "mended.ledger", "x.campaign")
    assert campaign("audit --json").json["unmended"] == [3, 5, 7, 8]
    assert campaign("log --lang ru --at 9").out.count("[Повреждено") == 4
    for fix in ("3 'join Blue'", "5 'gain Red 7 points'", "7 --void", "8 --void"):
        campaign(f"correct {fix} --reason mended")
    assert campaign("audit --json").json["unmended"] == []
    assert not any("[Damaged" in each["text"] for each in campaign("log --json").json[:9])


def test_a_mark_is_stored_as_a_field_that_needs_format_3(campaign):
    garble(league().play(PLAY).save(Path("x.campaign")), 5)
    mend(campaign)
    marked = [(each.number, each.damage, each.format) for each in store.read(Path("x.campaign")) if each.damage]
    assert marked == [(5, "lost", 3)]


@pytest.mark.parametrize("options", ["", "--entry 5"])
def test_a_post_shows_a_mark_in_the_readers_language(campaign, options):
    path = league().play("battle Red Blue --winner Red --note close\nnote last").save(Path("x.campaign"))
    tamper(path, "UPDATE entries SET body = replace(body, 'close', 'clown') WHERE number = 5")
    mend(campaign)
    assert "clown [Damaged" in " ".join(campaign(f"post {options}").out.split())
    russian = " ".join(campaign(f"post {options} --lang ru").out.split())
    assert ("clown [Повреждено" in russian, "Damaged" in russian) == (True, False)
