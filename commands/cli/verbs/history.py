"""Commands that record many orders, or change old ones."""

from typing import Annotated

from commands.app.requests import Batch, Conflicts, Correction, DiceImport
from commands.cli.shell.command import MEND, TABLE
from commands.cli.shell.parameters import Dates, Encoding, argument, choice_option, flag, option
from commands.cli.verbs import Verbs
from commands.files.text import InputFiles
from ledger.errors import BadInput
from ledger.schema.core.orders import Redo, Undo
from ledger.schema.records import Order
from ledger.words.text import clean_note, whole_number

verbs = Verbs()


@verbs.recording("record", TABLE, "record turn-3.play")
def record(
    inputs: InputFiles,
    play: Annotated[str | None, argument("FILE", "One order a line; - is standard input.")] = None,
    encoding: Encoding = None,
    dates: Dates = None,
) -> Batch | None:
    """Record a play file, all or nothing. With no file, a prompt for the table."""
    from commands.cli.shell.play_files import read_play  # which needs the list that this command is in

    return None if play is None else read_play(inputs.path(play), inputs.with_options(encoding, dates))


@verbs.recording("undo", MEND, "undo")
def undo() -> Order:
    """Take back the latest order or correction. It stays in the log, marked."""
    return Undo()


@verbs.recording("redo", MEND, "redo")
def redo() -> Order:
    """Put back what was last undone."""
    return Redo()


@verbs.recording("correct", MEND, 'correct 8 "battle Blue Red --winner Red" --reason "the score sheet"')
def correct(
    inputs: InputFiles,
    entry: Annotated[str, argument("N", "The entry's number.")],
    line: Annotated[str | None, argument("LINE", "The order as it should have been.")] = None,
    void: Annotated[bool, flag("--void", "Strike the entry out.")] = False,
    add: Annotated[str | None, option("--add", '"LINE"', "A forgotten order, to go after the entry.")] = None,
    reason: Annotated[str | None, option("--reason", "TEXT", "Why, for the log and the reports.")] = None,
    conflicts: Annotated[
        Conflicts | None,
        choice_option("--conflicts", "Keep later entries that no longer pass, or strike them out."),
    ] = None,
    revive: Annotated[
        bool, flag("--revive", "Bring back what corrections struck out, if it now passes.")
    ] = False,
) -> Correction:
    """Mend an old entry, and judge all later ones again. Try --dry-run first."""
    from commands.cli.shell.play_files import parse
    from commands.files.play.words import command_words

    if (line is not None) + void + (add is not None) != 1:
        raise BadInput("A correction does one thing.", 'Give a "LINE" in quotes, or --void, or --add "LINE".')
    request = None if void else parse(command_words(line or add or "", inputs.remarks), inputs)
    one_log = request and isinstance(request.order, DiceImport) and len(request.order.logs) == 1
    if request and not (request.is_single or one_log):
        raise BadInput("A correction's line is one order.", "Correct each entry by itself.")
    target = whole_number(entry.lstrip("#"), "an entry's number")
    why = None if reason is None else clean_note(reason)
    return Correction(
        target, "void" if void else "replace" if add is None else "add", request, why, conflicts, revive
    )
