"""Open a game by challenge, check a battle's sides, and work out its result (C6, C12, C13, C16 and C21)."""

from collections.abc import Iterable
from itertools import chain

from commands.rules.core.pairing import fixtures, knockout
from commands.rules.engine.deciding import Breach, Caution, ChallengeMade, Decision, ResultRecorded, exactly_one
from commands.rules.engine.game import Games, OwedBattle
from ledger.errors import BadInput, Refused, Tip
from ledger.schema.core.events import BattleFought, ByeGiven, GameOpened
from ledger.schema.core.orders import Battle, Bye, Challenge
from ledger.schema.ids import BattleId, PlayerId
from ledger.words.language import phrase, term, tr
from ledger.words.scores import score_text, stored_score
from ledger.words.text import find, quoted, suggestion
from projections.state.campaign import State
from projections.state.core.game_link import linked_games, named_tile
from projections.state.core.names import Names
from projections.state.core.players import scoreline
from projections.state.house.environment import Scope
from projections.state.house.evaluator import Evaluator
from projections.views.house.in_words.explaining import why_it_fails

Side = tuple[PlayerId, ...]


def challenge(state: State, order: Challenge, stake_breaches: Iterable[Breach] = ()) -> Decision:
    """Open a game between two players. A campaign with stakes says what is wrong with this one's."""
    player, opponent = order.player, order.opponent
    name, other = state.name(player), state.name(opponent)
    if player == opponent:
        raise Refused(tr("A challenge names each player once (rule C16)."), Tip(tr("Name another opponent.")))
    if state.players.are_teammates(player, opponent):
        message = tr("{name} and {opponent} are teammates", name=name, opponent=other)
        yield Breach("C16", message, Tip(tr("Challenge another player.")))
    if not has_challenge_left(state, player):
        limit = state.rules.challenges.per_turn
        message = tr("{name} has made all of this turn's challenges", name=name)
        yield Breach("C16", message, tr("challenges.per_turn allows {limit}.", limit=limit))
    yield from stake_breaches
    if failure := unmet_condition(state, order):
        words = phrase("{name} can't challenge {opponent}: challenges.where needs {failure}")
        message = tr(words, name=name, opponent=other, failure=failure)
        yield Breach("C16", message, tr("`campaign rules --plain` says who may challenge whom."))
    yield GameOpened(BattleId(str(state.entry)), player, opponent, order.tile)
    yield ChallengeMade((player, opponent), order.tile, (player,))


def has_challenge_left(state: State, player: PlayerId) -> bool:
    """Say whether `challenges.per_turn` allows the player another challenge in this turn."""
    limit = state.rules.challenges.per_turn
    return limit is None or state.open_games.made.get(player, 0) < limit


def unmet_condition(state: State, order: Challenge, evaluator: Evaluator | None = None) -> str | None:
    """Return the part of `challenges.where` that a challenge fails, if any."""
    where = state.rules.challenges.where
    scope = Scope(order.player, order.opponent, order.tile, challengers=(order.player,))
    evaluator = evaluator or Evaluator(state)
    return why_it_fails(evaluator, where, scope) if where and not evaluator.holds(where, scope) else None


def game_settled_by(state: State, order: Battle) -> GameOpened | None:
    """Find the open game that a result settles: the first due (C16, P1), unless it already has one (C20)."""
    theirs = {each.battle: each for each in state.open_games.between(order.sides)}
    tile = order.tile if state.link else None  # in a new result, --tile can't jump the queue
    games = linked_games(state.link, theirs, tile, lambda game: [game.tile] if game.tile else [])
    return games[0] if games else None


