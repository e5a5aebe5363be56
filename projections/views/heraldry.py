"""Gives each player a letter or two and a colour, so that they can be told apart with or without colour.

They are dealt by seat and by the name at joining, so nothing that happens later changes them.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, cycle, product
from string import ascii_letters, ascii_uppercase

from msgspec import Struct, structs

from ledger.schema.ids import PlayerId
from ledger.words.colours import COLOURS
from ledger.words.text import key
from projections.state.campaign import State
from projections.state.core.players import Players, PlayerSheet

_TWINS = str.maketrans("АВСЕНКМОРТХΑΒΕΗΚΜΟΡΤΧ", "ABCEHKMOPTXABEHKMOPTX")  # letters that look the same
_DEEP, _PALE = 125, 150  # brightnesses, out of 255
_FEW = 12  # the first players always get a single letter, even one that their name lacks


class Arms(Struct):
    seat: int
    name: str
    letter: str
    colour: str

    @property
    def pale(self) -> str:
        """Return the colour mixed with enough white to show on a dark page."""
        white = (_PALE - _brightness(self.colour)) / (255 - _brightness(self.colour))
        return "#" + bytes(round(each + (255 - each) * white) for each in bytes.fromhex(self.colour[1:])).hex()


def _wanted_colour(sheet: PlayerSheet) -> str | None:
    if sheet.colour and re.fullmatch(r"#[0-9a-f]{6}", sheet.colour):
        return sheet.colour
    return _colour_in(f"{sheet.colour or ''} {sheet.joined_as}")


def _colour_in(name: str) -> str | None:
    return next((COLOURS[word] for word in re.findall(r"\w+", key(name)) if word in COLOURS), None)


def _scaled(colour: str, scale: float) -> str:
    return "#" + bytes(round(each * scale) for each in bytes.fromhex(colour[1:])).hex()


def _brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue


def _deep(colour: str) -> str:
    """Darken a colour until white letters show on it."""
    return _scaled(colour, min(1, _DEEP / max(1, _brightness(colour))))


def _letters(name: str) -> list[str]:
    initials = [word[0] for word in re.findall(r"\w+", name.removeprefix("The "))]
    # The Cyrillic З reads as 3.
    letters = (letter.upper() for letter in [*initials, *name] if letter.isalpha() and letter not in "Зз")
    # Other scripts may be two columns wide, or run right to left.
    scripts = ("LAT", "CYR", "GRE")
    return [each for each in letters if len(each) == 1 and unicodedata.name(each, "").startswith(scripts)]


def _choices(name: str, seat: int) -> Iterator[str]:
    letters = _letters(name)
    yield from [*letters, *ascii_uppercase] if seat < _FEW else letters[:1]
    yield from (letters[0] + second for second in letters if second != letters[0])


def dealt_colours(sheets: Iterable[PlayerSheet]) -> Iterator[str]:
    """Deal each player a colour. Whoever wants one that an earlier player got is given a dark shade of it."""
    taken: set[str] = set()
    asked: set[str] = set()
    again = cycle(COLOURS.values())
    for sheet in sheets:
        wanted = _wanted_colour(sheet)
        if wanted and sheet.colour and wanted in asked:
            colour = wanted
        else:
            shades = [wanted, _scaled(wanted, 0.5)] if wanted else []
            free = (each for each in (*shades, *COLOURS.values()) if each not in taken)
            colour = next(chain(free, again))
        taken.add(colour)
        asked.update([colour] if sheet.colour else [])
        yield colour


def heraldry(players: Players) -> dict[PlayerId, Arms]:
    colours = dealt_colours(players.sheets.values())
    # One run of spares serves everyone, so none is looked at twice.
    spare = ("".join(each) for more in (1, 2) for each in product(ascii_uppercase, *[ascii_letters] * more))
    arms: dict[PlayerId, Arms] = {}
    used: set[str] = set()
    for seat, sheet in enumerate(players.sheets.values()):
        choices = chain(_choices(sheet.joined_as, seat), spare)
        letter = next(each for each in choices if each.translate(_TWINS) not in used)
        used.add(letter.translate(_TWINS))
        arms[sheet.id] = Arms(seat, sheet.name, letter, _deep(next(colours)))
    return arms


def map_arms(state: State, arms: dict[PlayerId, Arms]) -> dict[PlayerId, Arms]:
    """Return the arms in which each player's tiles and armies are drawn.

    With shared land, a player keeps their letter, and takes the team's colour and its first seat (L5).
    A first member who has left still counts, so that the team keeps its colour. Where two sides would
    look alike, a team that is named after the colour keeps it, and the other side takes a free one.
    """
    if not state.rules.teams.share_land:
        return arms
    sheets, firsts = state.players.sheets.values(), dict[str, Arms]()
    for sheet in sheets:
        if sheet.team:
            firsts.setdefault(sheet.team, arms[sheet.id])
    named = {team: _deep(colour) for team in firsts if (colour := _colour_in(team))}
    wanted = named | {team: first.colour for team, first in firsts.items() if team not in named}
    in_use = {*wanted.values(), *(arms[sheet.id].colour for sheet in sheets if not sheet.team)}
    free = (each for each in dict.fromkeys(map(_deep, COLOURS.values())) if each not in in_use)
    colours: dict[str, str] = {}
    for team, colour in wanted.items():
        colours[team] = next(free, colour) if colour in colours.values() else colour
    found = dict(arms)
    for sheet in sheets:
        own = arms[sheet.id]
        if sheet.team:
            found[sheet.id] = structs.replace(own, seat=firsts[sheet.team].seat, colour=colours[sheet.team])
        elif own.colour in colours.values():
            found[sheet.id] = structs.replace(own, colour=next(free, own.colour))
    return found
