"""P1, P2 and C20: fixtures by hand, and groups."""

from itertools import count
from pathlib import Path

import pytest

from commands.cli.shell.prompt import candidates
from commands.files.chat.messages import ChatMessage
from commands.rules.referee import advise
from ledger.schema.entries import now
from projections.views.core.fixtures import fixtures_table, fixtures_view
from tests.support.givens import founded, league
from tests.support.simulator import check_play_file
from tests.support.table import Table
from tests.support.two_copies import copy_of, merge_into

RED_WINS = "battle Red Blue --winner Red"
_MESSAGES = count()


def turf():
    return Table("new Turf --rules territories --size 3x2\njoin Red --tile A1\njoin Blue --tile C1\njoin Green")


def fixtures(table):
    """Each fixture's turn, and its winner or else whether it is open."""
    return [(each["turn"], each["winner"] or each["open"]) for each in fixtures_view(table.state)]


def owed(table):
    return [" v ".join(map(table.state.name, each.sides)) for each in advise(table.state).open]


def warnings(table, line):
    table.inputs.remarks.clear()
    return " ".join(each.split(": ", 2)[2] for each in table.play(line).inputs.remarks)


def chat(table, *lines):
    said = (line.split(": ") for line in lines)
    table.import_chat(
        [ChatMessage((who,), now(), text, "telegram", "club", id=str(next(_MESSAGES))) for who, text in said]
    )
    return table


def test_p1_a_fixture_is_owed_from_its_turn_on_and_into_the_next_season():
    table = league().play("pair Blue Red --turn 2")
    assert owed(table) == []
    assert owed(table.play("end-turn")) == ["Blue v Red"]
    assert owed(table.play("end-turn\nend-season")) == ["Blue v Red"]
    assert fixtures(table.play(RED_WINS)) == [(2, "Red")]


def test_p1_a_result_settles_the_earliest_due_and_a_challenge_is_due_when_made():
    table = league().play("pair Red Blue --turn 3\npair Blue Red\nend-turn\nchallenge Red Blue")
    assert (fixtures(table.play(RED_WINS)), owed(table)) == ([(1, "Red"), (3, True)], ["Red v Blue"])
    assert (fixtures(table.play(RED_WINS)), owed(table)) == ([(1, "Red"), (3, True)], [])
    assert fixtures(table.play("battle Red Blue --draw")) == [(1, "Red"), (3, False)]


def test_p1_last_seasons_fixture_comes_before_this_seasons_first():
    table = league().play(f"end-turn\npair Red Blue\nend-season\npair Red Blue\n{RED_WINS}")
    assert fixtures(table) == [(2, "Red"), (1, True)]


@pytest.mark.parametrize("line", [f"{RED_WINS} --off-map", "battle Red Blue Green --winner Red"])
def test_p1_another_battle_leaves_a_fixture_open(line):
    assert fixtures(league().play(f"pair Red Blue\n{line}")) == [(1, True)]


def test_p1_a_fixture_has_no_challenger_no_trigger_and_no_limit():
    table = league(
        "challenges.per_turn=1",
        "tracks.gold={}",
        'triggers.fee={on="challenge",do=["gain 1 gold"]}',
        'triggers.spoils={on="win",do=["gain 10 * challenger gold"]}',
    )
    assert table.play(f"pair Red Blue\npair Red Green\n{RED_WINS}").level("Red", "gold") == 0
    assert table.play(f"challenge Red Blue\npair Red Blue\n{RED_WINS}").level("Red", "gold") == 11


@pytest.mark.parametrize(
    ("line", "words", "status"),
    [
        ("pair Red Blue --turn 1", "Turn 1 is over", 1),
        ("pair Red Blue --turn 4", "no turn 4", 1),
        ("pair Red Red", "each player once", 1),
        ("unpair Red Blue", "no open fixture", 1),
        ("pair Red Blue --turn 0", "from 1", 2),
        ("pair Red Blue --turn 99999999999999999999", "from 1", 2),
        ("pair Red", "two players", 2),
        ("pair Red Blue --lots", "different ways", 2),
        ("pair --turn 3", "--turn goes only with", 2),
        ("pair --twice", "--twice goes only with", 2),
        ("pair --dice 1", "--dice goes only with", 2),
    ],
)
def test_p1_what_is_refused(line, words, status):
    league("calendar.turns=3").play("end-turn\nchallenge Red Blue").refuses(line, words, status=status)


@pytest.mark.parametrize("line", ["pair", "pair Red Blue", "unpair Red Blue", "group East Red"])
def test_p1_the_map_campaign_arranges_no_games(line):
    founded().refuses(line, "armies arrange the games")


