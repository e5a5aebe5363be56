"""Finds the entries that concerned a tile or a player until a correction changed them."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from msgspec import Struct

from ledger.schema.core.events import Corrected
from ledger.schema.entries import Step
from ledger.schema.ids import Kind, TileId
from ledger.schema.land.events import TileChanged
from ledger.storage.marks import unmarked
from ledger.words.language import phrase, tr
from projections.state.land.identities import TileHistory
from projections.state.moments import Moment
from projections.views.chronicle import all_names, sentences, versions
from projections.views.telling import concerns, stop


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


def name_in_entries(moment: Moment, kind: Kind, subject: str) -> Callable[[int], str | None]:
    """Make a function that gives the subject's id in any entry. A region's changes when it is renamed (L6)."""
    if kind is not TileId:
        return lambda number: subject
    return partial(TileHistory(moment.history).name, moment.state().land.identities.of(subject))


def formerly(moment: Moment, kind: Kind, subject: str) -> list[Former]:
    history, found = moment.history, []
    revised = [number for number in moment.numbers() if number in history.revised_by]
    names = all_names(history) if revised else None
    called = name_in_entries(moment, kind, subject)
    for number in revised:
        name = called(number)
        for (_, old), (by, new) in pairwise(versions(history, number)):
            if old.struck or name not in concerns(old, kind):
                continue
            edits = [event for event in history.edits[by].events if isinstance(event, Corrected)]
            own = [edit for edit in edits if edit.target == number and edit.action != "add"]
            # A mere knock-on, such as a turn's income, is told only if the subject dropped out of it.
            dropped = new.struck or name not in concerns(new, kind)
            if names and (own or dropped or (_changes(old, name) and not _changes(new, name))):
                text = " ".join(sentences(unmarked(old), names))
                found.append(Former(number, by, text, (own or edits)[0].reason, new.struck))
    return found


def _changes(step: Step, tile: str | None) -> bool:
    return any(isinstance(event, TileChanged) and event.tile == tile for event in step.events)
