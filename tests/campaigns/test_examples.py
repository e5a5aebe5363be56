from pathlib import Path

import pytest

import campaigns
from commands.files.rules_files import SHIPPED
from tests.support.table import Table


def start(example, *lines):
    return Table("\n".join([f"new X --rules {example}", *lines]))


def rungs(table):
    return {name: -total for name, total in table.totals.items()}


def test_empire_points_are_earned_in_battle_and_buy_land():
    table = start("empire-points", "join Red --tile B2", "join Blue --tile D2", "battle Red Blue --score 13-7")
    assert (table.level("Red", "empire_points"), table.level("Blue", "empire_points")) == (3, 1)
    table.refuses("do Red settle G6", "touching")
    table.play("do Red settle C2\nbattle Red Blue --winner Red")
    table.refuses("do Red invade D2", "opponent.tiles > 1")
    assert table.land("Red") == {"B2", "C2"} and table.level("Red", "empire_points") == 4


def test_a_gang_wins_turf_collects_and_patches_up_its_wounded():
    table = start("gang-turf", 'join Rats --tile "Bus Depot"', "join Crows", "unit add Crows Beak")
    table.refuses('challenge Crows Rats --tile "Bus Depot"')
    table.play(
        'challenge Rats Crows --tile "Night Market"\nbattle Rats Crows --winner Rats --figure takedowns=3-1'
    )
    table.play("do Rats takings --dice 4\ndo Crows casualty Beak --dice 2,3")
    assert (table.level("Rats", "cash"), table.totals["Rats"]) == (50 + 20 + 20 + 15, 2 * 3 + 3)
    assert table.sheet("Crows")["units"][0]["marks"] == ["Wounded"]
    table.play("do Crows patch_up Beak")
    assert table.sheet("Crows")["units"][0]["marks"] == [] and table.level("Crows", "cash") == 20


def test_banners_take_land_and_support_a_battle_beside_them():
    table = start(
        "banners", "join Red --capital B2", "join Blue --capital G2", "place Red C2 C2", "place Blue F2 F2"
    )
    table.play("do Red forced_march 1\nmove Red 1 E2\nmove Red 2 D2\nmove Blue 1 E2\nnext-phase")
    assert "D2" in table.land("Red") and table.level("Red", "support") == 150


def test_the_ladder_swaps_rungs_and_closes_a_leavers_gap():
    table = start("ladder", *(f"join {name}" for name in "ABCDE"))
    table.refuses("challenge E A")
    table.play("challenge E B\nbattle E B --winner E\nbattle A C --winner A")
    assert rungs(table) == {"A": 1, "E": 2, "C": 3, "D": 4, "B": 5}
    table.play("leave C\njoin F\nend-turn")
    assert [table.level(name, "rung") for name in "AEDBF"] == [1, 2, 3, 4, 5]


def test_the_sports_league_gives_bonus_points_and_gate_money():
    table = start(
        "sports-league", "join Rovers", "join City", "battle Rovers City --score 4-3 --figure fouls=2-5"
    )
    table.play("do Rovers gate --dice 5")
    assert table.totals == {"Rovers": 5, "City": 1} and table.level("Rovers", "treasury") == (5 + 4 + 3) * 5


def test_the_swiss_event_parts_level_players_by_whom_they_met():
    table = start("swiss --set calendar.turns=2", "join A B C D E", "pair", "battle A B 1-0", "battle C D 9-0")
    table.play("end-turn\npair\nbattle A C 1-0\nbattle E B 1-0\nend-turn")
    assert table.ranks == [(1, "A"), (2, "E"), (3, "C"), (4, "D"), (5, "B")]
    assert table.score["winner"] == "A"


def test_the_cup_goes_from_groups_to_a_final():
    table = start("cup", "join A B C D", "group North A B", "group South C D", "pair --round-robin")
    table.play("battle A B 5-0\nbattle C D 1-0\nend-turn\npair --knockout 2\nbattle A C 0-1")
    assert (table.score["winner"], table.totals["C"]) == ("C", 3)


def test_three_turns_of_the_secret_war_need_no_edit_or_ruling():
    table = start("secret-war", "join Red --capital Northgate", "join Blue --capital Southkeep")
    table.play("place Red Highmoor Highmoor Highmoor\nplace Blue Long Long Long")
    table.refuses("move Red 1 Barley", "costs 6")
    table.play("move Red 1 Market\nmove Red 2 Millford\nmove Red 3 Pinewood")
    table.play("move Blue 1 Market\nmove Blue 2 Ferry\nmove Blue 3 Ferry\nnext-phase")
    table.play("battle Red Blue --winner Blue\nend-turn")
    table.play("support Blue 1 Millford\nmove Blue 2 Millford\nmove Blue 3 Millford")
    assert "Blue overruns Red at Millford" in table.says("next-phase")
    table.play("end-turn\nmove Red 1 Millford\nsupport Red 3 Millford\nnext-phase")
    assert (table.level("Red", "reserves"), table.level("Blue", "reserves")) == (200, 0)
    table.play("battle Red Blue --winner Red\nend-turn")
    assert table.tile("Millford") == ("Red", None)
    assert table.totals == {"Red": 4 + 2, "Blue": 4 + 2 + 3}


@pytest.mark.parametrize("name", campaigns.EXAMPLES)
def test_a_copy_of_an_example_starts_the_same_campaign(campaign, name):
    campaign(f"rules --example {name} --out club.toml")
    assert Path("club.toml").read_text("utf-8") == SHIPPED[name].read_text("utf-8")
    Path("more.toml").write_text(f'extends = "{name}"')
    shipped, *others = (start(rules).state for rules in (name, "club.toml", "more.toml"))
    assert all((each.rules, each.land.board) == (shipped.rules, shipped.land.board) for each in others)


def test_a_size_replaces_an_examples_map():
    assert len(start("gang-turf --size 3x2").state.land.board.terrain) == 6


@pytest.mark.parametrize("taken", ["club.toml", "club.map.csv"])
def test_copying_out_overwrites_nothing_and_leaves_no_half(campaign, taken):
    Path(taken).write_text("mine")
    assert "never overwritten" in campaign("rules --example gang-turf --out club.toml", status=1).err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {taken: "mine"}


def test_examples_are_listed_and_printed_with_no_ledger(campaign):
    wrong = campaign("rules --example ladders", status=2).err
    assert "Did you mean ladder?" in wrong
    assert all(
        f"{name}: " in text for name in campaigns.EXAMPLES for text in (wrong, campaign("rules --examples").out)
    )
    assert campaign("rules --example LADDER").out == SHIPPED["ladder"].read_text("utf-8")


def test_an_edited_copy_is_not_passed_over_in_silence(campaign):
    campaign("rules --example ladder --out ladder.toml")
    assert "For your own file, give ladder.toml" in campaign("new X --rules ladder").out


def test_the_rules_in_force_are_written_as_utf_8(campaign):
    campaign("new X --rules league --set tracks.слава.max=3")
    campaign("rules --out now.toml")
    assert Path("now.toml").read_text("utf-8").strip() == campaign("rules").out.strip()
