"""E19: banners, and `next-phase`."""

from commands.rules.referee import advise
from ledger.schema.core.orders import EndTurn
from ledger.schema.empires.orders import NextPhase
from projections.views.chronicle import chronicle
from projections.views.reports.battles import battle_rows
from tests.support.givens import facing, founded, placed


def banners(positions, *settings, **options):
    """In the movement phase."""
    return facing(positions, "empires.banners=true", *settings, **options).play("next-phase")


def owed(table):
    return [(list(map(table.state.name, game.sides)), game.tile) for game in advise(table.state).open]


def test_e4_next_phase_closes_one_phase_and_not_the_last():
    founded().refuses("next-phase", "armies to place", "E4")
    table = placed()
    assert table.says("next-phase") == "The turn goes on to movement."
    table.play("hold Red\nnext-phase").refuses("hold Blue", "has closed")
    table.play("next-phase").refuses("next-phase", "last phase", "end-turn")


def test_e19_there_is_no_home_guard_and_nobody_challenges():
    table = banners("Red 1 D4, Red 2 D4, Red 3 C3, Blue 1 D4").play("move Red 3 D3 --dice 1")
    assert advise(table.state).warnings == []
    table.refuses("challenge Red Blue", "E19")


def test_e19_a_lone_army_takes_its_tile_with_no_save_even_if_skipped():
    table = banners("Red 1 D4, Red 2 F1", blue="--fortress F1").play("skip Red\nend-turn")
    assert (table.tile("D4"), table.tile("F1")) == (("Red", None), ("Red", "fortress"))


def test_e19_of_allies_the_first_by_seat_takes_it_unless_the_owner_is_there_or_an_ally():
    table = banners("Green 1 D4, Blue 1 D4, Blue 2 B5, Green 2 F5, Blue 3 F5")
    table.play("ally Blue Green\nally Green Gold\nnext-phase")
    assert [table.tile(tile)[0] for tile in ("D4", "B5", "F5")] == ["Blue", "Green", "Blue"]


def test_e19_an_empty_capital_is_safe_without_a_save():
    table = banners("Blue 1 F1, Blue 2 F1, Blue 3 F1, Red 1 F2").play("next-phase")
    assert table.tile("F2") == ("Blue", "capital")


def test_e19_everyone_on_a_shared_tile_owes_one_battle_in_map_order():
    table = banners("Green 1 D4, Blue 1 D4, Red 1 D4, Blue 2 D1, Red 2 D1").play("ally Red Green")
    table.refuses("end-turn", "at D1 has no result")
    table.play("next-phase")
    assert owed(table) == [(["Red", "Blue"], "D1"), (["Red", "Blue", "Green"], "D4")]


def test_e19_the_winner_takes_the_tile_and_only_enemies_retreat():
    table = banners("Green 1 D4, Blue 1 D4, Red 1 D4").play("ally Red Green\nbattle Red Blue --winner Green")
    assert table.tile("D4") == ("Green", None)
    assert [table.armies(player)[1] for player in ("Red", "Blue", "Green")] == ["D4", "F2", "D4"]
    table.refuses("build Green D4 city", "at stake")


def test_e19_an_absent_owner_has_a_save_and_an_ally_keeps_the_tile():
    def fought(*lines):
        return banners("Red 1 F1, Green 1 F1", blue="--fortress F1").play("\n".join(lines)).tile("F1")[0]

    assert fought("battle Red Green --winner Red --dice 4") == "Blue"
    assert fought("battle Red Green --winner Red --dice 3") == "Red"
    assert fought("ally Red Blue", "battle Red Green --winner Red") == "Blue"


def test_e19_battle_and_spend_mean_the_oldest_unless_a_tile_is_named():
    table = banners("Red 1 D1, Blue 1 D1, Red 2 D3, Blue 2 D3, Red 3 D5, Blue 3 D5").play("gain Red 60 gold")
    table.refuses("battle Red Blue --draw --tile D4", "no battle at D4")
    table.refuses("spend Red 1 gold --tile D4", "no battle at D4")
    table.play("spend Red 10 gold\nspend Red 20 gold --tile D5\nbattle Red Blue --winner Blue --tile D5")
    table.play("battle Blue Red --winner Red\nspend Red 30 gold --against Blue")
    assert (table.tile("D1")[0], table.tile("D5")[0], owed(table)) == ("Red", "Blue", [(["Red", "Blue"], "D3")])
    rows = battle_rows([], list(chronicle(table.history)), table.state, set())
    assert {row.tile: row.spent for row in rows} == {
        "D1": "Red: 10 gold",
        "D3": "Red: 30 gold",
        "D5": "Red: 20 gold",
    }


def test_e19_a_leavers_battle_goes_on_if_two_enemies_remain():
    given = "Green 1 D4, Blue 1 D4, Red 1 D4"
    table = banners(given).play("next-phase\nleave Red")
    assert owed(table) == [(["Blue", "Green"], "D4")]
    assert table.play("battle Blue Green --winner Blue").score["table"][0]["player"] == "Blue"
    assert owed(banners(given).play("ally Blue Green\nnext-phase\nleave Red")) == []


def test_e19_a_mine_taken_as_movement_closes_is_the_takers_to_roll():
    table = banners("Red 1 F1", blue="--mine F1").play("roll-mines Red --dice 4")
    assert table.pool("Red", "gold")[0] == 100


def test_e19_status_offers_to_close_movement_and_not_to_end_the_turn_before_a_battle():
    advice = advise(banners("Red 1 D4, Blue 1 D4", players=2).play("hold Red\nhold Blue").state)
    assert (advice.phase, NextPhase() in advice.options, EndTurn() in advice.options) == (
        "movement",
        True,
        False,
    )


def test_e19_a_correction_settles_the_tiles_again():
    table = banners("Red 1 D3, Blue 1 D4").play("move Red 1 D4 --dice 1")
    moved = table.entries
    table.play("next-phase\nbattle Red Blue --winner Red\nend-turn")
    table.play(f"correct {moved} --add 'set-army Green 1 D5 --reason forgotten' --reason slip")
    assert (table.tile("D4")[0], table.tile("D5")[0], table.turn) == ("Red", "Green", (1, 2))


def test_e16_postpone_takes_the_battle_at_the_named_tile_and_leaves_the_older_one_due():
    table = banners("Red 1 D4, Blue 1 D4, Red 2 D5, Blue 2 D5").play("next-phase")
    table.refuses("postpone Red Blue --tile D3", "owe no battle at D3")
    assert table.says("postpone Red Blue --tile D5") == "The battle between Red and Blue at D5 is postponed."
    assert "D5" not in table.refuses("end-turn", "at D4 has no result")
