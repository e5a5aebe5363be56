"""Find the turn of each of a sheet's rows, and whether the ledger has it from a sheet or from the table."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Literal

from commands.app.sheets.comparing import Comparison, ImportRow, RowPairs, compare, compare_all, duplicates
from commands.app.sheets.fixtures import FixtureMatcher
from commands.app.sheets.games import EarlierSheet, ImportHistory, RecordedGame, SideNames, Turn
from commands.files.results.result import Result
from commands.files.results.rows import IF_ZEROS_ARE_UNPLAYED
from commands.files.sheets import Sheet
from ledger.errors import Refused
from ledger.schema.core.orders import Battle
from ledger.words.scores import stored_score
from ledger.words.text import counted, key, one_line, some
from projections.state.core.names import Names
from projections.views.core.lines import nested_line

NewOrAgain = Literal["new", "again"] | None


def round_of(result: Result) -> str | None:
    """Write a row's round as it is stored with the game."""
    if result.turn is None:
        return result.round_name
    return f"S{result.season}T{result.turn}" if result.season else str(result.turn)


class Rounds:
    """Maps rounds to turns. Turns count from the campaign's start, so that rounds can be added to them."""

    def __init__(self, past: ImportHistory, length: int | None) -> None:
        self.length, self.turns = length, past.turns.copy()
        self.places = {turn: at for at, turn in enumerate(past.turns)}
        now, season = len(past.turns) - 1, past.now[0]
        self.season_start = self.places[season, 1]
        self.imported = {place for _, place in self._rounds_of(past.sheets)}
        fixtures = [each for each in past.fixtures.values() if each.turn[0] == season]
        self.has_fixtures = bool(fixtures)
        self.named = {
            key(each.round_name): self.season_start + each.turn[1] - 1 for each in fixtures if each.round_name
        }
        self.next_free = now + 1 if now in self.imported else now

    def _rounds_of(self, sheets: list[EarlierSheet]) -> list[tuple[str, int]]:
        """List each round of these sheets with the position of the turn in which it was played."""
        games = (each for sheet in reversed(sheets) for each in sheet.games if not each.settled_fixture)
        rows = ((each.step.source, each.turn) for each in games)
        return [(key(row.round), self.places[turn]) for row, turn in rows if row and row.round]

    def _turn_at(self, place: int) -> Turn:
        while len(self.turns) <= place:
            season, turn = self.turns[-1]
            self.turns.append((season + 1, 1) if self.length and turn >= self.length else (season, turn + 1))
        return self.turns[max(0, place)]

    def assign(self, rows: list[ImportRow], continued: list[EarlierSheet], as_numbered: bool = False) -> None:
        """Give a turn to each row that has a round. With `as_numbered`, round 1 never starts afresh."""
        known = self.named | dict(self._rounds_of(continued))
        numbers = {row.result.turn for row in rows if row.result.turn and not row.result.season}
        anchors = {int(name): place for name, place in known.items() if re.fullmatch("[0-9]{1,3}", name)}
        if not anchors:  # round 1 is the season's first turn, or the campaign's if the rounds outrun a season
            outrun = self.length is not None and max(numbers, default=0) > self.length
            first = 0 if outrun else self.season_start
            several = len({row.game.round for row in rows} - {None}) > 1
            afresh = several and 1 in numbers and not (as_numbered or self.has_fixtures)
            anchors[1] = self.next_free if afresh and first in self.imported else first
        places = {}
        for number in numbers:
            near = max((each for each in anchors if each <= number), default=min(anchors))
            places[number] = anchors[near] + number - near
        # Named rounds go after the numbered ones, by date and then as listed, and never in the past.
        days: dict[str, date] = {}
        for row in rows:
            if row.result.round_name and key(row.result.round_name) not in known:
                days.setdefault(key(row.result.round_name), row.game.date or date.max)
        start = max([self.next_free - 1, *places.values(), *known.values()]) + 1
        known |= {name: place for place, name in enumerate(sorted(days, key=days.__getitem__), start)}
        for row in rows:
            result = row.result
            if row.recorded and row.game.round and not row.recorded.settled_fixture:
                row.turn = row.recorded.turn
            elif result.turn and result.season:
                row.turn = result.season, result.turn
            elif result.turn:
                row.turn = self._turn_at(places[result.turn])
            elif result.round_name:
                row.turn = self._turn_at(known[key(result.round_name)])


