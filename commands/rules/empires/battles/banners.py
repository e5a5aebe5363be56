"""E19: armies take the land that they stand on, and fight wherever they meet."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from commands.rules.empires.battles.overruns import cannot_fall, count_support, find_overrun
from commands.rules.empires.battles.retreats import retreat
from commands.rules.engine.deciding import ChallengeMade, Decision
from commands.rules.land.tiles import passable, take_tile
from ledger.schema.empires.events import BannersMet, Overran
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import TileChanged
from projections.state.campaign import State
from projections.state.core.game_link import meeting_id


def any_enemies(state: State, players: Sequence[PlayerId]) -> bool:
    return any(state.alliances.hostile(*pair) for pair in combinations(players, 2))


def may_take(state: State, player: PlayerId, tile: TileId) -> bool:
    owner = state.land.owner(tile)
    return state.alliances.hostile(player, owner) if owner else passable(state, tile)


def settlements(state: State) -> Iterator[BannersMet | TileChanged]:
    """Work out what closing the movement phase would do, overruns aside."""
    seats = list(state.players.sheets)
    occupied = {army.tile for army in state.armies.fielded() if army.tile}
    for tile in state.land.board.in_order(occupied - state.progress.tied_tiles()):
        armies = state.armies.on_tile(tile)
        players = sorted({army.player for army in armies}, key=seats.index)
        owner = state.land.owner(tile)
        if any_enemies(state, players):
            battle = meeting_id(state.calendar.season, state.calendar.turn, tile)
            yield BannersMet(battle, tuple(players), tile, tuple(army.id for army in armies))
        elif owner not in players and may_take(state, players[0], tile) and not cannot_fall(state, tile):
            yield from take_tile(state, tile, players[0])


def settle_tiles(state: State) -> Decision:
    """Count support and settle every tile. Then overrun armies retreat, and battles run their triggers."""
    yield from count_support(state)
    overruns: list[Overran] = []
    battles: list[BannersMet] = []
    for settled in list(settlements(state)):
        if not isinstance(settled, BannersMet):
            yield settled
        elif overrun := find_overrun(state, settled):
            overruns.append(overrun)
            yield overrun
            if may_take(state, overrun.player, overrun.tile):
                yield from take_tile(state, overrun.tile, overrun.player)
        else:
            battles.append(settled)
            yield settled
    for overrun in overruns:
        beaten = [state.armies[army] for army in overrun.armies]
        yield from retreat(state, beaten, overrun.player, state.progress.stood)
    for met in battles:
        yield ChallengeMade(met.sides, met.tile, ())
