"""E20: orders are recorded in secret, and carried out together when movement closes."""

import random
from pathlib import Path

import pytest

from commands.rules.referee import advise
from ledger.schema.empires.events import MetOnRoad
from tests.support.givens import facing, placed
from tests.support.table import Table

SECRET, TWO_STEPS = "empires.secret=true", 'empires.movement="2"'


def standing(positions, *settings, **options):
    return facing(positions, SECRET, TWO_STEPS, *settings, **options)


def swapping(*settings):
    return standing("Red 1 D3, Blue 1 D4", *settings).play("move Red 1 D4\nmove Blue 1 D3")


def firsts(table):
    return table.armies("Red").get(1), table.armies("Blue").get(1)


def test_e20_nothing_moves_until_the_close_and_the_latest_order_counts():
    table = standing("Red 1 D3").play("move Red 1 D4\nmove Red 1 D2\nmove Red 2 B3\nhold Red 2")
    assert (table.armies("Red"), table.state.progress.marched) == ({1: "D3", 2: "B2", 3: "B2"}, set())
    assert table.play("next-phase").armies("Red") == {1: "D2", 2: "B2", 3: "B2"}


def test_e20_a_bare_hold_is_for_the_armies_with_no_order():
    table = standing("Red 1 D3", players=2).play("move Red 1 D4\nhold Red")
    table.refuses("hold Red", "no army left")
    advice = advise(table.state)
    assert [number for _, number in advice.ordered] == [1, 2, 3]
    assert list(map(table.state.name, advice.waiting)) == ["Blue"]
    assert table.play("next-phase").armies("Red")[1] == "D4"


def test_e20_the_home_guard_counts_armies_where_they_are_ordered():
    table = standing("Red 1 D2, Red 2 D5")
    table.refuses("move Red 3 D2", "E8")
    table.play("move Red 1 C2\nmove Red 3 D2")
    table.refuses("hold Red 1", "E8")
    table.refuses("move Red 1 D3", "E8")


@pytest.mark.parametrize("order", ["move Red 1 B3", "move Red 1 B3 --dice 2", "hold Red 1", "hold Red"])
def test_e20_each_order_waits_for_its_armys_roll(order):
    table = placed(SECRET, players=2)
    table.refuses(order, "has yet to get its roll")
    table.play("roll-moves Red --dice 1,1,1").play(order.removesuffix(" --dice 2"))
    table.refuses("move Red 1 D2", "its roll was 1")


def test_e20_the_setting_cant_change_while_orders_stand():
    table, change = swapping(), "change-rules --set empires.secret=false --reason open"
    table.refuses(f"{change} --force please", "while secret orders stand")
    assert not table.play("next-phase --dice 1").play(change).state.rules.empires.secret


@pytest.mark.parametrize("order", ["end-turn", "end-season", "roll-mines", "challenge Red Blue"])
def test_e20_only_next_phase_closes_movement(order):
    standing("Red 1 D3", players=2).play("hold Red\nhold Blue").refuses(order, "only `next-phase`")


def test_e20_a_forced_order_closes_in_the_same_way():
    assert firsts(swapping().load_dice(6).play("end-turn --force late")) == ("D4", "D4")


@pytest.mark.parametrize("face, tile", [(1, "D3"), (3, "D3"), (4, "D4"), (6, "D4")])
def test_e20_enemies_who_would_change_places_meet(face, tile):
    table = swapping()
    assert f"meet at {tile}" in table.says(f"next-phase --dice {face}")
    assert firsts(table) == (tile, tile)


def test_e20_allies_change_places_and_routes_that_cross_dont_meet():
    assert firsts(swapping().play("ally Red Blue\nnext-phase")) == ("D4", "D3")
    table = standing("Red 1 D3, Blue 1 C4").play("move Red 1 D5\nmove Blue 1 E4\nnext-phase")
    assert firsts(table) == ("D5", "E4")


