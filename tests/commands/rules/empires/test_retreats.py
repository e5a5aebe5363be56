"""E22 and E23: retreats, support and overruns."""

import pytest

from commands.app.disputes import explain
from commands.rules.referee import advise
from ledger.schema.formats import format_of
from projections.state.house.environment import Scope
from projections.state.house.evaluator import evaluate
from projections.state.moments import locate
from tests.support.givens import facing, league

BACK, BANNERS, OVERRUN = (
    "empires.retreat=back",
    "empires.banners=true",
    "empires.overrun=support > opponent.support",
)
# D4 borders C4, C5, D3, D5, E4 and E5. Red owns B2 and its neighbours, such as C3, which borders C4 and D3.


def war(positions, *settings):
    return facing(positions, "empires.movement=2", "empires.strict_order=false", *settings)


def clash(*settings, also=""):
    """Red has marched from C4, and Blue from E4, to D4."""
    return war(f"Red 1 C4, Blue 1 E4{also}", BACK, BANNERS, *settings).play("move Red 1 D4\nmove Blue 1 D4")


def stands(table, *armies):
    tiles = {f"{each['player']} {each['army']}": each["tile"] for each in table.views()["map"]["armies"]}
    return [tiles.get(army) for army in armies]


def support(table, name, tile):
    player = next(each for each in table.state.players.sheets if table.state.name(each) == name)
    return evaluate(table.state, "support", Scope(player, tile=tile))


def why(table, subject):
    return " ".join(each.text for each in explain(locate(table.history), table.state, subject).reasons)


def test_e22_a_beaten_army_goes_back_even_two_steps():
    table = war("Red 1 C3, Blue 1 D4", BACK, BANNERS).play("move Red 1 D4\nbattle Red Blue --winner Blue")
    assert stands(table, "Red 1") == ["C3"]
    assert "from D4 back to C3, where it began the turn (rule E22, line 1)" in why(table, "D4")
    assert why(table, "Red") == why(table, "C3") == why(table, "D4")
    assert why(table, "Green") == ""


@pytest.mark.parametrize(
    ("owners", "tile", "reason"),
    [
        ("", "C5", "first unclaimed one was C5"),
        ("C5 Gold, E4 Green", "E4", "first of an ally's was E4"),
        ("E4 Green, E5 Red, C4 Red", "E5", "its own land was E5"),
        ("C5 Gold, D3 Blue, D5 Gold, E4 Gold, E5 Gold", "C5", "All were an enemy's"),
    ],
)
def test_e22_line_2_prefers_friendly_land_and_shuns_where_the_winner_came_from(owners, tile, reason):
    table = war("Red 1 D4, Blue 1 C4", BACK, BANNERS).play("ally Red Green")
    for place, owner in (each.split() for each in owners.split(",") if each):
        table.play(f"set-tile {place} --owner {owner} --reason given")
    table.play("move Blue 1 D4\nbattle Red Blue --winner Blue")
    assert stands(table, "Red 1") == [tile]
    assert reason in why(table, "D4")


def test_e22_an_enemy_or_the_ground_bars_the_way_and_with_none_the_army_leaves():
    table = clash("empires.step=not tile.has(swamp)", also=", Gold 1 B4").play("move Gold 1 C4")
    for tile, terrain in (("C5", "sea"), ("D3", "swamp"), ("D5", "lake"), ("E5", "swamp")):
        table.play(f"set-tile {tile} --terrain {terrain} --reason given")
    assert "cut off at D4" in table.says("battle Red Blue --winner Blue")
    assert stands(table, "Red 1") == [None]
    assert "line 3" in why(table, "Red")


def test_e22_beaten_armies_go_by_seat_on_the_map_as_it_then_stands():
    table = war("Red 1 D4, Blue 1 D4, Green 1 C4", BACK, BANNERS).play("move Green 1 D4")
    assert stands(table.play("battle Blue Red Green --winner Green"), "Red 1", "Blue 1") == ["C5", "D3"]


@pytest.mark.parametrize(
    ("result", "tiles"),
    [
        ("--draw", ["C4", "E4"]),
        ("--lost", ["C4", "E4"]),
        ("--unplayed", ["D4", "D4"]),
        ("--winner Blue --retreat B2", ["B2", "D4"]),
        ("--winner Blue --retreat none", [None, "D4"]),
    ],
)
def test_e22_other_results(result, tiles):
    assert stands(clash().play(f"battle Red Blue {result}"), "Red 1", "Blue 1") == tiles


def test_e22_after_a_draw_an_army_with_no_way_back_stays():
    table = clash(also=", Gold 1 B4").play("move Gold 1 C4\nbattle Red Blue --draw")
    assert stands(table, "Red 1", "Blue 1") == ["D4", "E4"]
    assert "stayed, since nobody won" in why(table, "Red")


def test_e22_a_postponed_battle_remembers_its_own_turn():
    table = clash(also=", Red 2 D3").play("postpone Red Blue\nend-turn\nmove Red 2 C3\nend-turn\nmove Red 2 D4")
    assert stands(table.play("battle Red Blue --winner Blue"), "Red 1", "Red 2") == ["C4", "D3"]


@pytest.mark.parametrize(("result", "tiles"), [("--winner Blue", ["C4", "D4"]), ("--draw", ["C4", "E4"])])
def test_e22_needs_no_banners(result, tiles):
    table = war("Red 1 C4, Blue 1 E4", BACK).play("move Red 1 D4\nmove Blue 1 D4\nchallenge Red Blue")
    assert stands(table.play(f"battle Red Blue {result}"), "Red 1", "Blue 1") == tiles


