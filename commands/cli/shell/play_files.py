"""Lines of a play file as requests, through the same parser as the command line."""

from functools import partial
from itertools import pairwise
from pathlib import Path

import typer
from msgspec import structs

from commands.app.batches import Job, run_all
from commands.app.requests import Request
from commands.app.session import Session
from commands.cli.shell.catalogue import COMMANDS, GROUPS, Setting, leaf_parser, usage_error
from commands.cli.shell.output import with_progress
from commands.cli.shell.recording import Batch, Recording, prepare
from commands.files.play.words import command_words
from commands.files.text import STDIN, InputFiles, numbered_lines, read_text
from ledger import limits
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.words.dates import proven_order
from ledger.words.text import nearest, quoted


def parse(words: list[str], inputs: InputFiles) -> Recording:
    grouped = bool(words) and words[0].lower() in GROUPS
    name = " ".join(words[: 1 + grouped]).lower()
    if name not in COMMANDS:
        near = nearest(name, COMMANDS)
        hint = f"Did you mean {near}?" if near else "Start a title or a comment with #."
        raise BadInput(f"{quoted(name)} is not a command.", hint)
    if COMMANDS[name].prepare is not prepare or name == "record":
        raise BadInput(f"`{name}` is not an order, so it can't stand here.", "Run it by itself.")
    parser = leaf_parser(name)
    try:
        context = parser.make_context(
            name,
            words[1 + grouped :],
            obj=Setting(inputs=inputs),
            token_normalize_func=str.lower,
            help_option_names=[],
        )
        recording: Recording = parser.invoke(context)
    except typer.TyperException as error:
        raise usage_error(error, name) from None
    if recording.file or recording.dry_run:
        raise BadInput(
            "--file and --dry-run belong to the whole command, not to one line.", "Move it out of the line."
        )
    return recording


def read_play(path: Path, inputs: InputFiles, defaults: Request) -> Batch:
    source = "standard input" if path == STDIN else path
    errors: list[tuple[int, LedgerError]] = []
    lines: list[tuple[int, list[str]]] = []
    for number, line in numbered_lines(read_text(path, inputs), path):
        try:
            if words := command_words(line):
                lines.append((number, words))
        except LedgerError as error:
            errors.append((number, error))
    dates = (text for _, words in lines for flag, text in pairwise(words) if flag.lower() == "--date")
    beside = InputFiles(path.parent, None, inputs.dates or proven_order(dates), inputs.remarks)
    jobs: list[tuple[str, Job]] = []
    starts = None
    for number, words in with_progress(lines, "Reading"):
        try:
            recording = parse(words, beside)
            starts = starts if jobs else recording.starts
            jobs.append((f"{source}, line {number}", _with_defaults(recording.job, defaults)))
        except LedgerError as error:
            errors.append((number, error))
            if len(errors) >= limits.ERRORS:
                break
    errors.sort(key=lambda each: each[0])
    raise_all(
        [error.at(f"{source}, line {number}") for number, error in errors[: limits.ERRORS]],
        "Nothing was recorded.",
    )
    if not jobs:
        raise BadInput(f"{source} holds no orders.", "Write one recording command a line; # begins a comment.")
    return Batch(partial(_record, jobs), starts)


def _record(jobs: list[tuple[str, Job]], session: Session) -> None:
    run_all(session, with_progress(jobs, "Recording"))


def _with_defaults(job: Job, defaults: Request) -> Job:
    if not isinstance(job, Request):
        return job
    note, date = job.note or defaults.note, job.date or defaults.date
    return structs.replace(job, note=note, date=date, force_if_needed=defaults.force_if_needed)
