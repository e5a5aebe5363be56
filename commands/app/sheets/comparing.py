"""Compare a file's rows with the games of an earlier sheet, to tell the same game from a new one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, product
from typing import Literal

from msgspec import Struct, structs

from commands.app.sheets.games import EarlierSheet, GameSummary, RecordedGame, Turn
from commands.files.results.result import Result
from ledger.schema.core.orders import Battle, Bye
from ledger.words.text import key

# A "fixture" row has no result to record, and an "early" one is a bye whose turn hasn't come.
RowStatus = Literal["new", "seen", "late", "changed", "typed", "fixture", "early"]
RowPairs = dict["ImportRow", RecordedGame]
GameList = list[tuple[RecordedGame, GameSummary]]
GameKey = Callable[[GameSummary], object]  # gives equal values for games that count as alike

_ANY = object()
_ENOUGH = 3  # repeats that are too many for chance


class ImportRow(Struct, eq=False):
    """Holds a row that is being imported, with the recorded game and the turn that are found for it."""

    result: Result
    order: Battle | Bye
    game: GameSummary
    status: RowStatus = "new"
    recorded: RecordedGame | None = None
    turn: Turn | None = None
    settles: bool = False  # a fixture outside the knockout, so it is recorded now, whatever its round

    def agrees_with(self, recorded: RecordedGame | None) -> bool:
        return bool(recorded and recorded.versions[0].agrees_with(self.game))


class Comparison(Struct):
    """Holds the rows that repeat a game of one earlier sheet, and those that have only its sides and time."""

    sheet: EarlierSheet
    is_namesake: bool
    rows: list[ImportRow]
    repeats: RowPairs
    meets: RowPairs  # without repeating

    @property
    def agreeing(self) -> RowPairs:
        """Return the repeats, and the rows that differ from their game only by a missing score."""
        met = self.meets.items()
        return self.repeats | {row: each for row, each in met if any(map(row.game.agrees_with, each.versions))}

    @property
    def is_continued(self) -> bool:
        """Tell whether the file is surely a later copy of the sheet."""
        games, agreeing = len(self.sheet.games), self.agreeing
        days = ((row.game.date, game.date) for row, each in agreeing.items() for game in each.versions)
        dated = any(own and own == recorded for own, recorded in days)
        met = self.is_namesake and 2 * (len(self.repeats) + len(self.meets)) >= games
        return dated or met or len(agreeing) == games >= _ENOUGH

    @property
    def is_doubtful(self) -> bool:
        """Tell whether the file repeats too much of the sheet to count as new without a question."""
        agreeing = self.agreeing
        if 2 * len(agreeing) > len(self.sheet.games) or (self.is_namesake and agreeing):
            return True
        places = {recorded: at for at, recorded in enumerate(self.sheet.games)}
        running = 1
        for first, second in pairwise(map(agreeing.get, self.rows)) if len(agreeing) >= _ENOUGH else ():
            running = running + 1 if first and second and places[second] == places[first] + 1 else 1
            if running == _ENOUGH:
                return True
        return False

    def mark_known_rows(self) -> list[RecordedGame]:
        """Mark the rows that a continued sheet already has, and return its games whose rows have vanished."""
        for row, recorded in self.repeats.items():
            row.recorded, row.status = recorded, "late" if recorded.is_open and row.game.outcome else "seen"
        for row, recorded in self.meets.items():
            row.recorded, row.status = recorded, "changed"
        paired = {*self.repeats.values(), *self.meets.values()}
        vanished = {each: None for each in self.sheet.games if each.game and each not in paired}
        self._take_places(vanished)
        return [each for each in vanished if not each.is_open]

    def _take_places(self, vanished: dict[RecordedGame, None]) -> None:
        """Mark as changed each row that took a vanished game's place, and take that game out of `vanished`.

        A place is the gap after a game that is still there, so other rows can come and go.
        """
        games = self.sheet.games
        gap_of_game: dict[RecordedGame, RecordedGame | None] = {}
        gap = None
        for recorded in games:
            gap_of_game[recorded], gap = gap, gap if recorded in vanished or not recorded.game else recorded
        gap_of_row: dict[ImportRow, RecordedGame | None] = {}
        gap = None
        for row in self.rows:
            gap_of_row[row], gap = gap, row.recorded if row.recorded and row.recorded.game else gap
        places = {recorded: at for at, recorded in enumerate(games)}
        sequence = [places[row.recorded] for row in self.rows if row.recorded]

        def when(game: GameSummary) -> object:
            """Key a game by its time, if the file has another name and so may hold only a part of the sheet."""
            return None if self.is_namesake else (_round(game), game.date)

        # Where several went at once, a row takes the place of the one that it is most like.
        likes: list[Callable[[GameSummary], Iterable[object]]] = [
            lambda game: [(game.sides, game.outcome, game.points, when(game))],
            lambda game: [(side, _round(game), game.date) for side in game.lineup],
            lambda game: [when(game)],
        ]
        passes = [(False, like) for like in likes]
        if sequence != sorted(sequence):  # the sheet was sorted anew, so the row may now be anywhere
            passes += [(True, like) for like in likes[:2]]
        taken: set[RecordedGame] = set()
        for anywhere, like in passes:
            waiting: dict[object, deque[RecordedGame]] = {}
            for recorded in vanished:
                for each in like(recorded.versions[0]):
                    waiting.setdefault((anywhere or gap_of_game[recorded], each), deque()).append(recorded)
            for row in (row for row in self.rows if not row.recorded):
                queues = (waiting.get((anywhere or gap_of_row[row], each)) for each in like(row.game))
                if found := _take_first(queues, taken):
                    row.recorded, row.status = found, "changed"
                    del vanished[found]


def _round(game: GameSummary) -> str | None:
    return game.round and key(game.round)


def _pair(
    rows: Iterable[ImportRow], games: GameList, alike: GameKey, taken: set[RecordedGame], any_date: bool
) -> Iterator[tuple[ImportRow, RecordedGame]]:
    """Pair rows with games that are alike and fit in round and date, each once. A blank fits anything."""
    waiting: dict[object, deque[RecordedGame]] = {}
    for recorded, game in games:
        if recorded not in taken:
            day = game.date if game.outcome or not any_date else None
            for when in product((_round(game), _ANY), (day, _ANY)):
                waiting.setdefault((alike(game), when), deque()).append(recorded)
    for row in rows if waiting else ():
        rounds, days = ((each, None) if each else (None, _ANY) for each in (_round(row.game), row.game.date))
        queues = (waiting.get((alike(row.game), when)) for when in product(rounds, days))
        if found := _take_first(queues, taken):
            yield row, found


def _take_first(queues: Iterable[deque[RecordedGame] | None], taken: set[RecordedGame]) -> RecordedGame | None:
    """Find the first game in these queues that isn't in `taken`, and add it there."""
    for queue in queues:
        while queue:
            if (recorded := queue.popleft()) not in taken:
                taken.add(recorded)
                return recorded
    return None


