"""Plays a chat's orders in the order of the rules. Each is recorded, waits, or is refused."""

from collections import defaultdict

from msgspec import structs

from commands.app.chat.agreements import REPLACED, PendingOrder
from commands.app.chat.inbox import ChatLine
from commands.app.requests import Request
from commands.app.session import Session
from commands.files.chat.orders import PIECE_VERBS, subject, verb_of
from commands.rules import referee
from commands.rules.engine.dice_sources import NoDice
from commands.rules.engine.game import PhaseOfGoes
from commands.rules.games import CHAT_ORDERS, secret_verbs
from commands.rules.house.actions import sets_a_pace
from ledger.errors import BadInput, LedgerError, Refused, Tip, Unusable
from ledger.schema.house.orders import Do
from ledger.schema.ids import PlayerId
from ledger.words.language import keyword, phrase, tr
from ledger.words.text import key, nearest
from projections.state.campaign import State


class _Waits(Exception):
    pass


def refusal_words(error: LedgerError) -> str:
    """Word a refusal for a player. A hint is added only if it is meant for players."""
    return f"{error.message} {error.hint}" if isinstance(error.hint, Tip) else str(error.message)


def _piece(state: State, task: PendingOrder) -> str | None:
    """Find the piece that an order is for: its number, or its name if the player has none so called yet."""
    form = task.form
    if not (form.piece and form.roster and (typed := form.piece(task.order))):
        return None
    roster = form.roster(state, task.line.player)
    return next((str(number) for number, name in roster.items() if key(name) == key(typed)), key(typed))


def _was_written_before(task: PendingOrder, other: PendingOrder) -> bool:
    """Tell whether an order's message is the older of the two, whenever it was edited."""
    first, second = task.line.at, other.line.at
    return bool(first and second and first < second)


def _respelt(line: ChatLine) -> str:
    """Return a line's text, with its verb put right if that is a slip for an order to a piece."""
    meant = line.sent.verb not in CHAT_ORDERS and nearest(line.sent.verb, map(keyword, PIECE_VERBS), 0.7)
    return f"{meant} {line.text.partition(' ')[2]}" if meant else line.text


def _names_piece(text: str, number: int, name: str) -> bool:
    """Tell whether a line is about a piece, even if the rest of the line can't be read."""
    return subject(text) == ("piece", str(number)) or (
        bool(name) and f" {key(name)}" in key(text).replace('"', "")
    )


