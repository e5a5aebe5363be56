"""The HTML report, in real Chromium."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.projections.leagues import big_league
from tests.projections.realms import contested, painting, realm

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, sample, campaign):
    """Opens a sample's report. No page may log anything, or ask for any other file."""
    trouble = []
    with ExitStack() as pages:

        def open_page(name="badlands", options="", anchor="", **settings):
            campaign(f"export report.html --file {sample(name)} {options}")
            address = Path("report.html").resolve().as_uri()
            page = pages.enter_context(browser.new_context(offline=True, **settings)).new_page()
            page.on("console", lambda message: trouble.append(message.text))
            page.on("pageerror", lambda error: trouble.append(error))
            page.on("request", lambda request: request.url.startswith(address) or trouble.append(request.url))
            page.goto(address + anchor)
            return page

        yield open_page
    assert trouble == []


def shown_turns(page):
    return page.locator("#board [data-title]:visible").evaluate_all(
        "all => all.map(each => each.dataset.title)"
    )


def test_the_slider_and_the_arrow_keys_step_through_the_turns(visit):
    page = visit()
    assert shown_turns(page) == ["Season 3, turn 1"]
    page.keyboard.press("ArrowLeft")
    assert shown_turns(page) == ["Season 2, turn 3"]
    page.locator("#turn").fill("0")
    page.locator("#turn").press("ArrowRight")
    assert shown_turns(page) == [page.inner_text("#turn-name")] == ["Season 1, turn 2"]
    assert page.locator(".empire:visible").count() == 5 and page.locator(".march:visible").count() > 5


def test_play_runs_from_the_first_turn_to_the_last(visit):
    page = visit(options="--season 1")
    page.clock.install()
    page.click("#play")
    assert (shown_turns(page), page.inner_text("#play")) == (["Season 1, turn 1"], "Pause")
    page.clock.run_for(5000)
    assert (shown_turns(page), page.inner_text("#play")) == (["Season 1, turn 3"], "Play")


def test_a_click_on_a_tile_shows_its_history_from_before_the_season_too(visit):
    page = visit(options="--season 2")
    page.click("[data-tile=F5]")
    expect(page.locator("#tile")).to_contain_text("Orcs claims F5")
    page.click("#tile a[href='#entry-218']")
    expect(page.locator("#entry-218")).to_be_in_viewport()


def test_every_entry_has_an_anchor_and_a_link_opens_it(visit):
    page = visit(anchor="#entry-38")
    expect(page.locator("#entry-38")).to_be_in_viewport()
    anchors = page.locator("[id^=entry-]").evaluate_all("all => all.map(each => Number(each.id.slice(6)))")
    assert sorted(anchors) == list(range(1, 306))


@pytest.mark.parametrize("name", ["badlands", "monastery", "league"])
def test_nothing_is_wider_than_a_phone(visit, name):
    page = visit(name, viewport={"width": 375, "height": 667})
    assert (
        page.locator("html, .scroll").evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).length"
        )
        == 0
    )
    expect(page.locator("#chart > svg")).to_be_visible()


def test_a_big_league_fits_a_phone_and_folds_its_long_lists(browser, campaign):
    big_league(74, rounds=3).save(Path("big.campaign"))
    campaign("export big.html")
    with browser.new_context(offline=True, viewport={"width": 375, "height": 667}) as context:
        page = context.new_page()
        page.goto(Path("big.html").resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        assert page.locator("#standings tbody tr:visible").count() == 74
        assert page.locator("#battles tbody tr:visible").count() == 37
        assert page.locator("#chart .line").count() == page.locator("#chart .legend li").count() == 8
        expect(page.locator("#chart .note")).to_have_text("The top 8 of 74 players.")
        page.pdf()
        assert page.locator("#battles tbody tr:visible").count() == 111


def test_it_reads_with_scripts_off(visit):
    page = visit(java_script_enabled=False)
    for selector in ("#standings", "#board [data-title='Season 3, turn 1']", "#entry-2"):
        expect(page.locator(selector)).to_be_visible()
    expect(page.locator("#controls")).to_be_hidden()


def test_it_is_dark_in_dark_mode_but_never_on_paper(visit):
    page = visit(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(27, 26, 24)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#controls")).to_be_hidden()
    page.pdf()
    expect(page.locator("#entry-2")).to_be_visible()


def test_no_two_labels_on_the_map_overlap(visit):
    page = visit()
    overlaps = """all => {
        const boxes = all.map(each => [each.textContent, each.getBoundingClientRect()]);
        const apart = (a, b) =>
            a.right < b.left + 1 || b.right < a.left + 1 || a.bottom < b.top + 2 || b.bottom < a.top + 2;
        return boxes.flatMap(([text, a], at) =>
            boxes.slice(0, at).filter(([, b]) => !apart(a, b)).map(([other]) => [text, other]));
    }"""
    assert page.locator("#board text:visible").count() > 150
    assert page.locator("#board text:visible").evaluate_all(overlaps) == []


@pytest.mark.parametrize("form", ["deck", "borders", "traced"])
def test_a_click_on_a_region_shows_its_own_history_in_any_turn(browser, campaign, form):
    table = contested(realm(7, form), painting(500, 300) if form == "traced" else None)
    table.play("end-turn\nbattle Red Blue --winner Blue").save(Path("x.campaign"))
    campaign("export x.html")
    with browser.new_context(offline=True, viewport={"width": 375, "height": 667}) as context:
        page = context.new_page()
        page.goto(Path("x.html").resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        for turn, later in (("1", 0), ("0", 1)):
            page.locator("#turn").fill(turn)
            assert page.locator(".tiles use:visible").count() == 7
            page.locator(".tiles use:visible", has_text="Ford 2").click()
            expect(page.locator("#tile h3")).to_contain_text("Mid: <b>&Ford 2, ")
            assert (page.locator("#tile li").count(), page.locator("#tile .later").count()) == (2, later)
        assert page.locator("b").count() == 0
