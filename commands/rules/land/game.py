"""Where a map joins in with the core."""

from collections.abc import Mapping
from typing import ClassVar

from commands.rules.engine.deciding import Decider
from commands.rules.engine.game import Finder, Game
from commands.rules.land import edits
from commands.rules.land.tiles import find_tile
from ledger.schema.games import Rulebook
from ledger.schema.ids import Kind, PlayerId, TileId
from ledger.schema.land.orders import SetTile
from ledger.schema.records import Order
from projections.state import State


def _tile(state: State, player: PlayerId, word: str) -> TileId:
    return find_tile(state, word)


class Land(Game):
    section = "empires"  # the one that brings a map
    title = "the map campaign"
    deciders: ClassVar[Mapping[type[Order], Decider]] = {SetTile: edits.set_tile}
    finders: ClassVar[Mapping[Kind, Finder]] = {TileId: Finder(_tile, _tile)}
    may_join_late = False  # there would be no map

    def is_on(self, rules: Rulebook) -> bool:
        return rules.has_map
