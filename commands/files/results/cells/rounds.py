"""Read a round as a sheet writes it: by number, or by name."""

import re

from msgspec import Struct

from ledger.errors import BadInput
from ledger.words.text import clean_name, key, quoted

_WORD = (
    r"(?:(?:swiss |campaign |league )?(?:round|turn)|(?:match|game) ?(?:day|week)|week|swiss|regular season|"
    r"day|night|session|month|game|battle|rnd|rd|wk|md|gw|r|t|w|runde|spieltag|ronde|ronda|jornada|journée|"
    r"giornata|kolejka|kolo|тур|раунд|ход|неделя|день|игра)"
)
_NUMBERED = re.compile(
    rf"(?:(?:s|season|сезон) ?([0-9]{{1,3}})\W*)?(?:{_WORD}[-.:_ ]*)?(?:#|no\.? ?)?([0-9]{{1,3}})"
    rf"(?:[.,]0+|st|nd|rd|th|-?й|\.)?(?: ?{_WORD})?(?: of [0-9]+)?(?: ?\(.*\)| - .*|[:,](?: .*)?)?"
)
_KNOCKOUT = re.compile(
    r"(?:(?:grand|semi|quarter)[- ]?)?finals?(?: [0-9])?|semis|play-?offs?|(?:top|last|round of) ?[0-9]+|"
    r"(?:third|3rd)[- ]place.*|(?:полу|четверть)?финалы?|1/(?:2|4|8|16)(?: финала)?|плей-офф"
)


class Round(Struct, frozen=True):
    season: int | None = None
    turn: int | None = None
    name: str | None = None


def is_knockout(name: str) -> bool:
    return bool(_KNOCKOUT.fullmatch(key(name)))


def numbered_round(text: str) -> Round | None:
    match = _NUMBERED.fullmatch(key(text))
    return Round(int(match[1]) if match[1] else None, int(match[2])) if match and int(match[2]) else None


def read_round(text: str) -> Round:
    if numbered := numbered_round(text):
        return numbered
    if is_knockout(text) or (re.search(r"[^\W\d]", text) and not _NUMBERED.fullmatch(key(text))):
        return Round(name=clean_name(text))
    raise BadInput(
        f"{quoted(text)} is not a turn.",
        'Write 1 to 999, Turn 2, S2T1 or a name such as Final. --column "turn=" leaves turns out.',
    )


def round_heading(text: str) -> Round | None:
    """Read the round that a line on its own announces."""
    if _KNOCKOUT.fullmatch(key(text).rstrip(":")):
        return Round(name=clean_name(text.rstrip(":")))
    return numbered_round(text) if re.search(r"[^\W\d]", text) else None


def season_number(text: str) -> int | None:
    match = re.fullmatch(r"(?:[^\W\d]+\.? ?)?#?([0-9]{1,3})(?:[.,]0+|st|nd|rd|th|\.)?", key(text))
    return int(match[1]) or None if match else None
