"""How a game joins in with the core's orders. A game overrides only the hooks that it needs."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from commands.rules.engine.advice import Advice, OpenGame
from commands.rules.engine.choices import Choice
from commands.rules.engine.deciding import Decider, Deciding, Decision, Signal, Yielded
from ledger.errors import SettingError
from ledger.formulas.effects import Effect
from ledger.schema.core.events import BattleFought, Ended, GameOpened
from ledger.schema.core.orders import Battle, Challenge, Join, Spend
from ledger.schema.games import Rulebook
from ledger.schema.house.settings import Occasion
from ledger.schema.ids import BattleId, Kind, PlayerId, TileId
from ledger.schema.records import Event, Order
from projections.state.campaign import State
from projections.state.house.focus import Focus

Consequences = Iterable[Yielded]


class Fixture(Struct):
    """The arranged battle that a result settles."""

    battle: BattleId
    sides: tuple[PlayerId, ...]
    tile: TileId | None = None
    challengers: tuple[PlayerId, ...] = ()


class Finder(Struct):
    """For one type of id. Both are given the order's first player, and raise if there is no such thing."""

    find: Callable[[State, PlayerId, str], str]  # the id that a typed word stands for
    check: Callable[[State, PlayerId, Any], object]  # that an id still means something


class EffectCall(Struct):
    """One effect of a house rule, ready to run (H6)."""

    effect: Effect
    focus: Focus
    amount: int  # the value of its formula, if it has one
    rule_name: str


EffectRunner = Callable[[State, EffectCall], Consequences]


class Game:
    section: ClassVar[str]  # of the rules file
    title: ClassVar[str]  # a phrase
    deciders: Mapping[type[Order], Decider]
    effects: Mapping[str, EffectRunner] = {}  # by verb: what it does for each effect of house rules
    finders: ClassVar[Mapping[Kind, Finder]] = {}
    options: ClassVar[Mapping[type[Order], tuple[str, ...]]] = {}  # its fields in the core's orders
    # Its orders that go to one battle (C20), each with the event whose `battle` says which.
    battle_orders: ClassVar[Mapping[type[Order], type[Event]]] = {}
    phase_events: ClassVar[tuple[type[Event], ...]] = ()  # those that open a phase
    may_join_late: ClassVar[bool] = True  # whether a change of rules can switch it on

    def is_on(self, rules: Rulebook) -> bool:
        return rules.plays(self.section)

    def check_rules(self, rules: Rulebook) -> Iterable[SettingError]:
        return ()

    def prepare(self, state: State, order: Order) -> Order:
        """A typed order, before its words become ids."""
        return order

    def on_join(self, state: State, player: PlayerId, order: Join) -> Consequences:
        return ()

    def on_leave(self, state: State, player: PlayerId) -> Consequences:
        return ()

    def on_skip(self, state: State, player: PlayerId) -> Consequences:
        return ()

    def on_absence_end(self, state: State, player: PlayerId) -> Consequences:
        return ()

    def on_event(self, state: State, event: Event) -> Iterable[Event]:
        return ()

    def on_signal(self, state: State, signal: Signal) -> Decision:
        yield from ()

    def on_calendar(self, state: State, occasion: Occasion) -> Consequences:
        """A turn or a season starts or ends."""
        return ()

    def on_new_rules(self, state: State) -> Consequences:
        return ()

    def on_ending(self, state: State) -> Consequences:
        return ()

    def purses(self, state: State) -> list[str]:
        """What `gain` takes besides tracks."""
        return []

    def spend(self, state: State, order: Spend, resource: str) -> Consequences:
        return ()

    def take_change(self, state: State, player: PlayerId, name: str, change: int) -> list[Event] | None:
        """The events of a gain or loss that isn't a track's to take."""
        return None

    def pay(self, state: State, player: PlayerId, resource: str, amount: int) -> list[Event]:
        """An action's cost, from one of its purses."""
        return []

    def challenge(self, state: State, order: Challenge) -> Consequences | None:
        """None, if the game leaves challenges to the core (C16)."""
        return None

    def check_stake(self, state: State, order: Challenge) -> Consequences:
        return ()

    def win_stake(self, state: State, opened: GameOpened, winner: PlayerId) -> Consequences:
        return ()

    def fixture(self, state: State, order: Battle) -> Deciding[Fixture | None]:
        yield from ()
        return None

    def after_battle(self, state: State, order: Battle, fought: BattleFought) -> Consequences:
        return ()

    def close_turn(self, state: State) -> Consequences:
        return ()

    def acts_at_close(self, rules: Rulebook) -> bool:
        """Whether ending a turn can do things that a point such as S2T1 should show (H4)."""
        return False

    def clear_turn(self, state: State) -> Consequences:
        """After the last triggers of the turn."""
        return ()

    def close_season(self, state: State) -> Consequences:
        return ()

    def stop_play(self, state: State) -> Consequences:
        return ()

    def open_games(self, state: State) -> list[OpenGame]:
        return []

    def is_fighting(self, state: State) -> bool:
        """While it is, no ending is checked."""
        return False

    def ending(self, state: State) -> Ended | None:
        return None

    def plays_after_end(self, state: State, order: Order) -> bool:
        return False

    def open_tiebreak(self, state: State, first: PlayerId | None) -> Consequences | None:
        """None, if the game has no stage for a deciding battle."""
        return None

    def close_tiebreak(self, state: State) -> Consequences:
        return ()

    def round_of(self, order: Order) -> int | None:
        """For a chat: the place of the order's phase, if that is played in goes."""
        return None

    def order_of_goes(self, state: State, stage: int) -> list[PlayerId]:
        return []

    def comes_early(self, state: State, order: Order) -> str | None:
        """Why an order from a chat must wait, such as who could still act in a phase that it would close."""
        return None

    def lacks_a_roll(self, state: State, order: Order) -> str | None:
        return None

    def choices(self, state: State) -> Iterable[Choice]:
        return ()

    def advise(self, state: State, advice: Advice) -> None:
        pass


class Games:
    def __init__(self, *games: Game) -> None:
        self.all = games

    def on(self, state: State) -> list[Game]:
        rules = state.rules
        return [game for game in self.all if game.is_on(rules)]

    def open_games(self, state: State) -> list[OpenGame]:
        core = [OpenGame(each.sides, each.tile) for each in state.open_games.waiting.values()]
        return [*core, *(each for game in self.on(state) for each in game.open_games(state))]

    def purses(self, state: State) -> list[str]:
        return [name for game in self.on(state) for name in game.purses(state)]

    def check_rules(self, rules: Rulebook) -> list[SettingError]:
        return [error for game in self.all if game.is_on(rules) for error in game.check_rules(rules)]
