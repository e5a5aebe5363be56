"""Open games by challenge, outside the map campaign (C16)."""

from collections.abc import Iterable

from commands.rules.engine.deciding import Breach, ChallengeMade, Decision
from ledger.errors import Refused, Tip
from ledger.schema.core.events import GameOpened
from ledger.schema.core.orders import Battle, Challenge
from ledger.schema.ids import BattleId
from ledger.words.language import phrase, tr
from projections.state.campaign import State
from projections.state.core.game_link import linked_games
from projections.state.house.evaluator import Evaluator
from projections.state.house.scope import Scope
from projections.views.house.in_words.explaining import why_it_fails


def challenge(state: State, order: Challenge, stake_breaches: Iterable[Breach] = ()) -> Decision:
    """Open a game between two players. A campaign with stakes says what is wrong with this one's."""
    player, opponent = order.player, order.opponent
    name, other = state.name(player), state.name(opponent)
    if player == opponent:
        raise Refused(tr("A challenge names each player once (rule C16)."), Tip(tr("Name another opponent.")))
    if state.players.are_teammates(player, opponent):
        message = tr("{name} and {opponent} are teammates", name=name, opponent=other)
        yield Breach("C16", message, Tip(tr("Challenge another player.")))
    limit = state.rules.challenges.per_turn
    if limit is not None and state.open_games.made.get(player, 0) >= limit:
        message = tr("{name} has made all of this turn's challenges", name=name)
        yield Breach("C16", message, tr("challenges.per_turn allows {limit}.", limit=limit))
    yield from stake_breaches
    if failure := unmet_condition(state, order):
        words = phrase("{name} can't challenge {opponent}: challenges.where needs {failure}")
        message = tr(words, name=name, opponent=other, failure=failure)
        yield Breach("C16", message, tr("`campaign rules --plain` says who may challenge whom."))
    yield GameOpened(BattleId(str(state.entry)), player, opponent, order.tile)
    yield ChallengeMade((player, opponent), order.tile, (player,))


def unmet_condition(state: State, order: Challenge, evaluator: Evaluator | None = None) -> str | None:
    """Return the part of `challenges.where` that a challenge fails, if any."""
    where = state.rules.challenges.where
    scope = Scope(order.player, order.opponent, order.tile, challengers=(order.player,))
    evaluator = evaluator or Evaluator(state)
    return why_it_fails(evaluator, where, scope) if where and not evaluator.holds(where, scope) else None


def game_settled_by(state: State, order: Battle) -> GameOpened | None:
    """Find the open game that a result settles: its sides' oldest (C16), unless it already has one (C20)."""
    waiting = state.open_games.waiting
    theirs = {battle: each for battle, each in waiting.items() if set(each.sides) == set(order.sides)}
    tile = order.tile if state.link else None  # in a new result, --tile can't jump the queue
    games = linked_games(state.link, theirs, tile, lambda game: [game.tile] if game.tile else [])
    return games[0] if games else None
