"""Decides taking goes, moving, the home guard, and giving those orders in secret (E6 to E8, E20)."""

from typing import Literal

from msgspec import structs

from commands.rules.empires import goes
from commands.rules.empires.arrival import is_possible
from commands.rules.empires.goes import Pace, armies_left, farthest, pace_of, settings
from commands.rules.empires.phases import enter_phase
from commands.rules.empires.routes import cost_words, routes, way_to
from commands.rules.engine.deciding import Amended, Breach, Caution, Decision, RollCall, command, throw
from commands.rules.land.tiles import check_passable, passable
from ledger.boards.dice import UNKNOWN, Dice, read_dice
from ledger.errors import Refused, Tip
from ledger.schema.empires.events import (
    ArmiesHeld,
    ArmiesOrdered,
    ArmyMoved,
    GoTaken,
    MoveRolled,
    SecretOrderGiven,
    SupportGiven,
)
from ledger.schema.empires.orders import Hold, Move, RollMoves, SetArmy, Support
from ledger.schema.ids import NONE, ArmyId, PlayerId, TileId
from ledger.schema.land.events import MapEdited
from ledger.words.language import phrase, tr
from ledger.words.text import counted, listing, whose
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.state.house.evaluator import Evaluator


def at_home(state: State, player: PlayerId) -> list[Army]:
    return [army for army in state.armies.fielded(player) if state.land.owner(army.tile) == player]


def _bound_for(state: State, army: Army) -> TileId | None:
    order = state.progress.secret_orders.get(army.id)
    return order.tile if order and order.kind == "move" else army.tile


def _check_home_guard(state: State, army: Army, tile: TileId | None) -> Decision:
    """Check that the army may end on this tile (E8). Armies count as being where they are ordered (E20)."""
    armies, owner = state.armies.fielded(army.player), state.land.owner
    guards = [each for each in armies if owner(_bound_for(state, each)) == army.player]
    if guards == [army] and owner(tile) != army.player and not settings(state).banners:
        title = state.names.army_of(army.player, army.id)
        message = tr("{army} is the last at home, and {tile} is outside", army=title, tile=tile)
        yield Breach("E8", message, Tip(tr("Move it within the empire, or bring another army home first.")))


def in_reach(state: State, army: Army, steps: int, evaluator: Evaluator | None = None) -> list[TileId]:
    tiles = state.land.board.in_order(routes(state, army, steps, evaluator=evaluator))
    must_stay_home = not settings(state).banners and at_home(state, army.player) == [army]
    return [tile for tile in tiles if not must_stay_home or state.land.owner(tile) == army.player]


def _on_the_map(state: State, army_id: ArmyId) -> Army:
    army = state.armies[army_id]
    if not army.tile:
        message = tr("{army} is off the map (rule E12).", army=state.names.army_of(army.player, army.id))
        raise Refused(message, tr("`campaign set-army` brings it back."))
    return army


def _take_go(state: State, player: PlayerId, armies: list[Army]) -> Decision:
    yield from goes.check_present(state, player)
    if any(army.id in state.progress.rolled for army in armies):
        return  # its go was taken with its roll
    for roll in () if settings(state).is_by_post else state.progress.rolled.values():
        title = state.names.army_of(roll.player, roll.army)
        message = tr("{army} has its roll, and finishes first", army=title)
        yield Breach("E7", message, f"{command(state, Move(roll.player, roll.army))} TILE", "go")
    for army in armies:
        title = state.names.army_of(player, army.id)
        if army.id in state.progress.moved:
            message = tr("{army} has already moved or held this turn", army=title)
            yield Breach("E6", message, tr("`campaign status` lists the armies that are left."))
        elif army.id in state.progress.tied_armies():
            message = tr("{army} is at stake in a postponed battle", army=title)
            yield Breach("E16", message, Tip(tr("It is free in the turn after the result.")))
    if settings(state).is_by_post:
        return
    waiting = goes.movers(state)
    if goes.takes_goes(state) and player in waiting[1:] and state.progress.phase == "movement":
        first = Move(waiting[0], armies_left(state, waiting[0])[0].id)
        hint = command(state, first) + "\n" + tr(goes.WITHOUT_WAITING)
        yield Breach("E6", tr("It is {whose} go to move", whose=whose(state.name(waiting[0]))), hint, "go")
    yield GoTaken(player)


