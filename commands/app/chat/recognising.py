"""Recognises the lines of a chat that the inbox already has, in whatever form or time zone they come."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from datetime import datetime, timedelta

from commands.app.chat.inbox import ChatLine, ThisTurn

ZONES = timedelta(hours=26)  # how far apart two clocks can be
_ZONE_STEP = 15  # minutes


def _same_author(known: ChatLine, line: ChatLine) -> bool:
    if known.account and line.account:
        return known.account == line.account
    return known.player == line.player or not known.names.isdisjoint(line.names)


def _in_any_zone(line: ChatLine) -> int | None:
    """Return the part of a line's time that no time zone changes."""
    return line.at.minute % _ZONE_STEP if line.at else None


def _message_id(line: ChatLine) -> Hashable:
    """Return a message's id with part of its time, as ids differ for each member of a small Telegram group."""
    return line.message, _in_any_zone(line)


def _are_different_messages(known: ChatLine, line: ChatLine) -> bool:
    return bool(known.message and line.message) and known.message != line.message and known.at != line.at


def are_in_two_forms(known: ChatLine, line: ChatLine) -> bool:
    """Tell whether one line came with its message's id, and the other without. An entry doesn't say."""
    return bool(known.text) and bool(known.message) != bool(line.message)


def _gap(known: ChatLine, line: ChatLine) -> timedelta:
    return line.minute - known.minute if line.minute and known.minute else timedelta.max


class Recognition:
    """A recognition pairs the lines of one file with the known lines. Each known line is used once."""

    def __init__(self, lines: list[ChatLine], known: list[ChatLine], turn: ThisTurn, first: datetime | None):
        """Pair the lines, the surest first. `first` is the time at which the file begins."""
        self.lines, self.known, self.turn, self.first = lines, known, turn, first
        self.pairs: dict[ChatLine, ChatLine] = {}  # each line of the file, with the known one
        self.pairs |= self._pair(_message_id, lambda known, line: bool(line.message))
        self.pairs |= self._pair(lambda line: line.minute, lambda known, line: bool(line.at))
        self.sure = set(self.pairs)
        self.pairs |= (moved := self._in_another_zone())
        self.pairs |= self._pair(lambda line: None, self._fits_without_times)
        self.used = set(self.pairs.values())
        self.zone_gaps = {timedelta(), *(_gap(known, line) for line, known in moved.items())}
        self.by_minute = defaultdict(list)
        for each in known:
            self.by_minute[_in_any_zone(each)].append(each)

    def earlier_wording(self, line: ChatLine) -> list[ChatLine]:
        """List the known lines of a line's message: those with its id, or else with its author and minute."""
        own = [known for known in self.by_minute[_in_any_zone(line)] if _same_author(known, line)]
        return [known for known in own if line.message and known.message == line.message] or [
            known
            for known in own
            if _gap(known, line) in self.zone_gaps and not _are_different_messages(known, line)
        ]

    def _pair(
        self, alike: Callable[[ChatLine], Hashable], fits: Callable[[ChatLine, ChatLine], bool]
    ) -> dict[ChatLine, ChatLine]:
        """Find a known line with the same author and words for each line that has none yet."""
        used, unpaired, found = set(self.pairs.values()), defaultdict(list), {}
        for known in self.known:
            if known not in used:
                unpaired[known.sent.digest, alike(known)].append(known)
        for line in self._unpaired():
            candidates = unpaired[line.sent.digest, alike(line)]
            for known in candidates:
                if _same_author(known, line) and not _are_different_messages(known, line) and fits(known, line):
                    candidates.remove(known)
                    found[line] = known
                    break
        return found

    def covers(self, known: ChatLine) -> bool:
        """Tell whether the file begins before a known line was sent."""
        return bool(self.first and known.minute and self.first < known.minute)

    def _unpaired(self) -> Iterable[ChatLine]:
        return (line for line in self.lines if line not in self.pairs)

    def _in_another_zone(self) -> dict[ChatLine, ChatLine]:
        """Pair the lines whose times differ as two time zones do, where something shows that this is the cause.

        Either the file covers the known time and lacks the line, or its clock reads the same, or lines of
        two different minutes have moved together. Another form is enough, unless some line of it has the
        known time. The same hour of the next day is a habit, and no time zone.
        """
        found = self._pair(_in_any_zone, lambda known, line: abs(_gap(known, line)) <= ZONES)
        minutes = defaultdict(set)
        for line, known in found.items():
            minutes[_gap(known, line)].add(line.minute)

        def has_moved(known: ChatLine, line: ChatLine) -> bool:
            assert known.at and line.at
            same_clock = f"{known.at:%d %H:%M}" == f"{line.at:%d %H:%M}"
            gap = _gap(known, line)
            has_another_clock = are_in_two_forms(known, line) and not self.sure
            has_a_sign = self.covers(known) or len(minutes[gap]) > 1 or has_another_clock
            return same_clock or (has_a_sign and abs(gap) < timedelta(days=1))

        return {line: known for line, known in found.items() if has_moved(known, line)}

    def _fits_without_times(self, known: ChatLine, line: ChatLine) -> bool:
        """Tell whether two lines are one, where either has no time."""
        if known.at and line.at:
            return False
        return self.turn.has(known) or known.is_waiting or (line.at is not None and line.at <= known.taken)
