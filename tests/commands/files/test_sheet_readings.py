"""A sheet is read rightly or refused with a question, and never guessed at."""

import re
from datetime import date
from pathlib import Path

import pytest

from ledger.errors import Ambiguous, LedgerError
from tests.commands.files.test_result_rows import games, reading, told
from tests.commands.files.test_results import importing
from tests.support.givens import league
from tests.support.table import Table


def offers(sheet, *columns):
    with pytest.raises(Ambiguous) as caught:
        reading(sheet, *columns)
    return {
        " ".join(word for word in words if word != "--column"): game for words, game in caught.value.readings
    }


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "Us,Them,Score\nRed,Blue,3-1\nGold,Red,0-2",
            {"player=Us opponent=Them": "row 2: Red v Blue, 3-1, Red won"},
        ),
        (
            "eventName,Me,Opponent,Result\nSpring Cup,Red,Blue,loss",
            {"player=Me": "row 2: Red v Blue, Blue won"},
        ),
        (
            "Hall,Left,Right,L hit,R hit\nEast,Red,Blue,1,4\nEast,Gold,Red,0,2",
            {"player=Left opponent=Right score1=L hit score2=R hit": "row 2: Red v Blue, 1-4, Blue won"},
        ),
        (
            "Us,Them,Winner\nRed,Blue,Red\nBlue,Gold,Gold",
            {"player=Us opponent=Them": "row 2: Red v Blue, Red won"},
        ),
        (
            "Top,Bottom\nRed,Blue\nGold,Red",
            {
                "winner=Top loser=Bottom": "row 2: Red v Blue, Red won",
                "winner=Bottom loser=Top": "row 2: Blue v Red, Blue won",
            },
        ),
        (
            "Attacker,Defender,Result for the defender\nRed,Blue,win",
            {
                "result=Result for the defender": "row 2: Red v Blue, Red won",
                "result2=Result for the defender": "row 2: Red v Blue, Blue won",
            },
        ),
        (
            "Date,Us,Them,Score\n01/02/2026,Red,Blue,1-1",
            {
                "player=Us opponent=Them --dates day-first": "row 2: Red v Blue, 1-1, a draw, on 2026-02-01",
                "player=Us opponent=Them --dates month-first": "row 2: Red v Blue, 1-1, a draw, on 2026-01-02",
            },
        ),
    ],
)
def test_each_reading_that_works_is_offered_with_its_first_game(sheet, expected):
    assert offers(sheet) == expected


def test_four_columns_of_the_same_people_are_not_offered_two_at_a_time():
    rows = "Red,Blue,Gold,Grey,10-4\nGold,Red,Grey,Blue,3-10\nBlue,Grey,Red,Gold,10-9"
    found = offers("Left back,Left front,Right back,Right front,Score\n" + rows)
    assert list(found.values()) == ["row 2: Red+Blue v Gold+Grey, 10-4, Red+Blue won"]


@pytest.mark.parametrize("header", ["Event Name", "eventName", "Scenario Name", "Map name"])
def test_an_events_name_is_no_player_unless_an_option_says_so(header):
    sheet = f"{header},Opponent,Result\nSpring Open,Blue,Win"
    with pytest.raises(LedgerError, match="no column is plainly the player") as caught:
        reading(sheet)
    assert not isinstance(caught.value, Ambiguous)
    assert games(sheet, f"player={header}")[0].sides == ("Spring Open", "Blue")


def test_home_and_away_are_not_offered_as_winner_and_loser():
    with pytest.raises(LedgerError, match="no column is plainly the result") as caught:
        reading("Home,Away,Set 1 Home,Set 1 Away\nRed,Blue,4,6")
    assert not isinstance(caught.value, Ambiguous)


def test_a_game_is_not_offered_as_the_header():
    with pytest.raises(LedgerError, match="has no header"):
        reading("Red,Blue,3-1\nGold,Red,2-2")


