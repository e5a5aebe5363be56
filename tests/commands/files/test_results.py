from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

from ledger.errors import LedgerError
from tests.support.givens import facing, league

HEADER = "Round,Player 1,Player 2,Result\n"


def importing(table, text, options=""):
    Path("games.csv").write_text(text, encoding="utf-8")
    table.inputs.remarks.clear()
    return "\n".join(table.play(f"import results games.csv {options}").inputs.remarks)


def refusing(table, text, *words, options="", status=1):
    Path("games.csv").write_text(text, encoding="utf-8")
    table.refuses(f"import results games.csv {options}", *words, status=status)


def test_turns_advance_the_calendar_and_a_blank_result_is_unplayed():
    table = league()
    said = importing(table, "Turn,Home,Away,Score,Venue\nTurn 1,Red,Blue,13-7,hall\nTurn 3,Blue,Green,,hall")
    assert (table.turn, table.totals) == ((1, 3), {"Red": 3, "Blue": 0, "Green": 0})
    assert '"Home" as player' in said and 'Ignored: "Venue"' in said


@pytest.mark.parametrize(
    "sheet",
    [
        "Winner,Loser\nBlue,Red",
        "Attacker,Defender,Winner,Result\nRed,Blue,Blue,won",
        "Home,Away,Winner,Away score\nRed,Blue,Blue,13",
        "Player,Opponent,Result\nRed,Blue,Loss",
        "Player,Score,Player,Score\nRed,7,Blue,13",
        "Игрок 1,Игрок 2,Счёт\nred,BLUE,7:13",
        HEADER + "1,Red,Blue,Blue wins",
        HEADER + "1,Red,Blue.,7-13",
        HEADER + "1,Red,Blue (Green),7-13",
    ],
)
def test_the_usual_ways_to_write_a_result(sheet):
    table = league()
    importing(table, sheet)
    assert table.totals == {"Blue": 3, "Red": 0, "Green": 0}


def test_a_column_that_cannot_be_told_is_named_with_an_option():
    table, sheet = league(), "Us,Them,Winner\nRed,Blue,Red"
    refusing(table, sheet, "--column player=Us --column opponent=Them", status=2)
    importing(table, sheet, "--column player=Us --column opponent=Them")
    assert table.totals["Red"] == 3


def test_every_bad_row_is_reported_with_the_nearest_name():
    refusing(
        league(),
        HEADER + "1,Red,Bleu,13-7\n1,Red,Green,Gren",
        "row 2",
        "Did you mean Blue?",
        "row 3",
        "Did you mean Green?",
    )


def test_join_adds_new_names_and_warns_of_a_near_duplicate():
    table = league()
    assert "Greens joins as a new player, but looks like Green" in importing(
        table, HEADER + "1,Ogres,Greens,draw", "--join"
    )
    assert table.totals["Ogres"] == 1


def test_on_a_map_a_row_settles_the_open_challenge():
    table = facing("Red 1 F1").play("challenge Red Blue")
    importing(table, HEADER + "1,Blue,Red,7-13")
    assert table.tile("F1")[0] == "Red"


def test_a_grown_sheet_adds_only_its_new_rows_and_results():
    table, first = league(), HEADER + "1,Red,Blue,13-7\n1,Red,Blue,13-7\n1,Blue,Green,\n2,Red,Green,draw\n"
    importing(table, first)
    entries = table.entries
    assert "0 new" in importing(table, first) and table.entries == entries
    importing(table, first.replace("Blue,Green,", "Blue,Green,9-1") + "3,Green,Red,Green\n")
    assert (table.totals, table.turn) == ({"Red": 7, "Green": 4, "Blue": 3}, (1, 3))
    assert table.views("S1T1")["score"]["table"][1]["total"] == 3


