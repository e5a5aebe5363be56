"""The players' page, in real Chromium, on a phone with a touch screen."""

import re
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from commands.app.campaign import Campaign
from commands.files.exporting.formats import Wanted
from ledger.storage import store
from ledger.words.language import speaking
from projections.views.core.lines import bare_line
from tests.projections.leagues import big_league
from tests.projections.output.phone import Phone
from tests.projections.output.wars import HOUSES, MOMENTS, great_war, send, skirmish
from tests.projections.realms import contested, realm
from tests.support.table import Table

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True, "offline": True}
BLUE = "Blue <b>Host</b>"


CLUB = """new Gang --rules league --set tracks.cash.start=70 --set units.tracks.rank={} --set figures.fouls={} \
    --set 'actions.patch_up={choose="unit",cost={cash=30},do=["gain 1 rank"]}' \
    --set 'actions.hire_help={cost={cash=2},do=["gain 1 cash"]}' \
    --set 'actions.buy_boat={cost={cash=500},do=["mark player afloat"]}'
    join Red\njoin Blue\njoin Green\njoin Gold\njoin Grey\nunit add Red 'Big Axe'\nunit add Red Imp"""
MARCH = """new March --size 9x5 --set empires.armies=3 --set empires.movement=1 --set empires.by_post=true \
    --set tracks.food.start=5 --set 'actions.halt={choose="army",do=["march 0"]}' \
    --set 'actions.forced_march={choose="army",cost={food=2},limit=1,do=["march 2"]}'
    join Red --capital C3\njoin Blue --capital H3\nplace Red C3 C3 C2\nplace Blue H3 H3 H3"""
SECRET = """new Fog --size 9x5 --set empires.armies=2 --set empires.movement=1 --set empires.secret=true \
    --set empires.banners=true --set 'empires.overrun="support > 1"'
    join Red --capital C3\njoin Blue --capital H3\nplace Red C3 C2\nplace Blue H3 H3\nmove Red 1 D3"""

TABLES = {
    "secret": lambda: Table(SECRET),
    "club": lambda: Table(CLUB),
    "march": lambda: Table(MARCH),
    "skirmish": skirmish,
    "placement": lambda: Table(MOMENTS["placement"]),
    "battles": lambda: Table(MOMENTS["battles"]),
    "points": lambda: Table("new Cup --rules league --set tracks.supplies.start=30\njoin Red"),
    "war": great_war,
    "mended": lambda: Table(log=store.read(Path(__file__).parents[2] / "releases/format-3/changed-map.ledger")),
    "big": lambda: big_league(74, rounds=3),
    "deck": lambda: contested(realm(7, "deck")).play("end-turn\nbattle Red Blue --winner Blue\nend-turn"),
}


