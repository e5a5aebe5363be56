"""The page of `draw-map` in real Chromium, from a picture to a campaign."""

import io
import math
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from commands.files.maps.markup import read_markup
from commands.files.text import InputFiles

NAMES = [
    "Ashford",
    "Crow's Pass",
    "Dun Moor",
    "Elder Wood",
    "Frostgate",
    "Gull Bay",
    "High Fell",
    "Ironhold",
    "Juniper Vale",
    "Kingsmere",
    "Long Marsh",
    "Mill Town",
    "Northwatch",
    "Old Quarry",
    "Pale Sands",
    "Red Cliffs",
    "Salt Flats",
    "Чёрный лес",
    "Westport",
    "<b>Yew</b>",
]
# Laid like bricks, in four rows of five.
MIDDLES = [(110 + 200 * (count % 5) + 100 * (count // 5 % 2), 110 + 180 * (count // 5)) for count in range(20)]
SEA = (60, 110, 160)


def paint(name="our island.png"):
    image = Image.new("RGB", (1120, 760), SEA)
    for count, (x, y) in enumerate(MIDDLES):
        fill = (120 + count * 37 % 110, 140 + count * 53 % 90, 100)
        ImageDraw.Draw(image).rectangle((x - 100, y - 90, x + 100, y + 90), fill, "black", 2)
    image.save(name)
    return name


class Referee:
    """Works the page, and gives points in the picture's pixels."""

    def __init__(self, page):
        self.page = page

    def open(self, name):
        self.page.set_input_files("#file", name)
        self.page.wait_for_selector("#stage")

    def spot(self, point):
        script = "(stage, at) => new DOMPoint(...at).matrixTransform(stage.getScreenCTM()).toJSON()"
        found = self.page.eval_on_selector("#stage", script, list(point))
        return found["x"], found["y"]

    def click(self, *points):
        for point in points:
            self.page.mouse.click(*self.spot(point))

    def drag(self, start, end):
        start, end = self.spot(start), self.spot(end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).dispatch_event("click")

    def place(self, name, point):
        self.click(point)
        self.page.keyboard.insert_text(name)
        self.page.keyboard.press("Enter")

    def problems(self):
        return self.page.locator("#problems li").all_inner_texts()

    def save(self):
        with self.page.expect_download() as download:
            self.press("Save the map")
        path = Path(download.value.suggested_filename)
        download.value.save_as(path)
        return path


@pytest.fixture
def referee(browser, campaign):
    """The page may log nothing, and ask for no other file."""
    campaign("draw-map")
    address, trouble = Path("draw-map.html").resolve().as_uri(), []
    with browser.new_context(offline=True, has_touch=True) as context:
        page = context.new_page()
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or trouble.append(sent.url))
        page.goto(address)
        yield Referee(page)
    assert trouble == []


def near(point):
    return pytest.approx(point, abs=2)


def test_twenty_regions_go_from_a_picture_to_a_posted_map(referee, campaign):
    referee.open(paint())
    for name, middle in zip(NAMES, MIDDLES, strict=True):
        referee.place(name, middle)
    referee.press("Join")
    referee.press("Suggest borders")
    referee.click((110, 290), (1010, 470))  # two of them cross a bay
    assert referee.problems() == [] and "<b>Yew</b>" in referee.page.text_content("#marks")
    path = referee.save()
    campaign(referee.page.inner_text("#command").removeprefix("campaign "))
    campaign("export map.png")

    board, _ = read_markup(path, InputFiles())
    middles = dict(zip(NAMES, MIDDLES, strict=True))
    assert list(board.points.items()) == [(name, near(middle)) for name, middle in middles.items()]
    for name, middle in middles.items():
        touching = [other for other in NAMES if 0 < math.dist(middle, middles[other]) < 210]
        assert board.neighbours(name) == touching
    posted = Image.open("map.png").convert("RGB")
    colours = posted.getcolors(posted.width * posted.height)
    assert sum(count for count, colour in colours if math.dist(colour, SEA) < 40) > 10_000


def test_regions_are_edited_undone_and_opened_again(referee):
    page = referee.page
    referee.open(paint())
    for name, middle in zip(("Ford", "ford", "", "Keep"), MIDDLES, strict=False):
        referee.place(name, middle)
    page.fill("#terrain", "Hills")
    page.locator("#tags").press_sequentially("port, ruin")
    referee.drag(MIDDLES[3], (700, 300))
    referee.press("Outline")
    referee.click((700, 300), (600, 200), (800, 200), (700, 400), (600, 200))
    referee.press("Join")
    referee.click(MIDDLES[0], (700, 300), MIDDLES[0], MIDDLES[1], (260, 110))
    twice, nameless = "Two regions are called ford.", "A region has no name."
    assert referee.problems() == [twice, nameless, "ford has no neighbour."]
    referee.press(nameless)
    page.keyboard.press("Escape")
    referee.press(twice)
    referee.press("Delete this region")
    page.keyboard.press("Control+z")
    assert twice in referee.problems()
    referee.press("Redo")
    first = referee.save().rename("first.json")

    page.reload()
    referee.open(first)
    assert referee.save().read_bytes() == first.read_bytes()
    board, _ = read_markup(first, InputFiles())
    assert board.terrain == {"Ford": "plains", "Keep": "hills"} and board.neighbours("Ford") == ["Keep"]
    assert board.tags == {"Keep": ("port", "ruin")} and board.points["Keep"] == near((700, 300))
    assert list(board.outlines["Keep"]) == [near((600, 200)), near((800, 200)), near((700, 400))]


def test_hexes_are_lined_up_painted_and_erased(referee, campaign):
    def centre(column, row):
        return 100 * column + 50 * (row % 2 == 0), 86.6 * row

    page = referee.page
    referee.open(paint())
    page.select_option("#kind", "hexes")
    page.select_option("#layout", "pointy-even")
    page.fill("#columns", "6")
    page.fill("#rows", "4")
    referee.click(centre(1, 1), centre(6, 4))
    referee.press("Paint")
    referee.drag(centre(1, 3), centre(6, 3))
    referee.press("Undo")
    referee.press("sea")
    referee.drag(centre(2, 2), centre(5, 2))
    referee.press("Erase")
    page.touchscreen.tap(*referee.spot(centre(1, 1)))
    expect(page.locator("#summary")).to_have_text("23 hexes")
    board, picture = read_markup(referee.save(), InputFiles())
    painted = {tile: terrain for tile, terrain in board.terrain.items() if terrain != "plains"}
    assert painted == dict.fromkeys(("B2", "C2", "D2", "E2"), "sea")
    assert dict(picture.anchors) == {"A2": near(centre(1, 2)), "F4": near(centre(6, 4))}
    assert "23 tiles" in campaign(page.inner_text("#command").removeprefix("campaign ")).out


def test_a_phones_large_photo_is_turned_and_scaled_with_its_points(referee):
    photo, exif = Image.new("RGB", (3600, 600), "white"), Image.Exif()
    photo.paste("red", (0, 0, 600, 600))
    exif[0x0112] = 6  # its left edge belongs at the top
    photo.save("photo.jpg", exif=exif)
    referee.open("photo.jpg")
    referee.press("Zoom out")
    referee.drag((250, 1500), (900, 1700))
    referee.place("Red", (250, 250))
    board, picture = read_markup(referee.save(), InputFiles())
    assert (picture.width, picture.height) == (500, 3000)
    assert board.points["Red"] == pytest.approx((250, 250), abs=8)
    kept = Image.open(io.BytesIO(picture.data)).resize((500, 3000))
    assert math.dist(kept.getpixel((250, 250)), (255, 0, 0)) < 10


def test_unsaved_work_is_not_lost_without_a_warning(referee):
    page, asked = referee.page, []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    referee.open(paint())
    referee.place("Ford", MIDDLES[0])
    Path("notes.png").write_text("no picture")
    referee.open("notes.png")
    expect(page.get_by_role("alert")).to_contain_text("notes.png can't be opened")
    with page.expect_event("dialog"):
        referee.open(paint("another.png"))
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)
    assert asked == ["confirm", "beforeunload"] and page.inner_text("#summary") == "1 region, 0 borders"
