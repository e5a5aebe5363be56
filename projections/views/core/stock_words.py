"""The few sentences that the ledger itself stores as a ruling's reason or a note, always in English."""

import re

from ledger.storage import marks
from ledger.words.language import in_english, phrase, tr

KEPT = phrase("Kept when entry {entry} corrected history:")
OUT_OF_TURN = phrase("a correction changed whose go it was")
MERGED = phrase("joining two copies changed whose go it was")
ROW_STRUCK_OUT = phrase("The game in row {row} of {sheet} was struck out.")
TAKEN_BACK = phrase("An order from the chat was taken back.")
_ALL = (KEPT, OUT_OF_TURN, MERGED, ROW_STRUCK_OUT, TAKEN_BACK, *marks.WORDS.values())


def retold(stored: str) -> str:
    """With those in the reader's language, and the referee's own words as they are."""
    for sentence in () if in_english() else _ALL:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.{1,300}?)", re.escape(sentence))
        if found := re.search(pattern, stored):
            stored = stored.replace(found[0], tr(sentence, **found.groupdict()))
    return stored
