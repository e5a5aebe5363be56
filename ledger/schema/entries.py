"""Defines an entry of the log, and turns it into its stored bytes and back."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias, Union

import msgspec
from msgspec import Meta, Struct

from ledger.errors import Damaged, LedgerError, Unusable
from ledger.schema.core.events import EVENTS
from ledger.schema.core.orders import ORDERS, Correct
from ledger.schema.formats import FORMAT, Since
from ledger.schema.games import GAME_EVENTS, GAME_ORDERS
from ledger.schema.house import events as house_events
from ledger.schema.house import orders as house_orders
from ledger.schema.records import Event, Order, Withheld
from ledger.words.language import english

ALL_ORDERS: tuple[type[Order], ...] = (*ORDERS, *house_orders.ORDERS, *GAME_ORDERS)
ALL_EVENTS: tuple[type[Event], ...] = (*EVENTS, *house_events.EVENTS, *GAME_EVENTS)

if TYPE_CHECKING:
    AnyEvent: TypeAlias = Event
    AnyOrder: TypeAlias = Order
    Command: TypeAlias = str
else:
    AnyEvent = Union[*ALL_EVENTS]
    AnyOrder = Union[*ALL_ORDERS, Withheld]
    Command = Literal[*(each.__struct_config__.tag for each in (*ALL_ORDERS, Withheld))]

Day: TypeAlias = date
# What mending found wrong with an entry. "none" is for a referee's note that only reads like such a mark.
Damage: TypeAlias = Literal["doubtful", "nameless", "lost", "stranded", "none"]


class SheetRow(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The row that a result came from, so that a second import knows it."""

    sheet: str
    row: int
    sides: tuple[str, ...]
    result: str
    round: str | None = None
    date: Day | None = None
    teams: Annotated[tuple[int, ...], Since(2)] = ()
    tab: Annotated[str | None, Since(2)] = None
    nth: Annotated[int, Since(2)] = 1  # among different sheets of this name and tab
    file: Annotated[str | None, Since(2)] = None  # that continued the sheet under another name


class Sent(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The line of a chat that an entry came from, for a second import to know. It holds none of its text."""

    player: str
    verb: str
    digest: str  # of its words
    at: datetime | None = None  # to the minute, as some forms have no seconds
    nth: int = 1  # among lines that are alike in all of the above


class Step(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Holds one order and its events, as first recorded or as a correction left them."""

    number: int
    at: datetime
    order: AnyOrder
    events: tuple[AnyEvent, ...]
    note: str | None = None
    date: Day | None = None
    force: str | None = None
    source: SheetRow | None = None
    struck: bool = False
    sent: Annotated[tuple[Sent, ...], Since(2)] = ()
    damage: Annotated[Damage | None, Since(3)] = None

    @property
    def day(self) -> Day:
        """Return the day of play: the entry's own date, or else the day on which it was recorded."""
        return self.date or self.at.date()

    @property
    def standing_events(self) -> tuple[Event, ...]:
        """Return the events that still count, which is none if the entry is struck out."""
        return () if self.struck else self.events


class Entry(Step, kw_only=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)]  # the lowest version that can read it
    revisions: tuple[Step, ...] = ()
    salt: Annotated[str | None, Since(3)] = None  # so that no secret order can be guessed from a seal (E20)

    @property
    def is_late_result(self) -> bool:
        """Say whether this is a correction that only brings in what a sheet has since reported."""
        return isinstance(self.order, Correct) and self.source is not None


class _Command(Struct, gc=False):
    type: Command


class Outline(Struct, gc=False):
    """An entry, decoded only as far as it takes to find its place in history."""

    order: _Command
    events: msgspec.Raw
    format: Annotated[int, Meta(ge=1, le=FORMAT)]


class EntryEvents(Struct, gc=False):
    """Holds the part of an entry that a fold needs."""

    number: int
    events: tuple[Event, ...]
    struck: bool = False


class _Version(Struct):
    format: int = 0


_decode = msgspec.json.Decoder(Entry).decode
_decode_outline = msgspec.json.Decoder(Outline).decode
_decode_events = msgspec.json.Decoder(tuple[AnyEvent, ...]).decode
encode = msgspec.json.Encoder(enc_hook=english).encode  # a `Translatable` is stored in English


def now() -> datetime:
    """Return the local time with its offset, so that an entry's day is the table's day."""
    return datetime.now(UTC).astimezone().replace(microsecond=0)


def newer_release(version: int) -> Unusable:
    return Unusable(
        f"This ledger was written by a newer release, in format {version}; this one reads up to {FORMAT}.",
        "Upgrade campaign-ledger. The file is not damaged, and was not changed.",
    )


WAYS_BACK = (
    "Go back with `campaign restore BACKUP`, or save all that can be read with\n"
    "`campaign export mended.jsonl` and then `campaign restore mended.jsonl`."
)
ONLY_A_BACKUP = (
    "Nothing can be saved from this file, since the campaign's start is lost.\n"
    "Go back to a backup, or to a .jsonl made earlier: campaign restore BACKUP"
)


def damaged(problem: str) -> Damaged:
    return Damaged(f"The ledger is damaged: {problem}.", f"`campaign audit` lists every fault.\n{WAYS_BACK}")


def decode(body: bytes) -> Entry:
    try:
        return _decode(body)
    except (ValueError, RecursionError) as error:
        raise _unreadable(body, error) from None


def outlines(bodies: list[bytes]) -> list[Outline]:
    found: list[Outline] = []
    try:
        found.extend(map(_decode_outline, bodies))
    except (ValueError, RecursionError) as error:
        raise _unreadable(bodies[len(found)], error) from None
    return found


def facts_of(numbers: list[int], outlined: list[Outline]) -> Iterator[EntryEvents]:
    """Decode the entries one at a time, as a fold asks for them. `map` keeps the loop out of Python."""
    try:
        yield from map(
            EntryEvents, numbers, map(_decode_events, [outlined[each - 1].events for each in numbers])
        )
    except (ValueError, RecursionError) as error:
        raise damaged(f"an entry can't be read ({error})") from None


def _unreadable(body: bytes, error: Exception) -> LedgerError:
    try:
        version = msgspec.json.decode(body, type=_Version).format
    except (ValueError, RecursionError):
        version = 0
    return newer_release(version) if version > FORMAT else damaged(f"an entry can't be read ({error})")
