"""The same game, or a new one? Pairs a file's rows with the games of earlier sheets."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, product
from typing import Literal

from msgspec import Struct, structs

from commands.app.sheets.games import EarlierSheet, Game, Recorded, Turn
from commands.files.results.result import Result
from ledger.schema.core.orders import Battle, Bye
from ledger.words.text import key

Fate = Literal["new", "seen", "late", "changed", "typed"]

_ANY = object()
_ENOUGH = 3  # repeats that are too many for chance


class Row(Struct, eq=False):
    result: Result
    order: Battle | Bye
    game: Game
    fate: Fate = "new"
    recorded: Recorded | None = None
    turn: Turn | None = None


class Likeness(Struct):
    """How a file's rows pair with one earlier sheet."""

    sheet: EarlierSheet
    is_namesake: bool
    rows: list[Row]
    repeats: dict[Row, Recorded]
    meets: dict[Row, Recorded]  # without repeating

    @property
    def agreeing(self) -> dict[Row, Recorded]:
        """The repeats, and the rows that differ from their game only in that one of the two has no score."""
        return self.repeats | {
            row: recorded
            for row, recorded in self.meets.items()
            if any(map(row.game.agrees_with, recorded.versions))
        }

    @property
    def is_continued(self) -> bool:
        games, agreeing = len(self.sheet.games), self.agreeing
        dated = any(
            row.game.date and row.game.date in (each.date for each in recorded.versions)
            for row, recorded in agreeing.items()
        )
        met = self.is_namesake and 2 * (len(self.repeats) + len(self.meets)) >= games
        return dated or met or len(agreeing) == games >= _ENOUGH

    @property
    def is_doubtful(self) -> bool:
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

    @property
    def rank(self) -> tuple[int, bool, int, int]:
        """Highest for the likeliest."""
        return len(self.agreeing), self.is_namesake, len(self.meets), self.sheet.latest


def _round(game: Game) -> str | None:
    return game.round and key(game.round)


def _pair(
    rows: Iterable[Row],
    games: Iterable[tuple[Recorded, Game]],
    alike: Callable[[Game], object],
    taken: set[Recorded],
    any_date: bool = False,
) -> Iterator[tuple[Row, Recorded]]:
    """Pairs those that are alike and fit in round and date, where a blank fits anything. Each pairs once."""
    waiting: dict[object, deque[Recorded]] = {}
    for recorded, game in games:
        if recorded not in taken:
            day = game.date if game.outcome or not any_date else None
            for when in product((_round(game), _ANY), (day, _ANY)):
                waiting.setdefault((alike(game), when), deque()).append(recorded)
    for row in rows if waiting else ():
        rounds, days = ((each, None) if each else (None, _ANY) for each in (_round(row.game), row.game.date))
        for when in product(rounds, days):
            queue = waiting.get((alike(row.game), when))
            while queue and queue[0] in taken:
                queue.popleft()
            if queue:
                taken.add(queue[0])
                yield row, queue.popleft()
                break


def compare(rows: list[Row], sheet: EarlierSheet, is_namesake: bool) -> Likeness:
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
    likeness, taken = Likeness(sheet, is_namesake, rows, {}, {}), set[Recorded]()
    # The surest likeness first. Home and away legs can differ in nothing but the order of their sides.
    tiers: list[tuple[dict[Row, Recorded], list[tuple[Recorded, Game]], Callable[[Game], object], bool]] = [
        (likeness.repeats, versions, lambda game: game, False),
        (likeness.repeats, versions, lambda game: (game.lineup, game.outcome, game.points), False),
        (likeness.repeats, unplayed, lambda game: game.lineup, False),
        (likeness.repeats, unplayed, lambda game: game.lineup, True),
        (likeness.repeats, versions, lambda game: (game.sides, game.outcome, game.points), False),
        (likeness.repeats, unplayed, lambda game: game.sides, True),
        (likeness.meets, standing, lambda game: (game.lineup, game.outcome), False),
        (likeness.meets, standing, lambda game: game.lineup, False),
        (likeness.meets, standing, lambda game: game.sides, False),
    ]
    for pairs, games, alike, any_date in tiers:
        pairs.update(_pair(near, games, alike, taken, any_date))
        near = [row for row in near if row not in pairs]
    return likeness


