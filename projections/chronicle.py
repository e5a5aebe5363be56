"""The timeline in words: each step with its turn, its sentences and whom it concerns."""

from collections.abc import Iterator

from msgspec import Struct

import projections.core.sentences
import projections.empires.sentences
import projections.land.sentences
import projections.monastery.sentences  # noqa: F401
from ledger.schema.core.events import Corrected, Ruled, TurnStarted
from ledger.schema.core.orders import Battle, Correct
from ledger.schema.entries import Entry, Step
from ledger.schema.ids import Kind, references
from ledger.storage.history import History
from projections.core.lines import bare_line, step_line
from projections.core.names import INTRODUCTIONS, Names
from projections.telling import stop, tell


class NarratedEntry(Struct):
    step: Step
    season: int
    turn: int
    sentences: list[str]
    mark: str | None = None  # what later entries did to it

    @property
    def number(self) -> int:
        return self.step.number

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def target(self) -> int | None:
        """The entry that an undo, a redo or a correction acts on."""
        return next((event.target for event in self.step.events if hasattr(event, "target")), None)

    def concerns(self, kind: Kind) -> set[str]:
        records = (self.step.order, *self.step.events)
        return {value for record in records for found, value in references(record) if found == kind}


def overruled(step: Step) -> str:
    broken = [f"{event.message} (rule {event.rule})" for event in step.events if isinstance(event, Ruled)]
    return f"Overruled: {'; '.join(broken)}." if broken else "It broke no rule."


def ruling(step: Step) -> str:
    return f"{stop(step.force or '')} {overruled(step)}"


def _late_results(entry: Entry, names: Names) -> Iterator[str]:
    for edit, step in zip(entry.events, entry.revisions, strict=False):
        assert isinstance(edit, Corrected)
        news = " ".join(sentences(step, names))
        yield {
            "replace": f"Late result for entry {edit.target}, from {edit.reason}: {news}",
            "match": f"Entry {edit.target} is the game in {edit.reason}.",
            "move": f"Entry {edit.target} goes earlier, for {edit.reason}: {news}",
        }.get(edit.action, f"Came in late, {'from' if step.source else 'for'} {edit.reason}: {news}")


def sentences(step: Step, names: Names) -> list[str]:
    if isinstance(step, Entry) and step.is_late_result:
        return list(_late_results(step, names))
    narrated = tell(step.events, names) or [f"No effect: {bare_line(step, names)}."]
    if step.force:
        narrated.append(f"Ruling: {ruling(step)}")
    if step.note:
        narrated.append(f"Note: {step.note}")
    return narrated


def all_names(history: History) -> Names:
    """Everyone and everything ever named, even in entries that no longer stand."""
    names = Names()
    for entry in history.log:
        for step in (entry, *entry.revisions):
            _introduce(step, names)
    return names


def _introduce(step: Step, names: Names) -> None:
    for event in step.events:
        if isinstance(event, INTRODUCTIONS):
            names.learn(event)


def _mark(history: History, step: Step) -> str | None:
    if not (by := history.revised_by.get(step.number)):
        return "undone" if step.number in history.undone else None
    if step.struck:
        return f"struck out by entry {by[-1]}"
    if corrections := [number for number in by if not history.edits[number].is_late_result]:
        return "added later" if corrections[-1] == step.number else f"corrected by entry {corrections[-1]}"
    if by[0] == step.number:
        return "came in late"
    was_open = isinstance(first := history.log.entry(step.number).order, Battle) and first.unplayed
    return f"late result, entry {by[-1]}" if was_open else None


def chronicle(history: History, names: Names | None = None) -> Iterator[NarratedEntry]:
    """`names` is kept in step, so that it gives the names of the moment as each step is yielded."""
    names = names or all_names(history)
    season = turn = 1
    for step in history.steps():
        if not step.struck:
            _introduce(step, names)
        yield NarratedEntry(step, season, turn, sentences(step, names), _mark(history, step))
        for event in step.standing_events:
            if isinstance(event, TurnStarted):
                season, turn = event.season, event.turn


def journal(history: History) -> list[NarratedEntry]:
    """Every entry in the order recorded, undos and corrections included, each as it stands now."""
    names = all_names(history)
    orders = {narrated.number: narrated for narrated in chronicle(history, names)}
    entries: list[NarratedEntry] = []
    season = turn = 1
    for number in range(1, len(history.log) + 1):
        if edit := history.edits.get(number):
            entries.append(_edit(history, edit.number, orders, names, season, turn))
        else:
            entries.append(narrated := orders[number])
            started = [event for event in narrated.step.events if isinstance(event, TurnStarted)]
            now = started[-1] if started and not narrated.step.struck else narrated
            season, turn = now.season, now.turn
    return entries


def _edit(
    history: History, number: int, orders: dict[int, NarratedEntry], names: Names, season: int, turn: int
) -> NarratedEntry:
    entry = history.edits[number]
    said = sentences(entry, names)
    if added := orders.get(number):
        said = added.sentences if entry.is_late_result else said + added.sentences
        return NarratedEntry(added.step, added.season, added.turn, said, added.mark)
    for new in entry.revisions[:1] if isinstance(entry.order, Correct) and not entry.is_late_result else ():
        old = [step for by, step in versions(history, new.number) if by < number][-1:]
        lines = [("It read", step) for step in old] + [("It now reads", new)] * (not new.struck)
        said += [f"{words}: {step_line(step, names, date=None)}." for words, step in lines]
    return NarratedEntry(entry, season, turn, said, "undone" if number in history.undone else None)


def versions(history: History, number: int) -> list[tuple[int, Step]]:
    """An order as first recorded and as each standing correction left it, with the entry that wrote each."""
    first = [] if number in history.edits else [(number, history.log.entry(number))]
    later = (
        (by, step)
        for by in history.revised_by.get(number, ())
        for step in history.edits[by].revisions
        if step.number == number
    )
    return [*first, *later]
