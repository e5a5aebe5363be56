"""Keeps secret orders from every reader until movement closes (E20).

`Campaign`, a recording's receipt and the API hand out only the history that `veiled` returns. The orders are
not in it, so no view has to know of them, and none can give one away.
"""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import TypeVar

from msgspec import structs

from ledger.schema.core.events import Corrected, Ended, Noted, Ruled
from ledger.schema.entries import Entry, Sent, Step
from ledger.schema.records import Event, Reveal, Secret, Withheld
from ledger.storage import marks
from ledger.storage.history import History
from ledger.storage.log import EditedLog
from projections.views.core.sentences import AFTER_AN_UNDONE_CLOSE, SECRET_FOR_NOW

AnyStep = TypeVar("AnyStep", bound=Step)

# This finds the setting or a secret event in stored bytes, so that other campaigns decode nothing.
_MENTIONS_SECRETS = re.compile(rb'"secret(?:":true|_order)')


def has_secret(events: Iterable[Event]) -> bool:
    return any(isinstance(event, Secret) for event in events)


def reveals(events: Iterable[Event]) -> bool:
    return any(isinstance(event, Reveal) for event in events)


def _ends_secrecy(step: Step) -> bool:
    return any(isinstance(event, Reveal | Ended) for event in step.standing_events)


def secret_entries(history: History) -> set[int]:
    """Find the entries that may not be told yet: the secret orders since the last close that stands.

    A close that was taken back is secret again, and so is all that was taken back with it.
    """
    if not history.mentions(_MENTIONS_SECRETS, since_format=3):
        return set()
    latest = [*takewhile(lambda step: not _ends_secrecy(step), map(history.step, reversed(history.timeline)))]
    last_close = max(history.timeline[: len(history.timeline) - len(latest)][-1:], default=0)
    recent = {step.number for step in latest} | {each for each in history.undone if each > last_close}
    versions: list[Step] = [history.log.entry(number) for number in recent]
    versions += [step for edit in history.edits.values() for step in edit.revisions if step.number in recent]
    found = {step.number for step in versions if has_secret(step.events) or marks.is_stranded(step)}
    fallen = recent - {step.number for step in latest if not step.struck}
    for close in {step.number for step in versions if reveals(step.events)}:
        taken_back = max([history.last_undo.get(close, 0), *history.revised_by.get(close, ())])
        found |= {close, *(number for number in fallen if close < number < taken_back)}
    return found


def veiled(history: History) -> History:
    """Return a copy without the secret orders, or the history itself if it has none. It must never be saved."""
    if not (secret := secret_entries(history)):
        return history

    def shown(step: AnyStep) -> AnyStep:
        is_public_now = not (step.struck or has_secret(step.events)) and step == history.revised.get(
            step.number
        )
        return veiled_step(step) if step.number in secret and not is_public_now else step

    log = EditedLog(history.log)
    for number in secret - history.edits.keys():
        entry = history.log.entry(number)
        hidden = shown(entry)
        log.edit(marks.marked(hidden, entry.damage, "…") if entry.damage in marks.WORDS else hidden)
    for edit in history.edits.values():
        if not secret.isdisjoint(step.number for step in edit.revisions):
            log.edit(
                structs.replace(_veiled_correction(edit, secret), revisions=(*map(shown, edit.revisions),))
            )
    return History(log)


def veiled_step(step: AnyStep) -> AnyStep:
    """Leave of a step only which armies have an order, and that there was a ruling.

    Its note and the ruling's reason go too, since whoever typed them may have named the order.
    """
    events: list[Event] = [Noted(AFTER_AN_UNDONE_CLOSE)]
    if has_secret(step.events):
        events = [event for event in step.events if not isinstance(event, Secret | Ruled)]
    step = structs.replace(
        step,
        order=Withheld(),
        events=tuple(events),
        note=None,
        force=step.force and SECRET_FOR_NOW,
        sent=tuple(Sent(each.player, "", "", each.at) for each in step.sent),
    )
    return structs.replace(step, salt=None) if isinstance(step, Entry) else step


def _veiled_correction(entry: Entry, secret: set[int]) -> Entry:
    """Hide the reason and the note of a correction that replaces, adds or strikes out a secret order."""
    entry = structs.replace(entry, salt=None)
    if entry.revisions[0].number not in secret:
        return entry
    edits = (each for each in entry.events if isinstance(each, Corrected))
    events = tuple(structs.replace(each, reason=SECRET_FOR_NOW) for each in edits)
    return structs.replace(entry, events=events, note=None, force=entry.force and SECRET_FOR_NOW)
