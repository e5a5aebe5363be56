"""Defines the command that writes the page for marking a picture up."""

from pathlib import Path
from typing import Annotated

from commands.app.campaign import Campaign
from commands.cli.shell.command import START, find_ledger, ledgers_here, named_ledger
from commands.cli.shell.output import say, warn
from commands.cli.shell.parameters import argument
from commands.cli.verbs import Verbs
from commands.cli.verbs.transfers import say_kept
from commands.files.text import InputFiles
from ledger.errors import BadInput, LedgerError
from ledger.schema.games import GAME_SECTIONS
from ledger.storage.files import typed_path

verbs = Verbs()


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
