"""M1 to M6: tracks, Missions, achievements, disciples, endings and the score."""

import pytest

import campaigns
from commands.rules.referee import advise
from ledger.words.plurals import amount
from tests.support.givens import monastery
from tests.support.table import Table

SHORT = "monastery.decks={first=1,second=1,third=0}"


def test_m1_tracks_start_and_stop_at_the_presets_numbers():
    table = monastery()
    names = ("glory", "qi", "dan", "supplies", "quan", "villages", "fighters")
    assert table.sheet("Crane")["tracks"] == dict(zip(names, (0, 5, 1, 5, 0, 0, 3), strict=True))
    table.play("gain Crane " + " ".join(f"99 {name}" for name in names))
    assert list(table.sheet("Crane")["tracks"].values()) == [30, 15, 7, 15, 99, 99, 10]


def test_m1_new_names_the_house_numbers_that_still_stand():
    remarks = "\n".join(monastery("tracks.dan.max=9").inputs.remarks)
    assert "[house]" in remarks and "tracks.glory: start = 0; max = 30" in remarks and "max = 7" not in remarks


def test_m2_missions_go_from_deck_to_hand_to_discard_unless_they_fail():
    table = monastery().play(
        "mission draw Crane first\n" * 3 + "mission play Crane\nmission play Crane --failed"
    )
    assert (table.sheet("Crane")["missions_in_hand"], table.sheet("Crane")["missions_played"]) == (1, 1)


def test_m2_an_empty_hand_or_deck_gives_no_card():
    table = monastery(SHORT)
    table.refuses("mission play Crane", "no Mission in hand", "M2")
    table.refuses("mission draw Crane third", "empty", "first or second")


def test_m3_the_first_to_a_level_keeps_its_card_and_gains_a_disciple():
    table = monastery()
    assert "Achievement" in table.says("gain Crane 2 supplies")
    table.play("lose Crane 5 supplies\ngain Tiger 3 supplies\ngain Crane 5 supplies")
    assert [(each["achievements"], len(each["disciples"])) for each in table.views()["players"]] == [
        (["supplies-7"], 1),
        ([], 0),
    ]


def test_m3_one_jump_can_win_several():
    assert monastery().play("set-tracks Tiger glory=30").sheet("Tiger")["achievements"] == [
        "glory-15",
        "glory-30",
    ]


def test_m3_only_missions_in_the_discard_count():
    table = monastery().play(
        "mission draw Crane first\n" * 4 + "mission play Crane --failed\n" + "mission play Crane\n" * 2
    )
    assert table.sheet("Crane")["achievements"] == []
    assert table.play("mission play Crane").sheet("Crane")["achievements"] == ["missions-3"]


def test_m4_disciples_train_at_home_up_to_level_five():
    table = monastery().play("disciple add Crane --card Pilgrim\ntravel Crane away")
    table.refuses("disciple train Crane 1", "away", "M4")
    table.play("travel Crane home\n" + "disciple train Crane 1\n" * 4).refuses(
        "disciple train Crane 1", "highest"
    )


@pytest.mark.parametrize(("level", "qi", "glory"), [(2, 1, 0), (3, 2, 0), (4, 2, 1), (5, 3, 2)])
def test_m4_a_promotions_bonus_grows_with_the_level(level, qi, glory):
    table = monastery().play(
        "disciple add Crane\n" + "disciple train Crane 1\n" * (level - 1) + "disciple promote Crane 1"
    )
    assert [table.level("Crane", track) for track in ("qi", "glory", "fighters")] == [5 + qi, glory, 4]


def test_m4_promotion_needs_level_two_and_room_for_a_fighter():
    table = monastery().play("disciple add Crane")
    table.refuses("disciple promote Crane 1", "level 1", "M4")
    table.play("disciple train Crane 1\nset-tracks Crane fighters=10").refuses(
        "disciple promote Crane 1", "no room"
    )


def test_m4_disciples_keep_their_numbers():
    table = monastery().play(
        "disciple add Crane\ndisciple add Crane\ndisciple train Crane 1\ndisciple promote Crane 1"
    )
    assert [each["disciple"] for each in table.play("disciple add Crane").sheet("Crane")["disciples"]] == [2, 3]
    table.refuses("disciple train Crane 1", "no disciple")


def test_m5_glory_wins_whatever_the_points_once_a_deck_is_empty():
    table = monastery("monastery.decks.first=1").play("gain Crane 30 glory\ngain Tiger 90 quan")
    assert table.score["final"] is False
    table.play("mission draw Tiger first")
    assert (table.score["ended_by"], table.ranks) == ("glory", [(1, "Crane"), (2, "Tiger")])


def test_m5_several_at_the_most_glory_owe_a_deciding_battle():
    table = monastery(SHORT).play("gain Crane 30 glory\ngain Tiger 30 glory\nmission draw Crane first")
    assert (table.score["ended_by"], table.score["tied"]) == ("glory", ["Crane", "Tiger"])


