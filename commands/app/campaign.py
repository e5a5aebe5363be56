"""Records, corrects, audits, imports and exports, through the one `Campaign` that every front end uses."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from commands.app.requests import (
    Advance,
    Batch,
    ChatImport,
    DiceImport,
    Joins,
    NextYear,
    OwedActions,
    Request,
    SheetGame,
    SheetImport,
)
from commands.app.session import PlacedRequests, ProgressBar, Recorded, Session, WouldReveal
from commands.files.text import InputFiles
from commands.rules.games import secret_verbs
from commands.rules.house.guide import debt_words, settling
from ledger import limits
from ledger.errors import Damaged, LedgerError, Problems, Refused, Stale, Unusable, raise_all
from ledger.schema.core.events import Committed, Ended, TurnEnded
from ledger.schema.core.orders import EndSeason, EndTurn, Join
from ledger.schema.entries import damaged
from ledger.schema.house.orders import Do
from ledger.schema.ids import PlayerId
from ledger.storage import store
from ledger.storage.files import DEVICE, FORBIDDEN
from ledger.storage.history import History
from ledger.storage.log import Log
from ledger.storage.seals import seal_of
from ledger.words.language import ENGLISH, speaking, tr
from ledger.words.text import clean_name, counted, some
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator
from projections.state.moments import TurnPoint

if TYPE_CHECKING:  # slow to import
    from commands.app.audit import Audit
    from commands.app.chat.advancing import Advanced
    from commands.app.copies.restoring import Copy, Restored
    from commands.files.exporting.formats import Wanted
    from commands.files.exporting.writing import Written
    from projections.views.offers import Present


class Receipt(Struct):
    """Holds what a front end may tell of a recording, which is nothing of any secret order."""

    recorded: list[Recorded]
    remarks: list[str]
    find_state: Callable[[], State]
    key_files: list[Path]  # of the dice secrets that were made
    seal: str | None  # if a turn, or play, has ended
    reply: list[str]  # to the players, after a chat
    advanced: "Advanced | None"
    is_cut_short: bool  # a dry run that stopped where movement would close

    @property
    def state(self) -> State:
        return self.find_state()

    def add_remarks_on(self, inputs: InputFiles) -> None:
        """Put first what was noted in reading the files. Where orders are secret, it quotes none."""
        unquoted = inputs.unquoted if secret_verbs(self.state) else {}
        self.remarks[:0] = [unquoted.get(remark, remark) for remark in inputs.remarks]


def file_for(name: str) -> Path:
    """Make a ledger's file name from its campaign's name."""
    stem = FORBIDDEN.sub("-", clean_name(name)).removesuffix(".campaign").lstrip(".") or "campaign"
    stem = DEVICE.sub(r"\1_", stem)  # on any system, since a ledger travels
    return Path(f"{stem.encode()[:200].decode(errors='ignore')}.campaign")


def carry_out(session: Session, request: Request) -> Receipt:
    """Record a request in a session that `Campaign.recording` has opened."""
    advanced = None
    if isinstance(request.order, Advance):
        from commands.app.chat.advancing import advance

        advanced = advance(session, request, request.order)
    else:
        with suppress(WouldReveal):
            _run(session, request)
    events = [event for each in session.recorded for event in each.entry.events]
    keys = [session.dice.key_file(event.digest) for event in events if isinstance(event, Committed)]
    sealed = any(isinstance(event, TurnEnded | Ended) for event in events)
    seal = seal_of(session.history.log) if sealed else None
    is_cut_short = session.dry_run and session.has_revealed
    return Receipt(
        session.recorded,
        session.remarks,
        session.shown_state,
        keys,
        seal,
        session.reply,
        advanced,
        is_cut_short,
    )


class Campaign:
    """A campaign's `history` and `state` are for readers, and lack secret orders. Its `session` has them."""

    def __init__(self, path: Path, progress: ProgressBar | None = None, unsaved: Log | None = None) -> None:
        """Read the file only when it is needed. Given an `unsaved` log, keep the campaign in memory instead."""
        self.path, self._progress, self._in_memory = path, progress, unsaved is not None
        self.secrets = False  # set for `--secrets`, which tells all
        self._session = None if unsaved is None else Session(unsaved, path)

    @property
    def session(self) -> Session:
        self._session = self._session or Session(store.read(self.path), self.path)
        return self._session

    @property
    def history(self) -> History:
        return self.session.history if self.secrets else self.session.shown

    @property
    def state(self) -> State:
        return self.session.state if self.secrets else self.session.shown_state()

    @property
    def has_secret_orders(self) -> bool:
        return self.session.shown is not self.session.history

    def record(self, request: Request, dry_run: bool = False, seen: int | None = None) -> Receipt:
        """Record an order, an undo, a correction or a file of them. The ledger takes all of it or none."""
        with self.recording(request, dry_run, seen) as session:
            return carry_out(session, request)

    @contextmanager
    def recording(self, request: Request, dry_run: bool = False, seen: int | None = None) -> Iterator[Session]:
        """Lock and read the ledger for a request. What the block records is stored, unless it raises.

        Given the number of entries that the referee has `seen`, it refuses a ledger that has any other number.
        """
        if self._in_memory:
            assert not dry_run, "only a file can be left as it was"
            self.session.recorded, self.session.remarks, self.session.has_rolled = [], [], False
            self.session.reply, self.session.has_revealed = [], False
            yield self.session
            return
        if starts := request.starts is not None:
            store.check_free(self.path)
        if starts or dry_run:
            opened: AbstractContextManager[Log] = nullcontext(Log() if starts else store.read(self.path))
        else:
            opened = store.appending(self.path)
        with opened as log:
            if not starts and seen not in (None, len(log)):
                raise Stale("The campaign has moved on since you last looked, so nothing was recorded.")
            yield (session := Session(log, self.path, dry_run, self._progress, self.secrets))
            if not dry_run:
                session.dice.save_secrets()
        if starts and not dry_run:
            store.create(self.path, log)
        self._session = None if dry_run else session

    def salvage(self) -> str | None:
        """Use all that can be read of a damaged ledger from now on, and return what the damage is."""
        try:
            log = self.session.history.log.readable(keep=True)
            if log.damage:
                raise damaged(log.damage)
            return None
        except Damaged:
            from commands.app.copies.mending import mended

            if not (log := mended(store.Salvage(self.path))):
                raise
        self._session = Session(log, self.path)
        return log.damage

    def audit(self, seals: Sequence[str] = (), season: int | None = None) -> "Audit":
        from commands.app.audit import audit

        return audit(store.Salvage(self.path), seals, season)

    def export(self, path: Path, wanted: "Wanted") -> "Written":
        from commands.files.exporting import formats, writing

        writing.spare_ledgers(path)
        kind = formats.chosen(path, wanted)
        history = self.session.history if kind in formats.HISTORIES else self.history
        if kind != ".play":
            files = formats.render(history, path, wanted, self._present)
        else:
            from commands.app.play_export import play_files
            from commands.files.play.side_files import as_bytes

            with speaking(ENGLISH):
                texts = reversed(play_files(history, path.name).items())
            files = {path.with_name(name): as_bytes(text) for name, text in texts}
        # An earlier export may hold what the damage took.
        return writing.write_all(files, keep_all=bool(self.history.log.damage))

    def _present(self, period: TurnPoint | None) -> "Present | None":
        from commands.app.chat.offers import present

        log, now = self.history.log, self.state.calendar
        if log.damage or (period and not period.covers(now.season, now.turn)):
            return None
        return present(self.state, len(log))

    def back_up(self, path: Path, into: bool = False) -> "Campaign":
        """Copy the ledger to a new file, or into a folder. The copy is read back, which checks its chain."""
        log = self.session.history.log
        if into:
            path.mkdir(parents=True, exist_ok=True)
        copy = Campaign(path / f"{self.path.stem}-{len(log)}.campaign" if path.is_dir() else path)
        store.create(copy.path, log)
        copy._session = Session(store.read(copy.path), copy.path)
        return copy

    def restore(self, backup: "Copy") -> "Restored":
        """Put a backup in the ledger's place, and keep what was there. The ledger may be damaged or gone."""
        from commands.app.copies.restoring import restore

        self._session = None
        return restore(backup, self.path)

    @staticmethod
    def create(path: Path, log: Log) -> None:
        """Make a new ledger from a history that was recorded elsewhere."""
        store.create(path, log)