def compare(rows: list[ImportRow], sheet: EarlierSheet, is_namesake: bool) -> Comparison:
    """Pair the rows with one sheet's games. `is_namesake` says that the file has that sheet's name."""
    versions = [(recorded, game) for recorded in sheet.games for game in recorded.versions]
    # A season's sheet may number the rounds as the turns that each night's went into.
    versions += [
        (recorded, structs.replace(game, round=str(recorded.turn[1])))
        for recorded, game in versions
        if game.date and game.round and game.round != str(recorded.turn[1])
    ]
    present = {game.sides for _, game in versions}
    near = [row for row in rows if row.game.sides in present]
    standing = [(recorded, game) for recorded, game in versions if recorded.game]
    unplayed = [(recorded, game) for recorded, game in standing if recorded.is_open]
    comparison, taken = Comparison(sheet, is_namesake, rows, {}, {}), set[RecordedGame]()
    # The surest likeness first. Home and away legs can differ in nothing but the order of their sides.
    tiers: list[tuple[RowPairs, GameList, GameKey, bool]] = [
        (comparison.repeats, versions, lambda game: game, False),
        (comparison.repeats, versions, lambda game: (game.lineup, game.outcome, game.points), False),
        (comparison.repeats, unplayed, lambda game: game.lineup, False),
        (comparison.repeats, unplayed, lambda game: game.lineup, True),
        (comparison.repeats, versions, lambda game: (game.sides, game.outcome, game.points), False),
        (comparison.repeats, unplayed, lambda game: game.sides, True),
        (comparison.meets, standing, lambda game: (game.lineup, game.outcome), False),
        (comparison.meets, standing, lambda game: game.lineup, False),
        (comparison.meets, standing, lambda game: game.sides, False),
    ]
    for pairs, games, alike, any_date in tiers:
        pairs.update(_pair(near, games, alike, taken, any_date))
        near = [row for row in near if row not in pairs]
    return comparison


def compare_all(
    rows: list[ImportRow], sheets: list[EarlierSheet], file: str, tab: str | None
) -> list[Comparison]:
    """Compare the rows with each sheet, and list the likeliest first. `sheets` has the latest first."""
    namesake = next((sheet for sheet in sheets if sheet.is_called(file, tab)), None)
    found = (compare(rows, sheet, sheet is namesake) for sheet in sheets)  # a tie keeps the latest first
    return sorted(found, key=lambda each: (len(each.agreeing), each.is_namesake, len(each.meets)), reverse=True)


def duplicates(rows: list[ImportRow]) -> list[ImportRow]:
    """List the new rows that say just what another row says, date and all."""
    firsts: dict[GameSummary, ImportRow] = {}
    for row in sorted(rows, key=lambda row: row.status == "new"):
        firsts.setdefault(row.game, row)
    dated = (row for row in rows if row.status == "new" and row.game.date and row.game.outcome)
    return [row for row in dated if firsts[row.game] is not row]
