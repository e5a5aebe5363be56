"""What the players' page is written with, read without a browser."""

import json
import re
from pathlib import Path

import msgspec
import pytest

from commands.app.campaign import Campaign
from commands.app.chat.accounts import authors
from commands.app.chat.grammar import read_line
from commands.app.chat.offers import present
from commands.files.chat.orders import verb_of
from commands.files.exporting.formats import Wanted
from commands.rules.engine.game import Sender
from ledger.words.language import speaking
from ledger.words.text import find_term
from projections.state.moments import locate
from projections.views.disputes.why import why_player
from projections.views.heraldry import heraldry
from projections.views.offers import chat_word
from projections.views.page.seats import accounts, runs
from projections.views.reports.gathering import gather
from tests.projections.leagues import four
from tests.projections.output.wars import MOMENTS, send, skirmish
from tests.support.table import Table


def lines_of(offer, state):
    """As the page's script composes them."""
    picks = {
        "": [""],
        "amount": {"1", str(offer.most)},
        "tile": map(chat_word, offer.tiles),
        "tiles": [" ".join([chat_word(tile)] * offer.most) for tile in offer.tiles[::3]],
        "opponent": [chat_word(state.name(each)) for each in offer.opponents],
    }
    return [" ".join(filter(None, [offer.head, pick, offer.tail])) for pick in picks[offer.takes]]


def offered(table):
    now = present(table.state, table.entries)
    return {
        table.state.name(player): [line for offer in own.offers for line in lines_of(offer, table.state)]
        for player, own in now.players.items()
    }


def fate(table, player, line):
    """What the chat does with it, given the other side's word where it needs that."""
    again, me = Table(log=table.history.log.up_to(table.entries)), chat_word(player)
    verb, _, rest = line.partition(" ")
    theirs = {"!won": "!lost", "!lost": "!won", "!drew": "!drew", "!confirm": "!won", "!postpone": "!postpone"}
    names = (name for name in map(table.state.name, table.state.players.active()) if verb in theirs)
    other = [
        (name, f"{theirs[verb]} {me}{rest.removeprefix(chat_word(name))}")
        for name in names
        if f"{rest} ".startswith(f"{chat_word(name)} ")
    ]
    answer = send(again, *other, (player, line))
    return "recorded" if again.entries == table.entries + 1 else answer


def meaning(table, player, line):
    text, rules = line.removeprefix("!"), table.state.rules
    wish = read_line(Sender(table.state, player, authors(table.state), None), verb_of(text), text)
    fields = msgspec.to_builtins(wish)
    for name, among in ("building", rules.building_kinds), ("resource", [*rules.tracks, *rules.resources()]):
        fields[name] = name in fields and find_term(fields[name], among)
    return fields


def page_of(table, **wanted):
    table.campaign.export(Path("page.html"), Wanted(**wanted))
    return Path("page.html").read_text(encoding="utf-8")


def data_of(text):
    return json.loads(re.search('id="data">(.*?)</script>', text)[1])


@pytest.mark.parametrize(
    ("moment", "verbs"),
    [
        ("placement", "place"),
        ("movement", "hold move"),
        ("war", "challenge"),
        ("battles", "build claim confirm drew lost postpone spend won"),
        ("league", "challenge confirm drew lost won"),
        ("stakes", "challenge confirm drew lost won"),
        ("actions", "challenge confirm do drew lost spend won"),
    ],
)
def test_every_order_on_offer_is_recorded_or_only_waits_for_its_go(moment, verbs):
    table = Table(MOMENTS[moment])
    lines = [(player, line) for player, own in offered(table).items() for line in own]
    assert " ".join(sorted({line.split()[0][1:] for _, line in lines})) == verbs
    go = table.state.name_if_any(present(table.state, table.entries).go)
    for player, line in lines:
        if (answer := fate(table, player, line)) != "recorded":
            assert go not in (None, player) and re.search("go to (place|move)|goes first", answer), (
                line,
                answer,
            )


