"""Sheets in which each player has a row for the same game."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping

from commands.readers.result_rows import Result
from ledger.errors import BadInput
from ledger.scores import stored_score, typed_points
from ledger.text import key

Pair = tuple[Result, Result]


def _meeting(game: Result) -> Hashable:
    return game.season, game.turn, game.round_name, game.date, frozenset(map(key, game.sides))


def _telling(game: Result) -> Hashable:
    """The game in words that are the same from either side."""
    names = list(map(key, game.sides))
    won = frozenset([key(game.winner)] if game.winner else [names[at] for at in game.winners])
    points = frozenset(zip(names, stored_score(game.score or "") or (), strict=False))
    return _meeting(game), won, game.draw, game.lost, points, frozenset(names[at] for at in game.forfeits)


def _pairs(games: list[Result], likeness: Callable[[Result], Hashable]) -> tuple[list[Pair], list[Result]]:
    waiting: dict[Hashable, deque[Result]] = defaultdict(deque)
    pairs = []
    for game in games:
        if others := waiting[likeness(game), key(game.sides[1])]:
            pairs.append((others.popleft(), game))
        else:
            waiting[likeness(game), key(game.sides[0])].append(game)
    return pairs, sorted((game for each in waiting.values() for game in each), key=lambda game: game.row)


def _both_lose(pair: Pair) -> bool:
    return all(game.winners == (1,) or game.forfeits == (0,) for game in pair)


def _same_winner(pair: Pair) -> bool:
    """One row may tell of a forfeit that the other calls a plain win."""
    first, second = (
        {key(game.sides[at]) for at in game.winners or [1 - at for at in game.forfeits]} for game in pair
    )
    return len(first) == 1 and first == second and any(game.forfeits for game in pair)


def join_mirrors(
    results: list[Result], own_points: Mapping[int, str], remarks: list[str]
) -> tuple[list[Result], dict[int, BadInput]]:
    """The games, and the rows that keep a mostly mirrored sheet from being wholly so."""
    games = [game for game in results if len(game.sides) == 2]
    pairs, rest = _pairs(games, _telling)
    unlike, alone = _pairs(rest, _meeting)
    in_rounds = all(game.turn or game.round_name for game in games)
    mended = [pair for pair in unlike if (pairs or in_rounds) and (_both_lose(pair) or _same_winner(pair))]
    settled = {first.row for first, _ in mended}
    clashes = [pair for pair in unlike if pair[0].row not in settled]
    pairs += mended
    if alone or clashes:
        mostly = 4 * len(pairs) > len(games)
        placed = in_rounds or all(game.date for game in games)
        if mostly and placed and len(pairs) > 1:
            return results, _strays(alone, clashes)
        if pairs and (mostly or placed):
            remarks.append(
                f"Warning: rows {pairs[0][0].row} and {pairs[0][1].row} could be one game, told twice. "
                "Not every row has such a mirror, so each row counts as a game."
            )
        return results, {}
    for pair in mended:
        _reconcile(*pair)
    for first, second in pairs:
        first.mirror = second.row
        first.note = "; ".join(dict.fromkeys(filter(None, [first.note, second.note]))) or None
        score = typed_points([own_points.get(first.row, ""), own_points.get(second.row, "")])
        if score and not (first.score or first.forfeits):
            first.score = score.text
            remarks += [f"Warning: row {first.row}: {score.doubt}"] if score.doubt else []
    if pairs:
        remarks.append("Every game has a row for each player, so each pair of rows is one game.")
    seconds = {second.row for _, second in pairs}
    return [game for game in results if game.row not in seconds], {}


def _reconcile(first: Result, second: Result) -> None:
    forfeits = {*first.forfeits, *(1 - at for at in second.forfeits)}
    first.lost = _both_lose((first, second)) and len(forfeits) < 2
    first.forfeits, first.winners = tuple(sorted(forfeits)), ()
    first.score = None if forfeits else first.score


def _strays(alone: list[Result], clashes: list[Pair]) -> dict[int, BadInput]:
    otherwise = "If each row is a game of its own, head the columns Player 1 and Player 2."
    lacking = BadInput(
        "most games have a row for each player, but this one has no second row.", f"Add it. {otherwise}"
    )
    return {game.row: lacking for game in alone} | {
        second.row: BadInput(
            f"row {first.row} tells the same game from the other side, with another result.",
            f"Mend one of them. {otherwise}",
        )
        for first, second in clashes
    }