@pytest.fixture(scope="module")
def address(samples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")

    @cache
    def exported(name, season=None, language="en"):
        campaign = TABLES[name]().campaign if name in TABLES else Campaign(samples / f"{name}.campaign")
        with speaking(language):
            campaign.export(path := folder / f"{name}-{season}-{language}.html", Wanted(season=season))
        return path.as_uri()

    return exported


@pytest.fixture(scope="module")
def phone(browser):
    with browser.new_context(**PHONE) as context:
        yield Phone(context.new_page())


@pytest.fixture
def visit(phone, address):
    """All share one tab, since a new one costs more than most tests. No page may log or fetch anything."""
    yield lambda name, link="", **options: phone.open(address(name, **options), link)
    assert phone.put_away() == []


def recorded_since(table, start):
    return [bare_line(table.history.log.entry(at + 1), table.state.names) for at in range(start, table.entries)]


def test_a_player_picks_their_name_and_taps_out_orders_that_the_chat_records(visit, phone):
    page = visit("skirmish")
    expect(page.locator("#now")).to_have_text(re.compile(f"movement.*{BLUE}.*Friday 20:00", re.S))
    page.select_option("#me", label=BLUE)
    for words in ("Rank 2 of 3", "It is your go.", "to move army 1 and army 2", "F4 · 2 steps"):
        assert words in page.inner_text("#my-card")
    phone.tap(".army >> nth=1")
    assert {"D4", "F2", "H5"} <= phone.marked("reach") and not {"C4", "F4"} & phone.marked("reach")
    phone.pick_tile("E3")
    phone.tap_tile("E4")
    assert phone.orders() == "!move 2 E3" and not phone.marked("reach")
    phone.tap("#sheet button:text-is('Move army 2')")
    phone.tap_tile("G4")
    assert "H3" in phone.marked("reach")
    phone.tap("#close")
    phone.tap("#aim button:text-is('Hold')")
    assert phone.orders() == "!move 2 E4\n!hold 1"
    assert page.locator(".army small").all_inner_texts() == ["G4 · will hold", "F4 → E4"]
    pasted = phone.copy()
    assert pasted == "!move 2 E4\n!hold 1" and "Copied" in page.inner_text("#copied")
    table = skirmish()
    send(table, (BLUE, pasted), ("Green", "!hold"), ("Red", "!hold"))
    assert table.armies(BLUE) == {1: "G4", 2: "E4"}
    assert page.locator("b:text-is('Host')").count() == 0

    page.evaluate(
        "navigator.clipboard.writeText = () => Promise.reject(); document.execCommand = () => false; 0"
    )
    phone.tap("#sent summary")
    for _ in range(2):
        phone.tap("#sent button")
    phone.tap("#copy")
    expect(page.locator("#copied")).to_contain_text("copy it yourself")
    assert page.evaluate("String(getSelection())") == pasted

    phone.tap("nav a[href='#story']")
    assert page.evaluate("location.hash").endswith("#me=Blue%20%3Cb%3EHost%3C%2Fb%3E&story")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator("#my-card")).to_contain_text("Rank 2 of 3")


def test_the_map_is_dragged_pinched_double_tapped_and_played_back(visit, phone):
    page = visit("badlands")
    phone.tap("nav a[href='#map']")
    whole = phone.box("E4")
    assert phone.in_frame("A1") and phone.in_frame("I8")
    shield = page.locator(".armies:visible").first
    assert shield.bounding_box()["height"] > 20
    letter, number = (each.bounding_box() for each in shield.locator("text").all()[:2])
    assert letter["y"] + letter["height"] / 2 < number["y"]  # side by side, they would name a tile
    phone.pinch("E4", 2)
    close = phone.box("E4")
    assert close.width == pytest.approx(whole.width * 2, rel=0.05) and abs(close.middle - whole.middle) < 3
    phone.drag("E4", -40 + 30j)
    assert abs(phone.box("E4").middle - close.middle - (-40 + 30j)) < 3
    phone.tap("#whole")
    phone.double_tap("E4")
    assert phone.box("E4").width > whole.width * 2 and not phone.in_frame("A1")
    assert page.locator("#sheet").is_hidden()
    for width in ("0", ""):  # as in a viewer that is put out of sight
        page.evaluate(f"board.style.width = '{width}'; dispatchEvent(new Event('resize'))")
    assert phone.in_frame("E4") and "NaN" not in page.get_attribute("#board > svg", "style")

    page.focus("#play")  # on the map itself, arrows go from tile to tile
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#turn-name") == "Season 2, turn 3"
    page.locator("#turn").fill("0")
    page.locator("#turn").press("ArrowRight")
    assert page.inner_text("#turn-name") == "Season 1, turn 2"
    assert phone.showing(".empire") == 5 and phone.showing(".march") > 5
    page.locator("#turn").fill("5")
    page.evaluate("window.setInterval = tick => (window.tick = tick, 1); 0")
    phone.tap("#play")
    assert page.inner_text("#play") == "Pause"
    page.evaluate("tick()")
    assert (page.inner_text("#turn-name"), page.inner_text("#play")) == ("Season 3, turn 1", "Play")


def test_a_tile_says_first_who_holds_it_and_keys_reach_it(visit, phone):
    page = visit("badlands", "#me=Dwarfs&map")
    assert "Allies: Dwarfs and Sea Elves" in page.inner_text("#map") and phone.overflowing() == 0
    phone.tap_tile("G5")
    lines = [line for line in page.inner_text("#sheet > div").split("\n") if line]
    assert lines[:4] == ["G5 · city, plains", "Held by: OOrcs", "DDwarfs · Army 2", "OOrcs · Army 3"]
    page.focus("#board")
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowDown"):
        page.keyboard.press(key)
    spoken = page.text_content("#cursor")
    page.keyboard.press("Enter")
    assert spoken == "D3, Sea Elves" and page.inner_text("#sheet h3").startswith("D3")
    assert page.inner_text(".holder") == "Held by: SSea Elves (your ally)"
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.id") == "board"

    phone.tap("#my-card button:text-is('Build a mine on G2')")
    assert phone.orders() == "!build G2 mine"


