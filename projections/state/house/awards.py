"""Finds who holds each award (H2)."""

from msgspec import Struct

from ledger.schema.ids import PlayerId
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator, as_number
from projections.state.house.scope import Scope
from projections.state.numbers import Number


class Award(Struct):
    name: str
    players: list[PlayerId]
    value: Number


def awards(state: State) -> list[Award]:
    """List the awards that somebody holds, which takes a value above 0."""
    evaluator, won = Evaluator(state), []
    for name, formula in state.rules.awards.items():
        values = {player: evaluator.value(formula, Scope(player)) for player in state.players.active()}
        if (best := max(values.values(), default=0)) > 0:
            won.append(
                Award(name, [player for player, value in values.items() if value == best], as_number(best))
            )
    return won
