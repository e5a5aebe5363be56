"""C22: a leaver comes back, and an absence ends early."""

from pathlib import Path

from tests.support.givens import founded, league, monastery, placed
from tests.support.table import Table

TRIGGERS = """
extends = "league"
[tracks.joins]
[tracks.seasons_begun]
[tracks.turns_begun]
[triggers.welcome]
on = "join"
do = ["gain 1 joins"]
[triggers.spring]
on = "season-start"
do = ["gain 1 seasons_begun"]
[triggers.dawn]
on = "turn-start"
do = ["gain 1 turns_begun"]
"""


def test_a_leaver_comes_back_in_their_seat_with_all_that_they_had():
    table = league().play("battle Red Blue --winner Red\ngain Red 2 points\nunit add Red Guard")
    table.play("mark Wounded --player Red\nhandle Red grim\nteam Red North")
    before = table.views()
    table.play("leave Red").refuses("gain Red 1 points", "has left", "`campaign join`")
    assert table.says("join RED").startswith("Red comes back to the campaign.")
    assert table.views() == before
    table.refuses("join Red", "already joined")


def test_they_may_come_back_with_another_team_and_handle():
    table = league().play("team Red North\nleave Red\njoin Red --team South --handle grim")
    assert (table.sheet("Red")["team"], table.sheet("Red")["handle"]) == ("South", "grim")


def test_the_start_triggers_run_again_but_not_those_of_joining():
    Path("club.toml").write_text(TRIGGERS)
    table = Table("new Club --rules club.toml\njoin Red\njoin Blue\nleave Red\nend-season\njoin Red")
    assert [table.level("Red", each) for each in ("joins", "seasons_begun", "turns_begun")] == [1, 2, 2]


def test_on_a_map_they_found_an_empire_anew_allied_only_to_teammates():
    table = placed(players=3).play("ally Red Blue\nteam Red North\nteam Green North\nleave Red")
    table.refuses("join Red", "joins with a capital")
    table.refuses("join Red --capital F2", "belongs to Blue")
    table.play("join Red --capital F6\nplace Red F6 F6 F6")
    red, blue, green = table.state.players.sheets
    assert (table.tile("F6"), table.tile("B2")) == (("Red", "capital"), (None, "city"))
    assert table.armies("Red") == {1: "F6", 2: "F6", 3: "F6"}
    assert [table.state.alliances.allied(red, other) for other in (blue, green)] == [False, True]


def test_a_monastery_keeps_its_disciples():
    table = monastery().play("disciple add Crane")
    before = table.sheet("Crane")
    assert table.play("leave Crane\njoin Crane").sheet("Crane") == before


def test_coming_back_ends_an_absence():
    table = league().play("skip Red --turns 3\nleave Red\njoin Red")
    assert not table.sheet("Red")["skipped"]
    assert not table.play("end-turn").sheet("Red")["skipped"]


def test_a_return_can_be_undone_and_is_a_conflict_without_its_leaving():
    table = league().play("leave Red\njoin Red")
    table.refuses("correct 5 --void --reason slip", "already joined")
    assert table.play("undo").ranks[-1] == (None, "Red")


def test_a_return_follows_a_corrected_name_even_into_a_play_file(campaign):
    table = league().play("leave Red\njoin Red\nbye Red\ncorrect 2 'join Crimson' --reason slip")
    assert table.totals == {"Crimson": 3, "Blue": 0, "Green": 0}
    table.save(Path("x.campaign"))
    campaign("export all.play")
    campaign("record all.play --file again.db")
    assert campaign("score --json --file again.db").json == table.score


def test_a_post_tells_of_a_return(campaign):
    league().play("leave Red\nend-turn\njoin Red").save(Path("x.campaign"))
    assert "Red comes back" in campaign("post").out


def test_a_return_in_another_copy_is_merged_as_the_same_player(campaign):
    league().play("leave Red").save(Path("x.campaign"))
    campaign("backup other.db")
    campaign("bye Blue")
    campaign("record - --file other.db", stdin="join Red\nbye Red --as draw")
    campaign("compare other.db --out theirs.play")
    campaign("record theirs.play")
    table = campaign("score --json").json["table"]
    assert [(row["rank"], row["player"]) for row in table] == [(1, "Blue"), (2, "Red"), (3, "Green")]


def test_no_turns_end_an_absence_now_and_for_later_turns():
    table = league().play("skip Red --turns 3\nend-turn")
    assert table.says("skip Red --turns 0") == "Red is no longer absent."
    assert not table.sheet("Red")["skipped"]
    table.refuses("skip Red --turns 0", "is not absent")
    assert not table.play("end-turn").sheet("Red")["skipped"]
    assert table.play("undo\nundo").sheet("Red")["skipped"]


def test_who_is_back_before_anybody_has_placed_has_their_go():
    table = founded(players=2).play("skip Red\nskip Red --turns 0")
    table.refuses("place Blue F2 F2 F2", "Red")
    assert table.play("place Red B2 B2 B2\nplace Blue F2 F2 F2").armies("Blue")


def test_who_is_back_after_placement_has_begun_places_late():
    table = founded(players=2).play("skip Red\nplace Blue F2 F2 F2\nhold Blue\nskip Red --turns 0")
    assert table.play("place Red B2 B2 B2").armies("Red") == {1: "B2", 2: "B2", 3: "B2"}
