"""L3: the tiles that each player could challenge each other for."""

from collections.abc import Iterator

from commands.rules.core.choices import rivals
from commands.rules.engine.choices import MOST_TRIED, Choice
from ledger.schema.core.orders import Challenge
from projections.state.campaign import State
from projections.state.house.focus import Focus
from projections.state.house.reckoning import Reckoning
from projections.state.house.sifting import worth_trying


def choices(state: State) -> Iterator[Choice]:
    reckoning, where, owners = Reckoning(state), state.rules.challenges.where, state.land.owners
    staked, active = {each.tile for each in state.open_games.waiting.values()}, state.players.active()
    for player in active:
        near = [tile for tile in worth_trying(reckoning, where, player) if tile not in staked]
        if len(near) * len(active) ** 2 > MOST_TRIED:
            continue
        for opponent in rivals(state, player):
            tiles = [tile for tile in near if owners.get(tile) in (None, player, opponent)]
            if where:
                aims = ((tile, Focus(player, opponent, tile, challengers=(player,))) for tile in tiles)
                tiles = [tile for tile, focus in aims if reckoning.holds(where, focus)]
            if tiles:
                yield Choice(player, Challenge(player, opponent, tiles[0]), tiles)
