"""E18: free challenges, the order of goes, and a save by formula."""

import pytest

from ledger.errors import LedgerError
from tests.support.givens import facing, founded, placed

FREE = "empires.free_challenges=true"


def test_e18_a_free_challenge_has_no_tile_at_stake():
    table = placed(FREE)
    table.refuses("challenge Red Blue --tile F2", "no tile at stake")
    before = table.views()["map"]
    assert table.play("challenge Red Blue\nbattle Red Blue --winner Red").views()["map"] == before


def test_e18_a_free_challenge_still_obeys_e9_and_e10():
    facing("Red 1 D4, Blue 1 D4", FREE).refuses("challenge Red Green", "must fight Blue")
    placed(FREE).play("ally Red Blue").refuses("challenge Red Blue", "allies")
    placed(FREE).play("challenge Red Blue").refuses("challenge Green Blue", "already been challenged")


def test_e18_goes_run_lowest_first_by_each_formula_and_then_by_seat():
    table = founded('empires.order=["0 - tiles", "relics"]').play("gain Red 1 relics")
    table.play("set-tile D4 --owner Gold --reason given").refuses("place Blue F2", "Gold's go")
    table.play("place Gold F6 F6 F6\nplace Blue F2 F2 F2").refuses("place Red B2", "Green's go")


def invaded(save, tile="F1", **options):
    return facing(f"Red 1 {tile}", f'empires.save="{save}"', **options).play("challenge Red Blue")


@pytest.mark.parametrize(
    ("save", "extra", "owner"),
    [
        ("5", "--dice 5", "Blue"),
        ("5", "--dice 4", "Red"),
        ("9 / 2", "--dice 4", "Red"),
        ("7", "", "Red"),
        ("1", "", "Blue"),
        ("7", "--save 2 --dice 2", "Blue"),
        ("4", "--save 7", "Red"),
        ("7 - 6 * opponent.wins", "", "Blue"),
    ],
)
def test_e18_any_tile_holds_on_its_save_with_no_roll_where_the_dice_cant_matter(save, extra, owner):
    table = invaded(save).load_dice().play(f"battle Red Blue --winner Red {extra}")
    assert table.tile("F1") == (owner, None)


def test_e18_the_formula_replaces_a_fortresss_own_save():
    table = invaded("7", blue="--fortress F1").load_dice().play("battle Red Blue --winner Red")
    assert table.tile("F1") == ("Red", "fortress")


def test_e18_a_capital_that_falls_becomes_a_city_and_its_armies_stay():
    table = invaded("7 - 3 * tile.has(capital)", "F2")
    assert "holds on 4 or more" in table.says("battle Red Blue --winner Red --dice 3")
    assert (table.tile("F2"), table.armies("Blue")[1]) == (("Red", "city"), "F2")


def test_e19_with_a_save_a_banner_takes_an_empty_capital():
    table = facing("Blue 1 F1, Blue 2 F1, Blue 3 F1, Red 1 F2", "empires.banners=true", "empires.save=1")
    assert table.play("end-turn").tile("F2") == ("Red", "city")


@pytest.mark.parametrize("setting", ["empires.save=tils", 'empires.order=["tils"]'])
def test_e18_a_formula_is_checked_with_the_rules(setting):
    with pytest.raises(LedgerError, match="tils"):
        founded(setting)
