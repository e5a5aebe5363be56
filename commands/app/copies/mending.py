"""Makes a log that works from all that can be read of a damaged ledger.

Entries keep their numbers, because ids are made of them. So a note stands in each gap.
"""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import structs

from ledger.errors import Damaged, Unusable
from ledger.schema.core.events import Joined
from ledger.schema.core.orders import Join, New, Note
from ledger.schema.entries import Entry, decode, encode
from ledger.schema.ids import PlayerId, TileId, references
from ledger.storage.history import History
from ledger.storage.log import GENESIS, Log, link
from ledger.storage.marks import marked
from ledger.storage.store import Salvage
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.views.core.lines import bare_line

_WIDEST_GAP = 10_000  # a number further off than this is itself damage


def mended(salvage: Salvage) -> Log:
    """Return the mended log, which is empty if the campaign's start can't be read."""
    intact, entries = salvage.log, _readable(salvage)
    if 1 not in entries or not isinstance(entries[1].order, New):
        return Log()
    _fill_gaps(entries)
    names = Names()
    for event in (event for entry in entries.values() for event in entry.events if isinstance(event, Joined)):
        names.learn(event)
    set_aside: set[int] = set()
    while True:
        log = Log()
        log.bodies = intact.bodies + [encode(entries[at + 1]) for at in range(len(intact), len(entries))]
        stranded = {number for number in _stranded(History(log)) if number > len(intact)} - set_aside
        if not stranded:
            log = log.up_to(len(log))  # which works out the chain
            log.damage, log.inbox = intact.damage, intact.inbox
            return log
        set_aside |= stranded
        for number in stranded:
            line = bare_line(entries[number], names)[:500]
            entries[number] = marked(entries[number], "stranded", line)


def _readable(salvage: Salvage) -> dict[int, Entry]:
    entries: dict[int, Entry] = {}
    expected, previous = 1, GENESIS
    for number, body, stored in salvage.rows:
        sound = number > expected or link(previous, body) == stored  # after a gap, nothing can check it
        expected, previous = number + 1, stored
        try:
            entry = decode(body)
        except Unusable as error:
            if sound and not isinstance(error, Damaged):
                raise
            continue
        in_place = entry.number == number <= len(salvage.rows) + _WIDEST_GAP
        if sound and in_place:
            entries[number] = entry
        elif in_place or 0 < entry.number <= len(salvage.rows):
            entries.setdefault(entry.number, marked(entry, "doubtful"))
    last = len(salvage.rows)
    if entries and not salvage.cut_short and salvage.rows[-1][0] == last:
        entries.setdefault(last, _lost(last, entries[max(entries)]))
    return entries


def _fill_gaps(entries: dict[int, Entry]) -> None:
    """Put a note in each gap. A player whose joining was lost gets a stand-in name, to keep their games."""
    events = [event for entry in entries.values() for event in entry.events]
    players = {value for event in events for kind, value in references(event) if kind is PlayerId}
    tracks = next((event.tracks for event in events if isinstance(event, Joined)), {})
    for number in range(2, max(entries)):
        if number in entries:
            continue
        entries[number] = lost = _lost(number, entries[number - 1])
        if str(number) in players:
            name = f"Player {number}"
            joined = Joined(PlayerId(str(number)), name, tracks)
            entries[number] = marked(structs.replace(lost, order=Join(name), events=(joined,)), "nameless")


def _lost(number: int, before: Entry) -> Entry:
    return marked(structs.replace(before, number=number), "lost")


def _stranded(history: History) -> Iterator[int]:
    """Find the entries that refer to something that is no longer there."""
    yield from (fault.entry for fault in history.faults if fault.entry)
    state, notes = State(), set()
    for step in history.steps():
        ids = (each for event in step.standing_events for each in references(event))
        origins = {value.partition(".")[0] for kind, value in ids if kind is not TileId}
        if isinstance(step.order, Note):
            notes.add(str(step.number))
        with suppress(Damaged):
            if not origins & notes:
                state.fold([step])
                continue
        yield history.revised_by.get(step.number, [step.number])[-1]
