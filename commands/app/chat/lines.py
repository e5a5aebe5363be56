"""Takes the lines of a chat into the inbox: those that count and are new, and the edits to those that wait."""

from collections import Counter
from datetime import datetime
from hashlib import sha256

from msgspec import Struct, field, structs

from commands.app.chat.accounts import Author, ChatAccounts
from commands.app.chat.inbox import ChatLine, Inbox, ThisTurn, to_the_minute, turn_start
from commands.app.chat.recognising import ZONES, Recognition, are_in_two_forms
from commands.app.requests import ChatImport
from commands.app.session import Session
from commands.files.chat.messages import Chat, ChatMessage
from commands.files.chat.orders import near_misses, order_texts, subject, verb_of
from ledger import limits
from ledger.schema.entries import Sent, now
from ledger.schema.ids import PlayerId
from ledger.words.language import tr
from ledger.words.text import handle_key, key, one_line

_NOBODY = Author(PlayerId(""), "")


class FoundLines(Struct):
    """The found lines are all that the answer to the players has to tell."""

    lines: list[ChatLine] = []  # those that wait, and those whose fate is new
    before: int = 0  # how many an earlier run dealt with
    repeats: list[ChatLine] = []  # those of them that were recognised by their words, without the same time
    strangers: Counter[str] = field(default_factory=Counter)  # how many orders each sent
    too_old: int = 0
    too_many: Counter[PlayerId] = field(default_factory=Counter)
    unread: dict[tuple[PlayerId, tuple[str, ...]], str] = {}  # near misses, by their player and subject


class _Message(Struct):
    """A message that was read has its author and its order lines."""

    source: ChatMessage
    author: Author
    lines: list[ChatLine]


def _digest(text: str) -> str:
    return sha256(key(text).encode()).hexdigest()[:12]


def _is_since(message: ChatMessage, since: datetime) -> bool:
    """Tell whether a message is recent enough. A time with no seconds may be any moment of its minute."""
    return message.at is None or message.at >= (since if message.at.second else to_the_minute(since))


def _is_newer(message: ChatMessage, known: list[ChatLine]) -> bool:
    """Tell whether a message was edited after the known lines of it were read."""
    last_edit = max((line.edited_at for line in known if line.edited_at), default=None)
    return message.edited and not (message.edited_at and last_edit and message.edited_at <= last_edit)


