"""Read how a game ended, or what a bye is worth (C21), from all the columns of its row."""

import re
from collections.abc import Sequence

from commands.files.results import words
from commands.files.results.cells import is_number, score_of_sets
from commands.files.results.headers import OUTCOMES, RESULTS, SCORES, SETS
from commands.files.results.outcome import CHESS, RowCells, RowOutcome, Worth, read_cell, take_score
from ledger.errors import BadInput
from ledger.words.scores import TypedScore, typed_points
from ledger.words.text import key, quoted


def read_outcome(game: RowOutcome, row: RowCells) -> None:
    """Fill in the game's outcome from its row, and refuse cells that contradict each other."""
    status = row.get("status", "")
    said = key(status).rstrip(".!")
    opening = re.split(r" ?[(,:;]| - | to | until ", said)[0]
    if all(game.sides) and {said, opening} & words.CALLED_OFF:
        # Clear the zeros that only fill its cells, and any draw that was worked out from them.
        zeros = [field for field in OUTCOMES if re.fullmatch(r"0[-–—:.,0 ]*", row.get(field, ""))]
        draws = [field for field in OUTCOMES if zeros and key(row.get(field, "")) in words.DRAWN]
        _read_columns(game, {**row, **dict.fromkeys(zeros + draws, "")})
        if any(game.points or ()) or game.has_verdict or game.forfeits or game.partial_score:
            hint = "Clear one of the two."
            raise BadInput(f"the row has a result, but its status is {quoted(status)}.", hint)
        game.points = None
    else:
        _read_columns(game, row)
        if said in words.BOTH_FORFEIT:
            game.forfeits |= game.all
        elif forfeit := words.FORFEIT.search(said):
            game.forfeit = True
            who = said.replace(forfeit[0], "").strip(" :-").removeprefix("by ")
            if forfeit[2] and (side := game.find_side(who)) is not None:
                game.forfeits.add(side)
        elif said in words.NO - words.UNPLAYED and game.points == (0, 0) and not game.has_verdict:
            game.points = None  # under a header such as Played
        elif said and said not in words.FINISHED | words.YES and game.points == (0, 0):
            doubt = f"0-0 with the status {quoted(status)} was read as played. If it wasn't, clear it."
            game.warnings.append(doubt)
    game.settle()


def _read_columns(game: RowOutcome, row: RowCells) -> None:
    winner_first = game.habits.layout.roles == ("winner", "loser")
    if winner_first:
        results_said = {key(row.get(field, "")) for field in ("result", "score")}
        if _is_ticked_draw(row) or results_said & words.DRAWN:
            game.set_winners("draw", None)
        else:
            game.set_winners(row["winner"], {0})
    else:
        read_cell(game, "winner", row.get("winner", ""))
        _read_loser(game, row.get("loser", ""))
    if "score1" in row:
        _read_each_side(game, [row.get(SCORES[seat], "") for seat in game.seats], "score1")
    if not (game.habits.own_points and is_number(row["score"])):
        read_cell(game, "score", row.get("score", ""))
    results = [row.get(RESULTS[seat], "") for seat in game.seats]
    if any(results[1:]):
        _read_each_side(game, results, "result")
    else:
        read_cell(game, "result", row.get("result", ""))
    if "set1" in row and not game.points:
        sets = [row[field] for field in SETS if field in row]
        if words.FORFEIT.search(key(sets[0])) or words.BYE.fullmatch(key(sets[0])):
            read_cell(game, "score", sets[0])
        elif won := score_of_sets(sets, row.get("tiebreak", ""), game.habits.score_dates):
            take_score(game, "score", ", ".join(filter(None, sets)), TypedScore(won))
    _read_forfeit(game, row.get("forfeit", ""))
    if not winner_first and _is_ticked_draw(row):
        game.set_winners("draw", None)
    elif game.points == (0, 0) and row.get("draws") == "0" and not game.verdict_cell:
        game.warnings.append("0-0 with no drawn games was read as a draw. If it wasn't played, clear it.")


def _read_loser(game: RowOutcome, text: str) -> None:
    if (side := game.find_side(key(text))) is not None:
        game.set_loser(text, side)
    elif key(text) in words.DRAWN:
        game.set_winners(text, None)
    elif key(text) not in words.UNPLAYED and not game.has_verdict:
        raise BadInput(f"the loser, {quoted(text)}, is none of the row's sides.", "Spell it as the side is.")


def _read_forfeit(game: RowOutcome, text: str) -> None:
    names = [text] if game.side_named(text) is not None else re.split("[,;]", text)
    named = [game.find_side(key(name)) for name in names]
    if None not in named:
        game.forfeits |= {side for side in named if side is not None}
    elif key(text) in words.YES or words.FORFEIT.fullmatch(key(text)):
        game.forfeit = True
    elif key(text) not in words.NO:
        hint = 'Name the side, or leave the column out with --column "forfeit=".'
        raise BadInput(f"{quoted(text)} doesn't say who forfeits.", hint)