class TypedGames:
    """Matches a sheet's rows with the games that the referee has already typed at the table."""

    def __init__(self, typed: list[RecordedGame], now: Turn) -> None:
        self.now = now
        self.by_sides: dict[frozenset[SideNames], list[RecordedGame]] = {}
        for recorded in typed:
            self.by_sides.setdefault(recorded.versions[0].sides, []).append(recorded)

    def _between(self, row: ImportRow) -> list[RecordedGame]:
        """List the unmatched typed games between the sides of a row that is still to be recorded."""
        return self.by_sides.get(row.game.sides, []) if row.status in ("new", "late") else []

    def _at_its_time(self, row: ImportRow) -> list[RecordedGame]:
        """List the typed games of a row's sides on its day, and then those in its turn."""
        games = self._between(row)
        on_its_day = [each for each in games if each.step.day == row.game.date]
        return on_its_day + [each for each in games if each.turn == row.turn]

    def take(self, row: ImportRow, recorded: RecordedGame) -> None:
        self.by_sides[row.game.sides].remove(recorded)
        row.status = "late" if recorded.is_open and row.game.outcome else "typed"
        row.recorded = recorded

    def claim(self, rows: list[ImportRow]) -> None:
        """Match each row that surely is a typed game."""
        for row in rows:
            if same := [each for each in self._at_its_time(row) if row.agrees_with(each)]:
                self.take(row, same[0])
        for row in (row for row in rows if row.status == "new"):
            # A result for a game that was typed as unplayed, or a fixture whose result was typed.
            if same := [each for each in self._at_its_time(row) if each.is_open or not row.game.outcome]:
                self.take(row, same[0])

    def _since_its_fixture(self, row: ImportRow) -> list[RecordedGame]:
        """List the games of a row's sides that were typed after its fixture was imported."""
        fixture = row.recorded.step.number if row.recorded else None
        return [each for each in self._between(row) if fixture and each.step.number > fixture]

    def in_doubt(self, rows: list[ImportRow]) -> RowPairs:
        """Find the rows that could be either a typed game or a rematch.

        Such a row has neither date nor round, or its game was typed while its fixture stood open.
        """
        found: RowPairs = {}
        taken: set[RecordedGame] = set()
        for row in rows:
            timeless = not (row.game.date or row.game.round)
            this_turn = [each for each in self._between(row) if timeless and each.turn == self.now]
            for each in [*this_turn, *self._since_its_fixture(row)]:
                if each not in taken and row.agrees_with(each):
                    found[row] = each
                    taken.add(each)
                    break
        return found

    def near_misses(self, rows: list[ImportRow]) -> Iterator[tuple[ImportRow, RecordedGame, bool]]:
        """Yield each row that resembles a typed game but counts as another, and whether the results agree."""
        for row in (row for row in rows if row.game.outcome):
            undated = (each for each in self._between(row) if each.turn == self.now and not each.step.date)
            alike = [each for each in undated if row.agrees_with(each)]
            others = [*self._at_its_time(row), *self._since_its_fixture(row)]
            if alike and (row.game.date or row.game.round):
                yield row, alike[0], True
            elif differing := [each for each in others if not row.agrees_with(each)]:
                yield row, differing[0], False


