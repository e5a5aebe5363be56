"""Provides what every recording command shares: its options, and its way to the campaign and back."""

from functools import partial
from pathlib import Path
from typing import Any

import typer
from msgspec import Struct, structs

from commands.app.campaign import Campaign, Receipt, carry_out, file_for
from commands.app.requests import Advance, Batch, ChatImport, DiceImport, Request, SheetImport, Work
from commands.cli.shell import answers
from commands.cli.shell.command import Surroundings, find_ledger, named_ledger, takes
from commands.cli.shell.output import with_progress
from commands.cli.shell.publishing import find_receiver
from commands.cli.shell.reading import answer_in, asked_language
from commands.files.play.sources import read_sent, read_source
from commands.files.text import InputFiles
from commands.rules.game_links import read_link
from ledger.errors import BadInput, Refused
from ledger.schema.records import Order
from ledger.storage.files import already_there
from ledger.words.dates import read_date
from ledger.words.language import ENGLISH
from ledger.words.text import clean_note

SHARED = "Options of every recording command"
_FILES = (Batch, DiceImport, SheetImport)  # what is said of a file is said in English


class Recording(Struct):
    """A recording command is parsed into one of these, and calling it records the request."""

    request: Request | None  # else the orders will be typed at the prompt
    file: Path | None
    dry_run: bool
    inputs: InputFiles
    secrets: bool
    seen: int | None = None  # the number of entries that the desk's page showed
    receipt: Receipt | None = None  # once it is carried out, for the desk

    def __call__(self) -> None:
        assert self.request  # for one with none, `dispatch` opens the prompt
        starts, named = self.request.starts, named_ledger(self.file)
        path = find_ledger(self.file) if starts is None else named or file_for(starts)
        if starts is not None and named and not self.file and named.exists():
            raise Refused(already_there(named).message, "CAMPAIGN_FILE names it. Give another with --file.")
        work = self.request.order
        lang = work.lang if isinstance(work, ChatImport) else ENGLISH if isinstance(work, _FILES) else None
        asked = asked_language(lang)
        # A missing address must be found out before anything is recorded.
        receiver = find_receiver(path, work.service) if isinstance(work, Advance) and work.send else None
        if isinstance(work, ChatImport) and work.discord:
            from commands.app.chat.fetching import fetch_chats

            work.chats += fetch_chats(work, Campaign(path).session, self.inputs)
        campaign = Campaign(path, with_progress)
        campaign.secrets = self.secrets
        with campaign.recording(self.request, self.dry_run, self.seen) as session:
            answer_in(asked, session.history)
            receipt = carry_out(session, self.request)
        self.receipt = receipt
        receipt.add_remarks_on(self.inputs)
        if isinstance(work, Advance):
            answers.after_advance(receipt, self.dry_run, work.service, receiver)
        else:
            answers.answer(receipt, self.dry_run, path if starts else None, bool(named))


def _shared(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel=SHARED)


def prepare(
    call: "partial[Work | None]",
    around: Surroundings,
    note: str | None = _shared("--note", "TEXT", "A remark to keep with the entry."),
    date: str | None = _shared("--date", "DATE", "When it was played, such as 2026-03-28."),
    force: str | None = _shared("--force", "REASON", "Record it though it breaks a rule, as a ruling."),
    dry_run: bool = _shared("--dry-run", "", "Say what would happen, and write nothing."),
    secrets: bool = typer.Option("--secrets", hidden=True),  # a dry run names it where it matters
    source: str | None = typer.Option("--source", hidden=True),
    sent: str | None = typer.Option("--sent", hidden=True),
    game: str | None = typer.Option("--game", hidden=True),
) -> Recording:
    """Add the shared options to what a recording command returns, without recording anything yet."""
    if secrets and not dry_run:
        raise BadInput("--secrets is for `log`, `show` and a dry run.", "Add --dry-run, or leave it out.")
    inputs = around.inputs or InputFiles()
    remedy = "Add --dates day-first or --dates month-first to `record`." if around.inputs else ""
    request = Request(
        Order(),
        note=None if note is None else clean_note(note),
        date=None if date is None else read_date(date, inputs.dates, remedy),
        force=None if force is None else clean_note(force),
        source=None if source is None else read_source(source),
        sent=() if sent is None else read_sent(sent),
        game=None if game is None else read_link(game),
    )
    work = call(inputs=inputs) if takes(call.func, "inputs") else call()
    if work is None and (dry_run or note or date or force):
        raise BadInput("The prompt saves each line as it is typed.", "Give that option on each line instead.")
    asked = None if work is None else structs.replace(request, order=work)
    return Recording(asked, around.file, dry_run, inputs, secrets)
