"""L5: a team's land."""

import pytest

from projections.state.house.environment import Scope
from projections.state.house.evaluator import evaluate
from projections.views.heraldry import heraldry, map_arms
from tests.support.table import Table


def teams(*settings):
    options = " ".join(f'--set "{each}"' for each in ("teams.share_land=true", *settings))
    return Table(f"""new T --rules territories --size 1x9 {options}
        join Red --tile A1 --team North
        join Blue --tile A9 --team "The Purple Hand"
        join Green --tile A3 --team North
        join Gold --tile A4 --team North""")


def value(table, formula, tile):
    red, blue, *_ = table.state.players.sheets
    return evaluate(table.state, formula, Scope(red, blue, tile))


@pytest.mark.parametrize(
    "formula, tile, shared, personal",
    [
        ("touching", "A2", 2, 1),
        ("team.touching", "A2", 2, 2),
        ("distance", "A6", 2, 5),
        ("tile.owner = player", "A4", 1, 0),
        ("tile.owner != player", "A4", 0, 1),
        ("tile.owner = opponent", "A4", 0, 0),
        ("tile.owner = nobody", "A2", 1, 1),
        ("tiles", "A2", 1, 1),
    ],
)
def test_l5_formulas_count_a_teammate_s_tiles(formula, tile, shared, personal):
    assert value(teams(), formula, tile) == shared
    assert value(teams("teams.share_land=false"), formula, tile) == personal


def test_l5_a_rule_over_every_tile_sees_the_team_s_land_grow():
    effect = "if distance = 1 and tile.owner = nobody: take"
    rule = f'actions.creep={{ each = "tile", where = "distance <= 3", do = ["{effect}"] }}'
    table = teams().play(f"change-rules --set '{rule}' --reason x\ndo Red creep")
    assert table.land("Red") == {"A1", "A2", "A5", "A6", "A7"}


def test_l5_a_leaver_s_tiles_go_to_the_first_teammate_who_is_left():
    table = teams().play("set-tile A1 --building capital --reason seat")
    assert "Green now holds A1" in table.says("leave Red")
    assert table.tile("A1") == ("Green", "city")
    assert table.play("leave Green").land("Gold") == {"A1", "A3", "A4"}
    assert table.play("leave Gold").tile("A1") == (None, "city")


def test_l5_stakes_stay_personal():
    teams().refuses("challenge Red Blue --tile A3", "belongs to Green")


def test_l5_a_team_has_the_colour_of_its_name_or_of_its_first_member():
    state = teams().play("leave Red").state
    red, purple = "#c8372d", "#7d44b0"
    drawn = map_arms(state, heraldry(state.players)).values()
    assert [own.colour for own in drawn] == [red, purple, red, red]


@pytest.mark.parametrize("first", ["--team North", '--team "Red Fist"', ""])
def test_l5_two_sides_share_no_colour_while_another_is_free(first):
    state = Table(f"""new T --rules territories --size 1x9 --set teams.share_land=true
        join Elves --tile A1 {first}
        join Orcs --tile A5 --team "Red Hand"
        join Dwarfs --tile A9 --team South""").state
    elves, orcs, dwarfs = (own.colour for own in map_arms(state, heraldry(state.players)).values())
    assert len({elves, orcs, dwarfs}) == 3
    assert (elves if "Red" in first else orcs, dwarfs) == ("#c8372d", "#23804a")
