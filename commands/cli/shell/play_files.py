"""Lines of a play file as requests, through the same parser as the command line."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import typer

from commands.app.requests import Batch, Request
from commands.cli.shell.catalogue import COMMANDS, GROUPS, leaf_parser, usage_error
from commands.cli.shell.command import Surroundings
from commands.cli.shell.output import with_progress
from commands.cli.shell.recording import Recording, prepare
from commands.files.play.words import command_words
from commands.files.text import STDIN, InputFiles, numbered_lines, read_text
from ledger import limits
from ledger.errors import Ambiguous, BadInput, LedgerError, raise_all
from ledger.words.dates import proven_order
from ledger.words.text import nearest, quoted
from projections.views.core.lines import quote


@lru_cache(maxsize=512)
def _parser_of(name: str, flags: frozenset[str]) -> tuple[Any, dict[str, Any]]:
    """A parser of these options alone, and what the others come to. Typer spends as long on an absent one."""
    whole = leaf_parser(name)
    options = {each: {*each.opts, *each.secondary_opts} for each in whole.params if each.opts[0][0] == "-"}
    if flags.difference(*options.values()):  # a slip, for which Typer suggests any of them
        return whole, {}
    absent = [each for each, spellings in options.items() if flags.isdisjoint(spellings) and not each.required]
    context, parser = whole.context_class(whole), copy(whole)
    for each in absent:
        each.handle_parse_result(context, {}, [])
    parser.params = [each for each in whole.params if each not in absent]
    return parser, context.params


def parse(words: list[str], inputs: InputFiles) -> Request:
    grouped = bool(words) and words[0].lower() in GROUPS
    name = " ".join(words[: 1 + grouped]).lower()
    if name not in COMMANDS:
        near = nearest(name, COMMANDS)
        hint = f"Did you mean {near}?" if near else "Start a title or a comment with #."
        raise BadInput(f"{quoted(name)} is not a command.", hint)
    if COMMANDS[name].prepare is not prepare or name == "record":
        raise BadInput(f"`{name}` is not an order, so it can't stand here.", "Run it by itself.")
    rest = words[1 + grouped :]
    flags = frozenset(word.partition("=")[0].lower() for word in rest if word.startswith("-"))
    parser, defaults = _parser_of(name, flags)
    try:
        context = parser.make_context(
            name,
            rest,
            obj=Surroundings(inputs=inputs),
            token_normalize_func=str.lower,
            help_option_names=[],
        )
        context.params |= defaults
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


def _dates_in(lines: list[tuple[int, str]]) -> Iterator[str]:
    for _, line in lines:
        if "date" in line.lower():
            with suppress(LedgerError):  # it is reported when the line's turn comes
                yield from (text for flag, text in pairwise(command_words(line)) if flag.lower() == "--date")


def read_play(path: Path, inputs: InputFiles) -> Batch:
    source = "standard input" if path == STDIN else path
    lines = numbered_lines(read_text(path, inputs, limits.PLAY_BYTES), path)
    beside = InputFiles(path.parent, None, inputs.dates or proven_order(_dates_in(lines)), inputs.remarks)
    errors: list[LedgerError] = []
    requests: list[tuple[str, Request]] = []
    for number, line in with_progress(lines, "Reading"):
        place = f"{source}, line {number}"
        cut: list[str] = []
        try:
            if words := command_words(line, cut):
                requests.append((place, parse(words, beside)))
        except LedgerError as error:
            error.hint = "\n".join(filter(None, [error.hint, *cut]))
            errors.append(error.at(place))
            if len(errors) >= limits.ERRORS:
                break
        inputs.remarks += [each.replace(": ", f": {place}: ", 1) for each in cut]
    raise_all(errors, "Nothing was recorded.")
    if not requests:
        raise BadInput(f"{source} holds no orders.", "Write one recording command a line; # begins a comment.")
    return Batch(requests)
