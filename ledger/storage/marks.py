"""Marks the damaged entries of a mended ledger, until the referee puts them right.

A mark is the field `damage`. Its words are stored too, as a note, so that every view and export shows them.
Releases before format 3 stored only the words. Only this module knows their form.
"""

from typing import TypeVar

from msgspec import structs

from ledger.schema.core.events import Corrected, Noted
from ledger.schema.core.orders import DICE_ORDERS, Note
from ledger.schema.entries import Damage, Entry, Step
from ledger.schema.formats import format_of
from ledger.storage.history import History
from ledger.words.language import phrase, tr
from ledger.words.text import some

AnyStep = TypeVar("AnyStep", bound=Step)

# Older ledgers are read by these very words, so they can never change.
_OPENING = "[Damaged: this entry "
WORDS: dict[Damage, str] = {
    "doubtful": phrase("[Damaged: this entry didn't match its hash, so check what it says.]"),
    "nameless": phrase("[Damaged: this entry is lost, and the player's name with it.]"),
    "lost": phrase("[Damaged: this entry is lost.]"),
    "stranded": phrase("[Damaged: this entry depends on a lost one, and doesn't count. It read: {line}]"),
}
_BESIDE_THE_ORDER: tuple[Damage, ...] = ("doubtful", "nameless")  # other marks take the order's place
_BEFORE_THE_LINE = WORDS["stranded"].partition("{")[0]
_GAP = "A gap in the mended ledger."


def marked(entry: Entry, damage: Damage, line: str = "") -> Entry:
    """Put a mark on an entry. A stranded one quotes the `line` that it had."""
    words = WORDS[damage].format(line=line)
    if damage in _BESIDE_THE_ORDER:
        entry = structs.replace(entry, note=f"{entry.note} {words}" if entry.note else words)
    else:
        entry = Entry(number=entry.number, at=entry.at, order=Note(words), events=(Noted(words),), format=1)
    entry.damage = damage
    entry.format = format_of(entry)
    return entry


def as_typed(entry: Entry) -> Entry:
    """Keep a new entry whose note has a mark's very words from passing for an older release's mark."""
    return structs.replace(entry, damage="none") if _mark_in_words(entry) else entry


def unmarked(step: AnyStep) -> AnyStep:
    """Take off any mark, and its words."""
    if not (damage := _mark_of(step)):
        return step
    note = step.note or ""
    for each in _BESIDE_THE_ORDER:
        note = note.replace(WORDS[each], "")
    step = structs.replace(step, note=note.strip() or None, damage=None)
    if damage in _BESIDE_THE_ORDER:
        return step
    return structs.replace(step, order=Note(_GAP), events=(Noted(_GAP),))


def is_stranded(step: Step) -> bool:
    """Say whether mending set this entry's order aside, and left only its line in a note."""
    return _mark_of(step) == "stranded"


def with_mark_translated(note: str, step: Step) -> str:
    """Put the words of a step's mark into the reader's language, if this note of the step has them."""
    if not (damage := _mark_of(step)):
        return note
    if damage == "stranded" and note.startswith(_BEFORE_THE_LINE):
        return tr(WORDS[damage], line=note.removeprefix(_BEFORE_THE_LINE).removesuffix("]"))
    return note.replace(WORDS[damage], tr(WORDS[damage], line=""))


def _mark_of(step: Step) -> Damage | None:
    return None if step.damage == "none" else step.damage or _mark_in_words(step)


def _mark_in_words(step: Step) -> Damage | None:
    """Read a mark from an entry of format 1 or 2, which has only its words."""
    if isinstance(step.order, Note) and step.order.text == WORDS["lost"]:
        return "lost"
    if isinstance(step.order, Note) and step.order.text.startswith(_BEFORE_THE_LINE):
        return "stranded"
    return next((each for each in _BESIDE_THE_ORDER if step.note and step.note.endswith(WORDS[each])), None)


def once_damaged(history: History) -> list[int]:
    """List the entries that were stored with a mark. Only those that hold a mark's words are decoded."""
    log, opening = history.log, _OPENING.encode()
    return [at for at, body in enumerate(log.bodies, 1) if opening in body and _mark_of(log.entry(at))]


def unmended(history: History) -> list[int]:
    """List the standing orders that still need a correction. A damaged correction counts against its order."""
    found = set()
    for number in once_damaged(history):
        if edit := history.edits.get(number):
            own = (each for each in edit.events if isinstance(each, Corrected))
            orders = (number if each.action == "add" else each.target for each in own)
            found |= {each for each in orders if history.revised_by.get(each, [])[-1:] == [number]}
        elif not (step := history.step(number)).struck and not isinstance(step.order, DICE_ORDERS):
            found |= {number} if _mark_of(step) else set()
    return sorted(found)


def reminder(numbers: list[int]) -> str:
    """Say that these entries still need a correction."""
    which = f"Entries {some(numbers)} were" if numbers[1:] else f"Entry {numbers[0]} was"
    return f"{which} damaged, and not yet put right with `campaign correct`"
