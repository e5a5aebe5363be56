"""Regions, cards and a club's picture, as shapes and as a drawing."""

import re
from itertools import combinations, pairwise
from math import dist

import pytest
from defusedxml.ElementTree import fromstring

from ledger.boards.board import plains
from projections.output.maps.drawing.layers import geometry_of
from projections.output.maps.terrain import building_signs
from projections.output.page.writing import page
from projections.output.pictures.posters import png, svg
from projections.state.moments import locate
from projections.views.reports.gathering import gather
from tests.projections.realms import campaign_on, contested, painting, realm, regions

NAMES = [f"r{at}" for at in range(30)]
ODD = {
    "two": regions("a-b"),
    "chain": regions(list(pairwise(NAMES))),
    "ring": regions(list(pairwise([*NAMES, "r0"]))),
    "star": regions([("hub", name) for name in NAMES]),
    "all neighbours": regions(list(combinations(NAMES[:9], 2))),
    "islands": regions("a-b c-d", "ef"),
    "on one spot": regions("a-b b-c", points=dict.fromkeys("abc", (5, 5))),
    "on one line": regions("a-b b-c", points={"a": (0, 0), "b": (1, 0), "c": (2, 0)}),
    "one far away": regions("a-b b-c c-d", points={"a": (0, 0), "b": (1, 0), "c": (0, 1), "d": (1e9, 0)}),
    "one point": regions("a-b b-c", points={"b": (0, 0)}),
    "one outline": regions("a-b b-c", outlines={"a": ((0, 0), (90, 0), (50, 70))}),
    "a flat outline": regions("a-b", outlines={"a": ((1, 1), (1, 1), (1, 1))}),
    "one card": regions("", "a"),
}


def report(table):
    return gather(locate(table.history))


def words(drawing):
    return " ".join(" ".join(fromstring(drawing).itertext()).split())


def square(x, y):
    return (x, y), (x + 100, y), (x + 100, y + 100), (x, y + 100)


@pytest.mark.parametrize("form", ["deck", "borders", "points", "some", "traced"])
def test_every_form_shows_whole_names_owners_a_club_s_building_and_the_stake(form):
    drawn = report(contested(board := realm(7, form)))
    text = words(svg(drawn))
    meanings = [
        "Sh",
        "shrine",
        "at stake in an open game",
        "Red, 1 card" if form == "deck" else "Red, 1 region",
    ]
    assert [each for each in [*board.terrain, *meanings] if each not in text] == []
    assert "army" not in text and svg(drawn) == svg(drawn) and png(drawn).startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ODD)
def test_odd_maps_keep_their_regions_apart_and_on_the_page(name):
    shapes = geometry_of(ODD[name], None, [])
    centres = [shapes.centres[tile] for tile in ODD[name].terrain]
    assert all(0 < x < shapes.width < 4000 and 0 < y < shapes.height < 4000 for x, y in centres)
    assert all(dist(*pair) > 50 for pair in combinations(centres, 2))


def test_a_layout_from_borders_lets_nearly_all_neighbours_touch():
    assert len(geometry_of(realm(40, "borders"), None, []).crossings) <= 2
    assert geometry_of(ODD["chain"], None, []).crossings == []


@pytest.mark.parametrize("traced", [False, True])
def test_touching_without_a_border_and_a_border_without_touching_are_both_marked(traced):
    outlines = {name: square(100 * at, 0) for at, name in enumerate("abc")}
    places = (
        {"outlines": outlines} if traced else {"points": {name: each[0] for name, each in outlines.items()}}
    )
    honest = geometry_of(regions("a-b b-c", "abc", **places), None, [])
    assert (honest.crossings, honest.barriers) == ([], [])
    board = regions("a-b a-c", "abc", **places)
    shapes = geometry_of(board, None, [])
    assert (shapes.crossings, len(shapes.barriers)) == ([("a", "c")], 1)
    across = [int(x) for x in re.findall(r"(\d+),", shapes.barriers[0])]
    assert shapes.centres["b"][0] < min(across) and max(across) < shapes.centres["c"][0]
    assert "not neighbours, though they touch" in words(svg(report(campaign_on(board))))


def test_cards_lie_with_their_owner_s_others():
    deck = geometry_of(regions("", "abcdef"), None, ["1", "2"]).arranged({"a": "2", "c": "1", "f": "1"})
    assert sorted("abcdef", key=lambda card: deck.centres[card][::-1]) == list("cfabde")
    assert [heading[:2] for heading in deck.headings] == [("1", 2), ("2", 1), (None, 3)]


