"""Works out which format an entry needs, from the format that brought each type, field and value.

Whatever says nothing is of format 1. A newer type sets `since`, and a newer field is marked `Since`.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from msgspec import NODEFAULT, Struct, structs

FORMAT = 3  # the highest that this release reads and writes


class Since(Struct, frozen=True):
    """Marks a field as brought by a format, or in an older field only some `values`, or all `beyond` some."""

    format: int
    values: tuple[str, ...] = ()
    beyond: tuple[str, ...] = ()

    def applies(self, held: object, default: object) -> bool:
        return held in self.values if self.values else held != default and held not in self.beyond


class Field(Struct, frozen=True):
    name: str
    default: Any
    marks: tuple[Since, ...]
    nests: bool  # it holds other structs


def marks_of(annotation: Any) -> tuple[Since, ...]:
    found = get_args(annotation)[1:] if get_origin(annotation) is Annotated else ()
    return tuple(each for each in found if isinstance(each, Since))


def structs_in(annotation: Any) -> Iterator[type[Struct]]:
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        yield annotation
    for each in get_args(annotation):
        yield from structs_in(each)


@cache
def watched_fields(kind: type[Struct]) -> list[Field]:
    """List the fields that could raise a record's format."""
    fields = (
        Field(
            each.name,
            each.default if each.default_factory is NODEFAULT else each.default_factory(),
            marks_of(each.type),
            any(structs_in(each.type)),
        )
        for each in structs.fields(kind)
    )
    return [each for each in fields if each.marks or each.nests]


def format_of(value: object) -> int:
    """Find the lowest format that can read a value."""
    if isinstance(value, dict | tuple):
        return max(map(format_of, value.values() if isinstance(value, dict) else value), default=1)
    if not isinstance(value, Struct):
        return 1
    needed: int = getattr(value, "since", 1)
    for field in watched_fields(type(value)):
        held = getattr(value, field.name)
        for mark in field.marks:
            if mark.applies(held, field.default):
                needed = max(needed, mark.format)
        if field.nests:
            needed = max(needed, format_of(held))
    return needed
