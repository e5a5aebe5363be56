"""P5: the knockout."""

import pytest

from commands.rules.referee import advise
from projections.views.core.bracket import bracket, bracket_table
from projections.views.core.diff import diff
from projections.views.core.rounds import without_a_game
from projections.views.disputes.why import standing
from tests.support.table import Table

NAMES = ("Red", "Blue", "Green", "Gold", "Grey", "Teal", "Pink", "Jade")


def league(players, play="", options=""):
    """The players are level, so the table lists them by seat."""
    joins = "\n".join(f"join {name}" for name in NAMES[:players])
    return Table(f"new cup --rules league {options}\n{joins}\n{play}")


def to_play(table):
    games = table.state.open_games.waiting.values()
    return [(game.round_of, *map(table.state.name, game.sides)) for game in games]


def seeds(table):
    return list(map(table.state.name, table.state.knockout.seeds))


def test_the_best_of_the_table_are_seeded_and_the_first_meets_the_last():
    table = league(6, "gain Teal 1 points\nleave Red\npair --knockout 4")
    assert to_play(table) == [(4, "Teal", "Gold"), (4, "Blue", "Green")]


def test_each_place_is_taken_from_the_groups_in_the_order_of_their_winners():
    table = league(6, "group East Red Blue Green\ngain Gold 3 points\ngain Red 2 points\ngain Blue 1 points")
    table.refuses("pair --knockout 3", "equally many", "no group: 3, East: 3")
    assert seeds(table.play("pair --knockout 4")) == ["Gold", "Red", "Grey", "Blue"]


def test_a_field_that_cant_be_filled_is_refused():
    table = league(4, "group East Red")
    table.refuses("pair --knockout 4", "equally many")
    table.refuses("pair --knockout 6", "too few players")
    table.refuses("pair --knockout 0", "two or more", status=2)


def test_who_meets_an_empty_place_goes_through_with_no_bye():
    table = league(5, "pair --knockout 5")
    assert to_play(table) == [(8, "Gold", "Grey"), (4, "Blue", "Green")]
    assert table.totals["Red"] == 0


def test_a_winner_goes_on_as_the_better_seed_of_their_game():
    table = league(4, "pair --knockout 4\nbattle Red Gold --winner Gold\nend-season")
    assert "Semi-final: Blue beats Green. Final: Gold v Blue." in table.says("battle Blue Green --winner Blue")
    assert [(each.season, each.turn) for each in table.state.open_games.of_turn()] == [(2, 1)]


@pytest.mark.parametrize(
    "result", ["--draw", "--lost", "--unplayed", "--score 1-1", "--forfeit Red --forfeit Blue"]
)
def test_a_game_needs_one_winner(result):
    league(2, "pair --knockout 2").refuses(f"battle Red Blue {result} --force why", "needs a winner")


@pytest.mark.parametrize("result", ["--forfeit Red", "--score 1-1 --winner Blue"])
def test_the_final_ends_play(result):
    score = league(2, f"pair --knockout 2\nbattle Red Blue {result}").score
    assert (score["ended_by"], score["winner"]) == ("knockout", "Blue")


def test_a_result_runs_triggers_but_adds_to_no_count(tmp_path):
    (tmp_path / "club.toml").write_text(
        'extends = "league"\n[tracks.fame]\n[figures.fouls]\n[counts]\nsos = "opponents(1)"\n'
        '[triggers.glory]\non = "win"\ndo = ["gain 1 fame", "gain 10 * met fame"]\n'
    )
    table = Table("new cup --rules club.toml\njoin Red\njoin Blue\njoin Gold\npair --knockout 3", tmp_path)
    table.play("battle Blue Gold --score 3-1 --figure fouls=2-1")
    counts = table.sheet("Blue")["counts"]
    assert counts.pop("fame") == 1
    assert {"wins", "played", "scored", "fouls", "sos"} <= counts.keys()
    assert not any(counts.values())


def test_a_knockout_game_is_settled_before_an_older_one():
    table = league(3, "pair Blue Green\npair --knockout 3\nbattle Blue Green --winner Green")
    assert to_play(table) == [(None, "Blue", "Green"), (2, "Red", "Green")]


def test_the_other_side_of_a_leaver_goes_through_even_if_they_come_back():
    table = league(4, "pair --knockout 4\nleave Red\njoin Red\nbattle Blue Green --winner Blue")
    assert to_play(table) == [(2, "Gold", "Blue")]


def test_a_leaver_who_waits_for_an_opponent_is_passed_once_there_is_one():
    table = league(3, "pair --knockout 3\nleave Red\nleave Blue")
    assert (table.score["ended_by"], table.score["winner"]) == ("knockout", "Green")
    table.play("undo\njoin Red\nbattle Blue Green --winner Blue")
    assert to_play(table) == [(2, "Red", "Blue")]


def test_when_both_sides_leave_their_next_opponent_goes_through():
    table = league(4, "pair --knockout 4\nleave Red\nleave Gold\nbattle Blue Green --winner Green")
    assert table.score["winner"] == "Green"


