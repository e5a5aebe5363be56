"""Plays a map with no armies, whose tiles are the stakes of challenges (L3)."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from commands.rules.core.battles import challenge, has_challenge_left, unmet_condition
from commands.rules.core.choices import rivals
from commands.rules.core.pairing.pair import pair
from commands.rules.engine.choices import ANY_TILE, Advice, Choice, to_fill_in
from commands.rules.engine.deciding import Breach, Caution, Decision
from commands.rules.engine.game import Game, OwedBattle
from commands.rules.land.tiles import take_tile, tile_change
from ledger.errors import SettingError, Tip
from ledger.schema.core.events import BattleFought
from ledger.schema.core.orders import Battle, Challenge, Join, Pair
from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import phrase, tr
from projections.state.campaign import State
from projections.state.house.environment import Scope
from projections.state.house.evaluator import Evaluator, tiles_that_may_fit
from projections.views.core.lines import BLANK

_MOST_EXAMPLES_TRIED = 300  # since every answer waits for the advice
_MOST_STAKES_TRIED = 250_000  # beyond which working them out would hold an export up


def advise(state: State, advice: Advice) -> None:
    if not state.players.active():
        advice.add([to_fill_in(Join(BLANK, tiles=(ANY_TILE,)))])
    elif not state.calendar.ending:
        advice.facts.append(tr("A challenge may name a tile that is unclaimed or either side's: --tile TILE"))
        evaluator = Evaluator(state)  # shared, so that each player's distances are found once
        advice.add(islice(_examples(evaluator), 1))
        advice.add(_for_stakes(evaluator), at_once=0)


def _challengers(state: State) -> list[PlayerId]:
    return [player for player in state.players.active() if has_challenge_left(state, player)]


def _examples(evaluator: Evaluator) -> Iterator[Choice]:
    """Yield challenges that would pass. They name a stake only if `challenges.where` wants one."""
    state = evaluator.state
    pairs = ((player, rival) for player in _challengers(state) for rival in rivals(state, player))
    plain = [Challenge(*pair) for pair in islice(pairs, _MOST_EXAMPLES_TRIED)]
    for_land = (
        Challenge(each.player, each.opponent, tile)
        for each in plain
        for tile in _stakes(state, each.player, each.opponent, state.land.board.terrain)
    )
    for order in chain(plain, islice(for_land, _MOST_EXAMPLES_TRIED)):
        if not unmet_condition(state, order, evaluator):
            yield Choice(order.player, order, in_chat=False)  # the page has it among all the others


def _stakes(state: State, player: PlayerId, opponent: PlayerId, tiles: Iterable[TileId]) -> Iterator[TileId]:
    """Yield those of the tiles that are unclaimed or either side's, and not at stake already."""
    staked, owners = {each.tile for each in state.open_games.waiting.values()}, state.land.owners
    return (tile for tile in tiles if tile not in staked and owners.get(tile) in (None, player, opponent))


def _for_stakes(evaluator: Evaluator) -> Iterator[Choice]:
    state, where = evaluator.state, evaluator.state.rules.challenges.where
    for player in _challengers(state):
        near = tiles_that_may_fit(evaluator, where, player)
        if len(near) * len(state.players.active()) ** 2 > _MOST_STAKES_TRIED:
            continue
        for opponent in rivals(state, player):
            tiles = [
                tile
                for tile in _stakes(state, player, opponent, near)
                if not where or evaluator.holds(where, Scope(player, opponent, tile, challengers=(player,)))
            ]
            if tiles:
                yield Choice(player, Challenge(player, opponent, tiles[0]), "tile", tiles.copy)


def challenge_for_stake(state: State, order: Challenge) -> Decision:
    return challenge(state, order, _stake_breaches(state, order))


def pair_for_stake(state: State, order: Pair) -> Decision:
    if order.opponent:
        yield from _stake_breaches(state, order)
    yield from pair(state, order)


def _stake_breaches(state: State, order: Challenge | Pair) -> Iterator[Breach]:
    if (owner := state.land.owner(order.tile)) not in (None, order.player, order.opponent):
        name = state.name(owner)
        message = tr("{tile} belongs to {owner}, who is not in this game", tile=order.tile, owner=name)
        yield Breach("L3", message, Tip(tr("A stake is unclaimed, or either side's.")))
    for other in state.open_games.waiting.values():
        if order.tile and other.tile == order.tile:
            sides = state.names.listing(other.sides)
            message = tr("{tile} is already at stake between {sides}", tile=order.tile, sides=sides)
            yield Breach("L3", message, tr("Record that game first, or choose another stake."))


class Territories(Game):
    section = "territories"
    title = phrase("a campaign of territories")
    deciders = {Challenge: challenge_for_stake, Pair: pair_for_stake}
    options = {Join: ("tiles",)}
    may_join_late = False
    advise = staticmethod(advise)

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
        self, state: State, order: Battle, fought: BattleFought, owed: OwedBattle | None
    ) -> Decision:
        assert state.rules.territories
        if owed and owed.tile and fought.winners and state.rules.territories.stakes:
            owner = state.land.owner(owed.tile)
            if owner is None or owner in owed.sides:
                yield from take_tile(state, owed.tile, fought.winners[0])
            else:
                gone = phrase("{tile} was at stake, but has since gone to {player} (rule L3).")
                yield Caution(tr(gone, tile=owed.tile, player=state.name(owner)))
