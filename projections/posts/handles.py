"""A handle may be a phone number. No sentence gives one, but a referee's note might."""

import re
from collections.abc import Callable

from ledger.schema.core.events import HandleChanged
from ledger.storage.history import History
from ledger.words.text import handle_key
from projections.core.names import Names

_MENTION = re.compile(r"\+?[0-9][0-9 ()-]{5,}[0-9]|@?\w(?:[\w.#]*\w)?")


def _bare(text: str) -> str:
    return re.sub("[^0-9]", "", text) if re.fullmatch("[0-9 ()+-]+", text) else handle_key(text)


def without_handles(history: History, names: Names) -> Callable[[str], str]:
    """Puts the player's name for each. A handle that is a plain word may be just that, unless it has an @."""
    steps = (step for entry in history.log for step in (entry, *entry.revisions))
    events = (event for step in steps for event in step.events if isinstance(event, HandleChanged))
    owners = {_bare(event.handle): names.player(event.player) for event in events if event.handle}
    in_names = {_bare(word) for name in names.players.values() for word in _MENTION.findall(name)}

    def named(mention: re.Match[str]) -> str:
        word = _bare(mention[0])
        unmistakable = mention[0].startswith("@") or (len(word) > 4 and not word.isalpha())
        return owners[word] if word in owners and unmistakable and word not in in_names else mention[0]

    return lambda text: _MENTION.sub(named, text) if owners else text
