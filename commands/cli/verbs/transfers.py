"""Defines the commands that bring files in, write them out, and keep copies of the ledger."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Literal

from commands.app.campaign import Campaign, file_for
from commands.app.requests import DiceImport, LineParser, SheetImport
from commands.cli.shell import parameters as p
from commands.cli.shell.audiences import always, with_rounds
from commands.cli.shell.command import FILES, START, find_ledger, named_ledger
from commands.cli.shell.output import as_json, say, warn, working
from commands.cli.shell.parameters import argument, choice_option, flag, option
from commands.cli.shell.reading import AsRecorded, At, Lang, View, salvage, unopened
from commands.cli.verbs import Verbs
from commands.files.text import InputFiles
from ledger.errors import BadInput, LedgerError, Refused
from ledger.schema.games import GAME_SECTIONS
from ledger.schema.ids import PlayerId
from ledger.storage.files import ledgers_here, typed_path
from ledger.storage.history import History
from ledger.storage.marks import reminder, unmended
from ledger.storage.seals import seal_of
from ledger.words.language import ENGLISH, phrase, speaking, tr
from ledger.words.text import counted, listing
from projections.state.moments import locate
from projections.views.chronicle import journal
from projections.views.core.lines import shell_word
from projections.views.game import Json
from projections.views.telling import NarratedEntry
from projections.views.veil import secret_entries, veiled

verbs = Verbs({"import": "Bring in results, dice logs or an exported ledger."})
_SHOWN = 10
_ON_AN_IPHONE = phrase(
    "An iPhone may show this file without its buttons. To post a link instead, put it on any static "
    "web host, such as Netlify or GitHub Pages. Anyone with the link can then read it."
)
_HOLDS_SECRETS = phrase(
    "It holds this turn's secret orders: don't open it or pass it on before movement closes."
)


@verbs.command("export", FILES, "export season-1.html --season 1", everyday=always)
def export(
    file: Path | None,
    out: Annotated[
        str, argument("OUT", ".html .md .bbcode .xlsx .csv .json .db .svg .png .gif .jsonl or .play")
    ],
    season: p.Season = None,
    turn: str | None = option("--turn", "S1T2", "Only this turn."),
    table: str | None = option(
        "--table", "NAME", "One table, such as score, standings, battles, rolls or log."
    ),
    no_tables: bool = flag("--no-tables", "BBCode with lists, for a forum that has no tables."),
    at: At = None,
    as_recorded: AsRecorded = False,
    lang: Lang = None,
) -> None:
    """Write a report, a table, a poster, a film, or the history."""
    from commands.files.exporting.formats import HISTORIES, Wanted

    with speaking(ENGLISH):  # `salvage` chooses the file's language, which is not the answer's
        salvage(campaign := Campaign(find_ledger(file)), lang)
        with working(len(campaign.history.log), "Writing"):
            written = campaign.export(typed_path(out), Wanted(season, turn, table, at, as_recorded, no_tables))
    if at and (warning := locate(campaign.history, at, as_recorded).warning):
        warn(f"Warning: {warning}")
    if numbers := unmended(campaign.history):
        warn(f"Warning: {reminder(numbers)}. This export may be wrong, and a play file may not record.")
    say_kept(written.kept)
    say(tr("Wrote {files}.", files=listing(written.paths)))
    if campaign.has_secret_orders and typed_path(out).suffix.lower() in HISTORIES:
        say(tr(_HOLDS_SECRETS))
    if written.paths[0].suffix.lower() == ".html":
        say(tr(_ON_AN_IPHONE))


def say_kept(kept: dict[Path, Path]) -> None:
    for path, aside in kept.items():
        words = phrase("{file} may hold something that this export doesn't, so it is kept as {aside}.")
        say(tr(words, file=path, aside=aside))


@verbs.command("backup", FILES, "backup safe/summer-war.campaign", everyday=always)
def backup(
    file: Path | None, out: Annotated[str, argument("OUT", "A new file, or a folder to put it in.")]
) -> None:
    """Make a consistent copy of the ledger, and check it."""
    source = find_ledger(file)
    copy = Campaign(source).back_up(typed_path(out), into=out.endswith(("/", os.sep)))
    path, log = copy.path, copy.history.log
    words = phrase("Wrote {file}, and checked its {entries}. Seal: {seal}")
    say(tr(words, file=path, entries=counted(len(log), "entry", "entries"), seal=seal_of(log)))
    if copy.has_secret_orders:
        say(tr(_HOLDS_SECRETS))
    if path.suffix == ".campaign" and path.resolve().parent == source.resolve().parent:
        say("This folder now has two ledgers: move the copy somewhere safer, or commands will need --file.")


def _list(title: str, entries: Sequence[NarratedEntry]) -> None:
    if entries:
        say(f"{title}: {counted(len(entries), 'entry', 'entries')}", bold=True)
        for each in entries[:_SHOWN]:
            say(f"  Entry {each.number}: {f'[{each.mark}] ' if each.mark else ''}{each.text}", hang=4)
        if entries[_SHOWN:]:
            say(f"  … and so on, to entry {entries[-1].number}.")


@verbs.command("restore", FILES, "restore safe/summer-war-120.campaign")
def restore(
    file: Path | None, backup: Annotated[str, argument("BACKUP", "A backup, or a .jsonl export.")]
) -> None:
    """Put a backup in the ledger's place, and keep the replaced one."""
    from commands.app.copies.restoring import read_copy

    copy = read_copy(typed_path(backup))
    others = [each for each in ledgers_here() if each.resolve() != copy.path.resolve()]
    path = find_ledger(file, copy.path) if others or named_ledger(file) else file_for(copy.name)
    done = Campaign(path).restore(copy)
    say(f"Restored {path}, with {counted(len(copy.log), 'entry', 'entries')}. Seal: {seal_of(copy.log)}")
    if done.kept:
        say(f"What was there is kept as {listing(done.kept)}.")
    _list("Given up", done.given_up)
    if done.unreadable:
        say("The replaced ledger was damaged: what couldn't be read there isn't listed.")
    elif done.given_up:
        command = f"campaign compare {shell_word(str(done.kept[0]))} --out given-up.play"
        say(f"To have them back as orders:\n  {command}" + (f" --file {shell_word(str(path))}" if file else ""))
    elif done.kept:
        say("No entry was given up.")


