"""What earlier corrections did to an entry, as far as the next one has to know."""

from ledger.schema.core.events import Corrected
from ledger.schema.entries import Step
from ledger.storage.history import History


class Versions:
    def __init__(self, history: History) -> None:
        self._history = history
        self._replacements: dict[int, Step] = {}
        self._conflicts: set[tuple[int, int]] = set()  # a correction, and an entry that it struck out as one
        for entry, first in history.corrections():
            if entry.number not in history.undone:
                self._conflicts.update((entry.number, each) for each in first.struck)
                for edit, step in zip(entry.events, entry.revisions, strict=False):
                    if isinstance(edit, Corrected) and edit.action in ("replace", "add"):
                        self._replacements[step.number] = step

    def as_ordered(self, number: int) -> Step:
        """As the referee last gave it: any ruling in this version is their own."""
        return self._replacements.get(number) or self._history.log.entry(number)

    def fell_as_a_conflict(self, step: Step) -> bool:
        by = self._history.revised_by.get(step.number) if step.struck else None
        return by is not None and (by[-1], step.number) in self._conflicts
