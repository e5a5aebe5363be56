"""The page in which a referee marks a picture up: one HTML file that needs nothing else."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

from ledger import limits

# They share one scope, and only the last does more than define things and listen.
_SCRIPTS = ("draft", "geometry", "problems", "stage", "regions", "hexes", "files", "panel")


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def editor_page() -> str:
    most = {"tiles": limits.TILES, "name": limits.NAME, "bytes": limits.FILE_BYTES}
    script = f"const MOST = {msgspec.json.encode(most).decode()};\n"
    script += "\n".join(_source(f"{name}.js") for name in _SCRIPTS)
    style = _source("editor.css")
    policy = (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        "img-src blob: data:; base-uri 'none'; form-action 'none'"
    )
    return Template(_source("editor.html")).substitute(policy=policy, style=style, script=script)
