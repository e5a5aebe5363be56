"""Posters and films. What they say is read from their SVG."""

from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from commands.app.posting.composing import compose
from commands.files.exporting.formats import Wanted, render
from projections.output.pictures import films, posters
from projections.state.moments import TurnPoint, locate
from projections.views.reports.gathering import gather
from tests.support.givens import founded, league, monastery
from tests.support.table import Table

THREE_TURNS = "battle Red Blue --winner Red\nend-turn\nbattle Blue Green --winner Blue\nend-turn\n"
THREE_TURNS += "battle Blue Red --winner Blue"


def words(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def poster(table, **options):
    return words(render(table.history, path := Path("a.svg"), Wanted(**options))[path])


def film(table, period=None, at=None):
    return [words(frame.svg) for frame in films.frames_of(gather(locate(table.history, at), period))]


def line_of(name, texts, length):
    """A row's texts, from its rank on."""
    return " ".join(texts[texts.index(name) - 1 :][:length])


def test_a_leagues_poster_is_its_table():
    texts = poster(league().play(THREE_TURNS))
    lines = [line_of(name, texts, 7) for name in ("Blue", "Red", "Green")]
    assert lines == ["1 Blue 3 2 0 1 6", "2 Red 2 1 0 1 3", "3 Green 1 0 0 1 0"]


def test_a_total_whose_terms_do_not_all_fit_stands_alone():
    assert line_of("Crane", poster(monastery()), 6) == "1 Crane 20 1 Tiger 20"


def test_groups_and_teams_have_their_own_tables():
    table = Table("new Cup --rules league\njoin '<b>' --team North\njoin Гномы --team South\njoin Orcs")
    texts = poster(table.play("group A '<b>' Гномы\nbattle Гномы Orcs --winner Гномы"))
    wanted = ["Group A", "Гномы", "<b>", "In no group", "Orcs", "Teams", "South", "North"]
    assert [each for each in texts if each in wanted] == wanted


def test_a_large_field_is_whole_and_page_shaped_on_a_poster_and_cut_in_a_film():
    names = [f"Club{number}" for number in range(200)]
    table = Table(f"new Open --rules league\njoin {' '.join(names)}")
    root = ElementTree.fromstring(svg := posters.svg(gather(locate(table.history))))
    assert set(names) <= set(words(svg))
    assert 1 < int(root.get("height")) / int(root.get("width")) < 2
    assert "180 more" in film(table)[-1]


def test_a_knockout_is_its_bracket_and_plays_game_by_game():
    table = league().play(f"{THREE_TURNS}\npair --knockout 3\nbattle Red Green --score 13-7")
    table.play("battle Blue Red --score 9-11")
    texts = poster(table)
    assert {"Champion: Red", "Semi-final, game 1", "13", "11"} <= set(texts) and "Standings" not in texts
    seen = [("Standings" in frame, "13" in frame, "11" in frame) for frame in film(table)]
    assert seen == [(True, False, False)] * 2 + [(False, True, False), (False, True, True), (False, True, True)]


@pytest.mark.parametrize(
    ("given", "win"),
    [(league, "battle Blue Red --winner Blue"), (founded, "set-tile J8 --owner Blue --reason gift")],
)
def test_the_champion_is_named_only_from_the_end_on(given, win):
    table = given().play(f"end-turn --force quick\n{win}\nfinish --force quick")
    named = ["Champion: Blue" in frame for frame in film(table)]
    assert named[-1] and not any(named[:-1])
    assert "Champion: Blue" in poster(table) and "Champion: Blue" in poster(table, turn="S1T2")
    assert not [each for each in poster(table, turn="S1T1") + poster(table, at="3") if "Champion" in each]


def test_a_film_has_each_turns_table_as_corrected():
    table = league().play(THREE_TURNS)
    assert [line_of("Blue", frame, 7)[-1] for frame in film(table)] == ["0", "3", "6"]
    table.play("correct 5 'battle Red Blue --winner Blue' --reason misread")
    assert [line_of("Blue", frame, 7)[-1] for frame in film(table)] == ["3", "6", "9"]


def test_a_film_keeps_to_its_season_or_its_point():
    table = league("calendar.turns=2", "calendar.seasons=2").play(THREE_TURNS)
    assert [frame[1] for frame in film(table, TurnPoint(2))][-1] == "Season 2, turn 1"
    assert not [frame for frame in film(table, TurnPoint(2)) if frame[1].startswith("Season 1")]
    assert line_of("Blue", film(table, at="S1T2")[-1], 7)[-1] == "3"


def test_a_single_turn_plays_result_by_result():
    table = league().play(THREE_TURNS.replace("end-turn", ""))
    assert [line_of("Blue", frame, 7)[-1] for frame in film(table)] == ["0", "3", "6"]


def test_a_maps_film_shows_land_changing_hands():
    table = founded(players=2).play("end-turn --force quick\nset-tile J8 --owner Red --reason gift")
    first, last = film(table)
    assert "Standings" in first and last.count("R") == first.count("R") + 1


def test_a_film_is_thinned_to_fit_and_keeps_its_end(monkeypatch):
    report = gather(locate(league().play(THREE_TURNS).history))
    whole = Image.open(BytesIO(data := films.gif(report)))
    monkeypatch.setattr(films, "_MOST_BYTES", len(data) - 1)
    thinned = Image.open(BytesIO(films.gif(report)))
    assert (whole.n_frames, thinned.n_frames) == (3, 2)
    whole.seek(2)
    thinned.seek(1)
    assert whole.convert("RGB").tobytes() == thinned.convert("RGB").tobytes()


def test_a_long_campaign_has_at_most_sixty_frames():
    frames = film(league().play("battle Red Blue --winner Red\nend-turn\n" * 130))
    assert 30 <= len(frames) <= 60 and line_of("Red", frames[-1], 7).endswith(" 390")


def test_a_leagues_post_carries_the_poster_of_its_turn():
    table = league().play(THREE_TURNS)
    exported = render(table.history, path := Path("a.png"), Wanted(turn="S1T2"))[path]
    assert compose(table.history, "S1T2").picture() == exported != compose(table.history).picture()
