"""A map's sheet as a list of named regions, a list of borders or a matrix, and `--column`."""

from pathlib import Path

import pytest

from commands.cli.shell.dispatch import dispatch
from commands.files.dice_logs import read_dice_logs
from commands.files.maps.reading import read_map
from commands.files.text import InputFiles
from ledger.errors import Ambiguous, LedgerError

BORDERS = {"Ford": {"Moor", "Keep"}, "Moor": {"Ford"}, "Keep": {"Ford"}}


def read(text, *columns):
    Path("map.csv").write_text(text, encoding="utf-8")
    inputs = InputFiles()
    return read_map(Path("map.csv"), inputs, columns=columns), " ".join(inputs.remarks)


def borders(board):
    return {tile: set(board.neighbours(tile)) for tile in board.terrain}


def refusal(text, *columns):
    with pytest.raises(LedgerError) as caught:
        read(text, *columns)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "name,region,borders\nFord,Low,Moor;Keep\nMoor,Low,\nKeep,High,",
        "name,borders\nFord,Moor-Keep\nMoor,Ford\nKeep,[]",
        "id,name,neighbors\n1,Ford,2-3\n2,Moor,1\n3,Keep,1",
        "Code,Name,Adjacent\nFRD,Ford,MOO KEE\nMOO,Moor,FRD\nKEE,Keep,FRD",
        "Name,Neighbours,,\nFord,Moor,Keep\nMoor\nKeep",
        "From,To\nFord,Moor\nKeep,Ford",
        "To,From\nMoor,Ford\nKeep,Ford",
        "Keep,Moor,Ford,City\n1,1,0,Ford\n0,0,1,Moor\n0,0,1,Keep",
        "route,cityA,cityB,type\n1,Ford,Moor,road\n2,Ford,Moor,river\n3,Ford,Keep,road",
        "region,territory,links_to\nLow,Ford,Moor\nLow,Ford,Keep\nLow,Moor,Ford\nHigh,Keep,Ford",
        "Region,Neighbour\nFord,Moor\nFord,Keep\nMoor,Ford\nKeep,Ford",
        ",Ford,Moor,Keep\nFord,0,1,1\nMoor,1,0,0\nKeep,1,0,0",
        "City,Keep,Ford,Moor\nFord,0,0,1\nMoor,0,0,0\nKeep,0,1,0",
        ",Ford,Moor,,Keep\nFord,-,x,,x\nMoor,,-,,\n,,,-,\nKeep,,,,-",
    ],
)
def test_every_shape_gives_the_same_map(text):
    board, said = read(text)
    assert (borders(board), "Warning" in said) == (BORDERS, False)


@pytest.mark.parametrize(
    "text", ["Name,Continent\nFord,Low\nMoor,Low", "Province,Name,Borders\nLow,Ford,Moor\nLow,Moor,"]
)
def test_a_wider_place_is_a_tag(text):
    assert read(text)[0].tags == {"Ford": ("Low",), "Moor": ("Low",)}


def test_half_a_matrix_may_leave_out_its_empty_row_and_column():
    board, _ = read(",Moor,Keep,Tarn\nFord,1,1,0\nMoor,,0,0\nKeep,,,1")
    assert borders(board) == BORDERS | {"Keep": {"Ford", "Tarn"}, "Tarn": {"Keep"}}


def test_a_hyphen_within_a_name_parts_nothing():
    board, _ = read("name,borders\nFord,Ash-Moor-Keep\nAsh-Moor,\nKeep,")
    assert board.neighbours("Ford") == ["Ash-Moor", "Keep"]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("territory,links_to\nFord,Moor\nFord,Keep\nMoor,Ford\nKeep,Ford\n,Moor", 'under "territory": 6'),
        ("Region,Neighbour\nFord,Moor\nFord,Keep\nMoor,Ford", "taken as regions: Keep"),
        ('From,To\nFord,"Moor, Keep"', "read as separate regions"),
        (",Ford,Moor,Keep\nFord,0,12,7\nMoor,12,0,-1\nKeep,7,-1,0", "Lengths are not kept"),
    ],
)
def test_what_is_passed_over_or_assumed_is_warned_of(text, warning):
    board, said = read(text)
    assert borders(board) == BORDERS
    assert warning in said


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("Territory,Ford,Moor,Keep\nFord,0,1,1\nMoor,1,0,0\nKeep,1,0,0", "region=Territory"),
        (
            "Id,Territory,Adjacent Territory Ids\n1,Ford,2;3\n2,Moor,1\n3,Keep,1",
            "neighbours=Adjacent Territory Ids",
        ),
    ],
)
def test_a_sheet_that_was_a_deck_stays_one_until_its_warning_is_followed(text, option):
    board, said = read(text)
    assert (board.is_deck, f'--column "{option}"' in said) == (True, True)
    assert borders(read(text, option)[0]) == BORDERS


