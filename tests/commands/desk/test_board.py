"""The map, the sheets and the stage: what they offer, and whole sittings in a browser."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from commands.desk.board import play_area
from commands.rules.referee import advise

WAR = """new War --size 8x6 --set empires.armies=2 {}
join Red --capital B2
join Blue --capital F4
place Red C2 B2
place Blue E4 F4
"""
SECRET = "--set empires.secret=true --set empires.movement=1 --set empires.banners=true"


def area_of(name):
    ledger = Campaign(Path(f"{name}.campaign"))
    return play_area(ledger, advise(ledger.state))


def army(number, player="Red"):
    return next(each for each in area_of("War").actors if each.title == f"{player} · Army {number}")


def entries(path):
    """List what a ledger says, apart from its own id and when it was written."""
    ledger = Campaign(Path(path))
    steps = [(step.order, step.events) for step in ledger.history.steps(1, len(ledger.history.timeline))]
    return ledger.state.rules, ledger.state.land.board, steps


def test_an_army_has_the_reach_of_its_best_roll_until_it_has_rolled(campaign, desk):
    campaign("record -", stdin=WAR.format(""))
    roll = army(1).controls[0]
    assert roll.rolls and "F1" in roll.targets and not army(1).is_next

    desk.post("/c/War/record", {"--dice": "1"}, line=area_of("War").form(roll)[0])

    move, hold = army(1).controls
    assert sorted(move.targets) == ["B1", "B2", "C1", "C3", "D1", "D2"]
    assert army(1).is_next and army(1).note == "1 step" and hold.label == "Hold army 1"


def test_movement_names_its_die_and_offers_no_order_of_a_later_phase(campaign, desk):
    campaign("record -", stdin=WAR.format("").replace("--capital B2", "--capital B2 --mine B1"))
    page = desk.get("/c/War/").text
    assert "Your D3, or leave it empty" in page and "TILE --dice" not in page
    assert 'value="next-phase"' in page and 'value="roll-mines' not in page


def test_a_mine_takes_a_real_die_even_if_typed_before_the_ledger_rolls_for_another(campaign, tab):
    war = (
        WAR.format("")
        .replace("capital B2", "capital B2 --mine B1")
        .replace("capital F4", "capital F4 --mine F5")
    )
    campaign("record -", stdin=war + "hold Red\nhold Blue")
    tab.goto(tab.url.partition("?")[0] + "c/War/")
    tab.locator("#waiting [name='--dice']").last.fill("6")
    for player in ("Red", "Blue"):
        tab.locator(f"form:has([value='roll-mines {player}']) button").click()
        tab.locator(".notice.done", has_text=player).wait_for()
        tab.wait_for_load_state()
    assert "roll-mines Blue --dice 6" in tab.inner_text(".notice")


def test_with_no_die_typed_the_ledger_rolls(campaign, desk):
    campaign("record -", stdin=WAR.format(""))
    line, target = area_of("War").form(army(1).controls[0])
    desk.post("/c/War/record", {"--dice": "", target: "D2"}, line=line)
    assert Campaign(Path("War.campaign")).state.armies.placed()[0].tile == "D2"


def test_the_board_is_the_same_whatever_the_secret_order(campaign, desk):
    boards = set()
    for order in ("move Red 1 D2", "hold Red 1", "support Red 1 C3"):
        Path("War.campaign").unlink(missing_ok=True)
        campaign("record -", stdin=WAR.format(SECRET) + order)
        boards.add(re.search(r'<section id="on-map".*?</section>', desk.get("/c/War/").text, re.DOTALL)[0])
    assert len(boards) == 1
    assert (army(1).note, army(2).note) == ("has an order", "1 step")


def test_building_is_offered_only_once_it_would_close_no_phase(campaign):
    def labels():
        return [control.label for actor in area_of("War").actors for control in actor.controls]

    campaign("record -", stdin=WAR.format("") + "hold Red")
    assert labels() == ["Roll", "Hold army 1", "Roll", "Hold army 2"]
    campaign("hold Blue")
    assert "Build a city on C2" in labels()


def test_a_stake_is_clicked(campaign):
    campaign("record -", stdin="new Turf --rules territories --size 3x2\njoin Red --tile A1\njoin Blue")
    area = area_of("Turf")
    (challenge,) = area.actors[0].controls
    assert area.form(challenge) == ("challenge Red Blue", "--tile")
    assert len(challenge.targets) == 6


@pytest.mark.parametrize("name", ["""<b>"A'""", "Old Crane"])
def test_a_name_stays_text_on_a_sheet_and_its_buttons_work(campaign, desk, name):
    campaign("new Hall --rules monastery")
    desk.post("/c/Hall/record", line="join", argument=name)
    page = desk.get("/c/Hall/").text
    line = unescape(re.search(r'name="line" value="(gain [^"]*)"', page)[1])
    desk.post("/c/Hall/record", line=line, argument=["3", "glory"])
    state = Campaign(Path("Hall.campaign")).state
    assert state.players.level(state.players.active()[0], "glory") == 3
    assert '<b>"' not in page


