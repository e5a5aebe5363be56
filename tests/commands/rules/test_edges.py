"""Limits and near misses, where a rule that is slightly wrong would still pass its plain test."""

from pathlib import Path

import pytest

from commands.app.requests import Request
from ledger import limits
from ledger.errors import Refused
from ledger.schema.core.orders import ImportDice
from tests.support.givens import facing, founded, league, monastery, placed
from tests.support.table import Table


def test_the_limits_on_players_and_armies_are_reached_and_never_passed(monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS", 4)
    monkeypatch.setattr(limits, "ARMIES", 2)
    league().play("join Gold").refuses("join Grey", "players", status=2)
    founded(players=1).play("place Red B2\nplace Red B2").refuses("place Red B2", "armies", status=2)


@pytest.mark.parametrize("result", ["--draw", "--winner Blue"])
def test_c6_a_result_that_is_named_outranks_the_score(result):
    table = league().play(f"battle Red Blue --score 13-7 {result}")
    assert (table.sheet("Red")["wins"], table.sheet("Blue")["wins"]) == (0, result != "--draw")


def test_c6_on_the_map_a_score_shared_at_the_top_is_a_draw_for_all_three():
    table = facing("Red 1 F1, Green 1 F3", "empires.three_way=true")
    table.play("challenge Red Blue\nchallenge Green Blue\nbattle Red Blue Green --score 9-2-9")
    assert [table.sheet(each)["draws"] for each in ("Red", "Blue", "Green")] == [1, 1, 1]


def test_c3_an_imported_log_holds_only_faces_of_its_die():
    def bring(*faces):
        return league().session.submit(Request(ImportDice(log="log", die="D6", faces=faces)))

    assert bring(1, 6).entry.events[0].faces == (1, 6)
    for face in (0, 7):
        with pytest.raises(Refused, match="D6"):
            bring(3, face)


def test_e1_a_label_names_a_tile_only_if_no_other_has_it():
    Path("map.txt").write_text('0101 plains "Ford"\n0102 plains "Ford"\n0103 plains "Mill"\n0104 plains "Keep"')
    table = Table("new War --map map.txt\nset-tile keep --building city --reason x")
    assert (table.tile("A3"), table.tile("A4")) == ((None, None), (None, "city"))
    table.refuses("set-tile Ford --building city --reason x", "no tile")


@pytest.mark.parametrize(("face", "tile"), [(1, "B2"), (2, "B4"), (3, "B4")])
def test_e7_the_ledgers_roll_moves_the_army_if_it_is_enough_or_more(face, tile):
    assert placed().load_dice(face).play("move Red 1 B4").armies("Red")[1] == tile


def test_e10_a_forced_challenge_is_fought_where_those_two_touch():
    table = facing("Red 1 D4, Gold 1 D4, Red 2 F3, Red 3 B5")
    assert "at F3" in table.says("challenge Red Blue --force agreed")
    assert "at B5" in table.play("undo").says("challenge Red Green --force agreed")


def test_c6_on_the_map_the_best_score_alone_wins():
    table = facing("Red 1 F1").play("challenge Red Blue\nbattle Red Blue --score 9-2")
    assert table.tile("F1")[0] == "Red"


def test_c8_a_deciding_battle_opens_once_and_a_named_winner_closes_it():
    table = monastery().play("gain Tiger 50 quan\ngain Crane 10 villages\ntiebreak --first Crane")
    table.refuses("tiebreak --first Tiger", "already open")
    assert (table.play("tiebreak --winner Tiger").score["winner"], table.views()["stage"]) == ("Tiger", None)


@pytest.mark.parametrize("tile", ["A2", "C2"])
def test_e2_a_founders_mine_does_not_replace_a_building(tile):
    table = Table(f"new War\nset-tile {tile} --building city --reason ruins")
    table.refuses(f"join Red --capital B2 --mine {tile}", "already has a city")


def test_e5_a_refusal_offers_the_order_of_the_player_whose_go_it_is():
    founded().refuses("place Green B6 B6 B6", "campaign place Red B2 B2 B2")


def test_e9_an_ally_of_the_challenger_stays_out_whatever_their_seats():
    table = facing("Green 1 B1, Blue 1 B3", "empires.three_way=true", "empires.strict_order=false")
    table.play("ally Green Blue\nchallenge Green Red").refuses("challenge Blue Red", "an ally, Green")


def test_e9_a_forced_fourth_side_gets_a_battle_of_its_own():
    table = facing("Red 1 F1, Green 1 F3, Gold 1 G2", "empires.three_way=true")
    table.play("challenge Red Blue\nchallenge Green Blue\nchallenge Gold Blue --force agreed")
    table.play("battle Red Blue --winner Red")
    assert [table.sheet(each)["losses"] for each in ("Green", "Gold")] == [1, 0]


def test_e11_points_go_to_the_battle_against_the_opponent_who_is_named():
    table = facing("Red 1 D4, Blue 1 D4, Green 1 B3", "empires.multiple_battles=true")
    table.play("challenge Red Blue\nchallenge Green Red\ngain Red 40 gold")
    table.refuses("spend Red 10 gold --against Gold", "no battle against Gold")
    assert "against Green" in table.says("spend Red 10 gold --against Green")


def test_m10_a_trap_that_said_returns_never_says_final():
    table = monastery().play("fight start Crane\nstage add trap C3\nstage enter Crane C3 --trap returns")
    table.play("stage add trap D4\nstage enter Crane D4 --trap final")
    table.refuses("stage enter Crane C3 --trap final", "already turned")
    table.refuses("stage enter Crane D4 --trap returns", "already turned")


def test_m11_a_token_may_be_blank():
    table = monastery().play("fight start Crane\nstage add token A1\nstage take A1 --by Crane --effect None")
    assert table.play("fight end --draw").sheet("Crane")["tracks"] == monastery().sheet("Crane")["tracks"]


def test_e9_nobody_challenges_themselves_whatever_the_ruling():
    table = Table("new War\n" + "note x\n" * 10 + "join Red --capital B2\nplace Red B2 B2 B2")
    table.refuses("challenge Red Red --force agreed", "each player once")


@pytest.mark.parametrize("other", ["glory+1", "glory+3"])
def test_m11_a_token_that_is_known_gives_nothing_else(other):
    table = monastery().play("fight start Crane\nstage add token A1\nstage flip A1 --by Crane --effect glory+2")
    table.refuses(f"stage take A1 --by Crane --effect {other}", "is known to give")