def on_the_picture(shapes, picture, tile):
    (left, top, width, height), (x, y) = shapes.picture_box, shapes.centres[tile]
    return pytest.approx(((x - left) / width * picture.width, (y - top) / height * picture.height), abs=2)


def test_regions_lie_on_their_points_of_the_picture():
    board, picture = realm(7, "points"), painting(640, 300)
    shapes = geometry_of(board, picture, [])
    assert all(point == on_the_picture(shapes, picture, tile) for tile, point in board.points.items())


def test_hexes_line_up_with_a_crooked_photo_by_two_of_them():
    picture = painting(800, 700, anchors=(("A1", (100, 80)), ("E5", (420, 520))))
    shapes = geometry_of(plains("6x6"), picture, [])
    for tile, point in [*picture.anchors, ("C3", (260, 300))]:
        assert point == on_the_picture(shapes, picture, tile)


def test_the_page_holds_the_picture_once():
    table = contested(realm(7, "traced"), painting(500, 300)).play("end-turn\nend-turn")
    assert page(locate(table.history)).count("data:image/png") == 1


def test_a_picture_that_cannot_be_lined_up_is_left_out_and_the_legend_says_why():
    board = regions("Gate-Fen Fen-Ford", points={"Gate": (10, 10), "Fen": (60, 10)})
    drawn = svg(report(contested(board, painting(100, 100))))
    assert "<image" not in drawn and "no x and y for Ford" in words(drawn)


def test_terrain_that_has_changed_since_the_picture_is_drawn_over_it():
    table = contested(realm(7, "traced"), painting(500, 300))
    assert "lava" not in words(svg(report(table)))
    assert "lava" in words(svg(report(table.play("set-tile 'Fen 4' --terrain lava --reason x"))))


def test_over_a_picture_impassable_tiles_are_hatched_and_the_terrain_has_a_legend():
    def hatched(drawn):
        return re.findall(r'<use href="#region-(\d)" fill="url\(#impassable\)"', drawn)

    board = regions("Gate-Fen Fen-Bay", points={"Gate": (20, 50), "Fen": (50, 50), "Bay": (80, 50)})
    board.terrain.update(Gate="plains", Fen="forest", Bay="sea")
    table = campaign_on(board, "empires", painting(100, 100))
    drawn = svg(report(table))
    assert "forest plains (no sign) sea (impassable)" in words(drawn) and drawn.count("#art-forest") == 2
    assert hatched(drawn) == hatched(page(locate(table.history))) == ["2"]
    table.play("set-tile Bay --terrain plains --reason drained\nset-tile Gate --terrain lake --reason flooded")
    assert hatched(svg(report(table))) == ["0"]


@pytest.mark.parametrize("picture", [None, painting(100, 100)])
@pytest.mark.parametrize(
    ("beside", "x"),
    [
        ("", "0"),
        ("set-tile Gate --building city --reason x", "-25"),
        ("set-tile Gate --terrain forest --reason x", "-25"),
        ("challenge Blue Red --tile Gate", "-25"),
    ],
)
def test_an_owner_s_badge_leaves_the_middle_only_to_make_room(picture, beside, x):
    board = regions("Gate-Fen", points={"Gate": (20, 50), "Fen": (80, 50)})
    table = campaign_on(board, picture=picture).play(f"join Red --tile Gate\njoin Blue\n{beside}")
    assert re.findall(r'<circle cx="(\S+)" cy="7" r="10.5"', svg(report(table))) == [x]


def test_a_club_s_buildings_never_share_a_sign():
    kinds = ["shrine", "city", "shipyard", "sh", "fort"]
    assert building_signs(kinds, 2, ["fo"]) == {"shrine": "sh", "shipyard": "si", "sh": "s2", "fort": "fr"}


def test_a_png_leaves_out_names_that_are_too_many_to_read_and_says_so(monkeypatch):
    monkeypatch.setattr("projections.output.pictures.posters._MOST_NAMES", 6)
    monkeypatch.setattr("resvg_py.svg_to_bytes", lambda svg_string, **_: svg_string.encode())
    drawn = report(campaign_on(realm(7, "points")))
    assert "too small to read" in words(png(drawn)) and "Fen 4" not in words(png(drawn))
    assert "Fen 4" in words(svg(drawn))
