"""A letter and a colour for each player, so that they can be told apart with or without colour."""

import re
import unicodedata
from itertools import chain, cycle
from string import ascii_uppercase

from msgspec import Struct

from ledger.colours import COLOURS
from ledger.text import key
from projections.folds.players import Players, Sheet

_TWINS = str.maketrans("АВСЕНКМОРТХΑΒΕΗΚΜΟΡΤΧ", "ABCEHKMOPTXABEHKMOPTX")  # letters that look the same
_SPARE = [*ascii_uppercase, *"БГДЖИЛПФЦЧШЭЮЯ", *"abdefghijkmnqrtuy", *"@&%$=+?"]


class Arms(Struct):
    seat: int
    name: str
    letter: str
    colour: str


def _wanted_colour(sheet: Sheet) -> str | None:
    if sheet.colour and re.fullmatch(r"#[0-9a-f]{6}", sheet.colour):
        return sheet.colour
    words = [sheet.colour or "", *re.findall(r"\w+", key(sheet.name))]
    return next((COLOURS[word] for word in words if word in COLOURS), None)


def _deep(colour: str) -> str:
    """The colour, darkened until white letters show on it."""
    red, green, blue = bytes.fromhex(colour[1:])
    scale = min(1, 125 / max(1, 0.3 * red + 0.59 * green + 0.11 * blue))
    return "#" + bytes(round(each * scale) for each in (red, green, blue)).hex()


def _letters(name: str) -> list[str]:
    initials = [word[0] for word in re.findall(r"\w+", name.removeprefix("The "))]
    letters = (
        letter.upper() for letter in [*initials, *name] if letter.isalpha() and letter not in "Зз"
    )  # it reads as 3
    # Other scripts may be two columns wide, or run right to left.
    return [
        each
        for each in letters
        if len(each) == 1 and unicodedata.name(each, "").startswith(("LAT", "CYR", "GRE"))
    ]


def heraldry(players: Players) -> dict[str, Arms]:
    colours: dict[str, str] = {}
    for sheet in sorted(players.sheets.values(), key=lambda sheet: sheet.colour is None):
        wanted = _wanted_colour(sheet)
        if wanted and (sheet.colour or wanted not in colours.values()):
            colours[sheet.id] = wanted
    free = chain([each for each in COLOURS.values() if each not in colours.values()], cycle(COLOURS.values()))
    arms: dict[str, Arms] = {}
    for seat, sheet in enumerate(players.sheets.values()):
        used = {each.letter.translate(_TWINS) for each in arms.values()}
        choices = (each for each in [*_letters(sheet.name), *_SPARE] if each.translate(_TWINS) not in used)
        arms[sheet.id] = Arms(seat, sheet.name, next(choices, "?"), _deep(colours.get(sheet.id) or next(free)))
    return arms