def _read_each_side(game: RowOutcome, cells: Sequence[str], field: str) -> None:
    """Set the game's score, winners, bye or forfeits from one cell per side, which holds points or a word."""
    text, said = "-".join(cells), [words.DEGREE.sub("", key(cell)) for cell in cells]
    if score := typed_points(cells):
        if field == "result" and len(cells) > 2 and min(score.points) == 1:
            hint = 'Write win and loss, or for points add --column "score1=HEADER", and so on.'
            raise BadInput(f"the results {quoted(text)} could be places or points.", hint)
        if field == "result" and (game.points or game.habits.chess >= {"result", "result2"}):
            best = {at for at, each in enumerate(score.points) if each == max(score.points) and each}
            game.set_winners(text, None if best == game.all else best)
        else:
            game.set_score(text, score)
        return
    if any(map(words.BYE.fullmatch, said)):
        game.bye = True
        return
    if all(word in words.UNPLAYED for word in said):
        return
    won, lost, drawn = set(), set(), set()
    for at, word in enumerate(said):
        forfeit = words.FORFEIT.search(word)
        rest = word.replace(forfeit[0], "").strip(" -,") if forfeit else word
        game.forfeit |= bool(forfeit) or word == "+"
        if rest in words.WON or word == "+":
            won.add(at)
        elif rest in words.LOST:
            lost.add(at)
        elif rest in words.DRAWN:
            drawn.add(at)
        elif word == "f" or (forfeit and forfeit[2] and not rest):
            game.forfeits.add(at)
        elif rest not in words.UNPLAYED and not is_number(rest):
            raise BadInput(f"{quoted(cells[at])} is not a side's score or result.", "Write 13, win or loss.")
    if won == game.all or (drawn and (won or (lost and len(said) == 2))):
        raise BadInput(f"the sides' results, {quoted(text)}, don't fit together.", "Mend one of them.")
    if won or lost == game.all:
        game.set_winners(text, won)
    elif drawn:
        game.set_winners(text, drawn if lost else None)
    elif lost and game.forfeits:
        raise BadInput(f"{quoted(text)} doesn't say who won.", "Write win for one side, or loss for both.")
    elif lost:
        game.set_loser(text, min(lost))
    elif not (game.forfeit or game.forfeits) and all(game.sides):
        game.partial_score = text


def _is_ticked_draw(row: RowCells) -> bool:
    tick = key(row.get("draws", ""))
    # Beside a score, a number counts drawn games.
    counts = tick == "1" and row.keys() & {"score", "score1"}
    return tick in words.DRAWN or (tick in words.YES and not counts)


def says_bye(row: RowCells) -> bool:
    """Tell whether the row gives `bye` as its result."""
    return any(words.BYE.fullmatch(key(row.get(field, ""))) for field in ("winner", "score", *RESULTS[:2]))


def read_bye(outcome: RowOutcome, row: RowCells, called_bye: bool) -> Worth | None:
    """Read the row into `outcome`, and return the bye's worth. A player who only sat out has none."""
    at = 0 if outcome.sides[0] else 1
    called_bye = called_bye or says_bye(row)
    lone = _lone_numbers(row, outcome.seats[at]) if called_bye else {}
    read_outcome(outcome, {**row, **dict.fromkeys(lone, "")})
    said = [key(text) for text in row.values()]
    told = outcome.winners is not None or outcome.draw
    ahead = outcome.winners if told else outcome.leaders()
    won = ahead == frozenset({at}) or outcome.forfeits == {1 - at}
    if not (called_bye or outcome.bye):
        if not won:
            raise BadInput("one of the two sides is missing.", "Name both, write bye, or delete the row.")
        if not told:
            outcome.warnings.append("there is no opponent, so the row was read as a bye.")
        return "win"
    own = outcome.points[at] if outcome.points else None
    if outcome.draw or any(map(words.HALF_BYE.fullmatch, said)) or (own == 0.5 and not told):
        return "draw"
    if won or outcome.winner_name:
        return "win"
    if told or at in outcome.forfeits or any(map(words.ZERO_BYE.fullmatch, said)):
        return "loss"
    of_results = {*RESULTS, *outcome.habits.chess}
    # Where the result says bye, a number in a column of points only fills it.
    field = next((field for field in lone if field in of_results or not says_bye(row)), None)
    if field and lone[field] == 0 and (field not in of_results or not outcome.sides[0]):
        outcome.warnings.append("the bye counts as a loss, as it is given 0. Clear the 0 if it is a win.")
    if field and lone[field] < 1:
        return CHESS[lone[field]]
    if not field and any(map(words.UNPAIRED.fullmatch, said)):
        return None
    if any(outcome.points or ()):
        outcome.warnings.append("the bye counts as a win, whatever its score. Write draw or loss for less.")
    return "win"


def _lone_numbers(row: RowCells, seat: int) -> dict[str, float]:
    """Find the cells that hold just 1, ½ or 0. With no opponent, that can only be the player's."""
    fields = [RESULTS[seat], "result", "score"]
    if not any(typed_points([row.get(field, "")]) for field in SCORES if field != SCORES[seat]):
        fields.append(SCORES[seat])
    numbers = {field: typed_points([row.get(field, "")]) for field in fields}
    return {field: each.points[0] for field, each in numbers.items() if each and each.points[0] in CHESS}
