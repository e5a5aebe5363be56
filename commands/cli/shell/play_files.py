"""Parses a line of a play file, with the same parser as the command line."""

import typer

from commands.app.requests import Request
from commands.cli.shell.catalogue import COMMANDS, GROUPS, leaf_parser, usage_error
from commands.cli.shell.command import Surroundings
from commands.cli.shell.recording import Recording, prepare
from commands.files.text import InputFiles
from ledger.errors import Ambiguous, BadInput
from ledger.words.text import nearest, quoted
from projections.views.core.lines import quote


def parse(words: list[str], inputs: InputFiles) -> Request:
    """Read the words of one line of a play file as a request to record something."""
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
    return recording.request
