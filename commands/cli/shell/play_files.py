"""Lines of a play file as requests, through the same parser as the command line."""

from itertools import pairwise
from pathlib import Path

import typer

from commands.app.requests import Batch, Request
from commands.cli.shell.catalogue import COMMANDS, GROUPS, leaf_parser, usage_error
from commands.cli.shell.command import Surroundings
from commands.cli.shell.output import with_progress
from commands.cli.shell.recording import Recording, prepare
from commands.files.play.words import command_words
from commands.files.text import STDIN, InputFiles, numbered_lines, read_text
from ledger import limits
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.words.dates import proven_order
from ledger.words.text import nearest, quoted


def parse(words: list[str], inputs: InputFiles) -> Request:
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
            obj=Surroundings(inputs=inputs),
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
    assert recording.request  # only `record` has none
    return recording.request


def read_play(path: Path, inputs: InputFiles) -> Batch:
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
    requests: list[tuple[str, Request]] = []
    for number, words in with_progress(lines, "Reading"):
        try:
            requests.append((f"{source}, line {number}", parse(words, beside)))
        except LedgerError as error:
            errors.append((number, error))
            if len(errors) >= limits.ERRORS:
                break
    errors.sort(key=lambda each: each[0])
    placed = [error.at(f"{source}, line {number}") for number, error in errors[: limits.ERRORS]]
    raise_all(placed, "Nothing was recorded.")
    if not requests:
        raise BadInput(f"{source} holds no orders.", "Write one recording command a line; # begins a comment.")
    return Batch(requests)
