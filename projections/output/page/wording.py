"""Small forms that the page and its orders share."""

from collections.abc import Iterable
from itertools import groupby

from ledger.words.titles import capitalised, count_label


def title(name: str) -> str:
    """A word of the rules, as a heading or a label."""
    return capitalised(count_label(name))


def runs(numbers: Iterable[int]) -> str:
    """As `0-4 7 9-10`, which keeps most of a map or a league to a few bytes."""
    found = []
    for _, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]):
        first, *rest = (number for _, number in run)
        found.append(f"{first}-{rest[-1]}" if rest else str(first))
    return " ".join(found)