def test_e22_a_corrected_move_changes_the_later_retreat():
    table = war("Red 1 C3, Blue 1 D4", BACK, BANNERS).play("move Red 1 C4")
    first = table.entries
    table.play("end-turn\nmove Red 1 D4\nbattle Red Blue --winner Blue")
    assert stands(table.play(f"correct {first} 'move Red 1 D3' --reason misheard"), "Red 1") == ["D3"]


def test_e22_army_fought_is_only_for_those_at_stake():
    rule = ("on=battle", "each=army", "where=army.fought", 'do=["mark army veteran"]')
    table = clash(*(f"triggers.veterans.{each}" for each in rule)).play("battle Red Blue --winner Blue")
    marked = [(each["player"], each["army"]) for each in table.views()["map"]["armies"] if each["marks"]]
    assert marked == [("Red", 1), ("Blue", 1)]


def test_e23_support_needs_banners_and_a_bordering_tile_and_holds_the_army():
    war("Red 1 C4").refuses("support Red 1 D4", "E23", "banners")
    table = war("Red 1 C4", BANNERS)
    table.refuses("support Red 1 E4", "doesn't border", "D4")
    table.refuses("support Red 1 C4", "doesn't border")
    table.play("support Red 1 D4").refuses("move Red 1 D4", "already moved or held")


def test_e23_support_is_counted_at_the_close_and_stays_so_for_the_turn():
    table = war("Red 1 C4, Red 2 C5, Green 1 D5, Red 3 D3, Blue 1 E3", BANNERS).play("ally Red Green")
    table.play("support Red 1 D4\nsupport Red 2 D4\nsupport Red 3 D4\nsupport Green 1 D4\nmove Blue 1 D3")
    assert support(table.play("set-army Red 2 B2 --reason recalled"), "Red", "D4") == 0
    story = table.says("next-phase")
    assert "no longer borders D4" in story and "faces an enemy" in story
    table.play("unally Red Green\nset-army Red 1 B2 --reason recalled")
    assert [support(table, each, "D4") for each in ("Red", "Green", "Blue")] == [2, 2, 0]
    assert support(table.play("battle Red Blue --draw\nend-turn"), "Red", "D4") == 0


def test_e23_an_overrun_takes_the_tile_with_no_save_battle_or_trigger():
    rule = ("triggers.dare.on=challenge", 'triggers.dare.do=["gain 1 relics"]')
    table = clash(OVERRUN, *rule, also=", Red 2 D3").play(
        "set-tile D4 --owner Blue --building fortress --reason a"
    )
    story = table.play("support Red 2 D4").says("next-phase")
    assert "Red overruns Blue at D4" in story and "relic" not in story
    assert (stands(table, "Red 1", "Blue 1"), advise(table.state).open) == (["D4", "E4"], [])
    assert table.state.name(table.state.land.owner("D4")) == "Red"
    assert "For Red, support is 1 and opponent.support is 0" in why(table, "Blue")
    table.refuses("claim Blue E4", "at stake")


@pytest.mark.parametrize(("formula", "orders"), [("1", ""), ("0", ""), ("support", "move Gold 1 D4")])
def test_e23_there_is_a_battle_unless_the_formula_holds_for_one_of_just_two(formula, orders):
    table = clash(f"empires.overrun={formula} > 0", also=", Red 2 D3, Gold 1 D5")
    assert len(advise(table.play(f"support Red 2 D4\n{orders}\nnext-phase").state).open) == 1


@pytest.mark.parametrize(("settings", "battles"), [((), 1), (("empires.save=1",), 0)])
def test_e23_there_is_no_overrun_on_a_capital_that_cannot_fall(settings, battles):
    table = war("Red 1 F1, Red 2 F3", BANNERS, OVERRUN, *settings).play("move Red 1 F2\nsupport Red 2 F2")
    assert len(advise(table.play("next-phase").state).open) == battles


def test_e23_all_tiles_are_settled_before_a_retreat_which_takes_no_land():
    table = war("Red 1 C4, Red 2 C5, Blue 1 D4, Blue 2 E5", BACK, BANNERS, OVERRUN)
    table.play("move Red 1 D4\nsupport Red 2 D4\nnext-phase")
    assert stands(table, "Blue 1") == ["E5"]  # which Blue took in this very close


def test_e23_with_the_usual_retreat_an_overrun_army_goes_to_its_capital():
    table = war("Red 1 D4, Red 2 C5, Blue 1 D4", BANNERS, OVERRUN).play("support Red 2 D4\nnext-phase")
    assert stands(table, "Blue 1") == ["F2"]


@pytest.mark.parametrize(
    ("settings", "needed"),
    [
        (["counts.help=opponent.Support + 1"], 3),
        (["counts.help=army.fought"], 3),
        (["units.tracks.support={}", "counts.help=support"], 3),
        (["units.tracks.support={}", "counts.help=sum_of(support) + unit.support"], 2),
        *(
            (
                ["units.tracks.support={}", "actions.drill.choose=unit", f'actions.drill.do=["{effects}"]'],
                needed,
            )
            for effects, needed in [
                ("gain 1 support; lose 2 support for opponent; set support to 3", 2),
                ("gain support support", 3),
                ("set support to support", 3),
                ("if support > 0: gain 1 support", 3),
            ]
        ),
        (["counts.support=wins", "counts.help=support"], 2),
        (["counts.fire_support=wins", "counts.help=fire_support + has(support)"], 2),
        (['actions.support.do=["mark player support; owe support"]', "actions.support.owed=true"], 2),
    ],
)
def test_only_rules_that_use_the_new_names_need_format_3(settings, needed):
    assert format_of(league(*settings).state.rules) == needed


def test_a_count_called_support_keeps_its_meaning():
    assert support(war("Red 1 C4", BANNERS, "counts.support=7"), "Red", "D4") == 7
