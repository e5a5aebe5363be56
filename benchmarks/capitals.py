"""How often a capital falls under the preset `badlands`, for each base of its save.

python -m benchmarks.capitals 100
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator

import campaigns
from commands.app.requests import Request
from commands.rules.empires import movement, phases
from commands.rules.empires.battles import fronts
from commands.rules.empires.goes import smallest_first
from commands.rules.house.actions import Attempt
from commands.rules.referee import advise
from ledger.schema.core.orders import Battle, EndTurn
from ledger.schema.empires.events import SaveReckoned
from ledger.schema.empires.orders import Build, Claim, Move, Place, RollMines
from ledger.schema.ids import TileId, translated
from ledger.schema.records import Order
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.state.house.evaluator import Evaluator
from tests.support.table import Table

BASES = (4, 5, 6, 7)
_SAMPLE = (campaigns.FOLDER / "badlands.play").read_text(encoding="utf-8")
_FOUNDINGS = "\n".join(re.findall(r"(?m)^join .*", _SAMPLE))


def _destination(state: State, army: Army, reach: list[TileId], chance: random.Random, raids: bool) -> TileId:
    """A raider enters an enemy's capital whenever it can. Otherwise an army leaves home if it can."""
    abroad = [tile for tile in reach if state.land.owners.get(tile) != army.player]
    capitals = [tile for tile in abroad if raids and state.land.buildings.get(tile) == "capital"]
    return chance.choice(capitals or abroad or reach)


def _turn(state: State, chance: random.Random, raids: bool) -> Iterator[Order]:
    """`state` takes each order before the next is asked for."""
    while waiting := phases.placers(state):
        tiles = state.land.board.in_order(state.land.tiles_of(waiting[0]))
        yield Place(waiting[0], tuple(chance.choices(tiles, k=phases.unplaced(state, waiting[0]))))
    yield from _debts(state, chance)
    while waiting := movement.movers(state):
        army = movement.armies_left(state, waiting[0])[0]
        yield Move(army.player, army.id)
        if roll := state.progress.rolled.get(army.id):
            reach = movement.in_reach(state, army, roll.steps)
            yield Move(army.player, army.id, _destination(state, army, reach, chance, raids))
    for player in smallest_first(state):
        if owed := fronts.owed_fronts(state, player):
            capitals = [each for each in owed if raids and state.land.buildings.get(each.tile) == "capital"]
            yield chance.choice(capitals or owed).order(owed)
    if any(phases.unrolled_mines(state, player) for player in state.players.active()):
        yield RollMines()
    for battle in state.progress.open_battles():
        yield Battle(tuple(battle.sides), winner=(chance.choice(battle.sides),))
    for order in advise(state).options:
        if isinstance(order, Claim):
            yield order
        elif isinstance(order, Build):
            yield Build(order.player, order.tile, chance.choice(["city", "fortress", "mine"]))
    yield from _debts(state, chance)
    yield EndTurn()


def _debts(state: State, chance: random.Random) -> Iterator[Order]:
    for _ in ("events", "the choices that they leave"):
        for debt in list(state.debts.owed.values()):
            attempt = Attempt(Evaluator(state), debt.action, debt.player, debt)
            if choices := list(attempt.choices()):
                yield attempt.order(chance.choice(choices))


def play(base: int, raids: bool, seed: int) -> Counter[str]:
    table = Table(folder=campaigns.FOLDER).seed_dice(seed)
    save = f"empires.save={base} - 2 * tile.has(capital) - tile.has(fortress)"
    table.play(f'new X --rules badlands --map maps/badlands.txt --set "{save}"\n{_FOUNDINGS}')
    state, chance, tally = table.state, random.Random(f"orders {seed}"), Counter[str]()
    while not state.calendar.ending:
        for order in _turn(state, chance, raids):
            owners = dict(state.land.owners)
            events = table.session.submit(Request(translated(order, state.names.label))).entry.events
            for tile in (each.tile for each in events if isinstance(each, SaveReckoned)):
                tally["stakes"] += 1
                tally["taken"] += owners[tile] != state.land.owners[tile]
    tally["fallen"] = sum(not state.land.capital(player) for player in state.players.active())
    tally["capitals"] = len(state.players.active())
    return tally


if __name__ == "__main__":
    print("| Base | Armies | Won tiles that change hands | Capitals that fall |\n| ---: | --- | ---: | ---: |")
    for base in BASES:
        for raids in (False, True):
            total = sum((play(base, raids, seed) for seed in range(int(sys.argv[1]))), Counter[str]())
            taken, fallen = total["taken"] / total["stakes"], total["fallen"] / total["capitals"]
            print(f"| {base} | {'raid' if raids else 'roam'} | {taken:.0%} | {fallen:.1%} |", flush=True)
