"""Translates the few English sentences that the ledger itself stores as a ruling's reason or a note."""

import re

from ledger.schema.entries import Step
from ledger.storage.marks import with_mark_translated
from ledger.words.language import in_english, phrase, tr

KEPT = phrase("Kept when entry {entry} corrected history:")
OUT_OF_TURN = phrase("a correction changed whose go it was")
MERGED = phrase("joining two copies changed whose go it was")
ROW_STRUCK_OUT = phrase("The game in row {row} of {sheet} was struck out.")
TAKEN_BACK = phrase("An order from the chat was taken back.")
_ALL = (KEPT, OUT_OF_TURN, MERGED, ROW_STRUCK_OUT, TAKEN_BACK)


def retold(stored: str) -> str:
    """Translate the ledger's own sentences in a ruling or a note, and leave the referee's words as they are.

    This reads the English of formats 1 and 2, which have no field for these sentences. They are still stored in
    that form, so that an older release can read a corrected campaign. Their wording can therefore never change.
    """
    for sentence in () if in_english() else _ALL:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.{1,300}?)", re.escape(sentence))
        if found := re.search(pattern, stored):
            stored = stored.replace(found[0], tr(sentence, **found.groupdict()))
    return stored


def note_sentence(note: str, step: Step | None) -> str:
    """Tell a note that this step has, with any mark of damage in the reader's language."""
    return tr("Note: {note}", note=retold(with_mark_translated(note, step) if step else note))
