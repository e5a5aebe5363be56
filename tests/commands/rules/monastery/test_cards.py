"""M2 and M4: giving a Mission, removing a disciple, and the limit on disciples."""

from pathlib import Path

from commands.rules.referee import advise
from ledger.schema.monastery.orders import DiscipleAdd
from tests.support.givens import monastery

ONE = "monastery.max_disciples=1"
SIEGE = (
    "disciple add Crane\ndisciple add Crane\nfight start Tiger Crane --siege\nstage enter Crane A1 --disciple"
)


def numbers(table, player="Crane"):
    return [each["disciple"] for each in table.sheet(player)["disciples"]]


def hands(table):
    return [table.sheet(player)["missions_in_hand"] for player in ("Crane", "Tiger")]


def test_a_given_mission_takes_its_penalty_along():
    table = monastery().play("mission draw Crane first")
    before = table.totals
    assert table.says("mission give Crane Tiger") == "Crane gives a Mission to Tiger."
    assert table.totals == {"Crane": before["Crane"] + 3, "Tiger": before["Tiger"] - 3}
    assert hands(table) == [0, 1]
    assert hands(table.play("undo")) == [1, 0]


def test_giving_needs_a_card_and_another_player_who_is_still_there():
    table = monastery().play("join Snake\nmission draw Crane first\nleave Snake")
    table.refuses("mission give Tiger Crane --force x", "no Mission in hand")
    table.refuses("mission give Crane Crane --force x", "another player")
    table.refuses("mission give Crane Snake", "Snake", "left")


def test_a_removed_disciple_leaves_its_achievement_and_its_number_behind():
    table = monastery().play("gain Crane 2 supplies\ndisciple add Crane")
    before = table.totals["Crane"]
    assert table.says("disciple remove Crane 1") == "Disciple 1 leaves Crane."
    assert table.totals["Crane"] == before - 2
    table.refuses("disciple remove Crane 1", "no disciple")
    table.play("gain Crane 1 supplies\ndisciple add Crane")
    assert (numbers(table), table.sheet("Crane")["achievements"]) == ([2, 3], ["supplies-7"])


def test_a_removal_follows_its_disciple_through_a_correction():
    table = monastery().play("disciple add Crane\n" * 3 + "disciple remove Crane 2")
    assert numbers(table.play("correct 4 --void --reason x")) == [2]


def test_a_disciple_leaves_the_stage_before_the_monastery():
    table = monastery().play(SIEGE + "\ndisciple remove Crane 1")
    table.refuses("disciple remove Crane 2", "M8", "stage remove A1")
    table.play("stage remove A1\ndisciple remove Crane 2").refuses("stage enter Crane A1 --disciple", "M8")


def test_one_that_is_out_for_good_waits_for_the_fights_end():
    table = monastery().play(SIEGE + "\ndisciple remove Crane 1\nstage remove A1 --final")
    table.refuses("disciple remove Crane 2", "fight is over")
    assert numbers(table.play("fight end --draw\ndisciple remove Crane 2")) == []


def test_the_limit_refuses_a_card_until_there_is_room_or_a_ruling():
    table = monastery(ONE).play("disciple add Crane")
    table.refuses("disciple add Crane", "M4", "max_disciples allows 1")
    table.play("disciple remove Crane 1\ndisciple add Crane\ndisciple add Crane --force x")
    assert numbers(table) == [2, 3]


def test_at_the_limit_an_achievement_is_won_without_its_disciple():
    table = monastery(ONE)
    assert "No disciple joins Crane: the limit is 1 disciple." in table.says("gain Crane 10 supplies")
    assert (numbers(table), table.sheet("Crane")["achievements"]) == ([1], ["supplies-7", "supplies-15"])
    assert numbers(table.play("disciple remove Crane 1\ngain Crane 1 qi\ndisciple add Crane")) == [2]


def test_a_lower_limit_sends_nobody_away():
    table = monastery().play("disciple add Crane\nchange-rules --set monastery.max_disciples=0 --reason x")
    table.refuses("disciple add Tiger", "allows 0")
    assert numbers(table) == [1]


def test_status_offers_a_disciple_only_where_there_is_room():
    table = monastery(ONE).play("disciple add Crane")
    advice = advise(table.state)
    assert "No room for another disciple: Crane." in advice.facts
    assert [table.state.name(each.player) for each in advice.options if isinstance(each, DiscipleAdd)] == [
        "Tiger"
    ]


def test_why_reports_and_play_files_tell_of_both(campaign):
    campaign("new Friday --rules monastery")
    lines = [
        "disciple add Crane",
        "disciple remove Crane 1",
        "mission draw Crane first",
        "mission give Crane Tiger",
    ]
    for line in ["join Crane", "join Tiger", *lines, "export out.md", "export out.play"]:
        campaign(line)
    assert "missions in hand" in campaign("why Tiger").out
    assert "gone" in Path("out.md").read_text(encoding="utf-8")
    assert all(line in Path("out.play").read_text(encoding="utf-8") for line in lines)
