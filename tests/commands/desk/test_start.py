import io
import re
import shutil
from hashlib import sha256
from html import unescape
from pathlib import Path

import pytest
from PIL import Image

from commands.app.campaign import Campaign
from commands.desk import kinds
from commands.desk.players import pasted_names
from commands.files.rules_files import SHIPPED, read_rules
from commands.files.text import InputFiles


def played(name):
    """All that a ledger holds, but for its times and its random id."""
    log = Campaign(Path(f"{name}.campaign")).history.log
    entries = [log.entry(number) for number in range(1, len(log) + 1)]
    return [repr((entry.order, entry.events)).replace(log.campaign, "") for entry in entries]


def state_of(name):
    return Campaign(Path(f"{name}.campaign")).state


def text_of(response):
    return unescape(response.text)


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Red\r\n\r\n  Blue \r\n", ["Red", "Blue"]),
        ("• Red\n– Blue\n* Gold\n-Green\n-", ["Red", "Blue", "Gold", "Green"]),
        ("1. Red\n2) Blue\n3 - Gold\n(4) 7 Samurai\n5.", ["Red", "Blue", "Gold", "7 Samurai"]),
        ("1\tRed\n2\tBlue", ["Red", "Blue"]),
        ("1. FC Köln\n7 Samurai\n*Stars*", ["1. FC Köln", "7 Samurai", "*Stars*"]),
        ("Red, Blue, Gold", ["Red", "Blue", "Gold"]),
        ("Red, the Bold,\nBlue,", ["Red, the Bold", "Blue"]),
    ],
)
def test_names_are_read_as_they_are_pasted(pasted, names):
    assert pasted_names(pasted) == names


def test_every_shipped_kind_is_offered_in_its_group():
    assert sorted(name for group in kinds.GROUPS.values() for name in group) == sorted(SHIPPED)
    assert {name for name in SHIPPED if read_rules(name, (), InputFiles()).has_map} == set(kinds.ON_A_MAP)


def test_a_league_is_started_with_its_players_as_on_the_command_line(desk, campaign):
    assert 'name="players"' in desk.get("/").text
    page = desk.post(
        "/new", name="Cup", rules="swiss", language="ru", players="1. Red\n2. Wood Elves", map="draw"
    )
    assert page.request.path == "/c/Cup/" and 'campaign join Red "Wood Elves"' in text_of(page)
    assert "of that name already" in desk.post("/new", name="Cup", rules="empires", map="draw").text
    campaign("new Cup --rules swiss --set language=ru --file typed.campaign")
    campaign("join Red 'Wood Elves' --file typed.campaign")
    assert played("Cup") == played("typed")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"players": "Red\nBlue\nRED"}, "RED is on the list twice."),
        ({"rules": "empires", "players": "Red\nnone"}, "means nobody"),
        ({"name": "--help"}, "can't be a name"),
        ({"rules": "empires", "map": "size", "size": "big"}, "big"),
        ({"rules": "empires", "map": "../isle.csv"}, "outside the desk's folder"),
        ({"rules": "../club.toml"}, "outside the desk's folder"),
        ({"rules": "empires", "map": "upload"}, "No map file was chosen."),
    ],
)
def test_a_refused_start_makes_nothing_and_keeps_what_was_typed(desk, fields, cause):
    page = desk.post("/new", {"name": "Cup", "rules": "league", "players": "Red\nGold"} | fields)
    assert cause in " ".join(re.findall("<p>.*", text_of(page)))
    assert '["players", "Red\\n' in page.text
    assert not list(Path().glob("*.campaign"))


def test_a_map_is_shipped_or_uploaded(desk):
    for name in kinds.SHIPPED_MAPS:
        desk.post("/new", name=name, rules="territories", map=f"shipped:{name}")
    assert "Gull Point" in state_of("marches.csv").land.board.terrain
    assert state_of("badlands.txt").land.board.terrain["A1"] == "sea"
    sheet = (io.BytesIO(b"region,neighbours\nFen,Moor\nMoor,Fen\n"), "../isle.csv")
    page = desk.post("/new", name="Isle", rules="territories", map="upload", upload=sheet, players="Red\nBlue")
    assert list(state_of("Isle").land.board.terrain) == ["Fen", "Moor"]
    assert "Click the tile that they start with." in page.text
    desk.post("/c/Isle/players/landless", name=["Red", "Blue"])
    assert len(state_of("Isle").players.active()) == 2


