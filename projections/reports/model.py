"""One report, from which every format is rendered. The fields of a row are its exported columns."""

from collections.abc import Callable
from datetime import date as Day
from typing import Literal

from msgspec import Struct, field

from ledger.boards.hexes import Board
from ledger.schema.empires.events import ArmyMoved
from ledger.schema.games import Rulebook
from projections.chronicle import NarratedEntry
from projections.core.dice_stats import DieStats
from projections.empires.armies import Army
from projections.render.heraldry import Arms
from projections.reports.league import LeagueTable

Number = int | float


class ScoreRow(Struct):
    rank: int | None
    player: str
    total: Number
    change: Number
    places_gained: int | None
    rows: dict[str, Number]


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


class RollRow(Dated):
    player: str | None
    dice: str
    faces: str
    total: int | None
    source: str
    purpose: str | None


class LandRow(Dated):
    tile: str
    cause: str
    old_owner: str | None
    owner: str | None
    building: str | None


class RulingRow(Dated):
    kind: str
    reason: str
    effect: str


class AchievementRow(Dated):
    achievement: str
    player: str


class LogRow(Dated):
    command: str
    text: str
    mark: str | None


class PoolRow(Struct):
    player: str
    resource: str
    gained: int = 0
    spent: int = 0
    lapsed: int = 0
    available: int = 0


class TileRow(Struct):
    tile: str
    terrain: str
    name: str | None
    owner: str | None
    building: str | None
    armies: str | None


class DiscipleRow(Struct):
    player: str
    disciple: int
    level: int
    origin: str | None
    promoted: bool = False


class Frame(Struct):
    """The map at a turn's last moment, with what happened on it."""

    board: Board
    owners: dict[str, str]
    buildings: dict[str, str]
    armies: list[Army]
    moves: list[ArmyMoved]
    battles: list[str]  # their tiles


class Line(Struct):
    narrated: NarratedEntry
    tiles: list[str]


class Chapter(Struct):
    """One turn."""

    season: int
    turn: int
    lines: list[Line] = []
    frame: Frame | None = None

    @property
    def title(self) -> str:
        return f"Season {self.season}, turn {self.turn}"


class Sample(Struct):
    """The totals at one moment, for the chart."""

    label: str
    totals: dict[str, Number]


class Progress(Struct):
    """What the chart draws."""

    by: Literal["turn", "date", "entry"] = "turn"
    players: list[str] = []  # in the table's order
    samples: list[Sample] = []


class Report(Struct):
    name: str
    period: str
    seal: str
    rules: Rulebook
    arms: dict[str, Arms]
    verdict: str = ""
    since: str = ""  # the moment from which a change in the standings counts
    score: list[ScoreRow] = []
    league: LeagueTable | None = None
    partings: list[str] = []  # which tie-break parted whom
    standings: Callable[[], list[StandingRow]] = list  # ranking every turn is slow, and few formats need it
    progress: Progress = field(default_factory=Progress)
    has_dates: bool = False  # a league whose results came with their own
    chapters: list[Chapter] = []
    earlier: list[Line] = []  # how tiles came to their owners before the period
    battles: list[BattleRow] = []
    rolls: list[RollRow] = []
    dice: list[DieStats] = []
    land: list[LandRow] = []
    pools: list[PoolRow] = []
    tiles: list[TileRow] = []
    rulings: list[RulingRow] = []
    achievements: list[AchievementRow] = []
    disciples: list[DiscipleRow] = []

    @property
    def title(self) -> str:
        return f"{self.name}: {self.period}"

    @property
    def battle_word(self) -> str:
        return "fight" if self.rules.monastery and not self.rules.empires else "battle"


def dated(narrated: NarratedEntry) -> tuple[int, int, int, Day]:
    return narrated.number, narrated.season, narrated.turn, narrated.step.day