class Intake:
    """An intake reads chats into the inbox, one file after another."""

    def __init__(self, session: Session, inbox: Inbox, work: ChatImport) -> None:
        history = session.history
        self.inbox, self.dates, self.found = inbox, work.dates, FoundLines()
        self.since = work.since or turn_start(history).at
        self.accounts, self.turn, self.now = ChatAccounts(history, session.state), ThisTurn(history), now()
        self.from_entries = inbox.known_from_entries() if work.chats or inbox.unsettled else []
        self.seen: dict[ChatLine, bool] = {}  # the known lines that these chats have, and whether for certain
        self.second_accounts: dict[PlayerId, str] = {}  # the players whose name one has, with that name
        self.alike = Counter(structs.replace(line.sent, nth=1) for line in inbox.lines if self.turn.has(line))

    def take(self, chat: Chat) -> None:
        for each in chat.messages:
            self.accounts.bind(each)
        messages = self._read(chat)
        lines = [line for message in messages for line in message.lines]
        first = min((each.at for each in chat.messages if each.at), default=None)
        known = sorted([*self.inbox.lines, *self.from_entries], key=lambda line: line.fate == "edited")
        recognition = Recognition(lines, known, self.turn, first and to_the_minute(first))
        for message in messages:
            self._take_message(message, recognition)

    def _read(self, chat: Chat) -> list[_Message]:
        """Read the messages that may be new, or may be edits. Count the orders that are left out."""
        found, taken, messages, ids = self.found, Counter[object](), [], set()
        # An older message may still be a waiting one, as edited or in another time zone.
        earliest = min([self.since, *(line.at for line in self.inbox.unsettled if line.at)])
        known = {(line.minute, line.sent.digest) for line in [*self.inbox.lines, *self.from_entries]}
        for message in chat.messages:
            texts, is_recent = order_texts(message.text), _is_since(message, self.since)
            if texts and message.at and not is_recent:
                minute = to_the_minute(message.at)
                found.too_old += sum((minute, _digest(text)) not in known for text in texts)
            if message.at and earliest - message.at > ZONES:
                continue
            missed = near_misses(message.text) if is_recent else []
            identity = message.chat_id, message.id, message.at, message.text
            if not (texts or missed or message.edited) or (message.id and identity in ids):
                continue
            ids.add(identity)
            author = self.accounts.author(message) or _NOBODY
            sender = author.player or message.names, author.is_genuine, is_recent
            room = limits.CHAT_ORDERS - taken[sender]
            taken[sender] += len(texts[:room])
            if author.player and is_recent:
                found.too_many[author.player] += len(texts[room:])
                found.unread |= {(author.player, subject(text)): text for text in missed}
                for text in texts[:room]:
                    found.unread.pop((author.player, subject(text)), None)
            messages.append(_Message(message, author, [self._line(message, author, t) for t in texts[:room]]))
        return messages

    def _line(self, message: ChatMessage, author: Author, text: str) -> ChatLine:
        return ChatLine(
            sent=Sent(author.player, verb_of(text), _digest(text), message.at and to_the_minute(message.at)),
            text=self.accounts.with_names(text, message),
            author=one_line(author.name),
            names=frozenset(handle_key(one_line(name)) for name in message.names),
            account=message.account and f"{message.service} {message.account}",
            message=message.id and f"{message.service} {message.chat_id} {message.id}",
            at=message.at,
            edited=message.edited,
            edited_at=message.edited_at,
            dates=self.dates,
            taken=self.now,
            turn=self.turn.number,
            judged_after=len(self.inbox.log),
        )

    def _take_message(self, message: _Message, recognition: Recognition) -> None:
        """Take in what is new in a message, as an edit if the inbox has an earlier wording of it."""
        source, is_recent = message.source, _is_since(message.source, self.since)
        pairs = {line: recognition.pairs[line] for line in message.lines if line in recognition.pairs}
        fresh = [line for line in message.lines if line not in pairs]
        blank = self._line(source, message.author, "")
        known = recognition.earlier_wording(blank) if source.at and (fresh or source.edited) else []
        missing = [line for line in known if line not in recognition.used]
        has_same_id = bool(source.id) and any(line.message == blank.message for line in known)
        if _is_newer(source, known) and (missing or has_same_id or pairs):
            # An edit may go back to words that the message had before.
            changed = [line for line in message.lines if line not in pairs or pairs[line].fate == "edited"]
            waits = any(line.is_waiting for line in [*missing, *pairs.values()])
            self._take_edit(message, changed, missing, waits)
            recognition.used.update(missing)
        elif is_recent and not has_same_id:  # with its id, it is an older copy, or writes a mention otherwise
            for line in fresh:
                self._take_unedited(line, message, missing, recognition)
        if is_recent:
            for line, old in pairs.items():
                self._note_known(old, line, line in recognition.sure)

    def _take_unedited(
        self, line: ChatLine, message: _Message, missing: list[ChatLine], recognition: Recognition
    ) -> None:
        """Add a line, unless it stands in for a known line of its author and minute that the file lacks."""
        for old in missing:
            if old.sent.verb != line.sent.verb or old in recognition.used:
                continue
            # Either this is how it read before an edit, or each form writes a mention in its own way.
            if old.edited or (are_in_two_forms(old, line) and "@" in old.text + line.text):
                self.seen[old] = False
            elif old.fate == "recorded" and recognition.covers(old):  # some forms don't mark an edit
                self._take_edit(message, [line], [old], waits=False)
            else:
                continue
            recognition.used.add(old)
            return
        self._add(line, message)

    def _take_edit(
        self, message: _Message, fresh: list[ChatLine], missing: list[ChatLine], waits: bool
    ) -> None:
        """Let an edit's lines replace those that wait. Refuse any that would replace a line that is settled."""
        replaced = [line for line in missing if line.fate != "edited"]
        for line in fresh:
            same_verb = (each for each in replaced if each.sent.verb == line.sent.verb)
            old = next(same_verb, None) or next(iter(replaced), None)
            counts = old.is_waiting if old else waits
            if old:
                replaced.remove(old)
            if counts or _is_since(message.source, self.since):
                self._add(line, message)
            if not counts:
                line.end("refused", tr("it was edited after it had been dealt with. Send a new message."))
        for line in missing:
            if line.is_waiting:
                line.end("edited")
                line.edited_at = message.source.edited_at

    def _add(self, line: ChatLine, message: _Message) -> None:
        if not line.player:
            self.found.strangers[" / ".join(dict.fromkeys(message.source.names))] += 1
            return
        self.alike[line.sent] += 1
        line.sent = structs.replace(line.sent, nth=self.alike[line.sent])
        self.inbox.add(line)
        if not message.author.is_genuine:
            line.end("refused", tr("it came from another account with this name. Ask the referee to allow it."))
            self.accounts.note_refusal(message.source, line.player)
            self.second_accounts[line.player] = line.author

    def _note_known(self, known: ChatLine, line: ChatLine, is_sure: bool) -> None:
        """Note that a chat has a known line again, and fill in what wasn't known of it."""
        self.seen[known] = is_sure or self.seen.get(known, False)
        if not known.number:  # only an entry tells of it
            known.text, known.author = line.text, line.author
            self.inbox.number(known)
        elif line.at and not known.at and known not in self.from_entries:
            known.at, known.message = line.at, line.message
            self.inbox.save([known])
