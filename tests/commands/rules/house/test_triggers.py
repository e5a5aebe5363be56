"""H3, H4 and H8: what a rule runs for, when, and in what order."""

import random
from contextlib import suppress
from itertools import product

import pytest

from ledger.errors import LedgerError
from projections.state.house.environment import Scope
from projections.state.house.evaluator import Evaluator
from projections.state.moments import locate
from projections.views.core.standings import seasons_view
from tests.commands.rules.house.clubs import begun, club, debts, lands, levels, noting, runs, war, xp


def on(*moments):
    """A trigger for each, named after it."""
    return "".join(f'[triggers.{each}]\non = "{each}"\ndo = ["gain 1 log"]\n' for each in moments)


CALENDAR = on("turn-start", "season-start", "season-end", "turn-end", "join")


def test_h3_if_is_worked_out_once_and_all_targets_are_picked_before_the_first_runs():
    table = lands("""
        [triggers.spread]
        on = "turn-end"
        if = "tiles == 3"
        each = "tile"
        where = "touching and tile.owner == nobody"
        do = ["take"]""")
    assert table.play("end-turn").land("Red") == {"A1", "A2", "A3", "B1", "B2", "C2"}


def test_h3_tiles_go_in_map_order():
    digit = noting("tile.has(A1) + 2 * tile.has(A2) + 3 * tile.has(B1)")
    table = lands(f'[actions.a]\neach = "own tile"\ndo = [{digit}]')
    assert table.play("do Red a").level("Red", "log") == 123


def test_h3_units_go_oldest_first_and_opponents_by_seat():
    table = club(f"""
        [actions.units]
        each = "unit"
        do = ["gain 1 gold; set xp to gold"]
        [actions.others]
        each = "opponent"
        do = [{noting("opponent.gold")}]""")
    table.play(
        "unit add Red Zealot\nunit add Red Gone\nunit add Red Archer\nunit remove Red Gone\ndo Red units"
    )
    table.play("join Gold\ngain Gold 7 gold\ngain Green 5 gold\nskip Gold\nleave Green\ndo Blue others")
    assert (xp(table), table.level("Blue", "log")) == ({"Zealot": 1, "Archer": 2}, 27)


def test_h3_the_opponent_is_the_first_named_on_another_side():
    table = club('[triggers.a]\non = "battle"\ndo = ["set log to opponent.gold"]')
    table.play("gain Red 1 gold\ngain Blue 2 gold\ngain Green 3 gold")
    assert levels(table.play("battle Green Red Blue --draw"), "log") == [3, 3, 1]
    assert levels(table.play("battle Red Green+Blue --draw"), "log") == [3, 1, 1]


def test_h3_the_opponent_is_else_the_tiles_owner_and_then_stays_fixed():
    table = lands(
        '[actions.a]\neach = "tile"\nwhere = "opponent.tiles"\ndo = ["take", "gain 1 gold for opponent"]'
    )
    assert (levels(table.play("do Red a"), "gold"), table.land("Blue")) == ([0, 2, 0], set())


def test_h3_a_battles_tile_is_its_challenges_and_its_opponent_is_not_the_owner():
    table = lands('[triggers.a]\non = "win"\ndo = ["mark tile won", "gain 1 + challenger gold for opponent"]')
    table.play("challenge Blue Red --tile C3\nbattle Red Blue --winner Red")
    assert (levels(table, "gold"), table.views()["map"]["tiles"][8]["marks"]) == ([0, 2, 0], ["won"])


def test_h3_an_armys_tile_is_where_it_stands():
    table = war('[actions.a]\neach = "army"\nwhere = "tile.owner == opponent"\ndo = ["take"]')
    assert table.play("set-army Red 2 F1 --reason given\ndo Red a").tile("F1") == ("Red", None)


def test_h4_triggers_run_in_the_files_order_each_for_every_player_by_seat():
    table = club(on("loss", "battle", "win", "draw")).play("battle Green Blue Red --winner Blue")
    assert runs(table) == ["loss Red", "loss Green", "battle Red", "battle Blue", "battle Green", "win Blue"]
    assert runs(table.play("battle Red Blue --draw")) == ["battle Red", "battle Blue", "draw Red", "draw Blue"]


def test_h4_a_later_player_sees_what_the_trigger_did_for_an_earlier_one():
    table = club('[triggers.a]\non = "draw"\nif = "not opponent.gold"\ndo = ["gain 1 gold"]')
    assert levels(table.play("battle Blue Red --draw"), "gold") == [1, 0, 0]


def test_h4_leavers_are_left_out_and_the_skipped_are_not():
    assert runs(club(on("turn-end")).play("leave Red\nskip Blue\nend-turn")) == [
        "turn-end Blue",
        "turn-end Green",
    ]


def test_h4_a_challenge_concerns_both_sides_with_its_tile():
    table = lands('[triggers.a]\non = "challenge"\ndo = ["gain 1 + challenger + 10 * tile.has(C1) log"]')
    assert levels(table.play("challenge Blue Red --tile C1"), "log") == [11, 12, 0]


def test_h4_a_battles_moment_comes_after_its_own_consequences():
    table = lands('[triggers.a]\non = "win"\ndo = ["gain wins * 10 + tiles log"]')
    assert table.play("challenge Red Blue --tile C1\nbattle Red Blue --winner Red").level("Red", "log") == 14


def test_h4_a_bye_an_unplayed_game_finish_and_the_deciding_battle_set_off_nothing():
    table = club(on("battle", "win", "turn-end", "season-end"))
    table.play("bye Red\nbye Blue\nbattle Red Blue --unplayed\nfinish\ntiebreak --winner Red")
    assert levels(table, "log") == [0, 0, 0]


