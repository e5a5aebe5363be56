"""What every recording command shares: its options, its transaction and its answer."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec import Struct, structs

from commands.app.batches import Job, Script, run
from commands.app.requests import Request
from commands.app.session import Session
from commands.cli.shell import answers
from commands.cli.shell.catalogue import Function, Setting, command, find_ledger, named_ledger, takes
from commands.files.play.sources import read_source
from commands.files.text import InputFiles
from ledger.errors import BadInput
from ledger.schema.core.orders import New
from ledger.schema.records import Order
from ledger.storage import store
from ledger.storage.files import already_there
from ledger.storage.log import Log
from ledger.words.dates import read_date
from ledger.words.text import clean_name, clean_note

SHARED = "Options of every recording command"


class Batch(Struct):
    script: Script
    starts: str | None = None  # the name of the campaign, if its first order is `new`
    alone: Request | None = None  # the one order that it is, as a correction's line


class Prompt(Struct):
    """No orders yet: they will be typed."""


class Recording(Struct):
    work: Request | Batch | Prompt
    file: Path | None
    dry_run: bool
    inputs: InputFiles

    @property
    def job(self) -> Job:
        assert not isinstance(self.work, Prompt)
        return self.work if isinstance(self.work, Request) else self.work.script

    @property
    def starts(self) -> str | None:
        if isinstance(self.work, Batch):
            return self.work.starts
        return (
            self.work.order.name
            if isinstance(self.work, Request) and isinstance(self.work.order, New)
            else None
        )

    def __call__(self) -> int | None:
        if isinstance(self.work, Prompt):
            from commands.cli.shell.prompt import prompt

            return prompt(self.file)
        path = (
            find_ledger(self.file) if self.starts is None else named_ledger(self.file) or file_for(self.starts)
        )
        session = self.record(path)
        answers.answer(
            session, self.inputs.remarks, path if self.starts else None, named=bool(named_ledger(self.file))
        )
        return None

    def record(self, path: Path) -> Session:
        if self.starts is not None and path.exists():
            raise already_there(path)
        if self.dry_run:
            return self._sit(store.read(path) if self.starts is None else Log(), path)
        if self.starts is not None:
            session = self._sit(Log(), path)
            store.create(path, session.history.log)
            return session
        with store.appending(path) as log:
            return self._sit(log, path)

    def _sit(self, log: Log, path: Path) -> Session:
        session = Session(log, path, self.dry_run)
        run(session, self.job)
        if not self.dry_run:
            session.dice.save_secrets()
        return session


def file_for(campaign: str) -> Path:
    stem = (
        re.sub(r'[<>:"/\\|?*]', "-", clean_name(campaign)).removesuffix(".campaign").lstrip(".") or "campaign"
    )
    return Path(f"{stem.encode()[:200].decode(errors='ignore')}.campaign")


def _shared(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel=SHARED)


def prepare(
    call: "partial[Any]",
    setting: Setting,
    note: Annotated[str | None, _shared("--note", "TEXT", "A remark to keep with the entry.")] = None,
    date: Annotated[str | None, _shared("--date", "DATE", "When it was played, such as 2026-03-28.")] = None,
    force: Annotated[
        str | None, _shared("--force", "REASON", "Record it though it breaks a rule, as a ruling.")
    ] = None,
    dry_run: Annotated[bool, _shared("--dry-run", "", "Say what would happen, and write nothing.")] = False,
    source: Annotated[str | None, typer.Option("--source", hidden=True)] = None,
) -> Recording:
    inputs = setting.inputs or InputFiles()
    remedy = "Add --dates day-first or --dates month-first to `record`." if setting.inputs else ""
    request = Request(
        Order(),
        note=None if note is None else clean_note(note),
        date=None if date is None else read_date(date, inputs.dates, remedy),
        force=None if force is None else clean_note(force),
        source=None if source is None else read_source(source),
    )
    supplied: dict[str, object] = {"inputs": inputs} if takes(call.func, "inputs") else {}
    if takes(call.func, "defaults"):
        supplied["defaults"] = structs.replace(request, force=None, force_if_needed=request.force)
    work = call(**supplied)
    if isinstance(work, Prompt) and (dry_run or note or date or force):
        raise BadInput("The prompt saves each line as it is typed.", "Give that option on each line instead.")
    if not isinstance(work, Batch | Prompt):
        request.order, work = work, request
    return Recording(work, setting.file, dry_run, inputs)


def recording(name: str, panel: str, example: str) -> Callable[[Function], Function]:
    """Signs up a function that returns an order, a correction or a batch."""
    return command(name, panel, example, prepare)
