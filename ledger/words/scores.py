"""A battle's score: as people type it, and as it is stored.

In a stored score a comma or a point is always a decimal mark. In a typed one it may group thousands.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from ledger.words.text import plain, quoted

_STORED = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,6})?")
_GROUPED = re.compile(r"[1-9](?:[0-9]{0,2}|[0-9]{3,5}(?=[.,][0-9]{3}$))([., ])[0-9]{3}(?:\1[0-9]{3})?")
_GROUPED_WITH_DECIMALS = re.compile(r"([1-9][0-9]{0,2}([., ])[0-9]{3}(?:\2[0-9]{3})?)(?!\2)[.,]([0-9]{1,6})")
_HALF = re.compile(r"([0-9]{0,9}?) ?(?:½|(?<![0-9])1[/⁄]2)")
_BETWEEN = re.compile(r" ?[-:] ?")


class TypedScore(Struct, frozen=True):
    points: tuple[float, ...]
    doubt: str | None = None  # the other reading, where it would change the winner

    @property
    def text(self) -> str:
        return score_text(self.points)


def _digits(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def score_text(points: Sequence[float]) -> str:
    return "-".join(map(_digits, points))


def stored_score(text: str) -> tuple[float, ...] | None:
    parts = _BETWEEN.split(plain(text))
    if len(parts) > 1 and all(map(_STORED.fullmatch, parts)):
        return tuple(float(part.replace(",", ".")) for part in parts)
    return None


def written_number(value: float) -> str:
    """Three decimals get a fourth, so that they can't read as thousands."""
    return re.sub(r"^[1-9][0-9]*\.[0-9]{3}$", r"\g<0>0", _digits(value))


def written_score(stored: str) -> str:
    """A stored score as text that, typed again, means the same."""
    points = stored_score(stored)
    if points is None or not re.search(r"[.,][0-9]{3}(?![0-9])", stored):
        return stored
    return "-".join(map(written_number, points))


def typed_score(text: str) -> TypedScore | None:
    parts = _BETWEEN.split(plain(text))
    return typed_points(parts) if len(parts) > 1 else None


def typed_points(parts: Sequence[str]) -> TypedScore | None:
    """One text for each side."""
    parts = [plain(part) for part in parts]
    decimal_marks = {mark for part in parts if (mark := _decimal_mark(part))}
    readings = [_readings(part, decimal_marks) for part in parts]
    if not all(readings):
        return None
    points, other = (tuple(each[at] for each in readings) for at in (0, -1))
    if _best(points) == _best(other):
        return TypedScore(points)
    taken, left = ("-".join(map(written_number, each)) for each in (points, other))
    doubt = f"the score {quoted('-'.join(parts))} was read as {taken}. Read as {left}, it has another winner."
    return TypedScore(points, doubt)


def _decimal_mark(part: str) -> str | None:
    """The mark that this number can only be using as a decimal one."""
    match = re.search(r"([.,])[0-9]+$", part)
    return match[1] if match and not _GROUPED.fullmatch(part) else None


def _readings(part: str, decimal_marks: set[str]) -> list[float]:
    """What a number means, and then what else it might."""
    if half := _HALF.fullmatch(part):
        return [int(half[1] or 0) + 0.5]
    if mixed := _GROUPED_WITH_DECIMALS.fullmatch(part):
        return [float(f"{mixed[1].replace(mixed[2], '')}.{mixed[3]}")]
    part = f"0{part}" if part.startswith((".", ",")) else part
    found = [float(part.replace(",", "."))] if _STORED.fullmatch(part) else []
    if grouped := _GROUPED.fullmatch(part):
        found.insert(len(found) if grouped[1] in decimal_marks else 0, float(part.replace(grouped[1], "")))
    return found


def _best(points: Sequence[float]) -> list[bool]:
    return [each == max(points) for each in points]