def test_h4_a_double_loss_and_a_forfeit_are_losses():
    table = club(on("loss")).play("battle Red Blue --lost\nbattle Red Green --forfeit Red")
    assert levels(table, "log") == [2, 1, 0]


def test_h4_joining_runs_its_moments_for_that_player_alone():
    table = club(CALENDAR)
    assert runs(table) == ["join Green", "season-start Green", "turn-start Green"]
    assert runs(table.play("end-turn\njoin Gold")) == ["join Gold", "turn-start Gold"]


def test_h4_joining_takes_the_tiles_first():
    assert levels(lands('[triggers.a]\non = "join"\ndo = ["gain tiles log"]'), "log") == [3, 2, 0]


def test_h4_a_turn_ends_then_its_season_then_tracks_reset_and_the_next_start_runs():
    table = begun(f'{CALENDAR}[calendar]\nturns = 2\nseasons = 2\n[tracks.vim]\nresets = "season"')
    table.play("join Red\ngain Red 1 vim\nend-turn")
    assert runs(table) == ["turn-end Red", "turn-start Red"]
    ending = ["turn-end Red", "season-end Red"]
    assert runs(table.play("end-turn")) == [*ending, "reset Red", "season-start Red", "turn-start Red"]
    assert runs(table.play("gain Red 1 vim\nend-season")) == ending


def test_h4_a_point_and_the_standings_come_after_the_ends_triggers_and_before_the_reset():
    table = club("""
        tracks.vim.resets = "turn"
        score.vim = 1
        triggers.a = { on = "season-end", do = ["gain 5 vim"] }
        triggers.b = { on = "turn-start", do = ["gain season vim"] }""").play("end-season")
    then = [table.views(point)["score"]["table"][0]["total"] for point in ("S1T1", "S1", "S2T1")]
    assert (then, seasons_view(locate(table.history))["seasons"][0]["table"][0]["total"]) == ([6, 6, 2], 6)


def test_h4_a_point_has_the_debts_that_the_ending_left():
    table = begun('actions.a.on = "turn-end"\nactions.b = { on = "join", cost = { gold = 1 } }')
    owed = locate(table.play("join Red\nend-turn").history, "S1T1").state().debts.owed
    assert ([debt.action for debt in owed.values()], debts(table)) == (["a"], ["Red a"])


def test_h4_the_standings_and_the_final_score_still_see_the_armies_and_the_pools():
    table = war('calendar.seasons = 1\ncounts.might = "armies + gold"\nscore = { might = 1, tiles = 0 }')
    table.play("gain Red 20 gold\nend-season")
    assert (table.totals, table.score["winner"]) == ({"Red": 23, "Blue": 3}, "Red")
    assert seasons_view(locate(table.history))["seasons"][0]["table"][0]["total"] == 23


def test_h8_a_goal_is_checked_only_at_a_turns_end_after_its_triggers():
    table = club('calendar.goal = "gold >= 3"\ntriggers.a = { on = "turn-end", do = ["gain 1 gold"] }')
    assert not table.play("gain Red 9 gold\nlose Red 9 gold\ngain Blue 1 gold\nend-turn").score["final"]
    table.play("bye Red\nend-turn")
    assert (table.score["ended_by"], table.ranks[0], table.turn) == ("goal", (1, "Blue"), (1, 2))


def test_h8_of_those_at_the_goal_the_highest_wins_and_the_level_owe_a_battle():
    def ended(*lines):
        table = club('calendar.goal = "gold"').play("gain Blue 1 gold\ngain Green 5 gold\nbye Red\nbye Red")
        return table.play("\n".join([*lines, "end-turn"]))

    assert ended("bye Green").score["winner"] == "Green"
    assert ended().score["winner"] is None
    assert ended().play("tiebreak --winner Green").score["winner"] == "Green"
    assert ended("team Green North", "team Blue North").score["winner"] == "Blue"
    assert ended("leave Blue").score["winner"] == "Green"


@pytest.mark.parametrize("seed", range(5))
def test_h3_what_is_kept_about_the_map_stays_true_as_each_tile_changes(seed):
    chance, table = random.Random(seed), lands()
    kept, tiles = Evaluator(table.state), list(table.state.land.board.terrain)
    formulas = ("tiles(city)", "tiles(forest)", "tiles(Wet)", "touching(city)", "distance")
    edits = ("--owner Red", "--owner Blue", "--owner none", "--building city", "--terrain forest")
    for _ in range(30):
        tile = chance.choice(tiles)
        line = chance.choice([f"mark Wet --tile {tile}", *(f"set-tile {tile} {e} --reason x" for e in edits)])
        with suppress(LedgerError):  # the tile is like that already
            events = table.play(line).history.step(table.entries).events
            kept.state = kept.map_cache.state = table.state
            for event in events:
                kept.notice(event)
        fresh = Evaluator(table.state)
        for formula, player, each in product(formulas, table.state.players.active(), tiles):
            assert kept.value(formula, Scope(player, tile=each)) == fresh.value(
                formula, Scope(player, tile=each)
            )


def test_h3_each_run_counts_the_tiles_that_earlier_runs_took():
    rule = 'on = "turn-end", each = "tile", where = "tile.owner == nobody", if = "tiles == 3"'
    table = lands(f'triggers.spread = {{ {rule}, do = ["take", "gain tiles(plains) gold"] }}').play("end-turn")
    assert levels(table, "gold") == [sum(range(4, 11)), 0, 0]
