"""Turns requests into entries, and carries the state from one to the next."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from commands.app.dice_box import DiceBox
from commands.app.requests import Correction, MapChange, Request
from commands.rules.core.naming import resolve_row, resolve_sent
from commands.rules.engine.dice_sources import LedgerDice, TypedDice, WrongFaces
from commands.rules.engine.driver import Judgement
from commands.rules.referee import judge, resolve
from ledger.errors import BadInput, Refused
from ledger.schema.core.events import Corrected, Redone, Rolled, Undone
from ledger.schema.core.orders import DICE_ORDERS, HISTORY_ORDERS, Correct, New, Redo, Undo
from ledger.schema.entries import Entry, SheetRow, Step, now
from ledger.schema.formats import format_of
from ledger.schema.ids import PlayerId
from ledger.schema.records import Event, Order, Withheld
from ledger.storage.history import History
from ledger.storage.log import Log
from ledger.storage.marks import as_typed
from ledger.storage.verifiable import follow
from ledger.words.language import ENGLISH, for_any_reader, phrase, speaking, tr
from projections.state.campaign import State
from projections.state.core.game_link import GameLink
from projections.state.land.picture import picture_at
from projections.views.chronicle import sentences
from projections.views.core.sentences import is_untold
from projections.views.veil import has_secret, reveals, secret_entries, veiled, veiled_step

if TYPE_CHECKING:  # slow to import
    from commands.app.corrections import CorrectionOutcome

PlacedRequests = list[tuple[str, Request]]  # each with its place in its file
ProgressBar = Callable[[PlacedRequests, str], Iterable[tuple[str, Request]]]  # is also told what is being done

_INSERTING = ("add", "move")
_CLOSE_DICE = phrase("These dice don't fit. To say why would give secret orders away (rules C3 and E20).")
_CLOSE_DICE_HINT = phrase(
    "Leave out --dice. If real dice are then asked for, add one face at a time until movement closes."
)
_UNSEEN = (
    "This line doesn't fit a roll that the ledger made earlier in the same file, which is discarded unseen"
)


class Recorded(Struct):
    entry: Entry
    sentences: list[str]
    correction: "CorrectionOutcome | None" = None


class WouldReveal(Exception):
    """A dry run stops where movement would close, as all that follows would give secret orders away (E20)."""


def is_own_roll(event: Event) -> bool:
    return isinstance(event, Rolled) and event.source == "ledger"


class Session:
    """Appends to a log in memory. Whoever opened the log decides whether it is stored.

    Its `history` and `state` have the secret orders. What it gives to be told has none, but for `secrets`.
    """

    def __init__(
        self,
        log: Log,
        path: Path,
        dry_run: bool = False,
        progress: ProgressBar | None = None,
        secrets: bool = False,
    ) -> None:
        self.history, self.path, self.dry_run = History(log), path, dry_run
        self.progress: ProgressBar = progress or (lambda lines, doing: lines)
        self.remarks: list[str] = []
        self.reply: list[str] = []  # to the players, after a chat
        self.recorded: list[Recorded] = []
        self.has_rolled = False
        self.secrets = secrets
        self.has_revealed = False  # orders that stay secret if nothing is stored
        self._shown: tuple[bytes, History] | None = None  # with the hash of the log that it was made from
        self._shown_state: State | None = None  # folded from that history, once it is asked for

    @cached_property
    def dice(self) -> DiceBox:
        return DiceBox(self.history, self.path, pretend=self.dry_run)

    @cached_property
    def state(self) -> State:
        return State().fold(self.history.facts())

    @property
    def shown(self) -> History:
        """Return the history that readers may see."""
        if not self._shown or self._shown[0] != self.history.log.head:
            self._shown = self.history.log.head, self.history if self.secrets else veiled(self.history)
            self._shown_state = None
        return self._shown[1]

    def shown_state(self) -> State:
        """Return the state that readers may see."""
        if (shown := self.shown) is self.history:
            return self.state
        self._shown_state = self._shown_state or State().fold(shown.facts())
        return self._shown_state

    def _secret_entries(self) -> set[int]:
        return set() if self.secrets else secret_entries(self.history)

    def _reveal(self, secret: set[int]) -> None:
        """Note that these entries are about to be told. A dry run goes no further."""
        if self.dry_run and not self.secrets:
            self.remarks.append(tr("Movement would close. With --secrets, a dry run tells what would follow."))
            self.has_revealed = True
            raise WouldReveal
        stored = len(self.history.log) - len(self.recorded)
        self.has_revealed |= any(each <= stored or self.history.log.entry(each).sent for each in secret)

    def _check_close(self, judgement: Judgement, forced: bool) -> None:
        """Keep the refusal or the dry run of an order that closes movement from telling what follows."""
        if not forced and judgement.breaches and judgement.breaches[0].rule != "C3":
            judgement.breaches, judgement.fault = judgement.breaches[:1], None
            return
        # Even the dice that it needs would tell whether armies meet, so all that don't fit get one answer.
        self._reveal(set() if judgement.refusal(forced) else self._secret_entries())
        lacks_a_roll = judgement.breaches and not forced
        if not self.secrets and (lacks_a_roll or isinstance(judgement.fault, WrongFaces)):
            raise Refused(tr(_CLOSE_DICE), tr(_CLOSE_DICE_HINT))

    def _check_edit(self, secret: set[int]) -> None:
        """Treat an undo, redo or correction as a close, if it has brought secret entries into the open."""
        knock_ons = self.recorded[-1].entry.revisions[1:]  # a correction of the rules can make them public
        opened = any(step.number in secret and not isinstance(step.order, Withheld) for step in knock_ons)
        if not (opened or secret - self._secret_entries()):
            return
        if self.dry_run:  # so that nothing of it is left to be told
            self.history = History(self.history.log.up_to(self.recorded.pop().entry.number - 1))
            self.state = State().fold(self.history.facts())
        self._reveal(secret)

    def submit(self, request: Request) -> Recorded:
        if isinstance(request.order, Correction):
            return self._correct(request, request.order)
        order = request.typed_order(self.state)
        if isinstance(request.order, MapChange):
            self.remarks += request.order.warnings(picture_at(self.history))
        if not self.history.log and not isinstance(order, New):
            raise Refused("A campaign starts with `new`.", "campaign new NAME")
        if isinstance(order, Undo | Redo):
            return self._step_back_or_forth(request, order)
        order = resolve(self.state, order)
        with for_any_reader():  # an entry stores some words, which must not depend on who recorded it
            judgement = self._judge(order, request.game)
        force = request.force or (request.force_if_needed if judgement.breaches else None)
        if reveals(judgement.events):
            self._check_close(judgement, bool(force))
        if refusal := judgement.refusal(forced=bool(force)):
            raise refusal
        self.has_rolled = self.has_rolled or any(map(is_own_roll, judgement.events))
        number = len(self.history.log) + 1
        is_unseen = (self.dry_run and self.has_rolled) or (has_secret(judgement.events) and not self.secrets)
        for warning in () if is_unseen else judgement.warnings:  # it could give a roll or an order away
            self.remarks.append(tr("Warning: entry {entry}: {text}", entry=number, text=warning))
        return self._append(request, judgement.order, judgement.with_rulings(), force)

    def _judge(self, order: Order, link: GameLink | None) -> Judgement:
        if isinstance(order, DICE_ORDERS):
            return self.dice.judge(self.state, order)
        dice = getattr(order, "dice", None)
        real_only = self.state.rules.dice.real_only
        source = LedgerDice(self.dice.roller(), real_only) if dice is None else TypedDice(dice)
        judgement = judge(self.state, len(self.history.log) + 1, order, source, link)
        for breach in judgement.breaches:
            if breach.shows_roll and self.has_rolled:
                breach.message, breach.hint = _UNSEEN, "Record the roll first, or give real dice with --dice."
        return judgement

    def _append(
        self, request: Request, order: Order, events: tuple[Event, ...], force: str | None, *revisions: Step
    ) -> Recorded:
        entry = Entry(
            number=len(self.history.log) + 1,
            at=now(),
            order=order,
            events=events,
            note=request.note,
            date=request.date,
            force=force,
            source=resolve_row(self.state, request.source),
            sent=resolve_sent(self.state, request.sent),
            format=1,
            revisions=revisions,
        )
        if any(has_secret(step.events) for step in (entry, *revisions)):
            entry.salt = os.urandom(16).hex()
        entry = as_typed(entry)
        entry.format = format_of(entry)
        if not isinstance(order, HISTORY_ORDERS):
            self.state.fold([entry])
        follow(self.dice.commitments, entry)
        self.history.append(entry)
        if revisions:
            entry = self.shown.log.entry(entry.number)
        elif has_secret(events) and not self.secrets:
            entry = veiled_step(entry)
        self.recorded.append(Recorded(entry, sentences(entry, self.state.names, self.state.rules)))
        return self.recorded[-1]

    def _step_back_or_forth(self, request: Request, order: Undo | Redo) -> Recorded:
        undoing, before = isinstance(order, Undo), self.state
        stack = self.history.undoable if undoing else self.history.redoable
        if not stack and undoing:
            raise Refused("There is nothing to undo.", "`new` and the steps of verifiable dice stay.")
        if not stack:
            raise Refused("There is nothing to redo.", "A new order ends what can be redone.")
        target, secret = stack[-1], self._secret_entries()
        recorded = self._append(request, order, (Undone(target) if undoing else Redone(target),), request.force)
        del self.state  # to be folded afresh
        self._check_edit(secret)
        told_in = before if undoing else self.state
        shown = self.shown.log.entry(target)
        lead = [] if is_untold(shown) else [tr("It said:") if undoing else tr("It says:")]
        recorded.sentences.append(" ".join([*lead, *sentences(shown, told_in.names, told_in.rules)]))
        return recorded

    def _correct(self, request: Request, correction: Correction) -> Recorded:
        from commands.app.corrections import correct

        if not correction.reason and not self.dry_run:
            raise BadInput("A correction needs its reason, for the players to read.", 'Add --reason "why".')
        secret = self._secret_entries()
        with speaking(ENGLISH):
            outcome = correct(self.history, self.state, [correction])
            outcome.withhold(secret, self.dry_run)
            if outcome.conflicts and not (correction.conflicts or self.dry_run):
                revive = [structs.replace(correction, revive=True)]
                raise outcome.refusal(correct(self.history, self.state, revive) if outcome.revivable else None)
        self.state = outcome.state.copy()  # the outcome is told later, and must not take in the next lines
        recorded = self._append_edits(request, outcome.edits, outcome.knock_ons)
        self._check_edit(secret)
        recorded.correction = outcome
        self.remarks += [f"Warning: {each}" for each in outcome.warnings]
        if correction.line:
            news = " ".join(sentences(recorded.entry.revisions[0], self.state.names))
            recorded.sentences.append(tr("It now says: {text}", text=news))
        return recorded

    def _append_edits(
        self, request: Request, edits: Sequence[tuple[Corrected, Step]], knock_ons: Sequence[Step]
    ) -> Recorded:
        events, edited = zip(*edits, strict=True)
        return self._append(request, Correct(), events, request.force, *edited, *knock_ons)

    def bring_in(self, late: Sequence[Correction], cause: SheetRow) -> None:
        """Record a sheet's late results, in one walk through history however many there are.

        Each is an entry. Results that together change later entries share one, so that no undo can part them.
        """
        from commands.app.corrections import correct

        outcome = correct(self.history, self.state, late)
        if outcome.conflicts:
            raise outcome.refusal()
        inserted = [each for each in late if each.action in _INSERTING]
        if outcome.knock_ons and inserted and len(late) > 1:
            # Each added result takes its entry's number, so they can't share one.
            if filled := [each for each in late if each.action not in _INSERTING]:
                self.bring_in(filled, cause)
            latest: dict[int, int] = {}
            for each in inserted:
                self.bring_in([structs.replace(each, target=latest.get(each.target, each.target))], cause)
                latest[each.target] = each.moved or len(self.history.log)
            return
        self.state = outcome.state.copy()
        for edits in [outcome.edits] if outcome.knock_ons else ([each] for each in outcome.edits):
            row = edits[0][1].source
            names = tuple(self.state.name(PlayerId(side)) for side in row.sides) if row else ()
            source = structs.replace(row, sides=names) if row else cause
            recorded = self._append_edits(Request(Correct(), source=source), edits, outcome.knock_ons)
        recorded.correction = outcome