def test_an_amount_and_a_score_are_typed_into_their_orders(visit, phone):
    page = visit("battles", "#me=Red")
    phone.tap("#my-card button:has-text('Spend: ')")
    for amount in ("", "99999", "1,5"):
        phone.type_in(0, amount)
        phone.tap("#copy")
        assert phone.orders() == "!spend … iron" and "Not copied" in page.inner_text("#copied")
    phone.type_in(0, "5")
    phone.tap(".game button:text-is('I lost')")
    phone.tap(".game button:text-is('I won')")
    assert 'takes the place of: !lost "St. Blue Jr."' in page.inner_text("#notices")
    for own, theirs, problem in (("13", "", "both"), ("1", "2", "lower"), ("1,500", "2", "like 13")):
        phone.type_in(1, own, theirs)
        phone.tap("#copy")
        assert problem in page.inner_text("#lines") and "Not copied" in page.inner_text("#copied")
    phone.type_in(1, "13", "7")
    assert phone.orders() == '!spend 5 iron\n!won "St. Blue Jr." 13-7'


def test_orders_that_are_tapped_together_are_recorded_as_they_were_meant_and_only_once(visit, phone):
    page = visit("club", "#me=Red")
    assert page.inner_text("#my-card button:disabled") == "Buy boat (500 cash)"
    assert "_" not in page.text_content("#my-card")
    for words in ("Patch up: Big Axe", "Patch up: Imp", "Hire help", "Hire help", "Hire help"):
        phone.tap(f"#my-card button:has-text('{words}')")
    phone.tap("#lines > li:nth-child(3) button")
    assert page.inner_text("#notices") == "Cash: 70 − 64 = 6"
    taps = {"Blue": "Challenge", "Green": "Challenge", "Gold": "I won", "Grey": "I lost"}
    for opponent, words in taps.items():
        phone.tap(f"#my-card button:has-text('{opponent}')")
        phone.tap(f"#sheet button:text-is('{words}')")
    phone.type_in(6, "1,5", "0,5", "2", "5")
    phone.type_in(7, "-2", "6")
    page.reload()
    first = phone.copy()
    page.reload()
    phone.tap("#my-card button:has-text('Spend: cash')")
    phone.type_in(0, "3")
    table = Table(CLUB)
    start = table.entries
    send(table, ("Red", first), ("Gold", "!confirm"), ("Grey", "!confirm"), ("Red", phone.copy()))
    assert recorded_since(table, start) == [
        'do Red patch_up "Big Axe"',
        "do Red patch_up Imp",
        "do Red hire_help",
        "do Red hire_help",
        "challenge Red Blue",
        "challenge Red Green",
        "battle Red Gold --winner Red --score 1.5-0.5 --figure fouls=2-5",
        "battle Red Grey --winner Grey --score -2:6",
        "spend Red 3 cash",
    ]


def test_a_forced_march_is_paid_for_and_used_by_the_army_that_was_tapped(visit, phone):
    page = visit("march", "#me=Red&map")
    for number in (2, 1, 2):
        phone.tap("#whole")  # from afar, the shields lie over the tiles in reach
        phone.tap_shield("C3", number)
        assert page.inner_text("#aim b") == f"Army {number} · 1 step"
    assert "E3" not in phone.marked("reach")
    phone.tap("#aim button:has-text('Forced march')")
    phone.pick_tile("E3")
    phone.tap("#lines button")
    assert phone.orders() == "" and "can't get there now: !move 2 E3" in page.inner_text("#notices")

    phone.tap(".army >> nth=0")
    phone.pick_tile("D3")
    phone.tap("#my-card button:has-text('Forced march: army 2')")
    phone.tap("#my-card button:has-text('Halt: army 3')")
    assert page.locator(".army small").all_inner_texts() == ["C3 → D3", "C3 · 2 steps", "C2"]
    phone.tap(".army >> nth=1")
    phone.pick_tile("E3")
    table = Table(MARCH)
    send(table, ("Red", phone.copy()), ("Blue", "!hold"))
    assert table.armies("Red") == {1: "D3", 2: "E3", 3: "C2"}


