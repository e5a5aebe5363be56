"""The page of `draw-map` in real Chromium, on the map of a campaign that is under way."""

import json
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from commands.app.campaign import Campaign
from projections.state.land.picture import picture_at
from tests.projections.output.test_map_editor import near, paint, referee  # noqa: F401

FEN, KEEP, BAY = (200, 200), (500, 200), (800, 500)
ISLE = """region,terrain,neighbours,tags,x,y,outline
Fen,marsh,Keep,ruin,200,200,(100 100; 300 100; 300 300; 100 300)
Keep,,Bay,,500,200,
Bay,sea,,,800,500,
"""


def ledger():
    return Campaign(Path("Isle.campaign"))


@pytest.fixture
def mend(referee, campaign):  # noqa: F811
    """Play some lines, and open the page on the map that they leave."""

    def opened(*lines):
        Path("isle.csv").write_text(ISLE)
        paint("isle.png")
        for line in (*lines, "draw-map"):
            campaign(line)
        referee.page.reload()
        expect(referee.page.locator("#origin")).to_contain_text("The map of Isle")
        return referee

    return opened


@pytest.fixture
def apply(referee, campaign):  # noqa: F811
    """Save the map, and run the line that the page gives."""

    def run(status=0):
        referee.save()
        line = referee.page.text_content("#command").removeprefix("campaign ")
        referee.press("Back to the map")
        return campaign(line, status=status)

    return run


def test_a_renamed_region_keeps_its_owner_through_several_saves_of_one_page(mend, apply):
    hand = mend(
        "new Isle --rules territories --map isle.csv --picture isle.png",
        "join Red --tile Fen",
        "join Blue --tile Keep",
        "set-tile Fen --terrain desert --reason drought",
    )
    picture = picture_at(ledger().history)
    assert hand.problems() == [] and "would change nothing" in apply(status=2).err

    hand.place("Keep", FEN)
    hand.place("Fen", KEEP)
    hand.place("Cape", (900, 100))
    assert "Fen → Keep, Keep → Fen" in apply().out
    hand.place("</script>Point", (900, 100))
    assert "Renamed: Cape → </script>Point." in apply().out

    state = ledger().state
    assert {tile: state.name(owner) for tile, owner in state.land.owners.items()} == {
        "Keep": "Red",
        "Fen": "Blue",
    }
    assert (state.land.board.terrain["Keep"], state.land.drawn.terrain["Keep"]) == ("desert", "marsh")
    assert picture_at(ledger().history) == picture
    assert "</script>Point" in mend().page.text_content("#marks")


def test_another_picture_keeps_the_regions_and_can_be_taken_back(mend, apply):
    hand = mend("new Isle --map isle.csv --picture isle.png")
    Image.open("isle.png").resize((560, 380)).save("small.png")
    hand.page.set_input_files("#other-picture", "small.png")
    expect(hand.page.locator("#picture")).to_have_attribute("width", "560")
    apply()
    board = ledger().state.land.board
    assert board.points == {"Fen": (100, 100), "Keep": (250, 100), "Bay": (400, 250)}
    assert board.outlines["Fen"][2] == (150, 150) and board.neighbours("Keep") == ["Fen", "Bay"]
    assert picture_at(ledger().history).size == (560, 380)

    hand.press("Undo")
    apply()
    assert (picture_at(ledger().history).size, ledger().state.land.board.points["Fen"]) == ((1120, 760), FEN)


@pytest.mark.parametrize("size", [(560, 380), (1120, 760)])
def test_an_older_save_warns_that_the_picture_has_changed_and_can_bring_its_own_back(
    mend, apply, campaign, size
):
    hand = mend("new Isle --map isle.csv --picture isle.png")
    first = picture_at(ledger().history)
    hand.place("Cape", (900, 100))
    Path("older.json").write_bytes(hand.save().read_bytes())
    hand.press("Back to the map")
    assert "earlier picture" not in str(campaign("change-map older.json --reason cape"))
    hand.place("Point", (700, 100))
    Image.new("RGB", size, "green").save("green.png")
    shown = hand.page.get_attribute("#picture", "href")
    hand.page.set_input_files("#other-picture", "green.png")
    expect(hand.page.locator("#picture")).not_to_have_attribute("href", shown)
    assert "earlier picture" not in str(apply())
    assert picture_at(ledger().history) != first

    assert "drawn on an earlier picture" in str(campaign("change-map older.json --reason back"))
    campaign("undo")
    assert "line up" not in str(campaign("change-map older.json --picture older.json --reason back"))
    assert (picture_at(ledger().history).size, ledger().state.land.board.points["Fen"]) == (first.size, FEN)
    assert picture_at(ledger().history).data == first.data