def test_p1_unpair_withdraws_the_first_due_and_undo_brings_it_back():
    table = league().play("pair Red Blue --turn 3\npair Red Blue --turn 2")
    assert fixtures(table.play("unpair Blue Red")) == [(3, True)]
    assert fixtures(table.play("undo")) == [(2, True), (3, True)]


def test_p1_a_leavers_open_fixtures_go_and_the_answer_says_who_is_free():
    table = league().play(f"pair Red Blue\n{RED_WINS}\npair Blue Red --turn 3\npair Green Red --turn 2")
    assert warnings(table, "leave Red") == "Now free: Green in turn 2; Blue in turn 3."
    assert fixtures(table.play("join Red")) == [(1, "Red")]


def test_p1_nobody_is_said_to_be_free_in_a_turn_that_is_over():
    table = league().play("end-turn\npair Red Blue\nend-season\npair Red Green")
    assert warnings(table, "leave Red") == "Now free: Blue from an overdue game; Green in turn 1."


def test_p1_those_not_yet_due_go_with_their_season():
    table = league().play("pair Red Blue\npair Red Green --turn 2\npair Blue Green --turn 3")
    table.play("battle Blue Green --winner Green\nend-season")
    assert fixtures(table) == [(1, True), (3, "Green")]


def test_p1_ending_the_campaign_warns_of_fixtures_due_or_not():
    said = warnings(league().play("pair Red Blue\npair Red Green --turn 2"), "finish")
    assert "2 games outstanding: Red v Blue and Red v Green" in said


def test_p1_teammates_may_be_paired_and_their_result_needs_no_warning():
    table = league().play("team Red North\nteam Blue North")
    assert warnings(table, "pair Red Blue") == "Red and Blue are teammates."
    assert warnings(table, RED_WINS) == ""


def test_p1_a_new_teammate_is_told_how_to_withdraw_the_fixture():
    assert "unpair Red Blue" in warnings(league().play("pair Red Blue\nteam Red North"), "team Blue North")


def test_l3_a_fixture_may_have_a_stake_which_no_other_game_has():
    table = turf().play("pair Red Blue --turn 2 --tile B1")
    table.refuses("challenge Green Red --tile B1", "already at stake")
    table.refuses("pair Green Red --tile B1", "already at stake")
    table.refuses("pair Green Red --tile C1", "belongs to Blue")
    assert table.play(RED_WINS).tile("B1")[0] == "Red"


def test_p1_a_report_settles_a_fixture_early_however_long_it_waited():
    table = chat(league().play("pair Red Blue --turn 5"), "Red: !won Blue 3-1")
    chat(table.play("end-turn\nend-turn"))
    assert fixtures(chat(table, "Blue: !confirm")) == [(5, "Red")]


@pytest.mark.parametrize("since", ["", "end-turn"])
def test_p1_a_late_word_on_the_first_leg_leaves_the_second_open(since):
    table = league().play(f"pair Red Blue\npair Blue Red --turn 4\nbattle Red Blue --score 3-1\n{since}")
    assert fixtures(chat(table, "Red: !won Blue 3-1", "Blue: !lost Red 1-3")) == [(1, "Red"), (4, True)]


def test_p1_once_the_second_leg_is_due_a_report_is_for_it():
    table = league().play("pair Red Blue\npair Blue Red --turn 2\nbattle Red Blue --score 3-1\nend-turn")
    assert fixtures(chat(table, "Red: !won Blue 3-1", "Blue: !confirm")) == [(1, "Red"), (2, "Red")]


def two_legs():
    """Entries 5 and 6 arrange turns 2 and 3, and Red wins the first early, in entry 7."""
    return league().play(f"pair Red Blue --turn 2\npair Blue Red --turn 3\n{RED_WINS}")


def test_c20_a_result_whose_fixture_goes_is_a_conflict_and_never_settles_the_next(campaign):
    table = two_legs()
    table.refuses("correct 5 --void --reason slip", "Entry 7", "C20")
    table.play("correct 5 --void --reason slip --conflicts keep")
    assert (fixtures(table), table.sheet("Red")["wins"]) == ([(3, True)], 1)
    check_play_file(table)


