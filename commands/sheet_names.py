"""Which player a name in a sheet stands for."""

import re
from collections.abc import Iterable

from ledger.errors import Refused
from ledger.text import clean_name, key, nearest, quoted, suggestion
from projections.state import State

_BRACKETS = re.compile(r"(.+?) ?\((.+)\)")


def _spelling(name: str) -> str:
    return re.sub(r" ?([()]) ?", r"\1", key(name)).rstrip(".")


class SheetNames:
    def __init__(self, state: State, former: dict[str, str], in_sheet: Iterable[str], may_join: bool) -> None:
        """`former` has the ids of names that players have since given up."""
        self.may_join = may_join
        self.players = {_spelling(name): state.name(player) for name, player in former.items()}
        self.players |= {_spelling(sheet.name): sheet.name for sheet in state.players.sheets.values()}
        self.in_sheet = {_spelling(name) for name in in_sheet}
        self.joining: list[str] = []
        self.remarks: dict[str, None] = {}

    def stand_in(self, text: str) -> tuple[str, str | None]:
        """`Dwarfs (Ogres)` is Dwarfs with a stand-in, if plain Dwarfs play; else it is a name of its own."""
        match = _BRACKETS.fullmatch(text)
        if (
            match
            and _spelling(text) not in self.players
            and _spelling(match[1]) in self.players.keys() | self.in_sheet
        ):
            self.remarks[f"Read {quoted(text)} as {match[1]}, with {match[2]} standing in."] = None
            return match[1], match[2]
        return text, None

    def player(self, text: str) -> str:
        name = self.stand_in(text)[0]
        if known := self.players.get(_spelling(name)):
            return known
        near = nearest(name, self.players.values(), 0.75 if self.may_join else 0.6)
        if not self.may_join:
            hint = f"{f'Did you mean {near}? ' if near else ''}--join adds the sheet's new names as players."
            raise Refused(f"there is no player called {quoted(name)}.", hint)
        if near:
            self.remarks[f"Warning: {name} joins as a new player, but looks like {near}. Is it a slip?"] = None
        self.joining.append(clean_name(name))
        return self.players.setdefault(_spelling(name), self.joining[-1])

    def winner(self, text: str, written: tuple[str, str], sides: tuple[str, ...]) -> str:
        wanted = _spelling(text)
        spellings = [
            {
                _spelling(side),
                _spelling(own),
                *map(_spelling, match.groups() if (match := _BRACKETS.fullmatch(own)) else ()),
            }
            for side, own in zip(sides, written, strict=True)
        ]
        exact = [side for side in sides if side == self.players.get(wanted)]
        fits = exact or [side for side, names in zip(sides, spellings, strict=True) if wanted in names]
        if not fits and (match := _BRACKETS.fullmatch(text)):
            fits = [side for side in sides if _spelling(side) == _spelling(match[1])]
        if len(fits) != 1:
            raise Refused(
                f"the winner, {quoted(text)}, is {'either' if fits else 'neither'} side.",
                suggestion(text, sides),
            )
        return fits[0]
