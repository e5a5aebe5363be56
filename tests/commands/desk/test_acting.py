"""Recording from a form: its notice, a refusal, a ruling, a stale page, Undo, the language, and faults."""

import sqlite3
from html import unescape
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from commands.cli.shell.catalogue import COMMANDS
from commands.cli.shell.dispatch import desk_shell
from commands.cli.shell.recording import prepare
from ledger.storage import store
from ledger.words.language import ENGLISH, language

RECORD = "/c/Cup/record"
HOSTILE = ["<img src=x onerror=alert(1)>", "\"'><script>alert(1)</script>", "{{7*7}}", "a&b #c"]


@pytest.fixture(autouse=True)
def cup(own_folder, campaign):
    campaign("new Cup --rules league")
    campaign("join Red Blue")


def entries():
    return len(store.read(Path("Cup.campaign")))


def test_an_order_is_recorded_and_shown_as_its_command(desk):
    page = desk.post(RECORD, {"--score": "3-1", "--note": " "}, line="battle", argument=["Red", "Blue"]).text
    assert "Entry 4:" in page
    assert "campaign battle Red Blue --score 3-1<" in page
    assert "Entry 4:" not in desk.get("/c/Cup/order?line=bye").text


def test_every_order_has_a_form(desk):
    for name in (name for name, each in COMMANDS.items() if each.prepare is prepare):
        assert f'name="line" value="{name}"' in desk.get("/c/Cup/order", query_string={"line": name}).text


def test_a_form_is_filled_in_from_its_line():
    name, fields = desk_shell().fields(["battle", "Red", "Blue", "--score", "3-1", "--draw"])
    filled = {each.name: each.values for each in fields if each.values}
    assert name == "battle"
    assert filled == {"player": ["Red"], "opponents": ["Blue"], "score": ["3-1"], "draw": ["True"]}


def test_a_breach_is_offered_as_a_ruling_with_no_code_or_flag(desk, campaign):
    campaign("leave Blue")
    page = desk.post(RECORD, line="battle Red Blue --draw").text
    assert "Record as a ruling" in page and "(rule" not in page and "--force" not in page
    assert entries() == 4
    desk.post(RECORD, line="battle Red Blue --draw", ruling="agreed")
    assert store.read(Path("Cup.campaign")).entry(5).force == "agreed"


@pytest.mark.parametrize("line", ["battle Red Nobody --draw", "battle Red Blue --score x", "redo", "status"])
def test_no_ruling_is_offered_where_none_could_help(desk, line):
    page = desk.post(RECORD, line=line).text
    assert "notice refused" in page and "Record as a ruling" not in page


@pytest.mark.parametrize("path, field", [(RECORD, "line"), ("/c/Cup/command", "command")])
def test_a_double_click_records_once(desk, path, field):
    for _ in range(2):
        page = desk.post(path, {field: "battle Red Blue --draw"}, seen=3).text
    assert entries() == 4
    assert "has moved on" in page


def test_a_form_is_stale_after_a_write_from_the_command_line(desk, campaign):
    campaign("join Green")
    page = desk.post(RECORD, line="undo", seen=3).text
    assert entries() == 4
    assert "has moved on" in page and "Entry 4: Green" in page


def test_a_write_just_before_the_lock_is_noticed(desk, campaign, monkeypatch):
    appending = store.appending

    def overtaken(path):
        monkeypatch.setattr(store, "appending", appending)
        campaign("join Green")
        return appending(path)

    monkeypatch.setattr(store, "appending", overtaken)
    assert "has moved on" in desk.post(RECORD, line="undo").text
    assert entries() == 4


def test_a_form_that_names_no_entries_records_nothing(desk):
    desk.post(RECORD, line="undo", seen="")
    assert entries() == 3


def test_the_command_box_may_start_or_name_another_ledger(desk):
    desk.post("/c/Cup/command", command="new Plate --rules league")
    desk.post("/c/Cup/command", command="join Gold --file Plate.campaign")
    assert (entries(), len(store.read(Path("Plate.campaign")))) == (3, 2)