def test_a_changed_old_row_is_reported_and_not_counted_twice():
    table = league()
    importing(table, HEADER + "1,Red,Blue,13-7")
    assert "campaign correct 5" in importing(table, HEADER + "1,Red,Blue,7-13")
    assert (table.totals["Red"], table.totals["Blue"]) == (3, 0)


def test_a_score_that_excel_turned_into_a_date_is_never_guessed():
    book, table = Workbook(), league()
    for row in (
        ["Winter league"],
        [],
        ["Date", "Home", "Away", "Score"],
        [datetime(2026, 3, 4), "Red", "Blue", datetime(2026, 7, 12)],
    ):
        book.active.append(row)
    book.save("games.xlsx")
    table.refuses("import results games.xlsx", "row 4", "12-7 or 7-12", "--score-dates", status=2)
    table.play("import results games.xlsx --score-dates month-first")
    assert (table.totals["Blue"], str(table.history.step(5).date)) == (3, "2026-03-04")


def test_one_date_that_can_only_be_day_first_settles_the_others():
    sheet = "Date,Home,Away,Score\n3/4/2026,Red,Blue,1-0\n"
    refusing(league(), sheet, "3 April or 4 March", "--dates", status=2)
    importing(table := league(), sheet + "27/4/2026,Red,Blue,1-0")
    assert str(table.history.step(5).date) == "2026-04-03"


def test_an_exported_table_of_battles_can_be_imported(sample, campaign):
    sample("league")
    campaign("export games.csv --table battles")
    table = league().play("import results games.csv --join")
    assert (table.totals["Нежить"], table.totals["Ogres"], table.turn) == (10, 6, (1, 5))


def test_a_row_for_a_past_turn_goes_into_that_turn():
    table = league().play("dice commit\nend-turn")
    importing(table, HEADER + "1,Red,Blue,13-7")
    assert (table.turn, table.views("S1T1")["score"]["table"][0]["total"]) == ((1, 2), 3)
    assert "0 new" in importing(table, HEADER + "1,Red,Blue,13-7")


def test_turn_numbers_that_run_on_count_from_the_start_until_the_calendar_ends():
    table = league("calendar.turns=2", "calendar.seasons=2")
    importing(table, HEADER + "1,Red,Blue,1-0\n3,Red,Blue,1-0")
    assert table.turn == (2, 1)
    with pytest.raises(LedgerError, match="row 2: the campaign ends before season 3"):
        importing(table, HEADER + "5,Red,Green,1-0")


def test_headings_and_notes_between_the_games_are_no_games_but_a_bye_counts():
    table = league()
    sheet = "Home,Away,Score\nRound 1\nRed,Blue,1-0\nGreen,bye,\nRound 2\nBlue,Green,1-0\nSee you next week"
    assert importing(table, sheet).endswith("3 new, 0 seen before, 0 changed, 0 refused, 1 with no game.")
    assert (table.turn, table.totals) == ((1, 2), {"Red": 3, "Blue": 3, "Green": 3})


def test_an_old_sheet_still_knows_a_renamed_player():
    table = league()
    importing(table, HEADER + "1,Red,Blue,1-0")
    importing(table.play("rename Red Rust"), HEADER + "1,Red,Blue,1-0\n1,Red,Green,1-0")
    assert table.totals["Rust"] == 6


def test_a_workbooks_sheet_is_found_or_named():
    book, table = Workbook(), league()
    book.active.append(["Read me first"])
    for title, winner in (("Spring", "Red"), ("Autumn", "Blue")):
        sheet = book.create_sheet(title)
        for row in (["Winner", "Loser"], [winner, "Green"]):
            sheet.append(row)
    book.save("games.xlsx")
    table.refuses("import results games.xlsx --sheet Autum", "Did you mean Autumn?", status=2)
    assert 'Read the sheet "Spring"' in table.play("import results games.xlsx").inputs.remarks[-3]
    assert table.play("import results games.xlsx --sheet autumn").totals == {"Red": 3, "Blue": 3, "Green": 0}