class OrderQueue:
    """The queue tries each order: phase by phase and go by go, and then the rest as they were sent."""

    def __init__(
        self,
        session: Session,
        request: Request,
        tasks: list[PendingOrder],
        lines: list[ChatLine],
        refused: list[ChatLine],
    ) -> None:
        """Sort the tasks by their `lines`, which are as sent. `refused` has this turn's other refused lines."""
        self.session, self.request, self.lines = session, request, [*refused, *lines]
        self.places = {line: at for at, line in enumerate(lines)}
        self.by_phase: dict[PhaseOfGoes, list[PendingOrder]] = defaultdict(list)
        self.as_sent: list[PendingOrder] = []  # those whose phase has no goes, and that are yet to be settled
        self.second_try: list[PendingOrder] = []  # actions that may follow from their player's earlier orders
        self.tried: set[PendingOrder] = set()
        self.secret = secret_verbs(session.state)
        for task in sorted(tasks, key=self._place):
            if phase := referee.phase_of_goes(self.state, task.order):
                self.by_phase[phase].append(task)
            elif task.line.is_waiting:
                self.as_sent.append(task)

    def _place(self, task: PendingOrder) -> int:
        """Find where an order stands in the chat. One that takes both sides stands where the second does."""
        return self.places[task.lines[-1]]

    @property
    def state(self) -> State:
        return self.session.state

    def _is_secret(self, task: PendingOrder) -> bool:
        return bool(task.form.piece) and task.line.sent.verb in self.secret

    def run(self) -> None:
        for phase in sorted(self.by_phase, key=lambda each: each.number):
            tasks = self.by_phase[phase]
            if self._is_secret(tasks[0]):
                self._drop_overtaken(tasks)
            else:
                self._drop_replaced(tasks)
            self._play_phase(phase, [task for task in tasks if task.line.is_waiting])
        self._play_unphased_until(len(self.places))

    def _drop_replaced(self, tasks: list[PendingOrder]) -> None:
        """Refuse each order that a later one for the same army replaces, even if that is refused or undone.

        Move the later one ahead of a waiting hold, which was not meant for that army.
        """
        latest: dict[tuple[PlayerId, str], PendingOrder] = {}
        first_hold: dict[PlayerId, PendingOrder] = {}
        for task in list(tasks):
            piece = _piece(self.state, task)
            if task.form.piece and not piece:
                first_hold.setdefault(task.line.player, task)
            if piece:
                army = task.line.player, piece
                if army in latest and latest[army].line.is_waiting:
                    latest[army].line.end("refused", tr(REPLACED))
                hold = first_hold.get(task.line.player)
                if hold and (piece in map(str, self._pieces_refused(hold)) or _was_written_before(task, hold)):
                    tasks.remove(task)
                    tasks.insert(tasks.index(hold), task)
                latest[army] = task

    def _drop_overtaken(self, tasks: list[PendingOrder]) -> None:
        """Refuse each secret order that comes in after a later one for its army was recorded.

        The others are all played as they were sent, since the rules let each replace the one before it.
        """
        ordered = set()
        for task in reversed(tasks):
            army = task.line.player, _piece(self.state, task)
            if not task.line.is_waiting:
                ordered.add(army)
            elif army[1] and army in ordered:
                task.line.end("refused", tr(REPLACED))

    def _play_phase(self, phase: PhaseOfGoes, left: list[PendingOrder]) -> None:
        """Play a phase's orders by whose go it is, until all that are left have to wait."""
        stalled: set[PendingOrder] = set()
        while ready := [task for task in left if task not in stalled]:
            players = [*phase.goes(self.state), *self.state.players.sheets]  # those with no go come last
            task = min(ready, key=lambda each: players.index(each.line.player))
            actions = [each for each in self.as_sent if self._goes_before(each, task)]
            if untried := [each for each in actions if each not in self.tried]:
                self._play_unphased_until(self._place(untried[-1]))
                continue
            earlier = (each for each in left[: left.index(task)] if each.line.player == task.line.player)
            before = [each for each in earlier if each in stalled]
            entries = len(self.session.history.log)
            paces = [each for each in actions if self._sets_pace(each, task)]
            if paces or (before and self._must_follow(task)):
                task.line.end("waiting", [*paces, *before][0].line.why)
            elif self._is_secret(task) and self._unordered(task) is not None:
                self._record_for_the_rest(task, [])
            elif left_out := self._pieces_left_out(task):
                self._record_for_the_rest(task, left_out)
            else:
                self._try_to_record(task)
            if task.line.is_waiting:
                stalled.add(task)
            else:
                left.remove(task)
            if len(self.session.history.log) > entries:
                stalled.clear()

    def _must_follow(self, task: PendingOrder) -> bool:
        """Tell whether an order must wait behind an earlier one of its player's that waits.

        One for all pieces would take that one's place, and a secret one may need it to bring an army home (E8).
        """
        return not _piece(self.state, task) or (self._is_secret(task) and not self._would_pass(task))

    def _unordered(self, task: PendingOrder) -> list[int] | None:
        """List the pieces that an order for all is for. Return None for any other order, or an untimely one."""
        unordered = task.form.unordered
        return unordered(self.state, task.line.player) if unordered and not _piece(self.state, task) else None

    def _goes_before(self, action: PendingOrder, task: PendingOrder) -> bool:
        """Tell whether this is an action that its player means to come before that order."""
        is_own = isinstance(action.order, Do) and action.line.player == task.line.player
        return is_own and (self._place(action) < self._place(task) or self._sets_pace(action, task))

    def _sets_pace(self, action: PendingOrder, task: PendingOrder) -> bool:
        """Tell whether an action changes how far pieces go, and the order is for a piece."""
        order = action.order
        return bool(task.form.piece) and isinstance(order, Do) and sets_a_pace(self.state, order.action)

    def _pieces_left_out(self, task: PendingOrder) -> list[int]:
        """List the pieces that an order for all must leave out, as their own order is yet to be put right."""
        refused = self._pieces_refused(task)
        return [number for number in refused if self._would_pass(self._for_piece(task, number))]

    def _pieces_refused(self, task: PendingOrder) -> list[int]:
        """List the pieces whose own order was refused, if this order is for all of its player's pieces."""
        form, player = task.form, task.line.player
        if not (form.piece and form.roster) or form.piece(task.order):
            return []
        texts = (_respelt(line) for line in self.lines if (line.player, line.fate) == (player, "refused"))
        refused = [text for text in texts if verb_of(text) in {*PIECE_VERBS} - {*form.verbs}]
        return [
            number
            for number, name in form.roster(self.state, player).items()
            if any(_names_piece(text, number, name) for text in refused)
        ]

    def _for_piece(self, task: PendingOrder, number: int) -> PendingOrder:
        make = task.form.make or task.form.order
        return PendingOrder(make(self.state.name(task.line.player), str(number)), task.lines)

    def _would_pass(self, task: PendingOrder) -> bool:
        try:
            self._check(task)
        except (_Waits, Refused, BadInput):
            return False
        return True

    def _record_for_the_rest(self, task: PendingOrder, left_out: list[int]) -> None:
        """Record an order for all pieces as one for each, so that those left out can be ordered again.

        A secret one is always recorded so, to look like any other orders. Where each piece takes a go or
        needs a roll, the line waits until the last has had its own.
        """
        line, first = task.line, len(self.session.history.log) + 1
        refused, lacks = self._pieces_refused(task), ""
        for number in self._unordered(task) or ():
            if number in refused:
                continue
            try:
                self._check(self._for_piece(task, number))
            except _Waits as waits:
                lacks = f"{waits}."
            except (Refused, BadInput):  # it has had its order
                continue
            else:
                self._try_to_record(self._for_piece(task, number))
        if lacks:
            line.end("waiting", lacks)
        elif line.is_waiting and not left_out:
            line.end("idle")
        elif line.is_waiting:
            again = phrase("the move of army {army} was refused. Send it another, or hold it by its number.")
            line.end("refused", tr(again, army=left_out[0]))
        else:
            line.entry = first

    def _play_unphased_until(self, index: int) -> None:
        """Play the orders that need no go, up to this position in the chat."""
        for task in [each for each in self.as_sent if self._place(each) <= index]:
            self._try_to_record(task)
            if not task.line.is_waiting:
                self.as_sent.remove(task)
            if task.line.fate == "refused":
                self._pass_confirmation_on(task)
            if task.line.fate == "refused" and isinstance(task.order, Do):
                self.second_try.append(task)

    def _pass_confirmation_on(self, refused: PendingOrder) -> None:
        """Hand a refused report's `!confirm` to the next report, so that a false report can't use it up."""
        for task in self.as_sent:
            if task.lacks and task.line in refused.next_oldest:
                task.lines, task.lacks = [*task.lines, refused.lines.pop()], ""
                task.lines[1].answers = task.line.number
                self._try_to_record(task)
                if not task.line.is_waiting:
                    self.as_sent.remove(task)
                return

    def _try_to_record(self, task: PendingOrder) -> None:
        """Record an order if it can be, and set the fate of its lines."""
        self.tried.add(task)
        try:
            self._check(task)
            self.session.has_rolled = False  # every roll so far is kept, so a refusal may speak of it
            sent = tuple(structs.replace(line.sent, player=self.state.name(line.player)) for line in task.lines)
            entry = self.session.submit(structs.replace(self.request, order=task.order, sent=sent)).entry
        except _Waits as waits:
            task.end("waiting", f"{waits}.")
        except Unusable:
            raise
        except LedgerError as error:
            task.end("refused", refusal_words(error))
        else:
            task.end("recorded", entry=entry.number)
            self._retry_actions_after(task)

    def _retry_actions_after(self, done: PendingOrder) -> None:
        """Try again each refused action that its player sent after the order just recorded."""
        for task in list(self.second_try):
            own = (line for line in done.lines if line.player == task.line.player)
            follows = any(self.places[line] < self._place(task) for line in own)
            if follows and task in self.second_try:
                self.second_try.remove(task)
                self._try_to_record(task)
                if task.line.fate == "refused":
                    self.second_try.append(task)

    def _check(self, task: PendingOrder) -> None:
        """Raise `_Waits` if the order has to wait, or a refusal if it breaks a rule."""
        state, playing = self.state, not self.state.calendar.ending
        try:
            order = referee.resolve(state, task.order)
        except Refused:
            roster = task.form.roster
            unplaced = playing and roster and not roster(state, task.line.player)
            if unplaced and (early := referee.comes_early(state, task.order)):
                raise _Waits(early) from None
            raise
        if playing and (early := referee.comes_early(state, order)):
            raise _Waits(early)
        unrolled = referee.lacks_a_roll(state, order) if playing else None
        if unrolled and self._is_secret(task):
            raise _Waits(unrolled)
        judgement = referee.judge(state, len(self.session.history.log) + 1, order, dice := NoDice())
        needs_roll, breaches = dice.reached, judgement.breaches
        goes = [each for each in breaches if each.kind != "rule" and not each.too_late]
        broken = [each for each in breaches if each not in goes and not (unrolled and each.shows_roll)]
        # An order is judged when its go comes, since the orders before it may change what is allowed.
        if goes and not any(each.too_late for each in broken):
            raise _Waits(goes[0].message)
        if broken:
            raise Refused(broken[0].cited(), broken[0].hint)
        if judgement.fault and not needs_roll:
            raise judgement.fault
        if lacks := task.lacks or unrolled:
            raise _Waits(lacks)
        if needs_roll and state.rules.dice.real_only:
            raise _Waits(tr("it needs a roll of the referee's dice"))
