"""Runs the command that some words name, and reads a play file's lines with the same parser."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from commands.app.requests import ChatImport, Request
from commands.cli.shell import output
from commands.cli.shell.catalogue import (
    ALIASES,
    COMMANDS,
    GROUPS,
    command_named,
    leaf_parser,
    parser_for,
    usage_error,
)
from commands.cli.shell.command import Surroundings, unknown_command
from commands.cli.shell.recording import Recording, prepare
from commands.cli.verbs.desk import DeskWanted
from commands.files.text import BOT_TOKEN, InputFiles
from ledger.errors import Ambiguous, BadInput, LedgerError, file_fault
from ledger.words.language import ENGLISH, speaking
from projections.views.core.lines import quote, shell_word

if TYPE_CHECKING:
    from commands.desk.shell import Shell

INTERRUPTED = 130


@speaking(ENGLISH)  # a command may choose another, which ends with it
def dispatch(words: Sequence[str], file: Path | None = None) -> int:
    try:
        return _run(list(words), file)
    except Ambiguous as error:
        problem: LedgerError = error.with_commands(["campaign", *words], shell_word)
    except LedgerError as error:
        problem = error
    except OSError as error:
        problem = file_fault(error)
    output.complain(problem)
    return problem.status


def _part_file_option(words: list[str]) -> tuple[list[str], list[str]]:
    """Part a leading `--file PATH` from the words that follow it."""
    count = 2 if words[:1] == ["--file"] else 1 if words and words[0].startswith("--file=") else 0
    return words[:count], words[count:]


def _spelled_out(words: list[str]) -> list[str]:
    """Put a command's name in place of its alias, and turn `help COMMAND` into `COMMAND --help`."""
    first, rest = ALIASES.get(words[0].lower(), words[0]), words[1:]
    topic = _part_file_option(rest)[1]
    if first.lower() == "help" and topic:
        if name := command_named(topic):
            return [*name.split(), "--help"]
        if topic[0].lower() in GROUPS:
            return [topic[0], "--help"]
    return [first, *rest]


def _task_for(words: list[str], file: Path | None) -> Any:
    """Parse a command's words into the work that they ask for, or the exit status if it is done already."""
    if any(BOT_TOKEN.fullmatch(word.removeprefix("discord:")) for word in words):
        hint = "Save it in a file called LEDGER.token, and give discord: with the number from Copy Channel ID."
        raise BadInput("That line holds the secret token of a Discord bot, so it isn't run.", hint)
    leading, words = _part_file_option(words)
    words = words if leading == ["--file"] else _spelled_out(words or ["help"])  # Typer asks for the path
    # Building all seventy commands would take longer than running one.
    name = None if "_CAMPAIGN_COMPLETE" in os.environ else command_named(words)
    try:
        task = parser_for(name).main(
            [*leading, *words], "campaign", standalone_mode=False, obj=Surroundings(file, parse=parse)
        )
    except typer.TyperException as error:
        raise usage_error(error, name) from None
    if task == INTERRUPTED:  # Typer's answer to a Ctrl-C while it was at work
        raise KeyboardInterrupt
    return task


def _run(words: list[str], file: Path | None) -> int:
    task = _task_for(words, file)
    if isinstance(task, Recording) and task.request is None:
        from commands.cli.shell.prompt import prompt

        return prompt(task.file, dispatch)
    done = task() if callable(task) else task
    if isinstance(done, DeskWanted):
        import webbrowser

        if not done.folder.is_dir():
            done.folder.mkdir()
            output.warn(f"There was no folder {done.folder}, so it has been made.")
        open_desk(done.folder, done.port, webbrowser.open if done.browser else None)
        return 0
    return done or 0


def desk_shell() -> "Shell":
    from commands.cli.shell import lending

    return lending.shell(parse, _task_for)


def open_desk(folder: Path, port: int | None, show: Callable[[str], object] | None) -> None:
    """Serve the desk of a folder, until Ctrl-C or its Quit button."""
    from commands.desk.server import serve

    serve(desk_shell(), folder, port, show)


def parse(words: list[str], inputs: InputFiles) -> Request:
    """Read the words of one line of a play file as a request to record something."""
    grouped = bool(words) and words[0].lower() in GROUPS
    name = " ".join(words[: 1 + grouped]).lower()
    if (name := ALIASES.get(name, name)) not in COMMANDS:
        raise unknown_command(name, COMMANDS, "Start a title or a comment with #.")
    if COMMANDS[name].prepare is not prepare or name in ("record", "advance"):
        raise BadInput(f"`{name}` is not an order, so it can't stand here.", "Run it by itself.")
    parser = leaf_parser(name)
    try:
        context = parser.make_context(
            name,
            words[1 + grouped :],
            obj=Surroundings(inputs=inputs, parse=parse),
            token_normalize_func=str.lower,
            help_option_names=[],
        )
        recording: Recording = parser.invoke(context)
    except typer.TyperException as error:
        raise usage_error(error, name) from None
    except Ambiguous as error:
        raise error.with_commands(words, quote) from None
    if recording.file or recording.dry_run:
        raise BadInput(
            "--file and --dry-run belong to the whole command, not to one line.", "Move it out of the line."
        )
    assert recording.request  # only `record` has none
    if isinstance(recording.request.order, ChatImport) and recording.request.order.discord:
        raise BadInput("Only a command may read from Discord, so this can't stand here.", "Run it by itself.")
    return recording.request
