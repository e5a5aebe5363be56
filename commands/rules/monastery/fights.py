"""Opens and closes a fight (M7, M8)."""

from commands.rules.core import endings
from commands.rules.engine.deciding import Breach, Decision, ResultRecorded, exactly_one
from commands.rules.monastery.books import reward, settings
from ledger.boards.hexes import position, read_size
from ledger.errors import Refused
from ledger.schema.core.events import BattleFought, TieBroken
from ledger.schema.core.orders import Finish, Tiebreak
from ledger.schema.ids import PlayerId
from ledger.schema.monastery.events import FightEnded, FightStarted, MonasteryBesieged
from ledger.schema.monastery.orders import FightEnd, FightStart
from ledger.words.language import tr
from projections.state.campaign import State
from projections.views.monastery.sentences import fight_title

END_IT = "campaign fight end --winner PLAYER"


def open_fight(state: State) -> FightStarted:
    if not state.stage.fight:
        raise Refused(tr("No fight is open (rule M8)."), "campaign fight start PLAYER OPPONENT")
    return state.stage.fight


def abandon_fight(state: State) -> Decision:
    if state.stage.fight:
        yield FightEnded(abandoned=True)


def siege_result(besieged: PlayerId, fought: BattleFought) -> Decision:
    if fought.outcome != "unplayed":
        yield MonasteryBesieged(besieged, fell=fought.outcome == "won" and besieged not in fought.winners)


def finish(state: State, order: Finish) -> Decision:
    yield from abandon_fight(state)
    yield from endings.finish(state, order)


def tiebreak(state: State, order: Tiebreak) -> Decision:
    """Open the deciding battle on the stage, unless the order already names its winner (C8)."""
    yield from endings.check_tiebreak(state, order)
    if state.stage.fight and not order.winner:
        raise Refused(tr("A fight is already open (rule M8)."), END_IT)
    first = yield from endings.first_to_move(state, order)
    if order.winner:
        if state.stage.fight:
            yield FightEnded()
        yield TieBroken(order.winner)
        return
    tied, rules = state.calendar.tied, settings(state)
    qi = {player: state.players.level(player, "qi") + rules.deciding_qi for player in tied}
    yield FightStarted(tied, read_size(rules.stage), deciding=True, first=first, qi=qi)


def start_fight(state: State, order: FightStart) -> Decision:
    if order.player == order.opponent:
        message = tr("A player can't fight themselves (rule M8).")
        raise Refused(message, tr("For a fight against the game, name no opponent."))
    if state.stage.fight:
        title = fight_title(state.stage.fight, state.names)
        yield Breach("M8", tr("One fight is open at a time: {fight} goes on", fight=title), END_IT)
        yield from abandon_fight(state)
    sides = (order.player, order.opponent) if order.opponent else (order.player,)
    yield FightStarted(sides, read_size(settings(state).stage), besieged=sides[-1] if order.siege else None)


def end_fight(state: State, order: FightEnd) -> Decision:
    fight, stage = open_fight(state), state.stage
    exactly_one(tr("Add --winner PLAYER, --draw, or --lost to the game."), order.winner, order.draw, order.lost)
    choose = tr("The winner is {sides}.", sides=state.names.listing(fight.sides, "or"))
    if order.winner and order.winner not in fight.sides:
        message = tr("{winner} is not a side in this fight (rule M8).", winner=state.name(order.winner))
        raise Refused(message, choose)
    if order.lost and len(fight.sides) > 1:
        raise Refused(tr("Only a fight against the game can be lost to it (rule M8)."), choose)
    if fight.deciding and not order.winner:
        raise Refused(tr("The deciding battle can't be drawn (rule C8)."), choose)
    effects = [(token.by, token.effect) for token in stage.taken]
    for cell in sorted(stage.cells, key=position):
        token = stage.cells[cell]
        if token.turned and token.flipped_by and token.effect:
            effects.append((token.flipped_by, token.effect))
    yield FightEnded()
    if fight.deciding and order.winner:
        yield TieBroken(order.winner)
        return
    fought = BattleFought(
        fight.sides, "drawn" if order.draw else "won", (order.winner,) if order.winner else ()
    )
    yield fought
    if fight.besieged:
        yield from siege_result(fight.besieged, fought)
    for player, effect in effects:
        if not state.players[player].left:
            yield from reward(state, player, effect)
    yield ResultRecorded(fought)
