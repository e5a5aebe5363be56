"""List the tiles that each player could challenge each other for (L3)."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from commands.rules.core.challenges import unmet_condition
from commands.rules.core.choices import rivals
from commands.rules.engine.choices import ANY_TILE, Advice, Choice, to_fill_in
from ledger.schema.core.orders import Challenge, Join
from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import tr
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator, tiles_that_may_fit
from projections.state.house.scope import Scope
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
    limit, made = state.rules.challenges.per_turn, state.open_games.made
    return [player for player in state.players.active() if limit is None or made.get(player, 0) < limit]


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