@pytest.mark.parametrize(
    ("sheet", "sides"),
    [
        ("player1_id,player2_id,Score,eventName\nRed,Blue,1-0,Open", ("Red", "Blue")),
        ("player1_id,player2_id,winner_id\n17,4,17", ("17", "4")),
        ("winner_id,loser_id\nRed,Blue", ("Red", "Blue")),
        ("P1_id,P1_Name,P2_id,P2_Name,Score\n7,Red,9,Blue,1-0", ("Red", "Blue")),
        ("Name,Player ID,Opponent,Opponent ID,Score\nRed,7,Blue,9,1-0", ("Red", "Blue")),
        ("Full name,Opponent,Score\nRed,Blue,1-0", ("Red", "Blue")),
        ("Name 1,Name 2,Score\nRed,Blue,1-0", ("Red", "Blue")),
        ("Army 1 name,Army 2 name,Score\nRed,Blue,1-0", ("Red", "Blue")),
        ("Won,Lost,Length\nRed,Blue,5", ("Red", "Blue")),
        ("player_A1,player_A2,player_B1,player_B2,Score\nRed,Gold,Blue,Grey,1-0", ("Red+Gold", "Blue+Grey")),
        ("team1_player1,team1_player2,team2_player1,team2_player2,Score\nRed,Red,Blue,,1-0", ("Red", "Blue")),
        ("Winner 1,Winner 2,Loser 1,Loser 2\nRed,Gold,Blue,Grey", ("Red+Gold", "Blue+Grey")),
    ],
)
def test_sides_by_id_by_member_and_by_won_and_lost(sheet, sides):
    (game,) = games(sheet)
    assert game.sides == sides and (game.winners == (0,) or game.winner == sides[0] or game.score == "1-0")


@pytest.mark.parametrize(
    "sheet", ["Name,Won,Lost\nRed,3,1\nBlue,1,3", "Name,player1_id,player2_id,Score\nSpring Cup,Red,Blue,1-0"]
)
def test_counts_are_no_sides_and_a_name_is_not_paired_with_an_id(sheet):
    with pytest.raises(LedgerError, match="no column is plainly"):
        reading(sheet)


@pytest.mark.parametrize(
    ("sheet", "worth"),
    [
        ("Home,Away,Result\nRed,bye,draw", "draw"),
        ("Home,Away,Result\nRed,bye,loss", "loss"),
        ("Home,Away,Result\nRed,half-point bye,", "draw"),
        ("Home,Away,Result\nRed,,zero bye", "loss"),
        ("Home,Away,Result\nBYE,Red,½", "draw"),
        ("Home,Away,Score 1,Score 2\nRed,BYE,0.5,", "draw"),
        ("Home,Away,Score 1,Score 2\nRed,BYE,0,0", None),
        ("Player,Opponent,Result,VP\nRed,BYE,win,0", None),
        ("Player,Opponent,Result\nRed,Bye Allocated,Bye", None),
    ],
)
def test_c21_byes(sheet, worth):
    (game,) = games(sheet)
    assert (game.sides, game.bye, game.bye_as) == (("Red",), True, worth)


def test_a_name_may_begin_with_bye():
    assert games("Player,Opponent,Result\nRed,Bye Bye Birdies,Win")[0].sides == ("Red", "Bye Bye Birdies")


@pytest.mark.parametrize(
    ("cell", "score"),
    [
        ("11-2, 11-9", "2-0"),
        ("11-2,9-11,8-11", "1-2"),
        ("6:4 3:6 [10:8]", "2-1"),
        ("7-6(5) 6-7 (3-7) 6-3", "2-1"),
        ("21-15; 21-19", "2-0"),
        ("3-1 (11-9, 9-11, 11-5, 11-7)", "3-1"),
        ("Blue won 11-3, 11-8", "0-2"),
        ("1,5-0,5", "1.5-0.5"),
    ],
)
def test_sets_in_a_cell_score_as_the_sets_won(cell, score):
    assert games(f'Home,Away,Score\nRed,Blue,"{cell}"')[0].score == score


