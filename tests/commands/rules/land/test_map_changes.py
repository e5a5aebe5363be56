"""L6: a running campaign's map is mended, and nothing is lost."""

import random
from pathlib import Path

import pytest
from msgspec import structs
from PIL import Image

from commands.app.disputes import explain
from commands.app.enquiries import LogFilter, entry_versions, matching
from commands.app.rejudging import drift
from commands.files.exporting.formats import Wanted
from commands.files.play.side_files import _map_table
from ledger.boards.board import Board
from projections.state.campaign import State
from projections.state.moments import locate
from projections.views import queries
from projections.views.core.diff import diff
from projections.views.core.lines import quote
from projections.views.reports.gathering import gather
from tests.support.random_campaigns import GAMES
from tests.support.simulator import Simulation, check_play_file
from tests.support.table import Table

OLD = "region,neighbours\nKeep,Fen\nFen,Moor\nMoor,Vale\nVale,Tower\nTower,\nReef,Moor\n"
NEW = (
    'region,terrain,neighbours,tags\nKeep,plains,Meadow,\nMeadow,plains,"Moor, Isle",\n'
    "Moor,hills,Vale,\nVale,plains,Tower,\nTower,plains,,old\nIsle,plains,,\n"
)
ARMIES = """new Mend --map old.csv --set empires.armies=2 --set empires.movement=1 --set empires.by_post=true
join Red --capital Keep
join Blue --capital Tower
place Red Keep Fen
place Blue Vale Tower
move Blue 1 Moor"""
STAKES = "new Mend --rules territories --map old.csv\njoin Red --tile Fen\njoin Blue --tile Tower"
MEND = "change-map new.csv --rename Fen=Meadow --reason drained"
RENAME = "change-map --rename Fen=Meadow --reason drained"


@pytest.fixture(autouse=True)
def maps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("old.csv", OLD)
    write("new.csv", NEW)


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def tile(table, name, at=None):
    return next(each for each in table.views(at)["map"]["tiles"] if each["tile"] == name)


def why(table, *subject):
    return explain(locate(table.history), table.state, *subject)


def test_l6_the_answer_lists_every_change():
    assert Table(ARMIES).says(MEND) == (
        "The referee edits the map: drained. Taken off the map: Reef. Renamed: Fen → Meadow. "
        "New on the map: Isle (plains). New borders: Meadow – Isle. Terrain: Moor (plains → hills). "
        "Tags: Tower (nothing → old)."
    )


def test_l6_a_renamed_region_keeps_its_owner_armies_and_marks_and_the_past_stays():
    table = Table(ARMIES).play(f"mark Flooded --tile Fen\n{MEND}")
    assert (table.land("Red"), table.armies("Red")) == ({"Keep", "Meadow"}, {1: "Keep", 2: "Meadow"})
    assert tile(table, "Meadow")["marks"] == ["Flooded"]
    assert (tile(table, "Fen", at=6)["owner"], tile(table, "Moor", at=6)["terrain"]) == ("Red", "plains")
    assert table.play("undo").views() == table.views(at=7)


def test_l6_the_old_name_finds_the_region_and_stays_a_tag():
    table = Table(ARMIES.replace("Mend", 'Mend --set "counts.fens=tiles(Fen)" --set score.fens=10'))
    before = table.totals
    table.play(f"{MEND}\nchange-map --rename Meadow=Lea --reason mown\nmove Red 1 Fen")
    assert (table.armies("Red")[1], table.totals) == ("Lea", before) and before["Red"] > 10


def test_l6_a_chat_order_may_use_the_old_name(campaign):
    Table(ARMIES).play(MEND).save(Path("mend.campaign"))
    write("chat.txt", "Red: !move 1 Fen\n")
    assert "Keep to Meadow" in campaign("import chat chat.txt").out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new.csv", ["Fen (it belongs to Red)", "--rename Fen=NEW"]),
        ("no-moor.csv", ["Moor (an army of Blue stands there)"]),
        ("flood.csv", ["Keep can't become sea"]),
        ("hexes.csv", ["of regions, and the file has hexes"]),
        ("new.csv --rename Fen=Medow", ["no region called", "Meadow"]),
        ("--rename Fen=moor", ["Two regions"]),
        ("--rename Bog=Meadow", ["no region called"]),
    ],
)
def test_l6_a_change_that_would_lose_something_is_refused(line, words):
    write("no-moor.csv", OLD.replace("Moor,Vale\n", "").replace("Moor", "Vale"))
    write("flood.csv", NEW.replace("Meadow", "Fen").replace("Keep,plains", "Keep,sea"))
    write("hexes.csv", "tile,terrain\nA1,plains\nA2,plains\n")
    Table(ARMIES).refuses(f"change-map {line} --reason x", *words)


