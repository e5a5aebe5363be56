"""Keeps handles out of all that is meant for players, since a handle may be a phone number.

Pages, reports, posts and tables are made from the history that `without_handles` returns. Only typed text
is changed in it, so no renderer has to know of handles, and the ledger's own sentences and numbers stay whole.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar

from msgspec import Struct, json, structs

from ledger.schema.core.events import (
    GroupChanged,
    HandleChanged,
    Joined,
    Renamed,
    RulesChanged,
    Started,
    TeamChanged,
)
from ledger.schema.core.orders import Handle, Join
from ledger.schema.entries import Step
from ledger.schema.house.events import UnitRenamed
from ledger.schema.ids import NONE, PlayerId, Text, fields_of
from ledger.schema.records import Arrival, Order
from ledger.storage import marks
from ledger.storage.history import History
from ledger.storage.log import EditedLog
from ledger.words.language import CATALOGUES
from ledger.words.mentions import Mentions
from ledger.words.text import key
from projections.views.chronicle import all_names

AnyStep = TypeVar("AnyStep", bound=Step)
Record = TypeVar("Record", bound=Struct)

HIDDEN = "…"
# The fields of steps, orders and events that hold free text. An order's may also have the type `Text`.
_FREE_TEXT = frozenset({"note", "force", "reason", "text", "when", "purpose", "phrase", "message", "card"})


def _has_handles(history: History) -> bool:
    return any(b"handle" in body for body in history.log.bodies)


def handle_hider(history: History) -> Callable[[str], str]:
    """Make a function that puts its player's name in place of each handle in a text."""
    if not _has_handles(history):
        return str
    steps = [step for entry in history.log for step in (entry, *entry.revisions)]
    mentions = Mentions(_stand_ins(history, steps), _public_words(steps))
    # The same few texts, such as the purposes of rolls, come again and again.
    return cache(mentions.replace)


def without_handles(history: History) -> History:
    """Return a copy in which every handle that was ever given is hidden. It must never be saved."""
    if not _has_handles(history):
        return history
    log, hide = history.log, handle_hider(history)
    shown = EditedLog(log)
    for number, entry in enumerate(log, 1):
        if (edited := _edited_step(entry, hide)) != entry or entry.revisions:
            revisions = tuple(_edited_step(step, hide) for step in entry.revisions)
            shown.edit(structs.replace(edited, revisions=revisions))
        else:
            shown.decoded[number] = entry
    return History(shown)


def _stand_ins(history: History, steps: Iterable[Step]) -> list[tuple[str, str]]:
    """List each handle with its player's name. An order that a correction struck out may have no events."""
    names, given = all_names(history), []
    for step in steps:
        given += [(each.handle, each.player) for each in step.events if isinstance(each, HandleChanged)]
        if isinstance(step.order, Handle):
            given.append((step.order.handle, step.order.player))
        elif isinstance(step.order, Join):
            given.append((step.order.handle, PlayerId(str(step.number))))
    return [
        (handle, names.players.get(player, HIDDEN)) for handle, player in given if handle and _is_one(handle)
    ]


def _is_one(handle: str) -> bool:
    """Say whether this is a handle, and not the word that takes one away."""
    return key(handle) != NONE


def _public_words(steps: Iterable[Step]) -> Iterator[str]:
    """Yield the words that a report may show anyway: the ledger's own phrases, and the names, rules and map."""
    yield from (path.read_text(encoding="utf-8") for path in CATALOGUES.glob("*.po"))
    for step in steps:
        for event in step.events:
            if isinstance(event, Started):
                yield from (event.name, json.encode(event.rules).decode(), json.encode(event.board).decode())
            elif isinstance(event, RulesChanged):
                yield json.encode(event.rules).decode()
            elif isinstance(event, Joined | Renamed | UnitRenamed):
                yield event.name
            elif isinstance(event, TeamChanged):
                yield event.team or ""
            elif isinstance(event, GroupChanged):
                yield event.group or ""
            elif isinstance(event, Arrival):
                yield event.label.name or ""


def _edited_step(step: AnyStep, hide: Callable[[str], str]) -> AnyStep:
    if marks.is_stranded(step):
        hide = _hiding_the_line(hide)
    events = tuple([_edited(event, hide) for event in step.events])
    return structs.replace(_edited(step, hide), order=_edited(step.order, hide), events=events)


def _hiding_the_line(hide: Callable[[str], str]) -> Callable[[str], str]:
    """Hide all of a line that mending set aside, if it may give a handle. No event tells which that is."""
    return lambda text: marks.WORDS["stranded"].format(line=HIDDEN) if "handle" in text else hide(text)


def _edited(record: Record, hide: Callable[[str], str]) -> Record:
    for field in _fields_to_edit(record.__class__):
        if isinstance(value := getattr(record, field), str):
            text = HIDDEN if field == "handle" and _is_one(value) else hide(value)
            record = record if text == value else structs.replace(record, **{field: text})
    return record


@cache
def _fields_to_edit(record: type[Struct]) -> list[str]:
    typed = fields_of(record, Text) if issubclass(record, Order) else []
    return [field for field in record.__struct_fields__ if field in (*_FREE_TEXT, *typed, "handle")]
