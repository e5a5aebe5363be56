"""Commands that vouch for the ledger, and keep it safe."""

from collections.abc import Sequence
from typing import Annotated

from commands.cli.shell.command import DISPUTES
from commands.cli.shell.output import as_json, say
from commands.cli.shell.parameters import Season, option
from commands.cli.shell.reading import View, whole
from commands.cli.verbs import Verbs
from ledger.storage.seals import seal_of
from ledger.words.text import counted

verbs = Verbs()


@verbs.reading("seal", DISPUTES, "seal")
def seal(view: View) -> None:
    """One short line for the players to keep."""
    log = view.history.log
    line = seal_of(log if view.at is None else log.up_to(view.moment.entries))
    if view.json:
        as_json({"seal": line})
    else:
        say(line)


@verbs.reading("audit", DISPUTES, "audit --season 1", whole)
def show_audit(
    view: View,
    seals: Annotated[
        list[str] | None, option("--seal", "SEAL", "A seal that a player kept; repeat it for more.")
    ] = None,
    season: Season = None,
) -> int:
    """Check that the log is honest, and list its rulings and corrections."""
    from commands.app.audit import Finding

    report = view.campaign.audit(seals or (), season)
    if view.json:
        as_json(report)
        return int(not report.ok)
    if report.ok:
        sealed = f" It still begins with the history of {counted(len(seals), 'seal')}." if seals else ""
        chain = counted(report.entries, "entry", "entries")
        say(f"No faults: the chain of {chain} is whole.{sealed}", bold=True)
    else:
        faults = counted(len(report.faults), "fault")
        say(f"{faults}. The chain is whole as far as entry {report.entries}.", bold=True)
        say("\n".join(f"  {fault.message}" for fault in report.faults))
    sections: dict[str, Sequence[Finding]] = {
        "Rulings": report.rulings,
        "Corrections": [each for each in report.corrections if not each.late],
        "Late results": [each for each in report.corrections if each.late],
        "Spare and undone rolls": report.rolls,
        "Verifiable dice": report.dice,
        "Remarks": report.remarks,
    }
    for title, findings in sections.items():
        if findings:
            say(f"\n{title}", bold=True)
            say("\n".join(f"  Entry {finding.entry}: {finding.message}" for finding in findings), hang=4)
    if report.ok:
        advice = "" if seals else "\nOnly an older seal (--seal) shows a cut-off or rewritten log."
        say(f"\nSeal: {report.seal}{advice}")
    return int(not report.ok)