@pytest.mark.parametrize("name", ["=1+1", "E = mc2"])
def test_l6_a_name_may_hold_an_equals_sign(name):
    table = Table(STAKES).play(f"change-map --rename 'Fen={name}' --reason x")
    assert table.land("Red") == {name}
    assert table.play(f"change-map --rename '{name}=a=b' --reason x").land("Red") == {"a=b"}


def test_l6_a_change_of_nothing_is_refused():
    Table(ARMIES).refuses("change-map old.csv --reason x", "change nothing", status=2)


def test_l6_a_stake_cannot_go_and_follows_a_rename():
    table = Table(STAKES).play("challenge Red Blue --tile Reef")
    table.refuses(MEND, "Reef (it is at stake in a game)")
    table.play("change-map --rename Reef=Atoll --reason x\nbattle Red Blue --winner Blue")
    assert table.land("Blue") == {"Tower", "Atoll"}
    assert [row.tile for row in gather(locate(table.history)).battles] == ["Atoll"]


def test_l6_terrain_from_set_tile_stands_unless_the_file_changes_it():
    table = Table(ARMIES).play(
        "set-tile Vale --terrain forest --reason x\nset-tile Moor --terrain marsh --reason x"
    )
    table.play(MEND)
    assert (tile(table, "Vale")["terrain"], tile(table, "Moor")["terrain"]) == ("forest", "hills")


def test_l6_terrain_from_set_tile_is_mentioned_only_where_a_file_has_another():
    given = f"{ARMIES}\nset-tile Vale --terrain forest --reason x"
    assert "Terrain from an earlier edit stands: Vale (forest)." in Table(given).says(MEND)
    table = Table(given)
    assert "Terrain" not in table.says(RENAME)
    assert tile(table, "Vale")["terrain"] == "forest"


def test_l6_show_gives_the_picture_of_a_change_as_a_blank():
    Image.new("RGB", (200, 200), "tan").save("tan.png")
    anchors = "--hex A1=50,50 --hex B2=130,150"
    table = Table(f"new Hexes --size 2x2\nchange-map --picture tan.png {anchors} --reason x")
    _, (version,) = entry_versions(table.history, 2)
    assert version.line == f"change-map --reason x --picture ___ {anchors}"


def test_l6_a_hex_map_grows_and_keeps_its_layout():
    write("hexes.csv", "tile,terrain\nA1,plains\nA2,plains\nB1,plains\nB2,plains\nC1,forest\n")
    table = Table("new Hexes --size 2x2 --layout pointy-odd\nchange-map hexes.csv --reason x")
    assert (table.state.land.board.layout, tile(table, "C1")["terrain"]) == ("pointy-odd", "forest")
    check_play_file(table)


def test_l6_each_map_keeps_its_picture_and_a_page_holds_each_once():
    for name in ("tan", "blue"):
        Image.new("RGB", (200, 200), name).save(f"{name}.png")
    write("less.csv", "tile,terrain\nA1,plains\nA2,plains\nB1,plains\n")
    table = Table("new Hexes --rules territories --size 2x2 --picture tan.png --hex A1=50,50 --hex B2=130,150")
    table.play("end-turn\nchange-map less.csv --reason x\nend-turn\nchange-map --picture blue.png --reason x")
    first, kept, last = gather(locate(table.history)).pictures
    assert first == kept != last
    table.campaign.export(Path("page.html"), Wanted())
    assert Path("page.html").read_text(encoding="utf-8").count("<image ") == 2