def likenesses(rows: list[Row], sheets: list[EarlierSheet], file: str, tab: str | None) -> list[Likeness]:
    """The likeliest first. `sheets` has the latest first."""
    namesake = next((sheet for sheet in sheets if sheet.is_called(file, tab)), None)
    found = (compare(rows, sheet, sheet is namesake) for sheet in sheets)
    return sorted(found, key=lambda each: each.rank, reverse=True)


def carry_on(likeness: Likeness) -> list[Recorded]:
    """Settles the rows that a continued sheet accounts for. Gives the games whose rows have vanished."""
    for row, recorded in likeness.repeats.items():
        row.recorded, row.fate = recorded, "late" if recorded.is_open and row.game.outcome else "seen"
    for row, recorded in likeness.meets.items():
        row.recorded, row.fate = recorded, "changed"
    paired = {*likeness.repeats.values(), *likeness.meets.values()}
    vanished = {each: None for each in likeness.sheet.games if each.game and each not in paired}
    for row, recorded in _places_taken(likeness, vanished):
        row.recorded, row.fate = recorded, "changed"
        del vanished[recorded]
    return [each for each in vanished if not each.is_open]


def duplicates(rows: list[Row]) -> list[Row]:
    """New rows that say just what another has said, of the same day."""
    firsts: dict[Game, Row] = {}
    for row in sorted(rows, key=lambda row: row.fate == "new"):
        firsts.setdefault(row.game, row)
    dated = (row for row in rows if row.fate == "new" and row.game.date and row.game.outcome)
    return [row for row in dated if firsts[row.game] is not row]


def _places_taken(likeness: Likeness, vanished: dict[Recorded, None]) -> Iterator[tuple[Row, Recorded]]:
    """A place is the gap after a game that is still there, so other rows can come and go."""
    games = likeness.sheet.games
    gap_of_game: dict[Recorded, Recorded | None] = {}
    gap = None
    for recorded in games:
        gap_of_game[recorded], gap = gap, gap if recorded in vanished or not recorded.game else recorded
    gap_of_row: dict[Row, Recorded | None] = {}
    gap = None
    for row in likeness.rows:
        gap_of_row[row], gap = gap, row.recorded if row.recorded and row.recorded.game else gap
    places = {recorded: at for at, recorded in enumerate(games)}
    sequence = [places[row.recorded] for row in likeness.rows if row.recorded]
    resorted = sequence != sorted(sequence)

    def when(game: Game) -> object:
        """A file of another name may hold only a part of the sheet, so a game of another day is no edit."""
        return None if likeness.is_namesake else (_round(game), game.date)

    # Where several went at once, a row takes the place of the one that it is most like.
    likes: list[Callable[[Game], Iterable[object]]] = [
        lambda game: [(game.sides, game.outcome, game.points, when(game))],
        lambda game: [(side, _round(game), game.date) for side in game.lineup],
        lambda game: [when(game)],
    ]
    for anywhere, like in [*product([False], likes), *product([True] * resorted, likes[:2])]:
        waiting: dict[object, deque[Recorded]] = {}
        for recorded in vanished:
            for each in like(recorded.versions[0]):
                waiting.setdefault((anywhere or gap_of_game[recorded], each), deque()).append(recorded)
        for row in (row for row in likeness.rows if not row.recorded):
            queues = (waiting.get((anywhere or gap_of_row[row], each)) for each in like(row.game))
            for queue in filter(None, queues):
                while queue and queue[0] not in vanished:
                    queue.popleft()
                if queue:
                    yield row, queue.popleft()
                    break