@pytest.mark.parametrize("moment", MOMENTS)
def test_orders_offered_in_russian_mean_the_same_as_the_english_ones(moment):
    table = Table(MOMENTS[moment])
    english = offered(table)
    with speaking("ru"):
        russian = offered(table)
    assert not re.search("(!|--)[a-z]| (iron|city|cash|patch_up)", str(russian))
    for player in table.state.players.active():
        name = table.state.name(player)
        for ours, theirs in zip(russian[name], english[name], strict=True):
            assert meaning(table, player, ours) == meaning(table, player, theirs), ours


def test_a_word_stays_english_where_its_russian_is_the_name_of_another():
    table = four("", """--set tracks.gold.start=5 --set 'tracks."золото".start=5'""")
    with speaking("ru"):
        assert {"!потратить 5 gold", "!потратить 5 золото"} <= {*offered(table)["Red"]}


def test_a_fight_on_the_stage_offers_no_result_as_that_would_be_a_second_battle():
    table = Table("new Friday --rules monastery\njoin Crane\njoin Tiger\nfight start Crane Tiger")
    assert {line.split()[0] for line in offered(table)["Crane"]} == {"!spend", "!challenge"}


def test_an_action_on_offer_says_what_it_does_and_a_score_shows_its_sum():
    data = data_of(page_of(Table(MOMENTS["actions"]).play("bye Red\nbye Red")))
    assert data["actions"][1] == "Rob: You may do this.\n  Choose an opponent:\n  - Gain D6 cash."
    assert [(row["sum"], row["points"]) for row in data["players"][0]["score"]] == [("2 × 3", 6)]


def test_a_report_tells_a_correction_in_words_and_a_table_keeps_its_lines():
    table = four("battle Red Blue --winner Red\ncorrect 6 'battle Red Blue --draw' --reason Misheard")
    for name, said in (
        ("a.html", "It read: Red beats Blue. It now reads: Red and Blue draw."),
        ("a.md", "It read: Red beats Blue. It now reads: Red and Blue draw."),
        ("a.json", "It now reads: battle Red Blue --draw."),
    ):
        table.campaign.export(Path(name), Wanted())
        assert Path(name).read_text(encoding="utf-8").count(said) == 2, name


def test_a_handle_given_on_joining_is_not_shown_by_its_correction():
    table = four("join Grey --handle +4477001\ncorrect 6 'join Grey --handle +4477002' --reason 'Not +4477001'")
    assert "+4477" not in page_of(table)


def test_a_long_entry_has_a_line_for_each_sentence_and_names_stay_text():
    names = [f"'<i>{letter}'" for letter in "AB"]
    table = Table(f"""new War --size 6x4 --set empires.by_post=true
        join {names[0]} --capital B2\njoin {names[1]} --capital E2
        place {names[0]} B2 B2 B2\nplace {names[1]} E2 E2 E2\nroll-moves""")
    entries = re.findall('<li id="entry-.*', page_of(table))
    assert [each.count("<br>") for each in entries] == [0, 0, 0, 0, 0, 11] and "<i>" not in entries[-1]


def test_an_army_with_no_roll_shows_its_best_reach_and_offers_no_move():
    table = Table(MOMENTS["movement"].replace("movement=1", "movement=D2"))
    assert offered(table)["Red"] == ["!hold 1", "!hold 2", "!hold"]
    assert "C2" in next(iter(present(table.state, table.entries).players.values())).unrolled[1]
    assert "!move 1 A1" in offered(table.play("move Red 1 --dice 1"))["Red"]


def test_nothing_is_offered_that_the_rules_would_refuse():
    table = four("challenge Red Blue", "--set challenges.per_turn=1")
    assert [name for name, own in offered(table).items() if "!challenge Gold" in own] == ["Blue", "Green"]
    assert not any(offered(table.play("finish")).values())


def test_only_the_present_offers_orders():
    table = four("battle Red Blue --draw\nend-turn")
    for wanted, offers in (
        ({}, True),
        ({"turn": "S1T2"}, True),
        ({"turn": "S1T1"}, False),
        ({"at": "7"}, False),
    ):
        assert ("offers" in data_of(page_of(table, **wanted))["players"][0]) == offers, wanted


