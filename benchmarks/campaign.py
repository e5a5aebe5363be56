"""A six-player map campaign of any length, as the lines of a play file."""

import random
from collections.abc import Iterator
from pathlib import Path

from commands.app.campaign import Campaign
from commands.app.requests import Request
from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from commands.rules.empires import movement, phases
from commands.rules.empires.battles import fronts
from commands.rules.empires.goes import armies_left, movers, smallest_first
from ledger.boards.board import plains
from ledger.schema.core.orders import Battle, EndTurn, Join, New, Roll, Spend
from ledger.schema.empires.orders import Claim, Move, RollMines
from ledger.schema.ids import translated
from ledger.schema.records import Order
from ledger.storage.log import Log
from projections.state.campaign import State
from projections.views.core.lines import order_line

NEW = "new Benchmark --size {} --set calendar.seasons=none"
_FOUNDINGS = {"Red": "B2", "Blue": "F2", "Green": "J2", "Gold": "B7", "Teal": "F7", "Grey": "J7"}


def _turn(state: State, chance: random.Random) -> Iterator[Order]:
    """Orders that hold ids. `state` takes each before the next is asked for."""

    def faces(count: int, sides: int = 6) -> str:
        return ",".join(str(chance.randint(1, sides)) for _ in range(count))

    while waiting := phases.placers(state):
        yield phases.place_at_home(state, waiting[0])
    for player in state.players.active():
        yield Roll("events", player, dice=faces(2))
    while waiting := movers(state):
        army, steps = armies_left(state, waiting[0])[0], faces(1, 3)
        yield Move(army.player, army.id, chance.choice(movement.in_reach(state, army, int(steps))), dice=steps)
    for player in smallest_first(state):
        if owed := fronts.owed_fronts(state, player):
            yield owed[0].order(owed)
    for player in state.players.active():
        if mines := phases.unrolled_mines(state, player):
            yield RollMines(player, faces(len(mines)))
    for battle in state.progress.open_battles():
        for side in battle.sides:
            if gold := state.pools.pool(side, "gold").available:
                yield Spend(side, gold, "gold")
        yield Battle(tuple(battle.sides), score=chance.choice(["13-7", "6-14", "10-10"]))
    for army in state.armies.fielded():
        at_stake = any(army.id in challenge.armies for challenge in state.progress.challenges())
        if (
            army.tile
            and army.tile not in state.land.owners
            and len(state.armies.on_tile(army.tile)) == 1
            and not at_stake
        ):
            yield Claim(army.player, army.tile)
    yield EndTurn()


def play_lines(count: int, size: str = "12x9") -> list[str]:
    campaign, chance, lines = (
        Campaign(Path("benchmark.campaign"), unsaved=Log()),
        random.Random(1),
        [NEW.format(size)],
    )
    rules = read_rules("empires", ["calendar.seasons=none"], InputFiles())
    campaign.record(Request(New("Benchmark", "00000000", rules, plains(size))))
    state = campaign.state
    orders: Iterator[Order] = (
        Join(name, capital, state.land.board.neighbours(capital)[0]) for name, capital in _FOUNDINGS.items()
    )
    while True:
        for order in orders:
            if len(lines) == count:
                return lines
            lines.append(order_line(order, state.names))
            campaign.record(Request(translated(order, state.names.label)))
        orders = _turn(state, chance)
