"""Holds the state of a campaign, which is every fold side by side."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct

from ledger.schema.empires.settings import plain_steps
from ledger.schema.entries import EntryEvents, Step, damaged
from ledger.schema.games import Rulebook
from ledger.schema.ids import ArmyId, BattleId, PlayerId, TileId
from ledger.schema.records import Event
from projections.state.core.calendar import Calendar, Charter
from projections.state.core.game_link import GameLink
from projections.state.core.knockout import Knockout
from projections.state.core.names import Names
from projections.state.core.open_games import OpenGames
from projections.state.core.players import Players
from projections.state.empires.armies import Alliances, Armies, Army
from projections.state.empires.pools import Pools, Purse
from projections.state.empires.progress import TurnProgress
from projections.state.folding import Handler, handlers, overwrite
from projections.state.house.folds import Debts, Marks, Units
from projections.state.land.holdings import Holdings
from projections.state.monastery import Monasteries, Stage
from projections.state.numbers import Number

Fold = TypeVar("Fold", bound=Struct)


class State:
    def __init__(self) -> None:
        self.folds: list[Struct] = []
        self._handlers: dict[type[Event], list[Handler]] = {}
        self._draft: DraftState | None = None
        self.entry = 0  # the one being applied, from which new ids are made
        self.link: GameLink | None = None  # of the order that is being judged
        self.charter = self._with(Charter())
        self.calendar = self._with(Calendar())
        self.names = self._with(Names())
        self.players = self._with(Players())
        self.open_games = self._with(OpenGames())
        self.knockout = self._with(Knockout())
        self.units = self._with(Units())
        self.marks = self._with(Marks())
        self.debts = self._with(Debts())
        self.land = self._with(Holdings())
        self.armies = self._with(Armies())
        self.alliances = self._with(Alliances())
        self.progress = self._with(TurnProgress())
        self.pools = self._with(Pools())
        self.monastery = self._with(Monasteries())
        self.stage = self._with(Stage())

    def _with(self, fold: Fold) -> Fold:
        self.folds.append(fold)
        for event, handler in handlers(fold):
            self._handlers.setdefault(event, []).append(handler)
        return fold

    @property
    def rules(self) -> Rulebook:
        return self.charter.rules

    def name(self, player: PlayerId | None) -> str:
        return self.names.player(player)

    def name_if_any(self, player: PlayerId | None) -> str | None:
        """Return a player's name, or None for nobody, as JSON and tables want it."""
        return self.name(player) if player else None

    # Code outside a game's folders reads none of its folds. It may ask these few questions, in any campaign.

    @property
    def purses(self) -> list[str]:
        """List what can be gained and spent besides tracks."""
        return self.pools.resources

    def purse(self, player: PlayerId, name: str) -> Purse:
        return self.pools.purse(player, name)

    def army(self, army: ArmyId | None) -> Army | None:
        return self.armies.by_id.get(army) if army else None

    def armies_of(self, player: PlayerId, withdrawn_too: bool = False) -> list[Army]:
        """List a player's armies on the map. Formulas still see those that a season's end withdrew (H4)."""
        withdrawn = self.armies.withdrawn.values() if withdrawn_too else ()
        return self.armies.fielded(player) + [each for each in withdrawn if each.player == player and each.tile]

    def has_marched(self, army: ArmyId | None) -> bool:
        return army in self.progress.marched

    def was_at_stake(self, army: ArmyId | None, battle: BattleId | None) -> bool:
        return (
            battle is not None
            and battle in self.progress.battles
            and army in self.progress.battles[battle].armies
        )

    def support(self, player: PlayerId, tile: TileId | None) -> int:
        return self.progress.support.get(tile, {}).get(player, 0) if tile else 0

    def is_too_late_for(self, pace: str, player: PlayerId, army: ArmyId | None) -> bool:
        """Say whether `march_overrides` bars these dice, since the army, or each left to move, has its roll."""
        if not (self.rules.empires and self.rules.empires.march_overrides) or plain_steps(pace) is not None:
            return False
        armies = {army} if army else {each.id for each in self.armies.fielded(player)} - self.progress.moved
        return bool(armies) and armies <= self.progress.rolled.keys()

    def fold(self, steps: Iterable[Step | EntryEvents]) -> "State":
        handlers_of, draft = self._handlers.get, self._draft
        for step in steps:
            if step.struck:
                continue
            self.entry = step.number
            try:
                for event in step.events:
                    for handler in handlers_of(type(event), ()):
                        handler(event)
            except KeyError:  # only a forged log can do this
                raise damaged(f"entry {step.number} refers to something that was never recorded") from None
            if draft:
                draft.overtaken_by(step.events)
        return self

    def copy(self) -> "State":
        copy = State()
        for fold, own in zip(copy.folds, self.folds, strict=True):
            overwrite(fold, own)
        return copy

    def draft(self) -> "DraftState":
        """Return a copy to try an order on. It is good until the next one is asked for."""
        self._draft = self._draft or DraftState()
        self._draft.start_from(self)
        return self._draft


CountFunction = Callable[[State, PlayerId], Number]  # something that a score row may name


class DraftState(State):
    """A draft is a copy of the state to try an order on. It is reused, and copies only changed folds."""

    def __init__(self) -> None:
        super().__init__()
        self._takes = [{event for event, _ in handlers(fold)} for fold in self.folds]
        self._ahead: list[Event] = []  # what it has applied, and the state hasn't
        self._stale: set[type[Event]] = set(self._handlers)  # the events by which the two have parted

    def apply(self, event: Event) -> None:
        self._ahead.append(event)
        for handler in self._handlers.get(type(event), ()):
            handler(event)

    def overtaken_by(self, events: tuple[Event, ...]) -> None:
        """Note that the state has taken these events. Any that the draft began with leave the two alike."""
        if list(events[: len(self._ahead)]) == self._ahead:
            events, self._ahead = events[len(self._ahead) :], []
        self._stale.update(map(type, [*events, *self._ahead]))
        self._ahead = []

    def start_from(self, state: State) -> None:
        self._stale.update(map(type, self._ahead))
        for fold, takes, source in zip(self.folds, self._takes, state.folds, strict=True):
            if not takes.isdisjoint(self._stale):
                overwrite(fold, source)
        self._ahead, self._stale = [], set()
