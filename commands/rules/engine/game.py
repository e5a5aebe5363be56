"""How a game joins in with the core's orders. A game overrides only the hooks that it needs."""

from collections.abc import Generator, Iterable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from commands.rules.engine.deciding import Yielded
from ledger.errors import SettingError
from ledger.schema.core.events import BattleFought, Ended
from ledger.schema.core.orders import Battle, Join, Spend
from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId
from ledger.schema.records import Event, Order
from projections.state import State

Consequences = Iterable[Yielded]


class Fixture(Struct):
    """The arranged battle that a result settles."""

    battle: str
    sides: tuple[str, ...]


class Advice(Struct):
    """What `status` says."""

    phase: str | None = None
    go: str | None = None
    prompt: str = ""  # what comes next, in one sentence
    owed: list[str] = []
    facts: list[str] = []
    warnings: list[str] = []
    options: list[Order] = []
    template: list[Order | str] = []  # a string is a comment
    blocks_turn: bool = False


class Game:
    section: ClassVar[str]  # of the rules file, and the name of its module of orders
    title: ClassVar[str]
    options: ClassVar[Mapping[type[Order], tuple[str, ...]]] = {}  # its fields in the core's orders
    may_join_late: ClassVar[bool] = True  # whether a change of rules can switch it on

    def is_on(self, rules: Rulebook) -> bool:
        return getattr(rules, self.section) is not None

    def check_rules(self, rules: Rulebook) -> Iterable[SettingError]:
        return ()

    def on_join(self, state: State, player: PlayerId, order: Join) -> Consequences:
        return ()

    def on_leave(self, state: State, player: PlayerId) -> Consequences:
        return ()

    def on_skip(self, state: State, player: PlayerId) -> Consequences:
        return ()

    def on_event(self, state: State, event: Event) -> Iterable[Event]:
        return ()

    def purses(self, state: State) -> list[str]:
        """What `gain` takes besides tracks."""
        return []

    def spend(self, state: State, order: Spend, purse: str) -> Consequences:
        return ()

    def take_change(self, state: State, player: PlayerId, name: str, change: int) -> list[Event] | None:
        """The events of a gain or loss that isn't a track's to take."""
        return None

    def fixture(self, state: State, order: Battle) -> Generator[Yielded, Any, Fixture | None]:
        yield from ()
        return None

    def after_battle(self, state: State, order: Battle, fought: BattleFought) -> Consequences:
        return ()

    def close_turn(self, state: State) -> Consequences:
        return ()

    def close_season(self, state: State) -> Consequences:
        return ()

    def stop_play(self, state: State) -> Consequences:
        return ()

    def is_a_side(self, state: State, player: PlayerId) -> bool:
        """Whether the player is in a battle or fight that still owes its result."""
        return False

    def is_fighting(self, state: State) -> bool:
        """While it is, no ending is checked."""
        return False

    def ending(self, state: State) -> Ended | None:
        return None

    def plays_after_end(self, state: State, order: Order) -> bool:
        return False

    def open_tiebreak(self, state: State, first: str | None) -> Consequences | None:
        """None, if the game has no stage for a deciding battle."""
        return None

    def close_tiebreak(self, state: State) -> Consequences:
        return ()

    def advise(self, state: State, advice: Advice) -> None:
        pass


GAMES: list[Game] = []


def games(state: State) -> list[Game]:
    rules = state.rules
    return [game for game in GAMES if game.is_on(rules)]
