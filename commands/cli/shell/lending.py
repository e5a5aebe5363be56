"""Lends the desk the command line's parser, its commands and their parameters."""

import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path
from typing import Any

from commands.app.requests import LineParser
from commands.cli.shell.catalogue import COMMANDS, command_named, leaf_parser
from commands.cli.shell.recording import Recording, prepare
from commands.cli.verbs.desk import DeskWanted
from commands.desk.shell import Field, Printed, Shell
from ledger.errors import BadInput, LedgerError, file_fault
from ledger.schema.games import Rulebook
from ledger.words.language import ENGLISH, language, speaking

TaskParser = Callable[[list[str], Path | None], Any]

_IN_THE_DESKS_LANGUAGE = ("export", "backup", "audit")  # in a terminal these answer in English
_NO_FIELD = ("file", "force", "dry_run", "encoding")


def _task(task_for: TaskParser, words: list[str], file: Path | None, seen: int | None) -> Any:
    """Parse a command for the desk, which refuses what only a terminal can do."""
    if any(word.lower().startswith("--install-completion") for word in words):  # it writes to the home folder
        raise BadInput("Tab completion is for a terminal.", "Run that command there.")
    task = task_for(words, file)
    if isinstance(task, Recording):
        if task.request is None:
            raise BadInput("The prompt needs a terminal.", "Type one order here, or name a play file.")
        if task.file == file and task.request.starts is not None:
            task.file = None  # a new campaign gets a file of its own
        elif task.file == file:
            task.seen = seen
    return task


def run(task_for: TaskParser, words: list[str], file: Path | None, seen: int | None) -> Printed:
    """Run a command with nothing on its standard input, and collect what it prints."""
    task = error = None
    spoken = language() if words and words[0] in _IN_THE_DESKS_LANGUAGE else ENGLISH
    out, err, keyboard = StringIO(), StringIO(), sys.stdin
    sys.stdin = TextIOWrapper(BytesIO())
    try:
        with speaking(spoken), redirect_stdout(out), redirect_stderr(err):
            task = _task(task_for, words, file, seen)
            status = (task() if callable(task) else task) or 0
        if isinstance(status, DeskWanted):
            raise BadInput("The desk is open already.")
    except (LedgerError, OSError) as caught:
        error = file_fault(caught) if isinstance(caught, OSError) else caught
        status = error.status
    finally:
        sys.stdin = keyboard
    receipt = task.receipt if isinstance(task, Recording) else None
    return Printed(status, out.getvalue(), err.getvalue(), error, receipt)


def fields(words: list[str]) -> tuple[str, list[Field]]:
    """Name the command that these words begin, and list its parameters with the values that they give."""
    if not (name := command_named(words)):
        raise BadInput("That is not a command.")
    parser = leaf_parser(name)
    context = parser.context_class(parser, resilient_parsing=True)
    given, _, _ = parser.make_parser(context).parse_args(words[len(name.split()) :])
    listed = []
    for each in parser.params:
        value = given.get(each.name)
        if each.name not in _NO_FIELD and (value or not each.hidden):
            field = Field(
                name=each.name,
                flag=each.opts[0] if each.param_type_name == "option" else "",
                kind=each.metavar or "",
                help=each.help or "",
                values=[*value] if isinstance(value, list | tuple) else [str(value)] if value else [],
                choices=[*(each.type_descriptor.choices or ())],
                is_required=each.required,
                is_switch=getattr(each, "is_flag", False),
                takes_many=each.multiple or each.nargs == -1,
            )
            listed.append(field)
    return name, listed


def orders(rules: Rulebook) -> list[str]:
    """Name the commands that record an order under these rules."""
    recording = (each for each in COMMANDS.values() if each.prepare is prepare and each.is_for(rules))
    return [each.name for each in recording if each.name not in ("new", "record", "advance", "undo", "redo")]


def shell(parse: LineParser, task_for: TaskParser) -> Shell:
    return Shell(parse, partial(run, task_for), fields, orders)
