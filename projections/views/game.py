"""Lists what a game may add to the views and reports. A game overrides only what it has."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from ledger.schema.core.events import Rolled
from ledger.schema.core.settings import Row
from ledger.schema.games import Rulebook
from ledger.schema.ids import BattleId, PlayerId
from ledger.schema.records import Event, Order
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.views.controls import Tabletop
from projections.views.land.overlay import Overlay
from projections.views.reports.model import Battles, Report
from projections.views.table import Table
from projections.views.telling import Scene, Story, Teller

Json = dict[str, Any]
# A subject and its value, kept by id so that a rename changes nothing. A value that is a name adds its own id.
Facts = dict[Any, tuple[str, str] | tuple[str, str, object]]
ArrangedBattle = tuple[BattleId, tuple[PlayerId, ...], Literal["open", "lapsed"]]


class GameViews:
    section: str | None = None  # of the rulebook, which switches it on
    battle_word: str | None = None
    tellers: tuple[Teller, ...] = ()
    preparations: tuple[type[Order], ...] = ()  # orders after which a turn has still only just begun
    endings: Mapping[str, str] = {}
    views: Mapping[str, Callable[[State], Any]] = {}  # JSON views of its own
    tables: Mapping[str, type[Struct]] = {}  # the exported tables, and the type of each one's rows

    def is_on(self, rules: Rulebook) -> bool:
        return self.section is None or rules.plays(self.section)

    # Asked of every game, so that old entries are still told, and released keys and tables stay present.

    def purpose(self, roll: Rolled, scene: Scene) -> str | None:
        """Say what a roll was for, if its key is one of this game's."""
        return None

    def row_text(self, roll: Rolled, row: Row) -> str | None:
        return None

    def is_routine(self, event: Event) -> bool:
        """Say whether a post leaves this event untold."""
        return False

    def explain(self, event: Event, names: Names) -> list[str]:
        """Give the reasons for an event that its sentence leaves out. `why` tells them."""
        return []

    def map_keys(self, state: State) -> Json:
        return {}

    def constant_player_keys(self, state: State, player: PlayerId) -> Json:
        return {}

    def facts(self, state: State, names: Names) -> dict[str, Facts]:
        """Return the game's facts for each part of a diff."""
        return {}

    # Asked only of the games that are on.

    def rows(self, report: Report, before: Story, during: Story, state: State) -> Iterable[Struct]:
        """Return the rows of all the game's exported tables. `state` is the one that the steps leave."""
        return ()

    def player_keys(self, state: State, player: PlayerId) -> Json:
        return {}

    def sheet(self, view: Json) -> dict[str, str]:
        """Return the game's lines of a player's sheet, from the player's JSON view."""
        return {}

    def battle_rules(self, rules: Rulebook) -> Iterable[str]:
        """Say in plain sentences how its battles come about, for `rules --plain`."""
        return ()

    def other_rules(self, rules: Rulebook) -> dict[str, list[str]]:
        """Say the rest of its settings in plain sentences, under headings of its own."""
        return {}

    def overlay(self, state: State, events: Sequence[Event]) -> Overlay | None:
        """Return what the game draws on the map, after these events of the turn."""
        return None

    def tabletop(self, state: State) -> Tabletop | None:
        """Return the sheets and the board that the referee's desk shows for this game."""
        return None

    def fixture(self, event: Event) -> ArrangedBattle | None:
        """Find the battle that an event arranges, adds sides to, or lets lapse."""
        return None

    def detail(self, battles: Battles, steps: Story, state: State) -> None:
        """Fill in what the game knows of a report's battles."""

    def under_way(self, state: State) -> tuple[tuple[PlayerId, ...], str] | None:
        """Return the sides and the kind of a battle that is being fought now."""
        return None

    def summaries(self, events: Sequence[Event], state: State) -> Iterable[Table]:
        """Sum up the routine that a post leaves untold."""
        return ()

    def sections(self, report: Report) -> Iterable[Table]:
        return ()
