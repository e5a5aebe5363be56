"""Define how a game joins in: the hooks that it may override, and the orders that its players can send.

The chat's reader, its answer, its near misses and the offers on the players' page all read those declarations.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from commands.rules.engine.choices import Advice, Choice
from commands.rules.engine.deciding import Decider, Deciding, Decision, Signal, Yielded
from ledger.errors import SettingError
from ledger.formulas.effects import Effect
from ledger.schema.core.events import BattleFought, Ended
from ledger.schema.core.orders import Battle, Join
from ledger.schema.games import Rulebook
from ledger.schema.ids import BattleId, Kind, PlayerId, TileId
from ledger.schema.records import Event, Order
from ledger.words.dates import DateOrder
from ledger.words.text import handle_key
from projections.state.campaign import State
from projections.state.core.open_games import OpenGame
from projections.state.house.environment import Scope
from projections.views.offers import Offer

WaitReason = Callable[[State, Any], str | None]  # says why an order has to wait, if it does
Consequences = Iterable[Yielded]


class Sender(Struct):
    """A sender is the player whose line is being read, with all that is needed to understand their words."""

    state: State
    player: PlayerId
    handles: Mapping[str, PlayerId]
    dates: DateOrder | None
    filled: tuple[str, ...] = ()  # the values of the line's earlier slots

    def player_called(self, text: str) -> PlayerId | None:
        """Find a player by name, by @name, or by their handle in the chat."""
        players = self.state.players
        return players.called(text) or players.called(text.lstrip("@")) or self.handles.get(handle_key(text))


class Slot(Struct):
    """A slot is a place after the verb, which one or more words fill."""

    read: Callable[[Sender, str], str | None]  # gives the value, or None if the words name no such thing
    optional: bool = False


class ChatOption(Struct):
    flag: str
    field: str  # the order's, which takes the value
    read: Callable[[Sender, str], object] = lambda sender, text: text
    repeats: bool = False


class PhaseOfGoes(Struct, frozen=True):
    """Players take goes in such a phase, so its orders are played by go and not as they were sent."""

    number: int  # the lowest is played first
    goes: Callable[[State], list[PlayerId]]  # lists everyone who has a go, the next first


class ChatOrder(Struct, eq=False):
    """A chat order declares how players type one kind of order, when it is played, and how it is offered."""

    verbs: tuple[str, ...]
    order: type[Order]
    slots: tuple[Slot, ...]
    example: str  # a phrase: the words after the verb
    offers: Callable[[State, Any, Choice], list[Offer]]  # words a choice for the players' page
    options: tuple[ChatOption, ...] = ()
    # Makes the order from the sender's name, the slots' values and the options. By default, `order` does.
    make: Callable[..., Order] | None = None
    either_way: bool = False  # its two slots may be typed the other way round
    takes_list: bool = False  # its one slot is filled any number of times
    repeatable: bool = False  # the rules would take it twice
    needs_both: bool = False  # the opponent in its first slot must send it too

    is_played: Callable[[State], bool] = lambda state: True  # whether its game's settings have it
    phase: PhaseOfGoes | None = None
    comes_early: WaitReason | None = None
    lacks_a_roll: WaitReason | None = None
    is_secret: Callable[[State], bool] | None = None  # whether its words would give a secret order away

    # An order for one piece is replaced by a later one for that piece. One that names none is for all the rest.
    piece: Callable[[Any], str | None] | None = None
    # Lists the choices of this kind that these events of another order would change, as they then stand.
    changed_by: Callable[[State, PlayerId, list[Event]], list[Choice]] | None = None
    roster: Callable[[State, PlayerId], dict[int, str]] | None = None  # each piece's name, by its number
    # Lists the numbers of the pieces that have no order. It gives None while the player can order none.
    unordered: Callable[[State, PlayerId], list[int] | None] | None = None


class OwedBattle(Struct):
    """An owed battle is the arranged one that a result settles."""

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

    def owed_battle(self, state: State, order: Battle) -> Deciding[OwedBattle | None]:
        """Find the battle, of those that the game has arranged, which a result settles."""
        yield from ()
        return None

    def after_battle(
        self, state: State, order: Battle, fought: BattleFought, owed: OwedBattle | None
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
        """List the games that are owed now, which leaves out the fixtures of later turns."""
        due, fixtures = state.open_games.due(), state.open_games.fixtures
        core = [OpenGame(each.sides, each.tile, fixture=fixtures.get(each.battle)) for each in due]
        return [*core, *(each for game in self.on(state) for each in game.open_games(state))]

    def check_rules(self, rules: Rulebook) -> list[SettingError]:
        return [error for game in self.all if game.is_on(rules) for error in game.check_rules(rules)]
