"""Who tells which event. An event that nobody tells is only bookkeeping."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, TypeVar

from ledger.schema.records import Event
from projections.core.names import Names

E = TypeVar("E", bound=Event)
Teller = Callable[[E, Names], str]
RunTeller = Callable[[list[E], Names], str]

_TELLERS: dict[type[Event], tuple[RunTeller[Any], Callable[[Any], object]]] = {}


def tells(kind: type[E]) -> Callable[[Teller[E]], Teller[E]]:
    def register(teller: Teller[E]) -> Teller[E]:
        _TELLERS[kind] = (lambda run, names: teller(run[0], names)), id
        return teller

    return register


def tells_run(kind: type[E], alike: Callable[[E], object]) -> Callable[[RunTeller[E]], RunTeller[E]]:
    """One sentence for neighbouring events that are `alike`, such as the tiles of a new empire."""

    def register(teller: RunTeller[E]) -> RunTeller[E]:
        _TELLERS[kind] = teller, alike
        return teller

    return register


def tell(events: Iterable[Event], names: Names) -> list[str]:
    narrated = (event for event in events if type(event) in _TELLERS)
    runs = groupby(narrated, lambda event: (type(event), _TELLERS[type(event)][1](event)))
    return [sentence for (kind, _), run in runs if (sentence := _TELLERS[kind][0](list(run), names))]


def stop(text: str) -> str:
    """A referee's words as a sentence."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
