"""List the ways to read a sheet whose columns aren't known, for the referee to pick one."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, islice, pairwise, product

from commands.files.results.cells import could_be_name, has_sets, is_day, is_number, leaders_of
from commands.files.results.columns import Choice, UnknownColumns, seatings
from commands.files.results.headers import (
    DECISIVE,
    RESULTS,
    SCORES,
    SIDES,
    has_sides,
    header_words,
    is_off_topic,
)
from commands.files.results.result import Result
from commands.files.results.words import BYE, DRAWN, LOST, UNPLAYED, WON
from commands.files.sheets import SheetTable
from ledger.words.scores import stored_score, typed_score
from ledger.words.text import key, listing

FieldColumns = dict[str, int]  # a column for each of some fields

# A crosstable's cell holds the opponent's number, as in 12w1.
_CROSSTABLE_CELL = re.compile(r"[0-9]+ ?[wbs] ?[01½+=-].?|[wld+=-] ?[0-9]+[wb]?")
_TIME_OF_DAY = re.compile(r"0[0-9]:[0-9]{2}|[0-9]{1,2}:0[0-9]")  # no score is padded with a zero
_MOST_TRIED = 40
_WIDEST = 60  # columns that are looked at


def choices_to_try(table: SheetTable, unknown: UnknownColumns, fixtures: bool) -> Iterator[Choice]:
    """List the sets of `--column` options that the cells bear out, the likeliest first."""
    cells = _Candidates(table, unknown.places)
    whole = (
        {field: at for part in (sides, result, *answers) for field, at in part.items()}
        for sides in cells.sides()
        for result in ([{}] if fixtures else cells.results(sides))
        for answers in product(*unknown.doubts)
    )
    for choice in islice(whole, _MOST_TRIED):
        needless = SIDES if choice.keys() >= {"winner", "loser"} else ()
        yield {field: at for field, at in choice.items() if field not in needless}


def lacks_header(table: SheetTable, places: FieldColumns) -> bool:
    """Tell whether the row that was taken for the header is a game like those below it."""
    if has_sides(places):
        return False
    if not places and sum(map(is_number, table.header)) > 1:
        return True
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
        if known == "opponent" and "winner" in places:
            met = [at for at in (*names, places["winner"]) if self._meet(at, places["opponent"])]
            if met == [places["winner"]]:
                return [{"winner": places["winner"], "loser": places["opponent"]}]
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
                return seatings(four, self.table.header)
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
                found += [] if any(map(_TIME_OF_DAY.match, texts)) else [{"score": at}]
            elif self._mostly(at, [is_number(text) for text in texts]):
                numbers.append(at)
        people = [places[field] for field in (*SIDES, "partner1", "partner2") if field in places]
        if "partner1" in sides and self._one_each(numbers, people):
            return []  # with a score each, they are four sides
        seats = [places[field] for field in SIDES if field in places]
        points = [dict(zip(SCORES, run, strict=False)) for run in self._one_each(numbers, seats)]
        if verdicts := self._one_each([each["result"] for each in found if "result" in each], seats):
            verdict = dict(zip(RESULTS, verdicts[0], strict=False))
            return [*(verdict | each for each in points), verdict]
        found += points or self._points(numbers, len(seats), backwards=second < first)
        if not found:  # one column of 1, ½ and 0
            found = [{"result": at} for at in numbers if {*self.filled[at]} <= {"1", "0.5", "0"}]
        for each in found:  # Away win is the second side's result
            if "result" in each and self._own_words(second, seats) & self._words(each["result"]):
                each["result2"] = each.pop("result")
        # Columns that the header calls sides, such as Home and Away, aren't the winner and the loser.
        if found or SIDES[2] in places or self.places.keys() & set(SIDES):
            return found
        if "partner1" in sides:  # partners follow their side, so the pairs can't just be swapped
            return [{"winner": first, "loser": second}] if "win" in key(self.table.header[first]) else []
        return [{"winner": first, "loser": second}, {"winner": second, "loser": first}]

    def _words(self, at: int) -> frozenset[str]:
        return frozenset(header_words(self.table.header[at]).split())

    def _own_words(self, side: int, sides: list[int]) -> frozenset[str]:
        """Find the words that tell one side's header from the others."""
        return self._words(side) - frozenset.intersection(*map(self._words, sides))

    def _one_each(self, columns: list[int], sides: list[int]) -> list[list[int]]:
        """Find the columns whose headers differ just as the sides' do, such as Red goals and Blue goals."""
        groups: dict[frozenset[str], dict[int, int]] = {}
        for side, at in product(sides, columns):
            if (own := self._own_words(side, sides)) and own <= self._words(at):
                groups.setdefault(self._words(at) - own, {})[side] = at
        return [[group[side] for side in sides] for group in groups.values() if len(group) == len(sides)]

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
    if not game.played:
        verdict = "to be played"
    elif game.forfeits and not (game.winner or game.winners or points):
        verdict = f"{listing(game.sides[at] for at in game.forfeits)} forfeited"
    elif game.lost:
        verdict = "all lost"
    elif game.draw or not (game.winner or game.winners or leaders):
        verdict = "a draw"
    else:
        verdict = f"{game.winner or listing(game.sides[at] for at in game.winners or leaders)} won"
    parts = [" v ".join(game.sides), game.score, verdict, game.date and f"on {game.date}"]
    return f"row {game.row}: {', '.join(str(part) for part in parts if part)}"
