"""Keeps the challenges and fixtures outside the map campaign, which stay open across turns."""

from collections.abc import Iterable
from datetime import date

from msgspec import Struct, structs

from ledger.schema.core.events import BattleFought, GameLapsed, GameOpened, TurnStarted
from ledger.schema.ids import BattleId, PlayerId, TileId, with_tiles_renamed
from ledger.schema.land.events import MapChanged
from projections.state.folding import on


class OpenGame(Struct):
    """An open game is a battle or a fight that still owes its result."""

    sides: tuple[PlayerId, ...]
    tile: TileId | None = None
    postponed: bool = False
    until: date | None = None
    on_stage: bool = False  # a fight that is being played out, during which no ending is checked
    fixture: "Fixture | None" = None

    @property
    def needs_a_winner(self) -> bool:
        return bool(self.fixture and self.fixture.game.round_of)


class Fixture(Struct, frozen=True):
    """A fixture is a game that the referee has arranged, with its result once it has one (P1)."""

    game: GameOpened
    season: int
    turn: int
    result: BattleFought | None = None

    @property
    def sides(self) -> tuple[PlayerId, PlayerId]:
        return self.game.sides

    @property
    def is_open(self) -> bool:
        return self.result is None

    @property
    def winner(self) -> PlayerId | None:
        return self.result.winners[0] if self.result and self.result.winners else None


class OpenGames(Struct):
    waiting: dict[BattleId, GameOpened] = {}  # all that have no result, due or not, as they were arranged
    due_in: dict[BattleId, tuple[int, int]] = {}  # the season and turn of each of those
    fixtures: dict[BattleId, Fixture] = {}  # all that were arranged and not dropped
    made: dict[PlayerId, int] = {}  # challenges, in this turn
    season: int = 1
    turn: int = 1

    def is_due(self, game: GameOpened) -> bool:
        return self.due_in[game.battle] <= (self.season, self.turn)

    def due(self) -> list[GameOpened]:
        """List the open games of this turn and earlier ones, in the order in which results settle them."""
        return sorted(filter(self.is_due, self.waiting.values()), key=self._precedence)

    def not_yet_due(self) -> list[GameOpened]:
        return [game for game in self.waiting.values() if not self.is_due(game)]

    def between(self, sides: Iterable[PlayerId]) -> list[GameOpened]:
        """List these players' open games, due or not, in the order in which results settle them."""
        players = set(sides)
        theirs = (game for game in self.waiting.values() if game.opponent in players)
        return sorted((game for game in theirs if set(game.sides) == players), key=self._precedence)

    def _precedence(self, game: GameOpened) -> tuple[bool, tuple[int, int]]:
        return game.round_of is None, self.due_in[game.battle]

    def of_turn(self, turn: int | None = None) -> list[Fixture]:
        """List the fixtures, settled or not, of a turn of this season. By default it is the present one."""
        when = self.season, turn or self.turn
        return [each for each in self.fixtures.values() if (each.season, each.turn) == when]

    @on(GameOpened)
    def open(self, event: GameOpened) -> None:
        self.waiting[event.battle] = event
        self.due_in[event.battle] = self.season, event.turn or self.turn
        if event.turn:
            self.fixtures[event.battle] = Fixture(event, self.season, event.turn)
        else:
            self.made[event.challenger] = self.made.get(event.challenger, 0) + 1

    @on(BattleFought)
    def settle(self, event: BattleFought) -> None:
        if event.battle and self.waiting.pop(event.battle, None):
            del self.due_in[event.battle]
            if fixture := self.fixtures.get(event.battle):
                self.fixtures[event.battle] = Fixture(fixture.game, fixture.season, fixture.turn, event)

    @on(GameLapsed)
    def drop(self, event: GameLapsed) -> None:
        for games in (self.waiting, self.due_in, self.fixtures):
            games.pop(event.battle, None)

    @on(MapChanged)
    def rename_tiles(self, event: MapChanged) -> None:
        self.waiting = {
            battle: with_tiles_renamed(game, event.renamed) for battle, game in self.waiting.items()
        }
        self.fixtures = {
            battle: structs.replace(each, game=with_tiles_renamed(each.game, event.renamed))
            for battle, each in self.fixtures.items()
        }

    @on(TurnStarted)
    def start_turn(self, event: TurnStarted) -> None:
        self.season, self.turn, self.made = event.season, event.turn, {}