class RowMatcher:
    """Matches a sheet's rows with the ledger's games, and collects remarks for the referee."""

    def __init__(self, sheet: Sheet, past: ImportHistory, season_length: int | None) -> None:
        self.sheet, self.past, self.season_length = sheet, past, season_length
        self.remarks: list[str] = []
        self.continued: list[EarlierSheet] = []
        self.fixtures = FixtureMatcher(past, [])
        self.matched: list[ImportRow] = []  # with typed games, on the referee's word

    def match(self, rows: list[ImportRow], answer: NewOrAgain) -> None:
        """Give each row its status and its turn. `answer` is the referee's `--new` or `--again`."""
        found = compare_all(rows, self.past.sheets, one_line(self.sheet.path.name), self.sheet.tab)
        self._find_continued(rows, found, answer)
        typed, doubts = self._place(rows)
        if answer == "new" and self.continued and not doubts:  # so it is the whole sheet that is new
            self.remarks = [f"Warning: with --new all rows count, though they repeat {self.continued[0]}."]
            for row in rows:
                row.status, row.recorded, row.turn = "new", None, None
            self.continued = []
            typed, doubts = self._place(rows)
        if doubts and not answer:
            pairs = [f"row {row.result.row} is like entry {each.step.number}" for row, each in doubts.items()]
            raise Refused(
                f"{self.sheet.path} may hold games that were typed at the table: {some(pairs)}.",
                "The file can't say. Add --again if they are the same games,\nor --new if they are rematches.",
            )
        for row, recorded in doubts.items() if answer == "again" else ():
            typed.take(row, recorded)
            self.matched.append(row)
        self.fixtures.mark_the_rest(may_repeat=answer != "new")
        for row, recorded, agree in typed.near_misses(rows):
            self.remarks.append(
                f"Warning: row {row.result.row} counts as another game than entry {recorded.step.number}, "
                f"which has the same sides {'and result' if agree else 'but another result'}. "
                f'If they are one game: campaign correct {recorded.step.number} --void --reason "in the sheet"'
            )
        late = (row for row in rows if row.status == "late")
        drawn = (row for row in late if {mark for _, mark in row.game.outcome} == {"drawn"})
        if zeros := [row for row in drawn if {points for _, points in row.game.points} == {0}]:
            warning = f"Warning: the 0-0 in {row_numbers(zeros)} makes draws of games that were unplayed."
            self.remarks.append(f"{warning} {IF_ZEROS_ARE_UNPLAYED}")
        if twins := duplicates(rows):
            warning = f"Warning: {row_numbers(twins)} counted, though the same as an earlier row, date and all."
            self.remarks.append(warning)
        for row in rows:
            if row.recorded and (row.status == "changed" or _has_other_figures(row, row.recorded)):
                self._warn_of_change(row, row.recorded)

    def _find_continued(self, rows: list[ImportRow], found: list[Comparison], answer: NewOrAgain) -> None:
        """Find the earlier sheets that the file continues, and refuse a file that leaves it in doubt."""
        sure = [each for each in found if each.is_continued]
        doubtful = [each for each in found if each.is_doubtful and not each.is_continued]
        if not sure and answer == "again":
            sure = [each for each in (doubtful or found)[:1] if each.repeats or each.meets or each.is_namesake]
        elif not sure and doubtful and not answer:
            repeats, sheet = doubtful[0].agreeing, doubtful[0].sheet
            raise Refused(
                f"{self.sheet.path} repeats {len(repeats)} of the {counted(len(sheet.games), 'game')} of "
                f"{sheet}, in {row_numbers(repeats)}. They could be the same games, or rematches.",
                "Add --new if all its games are new, or --again if it continues that sheet.",
            )
        for comparison in [*sure, *doubtful] if sure else ():
            sheet = comparison.sheet
            if self.continued:  # the likelier sheets have had their pick of the rows
                rest = [row for row in rows if row.status in ("new", "late")]
                comparison = compare(rest, sheet, comparison.is_namesake)
                for row, recorded in list(comparison.repeats.items()):
                    if row.status == "late" and not recorded.is_open and comparison.is_doubtful:
                        row.status, row.recorded = "seen", recorded  # the fixture's result came in that sheet
                rest = [row for row in rows if row.status == "new"]
                comparison = compare(rest, sheet, comparison.is_namesake)
            if comparison.is_continued or not self.continued:
                self.continued.append(sheet)
                self.remarks.append(f"This continues {sheet}. If all its games are new ones, use --new.")
                vanished = [each.step.number for each in comparison.mark_known_rows()]
                if vanished and comparison.is_namesake:
                    self.remarks.append(
                        f"Warning: the sheet no longer has the row of entry {some(vanished)}, "
                        "which still counts. To strike one out: "
                        f'campaign correct {vanished[0]} --void --reason "gone from the sheet"'
                    )
            elif comparison.is_doubtful:
                agreeing = row_numbers(comparison.agreeing)
                self.remarks.append(f"Warning: {agreeing} counted as new, though {sheet} has the like.")

    def _place(self, rows: list[ImportRow]) -> tuple[TypedGames, RowPairs]:
        """Give the rows their turns, and match them with fixtures and typed games. Return the doubts too."""
        Rounds(self.past, self.season_length).assign(rows, self.continued)
        self.fixtures = FixtureMatcher(self.past, rows)
        self.fixtures.mark_known_rows()
        free = [each for each in self.past.typed if each not in self.fixtures.counted]
        typed = TypedGames(free, self.past.now)
        typed.claim(rows)
        return typed, typed.in_doubt(rows)

    def _warn_of_change(self, row: ImportRow, recorded: RecordedGame) -> None:
        """Warn that a row differs from its entry, and give the command that would correct the entry."""
        number, then = recorded.step.number, recorded.versions[0]
        line = nested_line(row.order, Names(), date=row.game.date if row.game.date != then.date else None)
        remedy = f'campaign correct {number} {line} --reason "the sheet changed"'
        if row.game.round and then.round and key(row.game.round) != key(then.round):
            remedy = f'campaign correct {number} --void --reason "another round", then import it again'
        self.remarks.append(
            f"Warning: row {row.result.row} has changed since entry {number} recorded it, "
            f"and was not counted again. If the sheet is right: {remedy}"
        )


def _has_other_figures(row: ImportRow, recorded: RecordedGame) -> bool:
    """Tell whether a row that was seen before now gives figures that its game doesn't have."""
    stored = recorded.step.order
    if row.status not in ("seen", "typed") or not recorded.game or not isinstance(stored, Battle):
        return False
    held = {key(name): text for name, text in (stored.figures or {}).items()}
    for name, text in row.result.figures.items():
        then = dict(zip(recorded.game.lineup, stored_score(held.get(key(name), "")) or (), strict=False))
        now = zip(row.game.lineup, stored_score(text) or (), strict=True)
        if any(then.get(side, 0) != number for side, number in now):
            return True
    return False


def row_numbers(rows: Iterable[ImportRow]) -> str:
    numbers = sorted(row.result.row for row in rows)
    return f"{'rows' if len(numbers) > 1 else 'row'} {some(numbers)}"