class Referee:
    """Clicks as a referee does, and waits for each page that follows."""

    def __init__(self, tab):
        self.tab = tab

    def next_page(self):
        return self.tab.expect_navigation()

    def start(self, name, rules, players):
        self.tab.get_by_label("Its name").fill(name)
        self.tab.get_by_label("The players, one a line").fill("\n".join(players))
        self.tab.check(f"[name=rules][value={rules}]")
        self.press("Start")

    def press(self, label, within="main"):
        with self.next_page():
            self.tab.locator(within).get_by_role("button", name=label, exact=True).click()

    def tile(self, name):
        names = [each for each, _ in json.loads(self.tab.get_attribute("#board", "data-tiles"))]
        self.tab.click(f'.tiles [data-tile="{names.index(name)}"]', force=True)

    def go_to(self, name):
        with self.next_page():
            self.tile(name)

    def army_on(self, name):
        self.tab.click(f'.armies[data-at="{name}"] > g', force=True)
        self.tab.wait_for_selector(f'.actor.open[data-at="{name}"]')

    def cells(self, *names):
        for name in names:
            self.tab.click(f".grid [value={name}]")


def test_a_map_turn_from_an_empty_folder(tab, campaign):
    referee = Referee(tab)
    referee.start("War", "empires", ["Red", "Blue"])
    for capital in ("B2", "F4"):
        referee.go_to(capital)
        referee.press("Build nothing more")
    with referee.next_page():
        tab.get_by_role("link", name="Begin play").click()
    for tile in ("C2", "B2", "B3", "E4", "F4", "F5"):
        referee.go_to(tile)

    referee.army_on("C2")
    tab.fill(".open .typed", "1")
    referee.press("Roll", ".actor.open")
    assert tab.locator(".marks .reach").count() == 6
    with referee.next_page():  # the map has the focus, and its cursor is on the army
        tab.keyboard.press("ArrowUp")
        tab.keyboard.press("Enter")
    referee.army_on("E4")
    tab.fill(".open .typed", "2")
    referee.go_to("D5")
    referee.army_on("B2")
    referee.press("Hold army 2", ".actor.open")
    referee.press("Hold all that have no order", "#waiting")
    referee.army_on("B3")
    referee.press("Hold army 3", ".actor.open")
    referee.tile("D5")
    referee.press("Claim D5", "#on-map")
    referee.tile("C1")
    referee.press("Claim C1", "#on-map")
    referee.press("End the turn")

    typed = """new War --rules empires
        join Red --capital B2
        join Blue --capital F4
        place Red C2
        place Red B2
        place Red B3
        place Blue E4
        place Blue F4
        place Blue F5
        move Red 1 --dice 1
        move Red 1 C1
        move Blue 1 D5 --dice 2
        hold Red 2
        hold Blue
        hold Red 3
        claim Blue D5
        claim Red C1
        end-turn"""
    campaign("record - --file typed.campaign", stdin=typed)
    assert entries("War.campaign") == entries("typed.campaign")


