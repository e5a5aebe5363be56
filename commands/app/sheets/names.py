"""Find the player that each name in a sheet stands for."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from commands.files.results.result import Result
from commands.rules.core.naming import side_names
from ledger import limits
from ledger.errors import Refused, raise_all
from ledger.schema.core.orders import Battle, Bye
from ledger.schema.ids import PlayerId
from ledger.words.lookalikes import Lookalikes
from ledger.words.text import clean_name, key, listing, nearest, quoted, some, suggestion
from projections.state.campaign import State

_BRACKETS = re.compile(r"(.+?) ?\((.+)\)")
_AND = re.compile(r" ?[&/,;] ?| (?:and|und|и) ")
_COMPARED = 30_000  # letters, in search of a name that was meant


def _spelling(name: str) -> str:
    return re.sub(r" ?([()+]) ?", r"\1", key(name)).rstrip(".")


class UnknownName(Refused):
    """A name in a sheet is no player's."""


class SheetNames:
    def __init__(
        self, state: State, former: dict[str, PlayerId], in_sheet: Iterable[str], may_join: bool
    ) -> None:
        """Index the players' names. `former` has the ids of names that players have since given up."""
        self.may_join, self.seated = may_join, len(state.players.sheets)
        self.players = {_spelling(name): state.name(player) for name, player in former.items()}
        self.players |= {_spelling(sheet.name): sheet.name for sheet in state.players.sheets.values()}
        self.in_sheet = {_spelling(name) for name in set(in_sheet)}
        self.lookalikes = Lookalikes(self.players.values())
        self.joining: list[str] = []
        self.remarks: dict[str, None] = {}
        self.strangers: dict[str, str | None] = {}  # the names that may not join, and who may be meant
        self._sides: dict[str, tuple[str, ...]] = {}

    def is_player(self, text: str) -> bool:
        return _spelling(text) in self.players

    def stand_in(self, text: str) -> tuple[str, str | None]:
        """Split `Dwarfs (Ogres)` into the player and a stand-in, if plain Dwarfs play. Else it is one name."""
        match = _BRACKETS.fullmatch(text)
        if not match or "+" in text or _spelling(text) in self.players:
            return text, None
        if _spelling(match[1]) not in self.players and _spelling(match[1]) not in self.in_sheet:
            return text, None
        self.remarks[f"Read {quoted(text)} as {match[1]}, with {match[2]} standing in."] = None
        return match[1], match[2]

    def side(self, text: str) -> tuple[str, ...]:
        """List the players of a side, and note any that have to join."""
        if text not in self._sides:
            names = side_names(text, self.is_player)
            if len(names) > 1 and any(_spelling(name) not in self.players for name in names):
                self.remarks[f"Read {quoted(text)} as a side of several: {listing(names)}."] = None
            self._sides[text] = tuple(dict.fromkeys(map(self._player, names)))
        return self._sides[text]

    def _player(self, text: str) -> str:
        name = self.stand_in(text)[0]
        if known := self.players.get(_spelling(name)):
            return known
        if not self.may_join:
            if name not in self.strangers:
                self.strangers[name] = self._near(name)
            hint = f"Did you mean {near}?" if (near := self.strangers[name]) else ""
            raise UnknownName(f"there is no player called {quoted(name)}.", hint)
        players = self.seated + len(self.joining) + 1
        limits.check(players, limits.PLAYERS, "players", "Check the sheet's columns.")
        self.joining.append(name := clean_name(name))
        return self.players.setdefault(_spelling(name), name)

    def _near(self, name: str) -> str | None:
        """Suggest the player that was meant. Among many unknown names this is skipped, as it is slow."""
        if self.strangers and (len(self.strangers) + 1) * len(self.players) * len(name) > _COMPARED:
            return None
        return self.lookalikes.probably_meant(name) or nearest(name, self.players.values())

    def misspellings(self) -> Iterator[str]:
        """Warn of each new name that looks like a misspelling. It is slow, so call it last."""
        for name in self.joining:
            if near := self.lookalikes.probably_meant(name):
                yield f"Warning: {name} joins as a new player, but looks like {near}. Is it a slip?"
            self.lookalikes.add(name)

    def teams_read_as_one(self) -> Iterator[str]:
        """Warn of a new name made of others. A club may be called Black & White, if neither plays elsewhere."""
        parts = {name: _AND.split(name) for name in self.joining if _AND.search(name)}
        seen = Counter(_spelling(part) for each in parts.values() for part in set(each))
        known = {*self.players, *(part for part, count in seen.items() if count > 1)}
        if teams := [name for name, each in parts.items() if known.issuperset(map(_spelling, each))]:
            apiece = " each" if len(teams) > 1 else ""
            yield (
                f"Warning: {some([quoted(name) for name in teams])} joined as one player{apiece}. "
                f"A side of several is written with +, as {'+'.join(parts[teams[0]])}."
            )

    def winner(self, text: str, written: tuple[str, ...], lineup: list[tuple[str, ...]]) -> int:
        """Find the position of the side that a winner's cell names."""
        wanted, bracketed = _spelling(text), _BRACKETS.fullmatch(text)
        parts = side_names(text, self.is_player)
        players = {self.players.get(_spelling(part)) for part in parts}
        spellings = [
            {_spelling(own), *map(_spelling, match.groups() if (match := _BRACKETS.fullmatch(own)) else ())}
            for own in written
        ]
        fits = [at for at, side in enumerate(lineup) if players <= set(side)]
        fits = fits or [at for at, names in enumerate(spellings) if wanted in names]
        if not fits and bracketed:
            fits = [at for at, side in enumerate(lineup) if self.players.get(_spelling(bracketed[1])) in side]
        if len(fits) != 1:
            raise Refused(
                f"the winner, {quoted(text)}, is {'either' if fits else 'neither'} side.",
                suggestion(text, map("+".join, lineup)),
            )
        return fits[0]


def order_of(result: Result, names: SheetNames) -> Battle | Bye:
    """Turn a row into the order that records it."""
    problems, lineup = [], []
    for text in result.sides:
        try:
            lineup.append(names.side(text))
        except Refused as error:
            problems.append(error)
    raise_all(problems)
    stand_ins = [f"{other} stood in for {name}" for name, other in map(names.stand_in, result.sides) if other]
    result.note = "; ".join(filter(None, [result.note, *stand_ins])) or None
    players = tuple(PlayerId(player) for side in lineup for player in side)
    if len(set(players)) < len(players):
        raise Refused("a player is on two sides (rule C12).", "Name each player once.")
    if result.bye:
        if len(players) > 1:
            raise Refused("a bye is one player's (rule C13).", "Give each of them a row.")
        return Bye(players[0], result.bye_as)
    winners = (names.winner(result.winner, result.sides, lineup),) if result.winner else result.winners
    firsts = dict(enumerate(PlayerId(side[0]) for side in lineup))
    absent = [at for at in firsts if at in result.forfeits or (result.forfeited and at not in winners)]
    return Battle(
        players,
        tuple(firsts[at] for at in winners),
        result.draw,
        not result.played,
        result.score,
        forfeit=tuple(firsts[at] for at in absent),
        lost=result.lost,
        teams=tuple(map(len, lineup)) if len(players) > len(lineup) else (),
        figures=result.figures or None,
    )