def _count_go(state: State, player: PlayerId) -> list[GoTaken]:
    """Count a go in play by post. Nobody waits for one there, but a chat's orders are played in rounds."""
    return [GoTaken(player)] if settings(state).is_by_post else []


def _too_far(state: State, army: Army, tile: TileId, steps: int, limit: str) -> Breach:
    found = routes(state, army, None, tile)
    ends = {"origin": army.tile, "tile": tile}
    if tile not in found:
        message = tr("Every route from {origin} to {tile} is barred by terrain or by an enemy army", **ends)
    elif settings(state).step is not None:
        cheapest = {"route": " → ".join(way_to(found, tile)), "cost": cost_words(found[tile].cost)}
        message = tr("The cheapest route, {route}, costs {cost}, and {limit}", limit=limit, **cheapest)
    else:
        far = counted(int(found[tile].cost), "step")
        message = tr("{tile} is {steps} from {origin}, and {limit}", steps=far, limit=limit, **ends)
    hint = tr("In reach: {tiles}.", tiles=listing(in_reach(state, army, steps)[:40]))
    return Breach("E7", message, Tip(hint))


def _at_most(pace: Pace) -> str:
    if isinstance(pace, int):
        return tr("it may go {best}", best=pace)
    return tr("a {pace} gives at most {best}", pace=pace, best=farthest(pace))


def _order_secretly(
    state: State,
    player: PlayerId,
    armies: list[Army],
    kind: Literal["move", "hold", "support"],
    tile: TileId | None = None,
) -> Decision:
    """Record a secret order, with the checks that all kinds share. What is public is alike for all (E20)."""
    yield from _take_go(state, player, armies)
    for army in armies:
        if goes.steps_of(state, army) is None:
            message = tr("{army} has yet to get its roll", army=state.names.army_of(player, army.id))
            yield Breach("E20", message, command(state, RollMoves(player)))
        yield from _check_home_guard(state, army, tile if kind == "move" else army.tile)
    given = SecretOrderGiven(player, tuple(army.id for army in armies), kind, tile)
    given.ruled = bool(tile) and not is_possible(state, armies[0], given)
    yield from (GoTaken(player), ArmiesOrdered(player, given.armies), given)


def move(state: State, order: Move) -> Decision:
    army, tile = _on_the_map(state, order.army), order.tile
    pace = read_dice(order.roll) if order.roll else pace_of(state, army)
    yield from enter_phase(state, "movement")
    rolled, is_secret = state.progress.rolled.get(army.id), bool(tile) and goes.in_secret(state)
    if not (rolled or is_secret):
        yield from _take_go(state, order.player, [army])
    elif not tile:
        message = tr("{army} already has its roll", army=state.names.army_of(army.player, army.id))
        yield Breach("E7", message, tr("Name a tile."))
    if tile and tile != army.tile:
        yield from check_passable(state, tile)
    if is_secret:
        yield from _order_secretly(state, army.player, [army], "move", tile)
    elif tile:
        yield from _check_home_guard(state, army, tile)
    if tile and (rolled or is_secret):
        if order.roll and rolled:
            message = phrase("--roll did nothing: the army already had its roll of {steps} (rule E7).")
            yield Caution(tr(message, steps=rolled.steps))
        elif order.roll:
            hint = tr("Roll first, by leaving out the tile.")
            yield Breach("E20", tr("A secret order takes no --roll"), hint)
        steps = rolled.steps if rolled else farthest(pace)
        if tile not in routes(state, army, steps, tile):
            limit = tr("its roll was {steps}", steps=steps) if rolled and pace != steps else _at_most(pace)
            yield structs.replace(_too_far(state, army, tile, steps, limit), shows_roll=bool(rolled))
        if not is_secret:
            yield from _count_go(state, army.player)
            yield ArmyMoved(army.player, army.id, army.tile, tile)
        return
    best = steps = farthest(pace)
    route = routes(state, army, best, tile).get(tile) if tile else None
    if tile and not route:
        yield _too_far(state, army, tile, best, _at_most(pace))
    if order.dice != UNKNOWN and not isinstance(pace, int):
        roll = yield from throw(RollCall(f"move:{army.id}", pace, army.player, state.names.army(army.id)))
        steps = max(0, roll.total or 0)
        if tile and route and route.cost > steps and roll.fresh:
            tile = None
            yield Amended(structs.replace(order, tile=None))
        elif tile and route and route.cost > steps and roll.total is not None:
            yield _too_far(state, army, tile, steps, tr("the roll was {steps}", steps=steps))
    yield from _count_go(state, army.player) if tile else ()
    yield ArmyMoved(army.player, army.id, army.tile, tile) if tile else MoveRolled(army.player, army.id, steps)


