"""What each player might order in the map campaign, whoever's go it is."""

from collections.abc import Iterator

from commands.rules.empires.advice.waiting import reach_of
from commands.rules.empires.battles import fronts
from commands.rules.empires.expeditions import open_expeditions
from commands.rules.empires.mines import battles_of, points_for
from commands.rules.empires.movement import in_reach
from commands.rules.empires.pace import farthest, pace_of
from commands.rules.empires.phases import unplaced
from commands.rules.engine.choices import Choice
from ledger.schema.core.orders import Challenge, Spend
from ledger.schema.empires.orders import Build, Claim, Hold, Move, Place, Postpone
from ledger.schema.ids import PlayerId
from projections.state.campaign import State


def choices(state: State) -> Iterator[Choice]:
    for player in state.players.active():
        if left := unplaced(state, player):
            land = state.land.tiles_of(player)
            yield Choice(player, Place(player, (land[0],)), land, most=left)
        if state.progress.phase in ("placement", "movement"):
            yield from _marches(state, player)
        if state.progress.phase != "resolution" and fronts.has_a_go(state, player):
            yield from _challenges(state, player)
        yield from _spending(state, player)
    kinds = [kind for kind in state.rules.building_kinds if kind != "capital"]
    for site in open_expeditions(state):
        orders = [site] if isinstance(site, Claim) else [Build(site.player, site.tile, kind) for kind in kinds]
        yield from (Choice(site.player, order, stake=site.tile) for order in orders)
    for index, battle in enumerate(state.progress.open_battles()):
        for player, opponent in (battle.sides, battle.sides[::-1]) if len(battle.sides) == 2 else ():
            order = Postpone(player, opponent, tile=battle.named_by)
            yield Choice(player, order, stake=battle.tile, game=index)


def _marches(state: State, player: PlayerId) -> Iterator[Choice]:
    """An army with no roll yet is given the reach of its best."""
    reaches = reach_of(state, player)
    for reach in reaches:
        army = state.armies[reach.army]
        tiles = in_reach(state, army, farthest(pace_of(state, army))) if reach.steps is None else reach.tiles
        if tiles := [tile for tile in tiles if tile != army.tile]:
            yield Choice(player, Move(player, army.id, tiles[0]), tiles)
        yield Choice(player, Hold(player, army.id))
    if reaches[1:]:
        yield Choice(player, Hold(player))


def _challenges(state: State, player: PlayerId) -> Iterator[Choice]:
    open_fronts = fronts.compulsory_fronts(state, player) or fronts.stand_in_fronts(state, player)
    yield from (Choice(player, front.order(open_fronts), stake=front.tile) for front in open_fronts)
    if free := fronts.free_opponents(state, player):
        yield Choice(player, Challenge(player, free[0]), opponents=free)


def _spending(state: State, player: PlayerId) -> Iterator[Choice]:
    battles = [battle for battle in battles_of(state, player) if battle.open]
    for battle in battles:
        against = next(side for side in battle.sides if side != player) if battles[1:] else None
        for resource in state.pools.resources:
            if most := points_for(state, player, resource, battle):
                order = Spend(player, most, resource, against, tile=battle.named_by if against else None)
                yield Choice(player, order, most=most)