def battle(state: State, order: Battle, games: Games) -> Decision:
    if len(order.lineup) < 2:
        raise Refused(tr("A battle needs two or more different sides (rule C6)."), tr("Name each side once."))
    if len(set(order.sides)) < len(order.sides):
        twice = state.name(next(player for player in order.sides if order.sides.count(player) > 1))
        words = phrase("A battle needs different sides, and {twice} is named twice (rules C6 and C12).")
        raise Refused(tr(words, twice=twice), tr("Name each player once."))
    opened = None if order.off_map else game_settled_by(state, order)
    owed = OwedBattle(opened.battle, opened.sides, opened.tile, opened.challengers) if opened else None
    for game in games.on(state):
        owed = owed or (yield from game.owed_battle(state, order))
    if not owed and state.link and state.link.required:
        message = tr("The game that this result settled is gone, or has another result")
        yield Breach("C20", message, tr("For a friendly, add --off-map."))
    tile = named_tile(state.link, order.tile)
    if tile and opened and tile != opened.tile:
        words = phrase("The oldest open game of these two has no stake, and is settled first (rule C16).")
        if opened.tile:
            words = phrase("The oldest open game of these two is for {tile}, and is settled first (rule C16).")
        raise Refused(tr(words, tile=opened.tile), tr("Record its result first, or close it with --unplayed."))
    if tile and not owed:
        words = phrase("--tile names a battle that is owed on the map, and none is at {tile} (rule E19).")
        raise Refused(tr(words, tile=tile), Tip(tr("Leave out --tile. A stake is named by `challenge`.")))
    fought = result(order, state.names, owed)
    fought.name, fought.figures = order.name, _figures(state, order, fought)
    if opened and opened.round_of:
        knockout.check_one_winner(state, fought)
        fought.round_of = opened.round_of
    if not owed and not order.off_map:
        yield from fixtures.warn_of_an_extra_game(state, fought.sides)
    yield from _warn_of_the_score(state, fought)
    yield fought
    if opened and opened.challengers and not order.unplayed and state.players.are_teammates(*opened.sides):
        words = phrase("{sides} are teammates, but their open game counts as any other (rule C16).")
        yield Caution(tr(words, sides=state.names.listing(opened.sides)))
    for game in games.on(state):
        yield from game.after_battle(state, order, fought, owed)
    yield ResultRecorded(fought, owed.tile, owed.challengers) if owed else ResultRecorded(fought)
    if fought.round_of:
        yield from knockout.move_along(state)


def _warn_of_the_score(state: State, fought: BattleFought) -> Decision:
    """Warn of a result that may have been handed in twice, and of a score that a forfeit voids (C21)."""
    if fought.outcome != "unplayed" and scoreline(fought) in state.players.scores_this_turn:
        words = phrase("{sides} already have a result with this score in this turn. Both count (rule C21).")
        yield Caution(tr(words, sides=state.names.listing(fought.sides)))
    if not (fought.score and fought.forfeits):
        return
    if len(fought.sides_that_played) < 2:
        yield Caution(tr("After a forfeit, the score {score} is not counted (rule C21).", score=fought.score))
    elif any(points for side, points in scoreline(fought) if side.issubset(fought.forfeits)):
        words = phrase("After a forfeit, the score of {players} is not counted (rule C21).")
        yield Caution(tr(words, players=state.names.listing(fought.forfeits)))


def _figures(state: State, order: Battle, fought: BattleFought) -> dict[str, str] | None:
    """Read a result's figures (H7). A side that the owed battle brought, and the order didn't name, has 0."""
    figures: dict[str, str] = {}
    for word, text in (order.figures or {}).items():
        if not (name := find(word, state.rules.figures)):
            hint = tr("A section [figures.{word}] in the rules adds it.", word=word)
            if state.rules.figures:
                hint = suggestion(word, map(term, state.rules.figures))
            raise Refused(tr("These rules have no figure called {word} (rule H7).", word=quoted(word)), hint)
        numbers, sides = stored_score(text) or (), len(order.lineup)
        if len(numbers) != sides:
            words = phrase("{word} doesn't give the {name} of {sides} sides (rule H7).")
            hint = tr("Give a number for each side, in the order named, such as {name}=3-1.", name=name)
            raise BadInput(tr(words, word=quoted(text), name=term(name), sides=sides), hint)
        figures[name] = score_text([*numbers, *[0.0] * (len(fought.lineup) - sides)])
    if figures and order.unplayed:
        raise BadInput(tr("An unplayed battle has no figures (rule H7)."), tr("Leave out --figure."))
    return figures or None