@pytest.mark.parametrize(
    ("result", "ended_by"), [("--winner Crane", "monastery_fell"), ("--winner Tiger", None), ("--draw", None)]
)
def test_m5_a_lost_siege_ends_the_game(result, ended_by):
    assert monastery().play(f"battle Crane Tiger --siege {result}").score["ended_by"] == ended_by


def test_m5_the_game_ends_when_no_mission_is_left_in_any_deck_or_hand():
    table = monastery(SHORT).play("mission draw Crane first\nmission draw Tiger second\nmission play Crane")
    assert table.score["final"] is False
    assert table.play("mission play Tiger --failed").score["ended_by"] == "missions"


def test_m5_ten_villages_end_it_but_not_during_a_fight():
    table = monastery().play("fight start Crane\ngain Crane 10 villages")
    assert table.score["final"] is False
    assert table.play("fight end --draw").score["ended_by"] == "villages"


def test_m5_the_last_rewards_still_count_and_can_resume_play():
    table = monastery().play(
        "gain Crane 10 villages\ngain Tiger 60 quan\ndisciple add Tiger\nset-tracks Crane dan=2"
    )
    assert table.score["winner"] == "Tiger"
    table.refuses("mission draw Crane first", "C9")
    assert "resumes" in table.says("lose Crane 1 villages")


def test_m5_no_reward_counts_once_a_deciding_battle_has_begun():
    table = monastery().play("gain Crane 10 villages\ngain Tiger 50 quan\ntiebreak --first Crane")
    table.refuses("gain Tiger 1 quan", "C9")
    table.refuses("disciple add Tiger", "C9")


def test_m5_status_says_how_near_each_ending_is():
    facts = "\n".join(advise(monastery().play("gain Tiger 4 villages\nmission draw Crane first").state).facts)
    assert "Villages: 4 of 10 (Tiger)" in facts and "Missions: 30 left (first 9" in facts


def test_m6_the_ten_rows():
    table = monastery().play(
        "mission draw Crane first\nmission draw Crane first\nmission play Crane\ndisciple add Crane\n"
        "set-tracks Crane glory=12 quan=4 dan=3 fighters=5 villages=2 supplies=6"
    )
    assert table.score["table"][0]["rows"] == {
        "monastery_kept": 25, "missions_played": 5, "glory": 12, "quan": 4, "dan": 9,
        "fighters": 20, "disciples": 2, "villages": 10, "supplies_below_max": -18, "missions_in_hand": -3,
    }  # fmt: skip


def test_m6_a_fallen_monastery_scores_nothing():
    assert monastery().play("fight start Tiger --siege\nfight end --lost").totals == {"Crane": 20, "Tiger": -5}


def test_both_games_share_one_score_table():
    table = Table(
        "new Both --rules both-games.toml\njoin Crane --capital B2 --mine B1\ngain Crane 4 glory",
        campaigns.FOLDER,
    )
    table.play("place Crane B2 B2 B2\nroll-mines Crane --dice 4")
    assert (table.totals, table.pool("Crane", "gold")[0]) == ({"Crane": 7 + 1 + 20 + 4}, 100)


def test_m4_promotion_waits_while_its_player_is_in_a_fight():
    table = monastery().play(
        "join Snake\ndisciple add Crane\ndisciple train Crane 1\nfight start Tiger Crane --siege"
    )
    table.refuses("disciple promote Crane 1", "M4", "in a fight")
    table.play("fight end --draw\nfight start Tiger Snake")
    assert "Crane gains 1 fighter (now 4)" in table.says("disciple promote Crane 1")


def test_m5_a_deck_that_never_had_a_card_is_not_an_empty_one():
    table = monastery("monastery.decks.first=0").play("gain Tiger 30 glory\nmission draw Crane second")
    assert not table.score["final"]
    assert table.play("change-rules --set monastery.decks.second=0 --reason x").score["ended_by"] == "glory"


def test_m5_the_mission_that_won_a_siege_is_played_after_it():
    table = monastery().play("mission draw Tiger first\nbattle Tiger Crane --siege --winner Tiger")
    assert table.play("mission play Tiger").sheet("Tiger")["missions_played"] == 1


def test_c8_those_tied_on_glory_rank_first_whatever_the_points():
    table = monastery("monastery.decks.first=1").play("join Snake\ngain Snake 9 villages 6 dan")
    table.play("gain Crane 30 glory\ngain Tiger 30 glory\nmission draw Snake first")
    assert (table.totals["Snake"] > table.totals["Crane"], table.ranks[-1]) == (True, (3, "Snake"))
    assert table.play("tiebreak --winner Tiger").ranks == [(1, "Tiger"), (2, "Snake"), (3, "Crane")]


@pytest.mark.parametrize(
    "words", ["1 supply/supplies", "1 box/boxes", "1 village/villages", "1 chaos/chaos", "1 qi/qi"]
)
def test_one_of_a_track_is_singular(words):
    assert amount(1, words.partition("/")[2]) == words.partition("/")[0]
