"""M7 to M11: the deciding battle, and the stage."""

import pytest

from tests.support.givens import monastery


def fight(*lines, siege=""):
    return (
        monastery()
        .play(f"disciple add Crane\ndisciple add Tiger\nfight start Crane Tiger {siege}")
        .play("\n".join(lines))
    )


def cells(table):
    return {
        each["cell"]: (each["kind"], each["player"], each["turned"]) for each in table.views()["stage"]["cells"]
    }


def tied():
    return monastery().play("disciple add Tiger\ngain Crane 10 qi\ngain Tiger 50 quan\ngain Crane 10 villages")


def test_m7_each_side_has_five_more_qi_for_this_fight_only():
    table = tied().play("tiebreak --first Tiger\nlose Crane 3 qi")
    assert (table.views()["stage"]["qi"], table.level("Crane", "qi")) == ({"Crane": 17, "Tiger": 10}, 15)


@pytest.mark.parametrize(("lot", "first"), [("--first Crane", "Crane"), ("--dice 2", "Tiger")])
def test_m7_the_first_move_goes_by_lot(lot, first):
    assert tied().play(f"tiebreak {lot}").views()["stage"]["first_move"] == first
    tied().refuses("tiebreak --dice 3", "D2")


def test_m7_disciples_fight_there_are_no_elements_and_the_field_wins_the_game():
    table = tied().play("tiebreak --first Crane\nstage enter Tiger A1 --disciple")
    table.refuses("stage add trap B2", "M7")
    table.refuses("fight end --draw", "can't be drawn")
    before = table.totals
    assert (table.play("fight end --winner Tiger").score["winner"], table.totals) == ("Tiger", before)


def test_m8_disciples_fight_only_for_their_own_monastery():
    fight().refuses("stage enter Tiger A1 --disciple", "M8")
    fight(siege="--siege").refuses("stage enter Crane A1 --disciple", "M8")
    assert cells(fight("stage enter Tiger A1 --disciple", siege="--siege")) == {
        "A1": ("disciple", "Tiger", False)
    }


def test_m8_one_fight_is_open_and_only_its_sides_enter():
    table = fight("join Snake")
    table.refuses("fight start Snake", "One fight", "M8")
    table.refuses("stage enter Snake A1", "not a side")
    monastery().refuses("stage enter Crane A1", "No fight is open")


def test_m8_pieces_on_the_stage_or_out_for_good_never_outnumber_the_players():
    table = fight(
        "stage enter Crane A1", "stage enter Crane A2", "stage enter Crane A3", "stage remove A1 --final"
    )
    table.refuses("stage enter Crane B1", "3 fighters", "M8")
    assert set(cells(table.play("stage remove A2\nstage enter Crane B1\nstage move B1 F6"))) == {"A3", "F6"}


def test_m8_losses_last_one_fight_which_counts_as_a_battle():
    table = fight("stage enter Crane A1", "stage remove A1 --final", "fight end --winner Tiger")
    assert (table.level("Crane", "fighters"), table.sheet("Crane")["losses"], table.sheet("Tiger")["wins"]) == (
        3,
        1,
        1,
    )


def test_m9_a_cell_of_the_grid_holds_one_thing():
    table = fight("stage add token B2", "stage enter Crane A1")
    for line in (
        "stage add trap A1",
        "stage add obstacle B2",
        "stage move A1 B2",
        "stage enter Tiger A1",
        "stage add trap G1",
    ):
        table.refuses(line, "M9")
    assert cells(table)["B2"] == ("token", None, False)


def test_m10_square_elements_stay_and_no_piece_enters_an_obstacle():
    table = fight("stage add obstacle B2", "stage add trap C3", "stage enter Crane A1")
    for line in (
        "stage move A1 B2",
        "stage move B2 D4 --by Crane",
        "stage remove C3",
        "stage flip C3 --by Crane",
    ):
        table.refuses(line, "M10")


@pytest.mark.parametrize(
    "onto", ["stage move A1 C3", "stage move A1 C3 --by Tiger", "stage remove A1\nstage enter Crane C3"]
)
def test_m10_a_trap_takes_the_piece_and_stays_turned(onto):
    assert cells(fight("stage add trap C3", "stage enter Crane A1", f"{onto} --trap returns")) == {
        "C3": ("trap", None, True)
    }


def test_m10_a_traps_back_is_asked_for_once_and_does_the_same_again():
    table = fight("stage add trap C3")
    table.refuses("stage enter Crane C3", "--trap")
    table.play("stage enter Crane C3 --trap final\nstage enter Crane C3\nstage enter Crane C3")
    table.refuses("stage enter Crane A1", "out for good")
    table.refuses("stage enter Tiger C3 --trap returns", "already turned")


def test_m11_a_token_moves_only_by_a_card_and_to_an_empty_cell():
    table = fight("stage add token B2", "stage add trap C3")
    table.refuses("stage move B2 B3", "--by", "M11")
    table.refuses("stage move B2 C3 --by Crane", "holds a trap")
    table.refuses("stage flip B2 --by Crane", "--effect")
    assert "B3" in cells(table.play("stage move B2 B3 --by Crane"))


def test_m11_effects_wait_for_the_fights_end():
    table = fight("stage add token B2", "stage take B2 --by Crane --effect qi-1,quan+1")
    assert table.level("Crane", "quan") == 0
    table.play("fight end --draw")
    assert (table.level("Crane", "quan"), table.level("Crane", "qi")) == (1, 4)


def test_m11_a_token_left_effect_side_up_goes_to_whoever_last_flipped_it():
    flips = ["stage add token B2", "stage flip B2 --by Crane --effect glory+2", "stage flip B2 --by Crane"]
    for more, glory in (([], [0, 0]), (["stage flip B2 --by Tiger"], [0, 2])):
        table = fight(*flips, *more, "fight end --draw")
        assert [table.level(each, "glory") for each in ("Crane", "Tiger")] == glory


def test_m11_taken_tokens_come_first_so_they_decide_who_is_first_to_an_achievement():
    table = fight(
        "stage add token A1", "stage add token F6", "stage flip A1 --by Crane --effect glory+15",
        "stage take F6 --by Tiger --effect glory+15", "fight end --winner Crane",
    )  # fmt: skip
    assert [each["achievements"] for each in table.views()["players"]] == [[], ["glory-15"]]


def test_m11_a_token_rewards_nobody_who_has_left():
    table = fight(
        "join Snake", "stage add token A1", "stage add token B2", "stage take A1 --by Snake --effect quan+3",
        "stage take B2 --by Tiger --effect quan+2", "leave Snake", "fight end --draw",
    )  # fmt: skip
    assert (table.level("Snake", "quan"), table.level("Tiger", "quan")) == (0, 2)


def test_c16_a_fight_leaves_an_open_game_for_battle_to_settle():
    table = monastery().play("challenge Crane Tiger\nfight start Crane Tiger\nfight end --winner Crane")
    assert len(table.state.open_games.waiting) == 1
    table.play("battle Crane Tiger --unplayed")
    assert (table.state.open_games.waiting, table.sheet("Crane")["wins"]) == ({}, 1)
