"""Plays a chat's orders in the order of the rules. Each is recorded, waits, or is refused."""

from collections import defaultdict

from msgspec import structs

from commands.app.chat.agreements import REPLACED, PendingOrder
from commands.app.requests import Request
from commands.app.session import Session
from commands.rules import referee
from commands.rules.engine.dice_sources import NoDice
from commands.rules.engine.game import ChatOrder, PhaseOfGoes
from commands.rules.games import CHAT_ORDERS
from ledger.errors import LedgerError, Refused, Tip, Unusable
from ledger.schema.core.orders import Challenge
from ledger.schema.house.orders import Do
from ledger.schema.ids import PlayerId
from ledger.words.language import tr
from ledger.words.text import key
from projections.state.campaign import State


class _Waits(Exception):
    pass


def refusal_words(error: LedgerError) -> str:
    """Word a refusal for a player. A hint is added only if it is meant for players."""
    return f"{error.message} {error.hint}" if isinstance(error.hint, Tip) else str(error.message)


def _player(task: PendingOrder) -> PlayerId:
    return task.lines[0].player


def _form(task: PendingOrder) -> ChatOrder:
    return CHAT_ORDERS[task.lines[0].sent.verb]


def _piece(state: State, task: PendingOrder) -> str | None:
    """Find the piece that an order is for: its number, or its name if the player has none so called yet."""
    form = _form(task)
    if not (form.piece and form.roster and (typed := form.piece(task.order))):
        return None
    roster = form.roster(state, _player(task))
    return next((str(number) for number, name in roster.items() if key(name) == key(typed)), key(typed))


