"""Keeps mine points. What is available is never stored, so gained = spent + lapsed + available."""

from msgspec import Struct

from ledger.schema.core.events import RulesChanged, Started, TurnStarted
from ledger.schema.empires.events import PointsSetAside, PoolChanged
from ledger.schema.ids import BattleId, PlayerId
from projections.state.folding import on


class Pool(Struct, gc=False):
    gained: int = 0
    spent: int = 0
    lapsed: int = 0

    @property
    def available(self) -> int:
        return self.gained - self.spent - self.lapsed


class Purse(Struct, gc=False):
    """Holds what a player has of one resource now."""

    available: int
    free: int  # available, and not set aside for a battle
    just_lapsed: int


class Pools(Struct):
    resources: list[str] = []  # all that the mines have ever yielded under this campaign's rules
    totals: dict[tuple[PlayerId, str], Pool] = {}
    just_lapsed: dict[tuple[PlayerId, str], int] = {}  # at the turn's end, where formulas still see them (H4)
    set_aside: dict[tuple[PlayerId, str, BattleId], int] = {}  # still available, for that battle alone (E16)

    def pool(self, player: PlayerId, resource: str) -> Pool:
        return self.totals.get((player, resource)) or Pool()

    def free(self, player: PlayerId, resource: str) -> int:
        """Count the available points that are not set aside for a battle."""
        kept = sum(amount for purse, amount in self.set_aside.items() if purse[:2] == (player, resource))
        return self.pool(player, resource).available - kept

    def purse(self, player: PlayerId, resource: str) -> Purse:
        lapsed = self.just_lapsed.get((player, resource), 0)
        return Purse(self.pool(player, resource).available, self.free(player, resource), lapsed)

    @on(PointsSetAside)
    def put_aside(self, event: PointsSetAside) -> None:
        self.set_aside[event.player, event.resource, event.battle] = event.amount

    @on(Started, RulesChanged)
    def take_rules(self, event: Started | RulesChanged) -> None:
        self.resources += [name for name in event.rules.resources() if name not in self.resources]

    @on(PoolChanged)
    def change(self, event: PoolChanged) -> None:
        pool = self.totals[event.player, event.resource] = self.pool(event.player, event.resource)
        if event.battle:
            kept = self.set_aside.pop((event.player, event.resource, event.battle), 0)
            if kept > event.amount:
                self.set_aside[event.player, event.resource, event.battle] = kept - event.amount
        if event.how == "gained":
            pool.gained += event.amount
        elif event.how == "spent":
            pool.spent += event.amount
        else:
            pool.lapsed += event.amount
            purse = event.player, event.resource
            self.just_lapsed[purse] = self.just_lapsed.get(purse, 0) + event.amount

    @on(TurnStarted)
    def start_turn(self, event: TurnStarted) -> None:
        self.just_lapsed = {}
