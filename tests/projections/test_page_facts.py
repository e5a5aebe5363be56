"""What the players' page is written with, read without a browser."""

import json
import re
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from commands.app.chat.offers import present
from commands.files.exporting.formats import Wanted
from projections.disputes.why import why_player
from projections.moments import locate
from projections.page.accounts import accounts
from projections.page.wording import chat_word, runs
from projections.render.heraldry import heraldry
from projections.reports.gathering import gather
from tests.projections.leagues import four
from tests.projections.wars import MOMENTS, send, skirmish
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
