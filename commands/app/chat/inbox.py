"""Keeps each line that a player sent in a chat, with its fate, in the ledger's file."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct, structs

from ledger.schema.core.events import HandleChanged, Joined, Renamed, Undone
from ledger.schema.entries import Sent, Step
from ledger.schema.ids import PlayerId
from ledger.storage.history import History
from ledger.storage.log import Log
from ledger.words.dates import DateOrder
from ledger.words.text import handle_key

# "agrees": with a result that the ledger has. "undone": it agrees with one that was taken back.
# "edited": an edit took it out of its message while it waited.
# "idle": a secret `!hold` with no army left for it.
LineFate = Literal["waiting", "recorded", "refused", "agrees", "undone", "edited", "idle"]

Row = TypeVar("Row")

_ENDS = ("end-turn", "end-season")


def to_the_minute(at: datetime) -> datetime:
    return at.astimezone(UTC).replace(second=0, microsecond=0)


class ChatLine(Struct, eq=False, omit_defaults=True, kw_only=True):
    """A chat line is one order that a player sent. Once its fate is anything but waiting, it never changes."""

    number: int = 0  # in the inbox
    sent: Sent  # what an entry keeps of it
    text: str = ""
    author: str = ""  # as the chat shows them
    names: frozenset[str] = frozenset()  # the `handle_key` of each name that the author had
    account: str = ""
    message: str = ""  # the ids of its service, chat and message
    at: datetime | None = None
    edited: bool = False
    edited_at: datetime | None = None
    dates: DateOrder | None = None  # how to read a date in it

    taken: datetime  # when the inbox took it in
    turn: int  # how many turns had ended by then
    judged_after: int = 0  # the last entry that it is known to have met

    fate: LineFate = "waiting"
    entry: int | None = None
    answers: int | None = None  # the number of the report that a waiting `!confirm` is for
    why: str = ""  # stored only for a refusal, which `--for-player` may ask about later

    @property
    def player(self) -> PlayerId:
        return PlayerId(self.sent.player)

    @property
    def minute(self) -> datetime | None:
        return self.at and to_the_minute(self.at)

    @property
    def is_waiting(self) -> bool:
        return self.fate == "waiting"

    def end(self, fate: LineFate, why: str = "", entry: int | None = None) -> None:
        """Set what became of this line."""
        self.fate, self.why, self.entry = fate, why, entry


def stored(log: Log, prefix: str, kind: type[Row]) -> Iterator[Row]:
    """Yield the inbox's rows of one kind. A damaged one is left out: the entries still say what is done."""
    for name, body in log.inbox.items():
        if name.startswith(prefix):
            with suppress(ValueError):
                yield msgspec.json.decode(body, type=kind)


def carry_over(old: Log, new: Log) -> None:
    """Give an exported history the inbox of the ledger that it replaces, less what its entries lack."""
    new.inbox = old.inbox.copy()
    for line in stored(old, "line ", ChatLine):
        is_beyond = max(line.judged_after, line.entry or 0) > len(new)
        if is_beyond or (line.fate == "recorded" and line.entry and not new.entry(line.entry).sent):
            new.inbox.pop(f"line {line.number}", None)


def _standing_ends(history: History) -> list[int]:
    ends = (history.timeline[at] for at in history.places_of(*_ENDS))
    return [end for end in ends if not history.step(end).struck]


def turn_start(history: History, turns_ago: int = 0) -> Step:
    """Find the entry that began this turn, or an earlier turn."""
    starts = islice(reversed(_standing_ends(history)), turns_ago, None)
    return history.step(next(starts, history.timeline[0]))


class ThisTurn:
    """The present turn includes any earlier try at it that was undone along with the end before it."""

    def __init__(self, history: History) -> None:
        standing = set(_standing_ends(history))
        ends = {history.timeline[at] for at in history.places_of(*_ENDS)}
        undone_by = {
            event.target: number
            for number, entry in history.edits.items()
            for event in entry.events
            if isinstance(event, Undone) and event.target in ends and event.target in history.undone
        }
        self.number = to_come = len(standing)  # counted from 0, through all seasons
        self.entries: set[int] = set()
        undoings: list[int] = []  # of the ends passed so far
        for number in history.timeline:
            if to_come == sum(number < undoing for undoing in undoings):
                self.entries.add(number)
            if number in standing:
                to_come -= 1
            if number in undone_by:
                undoings.append(undone_by[number])

    def has(self, line: ChatLine) -> bool:
        return line.turn == self.number or line.entry in self.entries


class Inbox:
    """The inbox holds the stored lines, and those of which only an entry tells."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.lines = sorted(stored(log, "line ", ChatLine), key=lambda line: line.number)
        self.last_number = self.lines[-1].number if self.lines else 0
        self.unsettled = [line for line in self.lines if line.is_waiting]  # those that this run may change

    def add(self, line: ChatLine) -> None:
        self.number(line)
        self.lines.append(line)
        self.unsettled.append(line)

    def number(self, line: ChatLine) -> None:
        """Give a line the next place in the order of arrival."""
        line.number = self.last_number = self.last_number + 1

    def save(self, lines: list[ChatLine]) -> None:
        """Hand lines to the log, which stores those that have changed along with its new entries."""
        for line in lines:
            row = structs.replace(
                line, why=str(line.why) if line.fate == "refused" else "", names=sorted(line.names)
            )
            self.log.inbox[f"line {line.number}"] = msgspec.json.encode(row)

    def known_from_entries(self) -> list[ChatLine]:
        """List the recorded lines that the inbox lacks. They came from an old release, an export or a merge.

        An entry keeps neither the words nor the author's name, so any name that its player had by then fits.
        """
        known = {(line.sent, line.entry) for line in self.lines}
        names: dict[str, set[str]] = defaultdict(set)
        lines: list[ChatLine] = []
        previous: tuple[Sent, ...] = ()
        for entry in self.log:
            for event in entry.events:
                if isinstance(event, Joined | Renamed):
                    names[event.player].add(handle_key(event.name))
                elif isinstance(event, HandleChanged) and event.handle:
                    names[event.player].add(handle_key(event.handle))
            lines += [
                ChatLine(
                    sent=sent,
                    names=frozenset(names[sent.player]),
                    at=sent.at,
                    taken=entry.at,
                    turn=-1,
                    fate="recorded",
                    entry=entry.number,
                )
                for sent in entry.sent
                if (sent, entry.number) not in known and sent not in previous  # one line may make several
            ]
            previous = entry.sent
        return self._settle_waiting(lines)

    def _settle_waiting(self, recorded: list[ChatLine]) -> list[ChatLine]:
        """End the waiting lines that these are the record of, and return the others."""
        waiting = {line.sent: line for line in self.unsettled}
        others = []
        for line in recorded:
            same = waiting.get(line.sent)
            if same and same.is_waiting and line.entry and line.entry > same.judged_after:
                same.end("recorded", entry=line.entry)
            else:
                others.append(line)
        return others