def unrolled(state: State, player: PlayerId) -> list[tuple[Army, Dice]]:
    armies = (army for army in armies_left(state, player) if army.id not in state.progress.rolled)
    return [(army, pace) for army in armies if isinstance(pace := pace_of(state, army), Dice)]


def roll_moves(state: State, order: RollMoves) -> Decision:
    if not settings(state).is_by_post:
        hint = tr('To allow it: campaign change-rules --set empires.by_post=true --reason "we play by chat"')
        raise Refused(tr("Armies roll together only by post (rule E17)."), hint)
    yield from enter_phase(state, "movement")
    yield from goes.check_present(state, order.player) if order.player else ()
    players = [order.player] if order.player else state.players.present()
    if not (owed := [each for player in players for each in unrolled(state, player)]):
        yield Breach("E17", tr("No army is left to roll for"), tr("See `campaign status`."))
    for army, dice in owed:
        roll = yield from throw(RollCall(f"move:{army.id}", dice, army.player, state.names.army(army.id)))
        if roll.total is not None:
            yield MoveRolled(army.player, army.id, max(0, roll.total))


def hold(state: State, order: Hold) -> Decision:
    yield from enter_phase(state, "movement")
    rest = goes.without_orders(state, armies_left(state, order.player))
    armies = [_on_the_map(state, order.army)] if order.army else rest
    if not armies:
        message = tr("{player} has no army left to move", player=state.name(order.player))
        yield Breach("E6", message, tr("See `campaign status`."))
    if goes.in_secret(state):
        yield from _order_secretly(state, order.player, armies, "hold")
        return
    yield from _take_go(state, order.player, armies)
    yield from _count_go(state, order.player)
    yield ArmiesHeld(order.player, tuple(army.id for army in armies))


def supportable(state: State, army: Army) -> list[TileId]:
    """List the tiles that the army could usefully back up (E23)."""
    board = state.land.board
    beside = board.neighbours(army.tile) if army.tile and settings(state).banners else []
    return [tile for tile in board.in_order(beside) if passable(state, tile)]


def support(state: State, order: Support) -> Decision:
    if not settings(state).banners:
        hint = tr(
            'To allow it: campaign change-rules --set empires.banners=true --reason "we play with support"'
        )
        raise Refused(tr("Armies give support only under banners (rule E23)."), hint)
    army = _on_the_map(state, order.army)
    assert army.tile
    yield from enter_phase(state, "movement")
    if order.tile not in state.land.board.neighbours(army.tile):
        title = state.names.army_of(army.player, army.id)
        message = tr("{army} on {origin} doesn't border {tile}", army=title, origin=army.tile, tile=order.tile)
        tiles = listing(supportable(state, army)[:40])
        yield Breach("E23", message, Tip(tr("It can support: {tiles}.", tiles=tiles)) if tiles else "")
    if goes.in_secret(state):
        yield from _order_secretly(state, order.player, [army], "support", order.tile)
        return
    yield from _take_go(state, order.player, [army])
    yield from _count_go(state, order.player)
    yield SupportGiven(army.player, army.id, army.tile, order.tile)


def set_army(state: State, order: SetArmy) -> Decision:
    tile = None if order.tile == NONE else order.tile
    if tile:
        yield from check_passable(state, tile)
    yield MapEdited(order.reason)
    yield ArmyMoved(order.player, order.army, state.armies[order.army].tile, tile, "edit")
