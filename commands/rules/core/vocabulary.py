"""The tracks, tables and figures that an order names, in whatever language they were typed."""

from collections.abc import Sequence

from msgspec import structs

from ledger.boards.dice import is_dice
from ledger.errors import BadInput
from ledger.schema.core.orders import Battle, Gain, Lose, Roll, SetTracks, Spend
from ledger.schema.records import Order
from ledger.words.language import tr
from ledger.words.text import stored_term
from projections.state.campaign import State


def with_terms(state: State, order: Order, purses: Sequence[str]) -> Order:
    """The order under the rules' own names, so that what is stored needs no catalogue."""
    rules = state.rules

    def track(word: str) -> str:
        return stored_term(word, [*rules.tracks, *purses, *rules.units.tracks])

    match order:
        case Gain() | Lose():
            return structs.replace(order, amounts=tuple((count, track(word)) for count, word in order.amounts))
        case SetTracks():
            return structs.replace(order, levels={track(word): level for word, level in order.levels.items()})
        case Spend():
            return structs.replace(order, resource=track(order.resource))
        case Roll() if not is_dice(order.what):
            return structs.replace(order, what=stored_term(order.what, rules.tables))
        case Battle() if order.figures:
            figures = {stored_term(word, rules.figures): text for word, text in order.figures.items()}
            if len(figures) < len(order.figures):
                raise BadInput(tr("A figure is given twice (rule H7)."), tr("Keep one of the two."))
            return structs.replace(order, figures=figures)
    return order
