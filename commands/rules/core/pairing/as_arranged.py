"""Store with an order the games that it arranged, so that a correction pairs nobody anew."""

from collections.abc import Callable, Sequence
from itertools import chain

from msgspec import structs

from commands.rules.engine.deciding import Amended, Deciding
from ledger.errors import BadInput
from ledger.schema.core.orders import Pair
from ledger.schema.ids import NONE, PlayerId, grouped
from ledger.words.language import tr
from projections.state.campaign import State

Lineup = tuple[PlayerId, ...]  # a Swiss game or bye, a round robin's group, or a knockout's seeds


def as_arranged(state: State, order: Pair, work_out: Callable[[], Sequence[Lineup]]) -> Deciding[list[Lineup]]:
    """Work out a new order's lineups, or give an old one its own again, with NONE for whoever is gone."""
    if order.arranged:
        _check(order)
        active = set(state.players.active())
        players = [each if each in active else PlayerId(NONE) for each in order.arranged]
        lineups = grouped(players, order.sizes)
    else:
        lineups = list(work_out())
    yield Amended(structs.replace(order, arranged=tuple(chain(*lineups)), sizes=tuple(map(len, lineups))))
    return lineups


def _check(order: Pair) -> None:
    """Refuse an exported line whose lineups have been edited into nonsense."""
    named = [each for each in order.arranged if each != NONE]
    largest = 2 if order.is_swiss else len(order.arranged)
    fits = sum(order.sizes) == len(order.arranged) and all(0 < size <= largest for size in order.sizes)
    if not fits or len(set(named)) < len(named) or (order.knockout and order.sizes != (order.knockout,)):
        message = tr("--arranged and --sizes don't describe the games of this line.")
        raise BadInput(message, tr("Leave both out, to pair afresh."))