def test_the_ranking_goes_by_progress_and_then_by_the_table():
    table = league(8, "pair --knockout 6\ngain Jade 9 points\ngain Teal 1 points")
    for winner, loser in (("Green", "Teal"), ("Grey", "Gold"), ("Grey", "Red"), ("Green", "Blue")):
        table.play(f"battle {winner} {loser} --winner {winner}")
    assert table.ranks[0] == (1, "Jade")
    table.play("battle Grey Green --winner Grey")
    assert table.ranks == [
        *((1, "Grey"), (2, "Green"), (3, "Red"), (3, "Blue")),
        *((5, "Teal"), (6, "Gold"), (7, "Jade"), (8, "Pink")),
    ]
    why = {name: standing(table.state, table.state.players.called(name)) for name in NAMES}
    assert "final ranks first" in why["Grey"]
    assert "level with Blue. Last round reached in the knockout: Semi-final." in why["Red"]
    assert "above those who were not" in why["Jade"]


def test_while_it_lasts_only_single_games_are_arranged():
    table = league(4, "pair --knockout 2")
    table.refuses("pair", "under way")
    table.refuses("pair --round-robin", "under way")
    table.refuses("pair --knockout 4", "already been seeded")
    table.refuses("unpair Red Blue", "needs a winner")
    assert to_play(table.play("pair Green Gold")) == [(2, "Red", "Blue"), (None, "Green", "Gold")]


def test_the_last_turn_cant_end_and_finish_abandons_it():
    table = league(3, "pair --knockout 3\nend-turn", "--set calendar.seasons=1 --set calendar.turns=2")
    table.refuses("end-turn", "last turn", "finish")
    table.refuses("end-season", "last turn")
    offered = {choice.example.command for choice in advise(table.state).all_choices()}
    assert offered & {"end-turn", "end-season", "finish"} == {"finish"}
    table.play("battle Blue Green --winner Green\ngain Blue 1 points\nfinish")
    assert (table.score["ended_by"], table.ranks) == ("referee", [(1, "Blue"), (2, "Red"), (2, "Green")])


def test_a_goal_still_ends_play():
    table = league(3, "pair --knockout 2\ngain Green 5 points\nend-turn", '--set "calendar.goal=total >= 5"')
    assert (table.score["ended_by"], table.score["winner"]) == ("goal", "Green")


def test_a_corrected_winner_changes_the_next_game_unless_that_has_a_result():
    table = league(3, "pair --knockout 3\nbattle Blue Green --winner Blue")
    table.play('correct 6 "battle Blue Green --winner Green" --reason slip')
    assert to_play(table) == [(2, "Red", "Green")]
    table.play("battle Red Green --winner Green")
    table.refuses('correct 6 "battle Blue Green --winner Blue" --reason slip', "C20")
    table.play('correct 8 "battle Red Green --winner Red" --reason slip')
    assert table.score["winner"] == "Red"


def test_the_seeds_stand_when_the_table_is_corrected():
    table = league(3, "gain Green 1 points\npair --knockout 2\nbattle Green Red --winner Red")
    table.play('correct 5 "gain Blue 1 points" --reason slip')
    assert (seeds(table), table.score["winner"]) == (["Green", "Red"], "Red")


def test_a_seed_whom_a_correction_takes_away_leaves_an_empty_place():
    table = league(4, 'note hello\npair --knockout 4\ncorrect 6 "leave Red" --reason slip')
    assert [row[:2] for row in bracket_table(bracket(table.state)).rows] == [
        ["Semi-final, game 1", "Blue (2) v Green (3)"],
        ["Final", "Gold (4) v winner of Semi-final, game 1"],
    ]


def test_the_bracket_is_told_round_by_round():
    table = league(
        6, "pair --knockout 6\nbattle Green Teal --score 7-13\nleave Gold\nbattle Red Grey --forfeit Red"
    )
    assert bracket_table(bracket(table.state)).rows == [
        ["Quarter-final, game 1", "Gold (4) v Grey (5)", "Grey won (Gold: left)"],
        ["Quarter-final, game 2", "Green (3) v Teal (6)", "Teal won, 13-7"],
        ["Semi-final, game 1", "Red (1) v Grey (5)", "Grey won (Red: forfeit)"],
        ["Semi-final, game 2", "Blue (2) v Teal (6)", ""],
        ["Final", "Grey (5) v winner of Semi-final, game 2", ""],
    ]


def test_seeding_warns_of_the_fixtures_that_have_no_result_yet():
    (warning,) = league(4, "pair\nbattle Red Blue --winner Red\npair --knockout 2").inputs.remarks
    assert "won't change the seeds: Green v Gold." in warning
    assert not league(2, "pair\nbattle Red Blue --winner Red\npair --knockout 2").inputs.remarks


def test_another_winner_of_a_semi_final_is_listed_as_a_change_with_the_new_final():
    play = "pair --knockout 4\nbattle Blue Green --winner Blue\nbattle Red Gold --winner "
    changes = diff(league(4, play + "Red").state, league(4, play + "Gold").state)["outcome"]
    assert [(each.subject, each.after) for each in changes] == [
        ("Semi-final, game 1", "Red (1) v Gold (4); Gold won"),
        ("Final", "Gold (4) v Blue (2)"),
    ]


def test_nobody_with_a_knockout_game_is_said_to_have_no_game():
    table = league(3, "pair Blue Green\npair Red Green --turn 2")
    assert without_a_game(table.state) == ["No game in this round: Red."]
    assert without_a_game(table.play("pair --knockout 2").state) == []
