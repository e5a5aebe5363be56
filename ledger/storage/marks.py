"""The marks that mending leaves on damaged entries, until the referee puts them right.

They are kept as notes, so that any release can open a mended ledger. Only this module knows their form.
"""

from typing import TypeVar

from msgspec import structs

from ledger.schema.core.events import Corrected, Noted
from ledger.schema.core.orders import DICE_ORDERS, Note
from ledger.schema.entries import Step
from ledger.storage.history import History
from ledger.words.text import some

AnyStep = TypeVar("AnyStep", bound=Step)

_OPENING = "[Damaged: this entry "
DOUBTFUL = f"{_OPENING}didn't match its hash, so check what it says.]"
LOST = f"{_OPENING}is lost.]"
NAMELESS = f"{_OPENING}is lost, and the player's name with it.]"
_GAP = "A gap in the mended ledger."


def stranded(line: str) -> str:
    return f"{_OPENING}depends on a lost one, and doesn't count. It read: {line}]"


def unmarked(step: AnyStep) -> AnyStep:
    """The very same step, if it has no mark."""
    if step.note and (DOUBTFUL in step.note or NAMELESS in step.note):
        step = structs.replace(step, note=step.note.replace(DOUBTFUL, "").replace(NAMELESS, "").strip() or None)
    if isinstance(step.order, Note) and step.order.text.startswith(_OPENING):
        step = structs.replace(step, order=Note(_GAP), events=(Noted(_GAP),))
    return step


def _is_marked(step: Step) -> bool:
    return unmarked(step) is not step


def once_damaged(history: History) -> list[int]:
    log, opening = history.log, _OPENING.encode()
    return [at for at, body in enumerate(log.bodies, 1) if opening in body and _is_marked(log.entry(at))]


def unmended(history: History) -> list[int]:
    """The standing orders that still need a correction. A damaged correction counts against its order."""
    found = set()
    for number in once_damaged(history):
        if edit := history.edits.get(number):
            own = (each for each in edit.events if isinstance(each, Corrected))
            orders = (number if each.action == "add" else each.target for each in own)
            found |= {each for each in orders if history.revised_by.get(each, [])[-1:] == [number]}
        elif not (step := history.step(number)).struck and not isinstance(step.order, DICE_ORDERS):
            found |= {number} if _is_marked(step) else set()
    return sorted(found)


def reminder(numbers: list[int]) -> str:
    which = f"Entries {some(numbers)} were" if numbers[1:] else f"Entry {numbers[0]} was"
    return f"{which} damaged, and not yet put right with `campaign correct`"