def test_no_handle_shows_even_in_a_correction():
    table = skirmish().play("handle Green '+44 7700 900789'\nundo\nredo\ncorrect 7 --void --reason Gone")
    text = page_of(table)
    assert "A new phone" in text and "7700" not in text


def test_the_map_keeps_up_with_the_heading_when_a_turn_has_ended():
    table = skirmish().play("end-season --force 'out of time'")
    text = page_of(table)
    assert [turn["title"] for turn in data_of(text)["map"]["turns"]] == ["Season 1, turn 1", "Season 2, turn 1"]
    assert 'for="turn">Season 2, turn 1<' in text and "armies" not in data_of(text)["players"][0]
    assert len(data_of(page_of(table, season=1))["map"]["turns"]) == 1


def test_a_player_keeps_their_letter_and_colour_whatever_happens_later():
    table = Table("new Cup --rules league\njoin Orcs\njoin Elves")
    first = [(each.letter, each.colour) for each in heraldry(table.state.players).values()]
    table.play("rename Orcs 'Green Tide'\njoin Red\njoin Ogres --colour blue\nleave Elves")
    later = [(each.letter, each.colour) for each in heraldry(table.state.players).values()]
    assert later[:2] == first and len({colour for _, colour in later}) == 4


@pytest.mark.parametrize("name", ["badlands", "monastery"])
def test_the_entries_behind_a_score_are_those_that_why_gives(samples, name):
    moment = locate(Campaign(samples / f"{name}.campaign").history)
    books = accounts(gather(moment), moment, None)
    for player in list(books.state.players.sheets)[:2]:
        own = {(entry, row, points) for row, each in books.during[player].items() for entry, points in each}
        causes = why_player(moment, player)
        assert own == {(each.narrated.number, *change) for each in causes for change in each.changes.items()}


def test_a_periods_rows_add_up_from_what_came_before():
    table = four("battle Red Blue --winner Red\nend-turn\nbattle Red Gold --winner Red\nend-turn\nbye Red")
    (wins,) = data_of(page_of(table, turn="S1T2"))["players"][0]["score"]
    assert (wins["before"], wins["entries"], wins["points"]) == (3, [[8, 3]], 6)


def test_what_stays_the_same_from_turn_to_turn_is_drawn_once():
    assert runs([9, 0, 1, 2, 7, 10]) == "0-2 7 9-10"
    text = page_of(skirmish().play("end-turn --force quiet\n" * 2))
    assert len(data_of(text)["map"]["turns"]) == 3
    assert text.count('class="empire"') == 3 and text.count('data-at="B5"') == 1


def test_a_dash_gives_an_army_that_has_its_roll_a_new_reach_and_a_halt_leaves_it_none():
    table = Table("""
        new Sands --rules badlands --set empires.by_post=true --size 10x8
        join Red --capital C3\njoin Blue --capital H6\nplace Red C3 C3 C3\nplace Blue H6 H6 H6
        roll-moves --dice 1,1,1,1,1,1
        roll events --player Red --dice 5,3\nroll events --player Red --dice 2,5
    """)
    red, _ = present(table.state, table.entries).players.values()
    offers = {offer.head: offer for offer in red.offers}
    (dashed,), (halted,) = offers["!do dash 2"].then, offers["!do halt 2"].then
    assert (dashed.head, dashed.steps, halted.tiles, offers["!do dash 2"].room) == ("!move 2", 4, [], 1)
    assert "G3" in dashed.tiles and "G3" not in offers["!move 2"].tiles
    send(table, ("Red", "!do dash 2\n!move 2 G3"))
    assert table.armies("Red")[2] == "G3"


@pytest.mark.parametrize(
    ("options", "why"),
    [("--figure fouls=2", "--figure fouls=3-1"), ("--figure fouls=2-1 --figure Fouls=3-1", "given twice")],
)
def test_a_figure_that_is_not_plain_is_refused(options, why):
    table = four("", "--set figures.fouls={}")
    assert why in send(table, ("Red", f"!won Blue {options}"))
