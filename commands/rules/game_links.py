"""Keep an order with the game that it went to, which its stored events name (C20)."""

from collections.abc import Iterable, Mapping

from msgspec import structs

from commands.rules.games import GAMES
from ledger.errors import BadInput
from ledger.schema.core.events import BattleFought, Ruled, TurnStarted
from ledger.schema.core.orders import Battle, Challenge, Pair
from ledger.schema.entries import Step
from ledger.schema.ids import BattleId, Kind, TileId, references
from ledger.schema.records import Event, Order
from ledger.words.text import quoted
from projections.state.campaign import State
from projections.state.core.game_link import GameLink, meeting_id

_NAMED_BY: dict[type[Order], type[Event]] = {Battle: BattleFought} | {
    order: event for game in GAMES.all for order, event in game.battle_orders.items()
}
_PHASE_EVENTS = tuple(event for game in GAMES.all for event in game.phase_events)

# What --game takes in a play file, besides a place among the sides' games.
NO_GAME, LOST_GAME = "none", "lost"


def _battles_in(events: Iterable[Event]) -> frozenset[BattleId]:
    named = (getattr(event, "battle", None) for event in events if not event.by_rule)
    return frozenset(filter(None, named))


def goes_to_a_game(order: Order) -> bool:
    return type(order) in _NAMED_BY


def link_of(order: Order, events: tuple[Event, ...]) -> GameLink | None:
    """Read from an order's events which game it went to. Most orders go to none, and have no link."""
    if not goes_to_a_game(order):
        return None
    battles = _battles_in(event for event in events if type(event) is _NAMED_BY[type(order)])
    lost = any(isinstance(event, Ruled) and event.rule == "C20" for event in events)
    opened_phase = any(isinstance(event, _PHASE_EVENTS) for event in events)
    return GameLink(battles, required=bool(battles) or lost, opened_phase=opened_phase)


def names_the_same_game(old: Order, new: Order) -> bool:
    """Say whether a corrected line names no new player or tile, and stays on or off the map."""

    def named(order: Order) -> set[tuple[Kind, str]]:
        if isinstance(order, Battle):  # whose winner and retreat say nothing of its game
            order = Battle(order.sides, tile=order.tile)
        return set(references(order))

    off_map = [isinstance(order, Battle) and order.off_map for order in (old, new)]
    return goes_to_a_game(new) and named(new) <= named(old) and off_map[0] == off_map[1]


def read_link(word: str) -> GameLink:
    """Read the value of --game."""
    if word in (NO_GAME, LOST_GAME):
        return GameLink(required=word == LOST_GAME)
    if not (word.isascii() and word.isdigit() and len(word) < 7 and int(word)):
        raise BadInput(f"{quoted(word)} names no game.", "Give 1 for the oldest game of these sides, or none.")
    return GameLink(place=int(word), required=True, opened_phase=True)


class GameAliases:
    """Follows games whose ids change while a correction walks along the timeline.

    A three-way battle has the id of its first challenge, and a battle of banners that of its turn and tile.
    """

    def __init__(self, state: State) -> None:
        self._challenges: dict[BattleId, set[BattleId]] = {}
        self._turns: dict[str, str] = {}  # how the ids of a turn's battles began, and how they begin now
        self._tiles: dict[str, set[str]] = {}  # what the correction has called each region instead
        self._old_turn = meeting_id(state.calendar.season, state.calendar.turn)

    def rename(self, names: Mapping[TileId, TileId]) -> None:
        """Note that the correction gives these regions other names (L6)."""
        for old, new in names.items():
            self._tiles.setdefault(old, set()).add(new)

    def arrive(self, state: State) -> None:
        """Note the turn in which the next step now falls."""
        self._turns[self._old_turn] = meeting_id(state.calendar.season, state.calendar.turn)

    def compare(self, old: Step, new: Step) -> None:
        """Note what became of a step's game, and move on to the turn that followed it before."""
        # A fixture keeps its id by itself, unless it becomes a challenge or was one.
        if {type(old.order), type(new.order)} in ({Challenge}, {Challenge, Pair}):
            for battle in _battles_in(old.events) | {BattleId(str(old.number))}:
                self._challenges.setdefault(battle, set()).update(_battles_in(new.standing_events))
        for event in old.standing_events:
            if isinstance(event, TurnStarted):
                self._old_turn = meeting_id(event.season, event.turn)

    def widened(self, link: GameLink) -> GameLink:
        """Add to a link the ids that its game has now."""
        battles = set(link.battles)
        for battle in link.battles:
            battles.update(self._challenges.get(battle, ()))
            turn, dot, tile = battle.partition(".")
            if now := self._turns.get(turn + dot):
                battles.update(BattleId(now + name) for name in (tile, *self._tiles.get(tile, ())))
        return structs.replace(link, battles=frozenset(battles))
