"""What the reader makes of the rows of a results sheet, before any name is matched to a player."""

from datetime import date
from pathlib import Path

import pytest
from msgspec import structs

from commands.files.results.reading import SheetOptions, read_results
from commands.files.text import InputFiles
from ledger.errors import LedgerError


def reading(content, *columns, score_dates=None, encoding=None):
    Path("games.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    inputs = InputFiles(encoding=encoding)
    sheet, results, errors = read_results(Path("games.csv"), inputs, SheetOptions(columns, None, score_dates))
    refusals = [f"{each.message} {each.hint}" for error in errors for each in getattr(error, "errors", [error])]
    return sheet, results, "\n".join(refusals), "\n".join(inputs.remarks)


def games(content, *columns, **options):
    _, results, errors, _ = reading(content, *columns, **options)
    assert not errors
    return results


def told(result):
    return {
        name: value for name, value in structs.asdict(result).items() if value and name not in ("row", "sides")
    }


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("½-½", {"score": "0.5-0.5"}),
        ("1/2-1/2", {"score": "0.5-0.5"}),
        ("1", {"winners": (0,)}),
        (".5", {"draw": True}),
        ("0", {"winners": (1,)}),
        ("H", {"winners": (0,)}),
        ("A", {"winners": (1,)}),
        ("D", {"draw": True}),
        ("away win", {"winners": (1,)}),
        ("Minor defeat", {"winners": (1,)}),
        ("Blu wins", {"winner": "Blu"}),
        ("1,250-980", {"score": "1250-980"}),
        ("2-1-0", {"score": "2-1"}),
        ("Blue won 2-1-0", {"winners": (1,), "score": "1-2"}),
        ("1-1-0 Draw", {"draw": True, "score": "1-1"}),
        ("2-1 (0-1)", {"score": "2-1"}),
        ("2-1 (aet)", {"score": "2-1", "note": "2-1 (aet)"}),
        ("1-1 (3-4 pens)", {"score": "1-1", "winners": (1,), "note": "on penalties, 3-4"}),
        ("(4) 1-1 (3)", {"score": "1-1", "winners": (0,), "note": "on penalties, 4-3"}),
        ("double loss", {"lost": True}),
        ("+/-", {"forfeits": (1,)}),
        ("-/+", {"forfeits": (0,)}),
        ("-/-", {"forfeits": (0, 1)}),
        ("1-0 ff", {"forfeits": (1,)}),
        ("0:3 (техническое поражение)", {"forfeits": (0,)}),
        ("техническая победа", {"forfeits": (1,)}),
        ("Blue no show", {"forfeits": (1,)}),
        ("Blue wins by walkover", {"forfeits": (0,)}),
        ("Blu wins by forfeit", {"winner": "Blu", "forfeited": True}),
        ("Oct-45", {"score": "10-45"}),
        ("Mar-00", {"score": "3-0"}),
        ("окт.20", {"score": "10-20"}),
        ("01.10.1945", {"score": "10-45"}),
        ("2-Feb", {"score": "2-2"}),
        ("03:01:00", {"score": "3-1"}),
        ("3:01 AM", {"score": "3-1"}),
        ("1:07:00 PM", {"score": "13-7"}),
        ("12:03 AM", {"score": "0-3"}),
        ("postponed", {}),
    ],
)
def test_a_result_in_one_cell(cell, expected):
    assert told(*games(f'Home,Away,Result\nRed,Blue,"{cell}"')) == expected


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "Div,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,B365H\nE0,Red,Blue,1,3,A,1,0,1.4",
            {"winners": (1,), "score": "1-3"},
        ),
        ("Team 1,Team 2,HT,FT\nRed,Blue,1-0,1-3", {"score": "1-3"}),
        ("Table,P1,P1-Deck,P2,P1-Wins,P2-Wins,Draws\n4,Red,Burn,Blue,1,0,1", {"score": "1-0"}),
        ("Player 1,Faction 1,Player 2,Faction 2,VP 1,VP 2\nRed,Orcs,Blue,Elves,7,9", {"score": "7-9"}),
        ("player1,player2,result1,result2,vp1,vp2\nRed,Blue,loss,loss,3,0", {"lost": True, "score": "3-0"}),
        ("White,White Elo,Black,Result\nRed,1500,Blue,0-0", {"lost": True}),
        ("Player A,Player B,Winner\nRed,Blue,A", {"winners": (0,)}),
        ("Player 1,Player 2,Winner\nRed,Blue,2", {"winners": (1,)}),
        ("Player 1,Player 2,Loser\nRed,Blue,Red", {"winners": (1,)}),
        ("Home,Away,Winner,Result\nRed,Blue,Blue,w/o", {"forfeits": (0,)}),
        ("Home,Away,Score\nRed,Blue (ff),", {"forfeits": (1,)}),
        ("Home,Away,Score 1,Score 2\nRed,Blue,ff,20", {"forfeits": (0,)}),
        ("Home,Away,VP 1,VP 2\nRed,Blue,1.250E+03,９", {"score": "1250-9"}),
        ("player,opponent,outcome,winner,spent\nRed,Blue,lost,,", {"lost": True}),
        ("Away,PTS,Home,PTS\nBlue,90,Red,80", {"score": "80-90"}),
        ("White,Pts.,Result,Pts.,Black\nRed,3,0-1,2,Blue", {"score": "0-1"}),
        ("White,Result,Black\nRed,1-0,Blue\nGold,,not paired", {"score": "1-0"}),
        ("Home,Away,Score,Result\nRed,Blue,0-0,not played", {}),
        ("Winner,Loser,Draw\nRed,Blue,yes", {"draw": True}),
        ("Home,Score,,Away\nRed,1,2,Blue", {"score": "1-2"}),
        ("Player,Opponent,Score,Opponent score\nRed,Blue,4,9", {"score": "4-9"}),
        ('Хозяева,Гости,"Final result, VP"\nRed,Blue,4:9', {"score": "4-9"}),
        ("Home,Away,Half time score,Score at the end\nRed,Blue,1-0,1-2", {"score": "1-2"}),
        (
            "Name of attacker,Name of defender,Attacker total VP,Defender total VP\nRed,Blue,1,2",
            {"score": "1-2"},
        ),
        ("Season,Round,Home,Away,FT\n2025/26,Matchday 3,Red,Blue,", {"turn": 3}),
        ("Round,Home,Away,FT\nTop 8,Red,Blue,", {"round_name": "Top 8"}),
        ('Home,Away,FT,Notes\nRed,Blue,,"a, b, c, d\ne, f, g\nh, i"', {"note": "a, b, c, d e, f, g h, i"}),
    ],
)
def test_columns_as_clubs_head_them(sheet, expected):
    (game,) = games(sheet)
    assert (game.sides, told(game)) == (("Red", "Blue"), expected)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Home,Away,Result\nRed,Blue,forfeit", "not by whom"),
        ("Home,Away,Result\nRed,Blue,Red w/o", "not by whom"),
        ("Home,Away,Result\nRed,Blue,1-1 (4-3)", "not a score"),
        ("Home,Away,Result\nRed,Blue,1\nRed,Blue,2", "winner=HEADER"),
        ("Home,Away,Score\nRed,Blue,1\nRed,Blue,13-7", "one number"),
        ("Home,Away,Score\nRed,Blue,13", "one number"),
        ("Home,Away,Score\nRed,Blue,12-Jul", "--score-dates"),
        ("Home,Away,Score\nRed,Blue,13-7,5", "more cells"),
        ("Away,Home,Score\nRed,Blue,13-7", "player=HEADER"),
        ("Attacker,Defender,Winner\nRed,Blue,D", "defender or a draw"),
        ("Home,Away,Winner,Result\nRed,Blue,Red,draw", "different results"),
        ("Home,Away,Result 1,Result 2\nRed,Blue,win,win", "don't fit"),
        ("Home,Away,Score 1,Score 2\nRed,Blue,3,", "lacks a number"),
        ("Home,Away,Winner,Result\nRed,Blue,Blu,draw", "both a winner"),
        ("Home,Away,Score,Result\nRed,Blue,2-0,cancelled", "has a score"),
        ("Winner,Loser\nDraw,Blue", "not whose"),
        ("P1,P2,P3,Result 1,Result 2,Result 3\nRed,Blue,Gold,1,3,2", "places or points"),
        ("Home,Away,Result\nRed,,loss", "missing"),
        ("Home,Away,Score\n#Н/Д,Blue,1-0", "#Н/Д"),
        ("Home,Away,Score\nRed;Blue Guard;1-0", "one cell"),
        ("Date,Home,Away,Score\n15 March,Red,Blue,1-0", "no year"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(sheet, cause):
    errors = reading(sheet)[2]
    assert "row 2" in errors and cause in errors


def test_an_option_says_whose_points_come_first_or_leaves_a_column_out():
    (game,) = games("Date,Away,Home,Score\nsoon,Red,Blue,13-7", "player=Away", "opponent=Home", "date=")
    assert (game.sides, game.score) == (("Red", "Blue"), "13-7")


def test_a_stray_quote_swallows_no_games():
    with pytest.raises(LedgerError, match="line 2 is never closed"):
        reading('Home,Away,Score,Notes\nRed,Blue,1-0,"close\nRed,Gold,2-0,')


def test_byes():
    rows = "Red,BYE,0-0\nbye,Red,\nRed,,win\nRed,-,Red\nRed,,bye"
    assert [(game.sides, told(game)) for game in games(f"P1,P2,Result\n{rows}")] == [
        (("Red",), {"bye": True})
    ] * 5


def test_three_sides_or_fewer():
    found = games("Player,Score,Player,Score,Player,Score\nRed,8,Blue,6,Green,10\nRed,9,,,Green,4")
    assert [(game.sides, game.score) for game in found] == [
        (("Red", "Blue", "Green"), "8-6-10"),
        (("Red", "Green"), "9-4"),
    ]


def test_a_winner_against_the_score_stands_with_a_warning():
    _, (game,), _, said = reading("Home,Away,Winner,Score\nRed,Blue,Blue,9-2")
    assert told(game) == {"winner": "Blue", "score": "9-2"} and "Warning: row 2" in said


def test_half_a_score_beside_a_winner_is_left_out_with_a_warning():
    _, (game,), _, said = reading("Home,Away,Winner,VP 1,VP 2\nRed,Blue,Blue,,9")
    assert told(game) == {"winner": "Blue"} and "lacks a number" in said


def test_scores_that_always_start_with_the_winner():
    found = games("Home,Away,Winner,Score\nRed,Blue,Blue,9-2\nRed,Gold,Gold,3-1\nRed,Grey,Red,5-0")
    assert [game.score for game in found] == ["2-9", "1-3", "5-0"]


MIRRORED = (
    "Round,Player,Opponent,Result,VP\n1,Red,Blue,win,9\n1,Blue,Red,loss,4\n2,Red,Blue,L,0\n2,Blue,Red,L,0\n"
)


def test_mirrored_rows_are_one_game():
    assert [told(game) for game in games(MIRRORED)] == [
        {"turn": 1, "winners": (0,), "score": "9-4", "mirror": 3},
        {"turn": 2, "lost": True, "score": "0-0", "mirror": 5},
    ]
    assert [game.mirror for game in games(MIRRORED + "3,Red,Blue,win,1")] == [3, 5, None]


def test_a_dated_mirror_is_one_game_beside_a_lone_row():
    sheet = "Date,Player,Opponent,Result\n2026-09-14,Red,Blue,W\n2026-09-14,Blue,Red,L\n2026-09-15,Red,Orcs,W"
    _, found, _, said = reading(sheet)
    assert [game.row for game in found] == [2, 4] and "Rows 2 and 3 mirror each other" in said
    assert len(games(sheet, "date=")) == 3


def test_two_claims_to_one_game():
    _, found, _, said = reading("Date,Player,Opponent,Result\n2026-09-14,Red,Blue,W\n2026-09-14,Blue,Red,W")
    assert len(found) == 2 and "rows 2 and 3 both claim the same game" in said


def test_status():
    head = "Home,Away,Score,Status\nRed,Blue,"
    found = games(head + "0-0,Postponed\nRed,Orcs,0-0,Played\nRed,Gold,3-0,Forfeit\nRed,Grey,2-1,")
    assert list(map(told, found)) == [{}, {"score": "0-0"}, {"forfeits": (1,)}, {"score": "2-1"}]
    assert 'its status is "Cancelled"' in reading(head + "2-1,Cancelled")[2]


@pytest.mark.parametrize("head", ["Player 1,Partner 1,Player 2,Partner 2", "Home,Partner,Away,Partner"])
def test_partners(head):
    found = games(f"{head},Score\nRed,Gold,Blue,Grey,2-1\nRed,,Blue,Grey,2-1")
    assert [game.sides for game in found] == [("Red+Gold", "Blue+Grey"), ("Red", "Blue+Grey")]


@pytest.mark.parametrize("nobody", ["not paired", "unpaired", "spielfrei", "free", "пропуск", "BYE"])
def test_c21_a_bye_is_worth_its_number(nobody):
    rows = f"Red,{nobody},1\nBlue,{nobody},0\nOrcs,{nobody},½\nGold,{nobody},½-0"
    found = games("White,Black,Result\n" + rows)
    assert [(game.bye, game.bye_as) for game in found] == [
        (True, worth) for worth in (None, "loss", "draw", "draw")
    ]


def test_a_crosstable():
    with pytest.raises(LedgerError) as caught:
        reading("No,Name,R1,R2,Pts\n1,Red,2w1,2b0,1\n2,Blue,1b0,1w1,1")
    assert any("a row for each game" in each.hint for each in getattr(caught.value, "errors", [caught.value]))


def test_legs_and_rematches_are_two():
    assert len(games("Round,Home,Away,Score\n1,Red,Blue,1-1\n1,Blue,Red,1-1")) == 2
    assert len(games("Player,Opponent,Result\nRed,Blue,win\nBlue,Red,win")) == 2


def test_headings_titles_and_totals():
    head = "Home,Away,Score"
    sheet, found, _, _ = reading(
        f"Our league\nRound 1\n{head}\nRed,Blue,1-0\nFinal\n{head}\nRed,Gold,2-0\nTotal,,3"
    )
    assert [(game.turn, game.round_name) for game in found] == [(1, None), (None, "Final")]
    assert sheet.passed_over == [1, 8]


@pytest.mark.parametrize(
    "day",
    [
        "2026/03/15 8:15:02 PM GMT+1",
        "Sun Mar 15 2026 20:15:02 GMT+0100 (CET)",
        "March 15, 2026 at 8pm",
        "вс, 15 марта 2026 г.",
        "15.03.2026 (вс)",
        "(Sun) 15 Mar 2026 (W11)",
        "15 March",
        "15.03",
    ],
)
def test_dates(day):
    found = games(f'Date,Home,Away,Score\n2025-12-20,Red,Blue,1-0\n"{day}",Red,Blue,1-0')
    assert found[1].date == date(2026, 3, 15)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łowcy Głów", "windows-1250"),
        ("Rytíři", "windows-1250"),
        ("Орки и гномы", "cp866"),
        ("Köln Légion", "mac-roman"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r"])
def test_a_rarer_encoding_is_never_misread_in_silence(name, encoding, end):
    content = f"Home,Away,Score{end}{name},Blue,1-0".encode(encoding)
    try:
        said = reading(content)[3]
    except LedgerError as refusal:
        said = refusal.hint
    assert "--encoding" in said
    assert games(content, encoding=encoding)[0].sides[0] == name


def test_a_name_that_two_encodings_read_well_is_shown_as_it_was_read():
    said = reading("Home,Away,Score\nČerti,Blue,1-0".encode("cp1250"))[3]
    assert 'as windows-1252, with "Èerti". If that is wrong, use --encoding.' in said


@pytest.mark.parametrize(
    ("sheet", "columns"),
    [
        ("Visitor/Neutral,PTS,Home/Neutral,PTS\nBlue,2,Red,5", ()),
        ("Loser,VP,Winner,VP\nBlue,2,Red,5", ()),
        ("Defender,Attacker,Score 1,Score 2\nBlue,Red,2,5", ()),
        ("Away,Score,,Home\nBlue,2,5,Red", ()),
        ("Black,White,Result 1,Result 2\nBlue,Red,2,5", ()),
        ("Player 2,Player 1,Score 1,Score 2\nBlue,Red,5,2", ()),
        ("Opponent,Player 1,Score 1,Score 2\nBlue,Red,5,2", ()),
        ("Opponent,Team,GF,GA\nBlue,Red,5,2", ()),
        ("Player 1,Player 2,VP 1,VP 2\nRed,Blue,5,2", ("player=Player 2", "opponent=Player 1")),
        ("Them,VP,Us,VP\nBlue,2,Red,5", ("player=Us", "opponent=Them")),
    ],
)
def test_each_side_keeps_its_own_points_when_the_second_stands_first(sheet, columns):
    [game] = games(sheet, *columns)
    assert dict(zip(game.sides, game.score.split("-"), strict=True)) == {"Red": "5", "Blue": "2"}


@pytest.mark.parametrize("header", ["Result (for defender)", "Result for the defender"])
def test_a_result_that_may_be_the_second_sides_is_asked_about(header):
    sheet = f"Attacker,Defender,{header}\nRed,Blue,win"
    with pytest.raises(LedgerError, match="either side's result"):
        games(sheet)
    assert [games(sheet, f"{field}={header}")[0].winners for field in ("result", "result2")] == [(0,), (1,)]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Attacker,Defender,Defender result\nRed,Blue,loss", {"winners": (0,)}),
        ("Player,Opponent,Result against opponent\nRed,Blue,win", {"winners": (0,)}),
        ("Home,Away,Score (home-away)\nRed,Blue,1-5", {"score": "1-5"}),
        ("Home,Away,Winner of the roll-off,Score\nRed,Blue,Red,1-5", {"score": "1-5"}),
    ],
)
def test_the_words_around_a_header_are_heeded(sheet, expected):
    assert told(*games(sheet)) == expected


def test_a_score_headed_with_the_second_side_first_is_asked_about():
    sheet = "Home,Away,Score (away-home)\nRed,Blue,2-1"
    assert "could start with either side" in reading(sheet)[2]
    assert games(sheet, "player=Away", "opponent=Home")[0].sides == ("Blue", "Red")


def test_extra_time_and_penalties_are_not_left_out_in_silence():
    said = reading("Team 1,FT,Team 2,ET,P\nRed,1-0,Blue,,\nRed,1-1,Gold,1-1,3-4")[3]
    assert 'row 3: "P" has "3-4"' in said
    assert "row 2" not in said
