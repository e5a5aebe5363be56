"""Defines the orders that every campaign takes."""

from typing import Annotated

from msgspec import field, structs

from ledger.boards.board import Board
from ledger.schema.core.events import ByeResult, Predecessor, score_format
from ledger.schema.formats import Since
from ledger.schema.games import Rulebook
from ledger.schema.ids import Name, PlayerId, PlayerOrNone, Text, TileId, TileOrNone, UnitId, grouped
from ledger.schema.land.picture import Picture
from ledger.schema.records import Order


class New(Order, tag="new"):
    positional = 1
    name: Name
    campaign: str
    rules: Rulebook
    board: Board | None = None
    picture: Annotated[Picture | None, Since(2)] = None
    follows: Annotated[Predecessor | None, Since(3)] = None


class ChangeRules(Order, tag="change-rules"):
    settings: tuple[str, ...] = field(name="set")
    reason: Text


class Join(Order, tag="join"):
    positional = 1
    name: Name
    capital: TileId | None = None
    mine: TileId | None = None
    fortress: TileId | None = None
    colour: str | None = None
    tiles: Annotated[tuple[TileId, ...], Since(2)] = field(default=(), name="tile")
    team: Annotated[Name | None, Since(2)] = None
    handle: Annotated[Text | None, Since(2)] = None
    returning: Annotated[PlayerId | None, Since(3)] = None  # the leaver whose name was typed (C22)


class Handle(Order, tag="handle"):
    since = 2
    positional = 2
    player: PlayerId
    handle: Text


class Deadline(Order, tag="deadline"):
    since = 2
    positional = 1
    when: Text


class Team(Order, tag="team"):
    since = 2
    positional = 2
    player: PlayerId
    team: Name


class Leave(Order, tag="leave"):
    positional = 1
    player: PlayerId


class Skip(Order, tag="skip"):
    positional = 1
    player: PlayerId
    turns: Annotated[int | None, Since(2)] = None


class Rename(Order, tag="rename"):
    positional = 2
    player: PlayerId
    name: Name


class Roll(Order, tag="roll"):
    positional = 1
    what: Name
    player: PlayerId | None = None
    purpose: Text | None = field(default=None, name="for")
    dice: str | None = None
    unit: Annotated[UnitId | None, Since(2)] = None


class ImportDice(Order, tag="import dice"):
    positional = 1
    log: Text
    die: Name
    faces: tuple[int, ...]
    player: PlayerId | None = None


class Gain(Order, tag="gain"):
    positional = 2
    player: PlayerId
    amounts: tuple[tuple[int, str], ...]
    unit: Annotated[UnitId | None, Since(2)] = None


class Lose(Order, tag="lose"):
    positional = 2
    player: PlayerId
    amounts: tuple[tuple[int, str], ...]
    unit: Annotated[UnitId | None, Since(2)] = None


class Spend(Order, tag="spend"):
    positional = 3
    player: PlayerId
    amount: int
    resource: Name
    against: PlayerId | None = None
    unit: Annotated[UnitId | None, Since(2)] = None
    tile: Annotated[TileId | None, Since(2)] = None


class SetTracks(Order, tag="set-tracks"):
    positional = 2
    player: PlayerId
    levels: dict[str, int]
    unit: Annotated[UnitId | None, Since(2)] = None


class Battle(Order, tag="battle"):
    positional = 1
    sides: tuple[PlayerId, ...]
    winner: tuple[PlayerId, ...] = ()
    draw: bool = False
    unplayed: bool = False
    score: str | None = None
    off_map: bool = False
    siege: bool = False
    save: int | None = None
    retreat: TileOrNone | None = None
    dice: str | None = None
    forfeit: Annotated[tuple[PlayerId, ...], Since(2)] = ()
    lost: Annotated[bool, Since(2)] = False
    teams: Annotated[tuple[int, ...], Since(2)] = ()  # typed as Red+Gold: how many of `sides` stand together
    name: Annotated[Name | None, Since(2)] = None
    figures: Annotated[dict[str, str] | None, Since(2)] = field(default=None, name="figure")
    tile: Annotated[TileId | None, Since(2)] = None

    @property
    def since(self) -> int:
        return score_format(self.score, self.figures)

    @property
    def lineup(self) -> list[tuple[PlayerId, ...]]:
        return grouped(self.sides, self.teams)


class Challenge(Order, tag="challenge"):
    positional = 2
    player: PlayerId
    opponent: PlayerId
    tile: TileId | None = None
    ally: PlayerId | None = field(default=None, name="for")


class Pair(Order, tag="pair"):
    """Arranges one game if it names two players, and otherwise a round, a round robin or a knockout."""

    since = 3
    positional = 2
    player: PlayerId | None = None
    opponent: PlayerId | None = None
    turn: int | None = None
    tile: TileId | None = None
    lots: bool = False
    dice: str | None = None
    round_robin: bool = False
    twice: bool = False
    knockout: int | None = None
    # What it arranged, which then stands: the players of each game or bye, of each group, or the seeds.
    arranged: tuple[PlayerOrNone, ...] = ()
    sizes: tuple[int, ...] = ()  # how many of those each of them takes

    @property
    def is_swiss(self) -> bool:
        return not (self.player or self.round_robin) and self.knockout is None

    @property
    def lineups(self) -> list[tuple[PlayerId, ...]]:
        return grouped(self.arranged, self.sizes)

    def afresh(self) -> "Pair":
        """Give the order as it was typed, before it arranged anything."""
        return structs.replace(self, arranged=(), sizes=())


class Unpair(Order, tag="unpair"):
    since = 3
    positional = 2
    player: PlayerId
    opponent: PlayerId


class Group(Order, tag="group"):
    since = 3
    positional = 2
    name: Name
    players: tuple[PlayerId, ...]


class Bye(Order, tag="bye"):
    since = 2
    positional = 1
    player: PlayerId
    counts_as: Annotated[ByeResult | None, Since(3)] = field(default=None, name="as")


class Note(Order, tag="note"):
    positional = 1
    text: Text


class EndTurn(Order, tag="end-turn"):
    pass


class EndSeason(Order, tag="end-season"):
    pass


class Finish(Order, tag="finish"):
    winner: PlayerId | None = None


class Tiebreak(Order, tag="tiebreak"):
    first: PlayerId | None = None
    winner: PlayerId | None = None
    dice: str | None = None


class Undo(Order, tag="undo"):
    pass


class Redo(Order, tag="redo"):
    pass


class Correct(Order, tag="correct"):
    """Changes an earlier entry. The change itself is in its `corrected` event and its revisions."""


class DiceCommit(Order, tag="dice commit"):
    pass


class DiceSalt(Order, tag="dice salt"):
    positional = 2
    player: PlayerId
    phrase: Text


class DiceReveal(Order, tag="dice reveal"):
    pass


HISTORY_ORDERS = (Undo, Redo, Correct)
DICE_ORDERS = (DiceCommit, DiceSalt, DiceReveal)


ORDERS = (
    Team, Challenge, Handle, Deadline, Pair, Unpair, Group,
    New, ChangeRules, Join, Leave, Skip, Rename, Roll, ImportDice, Gain, Lose, Spend, SetTracks, Battle, Bye,
    Note, EndTurn, EndSeason, Finish, Tiebreak, Undo, Redo, Correct, DiceCommit, DiceSalt, DiceReveal,
)  # fmt: skip
