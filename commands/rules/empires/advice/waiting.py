"""Who is being waited for, and what an order from a chat has to wait for."""

from commands.rules.empires import mines
from commands.rules.empires.battles import conquest, postponing
from commands.rules.empires.battles.fronts import owed_fronts
from commands.rules.empires.expeditions import open_expeditions
from commands.rules.empires.goes import movers, settings, smallest_first
from commands.rules.empires.movement import in_reach
from commands.rules.empires.pace import pace_of
from commands.rules.empires.phases import (
    PHASES,
    could_move,
    placers,
    still_to_act,
    too_early,
    unplaced,
    unrolled_mines,
)
from commands.rules.engine.advice import Advice, Reach
from ledger.schema.core.orders import Battle, Challenge, Spend
from ledger.schema.empires.events import Phase
from ledger.schema.empires.orders import Build, Claim, Hold, Move, Place, Postpone
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.words.language import tr, trn
from ledger.words.text import find, listing
from projections.state.campaign import State

_PHASE_OF: dict[type[Order], Phase] = {Place: "placement", Move: "movement", Hold: "movement", Challenge: "war"}


def reach_of(state: State, player: PlayerId) -> list[Reach]:
    found = []
    for army in could_move(state, player):
        roll, pace = state.progress.rolled.get(army.id), pace_of(state, army)
        steps = roll.steps if roll else pace if isinstance(pace, int) else None
        found.append(Reach(player, army.id, steps, [] if steps is None else in_reach(state, army, steps)))
    return found


def add_waiting(state: State, advice: Advice, phase: Phase) -> None:
    late = [each for each in state.players.present() if each in state.progress.late]  # in any phase (E5)
    for player in late + (still_to_act(state, phase) if phase == "placement" else []):
        if left := unplaced(state, player):
            advice.wait_for(player, trn("to place {n} army", "to place {n} armies", left))
    if phase == "resolution":
        for player in (each for each in state.players.present() if unrolled_mines(state, each)):
            advice.wait_for(player, tr("to roll for mines"))
        for order in (each for each in open_expeditions(state) if each.player not in state.players.skipped):
            advice.wait_for(order.player, tr("to claim or build, if they wish"))
        return
    for player in still_to_act(state, phase):
        if phase == "movement":
            armies = listing(state.names.army(each.id) for each in could_move(state, player))
            advice.wait_for(player, tr("to move {armies}", armies=armies))
            advice.reach += reach_of(state, player)
        elif phase == "war":
            advice.wait_for(player, _to_challenge(state, player))


def _to_challenge(state: State, player: PlayerId) -> str:
    if opponents := dict.fromkeys(front.opponent for front in owed_fronts(state, player)):
        return tr("to challenge {players}", players=state.names.listing(opponents, "or"))
    return tr("to challenge, if they wish")


def round_of(order: Order) -> int | None:
    """The place of its phase, among those that have goes."""
    return PHASES.index(_PHASE_OF[type(order)]) if type(order) in _PHASE_OF else None


def order_of_goes(state: State, stage: int) -> list[PlayerId]:
    """Everyone who has one, the next first."""
    if PHASES[stage] == "placement":
        return placers(state)
    if PHASES[stage] == "war":
        return smallest_first(state)
    finishing = [] if settings(state).by_post else [roll.player for roll in state.progress.rolled.values()]
    return [*finishing, *movers(state)]


def _phase_of(state: State, order: Order) -> Phase | None:
    match order:
        case Place() if order.player in state.progress.late:
            return None
        case Battle():
            return None if conquest.is_carried(state, order) else "resolution"
        case Postpone():
            return None if postponing.is_carried(state, order) else "resolution"
        case Spend():
            is_track = find(order.resource, state.rules.tracks)
            return None if is_track or mines.is_carried(state, order) else "resolution"
    return "resolution" if isinstance(order, Claim | Build) else _PHASE_OF.get(type(order))


def comes_early(state: State, order: Order) -> str | None:
    """Whatever the settings, an order from a chat closes no phase in which someone could still act."""
    if not (phase := _phase_of(state, order)):
        return None
    closing = PHASES[PHASES.index(state.progress.phase) : PHASES.index(phase)]
    return next(filter(None, (too_early(state, each) for each in closing)), None)


def lacks_a_roll(state: State, order: Order) -> str | None:
    """A chat never rolls for an army or a mine: the players would be choosing blind."""
    if isinstance(order, Move) and any(
        each.army == order.army and each.steps is None for each in reach_of(state, order.player)
    ):
        return tr("the army has no roll yet")
    if isinstance(order, Spend) and _phase_of(state, order) and unrolled_mines(state, order.player):
        resource = find(order.resource, state.pools.resources)
        if resource and order.amount > state.pools.free(order.player, resource):
            return tr("the mines have no roll yet")
    return None
