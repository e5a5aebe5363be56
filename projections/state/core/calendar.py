"""Keeps the campaign's name and rules, where play stands, and how it ended."""

from msgspec import Struct

from ledger.schema.core.events import DeadlineSet, Ended, Resumed, RulesChanged, Started, TieBroken, TurnStarted
from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId
from projections.state.core.knockout import KNOCKOUT
from projections.state.folding import on


class Charter(Struct):
    name: str = ""
    rules: Rulebook = Rulebook()

    @on(Started)
    def start(self, event: Started) -> None:
        self.name, self.rules = event.name, event.rules

    @on(RulesChanged)
    def change_rules(self, event: RulesChanged) -> None:
        self.rules = event.rules


class Calendar(Struct):
    season: int = 1
    turn: int = 1
    ending: Ended | None = None
    tie_winner: PlayerId | None = None
    deadline: str | None = None

    @property
    def winner(self) -> PlayerId | None:
        if self.ending and len(self.ending.contenders) == 1:
            return self.ending.contenders[0]
        return self.tie_winner

    @property
    def ended_by_knockout(self) -> bool:
        return self.ending is not None and self.ending.by == KNOCKOUT

    @property
    def tied(self) -> tuple[PlayerId, ...]:
        """Return the players who still owe a deciding battle."""
        return self.ending.contenders if self.ending and self.winner is None else ()

    @on(TurnStarted)
    def start_turn(self, event: TurnStarted) -> None:
        self.season, self.turn, self.deadline = event.season, event.turn, None

    @on(DeadlineSet)
    def set_deadline(self, event: DeadlineSet) -> None:
        self.deadline = event.when

    @on(Ended)
    def end(self, event: Ended) -> None:
        self.ending, self.tie_winner = event, None

    @on(Resumed)
    def resume(self, event: Resumed) -> None:
        self.ending = self.tie_winner = None

    @on(TieBroken)
    def break_tie(self, event: TieBroken) -> None:
        self.tie_winner = event.winner
