import re
from html import unescape
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from commands.app.enquiries import line_to_correct
from commands.desk.disputes import PAGE

CLUB = "/c/Club"


def words(response):
    """The page's own text, without the bar, whose Undo quotes an entry."""
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text.partition("<main")[2])).split())


def entries(name="Club"):
    return len(Campaign(Path(f"{name}.campaign")).history.log)


@pytest.fixture
def club(campaign):
    for line in ("new Club --rules league", "join Red Blue", "battle Red Blue --score 13-7", "end-turn"):
        campaign(line)


@pytest.fixture
def challenges(campaign):
    """Red's second challenge, entry 8, is allowed only because entry 7 ends the turn."""
    campaign("new Club --rules league --set challenges.per_turn=1")
    for line in ("join Red Blue Gold", "challenge Red Blue", "battle Red Blue --draw", "end-turn"):
        campaign(line)
    campaign("challenge Red Gold")


def test_the_table_and_the_log_are_those_of_the_step(club, desk):
    assert "Red beats Blue" in words(desk.get(f"{CLUB}/history"))
    before = desk.get(f"{CLUB}/history?step=3")
    assert "Red beats Blue" not in words(before)
    assert 'aria-label="Red: 0"' in before.text
    assert "campaign log --at 3" in words(before)


def test_a_game_is_found_by_its_players_in_any_order(club, desk):
    found = desk.get(f"{CLUB}/history?search=blue red")
    assert re.findall(r'href="/c/Club/entry/(\d+)"', found.text) == ["4"]


def test_a_total_leads_to_its_entries(club, desk):
    why = desk.get(f"{CLUB}/history?why=Red&search=nothing")
    assert "Red has 3 points" in words(why)
    assert re.findall(r'href="/c/Club/entry/(\d+)"', why.text) == ["4"]
    assert "campaign why Red" in words(why)


def test_a_player_who_had_not_joined_yet_leaves_the_slider_in_place(club, desk):
    page = desk.get(f"{CLUB}/history?why=Blue&step=2")
    assert page.status_code == 200
    assert 'type="range"' in page.text


def test_a_long_log_is_paged_with_the_latest_first(sample, desk):
    sample("badlands")
    last = entries("badlands")
    second = desk.get("/c/badlands/history?page=2").text
    listed = [*map(int, re.findall(r'href="/c/badlands/entry/(\d+)"', second))]
    assert listed == [*range(last - PAGE, last - 2 * PAGE, -1)]


def test_a_what_if_writes_nothing_and_the_reason_comes_after_it(club, desk):
    form = desk.get(f"{CLUB}/entry/4").text
    assert 'value="13-7"' in form
    assert "--reason" not in form
    order = {"line": "battle", "argument": ["Red", "Blue"], "--score": "7-13", "action": "replace"}
    what_if = desk.post(f"{CLUB}/entry/4", order)
    assert "Red: 3 (rank 1) → 0 (rank 2)" in words(what_if)
    assert 'name="--reason"' in what_if.text
    assert entries() == 5


def test_a_forgotten_order_that_breaks_a_rule_is_offered_as_a_ruling(challenges, desk):
    order = {"line": "challenge", "argument": ["Red", "Gold"], "action": "add", "back": f"{CLUB}/entry/6"}
    assert "Record as a ruling" in words(desk.post(f"{CLUB}/entry/6", order))
    what_if = desk.post(f"{CLUB}/entry/6", order, ruling="a free evening")
    assert "Ruling: a free evening" in words(what_if)


@pytest.mark.parametrize(("choice", "fate"), [("keep", "to stand as a ruling"), ("void", "to be struck out")])
def test_the_reason_waits_for_a_choice_about_conflicts(choice, fate, challenges, desk, campaign):
    undecided = desk.get(f"{CLUB}/entry/7/what-if?action=void")
    assert 'href="/c/Club/entry/8"' in undecided.text
    assert "--reason" not in undecided.text
    decided = desk.get(f"{CLUB}/entry/7/what-if?action=void&conflicts={choice}")
    assert fate in words(decided)
    line = unescape(re.findall(r'name="line" value="([^"]+)"', decided.text)[-1])
    desk.post(f"{CLUB}/record", {"--reason": "too soon"}, line=line)
    assert Campaign(Path("Club.campaign")).history.step(8).struck == (choice == "void")


