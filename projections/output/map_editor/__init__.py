"""Writes the page in which a referee marks a picture up: one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

from ledger import limits

_MOST_GRID = 4 * limits.TILES  # columns times rows, erased hexes too

# They share one scope, and only the last does more than define things and listen.
_SCRIPTS = "draft geometry problems stage terrain regions outlines hexes pictures files command panel"


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _policy_hash(source: str) -> str:
    """Return the hash by which the page's security policy allows a script or a style."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def check_grid(hexes: int) -> None:
    """Refuse a grid that is too large for the page."""
    hint = "Keep so large a map in a sheet, or in a hex editor."
    limits.check(hexes, _MOST_GRID, "hexes in the page's grid, with the gaps", hint)


def editor_page(impassable: Sequence[str], map_file: str = "", desk_form: str = "") -> str:
    """Make the page. Given the text of a map file, it opens with that map.

    `impassable` has the words that bar a terrain on a map which belongs to no campaign yet. A page with a
    `desk_form` saves to the desk that served it, and shows that form in place of a line to type.
    """
    most = {"tiles": limits.TILES, "grid": _MOST_GRID, "name": limits.NAME, "bytes": limits.FILE_BYTES}
    script = f"const MOST = {msgspec.json.encode(most).decode()};\n"
    script += f"const USUALLY_IMPASSABLE = {msgspec.json.encode(impassable).decode()};\n"
    script += "\n".join(_source(f"{name}.js") for name in _SCRIPTS.split())
    style = _source("editor.css")
    sends_to = "'self'" if desk_form else "'none'"
    policy = (
        f"default-src 'none'; script-src {_policy_hash(script)}; style-src {_policy_hash(style)}; "
        f"img-src blob: data:; base-uri 'none'; form-action {sends_to}; connect-src {sends_to}"
    )
    own_map = map_file.replace("<", "\\u003c")  # so that no name can end the element that holds it
    return Template(_source("editor.html")).substitute(
        policy=policy, style=style, script=script, own_map=own_map, desk_form=desk_form
    )
