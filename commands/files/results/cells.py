"""Read a cell's round, score or run of sets, even after a spreadsheet has taken it for a date or a time."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from commands.files.cells import MonthYear
from commands.files.results.words import DRAWN, LOST, UNPLAYED, WON
from ledger.errors import BadInput
from ledger.words.dates import DateOrder, looks_like_date, month_number, proven_order, read_date
from ledger.words.scores import TypedScore, typed_points, typed_score
from ledger.words.text import clean_name, key, quoted

_WORD = (
    r"(?:(?:swiss |campaign |league )?(?:round|turn)|(?:match|game) ?(?:day|week)|week|swiss|regular season|"
    r"day|night|session|month|game|battle|rnd|rd|wk|md|gw|r|t|w|runde|spieltag|ronde|ronda|jornada|journée|"
    r"giornata|kolejka|kolo|тур|раунд|ход|неделя|день|игра)"
)
_NUMBERED = re.compile(
    rf"(?:(?:s|season|сезон) ?([0-9]{{1,3}})\W*)?(?:{_WORD}[-.:_ ]*)?(?:#|no\.? ?)?([0-9]{{1,3}})"
    rf"(?:[.,]0+|st|nd|rd|th|-?й|\.)?(?: ?{_WORD})?(?: of [0-9]+)?(?: ?\(.*\)| - .*|[:,](?: .*)?)?"
)
_KNOCKOUT = re.compile(
    r"(?:(?:grand|semi|quarter|eighth)[- ]?)?finals?(?: [0-9])?|semis|[qs]f ?[0-9]?|play-?offs?|"
    r"(?:top|last|round of) ?[0-9]+|"
    r"(?:third|3rd)[- ]place.*|(?:полу|четверть)?финалы?|1/(?:2|4|8|16)(?: финала)?|плей-офф"
)
_SHORT_ROUNDS = {f"r{size}": f"Round of {size}" for size in (16, 32, 64, 128)} | {"f": "Final"}
_VERDICTS = {*WON, *LOST, *DRAWN, "yes", "no", "true", "false"}
_CLOCK = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::00)? ?([ap])\.?m\.?")
RETYPE = "Retype it as 13-7, in a cell formatted as text."
_POINTS = r"([0-9]{1,3}) ?[-:] ?([0-9]{1,3})"
_TIEBREAK_POINTS = r" ?\([0-9]{1,2}(?:[-:][0-9]{1,2})?\)"  # as in 7-6(5)
_SET = rf"\[?{_POINTS}\]?(?:{_TIEBREAK_POINTS})?"
_SETS = re.compile(rf"(?<![0-9.,:-]){_SET}(?:(?: ?[,;/|] ?| ){_SET})+(?![0-9:-]|[.,][0-9])")


class Round(Struct, frozen=True):
    season: int | None = None
    turn: int | None = None
    name: str | None = None


def is_knockout(name: str) -> bool:
    return bool(_KNOCKOUT.fullmatch(key(name)))


def numbered_round(text: str) -> Round | None:
    match = _NUMBERED.fullmatch(key(text))
    return Round(int(match[1]) if match[1] else None, int(match[2])) if match and int(match[2]) else None


def short_knockout_rounds(rounds: Iterable[str]) -> dict[str, str]:
    """Spell out R16 and F where they stand beside other knockout rounds. Not so beside turn 15, or group E."""
    names = set(map(key, rounds))
    turns = {each.turn for name in names if (each := numbered_round(name))}
    in_a_run = {f"r{turn + 1}" for turn in turns if turn} | ({"f"} if "e" in names else set())
    short = (names & _SHORT_ROUNDS.keys()) - in_a_run
    has_others = len(short) > 1 or any(map(is_knockout, names))
    return {name: _SHORT_ROUNDS[name] for name in short if has_others}


def read_round(text: str) -> Round:
    if numbered := numbered_round(text):
        return numbered
    if is_knockout(text) or (re.search(r"[^\W\d]", text) and not _NUMBERED.fullmatch(key(text))):
        return Round(name=clean_name(text))
    hint = 'Write 1 to 999, Turn 2, S2T1 or a name such as Final. --column "turn=" leaves turns out.'
    raise BadInput(f"{quoted(text)} is not a turn.", hint)


def round_heading(text: str) -> Round | None:
    """Read the round that a line on its own announces."""
    if _KNOCKOUT.fullmatch(key(text).rstrip(":")):
        return Round(name=clean_name(text.rstrip(":")))
    return numbered_round(text) if re.search(r"[^\W\d]", text) else None


def season_number(text: str) -> int | None:
    match = re.fullmatch(r"(?:[^\W\d]+\.? ?)?#?([0-9]{1,3})(?:[.,]0+|st|nd|rd|th|\.)?", key(text))
    return int(match[1]) or None if match else None


def _month_and_year(text: str) -> tuple[int, int] | None:
    """Recover a score such as 10-45 that became a month and a year. These keep the order typed."""
    if match := re.fullmatch(r"([^\W\d]{3,9})\.?[-. ]?(?:19|20)?([0-9]{2})", key(text)):
        month, year = month_number(match[1]), int(match[2])
        could_be_day = 0 < year <= (31 if " " in text else 12)
        return (month, year) if month and not could_be_day else None
    if isinstance(text, MonthYear):
        return int(text[5:7]), int(text[2:4])
    if re.search(r"\b19[3-9][0-9]\b", text) and looks_like_date(text):
        for order in ("day-first", "month-first"):
            if proven_order([text]) in (None, order) and (day := read_date(text, order)).day == 1:
                return day.month, day.year % 100
    return None


def _day_and_month(text: str) -> tuple[int, int] | None:
    """Find the day and month of a cell that is a date."""
    parts = re.split(r"[-./ ]+", key(text).rstrip("."))
    if len(parts) == 2:
        for day, month in (parts, parts[::-1]):
            if re.fullmatch("[0-9]{1,2}", day) and (number := month_number(month)):
                return int(day), number
    if re.search(r"[0-9]{4}|[^\W\d]{3}|/|\..*\.", text) and looks_like_date(text):
        date = read_date(text, proven_order([text]) or "day-first")
        if date.year == 2000 and 1 in (date.day, date.month):  # 2-0, 2-1-0 and 1-2-0 can all end up so
            raise BadInput(f"the score {quoted(text)} has become a date, and can't be told from it.", RETYPE)
        return date.day, date.month
    return None


def read_score_cell(text: str, order: DateOrder | None, sides: int = 2) -> TypedScore | None:
    """Read a cell's score, if it has one. `order` is how its spreadsheet turns scores into dates."""
    word = key(text)
    if not re.search("[0-9½]", word) and "½" not in text:
        return None
    if clock := _CLOCK.fullmatch(word):
        return TypedScore((int(clock[1]) % 12 + (12 if clock[3] == "p" else 0), int(clock[2])))
    has_year = re.search("[0-9]{4}-[0-9]+-|-[0-9]+-[0-9]{4}", word)
    if not has_year and (score := typed_score(re.sub(r"^([0-9]+:[0-9]{2}):00$", r"\1", text), sides)):
        return score
    if points := _month_and_year(text):
        return TypedScore(points)
    if not (spoiled := _day_and_month(text)):
        return typed_score(text)
    day, month = spoiled
    if not order and day != month:
        message = f"the score {quoted(text)} has become a date, and was {day}-{month} or {month}-{day}."
        hint = "Add --score-dates day-first for the first, or --score-dates month-first for the second."
        raise BadInput(message, hint)
    if order == "month-first" and day > 12:  # such a spreadsheet makes the same date of 13-7 and of 7-13
        doubt = f"the score {quoted(text)} was read as {month}-{day}, but {day}-{month} makes the same date."
        return TypedScore((month, day), doubt)
    return TypedScore((month, day) if order == "month-first" else spoiled)