def _run(session: Session, request: Request) -> None:
    """Record a request of any kind in the session. If this raises, the session must not be stored."""
    match request.order:
        case Batch(lines):
            _run_all(session, [(place, _within(request, line)) for place, line in lines], "Recording")
        case SheetImport() as sheet:
            _import_sheet(session, request, sheet)
        case SheetGame(turn, game):
            _move_on(session, request, turn)
            session.submit(game)
        case DiceImport() as file:
            from commands.app.dice_imports import import_dice

            import_dice(session, request, file)
        case ChatImport() as chat:
            from commands.app.chat.importing import import_chat

            import_chat(session, request, chat)
        case Joins(orders):
            _join_all(session, request, orders)
        case NextYear() as work:
            from commands.app.next_year import Carrier

            Carrier(session, request, work).start()
        case OwedActions():
            _do_owed(session, request)
        case _:
            session.submit(request)


def _join_all(session: Session, request: Request, orders: list[Join]) -> None:
    names = [order.name for order in orders]
    quoting = tr("A name with a space goes in quotes: {example}", example=f'join "{" ".join(names[:2])}"')
    for order in orders:
        try:
            session.submit(request.part(order))
        except Refused as error:
            raise type(error)(
                error.message, "\n".join([error.hint, tr("Nobody has joined by this line."), quoting])
            ) from None
    said = tr("These are {players}, with an entry each.", players=counted(len(names), "player"))
    session.remarks.append(f"{said} {quoting}" if all(" " not in name for name in names) else said)


