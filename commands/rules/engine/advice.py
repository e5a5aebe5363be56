"""`Advice` says where play stands, and holds the one list of what may be done next."""

from collections.abc import Iterable
from itertools import chain, islice

from msgspec import Struct

from commands.rules.engine.choices import Choice
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from projections.state.core.open_games import OpenGame


class Advice(Struct):
    """Advice is what the games say of the present moment, in the reader's language."""

    phase: str | None = None  # an untranslated term
    short_phase: str | None = None  # likewise, for the prompt
    go: PlayerId | None = None
    prompt: str = ""  # what comes next, in one sentence
    facts: list[str] = []
    warnings: list[str] = []
    owed: list[str] = []
    offers: list[str] = []  # the actions that could be done, with their targets and prices
    open: list[OpenGame] = []
    waiting: dict[PlayerId, list[str]] = {}  # the tasks of the choices, by player
    blocks_turn: bool = False  # a game's business comes before any of the core's
    holds_turn: bool = False  # anything else may be recorded, but the turn can't end
    choices: list[Choice] = []  # those worked out at once: all that are listed, owed or waited for
    _groups: list[Iterable[Choice]] = []

    def add(self, choices: Iterable[Choice], at_once: int | None = None) -> None:
        """Add choices to the list. With `at_once`, all but so many wait until `all_choices` is called.

        Every answer asks for advice, and a large campaign has too many choices to work out each time.
        """
        rest = iter(choices)
        first = list(islice(rest, at_once))
        self.choices += first
        self._groups.append(chain(first, rest))

    def all_choices(self) -> list[Choice]:
        """Work out the whole list, which must be done before the state changes. Some may not be legal yet."""
        found = list(chain.from_iterable(self._groups))
        self._groups = [found]
        return found

    @property
    def options(self) -> list[Order]:
        """Return the orders that `status` lists as legal next."""
        return [each.example for each in sorted(self.choices, key=lambda each: each.rank) if each.listed]

    @property
    def template(self) -> list[Order | str]:
        return [line for choice in self.choices for line in choice.template]
