"""The same game, or a new one? No game is dropped or counted twice in silence."""

import random
from pathlib import Path

import pytest

from ledger.words.lookalikes import Lookalikes
from projections.state.campaign import State
from tests.support.table import Table

PLAIN, ROUNDS, DATED = "Home,Away,Score", "Round,Home,Away,Score", "Date,Home,Away,Score"
THREE = ["Red,Blue,2-0", "Green,Gold,2-1", "Red,Green,1-1"]


class Club(Table):
    def __init__(self, settings=""):
        super().__init__(f"new Club --rules league {settings}\njoin Red\njoin Blue\njoin Green\njoin Gold")

    def sheet_line(self, name, header, *rows, options=""):
        Path(name).write_text("\n".join([header, *rows]), encoding="utf-8")
        return f'import results "{name}" {options}'

    def imports(self, *sheet, options=""):
        """All that the import says."""
        self.inputs.remarks.clear()
        self.play(self.sheet_line(*sheet, options=options))
        assert State().fold(self.history.facts()).players == self.state.players
        return "\n".join(self.inputs.remarks)

    def asks(self, *sheet):
        self.refuses(self.sheet_line(*sheet), "--new", "--again")

    @property
    def games(self):
        return sum(sheet.played for sheet in self.state.players.sheets.values()) // 2


def test_a_rematch_on_another_night_is_a_new_game():
    club = Club()
    club.imports("night-1.csv", PLAIN, *THREE)
    assert "2 new, 0 seen before" in club.imports("night-2.csv", PLAIN, THREE[0], "Gold,Green,2-0")
    assert "0 new, 3 seen before, 0 changed, 0 refused" in club.imports("night-1.csv", PLAIN, *THREE)
    assert club.games == 5


@pytest.mark.parametrize("name", ["games.csv", "games (1).csv", "copy.csv"])
def test_a_sheet_that_has_grown_adds_only_its_new_rows(name):
    club = Club()
    club.imports("games.csv", PLAIN, *THREE)
    assert "1 new, 3 seen before" in club.imports(name, PLAIN, THREE[0], *THREE)
    assert "0 new, 4 seen before" in club.imports(name, PLAIN, *THREE, THREE[0])


def test_one_repeat_on_the_same_date_continues_a_sheet():
    club = Club()
    club.imports("a.csv", DATED, *(f"2026-03-05,{row}" for row in THREE))
    assert "1 new, 1 seen" in club.imports("b.csv", DATED, f"2026-03-05,{THREE[0]}", f"2026-03-12,{THREE[1]}")


def test_a_namesake_is_continued_if_half_of_its_games_are_met():
    club = Club()
    club.imports("a.csv", PLAIN, *THREE[:2])
    assert "1 new, 1 seen" in club.imports("a (2).csv", PLAIN, THREE[1], THREE[2])


@pytest.mark.parametrize(("answer", "games"), [("--new", 6), ("--again", 4)])
def test_repeating_over_half_of_a_sheet_asks(answer, games):
    club, second = Club(), ("b.csv", PLAIN, "Blue,Gold,1-0", *THREE[:2])
    club.imports("a.csv", PLAIN, *THREE)
    club.asks(*second)
    club.imports(*second, options=answer)
    assert (club.games, "0 new" in club.imports(*second)) == (games, True)


def test_repeating_exactly_half_of_a_sheet_counts_as_rematches():
    club = Club()
    club.imports("a.csv", PLAIN, *THREE, "Blue,Gold,1-0")
    assert "3 new, 0 seen before" in club.imports("b.csv", PLAIN, *THREE[:2], "Gold,Red,3-0")
    assert club.games == 7


def test_repeating_all_of_a_sheet_of_two_games_is_too_little_to_tell_by():
    club = Club()
    club.imports("a.csv", PLAIN, *THREE[:2])
    club.asks("b.csv", PLAIN, *THREE)


def test_three_games_running_ask_and_three_apart_do_not():
    club, others = Club(), [f"Blue,Gold,{goals}-0" for goals in range(1, 5)]
    club.imports("a.csv", PLAIN, *THREE, *others)
    club.asks("b.csv", PLAIN, *THREE)
    assert "3 new" in club.imports("b.csv", PLAIN, THREE[0], THREE[2], others[1])


def test_any_repeat_of_a_namesake_asks():
    club = Club()
    club.imports("a.csv", PLAIN, *THREE)
    club.asks("a.csv", PLAIN, THREE[0], "Blue,Gold,1-0")


