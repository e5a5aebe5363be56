"""Reads a message's date and time, as a phone in any country writes them."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import Literal, get_args

from commands.files.chat.messages import ChatFile
from ledger.errors import BadInput
from ledger.words.dates import DateOrder, read_date
from ledger.words.text import quoted

Stamp = tuple[str, str, str]  # the day, the clock's digits, and the words around them
Days = dict[str, date]

_MONTH = r"[^\W\d_]{3,9}\.?"
YEARLESS = r"\d\d?[-./]\d\d?\.?"
DAY = (
    rf"(?:\d{{1,4}}[-./] ?\d\d?[-./] ?\d{{1,4}}\.?"
    rf"|\d\d?[-./ ]{{1,2}}{_MONTH}[-/, ]{{1,2}}\d{{2,4}}|{_MONTH} \d\d?, \d{{4}})"
)
CLOCK = r"(?P<clock>\d\d?(?:[:.]| h )\d\d(?:[:.]\d\d)?)"
WORD = r"[^\d\n\[\]:—–-]"  # a character of the words around a clock
STAMP = rf"(?P<day>{DAY})(?P<before>{WORD}{{1,20}}){CLOCK}(?P<after>{WORD}{{0,20}}?)"

# By the first of the twelve hours that each can mean. They are compared without spaces and full stops.
_PERIODS = {
    word: first
    for first, words in {
        0: "am vorm morgens vormittags fm vm ap öö πμ дп утра ص 上午 早上 清晨 凌晨 午前 오전 "
        "damanhã damadrugada delamañana delamadrugada inthemorning pagi सुबह",
        10: "mittags noon meiodia delmediodía дня 中午 siang दोपहर",
        12: "pm nachm nachmittags abends em nm ip ös μμ пп вечера م 下午 傍晚 午後 오후 datarde delatarde "
        "intheafternoon intheevening sore शाम",
        18: "nachts ночи 晚上 danoite delanoche atnight midnight meianoite malam रात",
    }.items()
    for word in words.split()
}
_FILLERS = re.compile(r"\b(?:at|a las?|alle|ore|[àa]s?|um|uhr|om|klo?|o|h|в|о|г|р|ч)\b(?!\.? ?m\b| ?night)")
_DAYS_AGO = {
    word: back
    for back, words in enumerate(
        (
            "Today Сегодня Сьогодні Heute Aujourd’hui Aujourd'hui hoy Hoy Hoje Oggi Dziś Dzisiaj Vandaag",
            "Yesterday Вчера Вчора Учора Gestern Hier ayer Ayer Ontem Ieri Wczoraj Gisteren",
        )
    )
    for word in words.split()
}
NAMED_DAY = f"(?:{'|'.join(_DAYS_AGO)})"
_CLOCK_SLACK = timedelta(2)  # how far another's clock may be ahead, or a message out of its place
_MOST_OF_A_YEAR = timedelta(300)


def stamp_of(found: re.Match[str]) -> Stamp:
    day, clock, before, after = found.group("day", "clock", "before", "after")
    return day or "Today", clock, f"{before} {after}"


@lru_cache(maxsize=256)
def _period(words: str) -> int | Literal["none", "unknown"]:
    """Find the first of the twelve hours that words such as "pm" or "at night" can mean."""
    bare = re.sub(r"[\s.,?،-]", "", _FILLERS.sub("", words.lower().replace("?", " ")))
    return _PERIODS.get(bare, "unknown") if bare else "none"


def has_known_words(found: re.Match[str]) -> bool:
    """Tell whether the words around a clock belong to a time. With no day, "at 18:00" is just a sentence."""
    period = _period(stamp_of(found)[2])
    return period != "unknown" and bool(found["day"] or not _FILLERS.search(found["before"]))


def _time(clock: str, words: str) -> time | None:
    hour, minute, *second = map(int, clock.replace(" h ", ":").replace(".", ":").split(":"))
    first = _period(words)
    if first == "unknown" or hour > 24 or max(minute, *second, 0) > 59:
        return None
    if first != "none" and hour <= 12:
        hour = first + (hour - first) % 12
    return time(hour % 24, minute, sum(second))


def _day(text: str, order: DateOrder, today: date) -> date | None:
    if text in _DAYS_AGO:
        return today - timedelta(_DAYS_AGO[text])
    try:
        if re.fullmatch(YEARLESS, text):
            days = [_day(f"{text} {today.year + more}", order, today) for more in (1, 0, -1)]
            return next((day for day in days if day and day <= today + _CLOCK_SLACK), None)
        day = read_date(text, order)
    except BadInput:
        return None
    return day if 1971 < day.year < 2200 else None  # another calendar's year, or one that Windows can't place


def _days(texts: Sequence[str], order: DateOrder, today: date, century: str = "") -> Days:
    return {text: day for text in set(texts) if (day := _day(century + text, order, today))}


def _span(days: Days) -> timedelta:
    return max(days.values()) - min(days.values())


def _steps_back(texts: Sequence[str], days: Days) -> int:
    """Count how often the dates go backwards from one message to the next."""
    dates = filter(None, map(days.get, texts))
    return sum(later < earlier - _CLOCK_SLACK for earlier, later in pairwise(dates))


def _year_first(texts: Sequence[str], others: list[Days], today: date) -> Days | None:
    """Read dates like 26-03-28 year first, if other readings scatter the chat over years or into the future."""
    if not all(re.fullmatch(r"\d\d\W+\d\d?\W+\d\d?\.?", text) for text in set(texts)):
        return None
    days = _days(texts, "day-first", today, century="20")
    if len(days) < len(set(texts)) or (last := max(days.values())) > today + _CLOCK_SLACK:
        return None
    recent = last > today - _MOST_OF_A_YEAR
    unlikely = (
        _span(other) > _span(days) + _MOST_OF_A_YEAR or min(other.values()) > today + _CLOCK_SLACK
        for other in others
        if other
    )
    return days if recent and all(unlikely) else None


def _chosen_days(texts: Sequence[str], needed: set[str], source: ChatFile) -> Days:
    """Read all the dates day first or month first. A line that a player typed may prove the wrong way."""
    readings: dict[DateOrder, Days] = {each: _days(texts, each, source.today) for each in get_args(DateOrder)}
    given, counts = source.inputs.dates, Counter(texts)
    if not given and (days := _year_first(texts, [*readings.values()], source.today)):
        source.inputs.remarks.append(f"Read {quoted(texts[0])} as {days[texts[0]]}, with the year first.")
        return days
    proof = {order: (texts[0] in days, sum(counts[each] for each in days)) for order, days in readings.items()}
    best, other = sorted(readings, key=proof.__getitem__, reverse=True)
    if proof[best] == proof[other]:
        unsure = {each for each in needed if readings[best].get(each) != readings[other].get(each)}
        if not given and (text := next((each for each in texts if each in unsure), None)):
            raise source.refusal(
                f"doesn't show whether the day or the month comes first in {quoted(text)}",
                "Add --dates day-first or --dates month-first.",
            )
        return readings[given or best]
    only_best = readings[best].keys() - readings[other].keys()
    proving_date = quoted(next(each for each in texts if each in only_best))
    doubtful = proof[other][0] and _steps_back(texts, readings[best]) > _steps_back(texts, readings[other])
    if given == other and not doubtful:
        raise source.refusal(f"has the date {proving_date}, which can't be read {given}", "Leave out --dates.")
    if doubtful and not given:
        source.inputs.remarks.append(
            f"Warning: the dates were read {best}, as {proving_date} must be, but then they are out of order. "
            f"If a player typed that line, use --dates {other}."
        )
    return readings[given or best]


def moments(stamps: Sequence[Stamp], with_orders: Sequence[bool], source: ChatFile) -> list[datetime | None]:
    """Turn each stamp into a time on the local clock, or None if it can't be read."""
    if not stamps:
        return []
    needed = {day for (day, _, _), matters in zip(stamps, with_orders, strict=True) if matters}
    days = _chosen_days([day for day, _, _ in stamps], needed, source)
    if needed & _DAYS_AGO.keys():
        source.inputs.remarks.append(f'Took this chat\'s "today" to be {source.today}, when it was saved.')
    times = {each: _time(*each) for each in {stamp[1:] for stamp in stamps}}
    pairs = ((days.get(stamp[0]), times[stamp[1:]]) for stamp in stamps)
    return [datetime.combine(day, at).astimezone() if day and at else None for day, at in pairs]


def is_to_come(at: datetime, source: ChatFile) -> bool:
    return at.date() > source.today + _CLOCK_SLACK


def iso_moment(text: object) -> datetime | None:
    """Read an ISO date and time. It is on the local clock, unless it gives its zone."""
    try:
        at = datetime.fromisoformat(text.strip()) if isinstance(text, str) else None
    except ValueError:
        return None
    return (at if at.tzinfo else at.astimezone()) if at and 1971 < at.year < 2200 else None
