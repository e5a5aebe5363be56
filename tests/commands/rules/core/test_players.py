"""C1 and C2: players, and the calendar."""

from tests.support.givens import facing, founded, league, monastery, placed


def test_c1_players_are_seated_in_the_order_of_joining_at_any_time():
    table = league().play("end-turn\njoin Гномы")
    assert [sheet["player"] for sheet in table.views()["players"]] == ["Red", "Blue", "Green", "Гномы"]


def test_c1_a_name_is_taken_in_any_letter_case_even_by_a_leaver():
    table = league().play("leave Blue")
    table.refuses("join RED", "Red has already joined", "C1")
    table.refuses("rename Red blue", "has left, and keeps that name")
    table.refuses("rename Red green", "already joined")


def test_c1_a_near_miss_gets_a_suggestion():
    league().refuses("gain Gren 1 points", "Did you mean Green?")


def test_c1_a_renamed_player_keeps_their_history():
    table = league().play("battle Red Blue --winner Red\nrename Red Crimson")
    assert table.totals["Crimson"] == 3
    table.refuses("gain Red 1 points", "no player")


def test_c1_a_leaver_stays_at_the_foot_unranked_and_plays_no_more():
    table = league().play("battle Red Blue --winner Red\nleave Red")
    assert table.ranks == [(1, "Blue"), (1, "Green"), (None, "Red")]
    table.refuses("battle Red Blue --draw", "Red has left", "C1")
    table.refuses("leave Red --force again", "already left")


def test_c1_what_a_leaver_owed_lapses():
    table = facing("Red 1 D4, Blue 1 D4", blue="--mine F1").play("challenge Red Blue\nleave Blue\nend-turn")
    assert (table.turn, table.sheet("Red")["wins"]) == ((1, 2), 0)


def test_c1_a_leavers_fight_is_abandoned_and_they_count_for_no_ending():
    table = monastery().play("join Snake\nfight start Crane Tiger\ngain Tiger 10 villages\nleave Tiger")
    assert (table.views()["stage"], table.score["final"]) == (None, False)


def test_c1_a_leaver_whom_a_ruling_calls_into_battle_can_get_its_result():
    table = placed().play(
        "leave Blue\nchallenge Red Blue --force agreed\nbattle Red Blue --winner Red\nend-turn"
    )
    assert table.turn == (1, 2)


def test_c1_a_skipped_player_owes_nothing_takes_no_go_but_can_be_challenged():
    table = facing("Red 1 D4, Blue 1 D4", red="--mine B1").play("skip Red")
    table.refuses("move Red 2 B3 --dice 1", "skipped", "C1")
    table.play("challenge Blue Red\nbattle Blue Red --draw\nend-turn")
    assert (table.turn, table.sheet("Red")["skipped"]) == ((1, 2), False)


def test_c2_turns_count_from_one_in_each_season_until_the_calendar_ends():
    table = league("calendar.turns=2", "calendar.seasons=2")
    turns = [table.play("end-turn").turn for _ in range(3)]
    assert (turns, table.score["final"]) == ([(1, 2), (2, 1), (2, 2)], False)
    assert table.play("end-turn").score["ended_by"] == "calendar"
    table.refuses("end-turn --force again", "no turn left")


def test_c2_an_unset_number_is_no_limit_and_end_season_ends_one_early():
    table = league().play("end-turn\n" * 20)
    assert table.turn == (1, 21)
    assert table.play("end-season").turn == (2, 1)


def test_c2_finish_stops_play_where_it_stands():
    table = founded().play("finish --winner Gold")
    assert (table.score["ended_by"], table.score["winner"]) == ("referee", "Gold")


def test_c2_no_turn_ends_during_a_fight_but_finish_abandons_it():
    table = monastery().play("fight start Crane Tiger")
    table.refuses("end-turn", "C2")
    table.refuses("end-season", "C2")
    assert table.play("finish").views()["stage"] is None
