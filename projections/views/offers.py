"""Describes an order that a player can send with a tap, and writes it as a line for the chat."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec import Struct

from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import keyword, phrase, term
from ledger.words.text import find_term
from projections.state.core.open_games import OpenGame
from projections.views.core.lines import quote

SEND_PRIVATELY = phrase("Orders are secret: send them privately to the referee. A new one replaces the old.")


class Offer(Struct):
    """An offer is a chat order made of `head`, then what the player picks or types, then `tail`."""

    label: str
    head: str
    tail: str = ""
    takes: Literal["", "tile", "tiles", "opponent", "amount"] = ""
    result: str = ""  # won, lost or drew; a score and figures may follow
    tiles: list[TileId] = []  # to pick from; or else those that it concerns
    opponents: list[PlayerId] = []  # likewise
    most: int = 0  # of the amount, or of the tiles
    army: int | None = None
    supports: bool = False  # its army stays, and backs up the tile
    game: int | None = None  # among the open games
    action: str = ""  # of the club's
    tails: dict[int, str] = {}  # after 1, 2 and 5, in a language that bends what follows an amount
    last: bool = False  # it takes in what the player's other orders leave
    slot: str = ""  # orders that share one compete for its room; by default, each line has its own
    room: int = 1  # how many of them a player may send, or 0 for any number
    price: dict[str, int] = {}  # by purse; for each point, if it takes an amount
    steps: int | None = None  # how far its army may go
    then: "list[Offer]" = []  # the moves as they are after it, with no tiles for an army that then can't move


def chat_word(name: str) -> str:
    """Quote a name for a chat, which drops a closing full stop unless it is in quotes."""
    word = quote(name)
    return f'"{name}"' if word == name and not name[-1].isalnum() else word


def chat_line(verb: str, *names: str) -> str:
    return " ".join([f"!{keyword(verb)}", *map(chat_word, names)])


def chat_options(values: Mapping[str, str | None]) -> str:
    """Write each option that has a value."""
    return " ".join(f"{keyword(flag)} {chat_word(value)}" for flag, value in values.items() if value)


def chat_term(name: str, among: Collection[str], form: str | None = None) -> str:
    """Put a word of the rules in the reader's language, unless the chat would then take it for another."""
    word = form or term(name)
    return word if find_term(word, among) == name else name


class PlayerAgenda(Struct):
    """An agenda holds what one player is waited for, and what they can send."""

    tasks: list[str] = []
    offers: list[Offer] = []
    too_dear: list[str] = []  # the actions that they can't afford yet, with their prices
    steps: dict[int, int] = {}  # of each army that has its roll
    unrolled: dict[int, list[TileId]] = {}  # where each army that has no roll could get to with its best
    ordered: set[int] = set()  # the armies that have a secret order


class Present(Struct):
    """The present holds what the rules say of this moment, so that the page need judge nothing."""

    phase: str | None
    go: PlayerId | None
    games: list[OpenGame]
    players: dict[PlayerId, PlayerAgenda]
    is_secret: bool = False  # the orders that are due now are sent privately
