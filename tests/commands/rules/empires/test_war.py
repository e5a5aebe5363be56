"""E9 and E10: who may challenge, and whom."""

from tests.support.givens import facing, placed

FREE = "empires.strict_order=false"
AROUND_BLUE = "Red 1 D4, Blue 1 D4, Green 1 D6, Blue 2 D6"


def test_e9_a_player_makes_one_challenge_a_turn():
    table = facing("Red 1 D4, Blue 1 D4, Red 2 D6, Green 1 D6").play("challenge Red Blue")
    table.refuses("challenge Red Green", "one challenge", "E9")


def test_e9_the_challenged_may_not_challenge_unless_multiple_battles():
    facing(AROUND_BLUE).play("challenge Red Blue").refuses(
        "challenge Blue Green", "E9", "empires.multiple_battles"
    )
    table = facing(AROUND_BLUE, "empires.multiple_battles=true").play("challenge Red Blue")
    assert "at D6" in table.says("challenge Blue Green")


def test_e9_the_challenged_may_not_be_challenged_again_unless_three_way():
    facing(AROUND_BLUE).play("challenge Red Blue").refuses("challenge Green Blue", "E9", "empires.three_way")
    table = facing(AROUND_BLUE, "empires.three_way=true").play("challenge Red Blue")
    assert "third side" in table.says("challenge Green Blue")


def test_e9_a_battle_takes_three_sides_at_most_and_no_ally_of_a_side():
    table = facing(AROUND_BLUE + ", Gold 1 F3", "empires.three_way=true").play("challenge Red Blue")
    table.play("ally Green Red").refuses("challenge Green Blue", "an ally, Red")
    table.play("unally Green Red\nchallenge Green Blue").refuses("challenge Gold Blue", "three sides")


def test_e9_a_challenger_may_not_be_challenged_unless_multiple_battles():
    given = "Red 1 D4, Blue 1 D4, Green 1 B3"
    facing(given).play("challenge Red Blue").refuses(
        "challenge Green Red", "has challenged", "multiple_battles"
    )
    table = facing(given, "empires.multiple_battles=true").play("challenge Red Blue")
    assert "at B3" in table.says("challenge Green Red")


def test_e9_two_players_meet_once_a_turn_in_person_or_through_a_stand_in():
    table = facing("Red 1 D4, Blue 1 D4", "empires.multiple_battles=true").play("challenge Red Blue")
    table.refuses("challenge Blue Red", "already met")
    table = facing("Green 1 D4, Blue 1 D4", "empires.multiple_battles=true").play("ally Red Green")
    table.play("challenge Red Blue --for Green").refuses("challenge Blue Green", "already met")


def test_e9_a_challenge_passes_over_earlier_players_unless_one_owes():
    facing("Red 1 D4, Blue 1 D4, Green 1 D6, Gold 1 D6").refuses("challenge Green Gold", "Red goes first")
    table = facing("Green 1 D6, Gold 1 D6").play("challenge Green Gold\nset-army Red 1 F3 --reason event")
    table.refuses("challenge Red Blue", "has passed")
    assert table.play("battle Green Gold --draw\nend-turn").turn == (1, 2)


def test_e10_line_1_a_shared_tile_comes_first():
    table = facing("Red 1 D4, Blue 2 D4, Green 1 B3")
    table.refuses(
        "challenge Red Green",
        "Red must fight Blue, whose army 2 shares D4",
        "E10, line 1",
        "campaign challenge Red Blue",
    )
    assert "at D4" in table.says("challenge Red Blue")


def test_e10_line_2_an_invader_comes_next():
    table = facing("Red 1 F3, Green 1 B3")
    table.refuses("challenge Red Blue", "E10, line 2")
    assert "at B3" in table.says("challenge Red Green")


def test_e10_line_3_then_an_invasion():
    table = facing("Red 1 F3")
    table.refuses("challenge Red Green", "E10, line 3")
    assert "at F3" in table.says("challenge Red Blue")


def test_e10_line_4_a_player_may_but_need_not_stand_in_for_an_ally():
    table = facing("Green 1 F3").play("ally Red Green")
    table.refuses("challenge Red Gold --for Green", "E10, line 4")
    table.play("challenge Red Blue --for Green\nbattle Red Blue --winner Red")
    assert (table.tile("F3")[0], table.sheet("Red")["wins"], table.sheet("Green")["wins"]) == ("Green", 1, 0)
    assert "challenges Green" in facing("Green 1 F3").play("ally Red Green").says("challenge Blue Green")


def test_e10_line_4_is_not_for_one_who_must_fight_or_is_allied_to_the_opponent():
    facing("Green 1 F3, Red 1 F5").play("ally Red Green").refuses("challenge Red Blue --for Green", "line 3")
    facing("Green 1 F3").play("ally Red Green\nally Red Blue").refuses(
        "challenge Red Blue --for Green", "allies"
    )


def test_e10_the_allys_own_go_is_not_used():
    table = facing("Green 1 F3, Green 2 F5").play("ally Red Green\nchallenge Red Blue --for Green")
    assert "at F5" in table.says("challenge Green Gold")


def test_e10_allies_are_never_opponents_and_strangers_have_no_quarrel():
    facing("Red 1 D4, Blue 1 D4").play("ally Red Blue").refuses("challenge Red Blue", "allies", "E10")
    placed().refuses("challenge Red Blue", "Nothing brings", "--off-map")


def test_e10_a_line_whose_opponents_are_all_taken_does_not_apply():
    table = facing(AROUND_BLUE + ", Green 2 F5").play("challenge Red Blue")
    assert "at F5" in table.says("challenge Green Gold")


def test_e10_the_challenger_picks_among_several_tiles():
    table = facing("Red 1 F3, Red 2 F1", FREE)
    table.refuses("challenge Red Blue", "F1 or F3", "--tile")
    table.refuses("challenge Red Blue --tile F2", "not F2")
    assert "at F3" in table.says("challenge Red Blue --tile F3")


def test_e10_line_4_is_not_against_one_who_has_met_the_ally():
    table = facing("Green 1 D4, Blue 1 D4", FREE, "empires.multiple_battles=true").play("ally Red Green")
    assert "at D4" in table.says("challenge Red Blue --for Green")
    table.play("undo\nchallenge Blue Green").refuses("challenge Red Blue --for Green", "E10, line 4")
