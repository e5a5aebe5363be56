"""Fixture lists, and the results that come in for them (P1, P2 and P5)."""

import csv
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from commands.files.exporting.formats import Wanted, render
from ledger.errors import Problems
from projections.views.core.fixtures import fixtures_view
from tests.support.givens import league, placed
from tests.support.table import Table

HEADER = "Round,Home,Away,Score\n"
LEGS = HEADER + "1,Red,Blue,{}\n2,Red,Green,{}\n3,Blue,Red,{}"


def importing(table, what, text, options="", name="plan.csv"):
    Path(name).write_text(text, encoding="utf-8")
    table.inputs.remarks.clear()
    return "\n".join(table.play(f"import {what} {name} {options}").inputs.remarks)


def games(table):
    return [
        (each["turn"], *each["sides"], each["winner"] or each["open"]) for each in fixtures_view(table.state)
    ]


def groups(table):
    return {line["player"]: line["group"] for line in table.score["table"]}


def planned():
    table = league()
    importing(table, "fixtures", LEGS.format("", "", ""))
    return table


def knockout():
    table = league().play("join Gold\npair --knockout 4")
    assert games(table) == [(1, "Red", "Gold", True), (1, "Blue", "Green", True)]
    return table


@pytest.mark.parametrize("header", ["Group", "Pod", "Division"])
def test_a_list_needs_no_column_for_results_and_sets_the_groups(header):
    table = Table("new Cup --rules league")
    rows = "1,East,Red,Blue\n1,West,Green,Gold\n1,west,Grey,bye\n2,East,Blue,Red\nFinal,,1A,Winner West"
    importing(table, "fixtures", f"Round,{header},Home,Away\n{rows}", "--join")
    assert games(table) == [(1, "Red", "Blue", True), (1, "Green", "Gold", True), (2, "Blue", "Red", True)]
    assert groups(table) == {"Red": "East", "Blue": "East", "Green": "West", "Gold": "West", "Grey": "West"}
    assert (table.turn, set(table.totals.values())) == ((1, 1), {0})


def test_past_rounds_byes_and_results_are_passed_over():
    table = league().play("end-turn")
    said = importing(
        table, "fixtures", HEADER + "1,Red,Blue,\n1,Gone,Green,\n2,Red,Green,2-1\n2,Blue,bye,\n3,Blue,Green,"
    )
    assert games(table) == [(3, "Blue", "Green", True)]
    assert "1 new, 1 of past rounds, 1 with a result, 1 with a bye" in said


@pytest.mark.parametrize(
    "since",
    [
        "",
        "battle Red Green 2-1",
        "unpair Red Green",
        "unpair Red Green\npair Red Green --turn 5",
        "leave Green",
        "rename Green Lime",
        "correct 6 --void --reason slip",
        "end-turn",
    ],
)
@pytest.mark.parametrize("what", ["fixtures", "results"])
def test_the_same_list_adds_nothing_whatever_became_of_its_games(since, what):
    table = planned().play(since)
    entries = table.entries
    importing(table, what, LEGS.format("", "", ""))
    assert table.entries == entries


def test_a_second_leg_is_new_but_a_moved_row_is_not():
    table = planned()
    said = importing(table, "fixtures", HEADER + "2,Blue,Green,\n4,Red,Green,\n5,Red,Blue,")
    assert "row 3 has moved, but its game stays in turn 2" in said
    assert games(table)[3:] == [(3, "Blue", "Red", True), (5, "Red", "Blue", True)]


@pytest.mark.parametrize(
    "sheet", ["Home,Away\nRed,Blue\nBlue,Red", "Round,Home,Away\nMay,Red,Blue\nJune,Blue,Red"]
)
def test_a_list_without_numbered_rounds_is_known_again(sheet):
    table = league()
    importing(table, "fixtures", sheet)
    importing(table.play("end-turn"), "fixtures", sheet)
    assert [game[1:3] for game in games(table)] == [("Red", "Blue"), ("Blue", "Red")]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Round,Pod,Home,Away\n1,A,Red,Blue\n2,B,Red,Green", 'Red is in "B", but in "A" in row 2'),
        ("Round,Home,Away\n1,Red+Green,Blue", "between two players"),
        ("Round,Home,Away\n1,Red,Bleu", "Did you mean Blue?"),
        ("Round,Home,Away\n1,Red,Blue\n4,Blue,Red", "ends before round 4"),
    ],
)
def test_a_list_that_cannot_be_arranged_is_refused_whole(sheet, words):
    Path("plan.csv").write_text(sheet, encoding="utf-8")
    league("calendar.turns=3", "calendar.seasons=1").refuses("import fixtures plan.csv", words)