def test_later_players_join_all_or_none(desk):
    desk.post("/new", name="Cup", rules="league", players="Red")
    assert "red has already joined." in desk.post("/c/Cup/players", players="Blue\nred").text
    assert len(played("Cup")) == 2
    desk.post("/c/Cup/players", players="- Blue\n- Gold")
    assert len(played("Cup")) == 4


def test_the_list_tells_of_damage_and_of_a_conflicted_copy(desk, campaign):
    campaign("new Conflict --rules league")
    shutil.copy("Conflict.campaign", "Conflict (conflicted copy 2026-03-01).campaign")
    campaign("join Red --file Conflict.campaign")
    Path("Torn.campaign").write_bytes(Path("Conflict.campaign").read_bytes()[:5000])
    page = text_of(desk.get("/"))
    assert "League · 1 player" in page and "In play: season 1, turn 1." in page
    assert "cut short" in page and page.count("A conflicted copy") == 1
    assert 'href="/c/Torn/files"' in page
    (link,) = re.findall(r'href="(/c/Conflict/compare[^"]*)"', page)
    assert "The copies are the same up to entry 1." in desk.get(link).text


def save_rules(desk, text, shown=None):
    version = sha256(shown or Path("club.toml").read_bytes()).hexdigest()
    return text_of(desk.post("/rules/club.toml", text=text, version=version))


def test_a_rules_file_is_made_from_an_example_and_never_over_another(desk):
    assert "The saved file has no errors." in desk.post("/rules", example="gang-turf", name="club").text
    assert "already exists" in desk.post("/rules", example="cup", name="club", back="/rules").text
    assert "can't be a file's name" in text_of(
        desk.post("/rules", example="cup", name="../club", back="/rules")
    )
    assert Path("club.toml").read_text("utf-8") == SHIPPED["gang-turf"].read_text("utf-8")
    assert 'value="club.toml" required data-map' in desk.get("/new").text


@pytest.mark.parametrize("line", ["wims = 2", "wins = = 2"])
def test_a_rules_file_is_saved_with_its_error_which_stands_beside_its_line(desk, line):
    desk.post("/rules", example="league", name="club")
    page = save_rules(desk, f'extends = "league"\r\n\r\n[score]\r\n{line}\r\n')
    assert re.findall(r'id="line-(\d+)" class="faulty"><p class="error">club.toml', page) == ["4"]
    assert Path("club.toml").read_bytes() == f'extends = "league"\n\n[score]\n{line}\n'.encode()
    assert not Path("club-kept.toml").exists()


def test_saving_keeps_a_version_that_was_written_meanwhile(desk):
    Path("club.toml").write_text('extends = "cup"')
    page = save_rules(desk, 'extends = "swiss"', shown=b'extends = "league"')
    assert "kept as club-kept.toml" in page
    assert Path("club.toml").read_text() == 'extends = "swiss"'
    assert Path("club-kept.toml").read_text() == 'extends = "cup"'


def test_a_file_is_previewed_and_applied_without_changing_the_language(desk):
    desk.post("/new", name="Cup", rules="league", language="ru")
    Path("club.toml").write_text('extends = "league"\n[score]\nwins = 2\n')
    page = desk.get("/c/Cup/rules?file=club.toml").text
    assert "<pre>score.wins=2</pre>" in page
    assert "Суммы очков будут пересчитаны" in page
    assert 'name="name" value="club-2"' in page
    desk.post(
        "/c/Cup/record",
        dict(re.findall(r'name="(line|--set)" value="((?:change|lang)[^"]*)"', page)) | {"--reason": "vote"},
    )
    rules = state_of("Cup").rules
    assert (rules.score["wins"], rules.language) == (2, "ru")


