"""Puts a battle off and keeps points for it (E16), and finds which battle a later order goes to."""

from collections.abc import Iterable

from commands.rules.empires.phases import enter_phase
from commands.rules.engine.deciding import Breach, Decision, command
from ledger.errors import Refused, Tip
from ledger.schema.core.orders import Battle
from ledger.schema.empires.events import BattleLapsed, PointsSetAside, PoolChanged, Postponed
from ledger.schema.empires.orders import Postpone
from ledger.schema.ids import TileId
from ledger.words.language import tr
from projections.state.campaign import State
from projections.state.core.game_link import linked_games, meeting_id
from projections.state.empires.progress import MapBattle
from projections.views.empires.sentences import at


def narrowed(state: State, battles: Iterable[MapBattle], tile: TileId | None) -> list[MapBattle]:
    """Keep the battles that the order's --tile allows, or only its own if it already has one (C20)."""
    return linked_games(state.link, {each.id: each for each in battles}, tile, lambda battle: battle.tiles)


def needs_no_phase(state: State, battles: list[MapBattle]) -> bool:
    """Say whether an order for these battles leaves the turn's phase as it is.

    One for a battle of an earlier turn does (E16). One that has lost its battle may have been such an order,
    so it closes a phase only if it did so before, or if closing movement could yet arrange its battle (E19).
    """
    link = state.link
    if not battles and link and link.required:
        this_turn = meeting_id(state.calendar.season, state.calendar.turn)
        return not link.opened_phase and not any(each.startswith(this_turn) for each in link.battles)
    return [each.carried for each in battles] == [True]


def _meant(state: State, order: Postpone) -> MapBattle | None:
    """Find the sides' oldest battle that is due, or else the oldest postponed one, to change its date."""
    battles = (*state.progress.due_battles(), *state.progress.postponed_battles())
    theirs = (each for each in battles if {order.player, order.opponent} <= set(each.sides))
    return next(iter(narrowed(state, theirs, order.tile)), None)


def is_carried(state: State, order: Postpone) -> bool:
    return bool(order.until and (battle := _meant(state, order)) and battle.carried)


def postpone(state: State, order: Postpone) -> Decision:
    if order.player == order.opponent:
        raise Refused(tr("A battle has two different sides (rule E16)."), Tip(tr("Name the opponent.")))
    if not is_carried(state, order):
        yield from enter_phase(state, "resolution")
    sides = state.names.listing((order.player, order.opponent))
    if not (battle := _meant(state, order)):
        message = tr("{sides} owe no battle{where} (rule E16).", sides=sides, where=at(order.tile))
        if state.link and state.link.required:
            message = tr("The battle that this postponed is gone, or has a result (rule C20).")
        raise Refused(message, tr("`campaign status` lists the battles."))
    if battle.postponed and order.until in (None, battle.until):
        message = tr("The battle between {sides} is already postponed", sides=sides)
        yield Breach("E16", message, Tip(tr("--until gives it a new date.")))
    yield Postponed(battle.id, tuple(battle.sides), battle.tile, order.until)


def clear_pools(state: State) -> Decision:
    """Set unspent points aside for a postponed battle at the turn's end, and let the rest lapse (E11)."""
    yield from _lapse_what_was_kept(state)
    fresh = [battle for battle in state.progress.postponed_battles() if not battle.carried]
    for player in state.players.sheets:
        battle = next((each for each in fresh if player in each.sides), None)
        for resource in state.pools.resources:
            if (free := state.pools.free(player, resource)) and battle:
                yield PointsSetAside(player, resource, free, battle.id)
            elif free:
                yield PoolChanged(player, resource, "lapsed", free)


def _lapse_what_was_kept(state: State) -> Decision:
    still_open = {battle.id for battle in state.progress.postponed_battles()}
    for (player, resource, battle), amount in list(state.pools.set_aside.items()):
        if battle not in still_open:
            yield PoolChanged(player, resource, "lapsed", amount, battle=battle)


def close_season(state: State) -> Decision:
    for battle in state.progress.postponed_battles():
        sides, names = tuple(battle.sides), state.names.listing(battle.sides)
        message = tr("The season can't end while the battle between {sides} is postponed", sides=names)
        yield Breach("E16", message, command(state, Battle(sides, unplayed=True, tile=battle.named_by)), "owed")
    yield from give_up(state)


def give_up(state: State) -> Decision:
    """Let every postponed battle lapse, with the points that were kept for it."""
    for battle in state.progress.postponed_battles():
        yield BattleLapsed(battle.id, tuple(battle.sides))
    yield from _lapse_what_was_kept(state)
