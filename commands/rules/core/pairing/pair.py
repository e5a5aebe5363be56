"""Decide `pair`, by handing it to the way of pairing that it asks for."""

from commands.rules.core.pairing import knockout
from commands.rules.core.pairing.fixtures import by_hand, refuse_in_map_campaign
from commands.rules.core.pairing.round_robin import round_robin
from commands.rules.core.pairing.swiss import swiss
from commands.rules.engine.deciding import Breach, Decision
from ledger.errors import BadInput
from ledger.schema.core.orders import Pair
from ledger.words.language import tr
from projections.state.campaign import State


def pair(state: State, order: Pair) -> Decision:
    refuse_in_map_campaign(state)
    _check_options(order)
    if order.player and order.opponent:
        yield from by_hand(state, order, order.player, order.opponent)
    elif order.knockout is not None:
        yield from knockout.draw(state, order, order.knockout)
    else:
        if state.knockout.lasts:
            message = tr("The knockout is under way, so no other round is paired")
            yield Breach("P5", message, tr("`campaign pair PLAYER OPPONENT` still arranges a single game."))
        yield from round_robin(state, order) if order.round_robin else swiss(state, order)


def _check_options(order: Pair) -> None:
    """Refuse options that belong to different ways of pairing."""
    if order.player and not order.opponent:
        raise BadInput(tr("A fixture needs two players."), tr("Name both, or nobody to pair a whole round."))
    ways = {
        "PLAYER OPPONENT": bool(order.player),
        "--lots": order.lots,
        "--round-robin": order.round_robin,
        "--knockout": order.knockout is not None,
    }
    if len(asked := [way for way, given in ways.items() if given]) > 1:
        message = tr("{first} and {second} are different ways to pair.", first=asked[0], second=asked[1])
        raise BadInput(message, tr("Keep one of the two."))
    for option, given, way in (
        ("--turn", order.turn is not None, "PLAYER OPPONENT"),
        ("--tile", order.tile, "PLAYER OPPONENT"),
        ("--dice", order.dice, "--lots"),
        ("--twice", order.twice, "--round-robin"),
    ):
        if given and not ways[way]:
            message = tr("{option} goes only with `pair {way}`.", option=option, way=way)
            raise BadInput(message, tr("Leave out {option}.", option=option))