class OrderQueue:
    """The queue tries each order: phase by phase and go by go, and then the rest as they were sent."""

    def __init__(self, session: Session, request: Request, tasks: list[PendingOrder]) -> None:
        self.session, self.request = session, request
        self.by_phase: dict[PhaseOfGoes, list[PendingOrder]] = defaultdict(list)
        self.as_sent: list[PendingOrder] = []  # those whose phase has no goes, and that are yet to be settled
        self.second_try: list[
            PendingOrder
        ] = []  # actions that may yet follow from their player's earlier orders
        for task in tasks:
            if phase := referee.phase_of_goes(self.state, task.order):
                self.by_phase[phase].append(task)
            elif not task.lines[0].was_recorded:
                self.as_sent.append(task)

    @property
    def state(self) -> State:
        return self.session.state

    def run(self) -> None:
        for phase in sorted(self.by_phase, key=lambda each: each.number):
            self._drop_replaced(self.by_phase[phase])
            self.by_phase[phase] = [task for task in self.by_phase[phase] if task.lines[0].fate == "new"]
            self._play_phase(phase)
        self._play_unphased_until(max((task.index for task in self.as_sent), default=0))

    def _drop_replaced(self, tasks: list[PendingOrder]) -> None:
        """Refuse each order that a later one for the same army replaces, even if that is refused or undone.

        Move the later one ahead of any hold that the replaced one came before.
        """
        latest: dict[tuple[PlayerId, str], PendingOrder] = {}
        first_hold: dict[PlayerId, PendingOrder] = {}
        for task in list(tasks):
            piece = _piece(self.state, task)
            if _form(task).piece and not piece:
                first_hold.setdefault(_player(task), task)
            if piece:
                army = _player(task), piece
                if army in latest and latest[army].lines[0].fate == "new":
                    latest[army].lines[0].end("refused", tr(REPLACED))
                    hold = first_hold.get(_player(task))
                    if hold and tasks.index(latest[army]) < tasks.index(hold):  # it would hold this army too
                        tasks.remove(task)
                        tasks.insert(tasks.index(hold), task)
                latest[army] = task

    def _play_phase(self, phase: PhaseOfGoes) -> None:
        """Play a phase's orders by whose go it is, until all that are left have to wait."""
        left, stalled = self.by_phase[phase], set[PendingOrder]()
        place = {task: at for at, task in enumerate(left)}
        while ready := [task for task in left if task not in stalled]:
            goes = {player: at for at, player in reversed([*enumerate(phase.goes(self.state))])}
            seats = list(self.state.players.sheets)
            task = min(
                ready, key=lambda each: (goes.get(_player(each), len(goes) + 1), seats.index(_player(each)))
            )
            own = (
                each for each in self.as_sent if isinstance(each.order, Do) and _player(each) == _player(task)
            )
            if actions := [
                each.index for each in own if each.index < task.index and each.lines[0].fate == "new"
            ]:
                self._play_unphased_until(actions[-1])
                continue
            before = [
                each
                for each in left
                if each in stalled and _player(each) == _player(task) and place[each] < place[task]
            ]
            if before and not _piece(self.state, task):  # or it would take that one's place
                task.lines[0].end("waiting", before[0].lines[0].why)
            else:
                self._try_to_record(task)
            if task.lines[0].fate == "waiting":
                stalled.add(task)
                continue
            left.remove(task)
            if task.lines[0].fate == "recorded":
                stalled.clear()

    def _play_unphased_until(self, index: int) -> None:
        """Play the orders that need no go, up to this position in the chat."""
        for task in [each for each in self.as_sent if each.index <= index]:
            self._try_to_record(task)
            if task.lines[0].fate != "waiting":
                self.as_sent.remove(task)
            if task.lines[0].fate == "refused":
                self._pass_confirmation_on(task)
            if task.lines[0].fate == "refused" and isinstance(task.order, Do):
                self.second_try.append(task)

    def _pass_confirmation_on(self, refused: PendingOrder) -> None:
        """Hand a refused report's `!confirm` to the next report, so that a false report can't use it up."""
        for task in self.as_sent:
            if task.lacks and task.lines[0] in refused.next_oldest:
                task.lines, task.lacks = [*task.lines, refused.lines.pop()], ""
                self._try_to_record(task)
                if task.lines[0].fate != "waiting":
                    self.as_sent.remove(task)
                return

    def _try_to_record(self, task: PendingOrder) -> None:
        """Record an order if it can be, and set the fate of its lines."""
        try:
            self._check(task)
            self.session.has_rolled = False  # every roll so far is kept, so a refusal may speak of it
            sent = tuple(structs.replace(line.sent, player=self.state.name(line.player)) for line in task.lines)
            entry = self.session.submit(structs.replace(self.request, order=task.order, sent=sent)).entry
        except _Waits as waits:
            for line in task.lines:
                line.end("waiting", f"{waits}.")
        except Unusable:
            raise
        except LedgerError as error:
            for line in task.lines:
                line.end("refused", refusal_words(error))
        else:
            for line in task.lines:
                line.end("recorded", entry=entry.number)
            self._retry_actions_after(task)

    def _retry_actions_after(self, done: PendingOrder) -> None:
        """Try again each refused action that its player sent after the order just recorded."""
        for task in list(self.second_try):
            follows = any(line.player == _player(task) and line.index < task.index for line in done.lines)
            if follows and task in self.second_try:
                self.second_try.remove(task)
                self._try_to_record(task)
                if task.lines[0].fate == "refused":
                    self.second_try.append(task)

    def _check(self, task: PendingOrder) -> None:
        """Raise `_Waits` if the order has to wait, or a refusal if it breaks a rule."""
        state, playing = self.state, not self.state.calendar.ending
        try:
            order = referee.resolve(state, task.order)
        except Refused:
            roster = _form(task).roster
            unplaced = playing and roster and not roster(state, _player(task))
            if unplaced and (early := referee.comes_early(state, task.order)):
                raise _Waits(early) from None
            raise
        if playing and (early := referee.comes_early(state, order)):
            raise _Waits(early)
        judgement = referee.judge(state, len(self.session.history.log) + 1, order, dice := NoDice())
        needs_roll, breaches = dice.reached, judgement.breaches
        goes = [each for each in breaches if each.kind != "rule" and not each.too_late]
        unrolled = referee.lacks_a_roll(state, order) if playing else None
        broken = [each for each in breaches if each not in goes and not (unrolled and each.shows_roll)]
        # Whom a player must challenge depends on the challenges before theirs.
        if goes and (
            not broken or (isinstance(order, Challenge) and not any(each.too_late for each in broken))
        ):
            raise _Waits(goes[0].message)
        if broken:
            raise Refused(broken[0].cited(), broken[0].hint)
        if judgement.fault and not needs_roll:
            raise judgement.fault
        if lacks := task.lacks or unrolled:
            raise _Waits(lacks)
        if needs_roll and state.rules.dice.real_only:
            raise _Waits(tr("it needs a roll of the referee's dice"))
