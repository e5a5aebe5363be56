"""Defines the events that every campaign has."""

from typing import Annotated, Literal

from msgspec import Struct

from ledger.boards.board import Board
from ledger.schema.formats import Since
from ledger.schema.games import Rulebook
from ledger.schema.ids import BattleId, PlayerId, PlayerOrNone, TileId, UnitId, grouped
from ledger.schema.records import Event
from ledger.words.scores import has_negative, points_of

# An import may move a late join before a game, or match a typed game with its row.
CorrectionKind = Literal["replace", "void", "add", "move", "match"]
ByeResult = Literal["draw", "loss"]  # a bye that says nothing is a win


def score_format(score: str | None, figures: dict[str, str] | None) -> int:
    """Find the lowest format that can read a battle's numbers. Negative ones came with format 3."""
    return 3 if any(map(has_negative, [score or "", *(figures or {}).values()])) else 1


class Predecessor(Struct, frozen=True, forbid_unknown_fields=True):
    """Names the campaign from which this one was started, with its seal at that time (Y1)."""

    name: str
    seal: str


class Started(Event, tag="started"):
    campaign: str
    name: str
    rules: Rulebook
    board: Board | None = None
    follows: Annotated[Predecessor | None, Since(3)] = None


class RulesChanged(Event, tag="rules_changed"):
    rules: Rulebook
    settings: tuple[str, ...]
    reason: str


class Joined(Event, tag="joined"):
    player: PlayerId
    name: str
    tracks: dict[str, int]
    colour: str | None = None


class Left(Event, tag="left"):
    player: PlayerId


class Returned(Event, tag="returned"):
    """A leaver is back, with all that they had but land, armies and alliances."""

    since = 3
    player: PlayerId
    colour: str | None = None  # a new one


class AbsenceEnded(Event, tag="absence_ended"):
    since = 3
    player: PlayerId


class Skipped(Event, tag="skipped"):
    player: PlayerId
    turns: Annotated[int, Since(2)] = 1  # this one included


class HandleChanged(Event, tag="handle_changed"):
    since = 2
    player: PlayerId
    handle: str | None = None


class DeadlineSet(Event, tag="deadline_set"):
    since = 2
    when: str | None = None


class Renamed(Event, tag="renamed"):
    player: PlayerId
    name: str
    was: str


class Rolled(Event, tag="rolled"):
    key: str  # how a correction finds the roll again
    dice: str
    sides: int
    faces: tuple[int, ...] = ()  # none: nobody made this roll
    total: int | None = None
    source: Literal["real", "ledger"] = "real"
    player: PlayerId | None = None
    purpose: str | None = None
    counters: tuple[int, ...] = ()  # one for each face of verifiable dice
    spare: bool = False  # a correction left it with no use
    about: Annotated[str | None, Since(2)] = None  # the tile or the unit's name, for a house rule's roll

    @property
    def counts_successes(self) -> bool:
        """Say whether the total is how many faces passed a test, as for 10D6>=4."""
        return any(sign in self.dice for sign in "<=>")

    @property
    def since(self) -> int:
        return 3 if self.counts_successes else 1


class RollsAdded(Event, tag="rolls_added"):
    """The total of a sum such as D6+D3. Each of its terms is a roll of its own, just before this."""

    since = 3
    dice: str
    total: int


class TableRead(Event, tag="table_read"):
    table: str
    text: str
    result: Annotated[int | None, Since(2)] = None  # where an effect rolled it, with any modifier
    modifier: Annotated[int, Since(2)] = 0


class TrackChanged(Event, tag="track_changed"):
    player: PlayerId
    track: str
    was: int
    level: int
    stopped: bool = False
    at_minimum: Annotated[bool, Since(2)] = False  # it stopped there, and that isn't 0
    cause: Annotated[Literal["spent", "reset"] | None, Since(2)] = None
    against: Annotated[PlayerId | None, Since(2)] = None
    unit: Annotated[UnitId | None, Since(2)] = None  # whose track it is, if not the player's


class BattleFought(Event, tag="battle_fought"):
    sides: tuple[PlayerId, ...]
    outcome: Annotated[Literal["won", "drawn", "unplayed", "lost"], Since(2, ("lost",))]
    winners: tuple[PlayerId, ...] = ()  # none in a won battle: the game itself won
    score: str | None = None
    battle: BattleId | None = None  # the challenge that this settles
    teams: Annotated[tuple[int, ...], Since(2)] = ()  # how many of `sides` stand together, if any do
    forfeits: Annotated[tuple[PlayerId, ...], Since(2)] = ()
    name: Annotated[str | None, Since(2)] = None
    figures: Annotated[dict[str, str] | None, Since(2)] = None  # each written as a score is
    round_of: Annotated[int | None, Since(3)] = None  # of its game in a knockout, where it adds to no count

    @property
    def since(self) -> int:
        return score_format(self.score, self.figures)

    @property
    def lineup(self) -> list[tuple[PlayerId, ...]]:
        return grouped(self.sides, self.teams)

    @property
    def sides_that_played(self) -> list[tuple[PlayerId, ...]]:
        return [side for side in self.lineup if side[0] not in self.forfeits]

    @property
    def points(self) -> list[float]:
        """List the score of each side that was named with one."""
        return points_of(self.score) if self.score else []

    def result_of(self, player: PlayerId) -> Literal["won", "drawn", "lost"] | None:
        if self.outcome == "unplayed":
            return None
        if player in self.winners:
            return "won"
        return "drawn" if self.outcome == "drawn" and player not in self.forfeits else "lost"