def test_l6_why_and_the_log_follow_regions_that_swap_names():
    table = Table(STAKES).play(
        "mark Wet --tile Fen\nchange-map --rename Fen=Tower --rename Tower=Fen --reason x"
    )
    assert [cause.narrated.number for cause in why(table, "Tower").causes] == [2]
    assert why(table, "Tower").answer.endswith("It used to be called Fen.")
    assert [cause.narrated.number for cause in why(table, "Tower", "Wet").causes] == [4]
    found = matching(locate(table.history), LogFilter(None, "Tower", None, None, None))
    assert [each.number for each in found] == [2, 4, 5]


def test_l6_diff_tells_a_rename_as_no_change_of_owner():
    before = Table(STAKES).state
    changes = diff(before, Table(STAKES).play(RENAME).state)["tiles"]
    assert [structs.astuple(each) for each in changes] == [("Meadow name", "Fen", "Meadow")]


@pytest.mark.parametrize(
    ("how", "name"), [("--void", "Fen"), ('"change-map --rename Fen=Lea --reason x"', "Lea")]
)
def test_l6_later_orders_and_their_rolls_follow_a_corrected_rename(how, name):
    table = Table(ARMIES).play(f"set-tile Fen --building mine --reason x\n{RENAME}\nmove Red 1 Meadow")
    table.play("hold Red\nhold Blue\nroll-mines Red --dice 4")
    pools = queries.pools_view(table.state)
    table.play(f"correct 8 {how} --reason x")
    assert (table.armies("Red"), queries.pools_view(table.state)) == ({1: name, 2: name}, pools)
    assert any(each["gained"] for each in pools)


def test_l6_a_battle_of_banners_keeps_its_result_when_its_region_was_renamed_earlier():
    table = Table(ARMIES.replace("Mend", "Mend --set empires.banners=true"))
    table.play("move Red 2 Moor\nhold Red\nhold Blue\nbattle Red Blue --winner Blue")
    table.play('correct 3 --add "change-map --rename Moor=Heath --reason x" --reason spelling')
    assert table.tile("Heath")[0] == "Blue"


def test_l6_a_correction_before_the_rename_may_use_either_name():
    table = Table(STAKES).play(RENAME).play("correct 2 'join Red --tile Reef' --reason x")
    table.play("correct 3 'join Blue --tile Meadow' --reason x")
    assert (table.land("Red"), table.land("Blue")) == ({"Reef"}, {"Meadow"})


def test_l6_a_correction_that_gives_a_removed_tile_an_owner_is_a_conflict():
    Table(STAKES).play(MEND).refuses("correct 3 'join Blue --tile Reef' --reason x", "Entry 4", "Reef")


def test_l6_a_change_made_in_another_copy_is_merged(campaign):
    Table(STAKES).play("note here").save(Path("mend.campaign"))
    Path("other").mkdir()
    Path("other/x.db").write_bytes(Path("mend.campaign").read_bytes())
    campaign(f"{MEND} --file other/x.db")
    campaign("set-tile Fen --owner Blue --reason x")
    campaign("compare other/x.db --out merge.play")
    campaign("record merge.play")
    assert "Blue holds Meadow" in campaign("why Meadow").out


def redrawn(chance, board):
    """Take some tiles away. Among regions, add one too, and shuffle them."""
    tiles = [each for each in board.terrain if chance.random() < 0.93]
    if board.hex_layout:
        return Board(board.layout, {each: board.terrain[each] for each in tiles} | {"G1": "forest"})
    new = f"Isle {chance.randint(1, 3)}"
    borders = {each: tuple(near for near in board.neighbours(each) if near in tiles) for each in tiles}
    borders[new] = () if board.is_deck else (tiles[0],)
    order = chance.sample([*borders], len(borders))
    return Board("regions", {each: board.terrain.get(each, "plains") for each in order}, borders=borders)


@pytest.mark.parametrize("game", ["regions", "territories", "empires"])
def test_l6_a_random_campaign_whose_map_keeps_changing_replays_and_can_be_read(game, tmp_path):
    check_changing_map(GAMES.index(game), tmp_path)


def check_changing_map(seed, folder):
    simulation, chance = Simulation(seed).play(10), random.Random(seed)
    table = simulation.table
    for _ in range(12):
        write(folder / "next.csv", _map_table(redrawn(chance, table.state.land.board)))
        simulation.attempt(f"change-map '{folder / 'next.csv'}' --reason survey")
        simulation.play_on(8)
    assert simulation.tally["change-map"]
    assert drift(State(), list(table.history.steps())) == {}
    check_play_file(table)
    for name in ("page.html", "map.svg", "report.md", "tables.xlsx"):
        table.campaign.export(folder / name, Wanted())


