"""Work out what a row with only one side is worth (C21)."""

from typing import Literal

from commands.files.results.cells import words
from commands.files.results.columns.layout import RESULTS, SCORES
from commands.files.results.outcomes.outcome import CHESS, RowCells, RowOutcome
from commands.files.results.outcomes.reading import read_outcome
from ledger.errors import BadInput
from ledger.words.scores import typed_points
from ledger.words.text import key

Worth = Literal["win", "draw", "loss"]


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
    worth = _worth_of_number(outcome, row, lone)
    if worth in ("draw", "loss"):
        return worth
    if not worth and any(map(words.UNPAIRED.fullmatch, said)):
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


def _worth_of_number(outcome: RowOutcome, row: RowCells, lone: dict[str, float]) -> Worth | None:
    for field, number in lone.items():
        counts_points = field not in RESULTS and field not in outcome.habits.chess
        if counts_points and says_bye(row):
            continue  # the result is the bye, and the number only fills the column of points
        if number == 0 and (counts_points or not outcome.sides[0]):
            outcome.warnings.append("the bye counts as a loss, as it is given 0. Clear the 0 if it is a win.")
        return CHESS[number]
    return None
