"""Finds what earlier corrections did to an entry, as far as the next one has to know."""

from typing import Any

from msgspec import structs

from commands.rules.game_links import link_of
from ledger.schema.core.events import Corrected
from ledger.schema.entries import Step
from ledger.schema.ids import BattleId
from ledger.storage.history import History
from projections.state.core.game_link import GameLink


def revised(step: Step, **changes: Any) -> Step:
    """Make a new version of a step, without what only an entry has."""
    return Step(**{field: getattr(step, field) for field in Step.__struct_fields__} | changes)


class Versions:
    def __init__(self, history: History) -> None:
        self._history = history
        self._replacements: dict[int, Step] = {}
        self._conflicts: set[tuple[int, int]] = set()  # a correction, and an entry that it struck out as one
        self._last_games: dict[int, frozenset[BattleId]] = {}
        for entry, first in history.corrections():
            if entry.number not in history.undone:
                self._conflicts.update((entry.number, each) for each in first.struck)
                for edit, step in zip(entry.events, entry.revisions, strict=False):
                    if isinstance(edit, Corrected) and edit.action in ("replace", "add"):
                        self._replacements[step.number] = step
                for step in entry.revisions:
                    self._note_game(step)

    def _note_game(self, step: Step) -> None:
        if not (link := link_of(step.order, step.events)):
            return
        retyped = step is self._replacements.get(step.number) and not link.required
        if link.battles or retyped:
            self._last_games[step.number] = link.battles

    def link(self, step: Step) -> GameLink | None:
        """Give the step's link to its game. If a correction took that game away, it may yet come back.

        An order that never had a game looks for one as a new order does, so it finds a forgotten challenge.
        """
        link = link_of(step.order, step.events)
        if link is None or link.battles:
            return link
        battles = self._former_game(step.number)
        return structs.replace(link, battles=battles, preferred_only=not (battles or link.required))

    def _former_game(self, number: int) -> frozenset[BattleId]:
        if number in self._last_games:
            return self._last_games[number]
        entry = self._history.log.entry(number)
        first = link_of(entry.order, entry.events)
        return first.battles if first else frozenset()

    def as_ordered(self, number: int) -> Step:
        """Return an order as the referee last gave it. Any ruling in this version is their own."""
        return self._replacements.get(number) or self._history.log.entry(number)

    def fell_as_a_conflict(self, step: Step) -> bool:
        """Say whether a correction of another entry struck this step out."""
        by = self._history.revised_by.get(step.number) if step.struck else None
        return by is not None and (by[-1], step.number) in self._conflicts