def click_tile(tab, tile):
    tab.wait_for_load_state()
    rank = state_of("War").land.board.ranks[tile]
    box = tab.locator(f'.tiles use[data-tile="{rank}"]').bounding_box()
    with tab.expect_navigation():
        tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_map_campaign_is_started_from_an_empty_folder(tab, campaign):
    tab.get_by_label("Its name").fill("War")
    tab.get_by_label("The players, one a line").fill("1. Red\n2. Blue\n3. red")
    tab.check("[value=empires]")
    tab.select_option("[name=map]", "size")
    tab.get_by_label("Columns by rows").fill("7x5")
    tab.get_by_role("button", name="Start").click()
    tab.get_by_text("red is on the list twice.").wait_for()
    tab.wait_for_load_state()
    tab.get_by_label("The players, one a line").fill('1. Red\n2. "Sea" <Elves>')
    tab.get_by_role("button", name="Start").click()
    tab.get_by_text("Click their capital.").wait_for()
    for tile in ("B2", "B1", "B3", "F4"):
        click_tile(tab, tile)
    tab.get_by_role("button", name="Build nothing more").click()
    tab.get_by_text("Everybody has joined").wait_for()
    campaign("new War --rules empires --size 7x5 --file typed.campaign")
    campaign("join Red --capital B2 --mine B1 --fortress B3 --file typed.campaign")
    campaign("""join '"Sea" <Elves>' --capital F4 --file typed.campaign""")
    assert played("War") == played("typed")


def mark_region(tab, name, x):
    tab.locator("#stage").click(position={"x": x, "y": 300})
    tab.fill("#namer", name)
    tab.keyboard.press("Enter")


def test_a_picture_is_marked_up_and_mended_without_leaving_the_desk(tab):
    Image.new("RGB", (600, 400), "tan").save("isle.png")
    tab.get_by_label("Its name").fill("War")
    tab.get_by_label("The players, one a line").fill("Red\nBlue")
    tab.check("[value=territories]")
    tab.select_option("[name=map]", "draw")
    with tab.expect_navigation():
        tab.get_by_role("button", name="Start").click()
    tab.set_input_files("#file", "isle.png")
    mark_region(tab, "Fen", 250)
    mark_region(tab, "Moor", 450)
    tab.click("#save")
    tab.get_by_role("button", name="Start the campaign on this map").click()
    tab.get_by_text("Still to join: Blue.").wait_for()
    click_tile(tab, "Moor")
    tab.get_by_role("link", name="Rules").click()
    tab.get_by_role("link", name="Mend the map").click()
    mark_region(tab, "Crag", 650)
    tab.click("#save")
    tab.fill("[name=--reason]", "explored")
    with tab.expect_navigation():
        tab.get_by_role("button", name="Change the campaign's map").click()
    state = state_of("War")
    assert list(state.land.board.terrain) == ["Fen", "Moor", "Crag"]
    assert state.name(state.land.owner("Moor")) == "Red"


def test_next_years_campaign_is_started_as_on_the_command_line(desk, campaign):
    for line in ("new Cup --rules league", "join Red Blue", "gain Red 3 points", "finish --winner Red"):
        campaign(line)
    assert all("/c/Cup/next-year" in desk.get(page).text for page in ("/", "/c/Cup/"))
    assert 'value="tracks"' in desk.get("/c/Cup/next-year").text
    assert desk.post("/c/Cup/next-year", argument="Cup").request.path == "/c/Cup/next-year"
    page = desk.post("/c/Cup/next-year", {"argument": "Spring", "--keep": "tracks"})
    assert page.request.path == "/c/Spring/" and "A kept track scores" in page.text
    campaign("new Spring --from Cup.campaign --keep tracks --file typed.campaign")
    assert played("Spring") == played("typed")


@pytest.mark.parametrize("rules", ["monastery", "secret-war"])
def test_a_start_on_our_own_rules_is_told_without_flags_or_settings(desk, rules):
    page = text_of(desk.post("/new", name="Club", players="Red\nBlue", rules=rules))
    assert "our own defaults" in page and "give --map" not in page and "tracks.qi" not in page


def test_a_secret_war_is_listed_as_one(desk, campaign):
    campaign("new War --size 6x5 --set empires.secret=true")
    assert "Secret war · " in text_of(desk.get("/"))
