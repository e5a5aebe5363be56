"""Field types that say what a string stands for.

One pass over them turns names into ids, prints an order as a line, or finds whom an entry concerns.
A player's id is the number of the entry that joined them. An army's is `ENTRY.POSITION`. A disciple's
is its entry's number, or `PLAYER:ACHIEVEMENT`. Tiles go by name.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Annotated, Any, TypeVar, get_args, get_origin

from msgspec import Struct, structs

Player = Annotated[str, "player"]
PlayerOrNone = Annotated[str, "player or none"]
Tile = Annotated[str, "tile"]
TileOrNone = Annotated[str, "tile or none"]
Army = Annotated[str, "army"]
Disciple = Annotated[str, "disciple"]
Name = Annotated[str, "name"]
Text = Annotated[str, "text"]

NONE = "none"

S = TypeVar("S", bound=Struct)


def _kind(annotation: Any) -> str | None:
    if get_origin(annotation) is Annotated and isinstance(kind := get_args(annotation)[1], str):
        return kind
    return next(filter(None, map(_kind, get_args(annotation))), None)


@cache
def kinds(cls: type) -> dict[str, str]:
    annotations = ((field.name, _kind(field.type)) for field in structs.fields(cls))
    return {name: kind for name, kind in annotations if kind}


def references(record: Struct) -> Iterator[tuple[str, str]]:
    """Each player, tile, army and disciple that an order or event names, with its kind."""
    for field, kind in kinds(record.__class__).items():
        value = getattr(record, field)
        if value is not None and kind not in ("name", "text"):
            for each in (value,) if isinstance(value, str) else value:
                if each != NONE:
                    yield kind.removesuffix(" or none"), each


def translated(record: S, translate: Callable[[str, str], str]) -> S:
    """A copy with `translate(kind, value)` in place of every marked value, in the order of its fields."""
    changes: dict[str, Any] = {}
    for field, kind in kinds(record.__class__).items():
        value = getattr(record, field)
        if isinstance(value, tuple):
            changes[field] = tuple(translate(kind, each) for each in value)
        elif value is not None:
            nothing = kind.endswith(" or none") and value.strip().lower() == NONE
            changes[field] = NONE if nothing else translate(kind.removesuffix(" or none"), value)
    return structs.replace(record, **changes)


def grouped(players: Sequence[str], sizes: Sequence[int]) -> list[tuple[str, ...]]:
    """A battle's players, side by side. With no sizes, each is a side."""
    rest = iter(players)
    return [tuple(islice(rest, size)) for size in sizes] if sizes else [(player,) for player in players]
