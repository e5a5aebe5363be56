"""Runs the command that some words name, and returns its exit status."""

import os
from collections.abc import Sequence
from pathlib import Path

import typer

from commands.cli.shell import output
from commands.cli.shell.catalogue import command_named, parser_for, usage_error
from commands.cli.shell.command import Surroundings
from commands.cli.shell.play_files import parse
from commands.cli.shell.recording import Recording
from ledger.errors import Ambiguous, BadInput, LedgerError
from ledger.words.language import ENGLISH, speaking

INTERRUPTED = 130


@speaking(ENGLISH)  # a command may choose another, which ends with it
def dispatch(words: Sequence[str], file: Path | None = None) -> int:
    try:
        return _run(list(words), file)
    except Ambiguous as error:
        from projections.views.core.lines import shell_word

        output.complain(error.with_commands(["campaign", *words], shell_word))
        return error.status
    except LedgerError as error:
        output.complain(error)
        return error.status
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        output.complain(
            BadInput(f"{where}{error.strerror}.", "Check the path, its permissions and the free space.")
        )
        return BadInput.status


def _run(words: list[str], file: Path | None) -> int:
    skip = 2 if words[:1] == ["--file"] else 1 if words and words[0].startswith("--file=") else 0
    # Building all seventy commands would take longer than running one.
    name = None if "_CAMPAIGN_COMPLETE" in os.environ else command_named(words[skip:])
    try:
        task = parser_for(name).main(
            words or ["--help"], "campaign", standalone_mode=False, obj=Surroundings(file, parse=parse)
        )
    except typer.TyperException as error:
        raise usage_error(error, name) from None
    if task == INTERRUPTED:  # Typer's answer to a Ctrl-C while it was at work
        raise KeyboardInterrupt
    if isinstance(task, Recording) and task.request is None:
        from commands.cli.shell.prompting.prompt import prompt

        return prompt(task.file, dispatch)
    return (task() if callable(task) else task) or 0