def test_without_scripts_a_player_reads_their_duties_reach_and_prices_and_sends_the_lines(visit, phone):
    with phone.without_scripts():
        page = visit("march")
    assert "runs no scripts" in page.inner_text("#seat") and phone.overflowing() == 0
    phone.tap("#plain summary:has-text('Red')")
    own = page.locator("#plain details[open]")
    for words in ("to move army 1, army 2 and army 3", "Food: 5", "Army 3 · C2 · 1 step"):
        assert words in own.inner_text()
    march = own.locator("li:has-text('Forced march: army 2 (2 food)')")
    assert "E3" in march.locator("small").inner_text()
    assert "E3" not in own.locator("> ul > li:has-text('!move 1') > small").first.inner_text()
    table = Table(MARCH)
    send(table, ("Red", "\n".join(march.locator("code").all_inner_texts()).replace("…", "E3")))
    assert table.armies("Red")[2] == "E3"
    assert visit("march").locator("#plain").count() == 0


def test_a_secret_order_is_replaced_by_support_and_sent_privately(visit, phone):
    page = visit("secret", "#me=Red")
    assert "has an order" in page.locator("#my-card .army").first.inner_text()
    phone.tap("#my-card .army")
    phone.tap("#aim .aims")
    phone.pick_tile("B3")
    assert phone.orders() == "!support 1 B3"
    assert "will support B3" in page.locator("#my-card .army").first.inner_text()
    assert "privately" in page.inner_text("#copied")


def test_russian_orders_bend_their_word_to_the_amount(visit, phone):
    visit("points", "#me=Red", language="ru")
    phone.tap("#my-card button:has-text('Потратить')")
    for number, word in (("21", "Припас"), ("3", "Припаса"), ("12", "Припасов")):
        phone.type_in(0, number)
        assert phone.orders() == f"!потратить {number} {word}"


def test_armies_are_placed_a_tap_each(visit, phone):
    page = visit("placement", "#me=Red")
    phone.tap("#my-card .aims")
    phone.pick_tile("A2")
    phone.pick_tile("C2")
    phone.tap_tile("B2")
    assert phone.orders() == "!place A2 C2"
    phone.tap("#lines button")
    assert page.locator("#basket").is_hidden()


def test_a_correction_and_its_entry_link_to_each_other_even_across_seasons(visit, phone):
    page = visit("badlands", "#entry-218", season=2)
    expect(page.locator("#entry-218")).to_be_in_viewport()
    former = page.inner_text("#entry-218 .former")
    assert "It first said: Tomb Kings beats Orcs, 14-6" in former and "the two scores were swapped" in former
    phone.tap("#entry-218 .former a")
    expect(page.locator("#entry-305")).to_be_in_viewport()
    phone.tap("#entry-305 .back a[href='#entry-218']")
    expect(page.locator("#entry-218")).to_be_in_viewport()

    phone.tap("nav a[href='#map']")
    phone.tap_tile("F5")
    assert "Orcs claims F5" in page.inner_text("#sheet li >> nth=-1")
    page.select_option("#me", label="Orcs")
    assert "offers no orders" in page.inner_text("#my-card") and page.locator("#my-card .choices").count() == 0


def test_a_tile_shows_an_entry_that_was_corrected_away_and_a_score_opens_its_entries(visit, phone):
    page = visit("skirmish", "#map")
    phone.tap_tile("E2")
    said = page.inner_text("#sheet")
    assert "was here until a correction" in said and "E2 was unclaimed, and is now Red's" in said
    phone.tap("#close")
    phone.tap("#standings tbody tr >> nth=0")
    phone.tap("#sheet summary:has-text('Tiles')")
    expect(page.locator("#sheet .points")).to_have_text(["8", "+7", "+1", "2"])
    phone.tap("#sheet a[href='#entry-6']")
    expect(page.locator("#entry-6")).to_be_in_viewport()
    assert page.locator("#sheet").is_hidden()


