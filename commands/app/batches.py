"""Records a file's requests one by one: all are recorded or none, and every error is reported at once."""

from contextlib import suppress

from msgspec import structs

from commands.app.requests import Batch, ChatImport, DiceImport, OwedActions, Request, SheetGame, SheetImport
from commands.app.session import Session
from commands.rules.house.debts import debt_words, settling
from ledger import limits
from ledger.errors import LedgerError, Problems, Refused, Unusable, raise_all
from ledger.schema.core.orders import EndSeason, EndTurn
from ledger.schema.house.orders import Do
from ledger.schema.ids import PlayerId
from ledger.words.language import tr
from ledger.words.text import counted, some
from projections.state.house.evaluator import Evaluator
from projections.state.moments import TurnPoint


def run(session: Session, request: Request) -> None:
    """Record a request of any kind in the session. If this raises, the session must not be stored."""
    match request.order:
        case Batch(lines):
            _run_all(session, [(place, _within(request, line)) for place, line in lines], "Recording")
        case SheetImport() as sheet:
            _import_sheet(session, request, sheet)
        case SheetGame(turn, game):
            _move_on(session, request, turn)
            session.submit(game)
        case DiceImport(logs, name, player, all_new):
            from commands.app.dice_imports import dice_orders

            for order in dice_orders(
                session.history, session.state, logs, name, player, all_new, session.remarks
            ):
                session.submit(request.part(order))
        case ChatImport() as chat:
            from commands.app.chat.importing import import_chat

            import_chat(session, request, chat)
        case OwedActions():
            _do_owed(session, request)
        case _:
            session.submit(request)


def _do_owed(session: Session, request: Request) -> None:
    state, before = session.state, len(session.recorded)
    for debt in list(state.debts.owed.values()):
        needs_no_choice = debt.debt in state.debts.owed and not state.rules.actions[debt.action].choose
        if needs_no_choice and settling(Evaluator(state), debt):
            session.submit(request.part(Do(PlayerId(state.name(debt.player)), debt.action)))
    if len(session.recorded) == before:
        session.remarks.append(tr("Nothing is owed that could be done without a choice."))
    if waiting := [debt for debt in state.debts.owed.values() if settling(Evaluator(state), debt)]:
        session.remarks.append(
            tr("Still to do: {debts}.", debts=some([debt_words(state, debt) for debt in waiting]))
        )


def _within(file: Request, line: Request) -> Request:
    if not line.is_single:
        return line
    return structs.replace(
        line, note=line.note or file.note, date=line.date or file.date, force_if_needed=file.force
    )


def _import_sheet(session: Session, request: Request, sheet: SheetImport) -> None:
    from commands.app.sheets.importing import SheetImporter

    importing = SheetImporter(session, request, sheet)
    lines = importing.record_past()
    try:
        _run_all(session, lines, "Importing")
    except Problems as problems:
        problems.hint += f" Of {counted(len(importing.rows), 'row')}, {len(problems.errors)} refused."
        raise
    session.remarks.append(importing.summary())


def _move_on(session: Session, request: Request, turn: tuple[int, int] | None) -> None:
    while turn and turn > (now := (session.state.calendar.season, session.state.calendar.turn)):
        if session.state.calendar.ending:
            raise Refused(f"the campaign ends before {TurnPoint(*turn)} (rule C2).", "Check the row's turn.")
        session.submit(request.part(EndSeason() if turn[0] > now[0] else EndTurn()))


def _run_all(session: Session, lines: list[tuple[str, Request]], doing: str) -> None:
    errors: list[LedgerError] = []
    for place, line in session.progress(lines, doing):
        try:
            run(session, line)
        except Unusable:
            raise
        except LedgerError as error:
            errors.append(error.at(place))
            # After a roll, a later error could give it away; without `new`, every line would fail.
            if len(errors) == limits.ERRORS or session.has_rolled or not session.history.log:
                break
            if line.is_single:
                with suppress(LedgerError):  # as if it stood, so that the lines after it are judged fairly
                    session.submit(structs.replace(line, force="to check the lines after it"))
    follow_on = " Mend the first one first: the others may only follow from it." if len(errors) > 1 else ""
    raise_all(errors, f"Nothing was recorded.{follow_on}")
