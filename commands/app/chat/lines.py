"""Finds the lines of a chat that count, whose they are, and which of them were recorded before."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from itertools import islice
from typing import Literal

from msgspec import Struct, structs

from commands.files.chat.messages import Chat, ChatMessage
from commands.files.chat.orders import near_misses, order_texts, subject, verb_of
from commands.rules.engine.game import ChatOrder
from commands.rules.games import CHAT_ORDERS
from ledger import limits
from ledger.schema.core.events import Undone
from ledger.schema.entries import Sent, Step
from ledger.schema.ids import PlayerId
from ledger.storage.history import History
from ledger.words.language import tr
from ledger.words.text import handle_key, key
from projections.state.campaign import State

# "done": by an earlier import. "agrees": with a result that the ledger has.
LineFate = Literal["new", "recorded", "waiting", "refused", "done", "undone", "agrees"]

_ENDS = ("end-turn", "end-season")
_ZONES = timedelta(hours=26)  # how far apart two clocks can be


class ChatLine(Struct, eq=False):
    index: int  # in the order of sending
    player: PlayerId
    author: str
    text: str
    sent: Sent
    fate: LineFate = "new"
    why: str = ""
    entry: int | None = None

    def end(self, fate: LineFate, why: str = "", entry: int | None = None) -> None:
        """Set what became of this line."""
        self.fate, self.why, self.entry = fate, why, entry

    @property
    def was_recorded(self) -> bool:
        return self.fate in ("done", "undone")


class FoundLines(Struct):
    lines: list[ChatLine]
    strangers: Counter[str]  # how many orders each sent
    too_old: int
    too_many: Counter[PlayerId]
    unread: dict[tuple[PlayerId, tuple[str, ...]], tuple[str, str]] = {}  # near misses: the author and the text


def authors(state: State) -> dict[str, PlayerId]:
    """Map each name in the chat to its player. A handle comes before another player's name."""
    sheets = state.players.sheets.values()
    named = {handle_key(each.name): each.id for each in sheets if not each.handle}
    return named | {handle_key(each.handle): each.id for each in sheets if each.handle}


def turn_start(history: History, turns_ago: int = 0) -> Step:
    """Find the entry that began this turn, or an earlier turn."""
    ends = (history.step(history.timeline[at]) for at in reversed(history.places_of(*_ENDS)))
    starts = islice((step for step in ends if not step.struck), turns_ago, None)
    return next(starts, None) or history.step(history.timeline[0])


def _entries_of_this_turn(history: History) -> Iterator[int]:
    """Yield this turn's entries, with those of any try at it that was undone along with the end before it."""
    ends = {history.timeline[at] for at in history.places_of(*_ENDS)}
    standing = {end for end in ends if not history.step(end).struck}
    undone_by = {
        event.target: number
        for number, entry in history.edits.items()
        for event in entry.events
        if isinstance(event, Undone) and event.target in ends and event.target in history.undone
    }
    to_come = len(standing)
    undoings: list[int] = []  # of the ends passed so far
    for number in history.timeline:
        if to_come == sum(number < undoing for undoing in undoings):
            yield number
        to_come -= number in standing
        undoings += [undone_by[number]] if number in undone_by else []


def _minute(at: datetime) -> datetime:
    return at.astimezone(UTC).replace(second=0, microsecond=0)


def _is_since(message: ChatMessage, since: datetime) -> bool:
    """Tell whether a message is recent enough. A time with no seconds may be any moment of its minute."""
    return message.at is None or message.at >= (since if message.at.second else _minute(since))


def find_lines(chat: Chat, state: State, since: datetime) -> FoundLines:
    """Collect the players' order lines since a time, and count those that are left out."""
    found, known = FoundLines([], Counter(), 0, Counter()), authors(state)
    alike: Counter[Sent] = Counter()
    taken: Counter[PlayerId] = Counter()
    for message in chat.messages:
        texts = order_texts(message.text)
        if not _is_since(message, since):
            found.too_old += len(texts)
            continue
        if not (missed := near_misses(message.text)) and not texts:
            continue
        author = next((name for name in message.names if handle_key(name) in known), None)
        if author is None:
            found.strangers.update([" / ".join(dict.fromkeys(message.names))] * len(texts))
            continue
        player = known[handle_key(author)]
        room = limits.CHAT_ORDERS - taken[player]
        taken[player] += len(texts[:room])
        found.too_many[player] += len(texts[room:])
        found.unread |= {(player, subject(text)): (author, text) for text in missed}
        for text in texts[:room]:
            found.unread.pop((player, subject(text)), None)
            digest = sha256(key(text).encode()).hexdigest()[:12]
            sent = Sent(player, verb_of(text), digest, message.at and _minute(message.at))
            alike[sent] += 1
            found.lines.append(
                ChatLine(len(found.lines), player, author, text, structs.replace(sent, nth=alike[sent]))
            )
    return found


class _RecordedLine(Struct, eq=False):
    sent: Sent
    entry: int
    this_turn: bool


def _repeatable_kind(verb: str) -> ChatOrder | None:
    form = CHAT_ORDERS.get(verb)
    return form if form and form.repeatable else None


def mark_recorded(lines: list[ChatLine], history: History, chat: Chat, since: datetime) -> None:
    """Mark the lines that an earlier import recorded. Undone entries count too, so none is brought back."""
    recent = set(_entries_of_this_turn(history))
    records = [
        _RecordedLine(sent, entry.number, entry.number in recent)
        for entry in history.log
        for sent in entry.sent
    ]

    def pair(
        alike: Callable[[Sent], Hashable], fits: Callable[[_RecordedLine, ChatLine], object]
    ) -> Iterator[tuple[ChatLine, _RecordedLine]]:
        """Yield each new line with a recorded one that matches it, using each recorded line once."""
        unpaired = defaultdict(list)
        for record in records:
            unpaired[alike(record.sent)].append(record)
        for line in (line for line in lines if line.fate == "new"):
            if found := next((each for each in unpaired[alike(line.sent)] if fits(each, line)), None):
                unpaired[alike(line.sent)].remove(found)
                records.remove(found)
                yield line, found

    def same_line(record: _RecordedLine, line: ChatLine) -> bool:
        return record.sent.at == line.sent.at if record.sent.at and line.sent.at else record.this_turn

    first = min((message.at for message in chat.messages if message.at), default=None)

    def other_clock(record: _RecordedLine, line: ChatLine) -> bool:
        """Tell whether this is a recorded line in another time zone: the file covers its time but lacks it."""
        if not (first and record.sent.at and line.sent.at and record.sent.at >= _minute(since)):
            return False
        gap = line.sent.at - record.sent.at
        return abs(gap) <= _ZONES and not gap % timedelta(minutes=15) and _minute(first) < record.sent.at

    def is_repeatable(record: _RecordedLine, line: ChatLine) -> bool:
        return bool(line.sent.at and _repeatable_kind(line.sent.verb))

    for alike, fits in (
        (lambda sent: (sent.player, sent.digest, sent.nth), same_line),
        (lambda sent: (sent.player, sent.digest), same_line),
        (lambda sent: (sent.player, sent.digest), other_clock),
    ):
        for line, record in pair(alike, fits):
            line.end("undone" if history.step(record.entry).struck else "done", entry=record.entry)
    # An edit leaves new words under the old time.
    for line, record in pair(lambda sent: (sent.player, _repeatable_kind(sent.verb), sent.at), is_repeatable):
        line.end(
            "refused",
            tr("it was edited after entry {entry} recorded it. Send a new message.", entry=record.entry),
        )
