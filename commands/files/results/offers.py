"""List the ways to read a sheet whose columns aren't known, for the referee to pick one."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, islice, pairwise, product

from commands.files.results.cells import could_be_name, has_sets, is_day, is_number, leaders_of
from commands.files.results.columns import UnknownColumns
from commands.files.results.headers import DECISIVE, SCORES, SIDES, has_sides, is_off_topic
from commands.files.results.result import Result
from commands.files.results.words import BYE, DRAWN, LOST, UNPLAYED, WON
from commands.files.sheets import SheetTable
from ledger.words.scores import stored_score, typed_score
from ledger.words.text import key, listing

FieldColumns = dict[str, int]  # a column for each of some fields

# A crosstable's cell holds the opponent's number, as in 12w1.
_CROSSTABLE_CELL = re.compile(r"[0-9]+ ?[wbs] ?[01½+=-].?|[wld+=-] ?[0-9]+[wb]?")
_MOST_TRIED = 40
_WIDEST = 60  # columns that are looked at


def choices_to_try(table: SheetTable, unknown: UnknownColumns) -> Iterator[FieldColumns]:
    """List the sets of `--column` options that the cells bear out, the likeliest first."""
    cells = _Candidates(table, unknown.places)
    whole = (
        sides | result | {field: at for answer in answers for field, at in answer.items()}
        for sides in cells.sides()
        for result in cells.results(sides)
        for answers in product(*unknown.doubts)
    )
    for choice in islice(whole, _MOST_TRIED):
        needless = SIDES if choice.keys() >= {"winner", "loser"} else ()
        yield {field: at for field, at in choice.items() if field not in needless}


def lacks_header(table: SheetTable) -> bool:
    """Tell whether the row that was taken for the header is a game like those below it."""
    below = {key(text) for _, row in table.body for text in row if text and not is_number(text)}
    return any(typed_score(text) or is_day(text) or key(text) in below for text in table.header if text)


class _Candidates:
    """Judges by a sheet's cells which columns could hold the sides and the result."""

    def __init__(self, table: SheetTable, places: FieldColumns) -> None:
        self.table, self.places = table, places
        columns = [at for at, text in enumerate(table.header[:_WIDEST]) if text]
        cells = {at: map(key, table.column(at)) for at in columns}
        self.filled = {at: [text for text in cells[at] if text not in UNPLAYED] for at in columns}
        self.free = [at for at in columns if at not in places.values() and self.filled[at]]

    def _mostly(self, at: int, fits: Iterable[object]) -> bool:
        return 2 * sum(map(bool, fits)) > len(self.filled.get(at, ()))

    def _meet(self, first: int, second: int) -> bool:
        """Tell whether two columns draw on the same names, though seldom in the same row."""
        rows = zip(self.table.column(first), self.table.column(second), strict=True)
        same = sum(key(one) == key(other) for one, other in rows if one)
        shared = set(self.filled.get(first, ())) & set(self.filled.get(second, ()))
        return bool(shared) and 4 * same <= len(self.table.body)

    def _is_one_of(self, at: int, first: int, second: int) -> bool:
        """Tell whether a column mostly repeats one of two others, as a winner's does."""
        rows = zip(*map(self.table.column, (at, first, second)), strict=True)
        return self._mostly(at, [name and key(name) in (key(one), key(other)) for name, one, other in rows])

    def sides(self) -> list[FieldColumns]:
        """List the columns that could hold the sides, where the header doesn't say."""
        places = self.places
        if has_sides(places):
            return [{}]
        names = [at for at in self.free if self._mostly(at, map(could_be_name, self.filled[at]))]
        names = [at for at in names if not self._mostly(at, map(_CROSSTABLE_CELL.fullmatch, self.filled[at]))]
        known = next((field for field in ("player", "opponent", "winner", "loser") if field in places), None)
        pairs = [{"player": first, "opponent": second} for first, second in combinations(names, 2)]
        if known:
            other = {"player": "opponent", "opponent": "player", "winner": "loser", "loser": "winner"}[known]
            between = [pair for pair in pairs if self._is_one_of(places[known], *pair.values())]
            if between and known not in SIDES:
                return between
            pairs = [{known: places[known], other: at} for at in names]
        meeting = [pair for pair in pairs if self._meet(*pair.values())]
        if len(names) >= 4 and len(meeting) >= 4 and not known:
            four = sorted({at for pair in meeting for at in pair.values()})
            if len(four) == 4:  # all four hold the same people, so no two of them are the whole game
                seatings = (("player", "partner1", "opponent", "partner2"), SIDES[:4])
                return [dict(zip(fields, four, strict=True)) for fields in seatings]
        off_topic = {at for at in names if is_off_topic(self.table.header[at])}
        return meeting or [pair for pair in pairs if off_topic.isdisjoint(pair.values())]

    def results(self, sides: FieldColumns) -> list[FieldColumns]:
        """List the columns that could tell how each game between these sides ended."""
        places = self.places | sides
        if places.keys() & DECISIVE:
            return [{}]
        first, second = places["player"], places["opponent"]
        free = [at for at in self.free if at not in places.values() and not is_off_topic(self.table.header[at])]
        names = {*self.filled.get(first, ()), *self.filled.get(second, ()), *DRAWN}
        found: list[FieldColumns] = []
        numbers = []
        for at in free:
            texts = [text for text in self.filled[at] if not BYE.fullmatch(text)]
            if self._mostly(at, [text in WON | LOST | DRAWN for text in texts]):
                found += [{"result": at}]
            elif self._mostly(at, [text in names for text in texts]):
                found += [{"winner": at}, {"loser": at}]
            elif self._mostly(at, [typed_score(text) or has_sets(text) for text in texts if not is_day(text)]):
                found += [{"score": at}]
            elif self._mostly(at, [is_number(text) for text in texts]):
                numbers.append(at)
        found += self._points(numbers, 4 if SIDES[3] in places else 2, backwards=second < first)
        # Columns that the header calls sides, such as Home and Away, aren't the winner and the loser.
        if found or SIDES[2] in places or self.places.keys() & set(SIDES):
            return found
        return [{"winner": first, "loser": second}, {"winner": second, "loser": first}]

    def _points(self, numbers: list[int], sides: int, backwards: bool) -> list[FieldColumns]:
        """List the runs of numeric columns, those whose headers share a word first."""
        runs = [numbers[start : start + sides] for start in range(len(numbers) - sides + 1)]
        words = {at: set(re.findall(r"[^\W\d_]{2,}", key(self.table.header[at]))) for at in numbers}
        alike = [run for run in runs if all(words[one] & words[other] for one, other in pairwise(run))]
        return [dict(zip(SCORES, run[::-1] if backwards else run, strict=False)) for run in alike or runs]


def game_in_words(game: Result) -> str:
    """Tell a game so that the referee can see whether it was read rightly."""
    points = stored_score(game.score or "") or ()
    leaders = sorted(leaders_of(points) or ())
    if game.forfeits and not (game.winner or game.winners or points):
        verdict = f"{listing(game.sides[at] for at in game.forfeits)} forfeited"
    elif game.lost:
        verdict = "all lost"
    elif game.draw or not (game.winner or game.winners or leaders):
        verdict = "a draw"
    else:
        verdict = f"{game.winner or listing(game.sides[at] for at in game.winners or leaders)} won"
    parts = [" v ".join(game.sides), game.score, verdict, game.date and f"on {game.date}"]
    return f"row {game.row}: {', '.join(str(part) for part in parts if part)}"
