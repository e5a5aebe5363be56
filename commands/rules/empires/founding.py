"""Decides founding an empire, leaving it, and alliances (E2, E15)."""

from collections.abc import Iterator

from commands.rules.empires.battles.banners import any_enemies
from commands.rules.engine.deciding import Breach, Decision, command
from commands.rules.land.tiles import check_passable, passable, tile_change
from ledger.errors import Refused
from ledger.schema.core.orders import Join, Team
from ledger.schema.empires import events as e
from ledger.schema.empires.orders import Ally, Unally
from ledger.schema.ids import NONE, PlayerId
from ledger.words.language import phrase, term, tr
from ledger.words.plurals import a_or_an
from ledger.words.text import listing
from projections.state.campaign import State


def _placement_has_begun(state: State) -> bool:
    return state.progress.phase != "placement" or bool(state.armies.placed())


def rejoin_placement(state: State, player: PlayerId) -> Iterator[e.PlacesOnTime]:
    """Give a player who is back before anybody has placed their go in placement again (C22)."""
    if player in state.progress.late and not _placement_has_begun(state):
        yield e.PlacesOnTime(player)


def found(state: State, player: PlayerId, order: Join) -> Decision:
    """Give a joining player their capital, its buildings and the free tiles around it."""
    land, capital = state.land, order.capital
    if _placement_has_begun(state):
        yield e.PlacesLate(player)
    yield from rejoin_placement(state, player)
    sites = {"capital": capital, "mine": order.mine, "fortress": order.fortress}
    buildings = {tile: building for building, tile in sites.items() if tile}
    if len(buildings) < len([tile for tile in sites.values() if tile]):
        message = tr("A tile holds one building (rule E2).")
        raise Refused(message, tr("Give the capital, mine and fortress a tile each."))
    if order.mine and not state.rules.has_mines:
        yield Breach("E2", tr("This campaign has no mines"), tr("Leave out --{building}.", building="mine"))
    if not capital:
        message = tr("A player joins with a capital")
        hint = tr("Add --capital TILE, on an unclaimed tile: campaign map")
        if len(state.players.sheets) == 1:  # the referee may never have wanted a map
            words = phrase("For a league with no map, start afresh in an empty folder: {command}")
            hint = hint + "\n" + tr(words, command="campaign new NAME --rules league")
        yield Breach("E2", message, hint)
    elif owner := land.owners.get(capital):
        message = tr("{capital} already belongs to {owner}", capital=capital, owner=state.name(owner))
        yield Breach("E2", message, tr("Choose an unclaimed tile: campaign map"))
    near = land.board.in_order(land.board.neighbours(capital)) if capital else []
    free = [tile for tile in near if tile not in land.owners and passable(state, tile)]
    for tile, building in buildings.items():
        yield from check_passable(state, tile)
        if tile != capital and tile not in free:
            message = phrase("The {building} must stand on an unclaimed neighbour of the capital, not {tile}")
            choose = tr("Choose {tiles}.", tiles=listing(free, "or"))
            hint = choose if free else tr("Leave out --{building}.", building=building)
            yield Breach("E2", tr(message, building=term(building), tile=tile), hint)
        elif tile != capital and tile in land.buildings:
            message = tr("{tile} already has {building}", tile=tile, building=a_or_an(land.buildings[tile]))
            yield Breach("E2", message, tr("Choose another neighbour."))
    for tile in dict.fromkeys([*buildings, *free]):
        yield from tile_change(state, tile, "founded", player, buildings.get(tile) or land.buildings.get(tile))


def abandon(state: State, player: PlayerId) -> Decision:
    """Take a leaver's armies off the map, and end their alliances and their part in battles."""
    if state.armies.roster(player):
        yield e.ArmiesLeft(player)
    for other in state.players.sheets:
        if frozenset((player, other)) in state.alliances.pairs:
            yield e.AllianceChanged((player, other), allied=False)
    for battle in state.progress.open_battles():
        if player not in battle.sides:
            continue
        others = tuple(side for side in battle.sides if side != player)
        if battle.meeting and any_enemies(state, others):
            yield e.SideWithdrew(battle.id, player, others)
        else:
            yield e.BattleLapsed(battle.id, tuple(battle.sides))


def change_alliance(state: State, order: Ally | Unally) -> Decision:
    players, allied = (order.player, order.other), isinstance(order, Ally)
    if players[0] == players[1]:
        raise Refused(tr("An alliance joins two different players (rule E15)."), tr("Name another player."))
    names = state.names.listing(players)
    if not allied and state.players.are_teammates(*players) and frozenset(players) not in state.alliances.pairs:
        message = tr("{names} are allies as long as they are teammates", names=names)
        yield Breach("C17", message, command(state, Team(players[0], NONE)))
    elif state.alliances.allied(*players) == allied:
        message = phrase("{names} are already allies") if allied else phrase("{names} are not allies")
        yield Breach("E15", tr(message, names=names), tr("`campaign players` lists the alliances."))
    yield e.AllianceChanged(players, allied)
