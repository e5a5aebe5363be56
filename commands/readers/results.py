"""A sheet of battle results, as rows that say who met whom, when, and with what result."""

import re
from collections.abc import Sequence
from datetime import date as Day
from datetime import timedelta
from pathlib import Path

from msgspec import Struct

from commands.readers.files import Desk
from commands.readers.result_columns import COLUMNS, chosen_columns, settle_columns
from commands.readers.sheets import Sheet, read_sheet
from commands.rules.core.battles import read_score
from ledger import limits
from ledger.dates import DateOrder, looks_like_date, month_number, proven_order, read_date
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.text import clean_note, find, key, plain, quoted

_DRAWN = ("draw", "drawn", "a draw", "tie", "tied", "d", "ничья")
_UNPLAYED = (
    "",
    "-",
    "--",
    "?",
    "n/a",
    "na",
    "tbd",
    "tba",
    "unplayed",
    "not played",
    "pending",
    "postponed",
    "cancelled",
    "не сыграно",
    "не играли",
)
_FIRST_WON = ("w", "win", "won", "victory", "победа", "attacker", "challenger", "home")
_SECOND_WON = ("l", "loss", "lost", "defeat", "поражение", "defender", "opponent", "away")
_DAY_ZERO = Day(1899, 12, 30)  # a date that has lost its format is a count of days from this one
_ROUND = re.compile(
    r"(?:s(?:eason)? ?([0-9]{1,3})\W*)?(?:[^\W\d]+\.? ?#?|#)?([0-9]{1,3})(?:[.,]0+|st|nd|rd|th|\.)?"
)


class Result(Struct):
    row: int
    sides: tuple[str, str]
    season: int | None = None
    turn: int | None = None
    date: Day | None = None
    winner: str | None = None  # as the sheet spells it
    draw: bool = False
    score: str | None = None
    note: str | None = None

    @property
    def played(self) -> bool:
        return bool(self.winner or self.draw or self.score)


class SheetOptions(Struct):
    columns: Sequence[str] = ()
    tab: str | None = None
    score_dates: DateOrder | None = None


def _spoiled_score(text: str) -> tuple[int, int] | None:
    """The day and month, if a spreadsheet has turned a score into a date."""
    parts = re.split(r"[-./ ]+", plain(text).rstrip("."))
    if len(parts) == 2:
        for day, month in (parts, parts[::-1]):
            if re.fullmatch("[0-9]{1,2}", day) and (number := month_number(month)):
                return int(day), number
    if looks_like_date(text) and re.search(r"[0-9]{4}|[^\W\d]{3}|/", text):
        day_first = read_date(text, proven_order([text]) or "day-first")
        return day_first.day, day_first.month
    return None


def _read_outcome(result: Result, text: str, options: SheetOptions) -> None:
    word = key(text).rstrip(".!")
    sides = [*result.sides, *(re.sub(r" ?\(.*\)$", "", side) for side in result.sides)]
    if find(text, sides):
        result.winner = text
    elif word in _DRAWN:
        result.draw = True
    elif word in _UNPLAYED:
        return
    elif (bare := re.sub(r" (?:wins?|won|victory)$", "", word)) in (*_FIRST_WON, *_SECOND_WON):
        result.winner = result.winner or result.sides[bare in _SECOND_WON]  # a name says more than "won"
    elif spoiled := _spoiled_score(text):
        if not options.score_dates:
            day, month = spoiled
            raise BadInput(
                f"the score {quoted(text)} has become a date, and was {day}-{month} or {month}-{day}.",
                "Add --score-dates day-first for the first, or --score-dates month-first for the second.",
            )
        result.score = "-".join(map(str, spoiled if options.score_dates == "day-first" else spoiled[::-1]))
    elif score := read_score(re.sub(r"^([0-9]+:[0-9]{2}):00$", r"\1", word)):  # a spreadsheet makes 13:7 a time
        result.score = "-".join(score)
    elif re.fullmatch(r"[0-9.,]+", word):
        raise BadInput(
            f"{quoted(text)} is one number, not a score.", "Retype it as 13-7, in a cell formatted as text."
        )
    else:
        result.winner = text if bare == word else plain(text)[: len(bare)]


def _read_round(text: str) -> tuple[int | None, int]:
    match = _ROUND.fullmatch(key(text))
    if not match or not int(match[2]):
        raise BadInput(f"{quoted(text)} is not a turn.", "Write a number from 1 to 999, Turn 2, or S2T1.")
    return int(match[1]) if match[1] else None, int(match[2])


def _read_row(
    result: Result, row: dict[str, str], dates: DateOrder | None, options: SheetOptions
) -> list[LedgerError]:
    errors: list[LedgerError] = []
    if not all(result.sides):
        errors.append(BadInput("one of the two sides is missing.", "Name both, or delete the row."))
    halves = [row[field] for field in ("score1", "score2") if field in row]
    both = "-".join(halves) if len(halves) == 2 and any(halves) else ""
    for field, text in [*row.items(), ("score", both)]:
        try:
            if field == "date" and re.fullmatch(r"[3-6][0-9]{4}(\.[0-9]+)?", text):
                result.date = _DAY_ZERO + timedelta(int(text[:5]))
            elif field == "date" and key(text) not in _UNPLAYED:
                result.date = read_date(text, dates, "Add --dates day-first or --dates month-first.")
            elif field in ("winner", "result", "score"):
                _read_outcome(result, text, options)
            elif field.startswith("notes") and text:
                result.note = clean_note(f"{result.note}; {text}" if result.note else text)
        except BadInput as error:
            errors.append(error)
    if result.winner and result.draw:
        errors.append(BadInput(f"the row has both a winner, {result.winner}, and a draw.", "Keep one."))
    return errors


def read_results(
    path: Path, desk: Desk, options: SheetOptions
) -> tuple[Sheet, list[Result], list[LedgerError]]:
    """The rows that could be read, and the errors of the rest."""
    sheet = read_sheet(path, desk, COLUMNS, chosen_columns(options.columns), options.tab)
    settle_columns(sheet)
    desk.remarks.append(sheet.summary())
    dates = desk.dates or proven_order(row.get("date", "") for _, row in sheet.rows)
    if dates and not desk.dates:
        desk.remarks.append(f"Read the dates {dates}, as some of them can only be.")
    results, errors = [], []
    season = turn = None  # a blank cell, as under a merged one, means the same as above
    for number, row in sheet.rows:
        named = "player" in row and "opponent" in row
        sides = (row["player"], row["opponent"]) if named else (row["winner"], row["loser"])
        filled = [text for text in row.values() if text]
        try:
            if len(filled) == 1 and re.fullmatch(r"(?:round|turn|week|раунд|тур|ход) ?[0-9]+", key(filled[0])):
                turn = _read_round(filled[0])[1]
                continue
            if (
                (len(filled) < 2 and not (sides[0] and " " not in sides[0]))
                or not any(sides)
                or "bye" in map(key, sides)
            ):
                desk.remarks.append(f"Passed over row {number}, which holds no game.")
                continue
            season = _read_round(row["season"])[1] if row.get("season") else season
            if row.get("turn"):
                own_season, turn = _read_round(row["turn"])
                season = own_season or season
            result = Result(number, sides, season, turn)
            raise_all(_read_row(result, row, dates, options))
            results.append(result)
        except LedgerError as error:
            errors.append(error.at(sheet.place(number)))
    if not results and not errors:
        raise BadInput(f"{path} has a header, but no games.", "Add a row for each game.")
    return sheet, results, errors[: limits.ERRORS]
