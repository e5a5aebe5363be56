"""Defines the report from which every format is made. The fields of a row are its exported columns."""

from collections.abc import Callable, Iterable
from datetime import date as Day
from itertools import islice
from typing import Literal, TypeVar

from msgspec import Struct, field

from ledger.boards.board import Board
from ledger.schema.core.events import BattleFought
from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import Building
from ledger.schema.land.picture import Picture
from ledger.words.language import tr
from ledger.words.text import some
from ledger.words.titles import capitalised, period_name, short_turn
from projections.state.land.identities import Identities
from projections.state.numbers import Number
from projections.views.core.bracket import BracketGame
from projections.views.core.dice_stats import DieStats
from projections.views.core.rounds import league_round
from projections.views.heraldry import Arms
from projections.views.land.landmarks import Landmarks
from projections.views.land.overlay import Overlay
from projections.views.table import Table
from projections.views.telling import NarratedEntry

Row = TypeVar("Row", bound=Struct)

_CITED = 10  # entries, for one fact
_MEDALS = "🥇🥈🥉"


class ScoreRow(Struct):
    rank: int | None
    player: str
    total: Number
    change: Number
    places_gained: int | None
    rows: dict[str, Number]

    @property
    def arrow(self) -> str:
        """Show the places gained or lost, as ▲2, or nothing."""
        places = self.places_gained
        return f"{'▲' if places > 0 else '▼'}{abs(places)}" if places else ""


class TeamRow(Struct):
    rank: int
    team: str
    total: Number
    players: str


class StandingRow(Struct):
    season: int
    turn: int
    player: str
    total: Number
    rank: int | None


class Dated(Struct):
    entry: int
    season: int
    turn: int
    date: Day


class BattleRow(Dated):
    player: str
    opponent: str | None
    outcome: str  # won, drawn, lost, bye, unplayed, lapsed, or open
    winner: str | None = None
    score: str | None = None
    player_score: Number | None = None
    opponent_score: Number | None = None
    tile: str | None = None
    kind: str | None = None
    spent: str | None = None
    note: str | None = None
    forfeited: str | None = None
    # For readers, and no columns: the sides as they stood, and the score in their order.
    lineup: str = ""
    lineup_score: str | None = None
    tiles: list[str] = []  # where challenges name several, which `tile` lists in words
    round: str = ""  # its name, in a campaign that has fixtures
    due: tuple[int, int] | None = None  # a fixture's season and turn
    in_knockout: bool = False
    deciding: bool = False  # the one battle that can be owed after the end
    played_later: bool = False  # open when the report's period ended, but it has a result by now


class Battles(Struct):
    rows: dict[object, BattleRow] = {}  # by an arranged battle's id, or a friendly's turn and sides
    fought: list[tuple[NarratedEntry, BattleFought, BattleRow]] = []


class RollRow(Dated):
    player: str | None
    dice: str
    faces: str
    total: int | None
    source: str
    purpose: str | None


class RulingRow(Dated):
    kind: str
    reason: str
    effect: str


class LogRow(Dated):
    command: str
    text: str
    mark: str | None


class Frame(Struct):
    """A frame is the map at a turn's last moment, with what happened on it."""

    board: Board
    owners: dict[TileId, PlayerId]
    buildings: dict[TileId, Building]
    overlay: Overlay
    drawn: Board  # as its file had it, before any `set-tile`
    edition: int
    identities: Identities
    marks: dict[TileId, tuple[str, ...]]
    teams: dict[PlayerId, str]
    map_arms: dict[PlayerId, Arms]
    landmarks: Landmarks


class StoryLine(Struct):
    narrated: NarratedEntry
    tiles: list[str]


class Chapter(Struct):
    season: int
    turn: int
    lines: list[StoryLine] = []
    frame: Frame | None = None

    @property
    def when(self) -> tuple[int, int]:
        return self.season, self.turn

    @property
    def title(self) -> str:
        return capitalised(period_name(self.season, self.turn))


class Still(Struct):
    """A still is how the players stood at one point, as a poster or a frame of a film shows it."""

    when: tuple[int, int]  # the season and turn
    title: str
    table: Table
    teams: Table
    final: BracketGame | None
    arms: dict[str, Arms]  # by the names in the table
    result: str = ""  # once the campaign has one


class Sample(Struct):
    label: str
    totals: dict[PlayerId, Number]


class Chart(Struct):
    by: Literal["turn", "date", "entry"] = "turn"
    players: list[PlayerId] = []  # in the table's order
    samples: list[Sample] = []


