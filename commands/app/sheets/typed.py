"""Match a sheet's rows with the games that the referee has already typed at the table."""

from collections.abc import Iterator

from commands.app.sheets.comparing import ImportRow
from commands.app.sheets.games import RecordedGame, SideNames, Turn


class TypedGames:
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
            if same := [each for each in self._at_its_time(row) if each.versions[0].agrees_with(row.game)]:
                self.take(row, same[0])
        for row in (row for row in rows if row.status == "new"):
            # A result for a game that was typed as unplayed, or a fixture whose result was typed.
            if same := [each for each in self._at_its_time(row) if each.is_open or not row.game.outcome]:
                self.take(row, same[0])

    def _since_its_fixture(self, row: ImportRow) -> list[RecordedGame]:
        """List the games of a row's sides that were typed after its fixture was imported."""
        fixture = row.recorded.step.number if row.recorded else None
        return [each for each in self._between(row) if fixture and each.step.number > fixture]

    def in_doubt(self, rows: list[ImportRow]) -> dict[ImportRow, RecordedGame]:
        """Find the rows that could be either a typed game or a rematch.

        Such a row has neither date nor round, or its game was typed while its fixture stood open.
        """
        found: dict[ImportRow, RecordedGame] = {}
        taken: set[RecordedGame] = set()
        for row in rows:
            timeless = not (row.game.date or row.game.round)
            this_turn = [each for each in self._between(row) if timeless and each.turn == self.now]
            for each in [*this_turn, *self._since_its_fixture(row)]:
                if each not in taken and each.versions[0].agrees_with(row.game):
                    found[row] = each
                    taken.add(each)
                    break
        return found

    def near_misses(self, rows: list[ImportRow]) -> Iterator[tuple[ImportRow, RecordedGame, bool]]:
        """Yield each row that resembles a typed game but counts as another, and whether the results agree."""
        for row in (row for row in rows if row.game.outcome):
            undated = (each for each in self._between(row) if each.turn == self.now and not each.step.date)
            alike = [each for each in undated if each.versions[0].agrees_with(row.game)]
            others = [*self._at_its_time(row), *self._since_its_fixture(row)]
            if alike and (row.game.date or row.game.round):
                yield row, alike[0], True
            elif differing := [each for each in others if not each.versions[0].agrees_with(row.game)]:
                yield row, differing[0], False
