"""E21: the cost of ground."""

from itertools import product
from random import Random

import pytest

from commands.rules.empires.routes import routes, way_to
from commands.rules.referee import advise
from projections.state.house.environment import Scope
from projections.state.house.evaluator import Evaluator
from projections.views.house.in_words.rulebook import plain_rules
from tests.support.givens import facing, founded
from tests.support.table import Table

STEP = (
    "(1 + tile.has(forest)) / (1 + (tile.has(road) and from.has(road)))"
    " - (tile.has(peak) and not army.has(goats))"
)
MAP = """region,terrain,neighbours,tags
Keep,plains,"Ford, Wood, Crag",road
Ford,plains,Mill,road
Mill,plains,"Gate, Glade",road
Gate,plains,,road
Wood,forest,Glade,
Glade,plains,,
Crag,peak,,
"""


def marching(folder, step=STEP):
    (folder / "land.csv").write_text(MAP)
    settings = f'--set empires.banners=true --set empires.by_post=true --set "empires.step={step}"'
    return Table(
        f"new T --rules empires --map land.csv {settings}\njoin Red --capital Keep\nplace Red Keep Keep Keep",
        folder,
    )


def reach(table):
    return [choice.tiles for choice in advise(table.state).choices if choice.army]


def test_e21_each_army_is_offered_what_its_roll_pays_for(tmp_path):
    table = marching(tmp_path).play("mark goats --player Red --army 3\nroll-moves --dice 1,2,1")
    assert reach(table) == [
        ["Keep", "Ford", "Mill"],
        ["Keep", "Ford", "Mill", "Gate", "Wood", "Glade"],
        ["Keep", "Ford", "Mill", "Crag"],
    ]


def test_e21_a_refusal_gives_the_cheapest_route_and_its_cost(tmp_path):
    table = marching(tmp_path).play("roll-moves --dice 1,3,1")
    table.refuses("move Red 1 Gate", "Keep → Ford → Mill → Gate, costs 1.5", "its roll was 1")
    table.refuses("move Red 1 Glade", "Keep → Ford → Mill → Glade, costs 2,")
    table.refuses("move Red 2 Crag", "barred by terrain")


def test_e21_costs_are_exact(tmp_path):
    assert "Gate" in reach(marching(tmp_path, "1 / 3").play("roll-moves --dice 1,1,1"))[0]
    marching(tmp_path, "2 / 3").play("roll-moves --dice 1,1,1").refuses("move Red 1 Mill", "costs 1 1/3")


def test_e21_an_unknown_roll_pays_what_the_best_would():
    table = facing("Red 1 D4", "empires.step=1.5").play("end-turn --force why")
    table.refuses("move Red 1 D1 --dice unknown", "costs 4.5", "at most 3")
    assert table.play("move Red 1 D2 --dice unknown").armies("Red")[1] == "D2"


@pytest.mark.parametrize(
    "step, words", [("D3", "No dice"), ("from.has", "needs a word"), ("form.has(road)", "from.has")]
)
def test_e21_a_wrong_formula_is_refused(step, words):
    founded().refuses(f'change-rules --set "empires.step={step}" --reason x', "empires.step", words, status=2)


def test_e21_the_players_rules_say_what_a_step_costs(tmp_path):
    said = " ".join(plain_rules(marching(tmp_path).state.rules)["Battles"])
    assert 'the tile you leave counts as "road"' in said


@pytest.mark.parametrize("seed", range(4))
def test_e21_routes_agree_with_trying_every_step_until_none_is_cheaper(seed):
    chance = Random(seed)
    step = "(1 + tile.has(a) + distance/7) / (1 + from.has(b) + 2*tile.has(b)) - from.has(c) * tile.has(a) * 9"
    table = facing("Red 1 D4, Blue 1 D3, Blue 2 E4", f"empires.step={step}")
    board = table.state.land.board
    for tag, tile in product("abc", board.terrain):
        if chance.random() < 0.3:
            table.play(f"mark {tag} --tile {tile}")
    state, army = table.state, table.state.armies.fielded()[0]
    evaluator, enemies = (
        Evaluator(state),
        {each.tile for each in state.armies.fielded() if each.player != army.player},
    )

    def price(here, tile):
        return evaluator.value(step, Scope(army.player, tile=tile, army=army.id, origin=here))

    best, todo = {army.tile: 0}, [army.tile]
    for here in todo:
        for tile in () if here in enemies else board.neighbours(here):
            if 0 < price(here, tile) < best.get(tile, 10**6) - best[here]:
                best[tile] = best[here] + price(here, tile)
                todo.append(tile)
    found = routes(state, army, 3)
    assert {tile: route.cost for tile, route in found.items()} == {t: c for t, c in best.items() if c <= 3}
    for tile, route in found.items():
        way = way_to(found, tile)
        assert sum(map(price, way, way[1:])) == route.cost