def test_a_large_map_opens_on_ones_own_land_and_prints_on_several_sheets(visit, phone):
    page = visit("war", f"#me={HOUSES[5]}&map", language="ru")
    assert phone.in_frame("K15") and not phone.in_frame("A1") and phone.box("K15").width > 60
    assert phone.file_size() < 320_000
    assert phone.overflowing() == 0 and page.inner_text("#whole") == "Вся карта"
    page.emulate_media(media="print", color_scheme="dark")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    widths = page.locator("#sheets figure > svg").evaluate_all("all => all.map(e => e.viewBox.baseVal.width)")
    assert len(widths) == 9 and 10.5 * 516 / max(widths) > 6  # a hex's name, in points across A4
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert page.locator("#seat").is_hidden() and page.locator("#controls").is_hidden()
    page.emulate_media(media="screen")
    expect(page.locator("body")).to_have_css("background-color", "rgb(27, 26, 24)")


def test_a_big_league_fits_a_phone_and_a_result_starts_from_the_opponent(visit, phone):
    page = visit("big", "#me=Ashwood Orcs")
    assert phone.overflowing() == 0 and phone.showing("#standings tbody tr") == 74
    assert phone.file_size() < 260_000
    assert page.locator("#chart .line").count() == page.locator("#chart .legend li").count() == 8
    expect(page.locator("#chart .note")).to_have_text("The top 8 of 74 players.")
    page.select_option("#my-card select", label="Fenwood Elves")
    phone.tap("#sheet button:text-is('Draw')")
    assert phone.orders() == '!drew "Fenwood Elves"'
    assert phone.showing("#battles tbody tr") == 37
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert phone.showing("#battles tbody tr") == 111


def test_a_card_shows_its_own_history_in_any_turn_and_can_be_played_for(visit, phone):
    page = visit("deck", "#me=Red")
    assert (
        "season 1, turn 3" in page.inner_text(".verdict")
        and page.inner_text("#turn-name") == "Season 1, turn 3"
    )
    phone.tap("#whole")
    for turn, later, holder in (("0", 1, "Unclaimed"), ("1", 0, "Held by: BBlue")):
        page.locator("#turn").fill(turn)
        phone.tap("nav a[href='#map']")
        phone.tap_tile("Mid: <b>&Ford 2")
        assert page.inner_text(".holder") == holder
        assert (page.locator("#sheet .entries li").count(), page.locator("#sheet .later").count()) == (2, later)
    phone.tap("#sheet button:text-is('Play Blue for a stake')")
    assert phone.orders() == '!challenge Blue --tile "Mid: <b>&Ford 2"'


def test_it_reads_without_scripts_and_no_two_labels_overlap(visit, phone):
    with phone.without_scripts():
        page = visit("badlands")
    assert phone.showing("[id^=entry-]") == 305 and phone.showing("button, select") == 0
    assert phone.showing("#standings tbody tr") == phone.showing(".empire") == 5
    overlaps = """() => {
        board.style.cssText = "width: 800px; --far: 1";
        const boxes = [...board.querySelectorAll("text")]
            .map(each => [each.textContent, each.getBoundingClientRect()]).filter(([, box]) => box.width);
        const apart = (a, b) =>
            a.right < b.left + 1 || b.right < a.left + 1 || a.bottom < b.top + 2 || b.bottom < a.top + 2;
        return boxes.flatMap(([text, a], at) =>
            boxes.slice(0, at).filter(([, b]) => !apart(a, b)).map(([other]) => [text, other]));
    }"""
    assert phone.showing("#board text") > 150 and page.evaluate(overlaps) == []


def test_each_turn_is_played_back_on_the_map_that_it_had(visit, phone):
    page, scene = visit("mended"), "#drawing > g:not([display=none])"
    assert "Meadow" in page.text_content(scene) and "Reef" not in page.text_content(scene)
    page.fill("#turn", "0")
    assert "Reef" in page.text_content(scene) and "Meadow" not in page.text_content(scene)
    phone.tap(f"{scene} [data-at=Fen]")
    expect(page.locator("#sheet h3")).to_contain_text("Meadow")
    assert 'Fen is marked "Flooded"' in page.inner_text("#sheet")
