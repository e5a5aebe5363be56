"""Finds who is being waited for, and what for."""

from commands.rules.empires.battles.fronts import owed_fronts
from commands.rules.empires.expeditions import open_expeditions
from commands.rules.empires.movement import in_reach
from commands.rules.empires.pace import pace_of
from commands.rules.empires.phases import could_move, still_to_act, unplaced, unrolled_mines
from commands.rules.engine.advice import Advice, Reach
from ledger.schema.empires.events import Phase
from ledger.schema.ids import PlayerId
from ledger.words.language import tr, trn
from ledger.words.text import listing
from projections.state.campaign import State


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
