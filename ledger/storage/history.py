"""Works out from the raw entries the timeline that undos and corrections leave."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from re import Pattern

from msgspec import structs

from ledger.schema.core.events import Corrected, Redone, Undone
from ledger.schema.core.orders import DICE_ORDERS, HISTORY_ORDERS, Correct
from ledger.schema.entries import Entry, EntryEvents, Step, facts_of, outlines
from ledger.storage.log import Fault, Log

_STEERING = frozenset(each.__struct_config__.tag for each in (*HISTORY_ORDERS, *DICE_ORDERS))


class History:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.undoable: list[int] = []
        self.redoable: list[int] = []
        self.undone: set[int] = set()
        self.last_undo: dict[int, int] = {}  # the latest undo of each entry that has had one
        self.edits: dict[int, Entry] = {}  # undos, redos and corrections
        self.dice_steps: list[Entry] = []
        self.faults: list[Fault] = []
        self.timeline: list[int] = []  # the numbers of the orders, struck ones too, in the order of play
        self.revised: dict[int, Step] = {}
        self.revised_by: dict[int, list[int]] = {}
        self._orders: list[int] = []
        self._outlines = outlines(log.bodies)
        self._searched: dict[tuple[Pattern[bytes], int], int] = {}  # how many entries had no match
        taken = 0
        for number in [at for at, each in enumerate(self._outlines, 1) if each.order.type in _STEERING]:
            self._take_orders(range(taken + 1, number))
            self._take(number, log.entry(number))
            taken = number
        self._take_orders(range(taken + 1, len(log) + 1))
        self._arrange()

    def append(self, entry: Entry) -> None:
        self.log.append(entry)
        self._outlines += outlines(self.log.bodies[-1:])
        self._take(entry.number, entry)
        if isinstance(entry.order, Correct):
            self._revise(entry)
        elif entry.number in self.edits:
            self._arrange()
        else:
            self.timeline.append(entry.number)

    def step(self, number: int) -> Step:
        """Return an order as it stands now."""
        if revised := self.revised.get(number):
            return revised
        entry = self.log.entry(number)
        return structs.replace(entry, struck=True) if number in self.undone else entry

    def steps(self, start: int = 0, stop: int | None = None) -> Iterator[Step]:
        """Yield a stretch of the timeline, struck steps included."""
        return map(self.step, self.timeline[start:stop])

    def facts(self, start: int = 0, stop: int | None = None) -> Iterator[Step | EntryEvents]:
        """Yield a stretch of the timeline, decoded only as far as a fold needs."""
        special = self.undone | self.revised.keys()
        for is_special, run in groupby(self.timeline[start:stop], special.__contains__):
            numbers = list(run)
            yield from map(self.step, numbers) if is_special else facts_of(numbers, self._outlines)

    def places_of(self, *commands: str) -> list[int]:
        """Find where orders of these kinds are in the timeline, without decoding any."""

        def command(number: int) -> str:
            revised = self.revised.get(number)
            return revised.order.command if revised else self._outlines[number - 1].order.type

        return [place for place, number in enumerate(self.timeline) if command(number) in commands]

    def mentions(self, pattern: Pattern[bytes], since_format: int) -> bool:
        """Say whether a pattern is in the stored bytes of an entry that needs this format or a later one.

        A batch may ask after each entry that it appends, so the search goes on from where it last stopped.
        """
        search = pattern, since_format
        for place in range(self._searched.get(search, 0), len(self._outlines)):
            if self._outlines[place].format >= since_format and pattern.search(self.log.bodies[place]):
                self._searched[search] = place
                return True
        self._searched[search] = len(self._outlines)
        return False

    def corrections(self) -> Iterator[tuple[Entry, Corrected]]:
        """Yield every correction ever recorded, undone ones too."""
        for entry in self.edits.values():
            if entry.events and isinstance(entry.events[0], Corrected):
                yield entry, entry.events[0]

    def _take_orders(self, numbers: range) -> None:
        if numbers:
            self._orders += numbers
            self.undoable += numbers[1:] if numbers[0] == 1 else numbers
            self.redoable = []

    def _take(self, number: int, entry: Entry) -> None:
        if isinstance(entry.order, DICE_ORDERS):
            self._orders.append(number)
            self.dice_steps.append(entry)
            return
        if not isinstance(entry.order, HISTORY_ORDERS):
            self._take_orders(range(number, number + 1))
            return
        self.edits[number] = entry
        match entry.events:
            case (Undone(target=target), *_) if self.undoable[-1:] == [target]:
                self.redoable.append(self.undoable.pop())
                self.undone.add(target)
                self.last_undo[target] = number
            case (Redone(target=target), *_) if self.redoable[-1:] == [target]:
                self.undoable.append(self.redoable.pop())
                self.undone.discard(target)
            case (Corrected(target=target), *_) if 0 < target < number:
                self.undoable.append(number)
                self.redoable = []
            case _:
                self.faults.append(Fault(number, f"Entry {number} refers to an entry that it can't change."))

    def _arrange(self) -> None:
        self.revised, self.revised_by, self.timeline = {}, {}, self._orders.copy()
        for entry, _ in self.corrections():
            if entry.number not in self.undone:
                self._revise(entry)

    def _revise(self, entry: Entry) -> None:
        corrected = entry.events[0]
        if not isinstance(corrected, Corrected) or not 0 < corrected.target < entry.number:
            return
        for step in entry.revisions:
            self.revised[step.number] = step
            self.revised_by.setdefault(step.number, []).append(entry.number)
        with suppress(ValueError):  # only a forged entry names what isn't there
            if corrected.action == "add" and entry.number in self.revised:
                self.timeline.insert(self.timeline.index(corrected.target) + 1, entry.number)
            elif corrected.after:  # always to an earlier place
                place = self.timeline.index(corrected.after) + 1
                self.timeline.insert(place, self.timeline.pop(self.timeline.index(corrected.target)))
