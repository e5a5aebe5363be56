"""Small forms that the page and its orders share."""

from collections.abc import Iterable

from ledger.words.titles import capitalised, count_label


def title(name: str) -> str:
    """A word of the rules, as a heading or a label."""
    return capitalised(count_label(name))


def runs(numbers: Iterable[int]) -> str:
    """As `0-4 7 9-10`, which keeps most of a map or a league to a few bytes."""
    found: list[list[int]] = []  # each run's first and last
    for number in sorted(numbers):
        if found and found[-1][1] == number - 1:
            found[-1][1] = number
        else:
            found.append([number, number])
    return " ".join([str(first) if first == last else f"{first}-{last}" for first, last in found])
