"""Defines the bases of all that is stored: orders, events and sections of settings."""

from copy import copy
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta, Struct, field, structs

from ledger import limits
from ledger.schema.formats import Since, watched_fields
from ledger.schema.ids import Kind


class Order(Struct, tag_field="type", omit_defaults=True, forbid_unknown_fields=True, gc=False):
    positional: ClassVar[int] = 0  # how many of the first fields are arguments; the rest are options

    @property
    def command(self) -> str:
        return str(self.__struct_config__.tag)


class Withheld(Order, tag="(secret)"):
    """Stands in for a secret order in what readers are shown (E20). It is never stored."""

    since = 3


class Label(Struct, frozen=True, gc=False):
    """Holds what players call a thing that has an id: its number among its owner's, and any name."""

    kind: Kind
    id: str
    number: int
    name: str | None = None


class Event(Struct, tag_field="type", omit_defaults=True, forbid_unknown_fields=True, gc=False, kw_only=True):
    by_rule: Annotated[str | None, Since(2)] = None  # the house rule that caused it, such as triggers.spoils


class Arrival(Event):
    """An event that brings a numbered piece into play."""

    @property
    def label(self) -> Label:
        raise NotImplementedError


class Secret(Event):
    """An event that no reader is shown until a `Reveal` follows it, or play ends (E20)."""


class Reveal(Event):
    """An event after which every earlier `Secret` is told."""


Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
SignedCount = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Points = SignedCount | Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Formula = str  # H1
Value = TypeVar("Value")


def written(default: Value) -> Value:
    """Make a default that is stored all the same: msgspec never omits what such a factory made."""
    return field(default_factory=lambda: copy(default))


class Section(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    def __post_init__(self) -> None:
        # msgspec omits only the default itself, not a value that equals it.
        for each in watched_fields(type(self)):
            if each.marks and each.default and getattr(self, each.name) == each.default:
                structs.force_setattr(self, each.name, each.default)
