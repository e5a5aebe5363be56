"""A club's picture: what is kept of it, and that it lasts."""

import base64
import io
import json
import shutil
from pathlib import Path
from random import Random

import pytest
from PIL import Image, PngImagePlugin

from commands.files.maps.pictures import KEPT_BYTES, KEPT_SIDE, picture_from
from commands.rules.land.pictures import misfits
from ledger.boards.board import Board
from ledger.errors import BadInput
from ledger.storage import store
from ledger.storage.history import History
from projections.state.land.picture import picture_at
from tests.support.table import Table

NEW = "new turf --rules territories --size 3x2"
HEXES = "--hex a1=10,12.25 --hex 0302=50,30"


def noise(size=(60, 40), seed=1):
    return Image.frombytes("RGB", size, Random(seed).randbytes(size[0] * size[1] * 3))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def pixels(picture):
    return Image.open(io.BytesIO(picture.data))


def history_of(name="turf.campaign"):
    return History(store.read(Path(name)))


@pytest.fixture(autouse=True)
def files(own_folder):
    noise().save("a.png")
    Image.new("RGB", (70, 40), "teal").save("b.png")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_all_but_its_pixels(kind):
    photo, exif = Image.new("RGB", (80, 40), "white"), Image.Exif()
    photo.paste("black", (0, 0, 40, 40))
    exif[0x0112], exif[0x010E] = 6, "our street"
    picture = picture_from(saved(photo, kind, exif=exif, comment="our street", xmp=b"our street"), "a")
    kept = pixels(picture).convert("L")
    assert picture.size == kept.size == (40, 80)
    assert kept.getpixel((20, 10)) < 20 and kept.getpixel((20, 70)) > 235
    assert b"our street" not in picture.data and not pixels(picture).getexif()


def test_nothing_hides_in_a_small_file():
    text = PngImagePlugin.PngInfo()
    text.add_text("place", "our street")
    for data in (
        saved(noise(), "JPEG", comment="our street"),
        saved(noise(), "JPEG") + b"our street\xff\xd9",
        saved(Image.new("RGB", (9, 9)), "PNG", pnginfo=text),
    ):
        assert b"our street" not in picture_from(data, "a").data


def test_a_large_picture_is_scaled_down_and_remembers_its_size():
    picture = picture_from(saved(noise((2600, 1300)), "JPEG"), "a")
    width, height = pixels(picture).size
    assert (picture.size, picture.media_type) == ((2600, 1300), "image/jpeg")
    assert len(picture.data) <= KEPT_BYTES and width <= KEPT_SIDE and abs(width - 2 * height) <= 2


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "shade"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("LA", (0, 0), "PNG", 255),
        ("I;16", 128 * 257, "PNG", 128),
        ("1", 0, "PNG", 0),
        ("CMYK", (0, 0, 0, 255), "JPEG", 0),
    ],
)
def test_any_kind_of_pixel_keeps_its_shade(mode, colour, kind, shade):
    picture = picture_from(saved(Image.new(mode, (8, 8), colour), kind), "a")
    assert pixels(picture).getpixel((4, 4)) == (shade,) * 3


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_file_that_is_cut_short_is_refused(kind):
    data = saved(noise(), kind)
    for length in range(0, len(data) - 40, 97):
        with pytest.raises(BadInput, match=r"cut short|is not a PNG"):
            picture_from(data[:length], "a")


@pytest.mark.parametrize("data", [b"<svg/>", saved(noise(), "GIF"), saved(noise(), "BMP")], ids=len)
def test_other_formats_are_refused(data):
    with pytest.raises(BadInput, match="is not a PNG, JPEG or WebP"):
        picture_from(data, "a.png")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("a.png --hex A1=1,1", "two hexes"),
        ("a.png --hex A1=1,1 --hex C2=5", "is not a hex and its centre"),
        ("a.png --hex A1=1,1 --hex C2=nan,5", "is not a hex and its centre"),
        ("a.png --hex A1=1,1 --hex Z9=5,5", "no hex Z9"),
        ("a.png --hex A1=1,1 --hex 0101=5,5", "one hex"),
        ("a.png --hex A1=1,1 --hex C2=1,1", "one point"),
        (f"none {HEXES}", "no picture"),
    ],
)
def test_a_grid_needs_two_good_hexes(options, words):
    Table(NEW).refuses(f"picture {options}", words, status=2)


def test_a_campaign_with_no_map_takes_no_picture():
    Table("new Cup --rules league").refuses("picture a.png", "belongs to the map campaign")
    with pytest.raises(BadInput, match="no map"):
        Table("new Cup --rules league --picture a.png")


