"""The state of a campaign: every fold, side by side."""

from collections.abc import Iterable
from copy import deepcopy

from ledger.schema.entries import Facts, Step, damaged
from ledger.schema.games import Rulebook
from ledger.schema.records import Event
from projections.core.calendar import Calendar, Charter
from projections.core.names import Names
from projections.core.players import Players
from projections.empires.pools import Pools
from projections.empires.progress import TurnProgress
from projections.folding import Handler, handlers
from projections.land.holdings import Map
from projections.monastery.houses import Monastery
from projections.monastery.stage import Stage


class State:
    def __init__(self) -> None:
        self.charter = Charter()
        self.calendar = Calendar()
        self.names = Names()
        self.players = Players()
        self.map = Map()
        self.progress = TurnProgress()
        self.pools = Pools()
        self.monastery = Monastery()
        self.stage = Stage()
        self._handlers: dict[type[Event], list[Handler]] = {}
        for fold in list(vars(self).values()):
            for event, handler in handlers(fold):
                self._handlers.setdefault(event, []).append(handler)
        self.entry = 0  # the one being applied, from which new ids are made

    @property
    def rules(self) -> Rulebook:
        return self.charter.rules

    def name(self, player: str | None) -> str:
        return self.names.player(player)

    def name_if_any(self, player: str | None) -> str | None:
        """For data, where nobody is null."""
        return self.name(player) if player else None

    def apply(self, event: Event) -> None:
        for handler in self._handlers.get(type(event), ()):
            handler(event)

    def fold(self, steps: Iterable[Step | Facts]) -> "State":
        handlers_of = self._handlers.get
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
        return self

    def copy(self) -> "State":
        unchanging = (self.rules, self.map.board)
        return deepcopy(self, {id(each): each for each in unchanging})
