"""Rebuilds the `new` line of entry 1. The ledger holds the rules and the map, but not what was typed."""

from contextlib import suppress

from msgspec import to_builtins

import campaigns
from commands.files.maps.underlay import map_and_picture
from commands.files.rules_files import SHIPPED, map_of, read_rules
from commands.files.text import InputFiles
from commands.settings.toml_text import differences
from ledger.boards.board import Board, plains
from ledger.boards.hexes import position
from ledger.errors import LedgerError
from ledger.schema.core.orders import New
from ledger.schema.games import Rulebook
from projections.state.core.names import Names
from projections.views.core.lines import BLANK, anchor_words, order_line


def nearest_rules(rules: Rulebook) -> tuple[str, tuple[str, ...]]:
    """Find the preset or example that takes the fewest settings to give these rules, and those settings.

    Where none can give them, the name is a blank.
    """
    inputs, wanted = InputFiles(campaigns.FOLDER), to_builtins(rules)
    settings = {
        name: tuple(differences(to_builtins(read_rules(name, (), inputs)), wanted))
        for name in (*campaigns.PRESETS, *campaigns.EXAMPLES)
    }
    for name in sorted(settings, key=lambda name: len(settings[name])):
        with suppress(LedgerError):
            if read_rules(name, settings[name], inputs) == rules:
                return name, settings[name]
    return BLANK, ()


def _map_options(board: Board, rules_name: str) -> dict[str, object]:
    own = map_of(SHIPPED[rules_name]) if rules_name in SHIPPED else None
    if own and map_and_picture(own, InputFiles(campaigns.FOLDER), None)[0] == board:
        return {}
    if not board.hex_layout:
        return {"map": BLANK}
    column, row = position(list(board.terrain)[-1])
    size = f"{column}x{row}"
    is_plain = column * row == len(board.terrain) and board == plains(size, board.hex_layout)
    return ({"size": size} if is_plain else {"map": BLANK}) | {"layout": board.hex_layout}


def opening_line(order: New) -> str:
    """Write a line that would start the same campaign, with a blank for each file that it needs."""
    name, settings = nearest_rules(order.rules)
    options: dict[str, object] = {"rules": name}
    if order.board:
        options |= _map_options(order.board, name)
    if order.picture:
        options |= {"picture": BLANK, "hex": anchor_words(order.picture)}
    return order_line(order, Names(), **options, set=settings)