def test_e20_only_those_stay_who_are_hostile_to_one_that_comes():
    table = swapping().play("set-army Green 1 D3 --reason given\nally Green Blue\nmove Green 1 D4")
    assert (firsts(table.play("next-phase --dice 1")), table.armies("Green")[1]) == (("D3", "D3"), "D4")


def test_e20_meetings_are_rolled_in_map_order():
    table = standing("Red 1 D6, Blue 1 D7, Red 2 D1, Blue 2 D2")
    table.play("move Red 1 D7\nmove Blue 1 D6\nmove Red 2 D2\nmove Blue 2 D1\nnext-phase --dice 1,6")
    assert (table.armies("Red"), table.armies("Blue")[2]) == ({1: "D7", 2: "D1", 3: "B2"}, "D1")


@pytest.mark.parametrize(
    "edit, tile",
    [
        ("set-tile D5 --owner none --terrain lake --reason flood", "D3"),
        ("set-army Red 1 A1 --reason slip", "A1"),
        ("set-army Red 1 none --reason slip", None),
        ("set-army Blue 1 D4 --reason ambush", "D3"),
        ("do Red halt 1", "D3"),
    ],
)
def test_e20_an_order_that_has_become_impossible_holds(edit, tile):
    table = standing("Red 1 D3", 'actions.halt={choose="army", do=["march 0"]}').play(f"move Red 1 D5\n{edit}")
    assert "can no longer" in table.says("next-phase")
    assert table.armies("Red").get(1) == tile


def test_e20_a_ruling_takes_an_army_beyond_its_reach():
    assert standing("Red 1 D1").play("move Red 1 D7 --force wings\nnext-phase").armies("Red")[1] == "D7"


def test_e20_an_order_outlasts_a_skip_but_not_a_leaving():
    table = placed(SECRET, players=3).play("roll-moves --dice 1,1,1,1,1,1,1,1,1\nmove Red 1 B3\nmove Blue 1 F3")
    assert firsts(table.play("skip Red\nleave Blue\nnext-phase")) == ("B3", None)


def test_e20_banners_settle_where_armies_arrive_and_a_postponed_battle_ties_them():
    table = swapping("empires.banners=true").play("next-phase --dice 4")
    assert [battle.tile for battle in table.state.progress.open_battles()] == ["D4"]
    table.play("postpone Red Blue\nend-turn").refuses("move Red 1 D3", "E16")


def test_e20_a_correction_works_out_the_close_again_with_its_die():
    table = swapping()
    order = table.entries
    table.play(f'next-phase --dice 4\ncorrect {order} "move Blue 1 D5" --reason misread')
    assert firsts(table) == ("D4", "D5")
    assert firsts(table.play(f'correct {order} "move Blue 1 D3" --reason right')) == ("D4", "D4")
    assert firsts(table.play("undo\nundo\nundo")) == ("D3", "D4")


def test_e20_each_version_of_an_order_has_its_own_salt():
    table = swapping()
    order = table.entries
    table.play(f'correct {order} "hold Blue 1" --reason misread\nnote rain')
    *salts, last = (table.history.log.entry(each).salt for each in range(order - 1, table.entries + 1))
    assert (len(set(salts) - {None}), last) == (3, None)


def test_e20_the_sequence_of_orders_never_changes_the_map():
    meetings = 0
    for seed in range(8):
        chance, tiles = random.Random(seed), ["D3", "D4", "E4"]  # each borders the others
        armies = [f"{player} {number}" for player in ("Red", "Blue", "Green") for number in (1, 2)]
        positions = ", ".join(f"{army} {chance.choice(tiles)}" for army in armies)
        orders = [f"move {army} {chance.choice(tiles)}" for army in armies]
        ends = []
        for _ in range(3):
            table = standing(positions, f"empires.banners={str(seed < 4).lower()}", players=3).seed_dice(seed)
            table.play("\n".join([*chance.sample(orders, len(orders)), "next-phase"]))
            ends.append((table.views(), table.session.recorded[-1].entry.events))
        assert ends[0] == ends[1] == ends[2], seed
        meetings += sum(isinstance(event, MetOnRoad) for event in ends[0][1])
    assert meetings >= 3


