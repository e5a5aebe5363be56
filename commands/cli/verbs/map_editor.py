"""The command that writes the page for marking a picture up."""

from typing import Annotated

from commands.cli.shell.command import START
from commands.cli.shell.output import say
from commands.cli.shell.parameters import argument
from commands.cli.verbs import Verbs
from commands.cli.verbs.transfers import say_kept
from ledger.errors import BadInput
from ledger.storage.files import typed_path

verbs = Verbs()


@verbs.command("draw-map", START, "draw-map", after="new")
def draw_map(out: Annotated[str, argument("OUT.html", "Where to put the page.")] = "draw-map.html") -> None:
    """Write a page that turns your picture into a map."""
    from commands.files.exporting.writing import write_all
    from projections.render.map_editor import editor_page

    path = typed_path(out)
    if path.suffix.lower() not in (".html", ".htm"):
        hint = "Type `campaign draw-map` alone. You choose your picture in the page that it writes."
        raise BadInput(f"{path} is no name for a page, which ends in .html.", hint)
    say_kept(write_all({path: editor_page().encode()}).kept)
    say(f"Wrote {path}. Open it in a browser, and choose your picture there. It needs no internet.")
