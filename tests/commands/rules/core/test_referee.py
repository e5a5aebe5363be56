"""C10 and C11: rulings, and changes of the rules."""

import pytest

from tests.support.givens import facing, founded, league, monastery, placed


def test_c10_force_records_a_breach_as_a_ruling():
    said = placed().says('claim Red J8 --force "a gift"')
    assert "Red claims J8" in said and "Ruling: a gift" in said and "rule E13" in said


def test_c10_a_ruling_waives_what_was_owed_and_reopens_no_phase():
    table = facing("Red 1 D4, Blue 1 D4", red="--mine B1").play("roll-mines Red --dice 1 --force late")
    table.play("move Red 2 B3 --dice 1 --force forgotten")
    table.refuses("move Blue 2 F3 --dice 1", "has closed", "E4")
    assert table.play("end-turn").turn == (1, 2)


@pytest.mark.parametrize(
    "line", ["claim Nobody D4", "claim Red Z99", "roll D6 --dice 7", "move Red 4 B3 --dice 1"]
)
def test_c10_force_never_lets_through_an_order_with_no_meaning(line):
    assert "--force" not in placed().refuses(f"{line} --force please")


def test_c10_nor_a_card_from_an_empty_deck():
    table = monastery("monastery.decks.first=1").play("mission draw Crane first")
    table.refuses("mission draw Tiger first --force please", "empty", "M2")


def test_c11_a_change_applies_from_its_entry_on():
    table = league().play("battle Red Blue --winner Red\nchange-rules --set score.wins=5 --reason voted")
    assert (table.views(5)["score"]["table"][0]["total"], table.totals["Red"]) == (3, 5)


def test_c11_a_lower_maximum_clamps_its_track_and_a_new_track_starts():
    table = league().play("gain Red 9 points")
    table.play("change-rules --set tracks.points.max=4 --set tracks.luck.start=2 --reason voted")
    assert table.sheet("Red")["tracks"] == {"points": 4, "luck": 2}


def test_c11_a_new_number_of_armies_waits_for_the_next_season():
    table = founded(players=1).play("change-rules --set empires.armies=1 --reason voted\nplace Red B2 B2 B2")
    table.play("end-season").refuses("place Red B2 B2", "1 army left")


def test_c11_a_calendar_already_overrun_ends_with_the_turn():
    table = league().play("end-season\nend-turn\nchange-rules --set calendar.seasons=1 --reason tired")
    assert table.score["final"] is False
    assert table.play("end-turn").score["ended_by"] == "calendar"


def test_c11_an_unknown_key_suggests_the_nearest():
    league().refuses("change-rules --set calender.turns=2 --reason x", "Did you mean calendar?", status=2)


def test_an_order_of_a_game_that_is_switched_off_is_refused():
    league().refuses("claim Red A1", "map campaign")
    founded().refuses("mission play Red", "monastery game")
