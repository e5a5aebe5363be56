"""Campaigns to start a test from."""

from tests.support.table import Table

# Each holds seven tiles, so they go in this order.
CAPITALS = {"Red": "B2", "Blue": "F2", "Green": "B6", "Gold": "F6"}


def _options(settings):
    return " ".join(f"--set '{each}'" for each in settings)


def league(*settings):
    return Table(f"new League --rules league {_options(settings)}\njoin Red\njoin Blue\njoin Green")


def monastery(*settings):
    return Table(f"new Temple --rules monastery {_options(settings)}\njoin Crane\njoin Tiger")


def founded(*settings, players=4, red="", blue=""):
    table, buildings = Table(f"new War {_options(settings)}"), {"Red": red, "Blue": blue}
    for name, capital in list(CAPITALS.items())[:players]:
        table.play(f"join {name} --capital {capital} {buildings.get(name, '')}")
    return table


def placed(*settings, players=4, **buildings):
    """Everyone's three armies stand on their capital."""
    table = founded(*settings, players=players, **buildings)
    for name, capital in list(CAPITALS.items())[:players]:
        table.play(f"place {name} {capital} {capital} {capital}")
    return table


def facing(positions, *settings, **options):
    """Armies stand as in "Red 1 D4, Blue 1 D4", and none has moved."""
    table = placed(*settings, **options)
    for position in positions.split(","):
        table.play(f"set-army {position} --reason given")
    return table