def test_two_sheets_of_one_name_stay_apart():
    club = Club()
    club.imports("a.csv", PLAIN, *THREE)
    assert "though they repeat a.csv" in club.imports("a.csv", PLAIN, *THREE, options="--new")
    assert "1 new, 3 seen" in club.imports("a.csv", PLAIN, *THREE, THREE[0])
    assert club.games == 7


@pytest.mark.parametrize("edited", ["Green,Gold,0-1", "Green,Blue,2-1", "Blue,Red,5-5"])
def test_a_changed_row_is_not_counted_and_its_hint_settles_it(edited):
    club, sheet = Club(), ("a.csv", PLAIN, "Gold,Red,9-0", THREE[0], edited, THREE[2])
    club.imports("a.csv", PLAIN, *THREE)
    said = club.imports(*sheet)
    assert ("1 new, 2 seen before, 1 changed" in said, club.games) == (True, 4)
    club.play(said.partition("If the sheet is right: ")[2].splitlines()[0])
    assert "0 new, 4 seen before, 0 changed" in club.imports(*sheet)


def test_rows_that_left_the_top_make_no_place_for_new_ones_at_the_foot():
    club = Club()
    club.imports("a.csv", PLAIN, *THREE)
    said = club.imports("a.csv", PLAIN, *THREE[1:], "Blue,Gold,1-0")
    assert ("1 new, 2 seen before, 0 changed" in said, "no longer has the row of entry 6" in said) == (
        True,
        True,
    )


def test_a_struck_game_stays_out_and_an_undone_one_comes_back():
    club = Club()
    club.imports("a.csv", PLAIN, *THREE)
    club.play("undo\ncorrect 6 --void --reason cheated")
    assert ("1 new, 2 seen before" in club.imports("a.csv", PLAIN, *THREE), club.games) == (True, 2)


def test_results_fill_in_a_fixture_list_as_late_results():
    club = Club()
    club.imports("a.csv", ROUNDS, "1,Red,Blue,", "1,Blue,Red,", "2,Green,Gold,")
    assert "2 new (2 late results), 1 seen" in club.imports(
        "a.csv", ROUNDS, "1,Red,Blue,", "1,Blue,Red,3-0", "2,Green,Gold,1-1"
    )
    assert club.session.recorded[-2].sentences == [
        "Late result for entry 7, from row 3 of a.csv: Blue beats Red, 3-0."
    ]
    assert club.views("S1T1")["score"]["table"][0]["player"] == "Blue"
    assert club.play("undo").totals == {"Blue": 3, "Red": 0, "Green": 0, "Gold": 0}


def test_late_results_that_change_a_closed_season_are_undone_together():
    club = Club()
    club.imports("a.csv", PLAIN, "Red,Blue,", "Green,Gold,")
    club.play("finish").imports("a.csv", PLAIN, "Red,Blue,1-0", "Green,Gold,1-1")
    assert club.score["winner"] == "Red"
    assert (club.play("undo").games, len(club.score["tied"])) == (0, 4)


def test_rows_of_a_closed_season_go_in_one_by_one_in_their_order():
    club = Club()
    club.imports("a.csv", ROUNDS, "1,Red,Blue,", "2,Red,Gold,1-0")
    club.play("end-season")
    club.imports(
        "a.csv",
        ROUNDS,
        "1,Red,Blue,1-0",
        "1,Grey,Red,1-0",
        "1,Grey,Gold,2-0",
        "2,Red,Gold,1-0",
        options="--join",
    )
    assert [each.score for each in club.state.players.battles] == ["1-0", "1-0", "2-0", "1-0"]
    closing = [each for step in club.history.steps() for each in step.events if hasattr(each, "standings")]
    assert [each.total for each in closing[0].standings[:2]] == [6, 6]


def test_a_late_joiner_is_put_before_their_game_of_a_past_round():
    club = Club()
    club.imports("a.csv", ROUNDS, "1,Red,Blue,1-0", "2,Red,Gold,1-0")
    club.play("join Grey\ngain Grey 1 points")
    club.imports("a.csv", ROUNDS, "1,Red,Blue,1-0", "1,Grey,Green,1-0", "2,Red,Gold,1-0")
    assert (club.totals["Grey"], club.views("S1T1")["players"][-1]["wins"]) == (4, 1)
    assert club.play("undo\nundo").totals["Grey"] == 1


