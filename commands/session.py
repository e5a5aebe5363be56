"""A sitting at the ledger: requests become entries, with the state carried from one to the next."""

from pathlib import Path

from msgspec import Struct

from commands.corrections import Outcome, correct
from commands.dice_box import DiceBox
from commands.requests import Correction, Request
from commands.rules.cup import Cup, LedgerCup, TypedCup
from commands.rules.driver import Judgement, judge
from commands.rules.names import resolve
from ledger.entries import FORMAT, Entry, Step, now
from ledger.errors import BadInput, Refused
from ledger.events.core import Event, Redone, Rolled, Undone
from ledger.history import History
from ledger.log import Log
from ledger.orders.core import DICE_ORDERS, Correct, New, Order, Redo, Undo
from projections.chronicle import sentences
from projections.state import State

_UNSEEN = (
    "This line doesn't fit a roll that the ledger made earlier in the same file, which is discarded unseen"
)


class Recorded(Struct):
    entry: Entry
    sentences: list[str]
    correction: Outcome | None = None


def is_own_roll(event: Event) -> bool:
    return isinstance(event, Rolled) and event.source == "ledger"


class Session:
    """Appends to a log in memory. Whoever opened the log decides whether it is stored."""

    def __init__(self, log: Log, path: Path = Path("unsaved.campaign"), dry_run: bool = False) -> None:
        self.history = History(log)
        self.dice = DiceBox(self.history, path, pretend=dry_run)
        self.dry_run = dry_run
        self.recorded: list[Recorded] = []
        self.has_rolled = False
        self._state: State | None = None

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = State().fold(self.history.facts())
        return self._state

    def submit(self, request: Request) -> Recorded:
        if isinstance(request.order, Correction):
            return self._correct(request, request.order)
        order = request.typed_order(self.state)
        if not self.history.log and not isinstance(order, New):
            raise Refused("A campaign starts with `new`.", "campaign new NAME")
        if isinstance(order, Undo | Redo):
            return self._step_back_or_forth(request, order)
        judgement = self._judge(resolve(self.state, order))
        force = request.force or (request.force_if_needed if judgement.breaches else None)
        if refusal := judgement.refusal(forced=bool(force)):
            self._state = None  # it has taken the refused order's events
            raise refusal
        self.has_rolled = self.has_rolled or any(map(is_own_roll, judgement.events))
        return self._append(request, judgement.order, judgement.with_rulings(), force)

    def _judge(self, order: Order) -> Judgement:
        if isinstance(order, DICE_ORDERS):
            return self.dice.judge(self.state, order)
        dice = getattr(order, "dice", None)
        cup: Cup = (
            LedgerCup(self.dice.roller(), self.state.rules.dice.real_only) if dice is None else TypedCup(dice)
        )
        judgement = judge(self.state, len(self.history.log) + 1, order, cup)
        for breach in judgement.breaches:
            if breach.shows_roll and self.has_rolled:
                breach.message, breach.hint = _UNSEEN, "Record the roll first, or give real dice with --dice."
        return judgement

    def _append(
        self,
        request: Request,
        order: Order,
        events: tuple[Event, ...],
        force: str | None = None,
        *revisions: Step,
    ) -> Recorded:
        entry = Entry(
            number=len(self.history.log) + 1,
            at=now(),
            order=order,
            events=events,
            note=request.note,
            date=request.date,
            force=force,
            source=request.source,
            format=FORMAT,
            revisions=revisions,
        )
        self.recorded.append(Recorded(entry, sentences(entry, self.state.cast)))
        self.history.append(entry)
        self.dice.follow(entry)
        return self.recorded[-1]

    def _step_back_or_forth(self, request: Request, order: Undo | Redo) -> Recorded:
        undoing, before = isinstance(order, Undo), self.state
        stack = self.history.undoable if undoing else self.history.redoable
        if not stack:
            hint = (
                "`new` and the steps of verifiable dice stay."
                if undoing
                else "A new order ends what can be redone."
            )
            raise Refused(f"There is nothing to {order.command}.", hint)
        target = stack[-1]
        recorded = self._append(request, order, (Undone(target) if undoing else Redone(target),), request.force)
        self._state = None
        said = sentences(self.history.log.entry(target), (before if undoing else self.state).cast)
        recorded.sentences.append(f"It {'said' if undoing else 'says'}: {' '.join(said)}")
        return recorded

    def _correct(self, request: Request, correction: Correction) -> Recorded:
        if not correction.reason and not self.dry_run:
            raise BadInput("A correction needs its reason, for the players to read.", 'Add --reason "why".')
        outcome = correct(self.history, self.state, correction)
        if outcome.conflicts and not (correction.conflicts or self.dry_run):
            raise outcome.refusal()
        recorded = self._append(request, Correct(), (outcome.event,), request.force, *outcome.revisions)
        self._state, recorded.correction = outcome.state, outcome
        if correction.line:
            recorded.sentences.append(
                f"It now says: {' '.join(sentences(outcome.revisions[0], outcome.state.cast))}"
            )
        return recorded
