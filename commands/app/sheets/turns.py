"""Find the turn of the campaign for each round of a sheet."""

import re
from datetime import date

from commands.app.sheets.comparing import ImportRow
from commands.app.sheets.games import EarlierSheet, ImportHistory, Turn
from commands.files.results.result import Result
from ledger.words.text import key


def round_of(result: Result) -> str | None:
    """Write a row's round as it is stored with the game."""
    if result.turn is None:
        return result.round_name
    return f"S{result.season}T{result.turn}" if result.season else str(result.turn)


class Rounds:
    """Maps rounds to turns. Turns count from the campaign's start, so that rounds can be added to them."""

    def __init__(self, past: ImportHistory, length: int | None) -> None:
        self.past, self.length, self.turns = past, length, past.turns.copy()
        self.places = {turn: at for at, turn in enumerate(past.turns)}
        self.now = len(past.turns) - 1

    def _turn_at(self, place: int) -> Turn:
        while len(self.turns) <= place:
            season, turn = self.turns[-1]
            self.turns.append((season + 1, 1) if self.length and turn >= self.length else (season, turn + 1))
        return self.turns[max(0, place)]

    def _known(self, sheets: list[EarlierSheet]) -> dict[str, int]:
        """Map each round of these sheets to the position of the turn in which it was played."""
        rows = ((each.step.source, each.turn) for sheet in reversed(sheets) for each in sheet.games)
        return {key(row.round): self.places[turn] for row, turn in rows if row and row.round}

    def _imported(self) -> set[int]:
        """Find the positions of the turns that hold an imported round."""
        games = (each for sheet in self.past.sheets for each in sheet.games)
        return {self.places[each.turn] for each in games if each.step.source and each.step.source.round}

    def _next_free(self) -> int:
        return self.now + 1 if self.now in self._imported() else self.now

    def _first_round(self, numbers: set[int], several: bool) -> int:
        """Find round 1's turn: the season's first, or the campaign's if the rounds outrun a season."""
        running = self.length is not None and max(numbers, default=0) > self.length
        first = 0 if running else self.places[self.past.turns[-1][0], 1]
        return self._next_free() if several and 1 in numbers and first in self._imported() else first

    def assign(self, rows: list[ImportRow], continued: list[EarlierSheet]) -> None:
        """Give a turn to each row that has a round."""
        known = self._known(continued)
        numbers = {row.result.turn for row in rows if row.result.turn and not row.result.season}
        anchors = {int(name): place for name, place in known.items() if re.fullmatch("[0-9]{1,3}", name)}
        anchors = anchors or {1: self._first_round(numbers, len({row.game.round for row in rows} - {None}) > 1)}
        places = {}
        for number in numbers:
            near = max((each for each in anchors if each <= number), default=min(anchors))
            places[number] = anchors[near] + number - near
        named = self._named(rows, known, max([*places.values(), *known.values()], default=-1) + 1)
        for row in rows:
            result = row.result
            if row.recorded and row.game.round:
                row.turn = row.recorded.turn
            elif result.turn and result.season:
                row.turn = result.season, result.turn
            elif result.turn or result.round_name:
                row.turn = self._turn_at(
                    places[result.turn] if result.turn else named[key(row.game.round or "")]
                )

    def _named(self, rows: list[ImportRow], known: dict[str, int], after: int) -> dict[str, int]:
        """Put named rounds after the numbered ones, by date and then as listed, and never in the past."""
        days: dict[str, date] = {}
        for row in rows:
            if row.result.round_name and not row.result.turn:
                days.setdefault(key(row.result.round_name), row.game.date or date.max)
        fresh = sorted((name for name in days if name not in known), key=days.__getitem__)
        return known | {name: place for place, name in enumerate(fresh, max(after, self._next_free()))}
