"""Tells the knockout (P5): as a tree of games to draw, as lines of text, and as the reason for a rank."""

from collections import Counter

from msgspec import Struct

from ledger.schema.core.events import BattleFought, WentThrough
from ledger.schema.ids import PlayerId
from ledger.words.language import phrase, tr, trc
from ledger.words.scores import score_text
from projections.state.campaign import State
from projections.state.core.knockout import EMPTY, Match
from projections.views.core.sentences import round_name, versus
from projections.views.table import Column, Table, bullets, text_table


class BracketSide(Struct):
    name: str  # empty while the side is unknown
    seed: int | None = None
    won: bool = False
    mark: str = ""  # its score, or why it has none


class BracketGame(Struct):
    title: str
    sides: list[BracketSide]
    feeders: list["BracketGame"]  # the games whose winners meet here


def _mark(match: Match, player: PlayerId) -> str:
    result = match.result
    if isinstance(result, WentThrough) and result.leaver == player:
        return trc("in place of a rank", "left")
    if not isinstance(result, BattleFought):
        return ""
    if result.forfeits:
        return trc("in place of a score", "forfeit") if player in result.forfeits else ""
    return score_text([result.points[result.sides.index(player)]]) if result.score else ""


def bracket(state: State) -> BracketGame | None:
    """Return the final, which holds every game that leads to it. An empty place makes no game."""
    matches = {(each.round_of, each.seed): each for round in state.knockout.rounds() for each in round}
    seeds = {player: seed for seed, player in enumerate(state.knockout.seeds, 1)}
    numbers: Counter[int] = Counter()

    def games(match: Match) -> list[BracketGame]:
        earlier = (
            matches.get((match.round_of * 2, seed)) for seed in (match.seed, match.round_of + 1 - match.seed)
        )
        feeders = [feeder for each in earlier if each for feeder in games(each)]
        if EMPTY in match.sides:
            return feeders
        sides = [
            BracketSide(state.name(each), seeds[each], each == match.winner, _mark(match, each))
            if each
            else BracketSide("")
            for each in match.sides
        ]
        numbers[match.round_of] += 1
        title = round_name(match.round_of)
        if match.round_of > 2:
            title = tr("{round}, game {number}", round=title, number=numbers[match.round_of])
        return [BracketGame(title, sides, feeders)]

    return next(iter(games(matches[2, 1])), None) if matches else None


def _in_order(final: BracketGame | None) -> list[BracketGame]:
    """List the games round by round, each from the top of the bracket down."""
    games: list[BracketGame] = []
    round = [final] if final else []
    while round:
        games[:0] = round
        round = [feeder for game in round for feeder in game.feeders]
    return games


def _lineup(game: BracketGame) -> str:
    undecided = (each for each in game.feeders if not any(side.won for side in each.sides))
    return versus(
        f"{side.name} ({side.seed})" if side.name else tr("winner of {game}", game=next(undecided).title)
        for side in game.sides
    )


def _outcome(game: BracketGame) -> str:
    winner, loser = sorted(game.sides, key=lambda side: not side.won)
    if not winner.won:
        return ""
    won = tr("{winner} won", winner=winner.name)
    if winner.mark:
        return f"{won}, {score_text([float(winner.mark), float(loser.mark)])}"
    return f"{won} ({loser.name}: {loser.mark})" if loser.mark else won


def bracket_table(final: BracketGame | None) -> Table:
    rows = ([game.title, _lineup(game), _outcome(game)] for game in _in_order(final))
    columns = (trc("of a knockout", "Game"), Column(tr("Sides"), role="who"), tr("Result"))
    return text_table("knockout", tr("Knockout"), columns, rows, tr("The number beside a name is its seed."))


def games_by_title(final: BracketGame | None) -> dict[str, str]:
    """Tell each game's sides and result, without the games of which neither side is known."""
    return {
        game.title: "; ".join(filter(None, [_lineup(game), _outcome(game)]))
        for game in _in_order(final)
        if any(side.name for side in game.sides)
    }


def bracket_lines(final: BracketGame | None) -> Table:
    """Tell the bracket as a part of a post."""
    return bullets(tr("Knockout"), [f"{title}: {game}" for title, game in games_by_title(final).items()])


def knockout_rank(state: State, player: PlayerId) -> str:
    """Say how the knockout decided a player's rank, if it did."""
    if not state.calendar.ended_by_knockout:
        return ""
    if player == state.knockout.champion:
        return tr("The winner of the knockout's final ranks first, whatever the points (rule P5).")
    if round_of := state.knockout.out_in(player):
        words = phrase(
            "Last round reached in the knockout: {round}. Those who got further rank higher, "
            "and the table parts only the losers of one round (rule P5)."
        )
        return tr(words, round=round_name(round_of))
    return tr("All who were seeded for the knockout rank above those who were not (rule P5).")
