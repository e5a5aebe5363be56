"""Records the orders in a chat, and writes the answer to the players."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec import structs

from commands.app.chat.agreements import ResultMatcher, pending_orders
from commands.app.chat.grammar import Intent, read_line
from commands.app.chat.inbox import ChatLine, Inbox, ThisTurn
from commands.app.chat.lines import FoundLines, Intake
from commands.app.chat.playing import OrderQueue, refusal_words
from commands.app.chat.reply import answer, as_lines, reasons_for
from commands.app.chat.secrecy import is_secret
from commands.app.requests import ChatImport, Request
from commands.app.session import Session
from commands.rules.core.chat_orders import CONFIRMATION, RESULT
from commands.rules.core.naming import find_player
from commands.rules.engine.game import Sender
from commands.rules.games import secret_verbs
from ledger.errors import BadInput, LedgerError
from ledger.words.language import phrase, term, tr
from ledger.words.text import counted
from projections.views.core.lines import shell_word
from projections.views.house.in_words.explaining import for_players

_READ, _READ_IN_SECRET = phrase("Read as {form}: {messages}."), phrase("Read as {form}.")
_PASSED_OVER = phrase("Passed over: {orders} sent before {then}.")
_BEFORE_THE_TURN = phrase(
    "Passed over: {orders} sent before {then}, when this turn began. --since takes them in."
)
_SECOND_ACCOUNT = phrase("A second account has the name of {player}. If it is theirs: {command}")


def _as_sent(lines: list[ChatLine]) -> list[ChatLine]:
    """Sort lines by the time of their sending or edit. One with no time follows all that came before it.

    Some forms have no seconds, so these count only in a minute in which every line has them.
    """
    latest, times = datetime.min.replace(tzinfo=UTC), {}
    for line in sorted(lines, key=lambda line: line.number):
        times[line] = (line.edited_at or line.at or latest).replace(microsecond=0)
        latest = max(latest, times[line])
    rough = {at for at in times.values() if not at.second}
    return sorted(times, key=lambda line: at if (at := times[line].replace(second=0)) in rough else times[line])


class ChatRun:
    """A run takes its chats into the inbox once, and then plays the waiting lines as often as it is asked."""

    def __init__(self, session: Session, request: Request, work: ChatImport) -> None:
        if request.force:
            raise BadInput(
                "A ruling is for one order, and never for a chat.", "Type that order yourself, with --force."
            )
        self.session, self.work = session, work
        self.request = Request(request.order, request.note, request.date)
        self.for_player = None if work.for_player is None else find_player(session.state, work.for_player, None)
        self.inbox = Inbox(session.history.log)
        self.intake = Intake(session, self.inbox, work)
        for chat in work.chats:
            self.intake.take(chat)
        self.inbox.save(self.inbox.unsettled)
        session.remarks += self._remarks()

    def _remarks(self) -> list[str]:
        found, said = self.intake.found, []
        for chat in self.work.chats:
            messages = counted(len(chat.messages), "message")
            # Their number could tell one bare `!hold` from several moves.
            read = _READ_IN_SECRET if secret_verbs(self.session.state) else _READ
            said.append(tr(read, form=term(chat.form), messages=messages))
        said = list(dict.fromkeys(said)) if secret_verbs(self.session.state) else said
        if found.too_old:
            passed = _PASSED_OVER if self.work.since else _BEFORE_THE_TURN
            then = f"{self.intake.since.astimezone():%Y-%m-%d %H:%M}"
            said.append(tr(passed, orders=counted(found.too_old, "order"), then=then))
        if found.strangers:
            said.append(tr('If a player has another name in the chat: campaign handle PLAYER "NAME"'))
        for player, handle in self.intake.second_accounts.items():
            name = self.session.state.name(player)
            command = f"campaign handle {shell_word(name)} {shell_word(handle)}"
            said.append(tr(_SECOND_ACCOUNT, player=name, command=command))
        return said

    @for_players()
    def play(self) -> None:
        """Try every waiting line."""
        history, state = self.session.history, self.session.state
        turn, entries = ThisTurn(history), len(history.log)
        # A line of a turn whose start was undone sleeps until that turn comes again.
        waiting = [line for line in self.inbox.unsettled if line.is_waiting and line.turn <= turn.number]
        if not waiting:
            return
        for line in waiting:
            if line.turn < turn.number and line.sent.verb not in (*RESULT.verbs, *CONFIRMATION.verbs):
                line.end("refused", tr("its turn has ended."))
        known = [*self.inbox.lines, *(line for line in self.intake.from_entries if line.text)]
        # A recorded line is read again, since it replaces any that was sent before it and came in later.
        recorded = [line for line in known if line.fate == "recorded" and turn.has(line)]
        intents = self._read(_as_sent([*recorded, *(line for line in waiting if line.is_waiting)]))
        results = ResultMatcher(history, state, self.work.since, known, turn.number)
        tasks = pending_orders(state, intents, results, self.work.trust_results)
        refused = [line for line in known if line.fate == "refused" and line.turn == turn.number]
        refused = [line for line in refused if self.intake.accounts.is_from_its_player(line)]
        OrderQueue(self.session, self.request, tasks, list(intents), refused).run()
        if len(history.log) > entries:
            for line in waiting:
                line.judged_after = len(history.log)
        self.inbox.save(waiting)

    def _read(self, lines: list[ChatLine]) -> dict[ChatLine, Intent]:
        """Find what each line asks for, and refuse a waiting one that can't be read."""
        state, intents = self.session.state, {}
        for line in lines:
            try:
                if line.player not in state.players.sheets:
                    raise BadInput(tr("its player is no longer in the campaign."))
                sender = Sender(state, line.player, self.intake.accounts.names, line.dates)
                intents[line] = read_line(sender, line.sent.verb, line.text)
            except LedgerError as error:
                if line.is_waiting:
                    line.end("refused", refusal_words(error))
        return intents

    def news(self) -> FoundLines:
        """Return what the answer has to tell: the lines that wait, and those whose fate is new in this run."""
        players, unsettled = self.session.state.players.sheets, set(self.inbox.unsettled)
        told = [line for line in unsettled if line.player in players and line.fate not in ("edited", "idle")]
        before = {line: sure for line, sure in self.intake.seen.items() if line not in unsettled}
        return structs.replace(
            self.intake.found,
            lines=_as_sent([line for line in told if line.why or not line.is_waiting]),
            before=self._count(before),
            repeats=[line for line, sure in before.items() if not sure and line.player in players],
        )

    def private_answer(self, found: FoundLines) -> list[str]:
        """Write what is for the player of `--for-player` alone, if there is one."""
        if not self.for_player:
            return []
        own = [line for line in self.inbox.lines if self.intake.accounts.is_from_its_player(line)]
        return ["", *as_lines(reasons_for(self.for_player, own, found, self.session))]

    def _count(self, lines: Iterable[ChatLine]) -> int:
        """Count lines, but a secret one by its entries, so that a bare `!hold` is like moves."""
        entries = Counter(entry.sent for entry in self.session.history.log)
        return sum(
            entries[line.sent,] if line.fate != "refused" and is_secret(self.session.state, line) else 1
            for line in lines
        )


def import_chat(session: Session, request: Request, work: ChatImport) -> None:
    run = ChatRun(session, request, work)
    run.play()
    found = run.news()
    session.reply += as_lines(answer(found, session)) + run.private_answer(found)
