"""Score a match of several sets, such as 11-2, 11-9, as the sets that each side won."""

import re
from collections.abc import Sequence

from commands.files.results.cells.scores import read_score_cell
from commands.files.results.cells.words import UNPLAYED
from ledger.errors import BadInput
from ledger.words.dates import DateOrder
from ledger.words.text import key, quoted

_POINTS = r"([0-9]{1,3}) ?[-:] ?([0-9]{1,3})"
_TIEBREAK_POINTS = r" ?\([0-9]{1,2}(?:[-:][0-9]{1,2})?\)"  # as in 7-6(5)
_SET = rf"\[?{_POINTS}\]?(?:{_TIEBREAK_POINTS})?"
_SETS = re.compile(rf"(?<![0-9.,:-]){_SET}(?:(?: ?[,;/|] ?| ){_SET})+(?![0-9:-]|[.,][0-9])")


def has_sets(text: str) -> bool:
    return bool(_SETS.search(key(text)))


def with_sets_counted(text: str) -> str:
    """Replace a run of sets by the sets won. In `2-1 (6-4, 3-6, 6-2)` they are counted already."""
    run = _SETS.search(text)
    if not run:
        return text
    before, after = text[: run.start()], text[run.end() :]
    if re.search(rf"{_POINTS} ?\($", before) and after.startswith(")"):
        return before[:-1] + after[1:]
    sets = re.findall(_SET, run[0])
    first, second = _sets_won([(float(own), float(other)) for own, other in sets])
    return f"{before}{first}-{second}{after}"


def score_of_sets(cells: Sequence[str], tiebreak: str, dates: DateOrder | None) -> tuple[int, int] | None:
    """Count the sets won, from a column for each. A tiebreak is a set only where it decides the match."""
    sets = _read_sets(cells, dates)
    first, second = _sets_won(sets)
    if first == second:
        first, second = _sets_won(sets + _read_sets([tiebreak], dates))
    return (first, second) if first or second else None


def set_points(text: str, dates: DateOrder | None) -> tuple[float, ...] | None:
    """Read one set's points, if the text holds them."""
    score = read_score_cell(re.sub(_TIEBREAK_POINTS, "", text).strip("[]()"), dates)
    return score.points if score and len(score.points) == 2 else None


def _read_sets(cells: Sequence[str], dates: DateOrder | None) -> list[tuple[float, ...]]:
    sets = []
    for text in cells:
        if points := set_points(text, dates):
            sets.append(points)
        elif key(text) not in UNPLAYED:
            raise BadInput(f"{quoted(text)} is not the score of a set.", "Write it as 11-9, or clear it.")
    return sets


def _sets_won(sets: Sequence[tuple[float, ...]]) -> tuple[int, int]:
    """Count each side's sets. One at 0-0 wasn't played."""
    for first, second in sets:
        if first == second != 0:
            message = f"nobody won the set {first:g}-{second:g}."
            raise BadInput(message, "Write the score of the whole game instead, such as 2-1.")
    return sum(first > second for first, second in sets), sum(second > first for first, second in sets)
