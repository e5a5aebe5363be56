"""Join mirrored rows: two rows that tell of one game, each from one player's side."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping

from commands.files.results.result import Result
from ledger.errors import BadInput
from ledger.words.scores import stored_score, typed_points
from ledger.words.text import key

Pair = tuple[Result, Result]


def _has_time(game: Result) -> bool:
    return bool(game.date or game.turn or game.round_name)


def _lineup(side: str) -> str:
    """Spell a side the same way, in whatever order its partners are named."""
    return "+".join(sorted(map(key, side.split("+"))))


def _meeting(game: Result) -> Hashable:
    """Identify a game by its time and its sides."""
    return game.season, game.turn, game.round_name, game.date, frozenset(map(_lineup, game.sides))


def _meeting_and_result(game: Result) -> Hashable:
    """Identify a game by its time, its sides and its result, in a form that is the same from either side."""
    names = list(map(_lineup, game.sides))
    won = frozenset([_lineup(game.winner)] if game.winner else [names[at] for at in game.winners])
    points = frozenset(zip(names, stored_score(game.score or "") or (), strict=False))
    return _meeting(game), won, game.draw, game.lost, points, frozenset(names[at] for at in game.forfeits)


def _pairs(games: list[Result], identity: Callable[[Result], Hashable]) -> tuple[list[Pair], list[Result]]:
    """Pair the rows of one identity whose sides are swapped. Return the pairs and the other rows."""
    waiting: dict[Hashable, deque[Result]] = defaultdict(deque)
    pairs = []
    for game in games:
        if others := waiting[identity(game), _lineup(game.sides[1])]:
            pairs.append((others.popleft(), game))
        else:
            waiting[identity(game), _lineup(game.sides[0])].append(game)
    return pairs, sorted((game for each in waiting.values() for game in each), key=lambda game: game.row)


def _both_lose(pair: Pair) -> bool:
    return all(game.winners == (1,) or game.forfeits == (0,) for game in pair)


def _same_winner(pair: Pair) -> bool:
    """Tell whether one row has a forfeit that the other calls a plain win."""
    won = ((game.sides, game.winners or [1 - at for at in game.forfeits]) for game in pair)
    first, second = ({_lineup(sides[at]) for at in winners} for sides, winners in won)
    return len(first) == 1 and first == second and any(game.forfeits for game in pair)


def join_mirrors(
    results: list[Result], own_points: Mapping[int, str], remarks: list[str]
) -> tuple[list[Result], dict[int, BadInput]]:
    """Return the games, and an error for each row that contradicts its mirror in a mirrored sheet."""
    games = [game for game in results if len(game.sides) == 2]
    pairs, rest = _pairs(games, _meeting_and_result)
    unlike, alone = _pairs(rest, _meeting)
    in_rounds = all(game.turn or game.round_name for game in games)
    mended = [pair for pair in unlike if (pairs or in_rounds) and (_both_lose(pair) or _same_winner(pair))]
    settled = {first.row for first, _ in mended}
    clashes = [pair for pair in unlike if pair[0].row not in settled]
    pairs += mended
    if alone or clashes:
        mostly = 4 * len(pairs) > len(games)
        if clashes and mostly and len(pairs) > 1 and all(map(_has_time, games)):
            clash = "tells the same game from the other side, with another result."
            hint = "Mend one of them. If each row is a game of its own, head the columns Player 1 and Player 2."
            errors = {second.row: BadInput(f"row {first.row} {clash}", hint) for first, second in clashes}
            return results, errors
        remarks += [
            f"Warning: rows {first.row} and {second.row} both claim the same game, with different results. "
            "Each counts as a game; if they played only once, mend one of them."
            for first, second in clashes
            if _has_time(first)
        ]
        # With neither date nor round, a mirror may be a rematch.
        loose = [pair for pair in pairs if not _has_time(pair[0])]
        if loose and (mostly or any(map(_has_time, games))):
            remarks.append(
                f"Warning: rows {loose[0][0].row} and {loose[0][1].row} could be one game, told twice. "
                "Not every row has such a mirror, so each row counts as a game."
            )
        pairs, mended = ([pair for pair in each if _has_time(pair[0])] for each in (pairs, mended))
    for first, second in mended:  # the first row gets the forfeits and losses that the two tell of together
        forfeits = {*first.forfeits, *(1 - at for at in second.forfeits)}
        first.lost = _both_lose((first, second)) and len(forfeits) < 2
        first.forfeits, first.winners = tuple(sorted(forfeits)), ()
        first.score = None if forfeits else first.score
    for first, second in pairs:
        first.mirror = second.row
        first.note = "; ".join(dict.fromkeys(filter(None, [first.note, second.note]))) or None
        score = typed_points([own_points.get(first.row, ""), own_points.get(second.row, "")])
        if score and not (first.score or first.forfeits):
            first.score = score.text
            if score.doubt:
                remarks.append(f"Warning: row {first.row}: {score.doubt}")
    if pairs and (alone or clashes):
        more = f" So is each such pair, {len(pairs)} in all." if len(pairs) > 1 else ""
        remarks.append(
            f"Rows {pairs[0][0].row} and {pairs[0][1].row} mirror each other, so they are one game.{more} "
            "A row with no mirror is a game of its own."
        )
    elif pairs:
        remarks.append("Every game has a row for each player, so each pair of rows is one game.")
    seconds = {second.row for _, second in pairs}
    return [game for game in results if game.row not in seconds], {}
