"""Defines how a game joins in with the core's orders. A game overrides only the hooks that it needs."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from commands.rules.engine.chat_orders import ChatOrder
from commands.rules.engine.choices import Advice
from commands.rules.engine.deciding import Decider, Deciding, Decision, Signal, Yielded
from ledger.errors import SettingError
from ledger.formulas.effects import Effect
from ledger.schema.core.events import BattleFought, Ended
from ledger.schema.core.orders import Battle, Join
from ledger.schema.games import Rulebook
from ledger.schema.ids import BattleId, Kind, PlayerId, TileId
from ledger.schema.records import Event, Order
from projections.state.campaign import State
from projections.state.core.open_games import OpenGame
from projections.state.house.environment import Scope

Consequences = Iterable[Yielded]


class Fixture(Struct):
    """A fixture is the arranged battle that a result settles."""

    battle: BattleId
    sides: tuple[PlayerId, ...]
    tile: TileId | None = None
    challengers: tuple[PlayerId, ...] = ()


class Finder(Struct):
    """Finds and checks one type of id. Both are given the order's first player, and raise if it is unknown."""

    find: Callable[[State, PlayerId, str], str]  # the id that a typed word stands for
    check: Callable[[State, PlayerId, Any], object]  # that an id still means something


class EffectCall(Struct):
    """An effect call is one effect of a house rule, ready to run (H6)."""

    effect: Effect
    scope: Scope
    amount: int  # the value of its formula, if it has one
    rule_name: str


EffectRunner = Callable[[State, EffectCall], Consequences]


class Game:
    section: ClassVar[str]  # of the rules file
    title: ClassVar[str]  # a phrase
    deciders: Mapping[type[Order], Decider]  # of its own orders, and of any of the core's that it takes over
    # What its players can send. It declares one of the core's again to say when that is played.
    chat_orders: ClassVar[tuple[ChatOrder, ...]] = ()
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
        """Adjust a typed order before its words become ids."""
        return order

    def on_join(self, state: State, player: PlayerId, order: Join) -> Consequences:
        return ()

    def on_leave(self, state: State, player: PlayerId) -> Consequences:
        return ()

    def on_event(self, state: State, event: Event) -> Iterable[Event]:
        """Return the events that follow at once from this one."""
        return ()

    def on_signal(self, state: State, signal: Signal) -> Decision:
        yield from ()

    def on_new_rules(self, state: State) -> Consequences:
        return ()

    def on_ending(self, state: State) -> Consequences:
        return ()

    def take_change(self, state: State, player: PlayerId, name: str, change: int) -> list[Event] | None:
        """Return the events of a gain or a payment that the game keeps itself, or None if a track takes it."""
        return None

    def fixture(self, state: State, order: Battle) -> Deciding[Fixture | None]:
        """Find the battle, of those that the game has arranged, which a result settles."""
        yield from ()
        return None

    def after_battle(
        self, state: State, order: Battle, fought: BattleFought, fixture: Fixture | None
    ) -> Consequences:
        return ()

    def close_turn(self, state: State) -> Consequences:
        """Settle what is still owed in a turn, before its last triggers run."""
        return ()

    def acts_at_close(self, rules: Rulebook) -> bool:
        """Say whether ending a turn can do things that a point such as S2T1 should show (H4)."""
        return False

    def clear_turn(self, state: State) -> Consequences:
        """Tidy up after the last triggers of the turn."""
        return ()

    def close_season(self, state: State) -> Consequences:
        return ()

    def open_games(self, state: State) -> list[OpenGame]:
        return []

    def ending(self, state: State) -> Ended | None:
        return None

    def plays_after_end(self, state: State, order: Order) -> bool:
        return False

    def advise(self, state: State, advice: Advice) -> None:
        pass


class Games:
    def __init__(self, *games: Game) -> None:
        self.all = games
        self._latest: tuple[Rulebook | None, list[Game]] = None, []

    def on(self, state: State) -> list[Game]:
        """List the games that the rules switch on. Each order asks often, so the list is kept."""
        rules, games = self._latest
        if rules is not state.rules:
            games = [game for game in self.all if game.is_on(state.rules)]
            self._latest = state.rules, games
        return games

    def open_games(self, state: State) -> list[OpenGame]:
        core = [OpenGame(each.sides, each.tile) for each in state.open_games.waiting.values()]
        return [*core, *(each for game in self.on(state) for each in game.open_games(state))]

    def check_rules(self, rules: Rulebook) -> list[SettingError]:
        return [error for game in self.all if game.is_on(rules) for error in game.check_rules(rules)]
