"""A battle's score: as people type it, and as it is stored.

In a stored score a comma or a point is always a decimal mark. In a typed one it may group thousands.
Dashes part the numbers, as in 13-7. Where one is negative, colons do, as in 6:-2, and every dash is a sign.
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
# A dash at the start, or after a colon or a spaced dash, is a sign.
_BETWEEN_SIGNED = re.compile(r" ?: ?| - (?=-)|(?<=[^ :-]) ?- ?(?!-)")
# Among three or more numbers, a space parts them too, and a dash between a space and a number is a sign.
_BETWEEN_SPACED = re.compile(r" ?: ?| - |(?<=[^ :-])- ?(?!-)| (?!½|1[/⁄]2)")


class TypedScore(Struct, frozen=True):
    points: tuple[float, ...]
    doubt: str | None = None  # the other reading, where it would change the winner

    @property
    def text(self) -> str:
        return score_text(self.points)


def _digits(value: float) -> str:
    return f"{value:z.6f}".rstrip("0").rstrip(".")


def _separator(points: Sequence[float]) -> str:
    return ":" if any(each < 0 for each in points) else "-"


def score_text(points: Sequence[float]) -> str:
    return _separator(points).join(map(_digits, points))


def points_of(text: str) -> list[float]:
    """Read back what `score_text` wrote."""
    return [float(each) for each in text.split(":" if ":" in text else "-")]


def has_negative(stored: str) -> bool:
    return ":" in stored and (stored.startswith("-") or ":-" in stored)


def stored_score(text: str) -> tuple[float, ...] | None:
    """Read an order's score. The first release stored it as typed, so here 6 -2 -2 has no negative number."""
    parts = text.split(":") if has_negative(text) else _BETWEEN.split(plain(text))
    if len(parts) > 1 and all(_STORED.fullmatch(part.removeprefix("-")) for part in parts):
        return tuple(float(part.replace(",", ".")) for part in parts)
    return None


def written_number(value: float) -> str:
    """Three decimals get a fourth, so that they can't read as thousands."""
    return re.sub(r"^-?[1-9][0-9]*\.[0-9]{3}$", r"\g<0>0", _digits(value))


def written_points(points: Sequence[float]) -> str:
    """Write a score so that, typed again, it means the same."""
    return _separator(points).join(map(written_number, points))


def written_score(stored: str) -> str:
    """Write a stored score as text that, typed again, means the same."""
    points = stored_score(stored)
    if points is None:
        return stored
    typed = typed_score(stored, len(points))
    if typed and typed.points == points and not re.search(r"[.,][0-9]{3}(?![0-9])", stored):
        return stored
    return written_points(points)


def typed_score(text: str, sides: int | None = None) -> TypedScore | None:
    """Read a whole score (C21). The number of `sides` tells whether 6 -2 400 is two numbers or three."""
    text = re.sub(r"(?<![^ :])\+(?=[0-9])", "", plain(text))
    parts, spaced = _BETWEEN_SIGNED.split(text), _BETWEEN_SPACED.split(text)
    score = typed_points(parts) if len(parts) > 1 else None
    if len(spaced) < 3:
        # In 6 -2 the dash parts the numbers, but in -6 -2 it might as well be a sign.
        return None if re.fullmatch(r"-[^ :-]+ -[^ ]+", text) else score
    if not any(part.startswith("-") for part in spaced):
        return score or (typed_points(spaced) if len(spaced) == sides else None)
    groups_thousands = score is not None and len(parts) < len(spaced)
    return score if groups_thousands and len(spaced) != sides else typed_points(spaced)


def typed_points(parts: Sequence[str]) -> TypedScore | None:
    """Read a score from one text for each side."""
    parts = [plain(part) for part in parts]
    decimal_marks = {mark for part in parts if (mark := _decimal_mark(part))}
    readings = [_readings(part, decimal_marks) for part in parts]
    if not all(readings):
        return None
    points, other = (tuple(each[at] for each in readings) for at in (0, -1))
    if _best(points) == _best(other):
        return TypedScore(points)
    typed, taken, left = _separator(points).join(parts), written_points(points), written_points(other)
    doubt = f"the score {quoted(typed)} was read as {taken}. Read as {left}, it has another winner."
    return TypedScore(points, doubt)


def _decimal_mark(part: str) -> str | None:
    """Find the mark that this number can only be using as a decimal one."""
    match = re.search(r"([.,])[0-9]+$", part)
    return match[1] if match and not _GROUPED.fullmatch(part.removeprefix("-")) else None


def _readings(part: str, decimal_marks: set[str]) -> list[float]:
    """List what a number means, and then what else it might."""
    if re.match(r"-[^ -]", part):
        return [-each for each in _readings(part[1:], decimal_marks)]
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
