"""Entries that concerned a tile or a player until a correction changed them."""

from itertools import pairwise

from msgspec import Struct

from ledger.schema.core.events import Corrected
from ledger.schema.entries import Step
from ledger.schema.ids import Kind
from ledger.schema.land.events import TileChanged
from ledger.storage.marks import unmarked
from ledger.words.language import phrase, tr
from projections.chronicle import all_names, sentences, versions
from projections.moments import Moment
from projections.telling import concerns, stop


class Former(Struct):
    entry: int
    by: int  # the correction
    text: str  # what the entry said until then
    reason: str
    struck: bool

    @property
    def sentence(self) -> str:
        did = phrase("It was corrected by entry {entry}, for this reason: {reason}")
        if self.struck:
            did = phrase("It was struck out by entry {entry}, for this reason: {reason}")
        once = tr('Entry {entry} once said: "{text}"', entry=self.entry, text=self.text)
        return f"{once} {tr(did, entry=self.by, reason=stop(self.reason))}"


def formerly(moment: Moment, kind: Kind, subject: str) -> list[Former]:
    history, found = moment.history, []
    revised = [number for number in moment.numbers() if number in history.revised_by]
    names = all_names(history) if revised else None
    for number in revised:
        for (_, old), (by, new) in pairwise(versions(history, number)):
            if old.struck or subject not in concerns(old, kind):
                continue
            edits = [event for event in history.edits[by].events if isinstance(event, Corrected)]
            own = [edit for edit in edits if edit.target == number and edit.action != "add"]
            # A mere knock-on, such as a turn's income, is told only if the subject dropped out of it.
            dropped = new.struck or subject not in concerns(new, kind)
            if names and (own or dropped or (_changes(old, subject) and not _changes(new, subject))):
                text = " ".join(sentences(unmarked(old), names))
                found.append(Former(number, by, text, (own or edits)[0].reason, new.struck))
    return found


def _changes(step: Step, tile: str) -> bool:
    return any(isinstance(event, TileChanged) and event.tile == tile for event in step.events)