def test_the_map_campaign_takes_no_list():
    Path("plan.csv").write_text(HEADER + "1,Red,Blue,", encoding="utf-8")
    placed().refuses("import fixtures plan.csv", "armies arrange the games")


def test_a_result_settles_its_fixture_now_and_only_once():
    table = planned().play("end-turn")
    for _ in range(2):
        importing(table, "results", LEGS.format("2-1", "", "3-0"))
        assert games(table) == [
            (1, "Red", "Blue", "Red"),
            (2, "Red", "Green", True),
            (3, "Blue", "Red", "Blue"),
        ]
        assert (table.turn, table.entries) == ((1, 2), 10)


def test_legs_that_come_in_out_of_order_each_count_once():
    table = planned()
    for scores in [("", "", "3-0"), ("2-1", "", "3-0"), ("2-1", "", "3-0")]:
        said = importing(table, "results", LEGS.format(*scores))
    assert (table.totals, table.turn) == ({"Red": 3, "Blue": 3, "Green": 0}, (1, 1))
    assert "0 new, 2 seen before, 0 changed" in said


@pytest.mark.parametrize(
    "sheet", [LEGS.format("", "2-1", ""), HEADER + "2,Green,Red,1-2", "Home,Away,Score\nRed,Green,2-1"]
)
def test_a_result_that_was_typed_in_another_turn_is_not_counted_again(sheet):
    table = planned().play("battle Red Green 2-1\nend-turn\nend-turn")
    assert "1 typed at the table" in importing(table, "results", sheet)
    assert table.totals["Red"] == 3


def test_a_typed_second_leg_is_known_though_it_settled_the_first():
    table = planned().play("battle Blue Red 3-0")
    importing(table, "results", LEGS.format("", "", "3-0"))
    assert table.totals["Blue"] == 3


def test_a_row_that_differs_from_its_fixtures_result_is_changed():
    table = planned().play("battle Red Green 2-1")
    assert "campaign correct 8" in importing(table, "results", LEGS.format("", "0-1", ""))
    assert table.totals == {"Red": 3, "Blue": 0, "Green": 0}


def test_a_bye_waits_for_its_turn_and_one_that_pair_gave_is_known():
    table = league().play("pair\npair Red Green --turn 2")
    sheet = HEADER + "1,Red,Blue,2-1\n1,Green,bye,\n2,Red,Green,\n2,Blue,bye,"
    assert "again for row 5" in importing(table, "results", sheet)
    assert (table.turn, table.totals) == ((1, 1), {"Red": 3, "Blue": 0, "Green": 3})
    importing(table.play("end-turn"), "results", sheet)
    assert (table.turn, table.totals) == ((1, 2), {"Red": 3, "Blue": 3, "Green": 3})


def test_a_sheet_with_no_result_points_to_import_fixtures():
    assert "import fixtures" in importing(league(), "results", HEADER + "1,Red,Blue,")
    Path("plan.csv").write_text("Round,Home,Away\n1,Red,Blue", encoding="utf-8")
    league().refuses("import results plan.csv", "import fixtures", status=2)


@pytest.mark.parametrize("rounds", [("Final", "Semi-final", "Semi-final"), ("2", "1", "1"), ("", "", "")])
def test_one_sheet_plays_a_whole_knockout_in_any_order(rounds):
    table, sheet = knockout(), (HEADER + "{},Gold,Blue,2-1\n{},Red,Gold,0-1\n{},Blue,Green,1-0").format(*rounds)
    said = importing(table, "results", sheet)
    assert (table.ranks[:2], table.turn) == ([(1, "Gold"), (2, "Blue")], (1, 1))
    assert set(table.totals.values()) == {0} and "count in the table" not in said
    assert "0 new, 3 seen before" in importing(table, "results", sheet)


def test_a_final_that_the_knockout_does_not_have_is_refused():
    Path("plan.csv").write_text(HEADER + "Final,Red,Blue,2-1", encoding="utf-8")
    knockout().refuses("import results plan.csv", "no open game of its sides")


def test_a_late_group_game_and_a_semi_final_of_the_same_players_stay_apart():
    table = league().play("join Gold\npair Red Gold\npair --knockout 4")
    importing(table, "results", HEADER + "1,Red,Gold,2-1\nSemi-final,Red,Gold,0-1\nFinal,Gold,Blue,")
    assert games(table)[:2] == [(1, "Red", "Gold", "Red"), (1, "Red", "Gold", "Gold")]
    assert (table.totals["Red"], table.totals["Gold"], table.turn) == (3, 0, (1, 1))


