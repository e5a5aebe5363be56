"""Records the orders in a chat, and writes the answer to the players."""

from commands.app.chat.agreements import ResultMatcher, pending_orders
from commands.app.chat.grammar import Intent, read_line
from commands.app.chat.lines import ChatLine, authors, find_lines, mark_recorded, turn_start
from commands.app.chat.playing import OrderQueue, refusal_words
from commands.app.chat.reply import reply
from commands.app.requests import ChatImport, Request
from commands.app.session import Session
from commands.rules.engine.game import Sender
from ledger.errors import BadInput, LedgerError
from ledger.words.language import phrase, term, tr
from ledger.words.text import counted

_PASSED_OVER = phrase("Passed over: {orders} sent before {then}.")
_BEFORE_THE_TURN = phrase(
    "Passed over: {orders} sent before {then}, when this turn began. --since takes them in."
)


def import_chat(session: Session, request: Request, work: ChatImport) -> None:
    if request.force:
        raise BadInput(
            "A ruling is for one order, and never for a chat.", "Type that order yourself, with --force."
        )
    history, state = session.history, session.state
    start = turn_start(history)
    since = work.since or start.at
    found = find_lines(work.chat, state, since)
    mark_recorded(found.lines, history, work.chat, since)

    handles, intents = authors(state), list[tuple[ChatLine, Intent]]()
    for line in (line for line in found.lines if line.fate != "refused"):
        try:
            sender = Sender(state, line.player, handles, work.dates)
            intents.append((line, read_line(sender, line.sent.verb, line.text)))
        except LedgerError as error:
            if not line.was_recorded:
                line.end("refused", refusal_words(error))

    place = history.timeline.index(start.number)
    earlier = [step for step in history.steps(0, place) if step.at >= since] if since < start.at else []
    # On the map a report can only settle a battle that is owed, so the last turn's don't matter.
    before = place if state.rules.has_armies else history.timeline.index(turn_start(history, 1).number)
    last_turn = [step for step in history.steps(before, place) if not step.struck and step not in earlier]
    results = ResultMatcher(state, [*earlier, *history.steps(place)], last_turn)
    tasks = pending_orders(state, intents, results, work.trust_results)
    OrderQueue(session, Request(request.order, request.note, request.date), tasks).run()

    session.reply += reply(found, session)
    messages = counted(len(work.chat.messages), "message")
    session.remarks.append(tr("Read as {form}: {messages}.", form=term(work.chat.form), messages=messages))
    if found.too_old:
        passed = _PASSED_OVER if work.since else _BEFORE_THE_TURN
        then = f"{since.astimezone():%Y-%m-%d %H:%M}"
        session.remarks.append(tr(passed, orders=counted(found.too_old, "order"), then=then))
    if found.strangers:
        session.remarks.append(tr('If a player has another name in the chat: campaign handle PLAYER "NAME"'))
