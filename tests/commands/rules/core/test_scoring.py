"""C5 to C9: tracks, battles, the score, and the end."""

import pytest

from tests.support.givens import facing, league
from tests.support.table import Table


def test_c5_a_track_stops_at_zero_and_its_maximum_and_says_so():
    table = league("tracks.renown={start=2,max=5}")
    assert "stops at its maximum of 5" in table.says("gain Red 9 renown")
    assert "stops at 0" in table.says("lose Blue 3 renown")
    table.play("set-tracks Green renown=4 points=7")
    assert [table.level(each, "renown") for each in ("Red", "Blue", "Green")] == [5, 0, 4]


def test_c5_an_unknown_track_or_amount_is_refused():
    league().refuses("gain Red 1 pionts", "Did you mean points?")
    league().refuses("gain Red many points", "whole number", status=2)


@pytest.mark.parametrize(
    ("result", "red", "blue"),
    [
        ("--winner Blue", 0, 3),
        ("--draw", 1, 1),
        ("--score 13-7", 3, 0),
        ("--score 9-10", 0, 3),
        ("--score 5-5", 1, 1),
        ("--unplayed", 0, 0),
    ],
)
def test_c6_a_battle_is_won_drawn_or_unplayed(result, red, blue):
    assert league().play(f"battle Red Blue {result}").totals == {"Red": red, "Blue": blue, "Green": 0}


def test_c6_a_battle_off_the_map_has_any_sides_and_winners_and_no_phase():
    table = facing("Red 1 D4").play("battle Red Blue Green --off-map --winner Red --winner Green")
    assert [(each["wins"], each["losses"]) for each in table.views()["players"]] == [
        (1, 0),
        (0, 1),
        (1, 0),
        (0, 0),
    ]
    table.play("move Red 2 B3 --dice 1")


def test_c6_a_result_must_make_sense():
    table = league()
    table.refuses("battle Red Red --draw", "different sides")
    table.refuses("battle Red Blue --winner Green", "not a side")
    table.refuses("battle Red Blue", "result is missing", status=2)
    table.refuses("battle Red Blue --winner Red --draw", "one result", status=2)


def test_c7_each_row_is_a_count_times_its_points():
    table = league("score.losses=-1", "tracks.food={start=2,max=5}", "score.food_below_max=-2", "score.draws=0")
    table.play("battle Red Blue --winner Blue\ngain Red 4 points")
    red = next(line for line in table.score["table"] if line["player"] == "Red")
    assert (red["rows"], red["total"]) == ({"wins": 0, "points": 4, "losses": -1, "food_below_max": -6}, -3)


def test_c7_equal_totals_share_a_rank():
    table = league().play("join Gold\ngain Red 3 points\ngain Blue 2 points\ngain Green 2 points")
    assert [rank for rank, _ in table.ranks] == [1, 2, 2, 4]


def test_c7_a_row_that_counts_nothing_is_an_error():
    Table().refuses("new X --rules league --set score.tiles=1", "score.tiles", "C7", status=2)


def tied():
    return league().play("gain Red 2 points\ngain Blue 2 points\nfinish")


def test_c8_there_is_no_winner_until_the_deciding_battle_which_changes_no_total():
    table = tied()
    assert (table.score["final"], table.score["winner"], table.score["tied"]) == (True, None, ["Red", "Blue"])
    table.play("tiebreak --winner Blue")
    assert (table.ranks, table.totals["Blue"]) == ([(1, "Blue"), (2, "Red"), (3, "Green")], 2)


def test_c8_only_the_tied_fight_it_and_only_once():
    league().refuses("tiebreak --winner Red", "no tie", "C8")
    tied().refuses("tiebreak --winner Green", "C8")
    tied().play("tiebreak --winner Red").refuses("tiebreak --winner Blue", "no tie")


def test_c8_a_named_winner_ranks_first_whatever_the_points():
    table = league().play("gain Red 5 points\nfinish --winner Green")
    assert table.ranks == [(1, "Green"), (2, "Red"), (3, "Blue")]


@pytest.mark.parametrize(
    "line", ["gain Red 1 points", "battle Red Blue --draw", "join Gold", "end-turn", "roll D6"]
)
def test_c9_nothing_more_is_played_after_the_end(line):
    league().play("finish --winner Red").refuses(line, "C9")


def test_c9_notes_renames_and_the_deciding_battles_rolls_still_work():
    assert tied().play("note well played\nrename Red Rust\nroll D6 --dice 2").score["tied"] == ["Rust", "Blue"]


@pytest.mark.parametrize("line", ["undo", "correct 7 --void --reason early"])
def test_c9_an_undo_or_a_correction_reopens_the_campaign(line):
    assert tied().play(line).play("gain Red 1 points").score["final"] is False
