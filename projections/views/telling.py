"""Defines what a story is made of. An event that no teller tells is only bookkeeping."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Any, Literal, TypeVar

from msgspec import Struct, structs

from ledger.schema.core.events import Corrected, Redone, Undone
from ledger.schema.entries import Step
from ledger.schema.games import Rulebook
from ledger.schema.ids import Kind, PlayerId, ids_in, translated
from ledger.schema.records import Event
from ledger.words.language import phrase, tr, translatable
from ledger.words.text import listing
from projections.state.core.names import Names

E = TypeVar("E", bound=Event)
_EDITS = (Undone, Redone, Corrected)
_MARKS = {
    "undone": phrase("undone"),
    "struck": phrase("struck out by entry {entry}"),
    "added": phrase("added later"),
    "corrected": phrase("corrected by entry {entry}"),
    "late": phrase("came in late"),
    "settled": phrase("late result, entry {entry}"),
}
_MONTHS = phrase("January February March April May June July August September October November December")


class Scene(Names, kw_only=True):
    """A scene holds all that a teller may draw on: the names of the moment, and the step that is being told."""

    step: Step
    rules: Rulebook | None  # none: a struck or superseded version, whose rules aren't at hand
    endings: dict[str, str]


class Teller(Struct):
    kind: type[Event]
    tell: Callable[[list[Any], Scene], str]
    alike: Callable[[Any], object]


def tells(kind: type[E], tell: Callable[[E, Scene], str]) -> Teller:
    return Teller(kind, lambda run, scene: tell(run[0], scene), id)


def says(kind: type[Event], words: str, **variants: str) -> Teller:
    """Tell an event by a phrase whose {names} are its fields, with players' names in place of their ids.

    A variant gives other words for when the field of that name is set.
    """

    def tell(event: Event, scene: Scene) -> str:
        def name(id_kind: Kind, value: str) -> str:
            return scene.player(PlayerId(value)) if id_kind is PlayerId else scene.label(id_kind, value)

        fields = structs.asdict(translated(event, name))
        lists = {field: listing(map(str, value)) for field, value in fields.items() if isinstance(value, tuple)}
        return tr(next((text for field, text in variants.items() if fields[field]), words), **fields | lists)

    return tells(kind, tell)


def tells_run(kind: type[E], tell: Callable[[list[E], Scene], str], alike: Callable[[E], object]) -> Teller:
    """Make a teller of one sentence for neighbouring events that are `alike`, such as a new empire's tiles."""
    return Teller(kind, tell, alike)


class Fate(Struct, frozen=True):
    """A fate says what later entries did to an entry."""

    kind: Literal["undone", "struck", "added", "corrected", "late", "settled"]
    by: int | None = None


class NarratedEntry(Struct):
    step: Step
    season: int
    turn: int
    sentences: list[str]
    fate: Fate | None = None
    rules: Rulebook | None = None  # those in force, if it stands

    @property
    def mark(self) -> str | None:
        return tr(_MARKS[self.fate.kind], entry=self.fate.by) if self.fate else None

    @property
    def undone(self) -> bool:
        return self.fate is not None and self.fate.kind == "undone"

    @property
    def struck(self) -> bool:
        return self.step.struck or self.undone

    @property
    def number(self) -> int:
        return self.step.number

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def target(self) -> int | None:
        """Find the entry that an undo, a redo or a correction acts on."""
        return next((each.target for each in self.step.events if isinstance(each, _EDITS)), None)

    def concerns(self, kind: Kind) -> set[str]:
        return concerns(self.step, kind)


Story = list[NarratedEntry]


def concerns(step: Step, kind: Kind) -> set[str]:
    """Collect the ids of one type that a step's order and events name."""
    return ids_in((step.order, *step.events), kind)


@translatable
def long_date(day: date) -> str:
    return f"{day.day} {tr(_MONTHS).split()[day.month - 1]} {day.year}"


def events_of(steps: Story, kind: type[E]) -> Iterator[tuple[NarratedEntry, E]]:
    """Yield each standing event of exactly this type, with its entry."""
    standing = (each for each in steps if not each.step.struck)
    return ((each, event) for each in standing for event in each.step.events if type(event) is kind)


def stop(text: str) -> str:
    """End a referee's words with a full stop, unless they end a sentence already."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