@pytest.mark.parametrize("between", ["", "end-turn"])
def test_rounds_that_count_from_one_again_are_later_turns(between):
    club, second = Club(), ["1,Blue,Gold,1-0", "2,Blue,Green,1-0"]
    club.imports("a.csv", ROUNDS, "1,Red,Blue,1-0", "2,Red,Gold,1-0")
    club.play(between).imports("b.csv", ROUNDS, *second)
    assert (club.turn, club.history.edits) == ((1, 4), {})
    club.imports("b.csv", ROUNDS, *second, "3,Red,Green,1-0", "Final,Red,Blue,0-1")
    assert club.turn == (1, 6)


@pytest.mark.parametrize(("header", "when"), [(DATED, "2026-04-02"), (ROUNDS, "1")])
def test_a_game_typed_on_its_day_or_in_its_turn_is_not_counted_again(header, when):
    club = Club().play("battle Red Blue --winner Red --date 2026-04-02")
    said = club.imports("a.csv", header, f"{when},Blue,Red,7-13", f"{when},Blue,Red,7-13")
    assert ("1 new, 1 seen before (1 typed at the table)" in said, club.games) == (True, 2)
    assert "0 new" in club.imports("a.csv", header, f"{when},Blue,Red,7-13", f"{when},Blue,Red,7-13")


def test_a_typed_game_with_another_result_or_day_is_pointed_out():
    club = Club().play("battle Red Blue --winner Red\nbattle Green Gold --draw --date 2026-04-02")
    said = club.imports("a.csv", DATED, "2026-04-02,Red,Blue,1-0", "2026-04-02,Green,Gold,1-0")
    assert ("entry 6, which has the same sides and result" in said, "entry 7, which" in said) == (True, True)


@pytest.mark.parametrize(("answer", "games"), [("--new", 2), ("--again", 1)])
def test_with_neither_date_nor_round_a_typed_game_asks_once(answer, games):
    club = Club().play("battle Red Blue --score 2-0")
    club.asks("a.csv", PLAIN, THREE[0])
    club.imports("a.csv", PLAIN, THREE[0], options=answer)
    club.play("end-turn").imports("a.csv", PLAIN, THREE[0])
    assert club.games == games


def test_new_answers_only_the_doubt_about_a_typed_game_in_a_continued_sheet():
    club = Club()
    club.imports("a.csv", PLAIN, *THREE)
    club.play("battle Blue Gold --score 1-0").imports("a.csv", PLAIN, *THREE, "Blue,Gold,1-0", options="--new")
    assert club.games == 5


def test_a_fixture_whose_result_was_typed_is_not_filled_in_as_well():
    club = Club()
    club.imports("a.csv", ROUNDS, "1,Red,Blue,")
    club.play("battle Red Blue --score 2-0").imports("a.csv", ROUNDS, "1,Red,Blue,2-0")
    assert club.games == 1


def test_a_game_typed_while_its_fixture_stood_open_asks_or_warns():
    club, filled = Club(), ("a.csv", ROUNDS, "1,Red,Blue,2-0", "1,Green,Gold,2-1", "2,Red,Gold,")
    club.imports("a.csv", ROUNDS, "1,Red,Blue,", "1,Green,Gold,", "2,Red,Gold,")
    club.play("battle Red Blue --score 2-0\nbattle Green Gold --score 2-0").asks(*filled)
    assert "row 3 counts as another game than entry 11" in club.imports(*filled, options="--again")
    assert (club.totals["Red"], "Warning" in club.imports(*filled)) == (3, False)


def test_a_fixture_whose_result_came_in_another_sheet_is_not_filled_in_as_well():
    club = Club()
    club.imports("a.csv", ROUNDS, "1,Red,Blue,1-0", "1,Green,Gold,", "2,Red,Gold,")
    club.imports("week.csv", ROUNDS, "1,Green,Gold,2-0")
    club.imports("a.csv", ROUNDS, "1,Red,Blue,1-0", "1,Green,Gold,2-0", "2,Red,Gold,")
    assert club.games == 2


def test_a_seasons_sheet_may_number_the_nights_rounds_as_their_turns():
    club, header = Club(), f"Date,{ROUNDS}"
    first = ["2026-09-01,1,Red,Blue,1-0", "2026-09-01,2,Red,Gold,1-0"]
    club.imports("a.csv", header, *first)
    club.imports("b.csv", header, "2026-09-08,1,Blue,Gold,1-0", "2026-09-08,2,Red,Blue,0-1")
    club.imports("all.csv", header, *first, "2026-09-08,3,Blue,Gold,1-0", "2026-09-08,4,Red,Blue,0-1")
    assert club.games == 4


def test_a_row_pasted_twice_is_pointed_out():
    assert "row 3 counted, though the same" in Club().imports("a.csv", DATED, *[f"2026-09-01,{THREE[0]}"] * 2)


