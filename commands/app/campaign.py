"""Every front end records, corrects, audits, imports and exports through one `Campaign`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from commands.app.batches import run
from commands.app.requests import Request
from commands.app.session import ProgressBar, Recorded, Session
from ledger.errors import Damaged
from ledger.schema.core.events import Committed, Ended, TurnEnded
from ledger.schema.entries import damaged
from ledger.storage import store
from ledger.storage.files import DEVICE, FORBIDDEN
from ledger.storage.history import History
from ledger.storage.log import Log
from ledger.storage.seals import seal_of
from ledger.words.language import ENGLISH, speaking
from ledger.words.text import clean_name
from projections.state.campaign import State

if TYPE_CHECKING:  # slow to import
    from commands.app.audit import Audit
    from commands.app.copies.restoring import Copy, Restored
    from commands.files.exporting.formats import Wanted
    from commands.files.exporting.writing import Written
    from projections.state.moments import TurnPoint
    from projections.views.offers import Present


class Receipt(Struct):
    recorded: list[Recorded]
    remarks: list[str]
    state: State
    key_files: list[Path]  # of the dice secrets that were made
    seal: str | None  # if a turn, or play, has ended
    reply: list[str]  # to the players, after a chat


def file_for(name: str) -> Path:
    """Make a ledger's file name from its campaign's name."""
    stem = FORBIDDEN.sub("-", clean_name(name)).removesuffix(".campaign").lstrip(".") or "campaign"
    stem = DEVICE.sub(r"\1_", stem)  # on any system, since a ledger travels
    return Path(f"{stem.encode()[:200].decode(errors='ignore')}.campaign")


def carry_out(session: Session, request: Request) -> Receipt:
    """Record a request in a session that `Campaign.recording` has opened."""
    run(session, request)
    events = [event for each in session.recorded for event in each.entry.events]
    keys = [session.dice.key_file(event.digest) for event in events if isinstance(event, Committed)]
    sealed = any(isinstance(event, TurnEnded | Ended) for event in events)
    seal = seal_of(session.history.log) if sealed else None
    return Receipt(session.recorded, session.remarks, session.state, keys, seal, session.reply)


class Campaign:
    def __init__(self, path: Path, progress: ProgressBar | None = None, unsaved: Log | None = None) -> None:
        """Read the file only when it is needed. Given an `unsaved` log, keep the campaign in memory instead."""
        self.path, self._progress, self._in_memory = path, progress, unsaved is not None
        self._session = None if unsaved is None else Session(unsaved, path)

    @property
    def session(self) -> Session:
        self._session = self._session or Session(store.read(self.path), self.path)
        return self._session

    @property
    def history(self) -> History:
        return self.session.history

    @property
    def state(self) -> State:
        return self.session.state

    def record(self, request: Request, dry_run: bool = False) -> Receipt:
        """Record an order, an undo, a correction or a file of them. The ledger takes all of it or none."""
        with self.recording(request, dry_run) as session:
            return carry_out(session, request)

    @contextmanager
    def recording(self, request: Request, dry_run: bool = False) -> Iterator[Session]:
        """Lock and read the ledger for a request. What the block records is stored, unless it raises."""
        if self._in_memory:
            assert not dry_run, "only a file can be left as it was"
            self.session.recorded, self.session.remarks, self.session.has_rolled = [], [], False
            self.session.reply = []
            yield self.session
            return
        with self._opened(request.starts is not None, dry_run) as log:
            yield (session := Session(log, self.path, dry_run, self._progress))
            if not dry_run:
                session.dice.save_secrets()
        self._session = None if dry_run else session

    @contextmanager
    def _opened(self, starts: bool, dry_run: bool) -> Iterator[Log]:
        if starts:
            store.check_free(self.path)
            yield (log := Log())
            if not dry_run:
                store.create(self.path, log)
        elif dry_run:
            yield store.read(self.path)
        else:
            with store.appending(self.path) as log:
                yield log

    def salvage(self) -> str | None:
        """Use all that can be read of a damaged ledger from now on, and return what the damage is."""
        try:
            log = self.history.log.readable(keep=True)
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
        from commands.app.play_export import play_files
        from commands.files.exporting import formats, writing
        from commands.files.play.side_files import as_bytes

        writing.spare_ledgers(path)
        if formats.chosen(path, wanted) != ".play":
            files = formats.render(self.history, path, wanted, self._present)
        else:
            with speaking(ENGLISH):
                texts = reversed(play_files(self.history, path.name).items())
            files = {path.with_name(name): as_bytes(text) for name, text in texts}
        # An earlier export may hold what the damage took.
        return writing.write_all(files, keep_all=bool(self.history.log.damage))

    def _present(self, period: "TurnPoint | None") -> "Present | None":
        from commands.app.chat.offers import present

        log, now = self.history.log, self.state.calendar
        if log.damage or (period and not period.covers(now.season, now.turn)):
            return None
        return present(self.state, len(log))

    def back_up(self, path: Path, into: bool = False) -> "Campaign":
        """Copy the ledger to a new file, or into a folder. The copy is read back, which checks its chain."""
        log = self.history.log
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