def test_undo_and_redo_say_what_they_would_do(desk):
    bar = desk.get("/c/Cup/order?line=bye").text.partition("</header>")[0]
    assert 'Undo <span class="soft">Blue' in bar and "disabled>Redo" in bar
    bar = desk.post(RECORD, line="undo").text.partition("</header>")[0]
    assert 'Undo <span class="soft">Red' in bar and 'Redo <span class="soft">Blue' in bar


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_stays_text(desk, name):
    pages = [desk.post(RECORD, line="join", argument=name).text for _ in range(2)]  # the second is refused
    pages += [desk.get(f"/c/Cup/{page}").text for page in ("order?line=bye", "history", "")]
    assert Campaign(Path("Cup.campaign")).state.players.called(name)
    for page in pages:
        assert name in unescape(page) and "<img src=x" not in page and "<script>alert" not in page


def test_the_notice_of_a_secret_order_does_not_repeat_it(desk, campaign):
    play = """new Fog --size 9x5 --set empires.armies=1 --set empires.movement=1 --set empires.secret=true
        join Red --capital C3\njoin Blue --capital H3\nplace Red C3\nplace Blue H3"""
    campaign("record -", stdin=play)
    for path, field in (("record", "line"), ("command", "command")):
        page = desk.post(f"/c/Fog/{path}", {field: "move Red 1 D3"}, back="/c/Fog/order?line=note").text
        assert "notice done" in page and "D3" not in page and "move Red" not in page


def test_a_ledger_may_have_an_awkward_name(desk, campaign):
    campaign("new 'Кубок #1 & 100%' --rules league")
    page = desk.get("/c/%D0%9A%D1%83%D0%B1%D0%BE%D0%BA%20%231%20&%20100%25/order?line=join").text
    assert 'name="back" value="/c/%D0%9A%D1%83%D0%B1%D0%BE%D0%BA%20%231%20%26%20100%25/order?line=join"' in page


def test_the_language_is_switched_for_the_browser_and_not_the_ledger(desk):
    assert "Отменить" in desk.post("/language", language="ru", back="/c/Cup/").text
    assert "Запись 4" in desk.post(RECORD, line="bye Red").text
    assert language() == ENGLISH
    assert not any("а" in body.decode() for body in store.read(Path("Cup.campaign")).bodies)
    assert "Undo" in desk.post("/language", language="en", back="/c/Cup/").text


@pytest.mark.parametrize(
    "change, said",
    [
        ("PRAGMA user_version = 99", "newer"),
        ("DROP TRIGGER no_update; UPDATE entries SET hash = 'x'", "damaged"),
    ],
)
def test_a_ledger_that_cant_be_read_gives_a_calm_page(desk, change, said):
    connection = sqlite3.connect("Cup.campaign")
    connection.executescript(change)
    connection.close()
    answer = desk.get("/c/Cup/")
    assert answer.status_code == 409 and said in answer.text and "All campaigns" in answer.text
    assert desk.get("/").status_code == 200


def test_a_fault_of_our_own_gives_a_calm_page_and_records_nothing(desk, monkeypatch):
    monkeypatch.delenv("CAMPAIGN_DEBUG")
    monkeypatch.setattr("commands.app.campaign.Receipt", lambda *fields: 1 / 0)
    answer = desk.post(RECORD, line="bye Red")
    assert answer.status_code == 500 and "fault of its own" in answer.text and "Traceback" not in answer.text
    assert entries() == 3


def test_a_refused_form_keeps_what_was_typed_and_a_double_click_records_once(tab):
    tab.goto(f"{tab.url}c/Cup/order?line=battle Red Blue")
    tab.get_by_label("Game's score").fill("three-1")
    tab.get_by_role("button", name="Record", exact=True).click()
    tab.locator(".notice.refused:focus").wait_for()
    assert tab.get_by_label("Game's score").input_value() == "three-1"
    tab.get_by_label("Game's score").fill("3-1")
    tab.get_by_role("button", name="Record", exact=True).dblclick()
    tab.locator(".notice.done").wait_for()
    assert entries() == 4
