"""C16, C17, L3 and L4: open games, teams, stakes and a club's buildings."""

import pytest

from commands.rules.referee import advise
from ledger.schema.core.orders import Battle, Challenge
from tests.support.givens import facing, league
from tests.support.table import Table


def turf(*settings):
    options = " ".join(f"--set {each}" for each in settings)
    table = Table(f"new Turf --rules territories --size 3x2 {options}")
    return table.play("join Red --tile A1\njoin Blue --tile C1\njoin Green --tile C2")


def open_games(table):
    return [(*map(table.state.name, each.sides), each.tile) for each in advise(table.state).open]


def test_c16_a_game_stays_open_across_turns_and_the_oldest_is_settled_first():
    table = turf().play("challenge Red Blue --tile B1\nchallenge Blue Red --tile B2\nend-season")
    assert open_games(table.play("battle Blue Red --unplayed")) == [("Blue", "Red", "B2")]


@pytest.mark.parametrize(
    "line", ["Red Blue --draw --off-map", "Red Blue Green --draw", "Red+Green Blue --draw"]
)
def test_c16_only_a_battle_of_those_two_alone_settles_it(line):
    assert open_games(league().play(f"challenge Red Blue\nbattle {line}")) == [("Red", "Blue", None)]


def test_c16_new_teammates_are_warned_of_their_open_game_which_still_counts():
    table = turf().play("team Red Hills\nchallenge Red Blue --tile B1\nchallenge Red Green")

    def warnings(line):
        table.inputs.remarks.clear()
        return " ".join(table.play(line).inputs.remarks)

    assert "open for B1. To call it off: campaign battle Red Blue --unplayed" in warnings("team Blue hills")
    assert "Red and Blue are teammates" in warnings("battle Blue Red --winner Blue")
    assert table.tile("B1") == ("Blue", None)
    assert not warnings("team Green Dales") + warnings("battle Red Blue --draw")
    assert "still have a game open." in warnings("team Red Dales")
    assert not warnings("battle Red Green --unplayed")


def offered(table, kind):
    return [each for each in advise(table.state).options if isinstance(each, kind)]


def test_c16_a_battle_may_name_the_stake_of_the_oldest_game_only():
    table = turf().play("challenge Red Blue --tile B1\nchallenge Blue Red --tile B2")
    assert len(offered(table, Battle)) == 1
    table.refuses("battle Red Blue --winner Red --tile B2", "C16", "is for B1")
    table.refuses("battle Red Green --winner Red --tile A2", "named by `challenge`")
    assert table.play("battle Red Blue --winner Red --tile B1").land("Red") == {"A1", "B1"}


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("1", [("Red", "Blue", None)]),
        ("tiles > 1", [("Green", "Red", None)]),
        ("distance == 1", [("Red", "Blue", "B1")]),
        ("tiles > 9", []),
    ],
)
def test_c16_status_offers_only_a_challenge_that_would_pass(where, expected):
    table = turf().play("set-tile B2 --owner Green --reason x\nchallenge Blue Green --tile A2")
    table.play(f"change-rules --set 'challenges.where={where}' --reason x")
    name = table.state.name
    assert [
        (name(each.player), name(each.opponent), each.tile) for each in offered(table, Challenge)
    ] == expected


def test_c16_a_leavers_games_lapse():
    table = league().play("challenge Red Blue\nchallenge Green Red\nchallenge Blue Green\nleave Red")
    assert open_games(table) == [("Blue", "Green", None)]


def test_c16_per_turn_limits_those_that_a_player_makes():
    table = league("challenges.per_turn=1").play(
        "challenge Red Blue\nchallenge Blue Red\nbattle Red Blue --draw"
    )
    table.refuses("challenge Red Green", "C16", "challenges.per_turn")
    assert len(open_games(table.play("end-turn\nchallenge Red Green"))) == 2


def test_c16_nobody_challenges_a_teammate_or_stands_in_off_the_map():
    table = league().play("team Red North\nteam Blue north")
    table.refuses("challenge Red Blue", "C16", "teammates")
    table.refuses("challenge Red Green --for Blue", "`--for` belongs to the map campaign")


