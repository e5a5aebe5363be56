"""L3: a map with no armies, whose tiles are played for."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from commands.rules.core.challenges import challenge
from commands.rules.engine.deciding import Breach, Caution, Decider, Decision
from commands.rules.engine.game import Fixture, Game
from commands.rules.land import stakes
from commands.rules.land.tiles import take_tile, tile_change
from ledger.errors import SettingError, Tip
from ledger.schema.core.events import BattleFought
from ledger.schema.core.orders import Battle, Challenge, Join
from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.words.language import phrase, tr
from projections.state.campaign import State


def challenge_for_stake(state: State, order: Challenge) -> Decision:
    return challenge(state, order, _stake_breaches(state, order))


def _stake_breaches(state: State, order: Challenge) -> Iterator[Breach]:
    if (owner := state.land.owner(order.tile)) not in (None, order.player, order.opponent):
        message = tr(
            "{tile} belongs to {owner}, who is not in this game", tile=order.tile, owner=state.name(owner)
        )
        yield Breach("L3", message, Tip(tr("A stake is unclaimed, or either side's.")))
    for other in state.open_games.waiting.values():
        if order.tile and other.tile == order.tile:
            message = tr(
                "{tile} is already at stake between {sides}",
                tile=order.tile,
                sides=state.names.listing(other.sides),
            )
            yield Breach("L3", message, tr("Record that game first, or choose another stake."))


class Territories(Game):
    section = "territories"
    title = phrase("a campaign of territories")
    deciders: Mapping[type[Order], Decider] = {Challenge: challenge_for_stake}
    options: ClassVar[Mapping[type[Order], tuple[str, ...]]] = {Join: ("tiles",)}
    may_join_late = False
    advise = staticmethod(stakes.advise)

    def check_rules(self, rules: Rulebook) -> Iterator[SettingError]:
        if rules.plays("empires"):
            message = "The rules have both [territories] and [empires], and a map is played in one way."
            yield SettingError(message, "Keep one of the two.", "territories")

    def on_join(self, state: State, player: PlayerId, order: Join) -> Decision:
        for tile in dict.fromkeys(order.tiles):
            if owner := state.land.owner(tile):
                message = tr("{tile} already belongs to {owner}", tile=tile, owner=state.name(owner))
                yield Breach("L3", message, tr("Choose an unclaimed tile: campaign map"))
            yield from tile_change(state, tile, "founded", player, state.land.buildings.get(tile))

    def after_battle(
        self, state: State, order: Battle, fought: BattleFought, fixture: Fixture | None
    ) -> Decision:
        assert state.rules.territories
        if fixture and fixture.tile and fought.winners and state.rules.territories.stakes:
            owner = state.land.owner(fixture.tile)
            if owner is None or owner in fixture.sides:
                yield from take_tile(state, fixture.tile, fought.winners[0])
            else:
                gone = phrase("{tile} was at stake, but has since gone to {player} (rule L3).")
                yield Caution(tr(gone, tile=fixture.tile, player=state.name(owner)))
