"""How a fold says which events it takes."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

from ledger.schema.records import Event

Method = TypeVar("Method", bound=Callable[..., None])
Handler = Callable[[Any], None]

_EVENTS: dict[Callable[..., None], tuple[type[Event], ...]] = {}


def on(*events: type[Event]) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        _EVENTS[method] = events
        return method

    return mark


@cache
def _marked(cls: type) -> list[tuple[type[Event], str]]:
    methods = ((name, value) for name, value in vars(cls).items() if callable(value))
    return [(event, name) for name, method in methods for event in _EVENTS.get(method, ())]


def handlers(fold: object) -> Iterator[tuple[type[Event], Handler]]:
    kind: type = type(fold)
    for event, name in _marked(kind):
        yield event, getattr(fold, name)