def bye(state: State, order: Bye) -> Decision:
    if order.player in state.players.byes_this_turn:
        player = state.name(order.player)
        yield Caution(tr("{player} already has a bye in this turn. Both count (rule C21).", player=player))
    yield ByeGiven(order.player, order.counts_as)


def result(order: Battle, names: Names, owed: OwedBattle | None = None) -> BattleFought:
    """Work out who won. Any two sides name a battle on the map, so the `owed` one may bring a third."""
    brought = [(each,) for each in owed.sides if each not in order.sides] if owed else []
    lineup = [*order.lineup, *brought]
    absent, named = _sides_of(order.forfeit, lineup, names), _sides_of(order.winner, lineup, names)
    present = [side for side in lineup if side not in absent]
    if both := [side for side in named if side in absent]:
        message = tr("{players} can't both forfeit and win (rule C13).", players=names.listing(both[0]))
        raise Refused(message, tr("Keep one of the two."))
    score = _score(order, present)
    if len(present) < 2:
        if order.draw or order.unplayed or (named and order.lost):
            raise BadInput(tr("A forfeit settles this battle (rule C13)."), tr("Give no other result with it."))
        winners = [] if order.lost else present
    else:
        winners = _winners(order, present, named, score, alone=owed is not None)
    is_lost = order.lost or not present
    return BattleFought(
        tuple(chain(*lineup)),
        "won" if winners else "unplayed" if order.unplayed else "lost" if is_lost else "drawn",
        tuple(chain(*winners)),
        score_text(list(score.values())) if score else None,
        owed.battle if owed else None,
        order.teams,
        tuple(chain(*absent)),
    )


def _sides_of(players: tuple[PlayerId, ...], lineup: list[Side], names: Names) -> list[Side]:
    """Find the sides on which these players play."""
    side_of = {player: side for side in lineup for player in side}
    if outsiders := [player for player in players if player not in side_of]:
        message = tr("{player} is not a side in this battle (rule C6).", player=names.player(outsiders[0]))
        raise Refused(message, tr("Choose {players}.", players=names.listing(list(side_of), "or")))
    return list(dict.fromkeys(side_of[player] for player in players))


def _score(order: Battle, present: list[Side]) -> dict[Side, float]:
    """Read each side's points. A side that forfeited may be left out of the score."""
    if not order.score:
        return {}
    points, lineup = stored_score(order.score) or (), order.lineup
    scoring = lineup if len(points) == len(lineup) else [side for side in lineup if side in present]
    if not points or len(points) != len(scoring):
        message = tr("{word} is not a score for {count} sides.", word=quoted(order.score), count=len(lineup))
        hint = tr("Give a number for each side, in the order named, such as 13-7, or 6:-2 if one is negative.")
        raise BadInput(message, hint)
    return dict.fromkeys(lineup, 0.0) | dict(zip(scoring, points, strict=True))


def _winners(
    order: Battle, present: list[Side], named: list[Side], score: dict[Side, float], alone: bool
) -> list[Side]:
    """Find the winning sides. Where a side must win `alone`, as on the map, a shared top score is a draw."""
    if order.forfeit and order.unplayed:
        raise BadInput(tr("A battle with a forfeit has a result (rule C13)."), tr("Leave out --unplayed."))
    by_score = score and not (named or order.draw or order.lost)
    hint = tr("Add --winner PLAYER, --draw, --unplayed or --score 13-7.")
    exactly_one(hint, named, order.draw, order.unplayed, order.lost, by_score)
    if by_score:
        scores = {side: points for side, points in score.items() if side in present}
        best = [side for side, points in scores.items() if points == max(scores.values())]
        return [] if len(best) == len(scores) > 1 or (alone and len(best) > 1) else best
    if len(named) == len(present):
        message = tr("Somebody has to lose a battle that is won (rule C6).")
        raise Refused(message, tr("If nobody did, use --draw."))
    if alone and len(named) > 1:
        message = tr("A battle on the map has one winner (rule C6).")
        raise Refused(message, tr("Name one, or use --draw or --off-map."))
    return named
