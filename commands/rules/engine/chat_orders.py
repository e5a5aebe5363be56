"""Defines how a game declares an order that its players can send in a chat.

The chat's reader, its answer, its near misses and the offers on the players' page all read these declarations.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from commands.rules.engine.choices import Choice
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.words.dates import DateOrder
from ledger.words.text import handle_key
from projections.state.campaign import State
from projections.views.offers import Offer

WaitReason = Callable[[State, Any], str | None]  # says why an order has to wait, if it does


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

    phase: PhaseOfGoes | None = None
    comes_early: WaitReason | None = None
    lacks_a_roll: WaitReason | None = None

    # An order for one piece is replaced by a later one for that piece. One that names none is for all the rest.
    piece: Callable[[Any], str | None] | None = None
    roster: Callable[[State, PlayerId], dict[int, str]] | None = None  # each piece's name, by its number