def test_c16_ending_the_campaign_with_a_game_open_warns():
    assert "Red v Blue" in league().play("challenge Red Blue\nfinish").session.remarks[0]


def test_c17_teams_rank_by_the_totals_of_members_who_have_not_left():
    table = league().play("join Gold --team South\nteam Red North\nteam Blue NORTH\nteam Green West")
    table.play("bye Red\nbye Blue\nbye Gold\nbye Green\nleave Blue\nleave Green")
    assert table.score["teams"] == [
        {"team": "North", "rank": 1, "total": 3},
        {"team": "South", "rank": 1, "total": 3},
    ]
    assert table.play("team Red none").sheet("Red")["team"] is None


def test_c17_a_teams_total_is_the_sum_of_its_members():
    table = league().play("team Red North\nteam Blue North\nteam Green West\nbye Red\nbye Blue\nbye Green")
    assert [(each["team"], each["rank"], each["total"]) for each in table.score["teams"]] == [
        ("North", 1, 6),
        ("West", 2, 3),
    ]


def test_c17_teammates_are_allies_on_the_map():
    table = facing("Red 1 F3").play("team Red North\nteam Blue North")
    table.refuses("challenge Red Blue", "allies")
    table.refuses("unally Red Blue", "C17")
    assert table.play("team Blue none\nchallenge Red Blue").sheet("Red")["allies"] == []


def test_l3_a_player_joins_with_unclaimed_tiles_only():
    turf().refuses("join Gold --tile A1", "L3", "belongs to Red")
    turf().refuses("join Gold --capital B1", "`--capital` belongs to the map campaign")
    facing("Red 1 F3").refuses(
        "join Grey --capital J8 --tile J1", "`--tile` belongs to a campaign of territories"
    )


def test_l3_a_stake_is_unclaimed_or_either_sides_and_at_stake_once():
    table = turf().play("challenge Red Blue --tile B1")
    table.refuses("challenge Red Blue --tile C2", "L3", "not in this game")
    table.refuses("challenge Green Blue --tile B1", "L3", "already at stake")


@pytest.mark.parametrize(
    ("between", "result", "held"),
    [
        ("", "--winner Red", ("Red", "city")),
        ("", "--forfeit Blue", ("Red", "city")),
        ("", "--winner Blue", ("Blue", "capital")),
        ("", "--lost", ("Blue", "capital")),
        ("set-tile C1 --owner Green --reason gift", "--winner Red", ("Green", "capital")),
        ("change-rules --set territories.stakes=false --reason x", "--winner Red", ("Blue", "capital")),
    ],
)
def test_l3_the_winner_takes_a_stake_that_is_still_the_losers(between, result, held):
    table = turf().play(f"set-tile C1 --building capital --reason x\nchallenge Red Blue --tile C1\n{between}")
    assert table.play(f"battle Red Blue {result}").tile("C1") == held


def test_l3_a_leavers_tiles_become_unclaimed_and_no_terrain_is_barred():
    table = turf().play("set-tile A1 --building capital --terrain sea --reason x\nleave Red")
    assert table.tile("A1") == (None, "city")


def test_l3_a_correction_moves_the_stake():
    table = turf().play("challenge Red Blue --tile B1\nbattle Red Blue --winner Red")
    assert table.play("correct 5 'challenge Red Blue --tile B2' --reason x").land("Red") == {"A1", "B2"}


def test_l4_a_club_adds_kinds_of_building():
    table = facing("Red 1 B3", "buildings.Inn={}", "empires.saves.Inn=6")
    table.refuses("build Red B3 castle", "L4", "mine or Inn", status=2)
    table.refuses("build Red B3 capital", "L4", status=2)
    assert (table.says("build Red B3 INN"), table.history.log.entry(table.entries).format) == (
        "Red builds an Inn on B3.",
        2,
    )
    assert table.play("set-tile B3 --building CITY --reason x").history.log.entry(table.entries).format == 2
    assert table.play("set-tile B3 --building None --reason x").history.log.entry(table.entries).format == 1
