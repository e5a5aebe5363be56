"""Defines the commands that vouch for the ledger, and keep it safe."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from commands.app.campaign import Campaign, file_for
from commands.cli.shell.command import DISPUTES, FILES, LineParser, find_ledger, ledgers_here, named_ledger
from commands.cli.shell.output import as_json, say, say_list
from commands.cli.shell.parameters import Season, argument, option
from commands.cli.shell.reading import View, unopened
from commands.cli.verbs import Verbs
from commands.cli.verbs.transfers import say_kept
from ledger.errors import BadInput, Refused
from ledger.schema.entries import ONLY_A_BACKUP, WAYS_BACK
from ledger.storage.files import typed_path
from ledger.storage.history import History
from ledger.storage.marks import reminder
from ledger.storage.seals import seal_of
from ledger.words.text import counted, listing
from projections.views.chronicle import journal
from projections.views.core.lines import shell_word
from projections.views.telling import NarratedEntry

verbs = Verbs()
_SHOWN = 10


@verbs.reading("seal", DISPUTES, "seal")
def seal(view: View) -> None:
    """Print one short line for the players to keep."""
    log = view.history.log
    line = seal_of(log if view.at is None else log.up_to(view.moment.entries))
    if view.json:
        as_json({"seal": line})
    else:
        say(line)


@verbs.reading("audit", DISPUTES, "audit --season 1", unopened)
def show_audit(
    view: View,
    seals: list[str] | None = option("--seal", "SEAL", "A seal that a player kept; repeat it for more."),
    season: Season = None,
) -> int:
    """Check that the log is honest, and list its rulings and corrections."""
    report = view.campaign.audit(seals or (), season)
    if view.json:
        as_json(report)
        return int(not report.ok)
    if report.ok:
        sealed = f" It still begins with the history of {counted(len(seals), 'seal')}." if seals else ""
        chain = counted(report.entries, "entry", "entries")
        verdict = "Mended after damage" if report.unmended else "No faults"
        say(f"{verdict}: the chain of {chain} is whole.{sealed}", bold=True)
    else:
        faults = counted(len(report.faults), "fault")
        reach = f"is whole as far as entry {report.entries}" if report.entries else "breaks at its start"
        say_list(f"{faults}. The chain {reach}.", (fault.message for fault in report.faults))
        if report.damaged or not report.mendable:
            say(WAYS_BACK if report.mendable else ONLY_A_BACKUP)
    if report.unmended:
        say(f"{reminder(report.unmended)}.")
    sections = {
        "Rulings": report.rulings,
        "Corrections": [each for each in report.corrections if not each.late],
        "Late results": [each for each in report.corrections if each.late],
        "Spare and undone rolls": report.rolls,
        "Verifiable dice": report.dice,
        "Remarks": report.remarks,
    }
    for title, findings in sections.items():
        say_list(f"\n{title}", (f"Entry {each.entry}: {each.message}" for each in findings), hang=4)
    if rolls := report.unverifiable:
        numbers = list(dict.fromkeys(str(each.entry) for each in rolls))
        where = ", ".join(numbers[:_SHOWN]) + (", … (--json lists them all)" if numbers[_SHOWN:] else "")
        say(f"\nThe ledger made {counted(len(rolls), 'roll')} with no `dice commit`, which nobody can check.")
        say(f"  {'Entries' if numbers[1:] else 'Entry'} {where}")
    if report.ok:
        advice = "" if seals else "\nOnly an older seal (--seal) shows a cut-off or rewritten log."
        say(f"\nSeal: {report.seal}{advice}")
    return int(not report.ok)


def _list(title: str, entries: Sequence[NarratedEntry]) -> None:
    if entries:
        say(f"{title}: {counted(len(entries), 'entry', 'entries')}", bold=True)
        for each in entries[:_SHOWN]:
            say(f"  Entry {each.number}: {f'[{each.mark}] ' if each.mark else ''}{each.text}", hang=4)
        if entries[_SHOWN:]:
            say(f"  … and so on, to entry {entries[-1].number}.")


@verbs.command("restore", FILES, "restore safe/summer-war-120.campaign", after="backup")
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


@verbs.reading("compare", FILES, "compare laptop.campaign --out theirs.play", unopened, after="restore")
def compare(
    view: View,
    parse: LineParser,
    other: Annotated[str, argument("OTHER", "Another copy: a ledger, or a .jsonl export.")],
    out: str | None = option("--out", "FILE.play", "Write its own orders, to record here."),
) -> None:
    """Show where two copies of a campaign part, and what each has since."""
    from commands.app.copies.restoring import read_copy

    copy = read_copy(typed_path(other))
    here, there = Campaign(find_ledger(view.file, copy.path)).history, History(copy.log)
    if here.log.campaign != there.log.campaign:
        raise Refused(f"{copy.path} is another campaign: the two share no entry.", "Check both names.")
    if out and not out.lower().endswith(".play"):
        raise BadInput("--out writes a play file.", "End its name in .play.")
    same = here.log.shared_with(there.log)
    if not view.json:
        parted = same < max(len(here.log), len(there.log))
        say(f"The copies are the same up to entry {same}." if parted else "The copies are the same.")
        _list("Only here", journal(here)[same:])
        _list(f"Only in {copy.path}", journal(there)[same:])
        if len(there.log) > same and not out:
            say("Add --out theirs.play to write the other copy's orders, which `record` takes here.")
    more = _write_orders(here, there, typed_path(out), view.json, parse) if out else {}
    if view.json:
        as_json({"same_until": same, "here": len(here.log) - same, "there": len(there.log) - same} | more)


def _write_orders(
    here: History, there: History, path: Path, quietly: bool, parse: LineParser
) -> dict[str, object]:
    from commands.app.copies.merging import IN_ONE_PIECE, Merge
    from commands.files.exporting.writing import write_all
    from commands.files.play.side_files import as_bytes

    merge = Merge(here, there, path.name, parse)
    written = write_all({path.with_name(name): as_bytes(text) for name, text in merge.files.items()})
    if not quietly:
        say_kept(written.kept)
        say(f"Wrote {counted(merge.orders, 'order')} to {path}.")
        if merge.held:
            say("Left in it as comments, for you to decide:\n  " + "\n  ".join(merge.held), hang=4)
        if merge.counts_entries:
            say(IN_ONE_PIECE)
        if merge.orders:
            say(f"Read it, and then:\n  campaign record {shell_word(str(path))}")
    kept = {str(old): str(new) for old, new in written.kept.items()}
    return {"orders": merge.orders, "held": merge.held, "kept": kept}
