"""Runs what a house rule can do to armies (H6). An effect that lacks its target does nothing."""

from itertools import count

from commands.rules.empires.goes import read_pace, settings
from commands.rules.engine.deciding import Caution, Decision
from commands.rules.engine.game import EffectCall
from commands.rules.land.tiles import passable
from ledger import limits
from ledger.errors import Refused
from ledger.schema.empires.events import ArmyMoved, ArmyPlaced, MoveRolled, PaceSet
from ledger.schema.ids import ArmyId
from ledger.words.language import phrase, term, tr
from projections.state.campaign import State


def march(state: State, call: EffectCall) -> Decision:
    """Set the pace of the army, or of all the player's. Record how far each that has its roll may now go."""
    pace, army, progress = read_pace(call.effect.name), call.scope.army_in(state), state.progress
    if call.scope.army and not army:  # an army that has gone missing is not the same as having none
        return
    if army and army in progress.moved:
        title = state.names.army_of(state.armies[army].player, army)
        yield Caution(tr("{army} has already moved or held this turn", army=title) + ".")
        return
    player = state.armies[army].player if army else call.scope.player
    steps = pace if isinstance(pace, int) and settings(state).march_overrides else None
    if steps is not None or army not in progress.rolled:
        yield PaceSet(player, str(pace), army)
    for roll in list(progress.rolled.values()):
        if roll.player == player and army in (None, roll.army):
            yield MoveRolled(player, roll.army, roll.steps if steps is None else steps)


def muster(state: State, call: EffectCall) -> Decision:
    player = call.scope.player
    if not (tile := call.scope.tile_in(state) or state.land.capital(player)):
        return
    if not passable(state, tile):
        message = phrase("No army musters on {tile}, which is {terrain} (rule E1).")
        yield Caution(tr(message, tile=tile, terrain=term(state.land.board.terrain[tile])))
        return
    if len(state.armies.fielded(player)) >= limits.ARMIES:
        message = phrase("{player} can't muster: a player has at most {armies} armies (rule H6).")
        hint = tr("Give the rule that musters an `if`, such as armies < 10.")
        raise Refused(tr(message, player=state.name(player), armies=limits.ARMIES), hint)
    # Counted for each player, so that a correction to one's muster leaves the others' ids alone.
    ids = (ArmyId(f"{state.entry}.{player}.{each}") for each in count(1))
    army = next(each for each in ids if (ArmyId, each) not in state.names.pieces)
    yield ArmyPlaced(player, army, len(state.armies.roster(player)) + 1, tile, mustered=True)


def recall(state: State, call: EffectCall) -> Decision:
    if found := call.scope.army_in(state):
        army = state.armies[found]
        if (capital := state.land.capital(army.player)) and capital != army.tile:
            yield ArmyMoved(army.player, army.id, army.tile, capital, "recall")


def disband(state: State, call: EffectCall) -> Decision:
    """Take the army off the map. If the rule has a unit too, the house rules remove that instead."""
    if (army := call.scope.army_in(state)) and not call.scope.unit_in(state):
        yield ArmyMoved(state.armies[army].player, army, state.armies[army].tile, None, "disband")


RUNNERS = {"march": march, "muster": muster, "recall": recall, "disband": disband}
