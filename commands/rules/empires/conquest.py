"""E12: what a battle does to the map."""

from commands.rules.empires.goes import settings
from commands.rules.empires.phases import enter_phase
from commands.rules.engine.deciding import Breach, Caution, Deciding, Decision, RollCall, throw
from commands.rules.engine.game import Fixture
from commands.rules.land.tiles import check_passable, tile_change
from ledger.boards.dice import read_dice
from ledger.errors import BadInput, Refused
from ledger.schema.core.events import BattleFought
from ledger.schema.core.orders import Battle
from ledger.schema.empires.events import ArmyMoved
from ledger.schema.ids import NONE, PlayerId, TileId
from ledger.schema.land.events import TileHeld
from projections.state import State


def find_fixture(state: State, order: Battle) -> Deciding[Fixture | None]:
    arranged = [battle for battle in state.progress.battles.values() if set(order.sides) <= set(battle.sides)]
    battle = next((each for each in arranged if each.open), None)
    if order.off_map or (order.siege and not battle):
        if order.retreat or order.save is not None:
            raise BadInput("Off the map, nothing retreats or saves.", "Leave out --retreat and --save.")
        return None
    if order.teams:
        raise Refused("On the map, each side is one player (rule C12).", "For a friendly, add --off-map.")
    yield from enter_phase(state, "resolution")
    if order.retreat and order.retreat != NONE:
        yield from check_passable(state, order.retreat)
    if battle:
        return Fixture(battle.id, tuple(battle.sides))
    sides = state.names.listing(order.sides)
    if arranged:
        yield Breach(
            "C6", f"The battle between {sides} is already closed", "To change it: campaign correct ENTRY LINE"
        )
    else:
        yield Breach(
            "E9", f"No challenge sets {sides} against each other this turn", "For a friendly, add --off-map."
        )
    return None


def conquer(state: State, order: Battle, fought: BattleFought) -> Decision:
    saved = retreated = False
    challenges = state.progress.battles[fought.battle].challenges if fought.battle and fought.winners else []
    keys = tuple(f"save:{challenge.tile}" for challenge in challenges)
    for challenge in challenges:
        attacker = challenge.ally or challenge.challenger  # a stand-in fights for the ally's land and armies
        sides = {
            challenge.challenger: (attacker, challenge.opponent),
            challenge.opponent: (challenge.opponent, attacker),
        }
        if challenge.tile and fought.winners[0] in sides:
            winner, loser = sides[fought.winners[0]]
            saved |= yield from _take(state, order, challenge.tile, winner, loser, keys)
            retreated |= bool(state.armies.on_tile(challenge.tile, loser))
            yield from _retreat(state, order, challenge.tile, loser)
    if order.save is not None and not saved:
        yield Caution(f"--save {order.save} did nothing: no save is rolled in this battle (rule E12).")
    if order.retreat and not retreated:
        yield Caution("--retreat did nothing: no army retreats from this battle (rule E12).")


def _take(
    state: State, order: Battle, tile: TileId, winner: PlayerId, loser: PlayerId, keys: tuple[str, ...]
) -> Deciding[bool]:
    """Gives whether a save was rolled."""
    if state.land.owners.get(tile) != loser or not state.armies.on_tile(tile, winner):
        return False
    building = state.land.buildings.get(tile)
    holds, save = building == "capital", settings(state).saves.get(building or "")
    if save:
        needed = save if order.save is None else order.save
        purpose = f"the {building} on {tile}, which holds on {needed} or more"
        dice = read_dice(settings(state).save_dice)
        roll = yield from throw(RollCall(f"save:{tile}", dice, loser, purpose, keys))
        holds = roll.total is not None and roll.total >= needed
    if holds and building:
        yield TileHeld(tile, loser, building)
    else:
        yield from tile_change(state, tile, "conquered", winner, building)
    return bool(save)


def _retreat(state: State, order: Battle, tile: TileId, loser: PlayerId) -> Decision:
    refuge = None if order.retreat == NONE else order.retreat or state.land.capital(loser) or tile
    for army in state.armies.on_tile(tile, loser) if refuge != tile else ():
        yield ArmyMoved(loser, army.id, tile, refuge, "retreat")