@pytest.mark.parametrize("game", ["regions", "territories"])
def test_l6_renaming_every_region_from_the_start_changes_no_result(game):
    check_renaming_from_the_start(GAMES.index(game))


def check_renaming_from_the_start(seed):
    table = Simulation(seed, checked=False).play(150, corrections=False).table
    if (first := State().fold(table.history.steps(0, 1)).land.board).hex_layout:
        return

    def results():
        land = table.state.land
        owners = {land.identities.of(each): owner for each, owner in land.owners.items()}
        return owners, table.score, queries.pools_view(table.state)

    before = results()
    renames = " ".join(f"--rename {quote(f'{each}={each} II')}" for each in first.terrain)
    table.play(f"correct 1 --add {quote(f'change-map {renames} --reason x')} --reason spelling")
    assert results() == before


def warnings(table, line):
    table.inputs.remarks.clear()
    return " ".join(table.play(line).inputs.remarks)


def test_l6_diff_lists_no_army_or_mark_on_a_renamed_region():
    table = Table(ARMIES).play("mark Flooded --tile Fen")
    before = State().fold(table.history.facts(0, table.entries))
    changes = diff(before, table.play(RENAME).state)
    assert [each.subject for part in changes.values() for each in part] == ["Meadow name"]


def test_l6_why_knows_todays_name_at_a_point_before_the_rename():
    moment = locate(Table(STAKES).play(RENAME).history, "3")
    assert explain(moment, moment.state(), "Meadow").answer == "Red holds Fen."


def test_l6_giving_a_region_the_former_name_of_another_is_warned_of():
    table = Table(STAKES).play(RENAME)
    assert "Fen now finds another region" in warnings(table, "change-map --rename Moor=Fen --reason x")
    assert warnings(table, "change-map --rename Vale=Dale --reason x") == ""


@pytest.mark.parametrize(
    ("line", "is_warned"),
    [
        ("picture large.png", True),
        ("change-map --picture large.png --reason x", True),
        ("change-map far.csv --picture large.png --reason x", False),
        ("picture small.png", False),
    ],
)
def test_l6_regions_that_keep_their_pixels_on_a_picture_of_another_size_are_warned_of(line, is_warned):
    Image.new("RGB", (100, 100)).save("small.png")
    Image.new("RGB", (200, 200)).save("large.png")
    write("near.csv", "region,x,y\nFen,20,20\nMoor,80,80\n")
    write("far.csv", "region,x,y\nFen,40,40\nMoor,160,160\n")
    table = Table("new Mend --rules territories --map near.csv --picture small.png")
    assert ("may not line up" in warnings(table, line)) == is_warned


@pytest.mark.parametrize(("later", "is_warned"), [(MEND, True), (RENAME, False)])
@pytest.mark.parametrize(
    "how", ['1 "new Mend --rules territories --map more.csv"', '2 --add "change-map more.csv --reason x"']
)
def test_l6_a_corrected_map_that_a_later_file_replaces_is_warned_of(how, later, is_warned):
    write("more.csv", OLD + "Gorge,Keep\n")
    table = Table(STAKES).play(later)
    assert ("Entry 4 gives the whole map again" in warnings(table, f"correct {how} --reason x")) == is_warned
    assert ("Gorge" in table.state.land.board.terrain) != is_warned


def test_l6_a_respelling_in_entry_1_points_to_a_rename_though_the_map_was_changed_since():
    write("respelt.csv", OLD.replace("Tower", "Towers"))
    line = 'correct 1 "new Mend --rules territories --map respelt.csv" --reason x'
    Table(STAKES).play(MEND).refuses(line, "PLAYERS (Blue)", "change-map FILE --rename")


@pytest.mark.parametrize(
    ("options", "hint"), [("--picture none", "campaign picture none"), ("--hex A1=1,1", "Name its file again")]
)
def test_l6_a_change_of_the_picture_alone_says_how_it_is_done(options, hint):
    Table(STAKES).refuses(f"change-map {options} --reason x", hint, status=2)