def test_e20_status_lists_only_what_is_still_awaited():
    table = standing("Red 1 D3", players=2).play("hold Red\nmove Blue 1 F3")
    assert [(each.command, getattr(each, "army", None)) for each in advise(table.state).options] == [
        ("move", table.state.armies.roster(table.state.players.called("Blue"))[1].id),
        ("hold", None),
        ("next-phase", None),
    ]
    assert [each.command for each in advise(table.play("hold Blue").state).options] == ["next-phase"]


def test_e20_why_explains_a_meeting_and_a_play_file_repeats_it(campaign):
    swapping().play("next-phase --dice 5").save(Path("war.campaign"))
    for subject in ("D3", "D4", "Red", "Blue"):
        assert "It gave 5, so those on D4 stayed" in campaign(f"why {subject}").out
    assert "It gave" not in campaign("why Green").out
    before = campaign("map --json").json["armies"]
    campaign("export war.play")
    campaign("record war.play --file again.campaign")
    assert campaign("map --json --file again.campaign").json["armies"] == before


def test_e20_an_order_follows_a_renamed_region_and_fails_for_one_that_goes(tmp_path):
    old = "region,neighbours\nKeep,Fen\nFen,Moor\nMoor,Vale\nVale,Tower\nTower,\nReef,Vale\n"
    (tmp_path / "old.csv").write_text(old.replace("Reef,Vale", "Reef,Moor"), encoding="utf-8")
    new = old.replace("Moor", "Heath").replace("Reef,Vale\n", "")
    (tmp_path / "new.csv").write_text(new, encoding="utf-8")
    play = f"""new War --map old.csv --set {SECRET} --set empires.movement=2 --set empires.armies=2
        join Red --capital Keep\njoin Blue --capital Tower\nplace Red Fen Keep\nplace Blue Vale Tower
        move Red 1 Moor\nmove Blue 1 Reef\nchange-map new.csv --rename Moor=Heath --reason survey\nnext-phase"""
    assert firsts(Table(play, tmp_path)) == ("Heath", "Vale")


def test_e20_a_turns_last_moment_shows_the_marches_of_a_forced_close():
    table = standing("Red 1 D3").play("move Red 1 D4\nend-turn --force late")
    assert table.views("S1T1")["map"]["armies"][0]["tile"] == "D4"


@pytest.mark.parametrize("close", ["next-phase", "next-phase --force late"])
@pytest.mark.parametrize("faces", ["3,3,3", "3", "7", "-", "-,-,-"])
def test_e20_dice_that_do_not_fit_get_one_answer_whether_or_not_armies_meet(close, faces):
    apart = standing("Red 1 D3").play("move Red 1 D4")
    two_meetings = standing("Red 1 D3, Blue 1 D4, Red 2 D1, Blue 2 D2")
    two_meetings.play("move Red 1 D4\nmove Blue 1 D3\nmove Red 2 D2\nmove Blue 2 D1")
    for table in (apart, two_meetings):
        table.refuses(f"{close} --dice={faces}", "These dice don't fit", "one face at a time")


def test_e20_an_undone_close_is_said_to_be_secret_again(campaign):
    table, secret = standing("Red 1 D3").play("move Red 1 D4\nnext-phase"), "What happened is secret until"
    close, said = table.entries, table.says("undo")
    table.save(Path("war.campaign"))
    for text in (said, " ".join(campaign(f"show {close}").out.split())):
        assert f". {secret} movement closes again." in text and "It said" not in text and "D4" not in text


def test_e20_an_undone_phase_is_named_after_what_the_rules_do_in_it():
    table = standing("Red 1 D3", "empires.expeditions=[]", "tables.mines=false")
    table.play("move Red 1 D4\nnext-phase\nnext-phase")
    assert "The turn goes on to battles." in table.says("undo")