@verbs.reading("compare", FILES, "compare laptop.campaign --out theirs.play", unopened)
def compare(
    view: View,
    parse: LineParser,
    other: Annotated[str, argument("OTHER", "Another copy: a ledger, or a .jsonl export.")],
    out: str | None = option("--out", "FILE.play", "Write its own orders, to record here."),
) -> None:
    """Show where two copies of a campaign part, and what each has since."""
    from commands.app.copies.restoring import read_copy

    copy = read_copy(typed_path(other))
    here, there = Campaign(find_ledger(view.file, copy.path)).session.history, History(copy.log)
    if here.log.campaign != there.log.campaign:
        raise Refused(f"{copy.path} is another campaign: the two share no entry.", "Check both names.")
    if out and not out.lower().endswith(".play"):
        raise BadInput("--out writes a play file.", "End its name in .play.")
    same = here.log.shared_with(there.log)
    if not view.json:
        parted = same < max(len(here.log), len(there.log))
        say(f"The copies are the same up to entry {same}." if parted else "The copies are the same.")
        _list("Only here", journal(veiled(here))[same:])
        _list(f"Only in {copy.path}", journal(veiled(there))[same:])
        if len(there.log) > same and not out:
            say("Add --out theirs.play to write the other copy's orders, which `record` takes here.")
    more = _write_orders(here, there, typed_path(out), view.json, parse) if out else {}
    if view.json:
        as_json({"same_until": same, "here": len(here.log) - same, "there": len(there.log) - same} | more)


def _write_orders(here: History, there: History, path: Path, quietly: bool, parse: LineParser) -> Json:
    from commands.app.copies.merging import IN_ONE_PIECE, Merge
    from commands.files.exporting.writing import write_all
    from commands.files.play.side_files import as_bytes

    merge = Merge(here, there, path.name, parse)
    written = write_all({path.with_name(name): as_bytes(text) for name, text in merge.files.items()})
    held = merge.held
    if has_secrets := bool(secret_entries(here) or secret_entries(there)):  # a reason may name an order
        held = ["One of their entries, for a reason that the file gives."] * len(held)
    if not quietly:
        say_kept(written.kept)
        say(f"Wrote {counted(merge.orders, 'order')} to {path}.")
        if has_secrets:
            say(tr(_HOLDS_SECRETS))
        if held:
            say("Left in it as comments, for you to decide:\n  " + "\n  ".join(held), hang=4)
        if merge.counts_entries:
            say(IN_ONE_PIECE)
        if merge.orders:
            say(f"Read it, and then:\n  campaign record {shell_word(str(path))}")
    kept = {str(old): str(new) for old, new in written.kept.items()}
    return {"orders": merge.orders, "held": held, "kept": kept}


