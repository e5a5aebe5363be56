"""H6: what a house rule can do to armies. An effect that lacks its target does nothing."""

from itertools import count

from commands.rules.empires.pace import read_pace
from commands.rules.engine.deciding import Caution, Decision
from commands.rules.land.tiles import passable
from ledger import limits
from ledger.errors import Refused
from ledger.schema.empires.events import ArmyMoved, ArmyPlaced, PaceSet
from ledger.schema.ids import ArmyId, PlayerId, TileId
from ledger.words.language import term, tr
from projections.state.campaign import State
from projections.state.empires.armies import Army


def _on_the_map(state: State, army: ArmyId) -> Army | None:
    found = state.armies.by_id.get(army)
    return found if found and found.tile else None


def march(state: State, player: PlayerId, army: ArmyId | None, dice: str) -> Decision:
    pace = str(read_pace(dice))
    if army is None:
        yield PaceSet(player, pace)
    elif found := _on_the_map(state, army):
        yield PaceSet(found.player, pace, army)


def muster(state: State, player: PlayerId, tile: TileId | None) -> Decision:
    if not (tile := tile or state.land.capital(player)):
        return
    if not passable(state, tile):
        terrain = term(state.land.board.terrain[tile])
        yield Caution(
            tr("No army musters on {tile}, which is {terrain} (rule E1).", tile=tile, terrain=terrain)
        )
        return
    if len(state.armies.fielded(player)) >= limits.ARMIES:
        message = tr(
            "{player} can't muster: a player has at most {armies} armies (rule H6).",
            player=state.name(player),
            armies=limits.ARMIES,
        )
        raise Refused(message, tr("Give the rule that musters an `if`, such as armies < 10."))
    # Counted for each player, so that a correction to one's muster leaves the others' ids alone.
    ids = (ArmyId(f"{state.entry}.{player}.{each}") for each in count(1))
    army = next(each for each in ids if (ArmyId, each) not in state.names.pieces)
    yield ArmyPlaced(player, army, len(state.armies.roster(player)) + 1, tile, mustered=True)


def recall(state: State, army: ArmyId) -> Decision:
    found = _on_the_map(state, army)
    if found and (capital := state.land.capital(found.player)) and capital != found.tile:
        yield ArmyMoved(found.player, army, found.tile, capital, "recall")


def disband(state: State, army: ArmyId) -> Decision:
    if found := _on_the_map(state, army):
        yield ArmyMoved(found.player, army, found.tile, None, "disband")
