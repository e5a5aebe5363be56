"""Eight rounds of a Swiss event, in fields that are easy to pair and in awkward ones."""

from collections.abc import Callable
from random import Random

from tests.support.table import Table

# What each field does to its players before the first round.
FIELDS: dict[str, Callable[[int], str]] = {
    "no teams": lambda seat: "",
    "two teams": lambda seat: f"team P{seat} T{seat % 2}",
    "one team of three quarters": lambda seat: f"team P{seat} Most" if seat % 4 else "",
    "groups of 8, where all have met": lambda seat: f"group G{seat // 8} P{seat}",
    "groups of 10 with teams": lambda seat: f"group G{seat // 10} P{seat}\nteam P{seat} T{seat % 3}",
}


def eight_rounds(players: int, field: str) -> Table:
    chance, table = Random(players), Table("new Swiss --rules league")
    for seat in range(players):
        table.play(f"join P{seat}\n{FIELDS[field](seat)}")
    for _ in range(8):
        for game in table.play("pair").state.open_games.due():
            first, second = map(table.state.name, game.sides)
            table.play(f"battle {first} {second} --winner {chance.choice([first, second])}")
        table.play("end-turn")
    return table