def is_number(text: str) -> bool:
    return typed_points([text]) is not None


def is_day(text: str) -> bool:
    """Tell whether a cell is a date, even one with no year or one shown as a spreadsheet's count of days."""
    return looks_like_date(text) or looks_like_date(f"{text} 2000") or bool(re.match(r"[3-6][0-9]{4}\b", text))


def leaders_of(points: Sequence[float]) -> frozenset[int] | None:
    """Find the positions of the sides with the most points, unless all are level."""
    best = frozenset(at for at, each in enumerate(points) if each == max(points))
    return best if len(best) < len(points) else None


def has_sets(text: str) -> bool:
    return bool(_SETS.search(key(text)))


def with_sets_counted(text: str) -> str:
    """Replace a run of sets by the sets won. In `2-1 (6-4, 3-6, 6-2)` they are counted already."""
    run = _SETS.search(text)
    if not run:
        return text
    before, after = text[: run.start()], text[run.end() :]
    if re.search(rf"{_POINTS} ?\($", before) and after.startswith(")"):
        return before[:-1] + after[1:]
    first, second = _sets_won([(float(own), float(other)) for own, other in re.findall(_SET, run[0])])
    return f"{before}{first}-{second}{after}"


def score_of_sets(cells: Sequence[str], tiebreak: str, dates: DateOrder | None) -> tuple[int, int] | None:
    """Count the sets won, from a column for each. A tiebreak is a set only where it decides the match."""
    sets = _read_sets(cells, dates)
    first, second = _sets_won(sets)
    if first == second:
        first, second = _sets_won(sets + _read_sets([tiebreak], dates))
    return (first, second) if first or second else None


def _read_sets(cells: Sequence[str], dates: DateOrder | None) -> list[tuple[float, ...]]:
    sets: list[tuple[float, ...]] = []
    for text in cells:
        score = read_score_cell(re.sub(_TIEBREAK_POINTS, "", text).strip("[]()"), dates)
        if score and len(score.points) == 2:
            sets.append(score.points)
        elif key(text) not in UNPLAYED:
            raise BadInput(f"{quoted(text)} is not the score of a set.", "Write it as 11-9, or clear it.")
    return sets


def _sets_won(sets: Sequence[tuple[float, ...]]) -> tuple[int, int]:
    """Count each side's sets. One at 0-0 wasn't played."""
    for first, second in sets:
        if first == second != 0:
            message = f"nobody won the set {first:g}-{second:g}."
            raise BadInput(message, "Write the score of the whole game instead, such as 2-1.")
    return sum(first > second for first, second in sets), sum(second > first for first, second in sets)


def could_be_name(text: str) -> bool:
    """Tell whether a cell could be a name, being no number, day, score or verdict."""
    return not (
        is_number(text) or is_day(text) or key(text) in _VERDICTS or typed_score(text) or has_sets(text)
    )
