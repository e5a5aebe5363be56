"""Dice notation: `D3`, `2D6+1`, `2d6 x 10`, `2D3kh1`, `D66`, `2к6`."""

import operator
import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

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
