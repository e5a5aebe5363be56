"""Sheets whose columns look like something that they are not."""

import pytest

from commands.files.results.offers import game_in_words
from ledger.errors import LedgerError
from tests.commands.files.test_result_rows import games, reading, told
from tests.commands.files.test_results import importing
from tests.commands.files.test_sheet_readings import offers
from tests.support.givens import league

DOUBLES = "Red,Blue,Gold,Grey,10,4\nGold,Red,Grey,Blue,3,10\nBlue,Grey,Red,Gold,10,9"


@pytest.mark.parametrize(
    "header",
    [
        "White,White Pts,Result,Black Pts,Black",
        "WhiteName,WhitePoints,Result,BlackPoints,BlackName",
        "White player,Score,Result,Score,Black player",
        "Name,Pts.,Result,Pts.,Name",
        "Player 1,Player 1 Points,Result,Player 2 Points,Player 2",
    ],
)
def test_the_points_so_far_in_a_list_of_pairings_are_not_the_score(header):
    rows = "\nRed,2,1-0,2,Blue\nGold,1.5,0-1,1,Grey\nPink,1,,0,Teal"
    assert list(map(told, games(header + rows))) == [{"score": "1-0"}, {"score": "0-1"}, {}]


def test_a_round_that_is_only_paired_has_no_results():
    rows = games("White,Score,Result,Score,Black\nRed,0,-,0,Blue\nGold,1,-,0,Grey")
    assert [game.played for game in rows] == [False, False]


def test_points_that_bear_out_the_result_are_the_score():
    rows = games("Home,Home points,Result,Away points,Away\nRed,80,1-0,55,Blue\nGold,20,0-1,61,Grey")
    assert [game.score for game in rows] == ["80-55", "20-61"]


def test_a_result_in_words_does_not_turn_the_sides_own_points_round():
    _, [game], _, remarks = reading("Player,Points,Opponent,Opponent points,Result\nRed,3,Blue,6,Won 2-0")
    assert game.score == "3-6"
    assert "a win for Red, against the score 3-6" in remarks


@pytest.mark.parametrize(
    "header",
    [
        "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2",
        "Player 1,Player 2,Opponent 1,Opponent 2,Score 1,Score 2",
        "Winner,Winner 2,Loser,Loser 2,Winner score,Loser score",
    ],
)
def test_doubles_are_asked_about_and_not_read_as_singles(header):
    options, game = next(iter(offers(f"{header}\n{DOUBLES}").items()))
    assert game == "row 2: Red+Blue v Gold+Grey, 10-4, Red+Blue won"
    assert "partner1=" in options


def test_the_referee_may_say_that_there_are_no_partners():
    sheet = f"Player 1,Player 2,Opponent 1,Opponent 2,Score 1,Score 2\n{DOUBLES}"
    assert offers(sheet)["partner1="] == "row 2: Red v Blue, 10-4, Red won"
    assert "Warning" not in reading(sheet, "partner1=")[3]


def test_a_column_of_players_that_is_left_out_gets_a_warning():
    rows = "\nRed,Blue,Gold,Red\nGold,Red,Blue,Gold\nBlue,Gold,Red,Blue"
    assert 'the players under "Third" were left out' in reading("First,Second,Third,Winner" + rows)[3]
    assert "Warning" not in reading("First,Second,Umpire,Winner" + rows)[3]


def test_an_offer_gives_each_team_the_columns_of_its_colour():
    found = offers(f"Left attack,Right attack,Left defence,Right defence,Right score,Left score\n{DOUBLES}")
    assert list(found.values()) == ["row 2: Red+Gold v Blue+Grey, 4-10, Blue+Grey won"]


def test_four_players_with_a_score_each_are_not_offered_as_doubles():
    rows = "\nRed,Blue,Gold,Grey,1,2,3,4\nGold,Red,Grey,Blue,4,3,2,1\nBlue,Grey,Red,Gold,2,1,4,3"
    found = offers("East,South,West,North,East total,South total,West total,North total" + rows)
    assert list(found.values()) == ["row 2: Red v Blue v Gold v Grey, 1-2-3-4, Grey won"]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Winner,Opponent,Winner goals,Opponent goals\nRed,Blue,4,2\nGold,Red,1,0", "Red v Blue, 4-2, Red won"),
        ("Hora,Um,Dois,Sets um,Sets dois\n09:05,Red,Blue,1,3\n10:30,Gold,Red,3,0", "Red v Blue, 1-3, Blue won"),
        ("Home,Away,Away verdict\nRed,Blue,win\nGold,Red,loss", "Red v Blue, Blue won"),
        ("Home,Away,Home win\nRed,Blue,0\nGold,Red,1", "Red v Blue, Blue won"),
        ("Player A,Player B,Game\nPlayer A,Player C,1-0", "Player A v Player C, 1-0, Player A won"),
        (
            "Home,Away,Home verdict,Away verdict\nRed,Blue,loss,loss\nGold,Red,win,loss",
            "Red v Blue, all lost",
        ),
    ],
)
def test_only_the_reading_that_the_cells_bear_out_is_offered(sheet, expected):
    assert list(offers(sheet).values()) == [f"row 2: {expected}"]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Home,Away,Game 1 winner,Game 2 winner\nRed,Blue,Red,Blue", "no column is plainly the result"),
        ("Home,Away,Away win\nRed,Blue,1\nGold,Red,0", "no column is plainly the result"),
        ("1,Red,Blue,0,3\n2,Gold,Grey,3,1", "has no header"),
    ],
)
def test_no_reading_is_offered_where_each_would_be_wrong(sheet, message):
    with pytest.raises(LedgerError, match=message) as caught:
        reading(sheet)
    assert not getattr(caught.value, "readings", ())


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "Home,Away,Home sets,Away sets,Home points,Away points\nRed,Blue,2,1,24,29",
            "Red v Blue, 2-1, Red won",
        ),
        ("Winner,Loser,Score\nRed,Blue,3-6 1-1 RET", "Red v Blue, Red won"),
    ],
)
def test_the_game_is_read_as_its_sheet_means_it(sheet, expected):
    assert list(map(game_in_words, games(sheet))) == [f"row 2: {expected}"]


@pytest.mark.parametrize("opponent", ["pairing allocated bye", "BYE 1", "Bye #2"])
def test_a_bye_does_not_become_a_player(opponent):
    [game] = games(f"White,Black,Result\nRed,{opponent},1-0")
    assert (game.sides, game.bye) == (("Red",), True)


def test_zeros_are_no_draw_where_the_game_is_not_ticked_as_played():
    rows = games("Home,Away,Score,Played\nRed,Blue,0-0,TRUE\nGold,Grey,0-0,FALSE\nRed,Gold,2-0,FALSE")
    assert [game.score for game in rows] == ["0-0", None, "2-0"]


def test_a_level_score_beside_winner_and_loser_gets_a_warning():
    assert "2-2 is level, but counts as a win for Red" in reading("Winner,Loser,Score\nRed,Blue,2-2")[3]


def test_a_winners_id_is_not_taken_for_the_number_of_a_side():
    with pytest.raises(LedgerError, match="the winner is given by id"):
        reading("p1_id,p1_name,p2_id,p2_name,winner_id\n2,Red,1,Blue,1", "winner=winner_id")


def test_the_advice_to_join_is_given_once():
    with pytest.raises(LedgerError) as caught:
        importing(league(), "Home,Away,Score\nPink,Teal,1-0\nTeal,Pink,2-0")
    assert "--join" in caught.value.hint
    assert not any("--join" in error.hint for error in caught.value.errors)
