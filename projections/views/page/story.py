"""Tells the story for the page: each entry with what it once said, and with links to its corrections."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from msgspec import Struct, structs

from ledger.schema.core.events import Corrected
from ledger.schema.entries import Step
from ledger.schema.ids import TileId
from ledger.storage.marks import unmarked
from projections.state.core.names import Names
from projections.state.moments import Moment
from projections.views.chronicle import all_names, journal, sentences, versions
from projections.views.disputes.why import Former
from projections.views.reports.model import Report, StoryLine
from projections.views.telling import NarratedEntry, concerns

_LONG = 400  # characters, a third of a phone's screen: a longer entry gets a paragraph for each sentence


class Told(Struct):
    narrated: NarratedEntry
    paragraphs: list[str]
    tiles: list[str]
    once: list[str] = []  # the tiles that it no longer touches
    formerly: list[Former] = []
    by: int | None = None  # the entry that its mark speaks of
    acts_on: list[int] = []


class PageStory:
    def __init__(self, report: Report, moment: Moment) -> None:
        self.history = history = moment.history
        entries = (line.narrated for chapter in report.chapters for line in chapter.lines)
        edits = (each for each in entries if each.number in history.edits and not each.undone)
        self._undoers = {each.target: each.number for each in edits}
        self.chapters = [[*map(self._told, chapter.lines)] for chapter in report.chapters]
        shown = {each.narrated.number: each for chapter in self.chapters for each in chapter}
        self.outside = sorted(self._linked(shown, moment), key=lambda each: each.narrated.number)
        self.anchors = set(shown)
        self.earlier = [self._told(line) for line in report.earlier if line.narrated.number not in shown]
        for number, each in shown.items():
            for by in _editors(each):
                if by != number and number not in shown[by].acts_on:
                    shown[by].acts_on.append(number)

    @cached_property
    def _names(self) -> Names:
        return all_names(self.history)

    @cached_property
    def _journal(self) -> list[NarratedEntry]:
        return journal(self.history, in_words=True)

    def _linked(self, shown: dict[int, Told], moment: Moment) -> Iterator[Told]:
        """Add the entries beyond the period that a link leads to, or that once touched a tile."""
        numbers = moment.numbers()
        earlier = numbers[: next((at for at, number in enumerate(numbers) if number in shown), len(numbers))]
        wanted = [number for number in earlier if number in self.history.revised_by and self._once(number)]
        wanted += [number for each in shown.values() for number in _editors(each) + each.acts_on]
        while wanted:
            if (number := wanted.pop()) not in shown and 0 < number <= len(self.history.log):
                narrated = self._journal[number - 1]
                shown[number] = self._told(StoryLine(narrated, sorted(narrated.concerns(TileId))))
                wanted += _editors(shown[number]) + shown[number].acts_on
                yield shown[number]

    def _once(self, number: int) -> set[str]:
        """Find the tiles that an entry named until it was corrected."""
        *old, now = (concerns(step, TileId) for _, step in versions(self.history, number))
        return set().union(*old) - now

    def _told(self, line: StoryLine) -> Told:
        """Gather an entry's paragraphs and tiles, its links to corrections, and its earlier versions."""
        narrated, number = line.narrated, line.narrated.number
        text = narrated.text
        told = Told(narrated, narrated.sentences if len(text) > _LONG else [text], line.tiles)
        told.by = self._undoers.get(number) if narrated.undone else narrated.fate.by if narrated.fate else None
        if number in self.history.edits and narrated.target:
            told.acts_on = [narrated.target]
        if number in self.history.revised_by:
            told.once = sorted(self._once(number) - set(line.tiles))
            told.formerly = list(self._formerly(number))
        return told

    def _formerly(self, number: int) -> Iterator[Former]:
        for (_, old), (by, new) in pairwise(versions(self.history, number)):
            correction = self.history.edits[by]
            edits = [event for event in correction.events if isinstance(event, Corrected)]
            reason = next((edit for edit in edits if edit.target == number), edits[0]).reason
            was = self._text(old)
            if not correction.is_late_result and (old.struck != new.struck or was != self._text(new)):
                repeats = old.struck or (new.struck and new is self.history.step(number))
                yield Former(number, by, "" if repeats else was, reason, new.struck)

    def _text(self, step: Step) -> str:
        return " ".join(sentences(structs.replace(unmarked(step), struck=False), self._names))


def _editors(told: Told) -> list[int]:
    """List the entries that undid or corrected this one."""
    corrections = [former.by for former in told.formerly]
    return [told.by, *corrections] if told.by else corrections
