"""Defines the commands that record many orders, or change old ones."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from commands.app.requests import Batch, Conflicts, Correction, DiceImport, LineParser, NextYear, Request
from commands.cli.shell.audiences import always
from commands.cli.shell.command import MEND, TABLE
from commands.cli.shell.output import with_progress
from commands.cli.shell.parameters import Dates, Encoding, argument, choice_option, flag, option
from commands.cli.verbs import Verbs
from commands.files.play.words import command_words
from commands.files.text import STDIN, InputFiles, numbered_lines, read_text
from ledger import limits
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.schema.core.orders import Redo, Undo
from ledger.schema.records import Order
from ledger.words.dates import proven_order
from ledger.words.text import clean_note, whole_number

verbs = Verbs()


def _dates_in(lines: list[tuple[int, str]]) -> Iterator[str]:
    for _, line in lines:
        if "date" in line.lower():
            with suppress(LedgerError):  # it is reported when the line's turn comes
                yield from (text for flag, text in pairwise(command_words(line)) if flag.lower() == "--date")


def read_play(path: Path, inputs: InputFiles, parse: LineParser) -> Batch:
    """Read a play file as a batch of requests, or report all of its lines that can't be read."""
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


@verbs.recording("record", TABLE, "record turn-3.play")
def record(
    inputs: InputFiles,
    parse: LineParser,
    play: str | None = argument("FILE", "One order a line; - is standard input."),
    encoding: Encoding = None,
    dates: Dates = None,
) -> Batch | None:
    """Record a play file, all or nothing. With no file, a prompt for the table."""
    return None if play is None else read_play(inputs.path(play), inputs.with_options(encoding, dates), parse)


@verbs.recording("undo", MEND, "undo", everyday=always)
def undo() -> Order:
    """Take back the latest order or correction. It stays in the log, marked."""
    return Undo()


@verbs.recording("redo", MEND, "redo")
def redo() -> Order:
    """Put back what was last undone."""
    return Redo()


@verbs.recording(
    "correct", MEND, 'correct 8 "battle Blue Red --winner Red" --reason "the score sheet"', everyday=always
)
def correct(
    inputs: InputFiles,
    parse: LineParser,
    entry: Annotated[str, argument("N", "The entry's number.")],
    line: str | None = argument("LINE", "The order as it should have been."),
    void: bool = flag("--void", "Strike the entry out."),
    add: str | None = option("--add", '"LINE"', "A forgotten order, to go after the entry."),
    reason: str | None = option("--reason", "TEXT", "Why, for the log and the reports."),
    conflicts: Conflicts | None = choice_option(
        "--conflicts", "Keep later entries that no longer pass, or strike them out."
    ),
    revive: bool = flag("--revive", "Bring back what corrections struck out, if it now passes."),
) -> Correction:
    """Mend an old entry, and judge all later ones again. Try --dry-run first."""
    if (line is not None) + void + (add is not None) != 1:
        raise BadInput("A correction does one thing.", 'Give a "LINE" in quotes, or --void, or --add "LINE".')
    request = None if void else parse(command_words(line or add or "", inputs.remarks), inputs)
    if request and isinstance(request.order, NextYear) and not request.order.keep:
        request.order = request.order.opening  # the players have entries of their own
    one_log = request and isinstance(request.order, DiceImport) and len(request.order.logs) == 1
    if request and not (request.is_single or one_log):
        raise BadInput(
            "A correction's line is one order.", "Correct each entry by itself, and quote a name with a space."
        )
    target = whole_number(entry.lstrip("#"), "an entry's number")
    why = None if reason is None else clean_note(reason)
    return Correction(
        target, "void" if void else "replace" if add is None else "add", request, why, conflicts, revive
    )