@pytest.mark.parametrize(
    ("edit", "then"),
    [
        ("4 --add 'pair Red Blue'", [(1, True), (2, "Red"), (3, True)]),
        ("5 'pair Blue Red --turn 4'", [(3, True), (4, "Red")]),
        ("5 'challenge Blue Red'", [(3, True)]),
        ("7 'battle Blue Red --winner Blue'", [(2, "Blue"), (3, True)]),
    ],
)
def test_c20_a_result_keeps_its_fixture_in_a_play_file_too(edit, then, campaign):
    table = two_legs().play(f"correct {edit} --reason slip")
    assert (fixtures(table), owed(table)) == (then, ["Red v Blue"] * ((1, True) in then))
    check_play_file(table)
    assert fixtures(Table(Path("again.play").read_text(encoding="utf-8"))) == then


def test_c20_a_result_keeps_its_fixture_when_a_copy_numbers_its_players_otherwise(campaign):
    theirs = league()
    ours = copy_of(theirs).play("note x\n" * 4)
    theirs.play("join Gold\njoin Grey\npair Gold Grey --turn 2\nbattle Gold Grey --winner Grey")
    assert (merge_into(ours, theirs).held, fixtures(ours)) == ([], [(2, "Grey")])


def test_the_list_gives_a_score_in_the_order_of_the_fixture():
    table = league().play("pair Red Blue\npair Red Green\npair Blue Green --turn 2\npair Red Blue --turn 3")
    table.play("end-turn\nbattle Blue Red --score 3-1")
    assert fixtures_table(table.state).rows == [
        ["S1T1", "Red v Blue", "1-3", "Blue won"],
        ["S1T1", "Red v Green", "", "overdue"],
        ["S1T2", "Blue v Green", "", "to play"],
        ["S1T3", "Red v Blue", "", ""],
    ]


def test_the_command_lists_one_players_fixtures_at_any_point(campaign):
    two_legs().play("pair Green Blue").save(Path("x.campaign"))
    first = {"season": 1, "turn": 2, "sides": ["Red", "Blue"], "name": None, "open": True, "winner": None}
    assert campaign("fixtures --at 5 --json").json == [first]
    assert [each["sides"] for each in campaign("fixtures --player green --json").json] == [["Green", "Blue"]]
    assert "No fixtures" in campaign("fixtures --at 4").out


def groups(table):
    return [(row["player"], row["rank"], row["group"], row["group_rank"]) for row in table.score["table"]]


def test_p2_players_are_ranked_within_their_group_and_overall():
    table = league().play("join Gold\njoin Grey\ngroup East Red Green\ngroup east Gold Blue\ngroup none Blue")
    assert groups(table.play("battle Blue Grey --winner Blue\nbattle Red Grey --draw")) == [
        ("Blue", 1, None, 1),
        ("Red", 2, "East", 1),
        ("Grey", 2, None, 2),
        ("Green", 4, "East", 2),
        ("Gold", 4, "East", 2),
    ]


def test_p2_a_leaver_has_no_rank_and_comes_back_to_their_group():
    table = league().play("group East Red Blue\nleave Red")
    assert groups(table)[-1] == ("Red", None, "East", None)
    assert groups(table.play("join Red"))[0] == ("Red", 1, "East", 1)


def test_p2_a_correction_says_whose_group_it_changes(campaign):
    league().play("group East Red").save(Path("x.campaign"))
    assert "Red's group" in campaign("correct 5 'group West Red' --reason slip").out


def test_the_prompt_completes_groups_and_players(campaign):
    path = league().play("group East Red").save(Path("x.campaign"))
    assert candidates(["group"], "", path) == ["East", "none"]
    assert candidates(["pair", "Red"], "", path) == ["Red", "Blue", "Green"]


def test_p1_a_game_by_hand_for_somebody_with_a_bye_gets_a_warning():
    table = league().play("bye Red")
    assert warnings(table, "pair Red Green --turn 2") == ""
    assert warnings(table, "pair Blue Red") == "Red has a bye in this turn, which counts as well as this game."


def test_p1_a_result_against_another_opponent_than_the_arranged_one_gets_a_warning():
    table = league().play("pair Red Green\npair Blue Green --turn 2")
    assert warnings(table, RED_WINS).endswith("counts as an extra game. Still to play: Red v Green.")
    assert warnings(table, f"{RED_WINS} --off-map") == ""
    assert warnings(table, "battle Red Green --draw") == ""
    assert warnings(table, RED_WINS) == ""


def test_p1_the_fixtures_that_an_early_end_of_the_season_drops_share_a_sentence():
    table = league().play("\n".join(f"pair Red Blue --turn {turn}" for turn in range(2, 10)))
    told = table.says("end-season")
    assert told.startswith("8 games lapse unplayed: Red v Blue, ") and " and 4 more." in told
