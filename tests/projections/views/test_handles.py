"""Nothing that is meant for players gives a handle, and all that is the referee's own keeps them."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from msgspec import structs

from ledger.storage import marks
from ledger.words.mentions import Mentions
from projections.api import open_ledger
from projections.state.moments import locate
from projections.views.core.lines import quote
from projections.views.queries import map_view, score_view
from projections.views.reports import tables
from projections.views.reports.handles import without_handles
from tests.support.simulator import Simulation
from tests.support.table import Table

PLAY = """new War --size 6x4 --set empires.armies=1
join Red --capital B2 --handle '+44 7700 900123'
note 'Ring 07700-900-123, or ask redhand, who joins later'
join Blue --capital E3 --handle +447700900456
correct 4 "join Blue --capital E2 --handle '+7 916 555-01-02' --note +447700900456" --reason '7700 900456'
handle Red redhand
handle Blue 'Анна Петрова'
undo
handle Blue grim.beard
correct 9 --void --reason 'Grim.Beard left the chat'
correct 6 'handle Red wolf_77' --reason 'Typed as @RedHand'
undo
battle Red Blue --winner Red --off-map --force 'by word of анна  петрова' --note 'told by 8 (916) 5550102'
roll D6 --dice 3 --for 'the luck of wolf_77'
mark 'owes wolf_77' --player Blue
set-tile A4 --owner Red --reason 'asked by 0044 7700 900123'
change-rules --set calendar.turns=5 --reason 'grim.beard wants it'
end-turn --force 'redhand is away'
deadline 'Friday, to +44 (0)7700 900123'
"""
HANDLES = re.compile(r"7700|900.?123|900.?456|916.{0,3}555|redhand|wolf\\?_77|grim\\?\.beard|петрова", re.I)
SEAL = re.compile(r"[0-9a-f]{16,}")
POINTS = ["", "--turn S1T1", "--season 1", "--at S1T1", "--at 4 --as-recorded", "--at 11 --as-recorded"]


@pytest.fixture
def war():
    table = Table(PLAY)
    table.save(Path("war.campaign"))
    return table


def content(name):
    if name.endswith(".xlsx"):
        with ZipFile(name) as book:
            return "".join(book.read(part).decode() for part in book.namelist() if "theme" not in part)
    return Path(name).read_bytes().decode("utf-8", "replace")


def leaks(text):
    return HANDLES.findall(SEAL.sub("", text))


@pytest.mark.parametrize("options", [*POINTS, "--lang ru"])
def test_no_page_report_or_table_gives_a_handle(war, campaign, options):
    for ending in ("html", "md", "bbcode", "svg", "json", "xlsx", "db"):
        campaign(f"export out.{ending} {options}")
        text = content(f"out.{ending}")
        assert not leaks(text), ending
        assert ending == "svg" or "Ring Red, or ask Red, who joins later" in text, ending


def test_no_csv_gives_a_handle(war, campaign):
    for name in tables.NAMES:
        campaign(f"export {name}.csv --table {name}")
        assert not leaks(content(f"{name}.csv")), name
    assert "join Blue --capital E3 --handle" in content("rulings.csv")
    assert "told by Blue" in content("battles.csv")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_post_gives_a_handle(war, campaign, language):
    choices = ["", "--turn S1T1", *(f"--entry {number}" for number in range(1, war.entries + 1))]
    posts = "".join(campaign(f"post {choice} --lang {language}").out for choice in choices)
    assert not leaks(posts)
    assert "Friday, to Red" in posts and "by word of Blue" in posts


def test_the_referees_own_views_and_the_histories_keep_handles(war, campaign):
    campaign("export all.play")
    campaign("export all.jsonl")
    ledger = open_ledger("war.campaign")
    views = [campaign(line).out for line in ("players", "players --json", "log", "show 6")]
    for text in [*views, content("all.play"), content("all.jsonl"), str(ledger.state()), str(ledger.entries())]:
        assert "redhand" in text


@pytest.mark.parametrize("options", ["", "--at 11 --as-recorded"])
def test_a_report_with_hidden_handles_has_the_true_seal(war, campaign, options):
    campaign(f"export out.json {options}")
    log = war.history.log.up_to(11) if options else war.history.log
    assert log.head.hex()[:12] in content("out.json")


@pytest.mark.parametrize("handle", ["won", "a", "Blue", "Green", "battle", "Summer", "B2", "3"])
def test_a_handle_that_is_a_short_word_or_a_name_changes_no_text(campaign, handle):
    note = "Green won a battle of the Summer War at B2, 3 to 1 against Blue"
    play = f"new 'Summer War' --size 6x4\njoin Red --capital B2 --handle {handle}\njoin Green --capital E3"
    Table(f"{play}\nnote '{note}'").save(Path("war.campaign"))
    campaign("export out.md")
    assert note in content("out.md")


def test_a_handle_that_was_taken_away_is_still_hidden_and_told_as_taken_away(campaign):
    Table("new Cup --rules league\njoin Red --handle redhand\nhandle Red none\nnote 'none but redhand'").save(
        Path("cup.campaign")
    )
    campaign("export log.csv --table log")
    assert "none but Red" in content("log.csv") and "Red goes by that name" in content("log.csv")


@pytest.mark.parametrize("only_words", [False, True], ids=["format-3", "older"])
@pytest.mark.parametrize("line", ["handle 2 +447700900123", "join Gold --capital B2 --handle redhand"])
def test_an_order_that_mending_set_aside_gives_no_handle(campaign, line, only_words):
    log = Table("new Cup --rules league").history.log
    for each in (line, "bye Gold"):
        entry = marks.marked(structs.replace(log.entry(1), number=len(log) + 1), "stranded", each)
        log.append(structs.replace(entry, damage=None, format=1) if only_words else entry)
    Table(log=log).save(Path("cup.campaign"))
    campaign("export log.csv --table log")
    assert "It read: …" in content("log.csv") and not leaks(content("log.csv"))
    assert "It read: bye Gold" in content("log.csv")
    assert line in campaign("log --json").json[1]["text"]


def test_a_typed_note_is_not_taken_for_a_line_that_mending_set_aside(campaign):
    note = "[The old sign. It read: handle with care]"
    Table(f"new Cup --rules league\nnote {quote(note)}").save(Path("cup.campaign"))
    campaign("export log.csv --table log")
    assert note in content("log.csv")


@pytest.mark.parametrize("seed", range(4))
def test_hiding_handles_changes_nothing_in_play(seed):
    table = Simulation(seed, checked=False).play().table
    player = table.state.name(table.state.players.active()[0])
    table.play(f"handle {quote(player)} wolf_77 --force 'wolf_77 asked'")
    hidden = without_handles(table.history)
    state = locate(hidden).state()
    assert (score_view(state), map_view(state)) == (score_view(table.state), map_view(table.state))
    assert not leaks(b"".join(hidden.log.bodies).decode())


KNOWN = {
    "+44 7700 900123": "Red",
    "89165550102": "Blue",
    "+45 20 12 34 56": "Gold",
    "@ox": "Grey",
    "~ Faë K 🐺": "Pink",
    "iron": "Teal",
    "iron hills": "Plum",
    "hill#0420": "Sand",
}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("+447700900123", "Red"),
        ("(+44) 7700.900.123!", "Red!"),
        ("\u202a+44\xa07700\u2011900123\u202c", "\u202aRed\u202c"),
        ("in turn 3 07700 900123 4 times", "in turn 3 Red 4 times"),
        ("(07700) 900123 or (07700 900123)", "Red or (Red)"),
        ("wa.me/447700900123", "wa.me/Red"),
        ("+7 (916) 555-01-02, 20123456", "Blue, Gold"),
        ("07700 900123 07700 900123", "Red Red"),
        ("+44 7701 900123 on 2026-03-28, 900123", "+44 7701 900123 on 2026-03-28, 900123"),
        ("@Ox's oxen, ox, @oxen", "Grey's oxen, ox, @oxen"),
        ("FAE\u0308 k🐺\ufe0f", "Pink\ufe0f"),
        ("iron from Iron  Hills, by @iron", "iron from Plum, by Teal"),
        ("_hill#0420_ on a hill", "_Sand_ on a hill"),
    ],
)
def test_a_mention_is_found_however_it_is_typed(typed, shown):
    assert Mentions(KNOWN.items(), []).replace(typed) == shown


def test_a_handle_that_two_players_have_had_names_neither():
    mentions = Mentions([("redhand", "Red"), ("RedHand", "Blue"), ("redhand", "Red")], [])
    assert mentions.replace("ask redhand") == "ask …"