def test_regions_that_miss_the_picture_are_named():
    terrain = dict.fromkeys(("Fen", "Moor", "Crag"), "plains")
    board = Board("regions", terrain, points={"Fen": (60, 40), "Moor": (61, 5)})
    outside, unplaced = misfits(board, picture_from(Path("a.png").read_bytes(), "a").size)
    assert "60 by 40 pixels: Moor." in outside and "for Crag." in unplaced


def test_each_time_has_its_picture_and_a_time_without_gets_todays():
    table = Table(f"{NEW}\npicture a.png\nfinish\npicture b.png")

    def widths():
        return [(each := picture_at(table.history, stop)) and each.width for stop in (1, 2, 3, None)]

    assert widths() == [70, 60, 60, 70]
    table.play("picture none")
    assert widths() == [None, 60, 60, None]
    table.play("undo\ncorrect 4 --void --reason wrong")
    assert widths() == [60, 60, 60, 60]
    table.play("undo\ncorrect 2 'note no picture yet' --reason wrong")
    assert widths() == [70, 70, 70, 70]


def test_only_a_picture_that_is_there_can_be_taken_away():
    Table(NEW).refuses("picture none", "no picture")
    Table(f"{NEW} --picture a.png\npicture none").refuses("picture none", "no picture")
    table = Table(f"{NEW}\ncorrect 1 '{NEW} --picture a.png' --reason found")
    assert picture_at(table.play("picture none").history) is None


def test_entry_1_can_be_given_another_picture():
    table = Table(f"{NEW} --picture a.png\ncorrect 1 '{NEW} --picture b.png {HEXES}' --reason better")
    assert picture_at(table.history).anchors == (("A1", (10, 12.25)), ("C2", (50, 30)))
    assert picture_at(table.play("undo").history).size == (60, 40)
    assert picture_at(table.play(f"correct 1 '{NEW}' --reason bare").history) is None
    assert any("no --picture" in each for each in table.inputs.remarks)


def test_only_its_own_entry_holds_the_bytes(campaign):
    campaign(f"{NEW} --picture a.png")
    for line in (
        "join Red",
        "picture a.png",
        "correct 2 'join Blue' --reason x",
        "correct 3 --void --reason x",
    ):
        campaign(line)
    log = history_of().log
    assert [body.count(b'"data"') for body in log.bodies] == [1, 0, 1, 0, 0]
    assert [entry.format for entry in log][::2] == [2, 2, 2]
    assert "/9j/" not in campaign("log --json").out


def test_it_survives_every_way_of_copying(campaign):
    noise((2100, 50)).save("wide.webp")
    campaign(f"{NEW} --picture wide.webp {HEXES}")
    campaign("picture b.png")
    for line in (
        "export all.play",
        "export all.jsonl",
        "backup backup.campaign",
        "record all.play --file played.campaign",
        "import ledger all.jsonl --file imported.campaign",
        "restore backup.campaign --file restored.campaign",
    ):
        campaign(line if "--file" in line else f"{line} --file turf.campaign")
    wanted = [picture_at(history_of(), stop) for stop in (1, 2)]
    assert [each.size for each in wanted] == [(2100, 50), (70, 40)]
    for name in ("backup", "played", "imported", "restored"):
        assert [picture_at(history_of(f"{name}.campaign"), stop) for stop in (1, 2)] == wanted, name


@pytest.mark.parametrize("line", ["picture a.png", "correct 2 'picture a.png' --reason repainted"])
def test_compare_brings_over_another_picture_of_the_same_name(campaign, line):
    campaign(NEW)
    campaign("picture a.png")
    shutil.copy("turf.campaign", "other.campaign")
    noise(seed=2).save("a.png")
    campaign(f"{line} --file other.campaign")
    campaign("compare other.campaign --out theirs.play --file turf.campaign", status=None)
    campaign("record theirs.play --file turf.campaign")
    assert picture_at(history_of()) == picture_at(history_of("other.campaign"))


def test_a_marked_up_map_brings_its_picture():
    marked = {"campaign-ledger-map": 1, "kind": "regions", "regions": [{"name": "Fen", "at": [5, 5]}]}
    address = "data:image/png;base64," + base64.b64encode(Path("b.png").read_bytes()).decode()
    Path("bare.json").write_text(json.dumps(marked))
    Path("map.json").write_text(json.dumps(marked | {"picture": address}))
    start = "new turf --rules territories --map"
    assert picture_at(Table(f"{start} map.json").history).size == (70, 40)
    other = Table(f"{start} map.json --picture a.png")
    assert picture_at(other.history).size == (60, 40)
    assert any("marked up on a picture of 70 by 40" in each for each in other.inputs.remarks)
    table = Table(f"{start} bare.json")
    table.refuses("picture bare.json", "no picture", status=2)
    table.refuses(f"picture a.png {HEXES}", "no hexes", status=2)
    assert picture_at(table.play("picture map.json").history).size == (70, 40)