def test_every_kind_of_result_is_known_again_after_a_rename_and_a_rebuild(campaign):
    rows = [
        "Red+Gold,Blue+Green,2-0",
        "Red,bye,",
        "Blue,Gold,+/-",
        "Green,Gold,-/-",
        "Red,Blue,1.1250-2",
        "Red,Green,9-9",
    ]
    Path("a.csv").write_text("\n".join([PLAIN, *rows]), encoding="utf-8")
    campaign(
        "record -", stdin="new Club --rules league\nimport results a.csv --join\ncorrect 11 --void --reason x"
    )
    campaign("rename Red Crimson")
    campaign("export all.play")
    campaign("record all.play --file again.db")
    for file in ("Club.campaign", "again.db"):
        assert "0 new, 6 seen before, 0 changed" in campaign(f"import results a.csv --file {file}").out


def test_however_a_sheet_grows_each_game_is_counted_once():
    for seed in range(12):
        chance, club, rows = random.Random(seed), Club(), []
        for _ in range(6):
            for _ in range(chance.randint(1, 4)):
                sides = ",".join(chance.sample(["Red", "Blue", "Green", "Gold"], 2))
                rows.insert(chance.randint(0, len(rows)), f"{sides},{chance.choice(['1-0', '0-1', ''])}")
            rows = [row + "1-0" if row.endswith(",") and chance.random() < 0.5 else row for row in rows]
            assert "0 changed" in club.imports("a.csv", PLAIN, *rows)
            assert club.games == sum(not row.endswith(",") for row in rows)


def test_a_dice_log_that_has_grown_adds_only_the_rest_even_after_a_rebuild(campaign):
    campaign("record -", stdin="new Club --rules league\njoin Red\njoin Blue")
    for faces in ("1", "1\n1\n2", "1\n1\n2"):
        Path("die.txt").write_text(faces, encoding="utf-8")
        campaign("import dice die.txt --die D6 --player Red")
    campaign("import dice die.txt --die D6 --player Blue")
    campaign("export all.play")
    campaign("record all.play --file again.db")
    assert "0 new, 3 seen" in campaign("import dice die.txt --die D6 --player Red --file again.db").out
    assert [die["rolls"] for die in campaign("dice stats --json --file again.db").json] == [3, 3]


def test_a_dice_sheet_gives_each_player_their_column(campaign):
    campaign("record -", stdin="new Club --rules league\njoin Red\njoin Blue")
    for rows in ("1,6\n2,6", "1,6\n2,6\n3,"):
        Path("dice.csv").write_text(f"Red,Blue\n{rows}", encoding="utf-8")
        campaign("import dice dice.csv --die D6")
    assert [(die["player"], die["rolls"]) for die in campaign("dice stats --json").json] == [
        ("Red", 3),
        ("Blue", 2),
    ]


@pytest.mark.parametrize("crowd", [0, 300])
@pytest.mark.parametrize(
    ("known", "name", "alike"),
    [
        ("Ёж", "Еж", True),
        ("Оса", "Oса", True),
        ("Dwarfs", "Dawrfs", True),
        ("Team 1", "Team 2", False),
        ("Ёж", "Уж", False),
    ],
)
def test_names_that_look_alike(known, name, alike, crowd):
    assert Lookalikes([known, *map(str, range(crowd))]).probably_meant(name) == (known if alike else None)


def test_a_copy_that_adds_the_scores_counts_no_game_twice():
    club = Club()
    club.imports("a.csv", "Home,Away,Winner", "Red,Blue,Red", "Green,Gold,Green", "Red,Green,draw")
    club.asks("b.csv", PLAIN, *THREE[:2])
    said = club.imports("b.csv", PLAIN, *THREE, "Blue,Gold,1-0")
    assert "1 new, 0 seen before, 3 changed" in said
    assert club.games == 4


def test_a_dice_log_is_known_when_downloaded_again_or_given_a_second_column():
    club = Club()
    for name, text, account in [
        ("dice.csv", "D6\n1\n2", "2 new, 0 seen"),
        ("dice (1).csv", "D6\n1\n2\n3", "1 new, 2 seen"),
        ("dice.csv", "D6,D8\n1,6\n2,6\n3,6\n4,6", "1 new, 3 seen"),
        ("dice.csv", "D6\n3\n5", "may be chance"),
    ]:
        Path(name).write_text(text, encoding="utf-8")
        assert account in " ".join(club.play(f'import dice "{name}" --die D6').inputs.remarks)
