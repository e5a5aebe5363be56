"""Defines the command that adds up a club's campaigns."""

from collections.abc import Sequence
from glob import glob
from pathlib import Path
from typing import Annotated

from commands.cli.shell.command import FILES
from commands.cli.shell.output import as_json, say, table, warn, warn_of
from commands.cli.shell.parameters import argument, option
from commands.cli.shell.reading import View, answer_in, asked_language, unopened
from commands.cli.verbs import Verbs
from commands.cli.verbs.transfers import say_kept
from ledger.errors import BadInput, Unusable
from ledger.storage.files import confined, ledgers_here, typed_path
from ledger.words.language import tr
from ledger.words.text import listing

verbs = Verbs()


@verbs.reading("records", FILES, 'records --same "Blue=Navy" --out hall-of-fame.html', unopened)
def records(
    view: View,
    ledgers: Annotated[
        list[str] | None, argument("[LEDGER]...", "Without any, every .campaign file here.")
    ] = None,
    same: list[str] | None = option("--same", "OLD=NEW", "Two names of one player; repeat it for more."),
    out: str | None = option("--out", "FILE.html", "Write a hall of fame, as a page."),
) -> int:
    """Add up the club's campaigns: titles, games and head to head (Y2)."""
    from commands.app.archive import Archive, not_counted
    from projections.views.records import add_up, records_tables

    if out is not None and not out.lower().endswith((".html", ".htm")):
        raise BadInput("--out writes a page.", "End its name in .html. For a script, use --json.")
    archive = Archive(_paths(ledgers or (), view.file))
    if not (volumes := archive.volumes):
        reasons = "\n".join(f"{path}: {reason}" for path, reason in archive.left_out.items())
        raise Unusable(f"No ledger can be counted.\n{reasons}", "`campaign audit --file LEDGER` says more.")
    answer_in(asked_language(view.lang), volumes[-1].history)
    warn_of(*archive.review())  # first, since a name may be unknown only because its ledger is left out
    names, warnings = archive.club_names(same or ())
    warn_of(*warnings)
    added = add_up(volumes, names)
    if out:
        from commands.files.exporting.writing import write_all
        from projections.output.page.hall import hall_of_fame

        page = hall_of_fame(volumes, names, added, [not_counted(path.name) for path in archive.left_out])
        written = write_all({typed_path(out): page.encode()})
        if not view.json:
            say_kept(written.kept)
            say(tr("The hall of fame is in {file}.", file=listing(written.paths)))
    if view.json:
        as_json(added)
    elif not out:
        for index, shown in enumerate(records_tables(volumes, names, added)):
            say(f"\n{shown.title}" if index else shown.title, bold=True)
            table(shown)
            if shown.note:
                say(shown.note, dim=True)
    return Unusable.status if archive.left_out else 0


def _paths(words: Sequence[str], file: Path | None) -> list[Path]:
    """List the ledgers once each. Wildcards are filled in here, since Windows' shells leave them alone."""
    paths = [] if words else [*ledgers_here(), *([typed_path(file)] if file else [])]
    for path in map(typed_path, words):
        matches = [] if path.exists() else sorted(glob(str(path).replace("[", "[[]")))  # noqa: PTH207
        paths += [confined(Path(match)) for match in matches] or [path]
    if not paths:
        raise Unusable("There is no ledger in this folder.", "Name the ledgers: campaign records LEDGER…")
    distinct: dict[Path, Path] = {}
    for path in paths:
        distinct.setdefault(path.resolve(), path)
    if file and typed_path(file).resolve() not in distinct:
        warn(f"Warning: {file} is not counted, since it is not among the ledgers that you named.")
    return list(distinct.values())
