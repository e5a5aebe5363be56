"""Commands that bring files in, and write them out."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from msgspec import structs

from commands.app.requests import Request
from commands.app.session import Session
from commands.cli.shell import output
from commands.cli.shell.catalogue import FILES, command, find_ledger, named_ledger, on_file
from commands.cli.shell.output import say
from commands.cli.shell.parameters import (
    PLAYERS,
    Dates,
    Encoding,
    Season,
    argument,
    choice_option,
    flag,
    option,
)
from commands.cli.shell.reading import AsRecorded, At, intact_log
from commands.cli.shell.recording import Batch, file_for, recording
from commands.files.text import InputFiles, read_bytes
from ledger.errors import BadInput, Damaged, LedgerError, Refused
from ledger.storage import store
from ledger.storage.files import already_there
from ledger.storage.history import History
from ledger.storage.seals import seal_of
from ledger.words.text import counted, listing
from projections.state import State


@command("export", FILES, "export season-1.html --season 1", on_file)
def export(
    file: Path | None,
    out: Annotated[str, argument("OUT", ".html .md .bbcode .xlsx .csv .json .db .svg .png .jsonl or .play")],
    season: Season = None,
    turn: Annotated[str | None, option("--turn", "S1T2", "Only this turn.")] = None,
    table: Annotated[
        str | None, option("--table", "NAME", "One table, such as score, standings, battles, rolls or log.")
    ] = None,
    at: At = None,
    as_recorded: AsRecorded = False,
) -> None:
    """Write a report, a table, a picture of the map, or the history."""
    from commands.files.exporting.formats import Wanted, export

    log = intact_log(find_ledger(file))
    with output.working(len(log), "Writing"):
        written = export(History(log), Path(out), Wanted(season, turn, table, at, as_recorded))
    say(f"Wrote {listing(written)}.")


@command("backup", FILES, "backup safe/summer-war.campaign", on_file)
def backup(
    file: Path | None, out: Annotated[str, argument("OUT", "A new file, or a folder to put it in.")]
) -> None:
    """Make a consistent copy of the ledger, and check it."""
    source, path = find_ledger(file), Path(out)
    log = store.read(source)
    path = path / f"{source.stem}-{len(log)}.campaign" if path.is_dir() else path
    store.create(path, log)
    copy = store.read(path)
    say(f"Wrote {path}, and checked its {counted(len(copy), 'entry', 'entries')}. Seal: {seal_of(copy)}")
    if path.suffix == ".campaign" and path.resolve().parent == source.resolve().parent:
        say("This folder now has two ledgers: move the copy somewhere safer, or commands will need --file.")


@recording("import results", FILES, "import results league.xlsx --join")
def import_results(
    inputs: InputFiles,
    defaults: Request,
    sheet: Annotated[str, argument("FILE", "CSV, TSV or .xlsx, with a row for each game.")],
    join: Annotated[bool, flag("--join", "Add the sheet's new names as players.")] = False,
    columns: Annotated[
        list[str] | None, option("--column", "FIELD=HEADER", "Name a column, such as player=Home.")
    ] = None,
    tab: Annotated[str | None, option("--sheet", "NAME", "Which sheet of a workbook.")] = None,
    encoding: Encoding = None,
    dates: Dates = None,
    score_dates: Annotated[
        Literal["day-first", "month-first"] | None,
        choice_option("--score-dates", "How to read a score that became a date."),
    ] = None,
    new: Annotated[
        bool, flag("--new", "Its games are new ones, where it looks like an earlier sheet.")
    ] = False,
    again: Annotated[
        bool, flag("--again", "It continues an earlier import, where the file can't say.")
    ] = False,
) -> Batch:
    """Record a sheet of battle results. Run it again when the sheet has grown."""
    from commands.app.sheets.importing import Import
    from commands.files.results.reading import SheetOptions, read_results

    if new and again:
        raise BadInput("A sheet is either new or continued.", "Give --new or --again, not both.")
    options = SheetOptions(columns or (), tab, score_dates)
    table, results, errors = read_results(inputs.path(sheet), inputs.with_options(encoding, dates), options)

    def record(session: Session) -> None:
        importing = Import(session, table, defaults, inputs.remarks)
        progress = partial(output.with_progress, doing="Importing")
        importing.run(results, errors, join, "new" if new else "again" if again else None, progress)

    return Batch(record)


@recording("import dice", FILES, "import dice blue-die.txt --die D6 --player Blue")
def import_dice(
    inputs: InputFiles,
    defaults: Request,
    log: Annotated[str, argument("FILE", "One face a line, or a sheet with a column for each die or player.")],
    die: Annotated[
        str | None, option("--die", "D6", "The die that was rolled, unless the headers say.")
    ] = None,
    player: Annotated[str | None, option("--player", "PLAYER", "Whose die it is.", PLAYERS)] = None,
    encoding: Encoding = None,
    name: Annotated[str | None, option("--name", "TEXT", "What the log is called, if not as its file.")] = None,
    new: Annotated[bool, flag("--new", "All its rolls are new, though it begins like an earlier log.")] = False,
) -> Batch:
    """Record a log of real rolls, for `dice stats`. Run it again when the log has grown."""
    from commands.app.dice_imports import dice_order, only_the_rest, unowned
    from commands.files.dice_logs import read_dice_logs

    path = inputs.path(log)
    logs = read_dice_logs(path, f"D{die}" if die and die.isdigit() else die, inputs.with_options(encoding))
    order_of = partial(dice_order, file=name or path.name, player=player, alone=len(logs) == 1)

    def record(session: Session) -> None:
        for each in logs:
            whole = order_of(session.state, each)
            if each.label and not whole.player and len(logs) > 1:
                inputs.remarks.append(unowned(session.state, each))
            if order := whole if new else only_the_rest(session.history, session.state, whole, inputs.remarks):
                session.submit(structs.replace(defaults, order=order))

    alone = structs.replace(defaults, order=partial(order_of, log=logs[0]), force=defaults.force_if_needed)
    return Batch(record, alone=alone if len(logs) == 1 else None)


@command("import ledger", FILES, "import ledger history.jsonl --file restored.campaign", on_file)
def import_ledger(file: Path | None, history: Annotated[str, argument("FILE", "A .jsonl export.")]) -> None:
    """Make a ledger from an exported history, with the same seal."""
    from ledger.storage.jsonl import from_jsonl

    data = read_bytes(Path(history)).removeprefix(b"\xef\xbb\xbf")
    try:
        log = from_jsonl(data)
        state = State().fold(History(log).facts())
    except Damaged as error:
        raise Refused(f"{history}: {error.message}", "Export it again from the ledger.") from None
    except LedgerError as error:
        raise error.at(history) from None
    path = named_ledger(file) or file_for(state.charter.name)
    if path.exists():
        raise already_there(path)
    store.create(path, log)
    say(f"Made {path}, with {counted(len(log), 'entry', 'entries')}. Seal: {seal_of(log)}")