def test_no_screen_tells_one_secret_order_from_another(campaign, desk):
    def screens(order):
        Path("Fog.campaign").unlink(missing_ok=True)
        campaign("new Fog --size 9x5 --set empires.armies=1 --set empires.movement=1 --set empires.secret=true")
        for line in ("join Red --capital B2", "join Blue --capital H4", "place Red B2", "place Blue H4", order):
            campaign(line)
        paths = ["history?why=B3", "history?search=B3", "entry/6", "entry/6/what-if?action=void"]
        paths += ["entry/4/what-if?order=place Red A2", "entry/6/what-if?action=add&order=next-phase"]
        pages = [desk.get(f"/c/Fog/{path}") for path in paths]
        assert {page.status_code for page in pages} == {200}
        return [page.text for page in pages]

    assert screens("move Red 1 B3") == screens("hold Red 1")


@pytest.mark.parametrize("name", ["badlands", "monastery"])
def test_the_line_that_fills_a_form_changes_nothing_if_it_is_left_alone(name, sample, desk):
    history = Campaign(Path(sample(name))).history
    plain = (step for step in history.steps(1) if not (step.struck or step.force or step in history.dice_steps))
    for number in {step.order.command: step.number for step in plain}.values():
        asked = {"order": line_to_correct(history, number)}
        page = words(desk.get(f"/c/{name}/entry/{number}/what-if", query_string=asked))
        assert "the score stay as they are" in page, (asked, page[:300])


def test_a_dispute_is_settled_from_an_empty_folder_as_on_the_command_line(tab, campaign):
    def press(name, role="button"):
        with tab.expect_navigation():
            tab.get_by_role(role, name=name, exact=True).first.click()

    tab.get_by_label("Its name").fill("Club")
    tab.get_by_label("The players, one a line").fill("Red\nSea Elves")
    press("Start")
    press("Pair next round")
    tab.get_by_label("Score: Red").fill("13")
    tab.get_by_label("Score: Sea Elves").fill("7")
    press("Save")

    press("History", "link")
    with tab.expect_navigation():
        tab.get_by_role("slider").press("ArrowLeft")
    assert tab.locator(".standings button").all_inner_texts() == ["Red", "0", "Sea Elves", "0"]
    with tab.expect_navigation():
        tab.keyboard.press("ArrowRight")  # the slider has kept the focus
    press("Red: 3")
    press("Entry 5", "link")
    assert tab.input_value("[name=--score]") == "13-7"
    tab.fill("[name=--score]", "7-13")
    press("See what would change")
    assert tab.locator(".compared .who:is(td)").all_inner_texts() == ["Red", "Sea Elves", "Sea Elves", "Red"]
    tab.get_by_label("Why is it corrected?").fill("the score sheet")
    press("Record the correction")
    shown = tab.inner_text(".notice .command")
    press("Files", "link")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Make a backup").click()

    typed = ["new Club --rules league", "join Red 'Sea Elves'", "pair", "battle Red 'Sea Elves' --score 13-7"]
    for line in [*typed, shown.removeprefix("campaign ")]:
        campaign(f"{line} --file typed.campaign")
    at_desk, by_command = (Campaign(path).history for path in (download.value.path(), Path("typed.campaign")))
    assert by_command.step(5).order.score == "7-13"
    assert [*map(facts, at_desk.log)][1:] == [*map(facts, by_command.log)][1:]  # entry 1 has a random id
    assert at_desk.step(1).order.rules == by_command.step(1).order.rules


def facts(step):
    return step.order, step.events, step.force, [*map(facts, getattr(step, "revisions", ()))]