def test_corners_are_inserted_and_removed_and_escape_cancels_each_kind_of_edit(mend, apply):
    hand = mend("new Isle --map isle.csv --picture isle.png")
    keys, mouse = hand.page.keyboard, hand.page.mouse
    hand.click(KEEP)
    keys.insert_text("Typo")
    keys.press("Escape")
    hand.page.locator("#tags").press_sequentially("port")
    keys.press("Escape")
    mouse.move(*hand.spot(BAY))
    mouse.down()
    mouse.move(*hand.spot((900, 600)), steps=2)
    keys.press("Escape")
    mouse.up()
    hand.press("Outline")
    hand.click(FEN, (100, 200))
    expect(hand.page.locator("#saved")).to_have_text("Not saved")
    keys.press("Escape")
    expect(hand.page.locator("#saved")).to_have_text("")

    hand.click(FEN, (200, 90), (100, 300))
    keys.press("Delete")
    assert "Drawn in another place or shape: Fen." in apply().out
    assert list(ledger().state.land.board.outlines["Fen"]) == [
        (100, 100),
        near((200, 90)),
        (300, 100),
        (300, 300),
    ]


def test_hexes_keep_their_names_and_tags_and_the_sea_is_marked(mend, apply):
    Path("hexes.csv").write_text(
        "tile,terrain,name,tags\nB2,forest,Oakham,port\nB3,plains,,\nC2,sea,,\nD3,hills,,"
    )
    hand = mend(
        "new Isle --map hexes.csv --picture isle.png --hex B2=200,200 --hex D3=500,373", "join Red --capital B2"
    )
    page, before = hand.page, ledger().state.land.board
    legend = ["forest (1)", "hills (1)", "plains (1)", "sea (1, impassable)"]
    assert page.locator("#legend li").all_inner_texts() == legend
    assert page.get_attribute("#marks .impassable", "d").count("Z") == 1

    hand.press("Paint")
    hand.press("sea")
    hand.click((200, 200))
    assert hand.problems() == ["B2 can't be impassable: it belongs to Red."]
    assert "impassable" in apply(status=1).err
    hand.press("Undo")
    hand.click((500, 200))
    assert "New on the map: D2 (sea)." in apply().out
    after = ledger().state.land.board
    assert after.terrain == before.terrain | {"D2": "sea"}
    assert (after.layout, after.labels, after.tags) == (before.layout, {"B2": "Oakham"}, {"B2": ("port",)})


@pytest.mark.parametrize("new", ["new Isle --size 3x2 --layout pointy-odd", "new Isle --map bare.csv"])
def test_a_map_with_no_picture_or_positions_comes_back_as_it_was(mend, apply, new):
    Path("bare.csv").write_text("region,neighbours\nFen,Keep\nKeep,Bay\nBay,")
    assert mend(new).problems() == []
    assert "would change nothing" in apply(status=2).err


def dot(name, **more):
    return {"name": name, "at": [10, 10], "terrain": "", "tags": [], "outline": []} | more


def test_the_page_refuses_and_warns_where_new_does(referee, campaign):  # noqa: F811
    referee.open(paint())
    blank = json.loads(referee.save().read_text())
    referee.press("Back to the map")
    grid = blank["grid"] | {"columns": 2, "rows": 1, "anchors": ["A1", "B1"], "centres": [[50, 50], [99, 80]]}
    pairs = [
        *[
            ("Fen", other)
            for other in ("Keep", "FEN", " fen ", "Ｆen", "F\xaden", "", "\u200b", "-Keep", "—Keep")
        ],
        *[("Fen", other) for other in ("K" * 100, "K" * 101, "Ke\x07ep", "Ke\u202eep", "Ke\tep")],
        *[
            ("Straße", "STRASSE"),
            ("Crow's", "Crow’s"),
            ("Ёлки", "Елки"),
            ("Café", "Cafe\u0301"),
            ("Kır", "Kir"),
        ],
    ]
    details = [
        *[{"terrain": "-"}, {"terrain": "Sea"}, {"tags": ["-port"]}, {"tags": ["p" * 101]}],
        *[{"at": [1121, 5]}, {"at": [1120, 760]}, {"outline": [[1, 1], [2, 2]]}],
    ]
    maps = [
        *({"regions": [dot(first), dot(second)], "borders": [[0, 1]]} for first, second in pairs),
        *({"regions": [dot("Fen"), dot("Keep", **more)], "borders": [[0, 1]]} for more in details),
        *({"regions": [*map(dot, "ABCD")], "borders": each} for each in ([], [[0, 1]], [[0, 1], [2, 3]])),
        {"regions": []},
        *(
            {"kind": "hexes", "grid": grid | more}
            for more in (
                {},
                {"centres": []},
                {"erased": ["A1"]},
                {"terrain": {"A1": "-x"}},
                {"tags": {"A1": ["-x"]}},
                {"centres": [[50, 50], [2000, 80]]},
            )
        ),
    ]
    verdicts = set()
    for number, fields in enumerate(maps):
        name = f"case{number}.json"
        Path(name).write_text(json.dumps(blank | fields))
        referee.page.evaluate("document.getElementById('summary').textContent = ''")
        referee.open(name)
        referee.page.wait_for_function("() => document.getElementById('summary').textContent")
        has_fault = referee.page.locator("#problems .fault").count()
        in_page = "refused" if has_fault else "warned" if referee.problems() else "clean"
        answer = campaign(f"new Trial --map {name} --dry-run", status=None)
        is_warned = any(word in answer.out + answer.err for word in ("Warning:", "Passed over"))
        assert in_page == ("refused" if answer.status else "warned" if is_warned else "clean"), fields
        verdicts.add(in_page)
    assert verdicts == {"refused", "warned", "clean"}
