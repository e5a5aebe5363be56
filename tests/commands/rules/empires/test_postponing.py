"""E16."""

import pytest

from commands.rules.referee import advise
from projections.state.moments import locate, read_turn
from projections.views.reports.gathering import gather
from tests.support.givens import facing


def challenged(*settings, **options):
    """Red has invaded Blue, and has 150 gold and 50 iron."""
    table = facing("Red 1 E2", *settings, red="--mine B1", **options)
    return table.play("challenge Red Blue\nroll-mines --dice 6")


def postponed(*settings, **options):
    return challenged(*settings, **options).play("postpone Blue Red --until 2026-04-11\nend-turn")


def test_e16_it_holds_nobody_up_and_stays_open():
    table = postponed()
    advice = advise(table.state)
    assert (table.turn, [each.tile for each in advice.open]) == ((1, 2), ["E2"])
    assert "Postponed: Red v Blue at E2, until 11 April 2026." in advice.facts


def test_e16_it_needs_a_battle_and_belongs_to_the_last_phase():
    facing("Red 1 E2").refuses("postpone Red Blue", "must challenge")
    table = challenged()
    table.refuses("postpone Red Green", "owe no battle")
    table.play("postpone Red Blue").refuses("postpone Red Blue", "already postponed")


def test_e16_a_new_date_in_a_later_turn_closes_no_phase():
    table = postponed().play("postpone Red Blue --until 2026-05-02")
    assert (table.state.progress.phase, advise(table.state).open[0].until.month) == ("movement", 5)


def test_e16_its_armies_are_tied_until_the_turn_after_its_result():
    table = postponed()
    for line in ("move Red 1 D2 --dice 1", "hold Red 1"):
        table.refuses(line, "E16")
    assert table.says("hold Red") == "Red holds army 2 and army 3."
    table.play("battle Red Blue --winner Red")
    assert (table.tile("E2"), table.state.progress.phase) == (("Red", None), "movement")
    table.play("roll-mines --dice 1").refuses("build Red E2 city", "E16")
    table.play("end-turn\nhold Blue\nhold Green\nhold Gold\nmove Red 1 D2 --dice 1")


def test_e16_its_sides_cannot_meet_again_but_may_meet_others():
    table = postponed().play("set-army Blue 1 B3 --reason given\nset-army Red 2 B5 --reason given")
    table.refuses("challenge Red Blue", "E16")
    assert "at B5" in table.says("challenge Red Green")


def test_e16_its_tile_counts_for_no_line_of_e10():
    table = postponed().play("set-army Green 1 E2 --reason given")
    table.refuses("challenge Green Blue", "E10")
    table.play("roll-mines --dice 1\nend-turn")


def test_e16_points_are_kept_for_that_battle_alone_and_lapse_with_its_turn():
    table = postponed().play("spend Red 100 gold")
    assert (table.pool("Red", "gold"), table.state.progress.phase) == ((150, 100, 0, 50), "movement")
    table.play("set-army Red 2 B5 --reason given\nchallenge Red Green\nroll-mines --dice 4")
    table.refuses("spend Red 10 gold", "several battles")
    table.refuses("spend Red 51 gold --against Blue", "50 gold set aside")
    table.refuses("spend Red 101 gold --against Green", "has 100 gold")
    table.play("battle Red Green --draw\nend-turn")
    assert table.pool("Red", "gold") == (250, 100, 100, 50)
    table.play("battle Red Blue --draw\nset-army Red 2 B2 --reason given\nroll-mines --dice 1\nend-turn")
    assert (table.pool("Red", "gold"), table.pool("Red", "iron")) == ((250, 100, 150, 0), (50, 0, 50, 0))


def test_e16_an_action_cannot_spend_what_is_set_aside():
    table = postponed("actions.feast.cost.gold=10")
    table.refuses("do Red feast", "costs 10 gold, and Red has 0")


def test_e16_a_season_cannot_end_while_one_is_open():
    table = postponed().play("roll-mines --dice 1")
    table.refuses("end-season", "E16", "battle Red Blue --unplayed")
    table.play("end-season --force late")
    assert (advise(table.state).open, table.pool("Red", "gold")) == ([], (150, 0, 150, 0))


@pytest.mark.parametrize("line", ["finish", "leave Blue"])
def test_e16_an_ending_or_a_leaver_closes_it_unplayed(line):
    table = postponed()
    assert "lapses unfought" in table.says(line)
    assert advise(table.state).open == []


def test_e16_a_goal_closes_it_unplayed():
    table = challenged("calendar.goal=mines").play("postpone Red Blue\nend-turn")
    assert (table.score["winner"], advise(table.state).open, table.pool("Red", "gold")[3]) == ("Red", [], 0)


def test_e19_its_tile_is_left_alone_and_its_sides_may_meet_elsewhere():
    table = facing("Red 1 D4, Blue 1 D4", "empires.banners=true").play("postpone Red Blue\nend-turn")
    table.play("set-army Red 2 D5 --reason given\nset-army Blue 2 D5 --reason given\nnext-phase")
    assert [each.tile for each in advise(table.state).open] == ["D4", "D5"]
    assert "at D5 is postponed" in table.says("postpone Red Blue")
    table.play("battle Red Blue --winner Blue")
    assert (table.tile("D4")[0], table.tile("D5")[0]) == ("Blue", None)


def test_e16_reports_follow_it_across_turns():
    table = postponed().play("spend Red 100 gold")

    def rows(turn):
        report = gather(locate(table.history, turn), turn and read_turn(turn))
        return [(row.outcome, row.tile, row.kind, row.spent) for row in report.battles]

    assert rows("S1T1") == [("open", "E2", "postponed until 11 April 2026", None)]
    table.play("battle Red Blue --winner Red")
    assert rows(None) == [("won", "E2", "postponed", "Red: 100 gold")]
    assert [row[0] for row in rows("S1T2")] == ["won"]


def test_e16_a_correction_works_through_it():
    table = postponed().play("spend Red 100 gold")
    rolled = table.entries - 3
    table.refuses(f'correct {rolled} "roll-mines --dice 2" --reason slip', "0 gold set aside")
    table.play(f'correct {rolled} "roll-mines --dice 4" --reason slip')
    assert table.pool("Red", "gold") == (100, 100, 0, 0)


def test_e16_points_are_set_aside_for_the_oldest_battle_whichever_was_postponed_first():
    table = facing("Red 1 E2, Green 1 C2", "empires.multiple_battles=true", "empires.strict_order=false")
    table.play("challenge Green Red\nchallenge Red Blue\ngain Red 100 gold")
    table.play("postpone Red Blue\npostpone Red Green\nend-turn")
    table.refuses("spend Red 1 gold --against Blue", "has 0 gold set aside")
    assert "spends 100 gold" in table.says("spend Red 100 gold --against Green")
