"""The players' page tells the turn that it shows, and hides nothing that matters. In real Chromium."""

# ruff: noqa: F811

import re

import pytest

from commands.files.exporting.formats import Wanted
from tests.projections.output.test_page import phone  # noqa: F401
from tests.support.table import Table

# Black and Red are allies in turn 1. In turn 2 they part, and Red takes C2 and moves there.
WAR = """new War --size 10x8 --set empires.movement=3 --set empires.by_post=true
join Black --capital B2\njoin Red --capital F2\nally Black Red
place Black B2 B2 C2 --name Guard\nplace Red F2 F1 E2\nend-turn
unally Black Red\nteam Red North\nmove Black 3 B1\nmove Red 3 C2\nmark Flooded --tile C2
set-tile C2 --owner Red --building city --reason x\njoin Green --capital F6"""


@pytest.fixture
def visit(phone, tmp_path):
    def opened(play, link=""):
        Table(play, tmp_path).campaign.export(tmp_path / "page.html", Wanted())
        return phone.open((tmp_path / "page.html").as_uri(), link)

    yield opened
    assert phone.put_away() == []


def panel(page):
    lines = page.inner_text("#sheet > div").partition("What happened here")[0].split("\n")
    return [line.strip() for line in lines if line]


def test_the_panel_and_the_legend_follow_the_turn(visit, phone):
    page = visit(WAR, "#me=Red&map")
    phone.tap_tile("C2")
    assert panel(page)[:4] == ["C2 · city, plains", "Held by: RRed (North)", "RRed (North) · Army 3", "Flooded"]
    legend = page.inner_text("#map")
    assert [each in legend for each in ("Allies: Black and Red", "Team North", "Green")] == [False, True, True]

    page.fill("#turn", "0")
    assert panel(page)[:5] == [
        "C2 · plains",
        "Season 1, turn 1",
        "Held by: BBlack (your ally)",
        "BBlack (your ally) · Army 3",
        "Season 1, turn 2 · Held by: RRed (North)",
    ]
    legend = page.inner_text("#map")
    assert [each in legend for each in ("Allies: Black and Red", "Team North", "Green")] == [True, False, False]


def test_a_cards_panel_gives_its_tags(visit, phone, tmp_path):
    (tmp_path / "deck.csv").write_text('region,tags\nDocks,"port, rich"\nSlums,\n', encoding="utf-8")
    page = visit("new Turf --rules territories --map deck.csv\njoin Red --tile Docks", "#map")
    phone.tap_tile("Docks")
    assert page.locator("#sheet .traits mark").all_inner_texts() == ["port", "rich"]


def test_shields_hang_below_their_capital_and_no_other_lies_over_one(visit):
    page = visit(WAR, "#map")
    crown, shield = (
        page.locator(each).first.evaluate("each => each.getBoundingClientRect().toJSON()")
        for each in ("#drawing [href='#art-capital']", ".armies[data-at=B2]:visible path")
    )
    assert shield["height"] > 20 and abs(shield["top"] - crown["bottom"]) < 2
    drawn = page.locator("#drawing .armies, #drawing [href='#art-capital']")
    kinds = drawn.evaluate_all("all => all.map(each => each.tagName)")
    assert kinds[-3:] == ["use"] * 3 and kinds.count("use") == 3


def test_a_black_players_line_shows_on_a_dark_page_and_on_a_light_one(visit):
    page = visit(WAR)

    def brightness(selector, style):
        colour = page.eval_on_selector(selector, f"each => getComputedStyle(each).{style}")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        line = brightness("#chart .line:has(title:text-is('Black'))", "stroke")
        assert abs(line - brightness("body", "backgroundColor")) > 110


def test_a_leagues_total_is_beside_the_name(visit):
    page = visit("new Cup --rules league\njoin Red\njoin Blue\nbattle Red Blue --score 13-7")
    assert page.locator("#standings th").all_text_contents()[:4] == ["Rank", "Player", "Total", "Played"]
    assert page.locator("#standings tbody td").all_text_contents()[:4] == ["1", "RRed", "3", "1"]
