"""Moves a turn along: does all that needs nobody's choice, and closes the phase at its deadline (T2).

It knows no game. Each game marks the choices that may be made without asking anyone.
"""

from contextlib import suppress

from msgspec import Struct

from commands.app.chat.importing import ChatRun
from commands.app.chat.reply import answer
from commands.app.posting.composing import Composed, compose_with_answer
from commands.app.requests import Advance, Request
from commands.app.session import Session, WouldReveal, is_own_roll
from commands.rules.engine.choices import Choice
from commands.rules.referee import advise
from ledger.errors import LedgerError, Refused, Unusable
from ledger.schema.core.orders import EndTurn
from ledger.schema.ids import translated
from ledger.schema.records import Order
from ledger.words.language import phrase, tr
from projections.state.campaign import State
from projections.views.core.lines import shell_line

_MOST_STEPS = 100  # for each player, in one run: house rules can make an action owe itself for ever
_CHOSEN = phrase("The deadline had passed, so this was settled for the players.")


class Advanced(Struct):
    """The outcome of `advance`, beside its entries."""

    post: Composed  # the answer to the players, and then the news
    private: list[str]  # for one player alone, so it is never part of the post
    stopped: LedgerError | None  # why the phase that was to close is still open


class _Moment(Struct):
    """A moment is the phase of a turn, as `status` shows it."""

    turn: tuple[int, int]
    phase: str | None
    is_over: bool


def _moment(state: State) -> _Moment:
    calendar = state.calendar
    return _Moment((calendar.season, calendar.turn), advise(state).phase, calendar.ending is not None)


class _DryRunRolls(Exception):
    """A dry run stops at a step that rolls, as all that follows would depend on dice that aren't kept."""


class _Advancer:
    def __init__(self, session: Session, request: Request, work: Advance) -> None:
        self.session, self.request = session, request
        self.chat = ChatRun(session, request, work)
        self.steps = 0
        self.refused: list[tuple[Order, LedgerError]] = []  # by the last attempt to take a step

    def catch_up(self) -> None:
        """Play the waiting lines and take the steps that need no choice, until neither does anything."""
        while True:
            self.chat.play()
            before = self.steps
            while self._take_first(advise(self.session.state).automatic("now")):
                pass
            if self.steps == before:
                return

    def close(self, phase: _Moment) -> LedgerError | None:
        """Close this phase, settling what silent players owe. Return the error that stops it, if any."""
        while _moment(self.session.state) == phase:
            advice = advise(self.session.state)
            if advice.closes_phase:
                # Players can't be late for a phase whose rolls the referee has yet to make.
                for order, error in self.refused:
                    if any(each.example == order and not each.player for each in advice.choices):
                        return self._left_to_referee(order, error)
                owed = advice.automatic("phase")
            else:
                owed = advice.automatic("phase", "turn")
            closing = Choice(None, advice.closes_phase or EndTurn())
            if not (self._take_first(owed, tr(_CHOSEN)) or self._take_first([closing])):
                return self._left_to_referee(*self.refused[0])
            self.catch_up()
        return None

    def _take_first(self, choices: list[Choice], reason: str | None = None) -> bool:
        """Record the first of these choices that the rules take, and say whether there was one."""
        self.refused = []
        note = " ".join(filter(None, [reason, self.request.note])) or None
        for choice in choices:
            self.session.has_rolled = False  # every roll so far is kept, so a refusal may speak of it
            typed = translated(choice.example, self.session.state.names.label)
            try:
                recorded = self.session.submit(Request(typed, note, self.request.date))
            except Unusable:
                raise
            except LedgerError as error:
                self.refused.append((choice.example, error))
                continue
            self._count_step()
            if self.session.dry_run and any(map(is_own_roll, recorded.entry.events)):
                self.session.remarks.append(tr("The ledger would roll here."))
                raise _DryRunRolls
            return True
        return False

    def _count_step(self) -> None:
        self.steps += 1
        if self.steps > _MOST_STEPS * len(self.session.state.players.sheets):
            message = tr("These rules keep making more to do, so nothing was recorded.")
            raise Refused(
                message, tr("Look for an action that makes itself owed again: campaign rules --plain")
            )

    def _left_to_referee(self, order: Order, error: LedgerError) -> LedgerError:
        line = shell_line(order, self.session.state.names)
        return Refused(tr("`{order}` is left to you. {why}", order=line, why=error.message), error.hint)

    def remark_on_refusals(self) -> None:
        """Tell the referee of the steps that they must take themselves, as with real dice."""
        for order, error in self.refused:
            self.session.remarks.append(self._left_to_referee(order, error).message)


def advance(session: Session, request: Request, work: Advance) -> Advanced:
    """Record all that needs nobody's choice, and compose what the players should be told."""
    advancer, began, stopped = _Advancer(session, request, work), _moment(session.state), None
    if session.state.players.active():
        with suppress(_DryRunRolls, WouldReveal):
            advancer.catch_up()
            stopped = advancer.close(began) if work.close and not began.is_over else None
            if not stopped:
                advancer.remark_on_refusals()
    found = advancer.chat.news()
    told, private = answer(found, session), advancer.chat.private_answer(found)
    if session.dry_run:  # the news would have dice that aren't kept, and a seal that never comes to be
        return Advanced(Composed(told, None), private, stopped)
    turn_has_ended = _moment(session.state).turn != began.turn
    return Advanced(compose_with_answer(session.shown, told, turn_has_ended), private, stopped)
