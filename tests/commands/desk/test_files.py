import re
import sqlite3
from contextlib import closing
from html import unescape
from pathlib import Path

import pytest

from commands.desk.files import FORMATS, TABLES
from commands.files.exporting.formats import ENDINGS
from projections.views.reports.tables import NAMES

LEAGUE = "/c/league"


def post(desk, action, **fields):
    return unescape(desk.post(f"{LEAGUE}/{action}", back=f"{LEAGUE}/files", **fields).text)


@pytest.fixture(autouse=True)
def league(sample):
    sample("league")


def test_every_format_and_table_has_plain_words():
    assert (set(FORMATS), set(TABLES)) == (set(ENDINGS), set(NAMES))


def test_each_button_downloads_what_the_command_line_writes(desk, campaign):
    buttons = re.findall(r'<button name="(ending|table)" value="([^"]+)"', desk.get(f"{LEAGUE}/files").text)
    assert {("ending", ".xlsx"), ("ending", ".png"), ("ending", ".gif"), ("table", "battles")} <= set(buttons)
    assert ("table", "tiles") not in buttons
    for field, value in buttons:
        page = post(desk, "export", season="1", **{field: value})
        download = desk.get(re.search(r'href="([^"]+)" download data-fresh', page)[1])
        assert download.headers["Content-Disposition"].startswith("attachment")
        if value not in (".xlsx", ".db"):  # which hold the time at which they were made
            command = re.search(r">campaign (export exports/.*?)</code>", page)[1]
            campaign(command.replace("exports/", ""))
            assert download.data == Path(command.split()[1]).relative_to("exports").read_bytes()


def test_a_season_is_named_in_the_file_and_the_command(desk):
    command = "campaign export exports/league-season-1-battles.csv --season 1 --table battles"
    assert command in post(desk, "export", season="1", table="battles")


def test_backups_overwrite_nothing_and_are_no_second_campaign(desk, campaign):
    post(desk, "backup")
    post(desk, "backup")
    first, second = (each.as_posix() for each in Path("backups").iterdir())
    assert campaign(f"seal --file {first}").out == campaign(f"seal --file {second}").out == campaign("seal").out


def test_the_audit_checks_a_seal(desk, campaign):
    seal = campaign("seal").out.strip()
    assert "still begins with the history of 1 seal" in post(desk, "audit", seal=seal)
    forged = seal[:-1] + ("3" if seal.endswith("2") else "2")
    assert "notice refused" in post(desk, "audit", seal=forged)


@pytest.mark.parametrize("start", ["", "campaign ", "$ campaign "])
def test_the_box_takes_a_command_as_the_manual_writes_it(start, desk, campaign):
    page = desk.post(f"{LEAGUE}/command", command=f'{start}note "<b>Next</b> week"').text
    assert "&lt;b&gt;Next&lt;/b&gt; week" in page
    assert "<b>Next" not in page
    assert "<b>Next</b> week" in campaign("log").out


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("record", "needs a terminal"),
        ("record -", "waits for text from a terminal"),
        ("open", "open already"),
        ("log --secrets", "only in a terminal"),
        ("--install-completion", "only in a terminal"),
        ('note "open', "never closed"),
        ("export ../league.html", "outside the desk's folder"),
        ("help", "standings"),
    ],
)
def test_the_box_says_why_it_turns_a_command_away(line, answer, desk):
    assert answer in post(desk, "command", command=line)


@pytest.mark.parametrize("name", ["league.campaign", "exports/../league.campaign", "exports/key.txt"])
def test_only_what_the_desk_made_is_downloaded(name, desk):
    Path("exports").mkdir()
    Path("exports/key.txt").write_text("ab" * 32)
    answer = desk.get(f"{LEAGUE}/download/{name}")
    assert answer.status_code in (404, 409)
    assert "abab" not in answer.text


def test_a_damaged_ledger_can_still_be_audited(desk):
    with closing(sqlite3.connect("league.campaign")) as file, file:
        for (trigger,) in file.execute("select name from sqlite_master where type = 'trigger'").fetchall():
            file.execute(f"drop trigger {trigger}")
        file.execute("update entries set body = replace(body, '13-7', '13-8') where number = 9")
    assert "This ledger is damaged" in desk.get(f"{LEAGUE}/files").text
    form = {"token": desk.guard.form_token, "seen": 0, "back": f"{LEAGUE}/files"}
    assert (
        "whole as far as entry 8" in desk.client.post(f"{LEAGUE}/audit", data=form, follow_redirects=True).text
    )


def test_a_stale_page_restores_nothing(desk, campaign):
    campaign("backup old.bak")
    campaign("note later")
    assert "notice stale" in post(desk, "command", command="restore old.bak", seen=1)
    assert "later" in campaign("log").out
    assert "Restored" in post(desk, "command", command="restore old.bak")


def test_a_typed_correction_that_breaks_a_rule_says_where_its_ruling_goes(desk, campaign):
    campaign("record - --file Club.campaign", stdin="new Club --size 6x5\njoin Red --capital B2")
    page = desk.post("/c/Club/command", command="correct 2 --add 'place Red F5' --reason late").text
    assert "inside the quoted line" in page and "Record as a ruling" not in page


@pytest.mark.parametrize(
    ("action", "answer"),
    [("export", "Записано: exports"), ("backup", "Копия проверена"), ("audit", "Ошибок нет")],
)
def test_a_russian_desk_answers_in_russian(desk, action, answer):
    desk.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "ru"
    assert answer in post(desk, action, ending=".md")
    if action == "export":  # the file keeps the campaign's language
        assert "Dwarfs beats" in Path("exports/league.md").read_text(encoding="utf-8")
