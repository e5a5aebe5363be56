"""Works out which player wrote a message: by name, and by account where the chat gives accounts' ids."""

import re

import msgspec
from msgspec import Struct

from commands.app.chat.inbox import ChatLine, stored
from commands.files.chat.messages import ChatMessage
from ledger.schema.core.orders import Handle
from ledger.schema.ids import PlayerId
from ledger.storage.history import History
from ledger.words.text import handle_key
from projections.state.campaign import State
from projections.views.offers import chat_word


class Binding(Struct, omit_defaults=True):
    """A binding ties a player to an account of one service, for as long as the name stays theirs."""

    service: str
    player: PlayerId
    name: str  # the `handle_key` that the account was first seen under
    account: str
    refused: str = ""  # the last other account that sent an order under this name
    refused_after: int = 0  # the last entry at that time


class Author(Struct):
    player: PlayerId
    name: str  # as the chat shows it
    is_genuine: bool = True  # false for another account that has the player's name


def authors(state: State) -> dict[str, PlayerId]:
    """Map each name in the chat to its player. A handle comes before another player's name."""
    sheets = state.players.sheets.values()
    named = {handle_key(each.name): each.id for each in sheets if not each.handle}
    return named | {handle_key(each.handle): each.id for each in sheets if each.handle}


class ChatAccounts:
    """The accounts are those that the inbox has bound to players. It binds more as messages are read."""

    def __init__(self, history: History, state: State) -> None:
        self.log, self.state, self.names = history.log, state, authors(state)
        steps = (history.step(history.timeline[at]) for at in history.places_of("handle"))
        handled = {s.order.player: s.number for s in steps if isinstance(s.order, Handle) and not s.struck}
        self.bindings: dict[tuple[str, PlayerId], Binding] = {}
        self.owners: dict[tuple[str, str], PlayerId] = {}  # by service and account
        for binding in stored(self.log, "account ", Binding):
            if binding.refused and handled.get(binding.player, 0) > binding.refused_after:
                binding.account, binding.refused = binding.refused, ""
            if self.names.get(binding.name) == binding.player:
                self._take(binding)

    def _take(self, binding: Binding) -> None:
        self.bindings[binding.service, binding.player] = binding
        self.owners[binding.service, binding.account] = binding.player

    def _save(self, binding: Binding) -> None:
        self.log.inbox[f"account {binding.service} {binding.player}"] = msgspec.json.encode(binding)

    def _named(self, message: ChatMessage) -> dict[PlayerId, str]:
        """Map the players whose names the author has to those names, the account's own name first."""
        return {self.names[handle_key(name)]: name for name in message.names if handle_key(name) in self.names}

    def bind(self, message: ChatMessage) -> None:
        """Tie a message's account to the player whose name it has, if both are still free."""
        if message.account and (message.service, message.account) not in self.owners:
            player, name = next(iter(self._named(message).items()), (None, ""))
            if player and (message.service, player) not in self.bindings:
                self._take(binding := Binding(message.service, player, handle_key(name), message.account))
                self._save(binding)

    def author(self, message: ChatMessage) -> Author | None:
        """Find who wrote a message. A bound account is its player's under any name but another player's."""
        named, owner = self._named(message), self.owners.get((message.service, message.account))
        if owner and (owner in named or not named):
            return Author(owner, named.get(owner) or next(iter(message.names), ""))
        found = (Author(player, name, is_genuine=not message.account) for player, name in named.items())
        return next(found, None)

    def is_from_its_player(self, line: ChatLine) -> bool:
        """Tell whether a line came from its player's own account, or from a chat that gives none."""
        service, _, account = line.account.partition(" ")
        return not account or self.owners.get((service, account)) == line.player

    def note_refusal(self, message: ChatMessage, player: PlayerId) -> None:
        """Remember a second account with a player's name, for `handle` to bind."""
        if binding := self.bindings.get((message.service, player)):
            binding.refused, binding.refused_after = message.account, len(self.log)
            self._save(binding)

    def with_names(self, text: str, message: ChatMessage) -> str:
        """Put the player's name in place of each mention of a bound account."""
        owners = {each.words: self.owners.get((message.service, each.account)) for each in message.mentions}
        names = {words: chat_word(self.state.name(player)) for words, player in owners.items() if player}
        if not names:
            return text
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return re.sub(rf"(?<= )(?:{choices})(?![^ ,])", lambda found: names[found[0]], text)
