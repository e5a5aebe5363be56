"""Keeps the challenges outside the map campaign, which stay open across turns."""

from datetime import date

from msgspec import Struct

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


class OpenGames(Struct):
    waiting: dict[BattleId, GameOpened] = {}  # oldest first
    made: dict[PlayerId, int] = {}  # in this turn

    @on(GameOpened)
    def open(self, event: GameOpened) -> None:
        self.waiting[event.battle] = event
        self.made[event.challenger] = self.made.get(event.challenger, 0) + 1

    @on(BattleFought, GameLapsed)
    def close(self, event: BattleFought | GameLapsed) -> None:
        if event.battle:
            self.waiting.pop(event.battle, None)

    @on(MapChanged)
    def rename_tiles(self, event: MapChanged) -> None:
        self.waiting = {
            battle: with_tiles_renamed(game, event.renamed) for battle, game in self.waiting.items()
        }

    @on(TurnStarted)
    def start_turn(self, event: TurnStarted) -> None:
        self.made = {}
