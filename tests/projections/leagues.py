"""Leagues to report on."""

from itertools import islice, product
from random import Random

from tests.support.table import Table

_KINDS = ["Orcs", "Elves", "Dwarfs", "Ogres", "Knights", "Raiders", "Ghouls", "Goblins", "Giants", "Trolls"]
_PLACES = ["Ash", "Black", "Cold", "Dune", "East", "Fen", "Grim", "High", "Iron", "Moon"]
_ENDS = ["wood", "fell", "mere", "gate", "moor", "vale", "peak", "ford", "holm", "wick"]


def four(lines, options=""):
    return Table(f"new Cup --rules league {options}\njoin Red\njoin Blue\njoin Green\njoin Gold\n{lines}")


def big_league(players, rounds):
    chance = Random(1)
    names = [f"'{place}{end} {kind}'" for end, kind, place in islice(product(_ENDS, _KINDS, _PLACES), players)]
    lines = ["""new Open --rules league --set 'standings.tiebreaks=["head_to_head", "difference"]'"""]
    lines += [f"join {name}" for name in names]
    for _ in range(rounds):
        chance.shuffle(names)
        for one, other in zip(names[::2], names[1::2], strict=True):
            lines.append(f"battle {one} {other} --score {chance.randint(0, 20)}-{chance.randint(0, 20)}")
        lines.append("end-turn")
    return Table("\n".join(lines))
