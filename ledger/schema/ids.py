"""Defines ids, and the kinds of text that an order holds.

A field's type says what its string stands for. So one pass turns names into ids, prints an order as a line, or
finds whom an entry concerns. Until an order is recorded, its id fields hold what the referee typed.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Annotated, Any, NewType, TypeVar, get_args, get_origin

from msgspec import Struct, structs

PlayerId = NewType("PlayerId", str)  # the number of the entry that joined them
BattleId = NewType("BattleId", str)  # the number of the entry that arranged it
ArmyId = NewType("ArmyId", str)  # ENTRY.POSITION
DiscipleId = NewType("DiscipleId", str)  # its entry's number, or PLAYER:ACHIEVEMENT
UnitId = NewType("UnitId", str)  # the number of the entry that added it
TileId = NewType("TileId", str)  # its name on the map at the time, which `change-map` can change

NONE = "none"
PlayerOrNone = Annotated[PlayerId, NONE]
TileOrNone = Annotated[TileId, NONE]
Name = Annotated[str, "name"]
Text = Annotated[str, "text"]

Kind = object  # a type of id, or Name, or Text
S = TypeVar("S", bound=Struct)
Id = TypeVar("Id", bound=str)


def _kind(annotation: Any) -> tuple[Kind, bool] | None:
    """Find the kind of id or text in a field's type, and whether the word "none" may stand for nobody."""
    if isinstance(annotation, NewType) or annotation in (Name, Text):
        return annotation, False
    if get_origin(annotation) is Annotated and get_args(annotation)[1] == NONE:
        return get_args(annotation)[0], True
    return (
        None if get_origin(annotation) is dict else next(filter(None, map(_kind, get_args(annotation))), None)
    )


@cache
def _kinds(record: type) -> list[tuple[str, Kind, bool]]:
    return [(field.name, *kind) for field in structs.fields(record) if (kind := _kind(field.type))]


def references(record: Struct) -> Iterator[tuple[Kind, str]]:
    """Yield each id that an order or event holds, with its type."""
    for field, kind, _ in _kinds(record.__class__):
        value = getattr(record, field)
        if value and isinstance(kind, NewType):
            for each in (value,) if isinstance(value, str) else value:
                if each != NONE:
                    yield kind, each


@cache
def fields_of(record: type, kind: Kind) -> list[str]:
    """List the fields in which a type of order or event holds this kind of id or text."""
    return [field for field, found, _ in _kinds(record) if found == kind]


def ids_in(records: Sequence[Struct], kind: Kind) -> set[str]:
    """Collect the ids of one type that these orders or events hold."""
    ids: set[str] = set()
    for record in records:
        for field in fields_of(record.__class__, kind):
            if value := getattr(record, field):
                ids.update((value,) if isinstance(value, str) else value)
    ids.discard(NONE)
    return ids


def translated(record: S, translate: Callable[[Kind, str], str]) -> S:
    """Copy a record, with `translate(kind, value)` in place of every id and text, field by field."""

    def one(kind: Kind, value: str, may_be_none: bool) -> str:
        return NONE if may_be_none and value.strip().lower() == NONE else translate(kind, value)

    changes: dict[str, Any] = {}
    for field, kind, may_be_none in _kinds(record.__class__):
        value = getattr(record, field)
        if isinstance(value, tuple):
            changes[field] = tuple(one(kind, each, may_be_none) for each in value)
        elif value is not None:
            changes[field] = one(kind, value, may_be_none)
    return structs.replace(record, **changes)


def with_tiles_renamed(record: S, names: Mapping[TileId, TileId]) -> S:
    """Copy a record, with the new name of each renamed tile in place of its old one."""
    return translated(record, lambda kind, value: names.get(TileId(value), value) if kind is TileId else value)


def grouped(players: Sequence[Id], sizes: Sequence[int]) -> list[tuple[Id, ...]]:
    """Group a battle's players into sides of these sizes. With no sizes, each player is a side."""
    rest = iter(players)
    return [tuple(islice(rest, size)) for size in sizes] if sizes else [(player,) for player in players]