def test_a_sheet_that_was_read_by_its_region_column_still_is():
    board, _ = read("region,name,neighbours\nFord,The Crossing,Moor;Keep\nMoor,The Waste,\nKeep,The Seat,")
    assert borders(board) == BORDERS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,continent\nFord,Low\nFord,High", "repeats"),
        ("name,borders\nFord,Moor-Kepe\nMoor,\nKeep,", '"Moor-Kepe" is no region'),
        ("Region,Neighbour\nFord,Moor\nFord,Kingsmot\nMoor,Ford\nKingsmoot,Ford\nFord,Kingsmoot", "Kingsmoot?"),
        (",Ford,Moor,Keep\nFord,0,1,1\nMoor,1,0,0\nKepe,1,0,0", '"Kepe" has no column'),
        (",Ford,Moor,Keep\nFord,0,1,?\nMoor,1,0,0\nKeep,1,0,0", "no mark of a border"),
        (",Ford,Moor,Keep\nFord,0,4,7\nMoor,4,0,9\nKeep,7,9,0", "table of distances"),
    ],
)
def test_a_doubtful_sheet_is_refused(text, words):
    error = refusal(text)
    assert words in " ".join(f"{each.message} {each.hint}" for each in getattr(error, "errors", [error]))


@pytest.mark.parametrize(
    "text", ["Seat,Roads\nFord,Moor;Keep\nMoor,\nKeep,", "Name,N1,N2\nFord,Moor,Keep\nMoor,Ford\nKeep"]
)
def test_unknown_columns_are_asked_about_and_the_first_offer_works(text):
    options, outcome = refusal(text).readings[0]
    assert outcome == "3 regions. Ford borders Moor and Keep."
    assert borders(read(text, *options[1::2])[0]) == BORDERS


def test_no_offer_would_lose_the_first_row_of_a_sheet_without_headers():
    error = refusal("Ford,Moor\nFord,Keep\nMoor,Keep")
    assert not isinstance(error, Ambiguous)
    assert "row of headers" in error.hint


def test_an_offer_is_a_whole_command(capsys):
    Path("map.csv").write_text("Seat,Roads\nFord,Moor\nMoor,", encoding="utf-8")
    assert dispatch(["new", "Isle", "--map", "map.csv"]) == 2
    command = "campaign new Isle --map map.csv --column region=Seat --column neighbours=Roads"
    assert command in capsys.readouterr().err.replace('"', "")


def test_every_field_can_be_chosen():
    choices = ("region=A", "terrain=B", "tags=C", "x=D", "y=E", "neighbours=F")
    board, _ = read("A,B,C,D,E,F\nFord,marsh,port,1,2,Moor\nMoor,hills,,3,4,", *choices)
    assert board.terrain == {"Ford": "marsh", "Moor": "hills"}
    assert (board.tags, board.points["Moor"], board.neighbours("Moor")) == (
        {"Ford": ("port",)},
        (3, 4),
        ["Ford"],
    )


@pytest.mark.parametrize(("option", "words"), [("owner=Seat", "FIELD=HEADER"), ("region=Set", "no column")])
def test_a_wrong_choice_is_refused(option, words):
    assert words in refusal("Seat\nFord", option).message


def test_a_dice_log_takes_only_the_chosen_columns():
    Path("dice.csv").write_text("Table,Left,Right\n1,6,2\n1,5,3", encoding="utf-8")
    logs = read_dice_logs(Path("dice.csv"), "D6", InputFiles(), ["face=Left", "face=Right"])
    assert [list(log.faces) for log in logs] == [[6, 5], [2, 3]]