def _do_owed(session: Session, request: Request) -> None:
    state, before = session.state, len(session.recorded)
    for debt in list(state.debts.owed.values()):
        needs_no_choice = debt.debt in state.debts.owed and not state.rules.actions[debt.action].choose
        if needs_no_choice and settling(Evaluator(state), debt):
            session.submit(request.part(Do(PlayerId(state.name(debt.player)), debt.action)))
    if len(session.recorded) == before:
        session.remarks.append(tr("Nothing is owed that could be done without a choice."))
    owed = state.debts.owed.values()
    if waiting := [debt_words(state, debt) for debt in owed if settling(Evaluator(state), debt)]:
        session.remarks.append(tr("Still to do: {debts}.", debts=some(waiting)))


def _within(file: Request, line: Request) -> Request:
    """Give a line the options of its file."""
    if not (line.is_single or isinstance(line.order, Joins | NextYear)):
        return line
    note, date = line.note or file.note, line.date or file.date
    return structs.replace(line, note=note, date=date, force_if_needed=file.force)


def _import_sheet(session: Session, request: Request, sheet: SheetImport) -> None:
    from commands.app.sheets.arranging import FixtureImporter
    from commands.app.sheets.importing import SheetImporter

    importing = (FixtureImporter if sheet.fixtures else SheetImporter)(session, request, sheet)
    try:
        for lines in importing.batches():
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


def _run_all(session: Session, lines: PlacedRequests, doing: str) -> None:
    """Record a file's lines one by one. All are recorded or none, and every error is reported at once."""
    errors: list[LedgerError] = []
    for place, line in session.progress(lines, doing):
        try:
            _run(session, line)
        except Unusable:
            raise
        except WouldReveal:
            if not errors:
                raise
            break
        except LedgerError as error:
            if session.has_revealed:
                message = "This line is refused, and the reason could give away orders that are still secret."
                errors.append(Refused(message, "Close movement first, and then record the rest.").at(place))
                break
            errors.append(error.at(place))
            # After a roll, a later error could give it away; without `new`, every line would fail.
            if len(errors) == limits.ERRORS or session.has_rolled or not session.history.log:
                break
            if line.is_single:
                # Go on as if it stood, so that the lines after it are judged fairly.
                with suppress(LedgerError, WouldReveal):
                    session.submit(structs.replace(line, force="to check the lines after it"))
    follow_on = " Mend the first one first: the others may only follow from it." if len(errors) > 1 else ""
    raise_all(errors, f"Nothing was recorded.{follow_on}")
