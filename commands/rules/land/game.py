"""Lists the deciders of a map, and joins them to the core's orders."""

from collections.abc import Iterator

from msgspec import structs

from commands.rules.engine.deciding import Decision
from commands.rules.engine.game import Finder, Game
from commands.rules.land import map_changes, pictures, tiles
from commands.rules.land.naming import check_tile, find_tile
from ledger.errors import SettingError
from ledger.schema.games import Rulebook
from ledger.schema.ids import NONE, PlayerId, TileId
from ledger.schema.land.events import BUILDINGS
from ledger.schema.land.orders import ChangeMap, SetPicture, SetTile
from ledger.schema.records import Order
from ledger.words.language import phrase
from ledger.words.text import find, stored_term
from projections.state.campaign import State


class Land(Game):
    section = "empires"  # the usual one to bring a map
    title = phrase("the map campaign")
    deciders = {SetTile: tiles.set_tile, SetPicture: pictures.set_picture, ChangeMap: map_changes.change_map}
    effects = tiles.RUNNERS
    finders = {
        TileId: Finder(
            lambda state, _, word: find_tile(state, word), lambda state, _, tile: check_tile(state, tile)
        )
    }
    may_join_late = False  # there would be no map

    def is_on(self, rules: Rulebook) -> bool:
        return rules.has_map

    def check_rules(self, rules: Rulebook) -> Iterator[SettingError]:
        for name in rules.buildings:
            if taken := find(name, [*BUILDINGS, NONE]):
                message = f"A building can't be called {taken} (rule L4)."
                yield SettingError(message, "Rename it.", f"buildings.{name}")

    def prepare(self, state: State, order: Order) -> Order:
        if isinstance(order, ChangeMap):
            return map_changes.with_regions_found(state, order)
        if not (isinstance(order, SetTile) and order.terrain):
            return order
        known = dict.fromkeys([*state.land.board.terrain.values(), *state.rules.impassable])
        return structs.replace(order, terrain=stored_term(order.terrain, known))

    def plays_after_end(self, state: State, order: Order) -> bool:
        return isinstance(order, SetPicture)

    def on_leave(self, state: State, player: PlayerId) -> Decision:
        teammates = (each for each in state.players.active() if state.players.are_teammates(player, each))
        heir = next(teammates, None) if state.rules.teams.share_land else None
        for tile in state.land.tiles_of(player):
            yield from tiles.hand_over(state, tile, "inherited" if heir else "abandoned", heir)