def _sheet_import(help: str, fixtures: bool) -> Callable[..., SheetImport]:
    """Make the function of `import results` or `import fixtures`, which take the same options."""

    def import_sheet(
        inputs: InputFiles,
        sheet: Annotated[str, argument("FILE", "CSV, TSV or .xlsx, with a row for each game.")],
        join: bool = flag("--join", "Add the sheet's new names as players."),
        columns: list[str] | None = option("--column", "FIELD=HEADER", "Name a column, such as player=Home."),
        tab: str | None = option("--sheet", "NAME", "Which sheet of a workbook."),
        encoding: p.Encoding = None,
        dates: p.Dates = None,
        score_dates: Literal["day-first", "month-first"] | None = choice_option(
            "--score-dates", "How to read a score that became a date."
        ),
        unplayed: str | None = option(
            "--unplayed", "0-0", "The score that the sheet gives to games not yet played."
        ),
        new: bool = flag("--new", "Its games are new ones, where it looks like an earlier sheet."),
        again: bool = flag("--again", "It continues an earlier import, where the file can't say."),
    ) -> SheetImport:
        from commands.files.results.reading import SheetOptions, read_results

        if new and again:
            raise BadInput("A sheet is either new or continued.", "Give --new or --again, not both.")
        options = SheetOptions(columns or (), tab, score_dates, unplayed, fixtures)
        table, results, errors = read_results(inputs.path(sheet), inputs.with_options(encoding, dates), options)
        return SheetImport(table, results, errors, join, "new" if new else "again" if again else None, fixtures)

    import_sheet.__doc__ = help
    return import_sheet


import_results = verbs.recording(
    "import results", FILES, "import results league.xlsx --join", everyday=with_rounds
)(_sheet_import("Record a sheet of battle results. Run it again when the sheet has grown.", fixtures=False))
import_fixtures = verbs.recording("import fixtures", FILES, "import fixtures plan.xlsx --join")(
    _sheet_import("Arrange the games of a fixture list. Run it again when the list has grown.", fixtures=True)
)


@verbs.recording("import dice", FILES, "import dice blue-die.txt --die D6 --player Blue")
def import_dice(
    inputs: InputFiles,
    log: Annotated[str, argument("FILE", "One face a line, or a sheet with a column for each die or player.")],
    die: str | None = option("--die", "D6", "The die that was rolled, unless the headers say."),
    player: PlayerId | None = p.player_option("--player", "Whose die it is."),
    encoding: p.Encoding = None,
    name: str | None = option("--name", "TEXT", "What the log is called, if not as its file."),
    new: bool = flag("--new", "All its rolls are new, though it begins like an earlier log."),
    columns: list[str] | None = option(
        "--column", "face=HEADER", "A column of faces. Give it once for each die."
    ),
) -> DiceImport:
    """Record a log of real rolls, for `dice stats`. Run it again when the log has grown."""
    from commands.files.dice_logs import read_dice_logs

    path = inputs.path(log)
    die = f"D{die}" if die and die.isdigit() else die
    logs = read_dice_logs(path, die, inputs.with_options(encoding), columns or ())
    return DiceImport(logs, name or path.name, player, new)


@verbs.command("import ledger", FILES, "import ledger history.jsonl --file restored.campaign")
def import_ledger(file: Path | None, history: Annotated[str, argument("FILE", "A .jsonl export.")]) -> None:
    """Make a ledger from an exported history, with the same seal."""
    from commands.app.copies.restoring import read_copy

    copy = read_copy(typed_path(history))
    path, log = named_ledger(file) or file_for(copy.name), copy.log
    Campaign.create(path, log)
    say(f"Made {path}, with {counted(len(log), 'entry', 'entries')}. Seal: {seal_of(log)}")


@verbs.command("draw-map", START, "draw-map", after="new")
def draw_map(
    file: Path | None, out: Annotated[str, argument("OUT.html", "Where to put the page.")] = "draw-map.html"
) -> None:
    """Write a page that turns your picture into a map, or mends the campaign's map."""
    from commands.files.exporting.writing import write_all
    from commands.files.rules_files import read_rules
    from projections.output.map_editor import editor_page

    path = typed_path(out)
    if path.suffix.lower() not in (".html", ".htm"):
        hint = "Type `campaign draw-map` alone. You choose your picture in the page that it writes."
        raise BadInput(f"{path} is no name for a page, which ends in .html.", hint)
    try:
        own_map = _own_map(file)
    except LedgerError as error:  # the page is still of use for a new map
        warn(f"Warning: the page opens with no map. {error.message} {error.hint}")
        own_map = ""
    usual = read_rules(GAME_SECTIONS[0], (), InputFiles())
    page = editor_page(usual.impassable, own_map)
    say_kept(write_all({path: page.encode()}).kept)
    deed = "mend the campaign's map" if own_map else "choose your picture"
    say(f"Wrote {path}. Open it in a browser, and {deed} there. It needs no internet.")


def _own_map(file: Path | None) -> str:
    """Return the campaign's map as the page reads it, or nothing if there is no campaign with a map."""
    from commands.files.exporting.marked_map import marked_map
    from projections.state.land.picture import picture_at

    named = named_ledger(file)
    if not (named or ledgers_here()):
        return ""
    campaign = Campaign(find_ledger(file))
    if not campaign.state.rules.has_map:
        return ""
    return marked_map(campaign.state, picture_at(campaign.history), named.name if named else "")