class Fact(Struct):
    """A fact is an honour, a highlight or a player's card, with the entries that bear it out."""

    title: str
    lines: list[str]
    entries: list[int] = []

    @property
    def cited(self) -> list[int | str]:
        """List the entries or, of many, the first few and the last."""
        entries = self.entries
        return [*entries] if len(entries) <= _CITED else [*entries[: _CITED - 2], "…", entries[-1]]

    @property
    def entries_label(self) -> str:
        return tr("Entries") if self.entries[1:] else tr("Entry")

    @property
    def told(self) -> str:
        return (" " if self.lines[0].endswith(".") else "; ").join(self.lines)

    @property
    def text(self) -> str:
        """Tell all but the title on one line."""
        cited = ", ".join(map(str, self.cited))
        return f"{self.told} ({self.entries_label} {cited})" if cited else self.told


class Place(Struct):
    rank: int
    players: list[str]
    merit: str

    @property
    def who(self) -> str:
        return some(self.players, 6)


class Finale(Struct):
    """The finale is what a finished season or campaign opens with, in every format."""

    headline: str
    podium: list[Place]
    honours: list[Fact]
    highlights: list[Fact]
    cards: list[Fact]

    def parts(self) -> dict[str, list[Fact]]:
        """Give all that follows the headline, by title, for the formats that are only text."""
        medals = (Fact(f"{_MEDALS[each.rank - 1]} {each.who}", [each.merit]) for each in self.podium)
        parts = {
            tr("The result"): [*medals, *self.honours],
            tr("Highlights"): self.highlights,
            tr("Player by player"): self.cards,
        }
        return {title: facts for title, facts in parts.items() if facts}


class Report(Struct):
    name: str
    period: str
    seal: str
    rules: Rulebook
    arms: dict[PlayerId, Arms]
    verdict: str = ""
    finale: Finale | None = None  # of a season or campaign that is finished
    since: str = ""  # the moment from which a change in the standings counts
    is_part: bool = False  # of one season or turn, and not of all that led up to it
    ended: bool = False  # the campaign, even if after the period
    score: list[ScoreRow] = []
    counts: list[dict[str, Number]] = []  # for each line of the score, what its points are for
    teams: list[TeamRow] = []
    table: Table = field(default_factory=lambda: Table("", []))  # the score, as players read it
    shown: list[ScoreRow] = []  # a row for each of that table's, with ranks and places within the group
    cross_table: Table = field(default_factory=lambda: Table("", []))
    standings: Callable[[], list[StandingRow]] = list  # ranking every turn is slow, and few formats need it
    rolls: Callable[[], Iterable[RollRow]] = list  # likewise
    stills: Callable[[int], list[Still]] = lambda most: []  # likewise
    progress: Chart = field(default_factory=Chart)
    has_dates: bool = False  # a league whose results came with their own
    final: BracketGame | None = None  # of the knockout
    chapters: list[Chapter] = []
    earlier: list[StoryLine] = []  # how tiles came to their owners, or to be at stake, before the period
    battles: list[BattleRow] = []
    dice: list[DieStats] = []
    rulings: list[RulingRow] = []
    rows: list[Struct] = []  # of the games' own tables
    pictures: list[Picture | None] = []  # for each edition of the map
    battle_word: str = "battle"
    rounds: dict[tuple[int, int], str] = {}  # the name of each turn that has fixtures
    reached: tuple[int, int] = (1, 1)  # the period's last season and turn
    idle: list[str] = []  # who has no game in that turn

    @property
    def title(self) -> str:
        return f"{self.name}: {self.period}"

    def shown_by_group(self) -> list[tuple[str, list[ScoreRow]]]:
        """List each group's title and rows. With no groups, all the rows are under one empty title."""
        rows = iter(self.shown)
        return [(part.title, list(islice(rows, len(part.rows)))) for part in self.table.parts()]

    def rows_of(self, kind: type[Row]) -> list[Row]:
        return [row for row in self.rows if isinstance(row, kind)]

    def when(self, row: Dated) -> str | None:
        """Name a row's turn, unless the report is of that turn alone."""
        alone = len(self.chapters) == 1 and self.chapters[0].when == (row.season, row.turn)
        return None if alone else self.turn_name(row.season, row.turn)

    def turn_name(self, season: int, turn: int) -> str:
        if not self.rounds:
            return short_turn(season, turn)
        return self.rounds.get((season, turn)) or league_round(season, turn)


def dated(narrated: NarratedEntry) -> tuple[int, int, int, Day]:
    return narrated.number, narrated.season, narrated.turn, narrated.step.day