def export(table, name, only=None):
    path = Path(name)
    path.write_bytes(render(table.history, path, Wanted(table=only))[path])
    return path


@pytest.mark.parametrize(
    "result",
    ["1-2", "--score 6:-2", "--draw", "--winner Red", "--winner Red --score 0-1", "--lost", "--unplayed",
     "--forfeit Blue", "--forfeit Blue --forfeit Red"],
)  # fmt: skip
def test_the_exported_table_reads_back_as_it_stands(result):
    table = planned().play(f"battle Blue Red {result}")
    entries, text = table.entries, export(table, "out.csv", "fixtures").read_text(encoding="utf-8-sig")
    assert "0 new" in (said := importing(table, "results", text)) and "0 changed" in said
    assert table.entries == entries


def test_the_exported_table_has_groups_and_names_and_takes_scores():
    table = league().play(
        "join Gold\ngroup East Red Blue\npair Red Blue\ngroup West Green Gold\npair --knockout 2"
    )
    rows = list(csv.reader(export(table, "out.csv", "fixtures").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[:6] for row in rows[1:]] == [
        ["1", "1", "", "East", "Red", "Blue"],
        ["1", "1", "Final", "", "Red", "Green"],
    ]
    book = load_workbook(export(table, "out.xlsx"))
    for cell, points in {"G2": 2, "H2": 1, "G3": 0, "H3": 5}.items():
        book["fixtures"][cell] = points
    book.save("out.xlsx")
    table.play("import results out.xlsx")
    assert games(table) == [(1, "Red", "Blue", "Red"), (1, "Red", "Green", "Green")]
    assert (table.ranks[0], table.totals["Red"]) == ((1, "Green"), 3)


def test_a_workbooks_tab_of_fixtures_is_found():
    book, table = Workbook(), league()
    for sheet, last in ((book.active, "2-1"), (book.create_sheet("Fixtures"), None)):
        sheet.append(["Home", "Away", last and "Score"])
        sheet.append(["Red", "Blue", last])
    book.save("club.xlsx")
    assert games(table.play("import fixtures club.xlsx")) == [(1, "Red", "Blue", True)]


def test_a_list_says_where_a_named_round_goes_and_asks_nothing_of_its_dates():
    table, sheet = (
        league(),
        "Season,Round,Date,Home,Away\nN/A,1,01/02/2026,Red,Blue\n1,Spare,03/04/2026,Red,Green",
    )
    assert '"Spare" is turn 2' in importing(table, "fixtures", sheet)
    assert games(table) == [(1, "Red", "Blue", True), (2, "Red", "Green", True)]


def test_two_exported_fixtures_of_one_turn_are_not_mirrors():
    table = league().play("pair Red Blue\npair Blue Red")
    text = export(table, "out.csv", "fixtures").read_text(encoding="utf-8-sig")
    importing(table, "results", text.replace("Blue,,", "Blue,1,1").replace("Red,,", "Red,1,1"))
    assert table.totals == {"Red": 2, "Blue": 2, "Green": 0}


@pytest.mark.parametrize(("what", "score"), [("fixtures", ""), ("results", "2-1")])
def test_an_unknown_name_is_said_once_at_its_first_row(what, score):
    rows = ["1,Red,Bleu", "2,bleu,Gold", "3,Gold,Red", "4,Red,Green"]
    with pytest.raises(Problems) as refused:
        importing(league(), what, HEADER + "".join(f"{row},{score}\n" for row in rows))
    assert [each.message for each in refused.value.errors] == [
        'plan.csv, row 2: there is no player called "Bleu".',
        'plan.csv, row 3: there is no player called "Gold".',
    ]
    assert "1 row passed, 3 refused" in refused.value.hint


@pytest.mark.parametrize("options", ["", "--column date=Date"])
def test_a_fixtures_date_is_not_kept_and_so_is_listed_as_ignored(options):
    said = importing(league(), "fixtures", "Round,Date,Home,Away\n1,3/4/2026,Red,Blue", options)
    assert 'Ignored: "Date".' in said and "as date" not in said


@pytest.mark.parametrize("typed", [False, True])
def test_a_row_settles_the_fixture_that_replaced_its_unplayed_game(typed):
    table, sheet = league(), HEADER + "1,Red,Blue,{}"
    if typed:
        table.play("pair Red Blue\nbattle Red Blue --unplayed\npair Red Blue")
    else:
        importing(table, "results", sheet.format(""))
        importing(table, "fixtures", sheet.format(""))
    for _ in range(2):
        assert "Warning" not in importing(table, "results", sheet.format("2-1"))
        assert (games(table)[-1], table.totals["Red"]) == ((1, "Red", "Blue", "Red"), 3)
