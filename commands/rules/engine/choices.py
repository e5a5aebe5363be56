"""Define the one list of what may be done now, which `status`, posts, the page and trials all read."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Literal

from msgspec import Struct, structs

from ledger.schema.ids import ArmyId, PlayerId, TileId
from ledger.schema.records import Order
from projections.state.core.open_games import OpenGame
from projections.views.core.lines import BLANK

# These stand in an order that the referee has yet to fill in.
ANY_PLAYER, ANY_TILE = PlayerId(BLANK), TileId(BLANK)

# "now": it needs nobody's choice. Otherwise it stands in for a silent player, as the phase or turn closes.
Occasion = Literal["now", "phase", "turn"]


class Choice(Struct, dict=True):
    """A choice is an order that may be given, or a family of them that differ in their target or amount."""

    player: PlayerId | None  # None for the referee's own orders
    example: Order

    # What may differ from the example. A map has thousands of tiles, so targets are found only when asked for.
    takes: Literal["", "tile", "opponent"] = ""
    find_targets: Callable[[], Iterable[str]] = tuple
    most: int = 0  # points to spend, or armies to place

    price: dict[str, int] = {}
    army: ArmyId | None = None  # that it moves
    pace: str = ""  # what that army rolls for its steps, such as "D3"
    steps: int | None = None  # how far that army may go, once that is known
    stake: TileId | None = None  # where it happens or starts, even if the order needn't say so
    game: int | None = None  # the index of the open game that it settles
    owed: bool = False  # it settles something that keeps the phase or the turn from closing
    task: str = ""  # what its player is waited for, if they are: "to move army 2"
    automatic: Occasion | None = None  # when `advance` gives the example by itself

    # How `status` shows it.
    listed: bool = True  # only an example that is legal at once is listed
    rank: int = 0  # lower ranks are listed first
    template: Sequence[Order | str] = ()  # its lines in `status --template`; a string is a comment

    # How the players see it.
    in_chat: bool = True  # whether its player may send it, so that the page offers it
    checked: bool = False  # its game has tested its conditions, its target and its price
    caption: str = ""  # a post lists the targets after these words: "Red may place on"
    detail: str = ""  # what the post lists in place of the targets

    @cached_property
    def tiles(self) -> list[TileId]:
        return [*map(TileId, self.find_targets())] if self.takes == "tile" else []

    @cached_property
    def opponents(self) -> list[PlayerId]:
        return [*map(PlayerId, self.find_targets())] if self.takes == "opponent" else []

    def orders(self) -> list[Order]:
        """Return an order for each target, or the example alone if it doesn't name one target."""
        targets = self.find_targets() if getattr(self.example, self.takes, None) else ()
        return [structs.replace(self.example, **{self.takes: each}) for each in targets] or [self.example]


class Advice(Struct):
    """Advice is what the games say of the present moment, in the reader's language."""

    phase: str | None = None  # an untranslated term
    short_phase: str | None = None  # likewise, for the prompt
    go: PlayerId | None = None
    prompt: str = ""  # what comes next, in one sentence
    facts: list[str] = []
    typing_tip: str = ""  # the one among them that is of use only on the command line
    warnings: list[str] = []
    owed: list[str] = []
    offers: list[str] = []  # the actions that could be done, with their targets and prices
    open: list[OpenGame] = []
    waiting: dict[PlayerId, list[str]] = {}  # the tasks of the choices, by player
    ordered: list[tuple[PlayerId, int]] = []  # each army that has a secret order: its player and number
    blocks_turn: bool = False  # a game's business comes before any of the core's
    closes_phase: Order | None = None  # None in the last phase, and where a turn has no phases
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
    def holds_turn(self) -> bool:
        """Say whether something is owed, so that the turn can't end."""
        return any(choice.owed for choice in self.choices)

    @property
    def options(self) -> list[Order]:
        """Return the orders that `status` lists as legal next."""
        return [each.example for each in sorted(self.choices, key=lambda each: each.rank) if each.listed]

    def automatic(self, *occasions: Occasion) -> list[Choice]:
        """List the choices that `advance` may make on these occasions, in the order that `status` has."""
        return sorted(
            (each for each in self.choices if each.automatic in occasions), key=lambda each: each.rank
        )

    @property
    def template(self) -> list[Order | str]:
        return [line for choice in self.choices for line in choice.template]


def for_referee(*orders: Order) -> list[Choice]:
    """Make a choice of the referee's own for each order."""
    return [Choice(None, order) for order in orders]


def to_fill_in(order: Order) -> Choice:
    """Make a choice of the referee's that is also a line of the template."""
    return Choice(None, order, template=[order])


def tasks_of(players: Iterable[PlayerId], choices: Iterable[Choice]) -> dict[PlayerId, list[str]]:
    """Find which of these players are waited for, and for what. Their games come last."""
    tasks: dict[PlayerId, list[str]] = {player: [] for player in players}
    for choice in sorted(choices, key=lambda choice: choice.game is not None):
        if choice.task and choice.player in tasks and choice.task not in tasks[choice.player]:
            tasks[choice.player].append(choice.task)
    return {player: own for player, own in tasks.items() if own}
