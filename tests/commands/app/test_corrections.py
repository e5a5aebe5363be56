from datetime import date

import pytest

from ledger.schema.core.events import Rolled
from projections.views.chronicle import journal
from tests.support.givens import facing, founded, league, monastery, placed


def last(table):
    return table.session.recorded[-1]


def conquest():
    """Red takes F1 in entry 12, and builds on it a turn later in entry 14."""
    table = facing("Red 1 F1").play("challenge Red Blue\nbattle Red Blue --winner Red")
    return table.play("end-turn\nbuild Red F1 city")


LOST = 'correct 12 "battle Red Blue --winner Blue" --reason sheet'


def test_undo_and_redo_are_entries_that_work_as_a_stack():
    table = league().play("gain Red 1 points\ngain Red 2 points\nundo\nundo\nredo")
    assert (table.totals["Red"], table.entries) == (1, 9)
    table.play("note a new order").refuses("redo", "nothing to redo")
    table.play("undo\n" * 5).refuses("undo", "nothing to undo")


def test_conflicts_are_listed_and_refuse_the_correction():
    conquest().refuses(LOST, "Entry 14 (build Red F1 city)", "not Red's to build on", "--conflicts keep")


def test_keep_forces_each_conflict_as_a_ruling():
    table = conquest().play(f"{LOST} --conflicts keep")
    assert table.tile("F1") == ("Blue", "city")
    assert "Kept when entry 15" in table.history.step(14).force


def test_void_strikes_each_conflict_out():
    table = conquest().play(f"{LOST} --conflicts void")
    assert (table.tile("F1"), table.history.step(14).struck) == (("Blue", None), True)


def test_void_spares_the_end_of_a_turn():
    table = conquest().play("correct 12 --void --reason never --conflicts void")
    assert (table.turn, table.history.step(13).struck) == ((1, 2), False)


def test_a_roll_that_nobody_made_saves_nothing_and_a_correction_never_rolls():
    table = conquest()
    table.play('correct 3 "join Blue --capital F2 --fortress F1" --reason slip --conflicts keep')
    assert table.tile("F1")[0] == "Red" and "Nobody rolled" in journal(table.history)[11].text
    table = facing("Red 1 F1", blue="--fortress F1").play("challenge Red Blue\nbattle Red Blue --draw")
    table.refuses('correct 12 "battle Red Blue --winner Red" --reason x', "never rolls", "--dice")
    assert table.play('correct 12 "battle Red Blue --winner Red --dice 2" --reason x').tile("F1")[0] == "Red"


def test_a_replacement_keeps_its_entrys_rolls():
    table = placed().load_dice(2).play("move Red 1 C4")
    table.refuses('correct 10 "move Red 1 D4" --reason x', "the roll was 2")
    assert table.play('correct 10 "move Red 2 B4" --reason x').armies("Red") == {1: "B2", 2: "B4", 3: "B2"}


def test_spending_stops_at_what_the_pool_holds():
    table = facing("Red 1 D4, Blue 1 D4", red="--mine B1")
    table.play("challenge Red Blue\nroll-mines Red --dice 6\nspend Red 150 gold")
    table.play('correct 13 "roll-mines Red --dice 4" --reason misread --conflicts keep')
    assert table.pool("Red", "gold") == (100, 100, 0, 0)


def test_later_entries_follow_the_same_army_and_disciple_whatever_its_number():
    table = founded(players=1).play("place Red B1\nplace Red C3 B2\nmove Red 2 C4 --dice 1")
    assert table.play("correct 3 --void --reason x --conflicts keep").armies("Red") == {1: "C4", 2: "B2"}
    table = monastery().play(
        "disciple add Crane\ndisciple add Crane\ndisciple train Crane 2\ncorrect 4 --void --reason x"
    )
    assert table.sheet("Crane")["disciples"] == [{"disciple": 1, "level": 2}]


def test_an_entry_that_has_lost_its_meaning_is_struck_out_even_when_kept():
    table = league().play("finish\ntiebreak --winner Blue")
    table.play('correct 4 --add "gain Red 1 points" --reason forgot --conflicts keep')
    assert (table.score["winner"], table.history.step(6).struck) == ("Red", True)


def test_an_added_order_has_its_corrections_number_and_can_itself_be_corrected():
    table = league().play('end-turn\ncorrect 4 --add "gain Red 1 points" --reason forgot')
    table.play('correct 6 "gain Red 5 points" --reason five')
    assert table.views("S1T1")["score"]["table"][0]["total"] == 5
    assert [table.play("undo").totals["Red"] for _ in range(2)] == [1, 0]


def test_whose_go_it_was_is_not_judged():
    table = placed().play("move Red 1 B3 --dice 1\nmove Blue 1 F3 --dice 1\ncorrect 10 --void --reason x")
    assert table.armies("Blue")[1] == "F3"


def test_a_correction_can_move_an_achievement():
    table = monastery().play("gain Crane 2 supplies\ngain Tiger 2 supplies\ncorrect 4 --void --reason x")
    assert [each["achievements"] for each in table.views()["players"]] == [[], ["supplies-7"]]


@pytest.mark.parametrize(
    "line",
    [
        "correct 6 --void",
        "correct 1 --void",
        "correct 99 --void",
        "correct 5 undo",
        'correct 5 "gain Nobody 1 points"',
    ],
)
def test_what_cannot_be_corrected(line):
    league().play("note x\nundo").refuses(f"{line} --reason x")


