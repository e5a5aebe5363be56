"""Defines a command, and finds the ledger that it works on."""

import inspect
import os
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from commands.app.requests import LineParser
from commands.cli.shell.audiences import Audience, always, never
from commands.files.text import InputFiles
from ledger.errors import BadInput, Unusable
from ledger.schema.games import Rulebook
from ledger.storage.files import ledgers_here, typed_path
from ledger.words.text import listing, nearest, quoted

BoundCommand = partial[int | None]  # a command's function, with its own arguments bound
Task = Callable[[], int | None]

# The panels of `--help`. A game brings its own.
START, LOOK, TABLE = "Start a campaign", "See where things stand", "Record play"
ARRANGE, BY_CHAT = "Arrange games", "Play by chat"
MEND, DISPUTES, FILES = "Mend mistakes", "Settle disputes", "Reports, imports and backups"

FILE_HELP = "The ledger; else CAMPAIGN_FILE, else the only .campaign file here."
_RULE_CODES = re.compile(r" \([A-Z][0-9][^)]*\)")


class Surroundings(Struct):
    """A command is given these besides its own words: the ledger, and how to read files and lines."""

    file: Path | None = None
    inputs: InputFiles | None = None
    # The parser is built from the list of all commands, so one that reads lines is handed it.
    parse: LineParser | None = None


class Command(Struct):
    name: str
    function: Callable[..., Any]
    panel: str
    example: str
    # Takes the function with its own arguments bound, and then the shared options. It only prepares a task:
    # nothing is read or written while Typer is parsing, so a play file can use the same parser.
    prepare: Callable[..., Task]
    after: str = ""  # another module's command, which it follows in `--help`
    aliases: tuple[str, ...] = ()  # other words that run it
    only: Audience = always  # the campaigns that have a use for it
    everyday: Audience = never  # those of them whose `--help` lists it

    def is_for(self, rules: Rulebook) -> bool:
        return bool(self.only(rules))

    def is_everyday(self, rules: Rulebook) -> bool:
        return self.is_for(rules) and bool(self.everyday(rules))

    @property
    def summary(self) -> str:
        """Say what it does as a list should: in its help's first paragraph, without the rules' numbers."""
        first = (inspect.getdoc(self.function) or "").partition("\n\n")[0]
        return _RULE_CODES.sub("", " ".join(first.split()))


def unknown_command(name: str, known: Iterable[str], remedy: str) -> BadInput:
    near = nearest(name, known)
    return BadInput(f"{quoted(name)} is not a command.", f"Did you mean {near}?" if near else remedy)


def on_file(call: BoundCommand, around: Surroundings) -> Task:
    """Prepare a command that shares no option but `--file`."""
    return partial(call, file=around.file) if takes(call.func, "file") else call


@cache
def takes(function: Callable[..., Any], parameter: str) -> bool:
    return parameter in inspect.signature(function).parameters


def named_ledger(file: Path | None) -> Path | None:
    name = file or os.environ.get("CAMPAIGN_FILE")
    return typed_path(name) if name else None


def find_ledger(file: Path | None, besides: Path | None = None) -> Path:
    """Find the ledger that was named, or else the only one here. `besides` is another copy, to pass over."""
    if path := named_ledger(file):
        return path
    found = [path for path in ledgers_here() if not besides or path.resolve() != besides.resolve()]
    if not found:
        raise Unusable(
            "There is no ledger in this folder.", "Start one with `campaign new NAME`, or give --file PATH."
        )
    if len(found) > 1:
        raise BadInput(
            f"This folder has several ledgers: {listing(found)}.", "Choose with --file PATH or CAMPAIGN_FILE."
        )
    return found[0]
