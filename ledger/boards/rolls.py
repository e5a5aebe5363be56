"""Reads the dice that only `roll` takes: sums such as `D6+D3`, and counts of successes such as `10D6>=4`.

Rules files take neither: a table or a move has one kind of dice, and in a formula `10D6>=4` compares the total.
"""

import re

from msgspec import Struct, structs

from ledger import limits
from ledger.boards.dice import COMPARISONS, Dice, is_dice, read_dice
from ledger.errors import BadInput
from ledger.words.language import tr, trc
from ledger.words.text import plain, quoted

_TEST = re.compile(r"(?P<dice>[^<>=!≤≥]+?) ?(?P<comparison>[<>=!]=|[<>=≤≥]) ?(?P<target>[0-9]{1,9})")
_SPELLINGS = {"==": "=", "≤": "<=", "≥": ">="}
_SIGNED_TERM = re.compile(r"([+-]) ?([^+-]*)")
_NUMBER = re.compile(r"[0-9]{1,6}")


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
    signed = [
        (1 if sign == "+" else -1, term.strip()) for sign, term in _SIGNED_TERM.findall(f"+{plain(text)}")
    ]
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
