"""Reads dates as people write them. `3/4/2026` is never guessed at."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Literal

from ledger.errors import BadInput
from ledger.words.text import plain, quoted

DateOrder = Literal["day-first", "month-first"]

_ENGLISH = "january february march april may june july august september october november december"
_RUSSIAN = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"
_RUSSIAN_PLAIN = "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь"
# These patterns are slow to compile and most commands read no date, so `re` compiles them on first use.
_TIME = (
    r"(?:t|,? (?:at |в )?)[0-9]{1,2}(?::[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?|(?= ?[ap]m))(?: ?[ap]\.?m\.?)?"
    r"(?: ?(?:z|utc|msk|мск|[a-z]{1,3}t))?(?: ?[+-][0-9:]{1,5})?(?: \(.*\))?$"
    r"|[_ t][0-9]{2}([-_.]?)[0-9]{2}\1[0-9]{2}(?<=.{15})$"  # as a file's name has it: 2026-03-14_19-05-00
)
_DAY_NAME = (
    r"\(?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|пн|вт|ср|чт|пт|сб|вс|пнд|втр|срд|чтв|птн|сбт|вск|"
    r"понедельник|вторник|среда|четверг|пятница|суббота|воскресенье)\.?\)?"
)
_WEEKDAY = rf"^{_DAY_NAME}(?:, ?| )|,? {_DAY_NAME}$| \(w[0-9]+\)$"
_NEARBY = timedelta(120)  # how far outside a file's other dates one with no year may fall
_FILLER = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b|\bof\b| ?г(?:ода)?\.?$")


def month_number(word: str) -> int | None:
    for names in (_ENGLISH, _RUSSIAN, _RUSSIAN_PLAIN):
        for number, name in enumerate(names.split(), 1):
            if len(word) >= 3 and name.startswith(word.lower()):
                return number
    return None


def _parts(text: str) -> list[str]:
    bare = _FILLER.sub("", re.sub(_WEEKDAY, "", re.sub(_TIME, "", plain(text[:80]).lower())))
    if re.fullmatch(r"(?:19|20)[0-9]{6}", bare):
        return [bare[:4], bare[4:6], bare[6:]]
    return [part for part in re.split(r"[-./, ]+", bare) if part]


def _readings(text: str) -> dict[DateOrder | None, date]:
    """Find each real day that the text could mean, under the order that it needs, if any."""
    parts = _parts(text)
    if len(parts) != 3:
        return {}
    first, second, third = parts
    forms: dict[DateOrder | None, tuple[str, str | int, str]]
    if len(first) == 4 and first.isdigit():
        forms = {None: (first, month_number(second) or second, third)}
    elif month := month_number(second):
        forms = {None: (third, month, first)}
    elif month := month_number(first):
        forms = {None: (third, month, second)}
    else:
        forms = {"day-first": (third, second, first), "month-first": (third, first, second)}
    readings = {}
    for order, (year, number, day) in forms.items():
        with suppress(ValueError, OverflowError):
            if len(year) in (2, 4):
                readings[order] = date(int(year) + (2000 if len(year) == 2 else 0), int(number), int(day))
    return readings


def looks_like_date(text: str) -> bool:
    return bool(_readings(text))


def proven_order(texts: Iterable[str]) -> DateOrder | None:
    """Find the order of day and month that a file's dates prove, as 27-3-2026 does, if they agree."""
    readings = (_readings(text) or _yearless(text, 2000) for text in set(texts))
    proofs = {next(iter(each)) for each in readings if len(each) == 1} - {None}
    return proofs.pop() if len(proofs) == 1 else None


def _yearless(text: str, year: int) -> dict[DateOrder | None, date]:
    parts = _parts(text)
    return _readings(" ".join([*parts, str(year)])) if len(parts) == 2 else {}


def date_span(texts: Iterable[str], order: DateOrder | None) -> tuple[date, date] | None:
    """Find the first and last of a file's full dates."""
    readings = map(_readings, set(texts))
    days = [day for each in readings for day in ([each[order]] if order in each else each.values())]
    return (min(days), max(days)) if days else None


def with_year(text: str, order: DateOrder | None, span: tuple[date, date] | None) -> str:
    """Give a date that has no year the only one that puts it among the file's other dates, or near them."""
    if not _yearless(text, 2000):
        return text
    if span:
        first, last = span
        away = {
            year: min(max(first - day, day - last, timedelta()) for day in days)
            for year in range(first.year - 1, last.year + 2)
            if (each := _yearless(text, year))
            and (days := [each[order]] if order in each else [*each.values()])
        }
        for slack in (timedelta(), _NEARBY):
            if len(years := [year for year in away if away[year] <= slack]) == 1:
                return " ".join([*_parts(text), str(years[0])])
    raise BadInput(
        f"{quoted(text)} has no year, and the file's other dates don't settle it.",
        'Add the year, or leave the dates out with --column "date=".',
    )


def read_date(text: str, order: DateOrder | None = None, remedy: str = "") -> date:
    readings = _readings(text)
    if order in readings:
        return readings[order]
    days = list(dict.fromkeys(readings.values()))
    if not days:
        raise BadInput(f"{quoted(text)} is not a date.", "Write it as 2026-03-28 or as 28 March 2026.")
    if len(days) > 1:
        first, second = (f"{day.day} {day:%B}" for day in days)
        raise BadInput(
            f"{quoted(text)} could be {first} or {second}.", remedy or f"Write it as {days[0]} or {days[1]}."
        )
    if order and None not in readings:
        raise BadInput(f"{quoted(text)} can't be read {order}.", f"Write it as {days[0]}, if that is the day.")
    return days[0]


def read_moment(text: str, order: DateOrder | None = None) -> datetime:
    """Read a date and time on the local clock, unless it gives its zone. A date alone is its midnight."""
    day = read_date(text, order)
    clock = re.search(_TIME, plain(text).lower())
    with suppress(ValueError, OverflowError, OSError):
        if re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip()) and not re.search(r"[ap]\.?m", text, re.I):
            return datetime.fromisoformat(re.sub(r" ([0-9]):", r" 0\1:", text.strip())).astimezone()
        found = re.fullmatch(
            r"[^0-9]*([0-9]+):?([0-9]*)(?::[0-9]+)? ?(?:([ap])\.?m\.?)?", clock[0] if clock else "0"
        )
        if found:
            hour = int(found[1])
            if found[3]:
                hour = hour % 12 + (12 if found[3] == "p" else 0)
            return datetime.combine(day, time(hour, int(found[2] or 0))).astimezone()
    raise BadInput(f"{quoted(text)} is not a moment that can be read.", 'Write it as "2026-03-28 18:00".')
