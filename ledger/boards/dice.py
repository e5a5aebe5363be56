"""Reads dice notation: `D3`, `2D6+1`, `2d6 x 10`, `2D3kh1`, `D66`, `2к6`.

Only `roll` also takes sums such as `D6+D3`, and counts of successes such as `10D6>=4`. Rules files take
neither: a table or a move has one kind of dice, and in a formula `10D6>=4` compares the total.
"""

import operator
import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct, structs

from ledger import limits
from ledger.errors import BadInput
from ledger.words.language import tr, trc
from ledger.words.text import plain, quoted

_NOTATION = re.compile(
    r"(?P<count>[0-9]{1,9})? ?[dдк] ?(?P<sides>[0-9]{1,9}|%)"
    r"(?: ?k(?P<end>[hl])(?P<keep>[0-9]{1,9})?)?"
    r"(?: ?[xх×*] ?(?P<times>[0-9]{1,5}))?"
    r"(?: ?(?P<plus>[+-] ?[0-9]{1,6}))?"
)
COMPARISONS = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne,
    ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
_TEST = re.compile(r"(?P<dice>[^<>=!≤≥]+?) ?(?P<comparison>[<>=!]=|[<>=≤≥]) ?(?P<target>[0-9]{1,9})")
_SPELLINGS = {"==": "=", "≤": "<=", "≥": ">="}
_SIGNED_TERM = re.compile(r"([+-]) ?([^+-]*)")
_NUMBER = re.compile(r"[0-9]{1,6}")


class Dice(Struct, frozen=True):
    count: int
    sides: int
    keep: int
    lowest: bool = False
    times: int = 1
    plus: int = 0
    digits: bool = False  # D66: the first die is the tens
    success: tuple[str, int] | None = None  # such as (">=", 4): the total is how many faces pass this test

    def __str__(self) -> str:
        text = "D66" if self.digits else f"{self.count if self.count > 1 else ''}D{self.sides}"
        text += f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.count else ""
        text += f"x{self.times}" if self.times != 1 else ""
        text += "".join(map(str, self.success or ()))
        return text + (f"{self.plus:+}" if self.plus else "")

    def total(self, faces: Sequence[int]) -> int:
        if self.success:
            comparison, target = self.success
            return sum(COMPARISONS[comparison](face, target) for face in faces)
        kept = sorted(faces, reverse=not self.lowest)[: self.keep]
        return (faces[0] * 10 + faces[1] if self.digits else sum(kept)) * self.times + self.plus

    @property
    def best(self) -> int:
        return self.total([self.sides] * self.count)

    def results(self) -> Sequence[int]:
        """List every total that the dice can show, in order."""
        if self.digits:
            return [self.total((tens, ones)) for tens in range(1, 7) for ones in range(1, 7)]
        return range(self.total([1] * self.count), self.best + 1, self.times)


def is_dice(text: str) -> bool:
    return bool(_NOTATION.fullmatch(plain(text).lower()))


@lru_cache(maxsize=256)
def read_dice(text: str) -> Dice:
    match = _NOTATION.fullmatch(plain(text).lower())
    if not match:
        hint = tr("Write dice as D6, 2D6+1, 2D6x10, 2D3kh1 or D66. Only `roll` takes D6+D3 or 10D6>=4.")
        raise BadInput(tr("{word} is not a roll of one kind of dice.", word=quoted(text)), hint)
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    keep = int(match["keep"] or 1) if match["end"] else count
    times, plus = int(match["times"] or 1), int((match["plus"] or "0").replace(" ", ""))
    limits.check_order(count, limits.DICE, trc("over the limit of", "dice in a roll"), tr("Roll fewer dice."))
    limits.check_order(
        sides, limits.FACES, trc("over the limit of", "faces on a die"), tr("Roll a smaller die.")
    )
    if not (count and sides and times and 0 < keep <= count):
        message = tr("{word} can't be rolled.", word=quoted(text))
        raise BadInput(message, tr("Roll at least one die, and keep no more than that."))
    if sides == 66:
        if count > 1:
            message = tr("D66 is one roll of two dice, read as tens and ones.")
            raise BadInput(message, tr("Roll each D66 by itself."))
        return Dice(2, 6, 2, times=times, plus=plus, digits=True)
    return Dice(count, sides, keep, match["end"] == "l" and keep < count, times, plus)


UNKNOWN = "unknown"  # for `--dice`: the roll was made, but nobody wrote it down


class DiceSum(Struct, frozen=True):
    terms: tuple[tuple[int, Dice], ...]  # each with its sign, 1 or -1
    plus: int

    def __str__(self) -> str:
        text = "".join(f"{'+' if sign > 0 else '-'}{dice}" for sign, dice in self.terms)
        if text.startswith("-"):
            return f"{self.plus}{text}"
        return text[1:] + (f"{self.plus:+}" if self.plus else "")


def read_roll(text: str) -> Dice | DiceSum | None:
    """Read the dice that `roll` was given, or give None if the text is no dice at all."""
    if is_dice(text):
        return read_dice(text)
    if test := _TEST.fullmatch(plain(text)):
        comparison = _SPELLINGS.get(test["comparison"], test["comparison"])
        return _read_successes(text, test["dice"], comparison, int(test["target"]))
    return _read_sum(text)


def _read_sum(text: str) -> DiceSum | None:
    typed = _SIGNED_TERM.findall(f"+{plain(text)}")
    signed = [(1 if sign == "+" else -1, term.strip()) for sign, term in typed]
    rolled = [(sign, term) for sign, term in signed if not _NUMBER.fullmatch(term)]
    if not rolled or not all(is_dice(term) for _, term in rolled):
        return None
    terms = tuple((sign, read_dice(term)) for sign, term in rolled)
    count = sum(dice.count for _, dice in terms)
    limits.check_order(count, limits.DICE, trc("over the limit of", "dice in a roll"), tr("Roll fewer dice."))
    return DiceSum(terms, sum(sign * int(term) for sign, term in signed if _NUMBER.fullmatch(term)))


def _read_successes(text: str, rolled: str, comparison: str, target: int) -> Dice | None:
    """Refuse whatever looks like a test of the total, such as 2D6>=7, since each die is tested by itself."""
    dice = read_dice(rolled) if is_dice(rolled) else _read_sum(rolled)
    if dice is None:
        return None
    hint = tr("Count successes like 10D6>=4. To test a total, roll the dice with no comparison.")
    if not isinstance(dice, Dice) or dice != Dice(dice.count, dice.sides, dice.count):
        message = tr("{word} can't count successes: that takes plain dice of one kind.", word=quoted(text))
        raise BadInput(message, hint)
    if len({COMPARISONS[comparison](face, target) for face in range(1, dice.sides + 1)}) == 1:
        message = tr(
            "{word} tests each die by itself, and every face of a D{sides} would give the same answer.",
            word=quoted(text),
            sides=dice.sides,
        )
        raise BadInput(message, hint)
    return structs.replace(dice, success=(comparison, target))