@pytest.mark.parametrize("cell", ["1-1, 4-3", "11-3 and 11-8", "3-2 aet 2-2"])
def test_several_scores_that_are_not_plainly_sets_are_refused(cell):
    assert "row 2" in reading(f'Winner,Loser,Score\nRed,Blue,"{cell}"')[2]


def test_a_column_for_each_set():
    rows = "Red,Blue,4:1,4:2,\nRed,Blue,4:0,3:4,8:10\nRed,Blue,7-6,6-3,7-5\nRed,Blue,,,"
    found = games("Player 1,Player 2,Set 1,Set 2,Tiebreak\n" + rows)
    assert [game.score for game in found] == ["2-0", "1-2", "2-0", None]
    assert games("Home,Away,Score,Set 1,Set 2\nRed,Blue,22-11,11-2,11-9")[0].score == "22-11"


def test_rows_and_rounds_of_nan():
    rows = (
        "1,Red,Blue,2-0\nNaN,NaN,NaN,NaN\nN/A,N/A,N/A,N/A\n1,nan,nan,nan\nNaN,Nan,Gold,1-0\nN/A,Blue,Gold,0-1"
    )
    sheet, found, errors, _ = reading("Round,Home,Away,Score\n" + rows)
    assert [(game.sides[0], game.turn) for game in found] == [("Red", 1), ("Nan", 1), ("Blue", 1)]
    assert sheet.passed_over == [3, 4, 5] and not errors


def test_a_timestamp_as_in_a_files_name():
    assert games("Timestamp,Home,Away,Score\n2026-03-14_19-05-00,Red,Blue,1-0")[0].date == date(2026, 3, 14)


def test_c21_a_minus_in_a_sides_own_cell_is_a_sign():
    assert told(games("P1,Score 1,P2,Score 2\nRed,6,Blue,-2")[0]) == {"score": "6:-2"}


def test_c21_an_imported_bye_that_now_reads_otherwise_is_a_changed_row():
    table, sheet = league(), "Round,White,Black,Result\n1,Red,Blue,6:-2\n1,Green,BYE,"
    importing(table, sheet + "½")
    assert table.totals["Green"] == 1 and "2 seen before" in importing(table, sheet + "½")
    said = importing(table, sheet + "0")
    assert "1 changed" in said and "--as loss" in said and table.totals["Green"] == 1


ZEROS = "Home,Away,Score\nRed,Blue,3-1\nBlue,Green,0-0\nGreen,Red,0-0\n"


def test_many_games_at_nil_nil_are_draws_with_a_warning():
    assert "--unplayed" not in reading(ZEROS)[3]
    assert "--unplayed 0-0" in reading(ZEROS + "Blue,Red,0-0")[3]
    assert "--unplayed" not in reading(ZEROS + "Blue,Red,0-0" + "\nRed,Blue,1-0" * 8)[3]


def test_an_unplayed_score_waits_for_its_result():
    table = league()
    importing(table, ZEROS, "--unplayed 0-0")
    assert table.totals == {"Red": 3, "Blue": 0, "Green": 0}
    importing(table, ZEROS.replace("Green,0-0", "Green,1-3"), "--unplayed 0-0")
    assert table.totals == {"Red": 3, "Blue": 0, "Green": 3}


def test_forgetting_the_unplayed_score_gets_a_warning_whose_advice_mends_it():
    table = league()
    importing(table, ZEROS, "--unplayed 0-0")
    grown = ZEROS.replace("Green,0-0", "Green,1-1")
    said = importing(table, grown)
    assert "the 0-0 in row 4 makes draws" in said and "--unplayed 0-0" in said
    assert table.totals == {"Red": 4, "Blue": 1, "Green": 2}
    advice = importing(table, grown, "--unplayed 0-0").split("If the sheet is right: campaign ")[1]
    table.play(advice.splitlines()[0])
    assert table.totals == {"Red": 3, "Blue": 1, "Green": 1}


def test_a_bye_that_wins_against_its_score_has_a_warning_whatever_stands_beside_it():
    sheet = "White,White Pts,Result,Black,Black Pts\nRed,1,1-0,Blue,0\nGreen,1,0-1,bye,"
    assert "the bye counts as a win, whatever its score" in reading(sheet)[3]


