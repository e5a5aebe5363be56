"""Lets a fold say which events it takes, and copies folds."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct

from ledger.schema.records import Event

Method = TypeVar("Method", bound=Callable[..., None])
Handler = Callable[[Any], None]


def on(*events: type[Event]) -> Callable[[Method], Method]:
    """Mark a method of a fold as the handler of these events."""

    def mark(method: Method) -> Method:
        vars(method)["events"] = events
        return method

    return mark


@cache
def _marked(fold: type) -> list[tuple[type[Event], str]]:
    return [(event, name) for name, method in vars(fold).items() for event in getattr(method, "events", ())]


def handlers(fold: Struct) -> Iterator[tuple[type[Event], Handler]]:
    return ((event, getattr(fold, name)) for event, name in _marked(fold.__class__))


def _changes(value: object) -> bool:
    """Say whether a fold could change this value in place. Events and frozen structs are shared instead."""
    if isinstance(value, Struct):
        return not (isinstance(value, Event) or value.__struct_config__.frozen)
    return isinstance(value, dict | list | set)


def _copied(value: Any) -> Any:
    if not _changes(value):
        return value
    if isinstance(value, Struct):
        return type(value)(*(_copied(getattr(value, field)) for field in value.__struct_fields__))
    # A fold's collection holds one type, so its first item speaks for all.
    if isinstance(value, dict) and _changes(next(iter(value.values()), None)):
        return {key: _copied(each) for key, each in value.items()}
    return (
        list(map(_copied, value)) if isinstance(value, list) and value and _changes(value[0]) else value.copy()
    )


def overwrite(fold: Struct, source: Struct) -> None:
    """Copy `source` into a fold in place, since handlers are bound to the fold."""
    for field in fold.__struct_fields__:
        setattr(fold, field, _copied(getattr(source, field)))
