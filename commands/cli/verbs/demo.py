"""Defines the command that records, audits and reports the samples."""

from typing import Annotated

import campaigns
from commands.app.campaign import Campaign
from commands.app.requests import LineParser, Request
from commands.cli.shell.command import START
from commands.cli.shell.output import draw_map, say, show_score, with_progress
from commands.cli.shell.parameters import argument
from commands.cli.shell.reading import View
from commands.cli.verbs import Verbs
from commands.cli.verbs.checking import safety
from commands.cli.verbs.history import read_play
from commands.cli.verbs.transfers import say_kept
from commands.files.text import InputFiles
from ledger.errors import Refused
from ledger.storage.files import typed_path
from ledger.words.language import ENGLISH
from ledger.words.text import counted, listing
from projections.views.core.lines import shell_word

verbs = Verbs()
_TO_TRY = ("marches.csv", "marches.jpg")  # a region sheet and its picture


@verbs.command("demo", START, "demo")
def demo(
    parse: LineParser, name: Annotated[str, argument("FOLDER", "Where to put the samples.")] = "campaign-demo"
) -> None:
    """Record the sample campaigns, audit them, and write their reports."""
    from commands.files.exporting.formats import Wanted
    from commands.files.exporting.writing import write_all

    samples = {
        "badlands": {".html": Wanted(), "-season-1.md": Wanted(season=1), ".png": Wanted()},
        "marches": {".html": Wanted(), ".png": Wanted()},
        "monastery": {".html": Wanted(), ".md": Wanted()},
        "league": {".html": Wanted(), ".xlsx": Wanted(), ".png": Wanted(), ".gif": Wanted()},
    }
    folder = typed_path(name)
    folder.mkdir(parents=True, exist_ok=True)
    for sample, reports in samples.items():
        path = folder / f"{sample}.campaign"
        kept = path.exists()  # the referee may have played on in it
        campaign = Campaign(path, with_progress)
        if not kept:
            campaign.record(Request(read_play(campaigns.FOLDER / f"{sample}.play", InputFiles(), parse)))
        history, state = campaign.history, campaign.state
        entries = counted(len(history.log), "entry", "entries")
        say(f"══ {state.charter.name}: {entries} {'already' if kept else 'recorded'} in {path}\n", bold=True)
        if state.rules.has_map:
            draw_map(state)
            say()
        show_score(state)
        say()
        if safety.show_audit.function(View(path, json=False, lang=ENGLISH), seals=None):
            raise Refused(f"{path} fails its audit.", "Delete it, and run the demo again.")
        exports = [campaign.export(folder / (sample + ending), wanted) for ending, wanted in reports.items()]
        say_kept({old: new for each in exports for old, new in each.kept.items()})
        say(f"\nWrote {listing(path for each in exports for path in each.paths)}.\n")
    maps = {folder / each: (campaigns.FOLDER / "maps" / each).read_bytes() for each in _TO_TRY}
    say_kept(write_all(maps).kept)
    say("What to try next", bold=True)
    say(f"  Open {folder / 'badlands.html'} in a browser, and press play.")
    say(f"  Open {folder / 'marches.html'} for regions on a painted map.")
    for words in ("status", "why F5", "replay --from S2T1 --to S2T1", "dice stats"):
        say(f"  campaign {words} --file {shell_word(str(folder / 'badlands.campaign'))}")
    say('  campaign new "My Campaign"')