class ByeGiven(Event, tag="bye_given"):
    since = 2
    player: PlayerId
    counts_as: Annotated[ByeResult | None, Since(3)] = None


class GameOpened(Event, tag="game_opened"):
    """A challenge outside the map campaign, or a fixture, which has a `turn` (C16 and P1)."""

    since = 2
    battle: BattleId
    challenger: PlayerId  # in a fixture, only the side that is named first
    opponent: PlayerId
    tile: TileId | None = None
    turn: Annotated[int | None, Since(3)] = None  # of this season, in which it is due
    round_of: Annotated[int | None, Since(3)] = None  # in a knockout, the size of the field: 2 is the final

    @property
    def is_fixture(self) -> bool:
        return self.turn is not None

    @property
    def challengers(self) -> tuple[PlayerId, ...]:
        return () if self.is_fixture else (self.challenger,)

    @property
    def sides(self) -> tuple[PlayerId, PlayerId]:
        return self.challenger, self.opponent


class GameLapsed(Event, tag="game_lapsed"):
    since = 2
    battle: BattleId
    sides: tuple[PlayerId, ...]
    withdrawn: Annotated[bool, Since(3)] = False  # by the referee


class KnockoutDrawn(Event, tag="knockout_drawn"):
    since = 3
    seeds: tuple[PlayerOrNone, ...]  # the best first. A correction that takes a player away empties the place


class WentThrough(Event, tag="went_through"):
    """A player wins a game of the knockout without playing it, because the other side has left."""

    since = 3
    player: PlayerId
    leaver: PlayerId
    round_of: int


class GroupChanged(Event, tag="group_changed"):
    since = 3
    players: tuple[PlayerId, ...]
    group: str | None = None


class TeamChanged(Event, tag="team_changed"):
    since = 2
    player: PlayerId
    team: str | None = None


class Noted(Event, tag="noted"):
    text: str


class TurnClosing(Event, tag="turn_closing"):
    """The last triggers of a turn have had their effects. A point such as S2T1 is here."""

    since = 2


class TurnEnded(Event, tag="turn_ended"):
    season: int
    turn: int


class Standing(Struct, forbid_unknown_fields=True, gc=False):
    player: PlayerId
    rank: int | None
    total: int | float


class SeasonEnded(Event, tag="season_ended"):
    season: int
    standings: tuple[Standing, ...]


class TurnStarted(Event, tag="turn_started"):
    season: int
    turn: int


class Ended(Event, tag="ended"):
    by: str
    contenders: tuple[PlayerId, ...]  # several owe a deciding battle
    named: bool = False  # the referee named the winner


class Resumed(Event, tag="resumed"):
    pass


class TieBroken(Event, tag="tie_broken"):
    winner: PlayerId


class Ruled(Event, tag="ruled"):
    """A rule that the referee overruled."""

    rule: str
    message: str


class Committed(Event, tag="committed"):
    digest: str


class Salted(Event, tag="salted"):
    player: PlayerId
    phrase: str


class Revealed(Event, tag="revealed"):
    secret: str | None = None  # none: it was lost, and the rolls can't be checked


class Undone(Event, tag="undone"):
    target: int


class Redone(Event, tag="redone"):
    target: int


class Corrected(Event, tag="corrected"):
    target: int
    action: Annotated[CorrectionKind, Since(2, ("move", "match"))]
    reason: str
    kept: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()
    after: Annotated[int | None, Since(2)] = None  # where a moved entry goes
    revived: Annotated[tuple[int, ...], Since(2)] = ()


EVENTS = (
    GameOpened, GameLapsed, TeamChanged, TurnClosing, HandleChanged, DeadlineSet, KnockoutDrawn, GroupChanged,
    Started, RulesChanged, Joined, Left, Skipped, Renamed, Rolled, TableRead, TrackChanged, BattleFought,
    ByeGiven, Noted, TurnEnded, SeasonEnded, TurnStarted, Ended, Resumed, TieBroken, Ruled, Committed, Salted,
    Revealed, Undone, Redone, Corrected, RollsAdded, Returned, AbsenceEnded, WentThrough,
)  # fmt: skip
