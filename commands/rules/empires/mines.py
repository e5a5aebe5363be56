"""Rolls for mines, and spends the points that they give (E11)."""

from commands.rules.core import tracks
from commands.rules.empires.battles.postponing import narrowed, needs_no_phase
from commands.rules.empires.phases import enter_phase, unrolled_mines
from commands.rules.engine.deciding import Breach, Decision, RollCall, RowReached, command, throw
from commands.rules.land.tiles import tile_change
from ledger.boards.dice import read_dice
from ledger.errors import Refused, Tip
from ledger.schema.core.events import TableRead
from ledger.schema.core.orders import Spend
from ledger.schema.empires.events import MinesWorked, PoolChanged
from ledger.schema.empires.orders import RollMines
from ledger.schema.ids import NONE, BattleId, PlayerId, TileId
from ledger.schema.land.orders import SetTile
from ledger.schema.records import Event
from ledger.words.language import phrase, term, tr, trc
from ledger.words.text import listing
from projections.state.campaign import State
from projections.state.core.game_link import named_tile
from projections.state.empires.progress import MapBattle
from projections.views.core.lines import BLANK
from projections.views.empires.sentences import at

_OFF_MAP = BattleId("")


def check_idle_mines(state: State) -> Decision:
    """Object to rules that have no table for the mines on the map."""
    tiles = [tile for tile, building in state.land.buildings.items() if building == "mine"]
    if tiles and not state.rules.has_mines:
        message = tr("The mines on the map still need tables.mines: {tiles}", tiles=listing(tiles))
        yield Breach("E11", message, command(state, SetTile(tile=tiles[0], building=NONE, reason=BLANK)))


def roll_mines(state: State, order: RollMines) -> Decision:
    if not state.rules.has_mines:
        raise Refused(tr("This campaign has no mines."))
    yield from enter_phase(state, "resolution")
    players = [order.player] if order.player else state.players.present()
    owed = {player: mines for player in players if (mines := unrolled_mines(state, player))}
    if not owed and order.player and order.player in state.progress.worked:
        message = tr("{player} has already rolled for mines this turn", player=state.name(order.player))
        yield Breach("E11", message)
        owed = {order.player: (state.progress.mines or {}).get(order.player, ())}
    elif not owed:
        message = tr("{player} held no mine when the war phase closed", player=state.name(order.player))
        hint = tr("See `campaign status`.")
        yield Breach("E11", message if order.player else tr("No mine is left to roll for"), hint)
    for player, mines in owed.items():
        yield MinesWorked(player)
        for tile in mines:
            yield from _work(state, player, tile)


def _work(state: State, player: PlayerId, tile: TileId) -> Decision:
    table = state.rules.tables["mines"]
    purpose = tr("the mine on {tile}", tile=tile)
    roll = yield from throw(RollCall(f"mine:{tile}", read_dice(table.dice), player, purpose))
    if roll.total is None:
        return
    row = table.row(roll.total)
    if row.text or not (row.do or any(row.yields.values())):
        yield TableRead("mines", row.text or "It yields nothing")
    for resource, amount in row.yields.items():
        if amount:
            yield PoolChanged(player, resource, "gained", amount, tile)
    if row.collapses and state.land.buildings.get(tile) == "mine":
        yield from tile_change(state, tile, "collapsed", state.land.owners.get(tile), None)
    yield RowReached("mines", row, f"mine:{tile}", player, tile)


def battles_of(state: State, player: PlayerId) -> list[MapBattle]:
    """List the battles on which a player can spend. Fought ones count, as a result may be typed in first."""
    battles = state.progress.battles.values()
    return [each for each in battles if player in each.sides and each.outcome != "unplayed"]


def _battles_meant(state: State, order: Spend) -> list[MapBattle]:
    player, arranged = order.player, battles_of(state, order.player)
    friendlies = [MapBattle(_OFF_MAP, list(sides)) for sides in state.progress.friendlies if player in sides]
    if order.against:
        arranged = [each for each in arranged if order.against in each.sides]
    arranged = narrowed(state, arranged, order.tile)
    if named_tile(state.link, order.tile) or (state.link and state.link.required):
        friendlies = []
    if any(each.meeting for each in arranged):  # E19: the oldest that is owed
        arranged = sorted(arranged, key=lambda each: not each.open)[: None if order.against else 1]
    if order.against == player:
        return []
    if order.against:
        return [each for each in arranged + friendlies if order.against in each.sides][:1]
    return [each for each in arranged if each.open] or arranged or friendlies[:1]


def is_carried(state: State, order: Spend) -> bool:
    return needs_no_phase(state, _battles_meant(state, order))


def points_for(state: State, player: PlayerId, resource: str, battle: MapBattle) -> int:
    """Count the points that can be spent on a battle. A postponed one has only what was set aside (E16)."""
    if battle.carried:
        return state.pools.set_aside.get((player, resource, battle.id), 0)
    return state.pools.free(player, resource)


def spend(state: State, order: Spend) -> Decision:
    resource = tracks.what_is_spent(state, order)
    if order.unit or resource in state.rules.tracks:
        yield from tracks.spend(state, order)
        return
    player, name = order.player, state.name(order.player)
    if not is_carried(state, order):
        yield from enter_phase(state, "resolution")
    battles = _battles_meant(state, order)
    if not battles and state.link and state.link.required:
        yield Breach("C20", tr("The battle on which these points were spent is gone, or went unplayed"))
    elif not battles:
        against = trc("a battle", "against {opponent}", opponent=state.name(order.against))
        which = (" " + against if order.against else "") + at(order.tile)
        yield Breach("E11", tr("{name} has no battle{which} this turn to spend on", name=name, which=which))
    elif len(battles) > 1:
        message = tr("{name} has several battles this turn", name=name)
        yield Breach("E11", message, Tip(tr("Say which with --against OPPONENT.")))
    battle = battles[0] if battles else MapBattle(_OFF_MAP, [])
    available = points_for(state, player, resource, battle)
    short = {"name": name, "available": available, "resource": term(resource), "amount": order.amount}
    if order.amount > available and battle.carried:
        message = phrase("{name} has {available} {resource} set aside for the postponed battle, not {amount}")
        yield Breach("E16", tr(message, **short), Tip(tr("It takes no points of a later turn.")))
    elif order.amount > available:
        hint = tr("Roll for the mines first.") if unrolled_mines(state, player) else tr("See `campaign pools`.")
        message = tr("{name} has {available} {resource}, not {amount}", **short)
        yield Breach("E11", message, hint, shows_roll=True)
    opponents = tuple(side for side in battle.sides if side != player)
    spent = min(order.amount, available)
    yield PoolChanged(player, resource, "spent", spent, None, battle.id or None, opponents)


def change_pool(state: State, player: PlayerId, name: str, change: int) -> list[Event] | None:
    """Gain mine points, or pay an action's cost with them (H5), which needs no battle and has no phase."""
    if name in state.rules.tracks:
        return None
    return [PoolChanged(player, name, "spent" if change < 0 else "gained", abs(change))]