def test_a_monastery_evening_from_an_empty_folder(tab, campaign):
    referee = Referee(tab)
    crane, tiger = (f"#player-sheets [aria-label={name}]" for name in ("Crane", "Tiger"))
    referee.start("Hall", "monastery", ["Crane", "Tiger"])
    referee.press("Draw: first", crane)
    referee.press("Play", crane)
    tab.fill(f"{crane} .step", "15")
    referee.press("Glory: more", crane)
    with referee.next_page():  # the button has kept the focus, and counts by one again
        tab.keyboard.press("Enter")
    referee.press("Train", crane)
    referee.press("Supplies: less", tiger)
    tab.click(f"{tiger} summary")
    referee.press("Lay siege: Crane", tiger)

    for cell, label in (("B1", "Trap"), ("C3", "Token"), ("F2", "A disciple enters")):
        referee.cells(cell)
        referee.press(label, "#stage")
    referee.cells("A1")
    referee.press("A fighter enters", "#stage .actor:has-text('Tiger')")
    with referee.next_page():
        referee.cells("F2", "E2")
    referee.cells("C3")
    tab.fill(".open .typed", "quan+2")
    referee.press("Tiger takes it")
    referee.press("Tiger spends Qi")
    referee.cells("A1", "B1")
    referee.press("Move: a trap, out for good")
    referee.press("Winner: Crane", "#stage")

    typed = """new Hall --rules monastery
        join Crane
        join Tiger
        mission draw Crane first
        mission play Crane
        gain Crane 15 glory
        gain Crane 1 glory
        disciple train Crane 1
        lose Tiger 1 supplies
        fight start Tiger Crane --siege
        stage add trap B1
        stage add token C3
        stage enter Crane F2 --disciple
        stage enter Tiger A1
        stage move F2 E2
        stage take C3 --by Tiger --effect quan+2
        lose Tiger 1 qi
        stage move A1 B1 --trap final
        fight end --winner Crane"""
    campaign("record - --file typed.campaign", stdin=typed)
    assert entries("Hall.campaign") == entries("typed.campaign")


def test_the_button_that_reveals_secret_orders_says_so(campaign, desk):
    campaign("record -", stdin=WAR.format(SECRET) + "move Red 1 D2")
    assert ">Close movement and reveal the orders<" in desk.get("/c/War/").text
    assert "reveal the orders" not in desk.post("/c/War/record", line="next-phase").text


def test_points_can_be_spent_after_the_result_and_a_building_has_one_button(campaign, desk):
    war = WAR.format("").replace("capital B2", "capital B2 --mine B1")
    challenged = "hold Red\nhold Blue\nchallenge Red Blue --force agreed\nroll-mines Red --dice 4"
    campaign("record -", stdin=war + challenged + "\nbattle Red Blue --draw")
    page = desk.get("/c/War/").text
    assert 'value="spend Red ___ ' in page
    assert "spend Red" not in campaign("status --template").out
    assert page.count('value="build Red C2 city"') == 1


def test_a_refusal_leaves_the_map_in_place_and_a_tile_leads_to_its_causes(campaign, tab):
    campaign("record -", stdin=WAR.format(""))
    tab.goto(tab.url.partition("?")[0] + "c/War/")
    before = tab.locator("#board").bounding_box()
    tab.click(".who >> nth=0")
    tab.fill(".open .typed", "9")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    assert tab.is_visible(".notice.refused") and tab.locator("#board").bounding_box() == before

    tab.click(".cancel")
    tab.evaluate("board.dispatchEvent(new CustomEvent('pick', {detail: {name: 'B1'}}))")
    assert tab.inner_text(".help") == "B1, Red"
    tab.click(".causes")
    assert "Red holds B1" in tab.inner_text("#why")


def test_the_monasterys_rules_give_its_stage_decks_and_bonuses(campaign, desk):
    campaign("new Hall --rules monastery --set monastery.stage=5x7 --set monastery.decks.second=8")
    page = unescape(desk.get("/c/Hall/rules").text)
    assert all(each in page for each in ("is 5x7.", "second deck: 8.", "from level 4: 2 qi and 1 glory."))


def test_wide_standings_show_their_last_column(sample, tab):
    sample("monastery")
    root = tab.url.partition("?")[0].removesuffix("new")
    for screen in ("", "history"):
        tab.goto(f"{root}c/monastery/{screen}")
        assert tab.locator(".scroll").first.evaluate("box => box.scrollWidth <= box.clientWidth")
