"""Applies a battle's result to the map (E12, E22)."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct

from commands.rules.empires.battles.banners import may_take
from commands.rules.empires.battles.postponing import narrowed, needs_no_phase
from commands.rules.empires.battles.retreats import part, retreat
from commands.rules.empires.goes import settings
from commands.rules.empires.phases import enter_phase
from commands.rules.engine.deciding import Breach, Caution, Deciding, Decision, RollCall, throw
from commands.rules.engine.game import OwedBattle
from commands.rules.land.tiles import check_passable, take_tile
from ledger import limits
from ledger.boards.dice import read_dice
from ledger.errors import BadInput, Refused
from ledger.schema.core.events import BattleFought
from ledger.schema.core.orders import Battle
from ledger.schema.empires.events import LandHeld, SaveReckoned
from ledger.schema.ids import NONE, PlayerId, TileId
from ledger.schema.land.events import TileHeld
from ledger.words.language import term, tr
from projections.state.campaign import State
from projections.state.empires.progress import MapBattle
from projections.state.house.environment import Scope
from projections.state.house.evaluator import evaluate
from projections.views.empires.sentences import at


def _arranged(state: State, order: Battle) -> list[MapBattle]:
    """List the battles of the order's sides, open or closed, oldest first."""
    return [each for each in state.progress.battles.values() if set(order.sides) <= set(each.sides)]


def _meant(state: State, order: Battle) -> list[MapBattle]:
    """Give the one open battle that the result settles, or none."""
    return narrowed(state, (each for each in _arranged(state, order) if each.open), order.tile)[:1]


def is_carried(state: State, order: Battle) -> bool:
    """Say whether the result is for a battle postponed from an earlier turn, which needs no phase (E16)."""
    return needs_no_phase(state, _meant(state, order))


def find_owed_battle(state: State, order: Battle) -> Deciding[OwedBattle | None]:
    """Find the battle on the map that a result settles, or return None for a friendly."""
    had_a_battle = bool(state.link and state.link.required)
    if order.off_map or (order.siege and not had_a_battle and not _meant(state, order)):
        if order.tile:
            raise BadInput(tr("A battle off the map has no tile."), tr("Leave out --tile."))
        if order.retreat or order.save is not None:
            raise BadInput(tr("Off the map, nothing retreats or saves."), tr("Leave out --retreat and --save."))
        return None
    if order.teams:
        message = tr("On the map, each side is one player (rule C12).")
        raise Refused(message, tr("For a friendly, add --off-map."))
    if not is_carried(state, order):
        yield from enter_phase(state, "resolution")
    if order.retreat and order.retreat != NONE:
        yield from check_passable(state, order.retreat)
    if meant := _meant(state, order):  # only now, since closing the movement phase can arrange it (E19)
        battle = meant[0]
        challengers = tuple(each.challenger for each in battle.challenges)
        return OwedBattle(battle.id, tuple(battle.sides), tile=battle.tile, challengers=challengers)
    if had_a_battle:  # the core reports that (C20)
        return None
    sides, where = state.names.listing(order.sides), at(order.tile)
    closed = (each for each in _arranged(state, order) if not each.open)
    if any(not order.tile or order.tile in each.tiles for each in closed):
        message = tr("The battle between {sides}{where} is already closed", sides=sides, where=where)
        yield Breach("C6", message, tr("To change it: campaign correct ENTRY LINE"))
    elif settings(state).banners:
        hint = tr("`campaign status` lists the battles. For a friendly, add --off-map.")
        yield Breach("E19", tr("{sides} owe no battle{where} this turn", sides=sides, where=where), hint)
    else:
        message = tr("No challenge sets {sides} against each other{where} this turn", sides=sides, where=where)
        yield Breach("E9", message, tr("For a friendly, add --off-map."))
    return None


class _Prize(Struct):
    """Holds what a win brings on one tile."""

    tile: TileId
    winner: PlayerId
    losers: list[PlayerId]  # those who retreat
    takes: bool
    challengers: tuple[PlayerId, ...] = ()


def _prizes(state: State, battle: MapBattle, victor: PlayerId) -> Iterator[_Prize]:
    """Yield what the victor wins on each tile. Each is judged on the map that the one before has left."""
    if met := battle.meeting:
        enemies = [side for side in battle.sides if state.alliances.hostile(victor, side)]
        yield _Prize(met.tile, victor, enemies, may_take(state, victor, met.tile))
    for challenge in battle.challenges:
        attacker = challenge.ally or challenge.challenger  # a stand-in fights for the ally's land and armies
        sides = {
            challenge.challenger: (attacker, challenge.opponent),
            challenge.opponent: (challenge.opponent, attacker),
        }
        if (tile := challenge.tile) and victor in sides:
            winner, loser = sides[victor]
            takes = state.land.owner(tile) == loser and bool(state.armies.on_tile(tile, winner))
            yield _Prize(tile, winner, [loser], takes, (challenge.challenger,))


def conquer(state: State, order: Battle, fought: BattleFought, owed: OwedBattle | None) -> Decision:
    """Apply a result to the map: the winner takes each tile at stake, and the losers retreat."""
    saved = retreated = False
    if fought.battle and fought.outcome != "unplayed":
        battle = state.progress.battles[fought.battle]
        starts = battle.stood if battle.carried else state.progress.stood
        for prize in _prizes(state, battle, fought.winners[0]) if fought.winners else ():
            if prize.takes:
                saved |= yield from _take(state, order, prize, fought)
            beaten = [army for loser in prize.losers for army in state.armies.on_tile(prize.tile, loser)]
            retreated |= bool(beaten)
            yield from retreat(state, beaten, prize.winner, starts, order.retreat)
        if not fought.winners and settings(state).retreat == "back":
            yield from part(state, battle, starts)
    if order.save is not None and not saved:
        message = tr("--save {save} did nothing: no save is rolled in this battle (rule E12).", save=order.save)
        yield Caution(message)
    if order.retreat and not retreated:
        yield Caution(tr("--retreat did nothing: no army retreats from this battle (rule E12)."))


def _take(state: State, order: Battle, prize: _Prize, fought: BattleFought) -> Deciding[bool]:
    """Hand the tile to the winner unless it holds, and return whether it had a save."""
    tile, winner = prize.tile, prize.winner
    owner, building, rules = state.land.owner(tile), state.land.buildings.get(tile), settings(state)
    if not owner:
        yield from take_tile(state, tile, winner)
        return False
    dice, needed = read_dice(rules.save_dice), order.save
    if rules.save is None:
        holds, rolled = building == "capital", building in rules.saves
        needed = rules.saves.get(building or "", 0) if needed is None else needed
    else:
        scope = Scope(owner, winner, tile, battle=fought, challengers=prize.challengers)
        needed = ceil(evaluate(state, rules.save, scope)) if needed is None else needed
        holds = needed <= dice.results()[0]
        rolled = not holds and needed <= dice.best
        yield SaveReckoned(tile, max(-limits.NUMBER, min(needed, limits.NUMBER)), rolled)
    if rolled:
        walls = tr("the {building} on {tile}", building=term(building or ""), tile=tile)
        what = walls if rules.save is None else tile
        purpose = tr("{what}, which holds on {needed} or more", what=what, needed=needed)
        roll = yield from throw(RollCall(f"save:{tile}", dice, owner, purpose))
        holds = roll.total is not None and roll.total >= needed
    if holds:
        yield TileHeld(tile, owner, building) if building else LandHeld(tile, owner)
    else:
        yield from take_tile(state, tile, winner)
    return rolled or rules.save is not None
