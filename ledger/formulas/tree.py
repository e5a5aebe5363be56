"""Defines a formula's tree. Each part knows its place in the text, so that an error can point at it."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from ledger.boards.dice import Dice
from ledger.errors import BadInput

Exact = int | Fraction
_PREFIXES = (("opponent", "team"), ("opponent",), ("team",), ())


class Part(Struct, frozen=True):
    start: int
    stop: int


class Constant(Part, frozen=True):
    value: Exact


class Die(Part, frozen=True):
    dice: Dice
    position: int  # among the formula's dice, whether or not those before it are reached


class Variable(Part, frozen=True):
    path: tuple[str, ...]  # in lower case: opponent.tiles is ("opponent", "tiles")
    text: str | None = None  # in brackets after it

    @property
    def prefix(self) -> tuple[str, ...]:
        """Return the words that say whose value it is, such as ("opponent", "team")."""
        return next(each for each in _PREFIXES if self.path[:-1][: len(each)] == each)

    @property
    def word(self) -> str:
        """Return the name without its prefix, such as "tiles" or "unit.xp"."""
        return ".".join(self.path[len(self.prefix) :])


class Call(Part, frozen=True):
    function: str  # also `not`, and `-` before a value
    operands: tuple[Part, ...]


class Chain(Part, frozen=True):
    """Holds operands between operators of one precedence. It is flat, so a long sum makes no deep tree."""

    operators: tuple[str, ...]
    operands: tuple[Part, ...]


def parts(part: Part) -> Iterator[Part]:
    """Yield a part and every part within it, from left to right."""
    yield part
    if isinstance(part, Call | Chain):
        for operand in part.operands:
            yield from parts(operand)


class FormulaError(BadInput):
    """Reports a mistake at a place in a formula or an effect."""

    def __init__(self, message: str, hint: str = "", start: int = 0, stop: int = 0) -> None:
        super().__init__(message, hint)
        self.start, self.stop = start, max(stop, start + 1)

    def moved(self, by: int) -> "FormulaError":
        """Return the same error for a longer text, in which this one's text starts `by` characters in."""
        return FormulaError(self.message, self.hint, self.start + by, self.stop + by)

    def pointer(self, text: str) -> str:
        """Show the text around the mistake, with carets under it."""
        first = max(0, self.start - 40)
        lead = ("…" if first else "") + text[first : self.start]
        shown = lead + text[self.start : self.start + 50] + ("…" if text[self.start + 50 :] else "")
        return f"{shown}\n{' ' * len(lead)}{'^' * min(self.stop - self.start, 50)}"
