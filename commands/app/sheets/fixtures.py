"""Find the fixture that each of a sheet's rows stands for, and what is left to record of it (P1)."""

from collections.abc import Callable, Iterable

from commands.app.sheets.comparing import ImportRow
from commands.app.sheets.games import ArrangedGame, ImportHistory, RecordedGame, SideNames
from ledger.words.text import key


def _is_at_its_time(row: ImportRow, fixture: ArrangedGame) -> bool:
    """Tell whether a row has a fixture's round. Two players meet only once in a knockout."""
    if row.result.is_knockout and fixture.is_knockout:
        return True
    if name := row.result.round_name:
        return key(name) == key(fixture.round_name or "")
    return row.turn == fixture.turn


class FixtureMatcher:
    """Gives rows their fixtures, so that no fixture has two rows."""

    def __init__(self, past: ImportHistory, rows: list[ImportRow]) -> None:
        self.past, self.rows = past, rows
        self.by_sides: dict[frozenset[SideNames], list[ArrangedGame]] = {}
        for fixture in sorted(past.fixtures.values(), key=lambda each: each.turn):
            self.by_sides.setdefault(fixture.sides, []).append(fixture)
        self.taken: dict[ArrangedGame, ImportRow] = {}
        self.fixture_of: dict[ImportRow, ArrangedGame] = {}
        self.counted = {row.recorded for row in rows if row.recorded}  # the games that have their row

    def match(self, rows: Iterable[ImportRow], fits: Callable[[ImportRow, ArrangedGame], object]) -> None:
        """Give each row that has no fixture yet the earliest free one of its sides that fits."""
        for row in rows:
            free = (each for each in self.between(row) if each not in self.taken and fits(row, each))
            if row not in self.fixture_of and (fixture := next(free, None)):
                self.taken[fixture], self.fixture_of[row] = row, fixture

    def match_by_round(self, rows: list[ImportRow]) -> None:
        """Match rows with the fixtures of their rounds. Two players may have several there."""
        self.match(rows, lambda row, each: _is_at_its_time(row, each) and row.agrees_with(each.played))
        self.match(rows, lambda row, each: _is_at_its_time(row, each) and each.is_open)
        self.match(rows, lambda row, each: _is_at_its_time(row, each) and each.played)

    def between(self, row: ImportRow) -> list[ArrangedGame]:
        return self.by_sides.get(row.game.sides, [])

    def _new_results(self) -> list[ImportRow]:
        return [row for row in self.rows if row.status == "new" and row.game.outcome]

    def _take(self, row: ImportRow, recorded: RecordedGame) -> None:
        """Mark a row as a game that the ledger has, from the table or from another sheet."""
        self.counted.add(recorded)
        row.recorded, row.status = recorded, "seen" if recorded.step.source else "typed"
        if not row.agrees_with(recorded):
            row.status = "late" if recorded.is_open else "changed"

    def _agreeing(self, row: ImportRow) -> list[tuple[ArrangedGame, RecordedGame]]:
        """List the settled fixtures that have a row's result, and whose games no other row has."""
        free = (each for each in self.between(row) if each.played not in self.counted)
        return [(each, each.played) for each in free if each.played and row.agrees_with(each.played)]

    def _prefer_fixtures(self) -> None:
        """Give a late result to the fixture that has replaced its unplayed game, in the same round."""
        for row, fixture in self.fixture_of.items():
            if row.status == "late" and (fixture.is_open or row.agrees_with(fixture.played)):
                row.status, row.recorded = "new", None

    def mark_known_rows(self) -> None:
        """Mark the blank rows of fixtures, and the results that their fixtures already have."""
        self.match_by_round(self.rows)
        self._prefer_fixtures()
        blank = [row for row in self.rows if row.status == "new" and not row.game.outcome]
        self.match(blank, lambda *_: True)  # it may have been moved or withdrawn since
        for row in blank:
            if row in self.fixture_of:
                row.status = "fixture"
        # A result settles the earliest leg, which needn't be the one in whose row it stands.
        for only_own in (True, False):
            for row in self._new_results():
                for fixture, recorded in self._agreeing(row):
                    if self.taken.get(fixture) is row or (not only_own and fixture in self.taken):
                        self._take(row, recorded)
                        break

    def mark_the_rest(self, may_repeat: bool) -> None:
        """Mark the results that settle a fixture, and those that differ from the one that their fixture has."""
        self._prefer_fixtures()  # again, for the games that were typed as unplayed
        self.counted |= {row.recorded for row in self.rows if row.recorded}
        waiting: dict[frozenset[SideNames], list[ImportRow]] = {}
        for row in self._new_results():
            own = self.fixture_of.get(row)
            if own and own.played and own.played not in self.counted and may_repeat:
                self._take(row, own.played)
            elif not (row.result.is_knockout and self.past.knockout_turn):
                waiting.setdefault(row.game.sides, []).append(row)
        for rows in waiting.values():
            still_open = sum(each.is_open and not each.is_knockout for each in self.between(rows[0]))
            for row in [row for row in rows if row not in self.fixture_of and may_repeat]:
                if len(rows) > still_open and (played := self._played_already(row)):
                    self._take(row, played)
                    rows.remove(row)
            for row in sorted(rows, key=lambda row: row not in self.fixture_of)[:still_open]:
                row.settles = True
        self._mark_what_waits()

    def _played_already(self, row: ImportRow) -> RecordedGame | None:
        """Find a row's result among this season's fixtures, unless its round or its date says otherwise."""
        for fixture, recorded in self._agreeing(row):
            is_other_day = row.game.date and recorded.step.date not in (None, row.game.date)
            is_other_round = row.result.turn and row.turn != recorded.turn
            if fixture.turn[0] == self.past.now[0] and not (is_other_day or is_other_round):
                return recorded
        return None

    def _mark_what_waits(self) -> None:
        """Mark the rows that have nothing to record yet, and would only end turns in which games are owed."""
        arranged = {fixture.turn for fixture in self.past.fixtures.values()}
        for row in (row for row in self.rows if row.status == "new"):
            if row.result.is_knockout and self.past.knockout_turn:
                row.status = "fixture" if row.result.bye or not row.game.outcome else "new"
            elif row.result.bye and row.turn in arranged and row.turn > self.past.now:
                row.status = "early"
