"""E17, absences, handles and deadlines."""

from commands.rules.referee import advise
from tests.support.givens import facing, founded, league, placed

BY_POST = "empires.by_post=true"


def rolled(*settings):
    return placed(BY_POST, *settings, players=2).play("roll-moves --dice 1,2,3,1,1,1")


def waiting(table):
    return {table.state.name(player): tasks for player, tasks in advise(table.state).waiting.items()}


def test_e17_placement_and_movement_have_no_goes():
    table = founded(BY_POST, players=2).play("place Blue F2 F2 F2\nplace Red B2 B2 B2")
    table.play("move Blue 1 --dice 1\nmove Blue 2 --dice 2\nmove Red 1 C2 --dice 1\nmove Blue 2 D2")
    assert table.armies("Blue") == {1: "F2", 2: "D2", 3: "F2"}


def test_e17_war_keeps_its_goes():
    table = facing("Red 1 B5, Blue 1 F5", BY_POST).play("next-phase\nnext-phase")
    table.refuses("challenge Blue Gold", "Red goes first")


def test_e17_roll_moves_goes_by_seat_and_number_and_only_by_post():
    table = rolled()
    table.refuses("move Red 1 D2", "its roll was 1")
    table.play("move Red 3 E2").refuses("roll-moves", "No army is left")
    placed().refuses("roll-moves", "only by post")


def test_e17_roll_moves_passes_the_absent_and_those_with_a_roll():
    table = placed(BY_POST, players=2).play("skip Blue\nmove Red 2 --dice 3\nroll-moves --dice 1,2")
    assert [each.steps for each in advise(table.state).choices if each.army] == [1, 3, 2]


def test_e17_no_order_closes_a_phase_in_which_someone_could_act():
    table = rolled().play("move Red 3 E2\nhold Red")
    table.refuses("challenge Red Blue", "E17", "Blue could still move")
    table.play("skip Blue\nchallenge Red Blue")


def test_e17_even_a_challenge_that_nobody_owes_is_waited_for():
    table = rolled("empires.free_challenges=true").play("next-phase")
    table.refuses("claim Red B2", "Red and Blue could still challenge")
    assert waiting(table) == {"Red": ["to challenge, if they wish"], "Blue": ["to challenge, if they wish"]}


def test_e17_the_referee_closes_it_and_rolled_armies_hold():
    assert rolled().says("next-phase").startswith("Red holds army 1, army 2 and army 3. Blue holds")
    assert rolled().play("end-turn").turn == (1, 2)
    rolled().play("move Red 3 E2").refuses("end-turn", "must challenge")
    founded(BY_POST).refuses("next-phase", "to place")


def test_e17_in_a_correction_it_counts_as_whose_go_it_was():
    table = rolled().play("move Red 3 E2\nhold Red\nhold Blue\nchallenge Red Blue")
    table.play(f"correct {table.entries - 1} --void --reason slip")
    assert [each.tile for each in advise(table.state).open] == ["E2"]


def test_status_says_who_is_waited_for():
    table = rolled().play("move Red 3 E2\nhold Blue")
    assert waiting(table) == {"Red": ["to move army 1 and army 2"]}
    assert waiting(table.play("hold Red"))["Red"] == ["to challenge Blue"]
    assert waiting(table.play("challenge Red Blue")) == {"Red": ["to play Blue"], "Blue": ["to play Red"]}
    assert waiting(table.play("postpone Red Blue")) == {}


def test_c1_a_skipped_player_is_not_waited_for_even_in_a_game():
    assert waiting(league().play("challenge Red Blue\nskip Red")) == {"Blue": ["to play Red"]}


def test_e5_one_who_may_place_late_is_waited_for_and_holds_nobody_up():
    table = placed(BY_POST, players=2).play("join Green --capital B5\nhold Red")
    assert waiting(table)["Green"] == ["to place 3 armies"]
    assert table.play("hold Blue\nend-turn").turn == (1, 2)


def test_c1_an_absence_lasts_its_turns_and_can_be_shortened():
    table = league().play("skip Red --turns 3\nskip Blue --turns 3\nend-turn\nskip Blue --turns 1")
    table.refuses("skip Red", "already skipped")
    table.refuses("skip Green --turns -1", "1 or more", status=2)
    assert [table.play("end-turn").sheet(name)["skipped"] for name in ("Red", "Red")] == [True, False]
    assert not table.sheet("Blue")["skipped"]


def test_e5_an_absence_over_a_seasons_start_places_late():
    table = placed(players=2).play(
        "skip Red --turns 2\nend-season\nplace Blue F2 F2 F2\nend-turn\nplace Red B2"
    )
    assert table.armies("Red") == {1: "B2"}


def test_no_two_share_a_handle_and_the_story_never_gives_one():
    table = league()
    assert "7700" not in table.says('handle Red "+44 7700 900123"')
    table.refuses("join Gold --handle +447700900123", "Red already has")
    assert table.play("handle Red none\nhandle Blue +447700900123").sheet("Red")["handle"] is None


def test_a_deadline_lasts_for_its_turn():
    table = league().play("deadline Friday 20:00")
    assert table.state.calendar.deadline == "Friday 20:00"
    table.refuses("deadline 2026-13-01", "not a date", status=2)
    assert table.play("end-turn").state.calendar.deadline is None
