"""What `status` says: whose go it is, what is owed, and the orders that are legal next."""

from datetime import date

from msgspec import Struct

from ledger.schema.ids import ArmyId, PlayerId, TileId
from ledger.schema.records import Order
from projections.views.core.lines import BLANK

# For an order that the referee has yet to fill in.
ANY_PLAYER, ANY_TILE = PlayerId(BLANK), TileId(BLANK)


class OpenGame(Struct):
    """A battle or a fight that still owes its result."""

    sides: tuple[PlayerId, ...]
    tile: TileId | None = None
    postponed: bool = False
    until: date | None = None
    on_stage: bool = False  # no `battle` settles it


class Reach(Struct):
    """Where an army that has yet to move may go."""

    player: PlayerId
    army: ArmyId
    steps: int | None  # none: it has yet to get its roll
    tiles: list[TileId]


class Advice(Struct):
    phase: str | None = None  # a term, as is the next. All other words are in the reader's language.
    short_phase: str | None = None  # for the prompt
    go: PlayerId | None = None
    prompt: str = ""  # what comes next, in one sentence
    owed: list[str] = []
    open: list[OpenGame] = []
    waiting: dict[PlayerId, list[str]] = {}  # who is being waited for, and for what: "to move army 2"
    reach: list[Reach] = []
    facts: list[str] = []
    warnings: list[str] = []
    options: list[Order] = []
    unlisted: list[Order] = []  # as legal as the options, but too many to show
    template: list[Order | str] = []  # a string is a comment
    offers: list[str] = []  # the actions that could be done, with their targets and costs
    actions: list[Order] = []  # an order for each
    blocks_turn: bool = False
    holds_turn: bool = False  # anything else may be recorded, but the turn can't end

    def wait_for(self, player: PlayerId, what: str) -> None:
        tasks = self.waiting.setdefault(player, [])
        tasks += [what] * (what not in tasks)
