"""C12 to C15: sides of several, other results, tie-breaks, and tracks that reset."""

import pytest

from ledger.words.scores import stored_score, typed_score, written_score
from projections.views.core.lines import step_line
from tests.support.givens import facing, league

RECORD = ("played", "wins", "draws", "losses")


def four(*settings):
    return league(*settings).play("join Gold")


def counts(table, player, *names):
    return tuple(table.sheet(player)["counts"][name] for name in names)


def test_c12_a_side_has_one_score_and_wins_together():
    table = four()
    assert table.says("battle Red+Gold Blue+Green --score 14-6") == "Red + Gold beat Blue + Green, 14-6."
    assert [counts(table, name, "wins", "scored", "conceded") for name in ("Gold", "Green")] == [
        (1, 14, 6),
        (0, 6, 14),
    ]


@pytest.mark.parametrize("result", ["--winner Gold", "--winner Red+Gold", "--forfeit Green"])
def test_c12_any_of_its_players_names_a_side(result):
    assert four().play(f"battle Red+Gold Blue+Green {result}").totals == {
        "Red": 3,
        "Gold": 3,
        "Blue": 0,
        "Green": 0,
    }


def test_c12_nobody_is_on_two_sides():
    four().refuses("battle Red+Blue Blue+Green --draw", "Blue is named twice")
    four().refuses("battle Red+Gould Blue --draw", "Did you mean Gold?")


def test_c12_a_players_own_name_comes_first():
    table = four().play(
        "join Red+Gold\nbattle Red+Gold Blue --winner Red+Gold\nbattle Red+Gold+Green Blue --draw"
    )
    assert table.totals == {"Red+Gold": 4, "Blue": 1, "Green": 1, "Red": 0, "Gold": 0}


def test_c12_on_the_map_a_side_is_one_player():
    table = facing("Red 1 D4, Blue 1 D4").play("challenge Red Blue")
    table.refuses("battle Red+Gold Blue --winner Red", "C12", "--off-map")
    assert table.play("battle Red+Gold Blue --winner Red --off-map").sheet("Gold")["wins"] == 1


def test_c13_a_bye_is_a_win_but_no_battle():
    assert counts(league().play("bye Red"), "Red", *RECORD, "byes") == (0, 1, 0, 0, 1)


def test_c13_a_forfeit_is_played_but_adds_no_score():
    table = league()
    assert table.says("battle Red Blue --forfeit Red --score 0-3") == "Red forfeits, so Blue wins."
    assert counts(table, "Red", *RECORD, "forfeits", "conceded") == (1, 0, 0, 1, 1, 0)
    assert counts(table, "Blue", *RECORD, "forfeits", "scored") == (1, 1, 0, 0, 0, 0)


def test_c13_several_that_are_left_need_a_result():
    table = league()
    table.refuses("battle Red Blue Green --forfeit Red", "result is missing", status=2)
    table.play("battle Red Blue Green --forfeit Red --score 9-4-4")
    assert [counts(table, name, "draws", "losses", "conceded") for name in ("Red", "Blue")] == [
        (0, 1, 0),
        (1, 0, 4),
    ]


@pytest.mark.parametrize("result", ["--lost", "--forfeit Red --forfeit Blue", "--forfeit Red --lost"])
def test_c13_every_side_can_lose(result):
    table = league().play(f"battle Red Blue {result}")
    assert [counts(table, name, *RECORD) for name in ("Red", "Blue")] == [(1, 0, 0, 1)] * 2


@pytest.mark.parametrize(
    ("result", "status"),
    [
        ("--forfeit Red --winner Red", 1),
        ("--forfeit Red --draw", 2),
        ("--lost --draw", 2),
        ("--forfeit Green", 1),
    ],
)
def test_c13_results_that_contradict_are_refused(result, status):
    league().refuses(f"battle Red Blue {result}", status=status)


@pytest.mark.parametrize(("result", "owner"), [("--lost", "Blue"), ("--forfeit Blue", "Red")])
def test_c13_a_double_loss_leaves_the_map_and_a_forfeit_does_not(result, owner):
    table = facing("Red 1 F3").play(f"challenge Red Blue\nbattle Red Blue {result}")
    assert table.tile("F3") == (owner, None)


def test_c13_conceded_is_the_best_other_score():
    table = league().play("battle Red Blue Green --score 8-6-10")
    found = [counts(table, name, "conceded", "difference") for name in ("Red", "Blue", "Green")]
    assert found == [(10, -2), (10, -4), (8, 2)]


def test_c13_a_track_hides_a_count():
    table = league("tracks.Played.start=7", "score.played=1").play("battle Red Blue --lost")
    assert (table.totals["Red"], "played" in table.sheet("Red")["counts"]) == (7, False)


def test_c14_tiebreaks_apply_in_turn_and_say_which_parted():
    table = four('standings.tiebreaks=["difference", "scored"]')
    table.play("battle Red Gold --score 1-0\nbattle Blue Gold --score 3-2\nbattle Green Gold --score 2-0")
    assert table.ranks == [(1, "Green"), (2, "Blue"), (3, "Red"), (4, "Gold")]
    assert [(each["above"], each["by"], each["values"]) for each in table.score["parted"]] == [
        ("Green", "difference", [2, 1]),
        ("Blue", "scored", [3, 1]),
    ]


