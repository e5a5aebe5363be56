"""A log of one die's faces, one a line."""

import re
from pathlib import Path

from commands.readers.files import Desk, numbered_lines, read_text
from ledger import limits
from ledger.dice import Dice, read_dice
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.text import plain, quoted


def read_dice_log(path: Path, die: str, desk: Desk) -> tuple[int, ...]:
    dice = read_dice(die)
    if dice != Dice(1, dice.sides, 1):
        raise BadInput(f"{quoted(die)} is not a single die.", "Give one such as --die D6.")
    faces: list[int] = []
    errors: list[LedgerError] = []
    for number, raw in numbered_lines(read_text(path, desk), path):
        line = plain(raw[:1000].partition("#")[0]).strip(" ,;\"'")
        match = re.fullmatch(r"([0-9]{1,9})(?:\.0+)?", line)
        if match and 1 <= int(match[1]) <= dice.sides:
            faces.append(int(match[1]))
        elif not faces and not errors and re.search(r"[^\W\d]{2}|^[dD][0-9]+$", line):
            desk.remarks.append(f"Passed over line {number}, a title: {quoted(line)}.")
        elif line and len(errors) < limits.ERRORS:
            hint = f"Write one face a line, from 1 to {dice.sides}, or check --die."
            errors.append(
                BadInput(f"{path}, line {number}: a {dice} has no face {quoted(line)} (rule C3).", hint)
            )
    raise_all(errors)
    if not faces:
        raise BadInput(f"{path} holds no faces.", "Write one face a line.")
    return tuple(faces)