def test_a_point_shows_history_as_corrected_unless_asked_as_recorded():
    table = conquest().play(f"{LOST} --conflicts void")
    leaders = [
        table.views(point, recorded)["score"]["table"][0]["player"]
        for point in (12, "S1T1")
        for recorded in (False, True)
    ]
    assert leaders == ["Blue", "Red", "Blue", "Red"]


def test_the_log_gives_the_original_the_replacement_and_the_reason():
    entries = journal(conquest().play(f"{LOST} --conflicts void").history)
    assert (entries[11].mark, entries[13].mark) == ("corrected by entry 15", "struck out by entry 15")
    assert all(words in entries[14].text for words in ("sheet", "--winner Red", "--winner Blue"))


def test_a_change_between_releases_is_reported_and_does_not_ride_along(monkeypatch):
    table = conquest()
    monkeypatch.setattr("commands.rules.empires.battles.conquest.take_tile", lambda *arguments: [])
    table.play('correct 9 --add "note harmless" --reason x')
    assert (last(table).correction.drifted, table.tile("F1")) == ([12], ("Red", "city"))


def test_a_correction_takes_a_players_name_of_then_or_of_now():
    table = league().play("gain Red 1 points\nrename Red Rust")
    totals = [
        table.play(f'correct 5 "gain {name} {n} points" --reason x').totals["Rust"]
        for name, n in (("Red", 2), ("Rust", 3))
    ]
    assert totals == [2, 3]


def rolls(table, number):
    return [event for event in table.history.step(number).events if isinstance(event, Rolled)]


def test_a_ruling_does_not_cover_a_roll_that_is_only_now_needed():
    table = facing("Red 1 F1").play("challenge Red Blue\nbattle Red Blue --winner Red --force agreed")
    table.refuses('correct 3 "join Blue --capital F2 --fortress F1" --reason x', "Entry 12", "Nobody rolled")


def test_a_replacement_keeps_its_entrys_date_and_note_unless_it_gives_its_own():
    table = league().play("gain Red 1 points --date 2020-03-01 --note painting")
    kept = table.play('correct 5 "gain Red 2 points" --reason x').history.step(5)
    own = table.play('correct 5 "gain Red 3 points --date 2020-04-01 --note quiz" --reason x').history.step(5)
    assert [(step.date, step.note) for step in (kept, own)] == [
        (date(2020, 3, 1), "painting"),
        (date(2020, 4, 1), "quiz"),
    ]


def test_replacing_the_first_entry_keeps_the_campaigns_id():
    table = league()
    first = table.history.step(1).order
    again = table.play('correct 1 "new Cup --rules league" --reason x').history.step(1).order
    assert (again.name, again.campaign) == ("Cup", first.campaign)


def test_a_replacement_never_borrows_the_roll_of_another_tile_that_it_still_needs():
    table = placed(red="--mine B1", blue="--mine F1").play("roll-mines Blue --dice 6")
    table.refuses('correct 10 "roll-mines" --reason x', "B1", "never rolls")
    assert table.play('correct 10 "roll-mines Red" --reason x').pool("Red", "gold")[0] == 150


@pytest.mark.parametrize(("dice", "source"), [("", "ledger"), ("--dice 6", "real")])
def test_a_kept_roll_remembers_whose_dice_it_was(dice, source):
    table = placed(red="--mine B1").load_dice(6).play(f"roll-mines Red {dice}")
    for line in ('correct 2 "join Red --capital B2 --mine B1 --fortress B3"', 'correct 10 "roll-mines"'):
        table.play(f"{line} --reason x")
        assert [(roll.faces, roll.source, table.state.name(roll.player)) for roll in rolls(table, 10)] == [
            ((6,), source, "Red")
        ]


def test_a_correction_stores_only_the_later_entries_that_it_changes():
    table = league().play("gain Red 1 points\ngain Blue 1 points\ngain Red 1 points")
    table.play('correct 5 "gain Red 2 points" --reason x')
    assert [step.number for step in table.history.log.entry(8).revisions] == [5, 7]


@pytest.mark.parametrize(("conflicts", "kept", "struck"), [("keep", (14,), ()), ("void", (), (14,))])
def test_a_correction_records_the_fate_of_each_conflict(conflicts, kept, struck):
    (event,) = conquest().play(f"{LOST} --conflicts {conflicts}").history.log.entry(15).events
    assert (event.kept, event.struck) == (kept, struck)


def test_a_roll_that_was_never_made_conflicts_only_once():
    table = conquest().play('correct 3 "join Blue --capital F2 --fortress F1" --reason x --conflicts keep')
    assert table.play('correct 9 --add "gain Red 1 relics" --reason x').level("Red", "relics") == 1


def test_an_entry_that_is_struck_out_is_never_judged_again():
    table = conquest().play("correct 14 --void --reason x")
    assert table.play(LOST).tile("F1") == ("Blue", None)


def test_a_replacement_gives_each_mine_its_own_roll_back():
    table = placed(red="--mine B1", blue="--mine F1", players=2).play("roll-mines --dice 2,6")
    table.play('correct 6 "roll-mines Blue" --reason x')
    assert table.pool("Blue", "gold")[0] == 150