def test_c14_head_to_head_counts_only_battles_among_those_still_level():
    table = four('standings.tiebreaks=["head_to_head"]')
    table.play("battle Blue Red --winner Blue\nbattle Red Blue Gold --winner Red\nbye Red\nbye Blue")
    assert table.ranks[:2] == [(1, "Blue"), (2, "Red")]


def test_c14_head_to_head_comes_after_earlier_tiebreaks_have_thinned_the_tie():
    table = league('standings.tiebreaks=["scored", "head_to_head"]')
    table.play("battle Blue Red --winner Blue\nbattle Red Green --winner Red\nbattle Green Blue --score 1-0")
    assert table.ranks == [(1, "Green"), (2, "Blue"), (3, "Red")]


def test_c14_only_those_level_on_everything_owe_a_deciding_battle():
    table = four('standings.tiebreaks=["scored"]')
    table.play(
        "battle Red Gold --score 2-0\nbattle Blue Gold --score 2-1\nbattle Green Gold --score 1-0\nfinish"
    )
    assert (table.score["tied"], table.ranks[:3]) == (["Red", "Blue"], [(1, "Red"), (1, "Blue"), (3, "Green")])


def test_c14_an_unknown_tiebreak_gets_a_suggestion():
    league().refuses("change-rules --reason x --set standings.tiebreaks=diference", "difference?", status=2)


def test_c14_why_says_which_tiebreak_parted_them(campaign, tmp_path):
    table = league("standings.tiebreaks=scored").play(
        "battle Red Green --score 1-0\nbattle Blue Green --score 4-0"
    )
    table.save(tmp_path / "x.campaign")
    assert "Tie-break: Blue is above Red on scored, 4 to 1." in campaign("why Red").out


def test_c15_a_track_stops_at_its_minimum():
    table = league("tracks.points.min=-3")
    assert table.says("lose Red 5 points") == "Red loses 3 points (stops at its minimum of -3)."
    assert table.says("lose Red 1 points") == "Red loses no points (stops at its minimum of -3)."


def test_c15_the_minimum_is_at_most_the_start():
    league().refuses("change-rules --reason x --set tracks.points.min=1", "C15", status=2)
    league().refuses("change-rules --reason x --set tracks.points.start=-1", "C15", status=2)


def test_c15_spending_needs_no_battle_but_enough_of_the_track():
    table = league("tracks.points.min=-2").play("gain Red 3 points")
    table.refuses("spend Red 6 points", "C15", "has 3 points")
    assert table.says("spend Red 5 points") == "Red spends 5 points (now -2)."


def test_c15_spending_a_track_closes_no_phase():
    table = facing("Red 1 D4").play("gain Red 1 relics\nspend Red 1 relics\nmove Red 1 D5 --dice 1")
    assert (table.level("Red", "relics"), table.armies("Red")[1]) == (0, "D5")


def test_c15_tracks_reset_between_turns_or_seasons_but_not_a_leavers():
    table = league("tracks.ap.start=2", "tracks.ap.resets=turn", "tracks.points.resets=season")
    table.play("gain Red 1 ap 4 points\ngain Blue 1 ap\nleave Blue\nend-turn")
    assert (table.sheet("Red")["tracks"], table.level("Blue", "ap")) == ({"points": 4, "ap": 2}, 3)
    table.play("gain Red 1 ap\nend-season")
    assert table.sheet("Red")["tracks"] == {"points": 0, "ap": 2}
    assert table.views("S1")["score"]["table"][0]["total"] == 4


def test_c15_nothing_resets_when_the_campaign_ends():
    table = league("tracks.points.resets=turn", "calendar.seasons=1").play("gain Blue 4 points\nend-season")
    assert (table.totals["Blue"], table.score["winner"]) == (4, "Blue")


@pytest.mark.parametrize(
    ("text", "points", "doubted"),
    [
        ("1,250-980", (1250, 980), True),
        ("1.250-1.100", (1250, 1100), False),
        ("1234,567-3", (1_234_567, 3), False),
        ("1234,567-3,5", (1234.567, 3.5), False),
        ("0,500-1", (0.5, 1), False),
        ("1,250-0,5", (1.25, 0.5), False),
        ("1.250-0,5", (1250, 0.5), False),
        ("1,250.5-2", (1250.5, 2), False),
        ("1,000,000:5", (1_000_000, 5), False),
        ("1 250 - 980", (1250, 980), False),
        ("1½–½", (1.5, 0.5), False),
        ("1/2-1/2", (0.5, 0.5), False),
    ],
)
def test_a_mark_before_three_digits_groups_thousands(text, points, doubted):
    assert (typed_score(text).points, bool(typed_score(text).doubt)) == (points, doubted)


@pytest.mark.parametrize("stored", ["1,250-980", "1.125-2", "1234.567-2", "0.125-13.7", "13:7"])
def test_a_stored_score_is_written_so_that_it_keeps_its_meaning(stored):
    assert typed_score(written_score(stored)).points == stored_score(stored)


@pytest.mark.parametrize(
    "line", ["battle Red+Gold Blue --score 1.1250-2", "battle Red Blue Green --forfeit Red --lost", "bye Red"]
)
def test_an_order_prints_as_it_was_typed(line):
    table = four().play(line)
    assert step_line(table.history.step(table.entries), table.state.names) == line