@pytest.mark.parametrize(
    "sheet",
    [
        "Home,Away,Score,Home fouls,Away fouls\nRed,Blue,1-1,5,2",
        "Away,Home,Winner,Fouls (home),Fouls (away)\nBlue,Red,Red,5,2",
        "Player 1,Player 2,Score,Fouls\nRed,Blue,1-1,5-2",
        "Player,Opponent,Result,Fouls\nRed,Blue,win,5\nBlue,Red,loss,2",
    ],
)
def test_h7_figures_come_from_their_columns(sheet):
    Path("fouls.toml").write_text('extends = "league"\n[figures.fouls]')
    table = Table("new Cup --rules fouls.toml")
    assert "Ignored" not in importing(table, sheet, "--join")
    assert {each["player"]: each["counts"]["fouls"] for each in table.views()["players"]} == {
        "Red": 5,
        "Blue": 2,
    }
    assert "has changed" not in importing(table, sheet)
    assert "fouls=6-2" in importing(table, sheet.replace("5", "6"))


@pytest.mark.parametrize("side", ["Red, Blue", "Red & Blue", "Red / Blue", "Red and Blue"])
def test_partners_without_a_plus_get_a_warning(side):
    sheet = f'Home,Away,Score\n"{side}",Black & White,1-0'
    said = importing(league(), sheet, "--join")
    assert "as Red+Blue" in said and 'White" joined' not in said


def test_a_final_counts_in_the_table_with_a_warning():
    table = league()
    said = importing(table, "Round,Home,Away,Score\n1,Red,Blue,1-0\nFinal,Red,Green,1-0")
    assert table.totals["Red"] == 6 and 'the games of "Final" count in the table' in said


@pytest.mark.parametrize(
    "layout", ["Round,Home,Away,Score|{},Red,Blue,1-0", "Home,Away,Score|{}\nRed,Blue,1-0"]
)
@pytest.mark.parametrize(
    ("rounds", "meant"),
    [
        ("R32 R16 QF SF F", ["Round of 32", "Round of 16", "QF", "SF", "Final"]),
        ("R1 R32 R16", [1, "Round of 32", "Round of 16"]),
        ("R15 R16 SF F", [15, 16, "SF", "Final"]),
        ("R16", [16]),
    ],
)
def test_r16_is_a_knockout_round_beside_others(layout, rounds, meant):
    header, row = layout.split("|")
    sheet = "\n".join([header, *map(row.format, rounds.split())])
    assert [game.turn or game.round_name for game in games(sheet)] == meant


@pytest.mark.parametrize(
    "headers",
    ["Home Pens,Away Pens", "home_penalties,away_penalties", "PK1,PK2", "Shootout Home,Shootout Away",
     "Penalty score 1,Penalty score 2", "Пенальти 1,Пенальти 2"],
)  # fmt: skip
def test_a_draw_beside_a_shoot_out_has_a_warning(headers):
    sheet = f"Home,Away,Home Score,Away Score,{headers}\nRed,Blue,2,1,1,0\nRed,Green,0,0,,\nBlue,Green,1,1,3,0"
    assert re.findall(r"row (.): .* If it decides the game", reading(sheet)[3]) == ["4"]


def test_minus_one_for_each_side_has_a_warning_whose_advice_works():
    table, sheet = league(), "Home,Away,Home Score,Away Score\nRed,Blue,2,-1\nBlue,Green,-1,-1"
    assert reading(sheet)[3].count("--unplayed=-1:-1") == 1
    assert "Warning" not in importing(table, sheet, "--unplayed=-1:-1")
    assert table.totals == {"Red": 3, "Blue": 0, "Green": 0}


def test_f_is_not_the_final_after_group_e():
    sheet = "Round,Home,Away,Score\nSF,Red,Blue,1-0\nF,Red,Green,1-0"
    assert games(sheet)[1].is_knockout and not games(sheet + "\nE,Blue,Green,1-0")[1].is_knockout
