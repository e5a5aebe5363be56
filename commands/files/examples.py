"""Find a rules file that ships with the tool by its name, and copy it out to be edited."""

import os
from pathlib import Path

import campaigns
from ledger.errors import BadInput
from ledger.storage.files import already_there, check_name, draft_of, publish, write_synced
from ledger.words.text import find, listing, nearest, quoted

SHIPPED = {
    **{name: campaigns.FOLDER / "examples" / f"{name}.toml" for name in campaigns.EXAMPLES},
    **{name: campaigns.FOLDER / "presets" / f"{name}.toml" for name in campaigns.PRESETS},
}


def map_beside(rules: Path) -> Path:
    """Return the path at which a rules file would keep a map of its own."""
    return rules.parent / f"{rules.stem}.map.csv"


def map_of(rules: Path) -> Path | None:
    return map_beside(rules) if map_beside(rules).is_file() else None


def catalogue() -> str:
    """List the presets, and the examples with the titles from their first lines."""
    titles = {name: SHIPPED[name].read_text("utf-8").partition("\n")[0] for name in campaigns.EXAMPLES}
    lines = (f"  {name}: {title.partition(': ')[2]}" for name, title in titles.items())
    return "\n".join(["The examples are:", *lines, f"The presets are {listing(campaigns.PRESETS)}."])


def find_example(name: str) -> Path:
    """Find an example or a preset by name."""
    if found := find(name, SHIPPED):
        return SHIPPED[found]
    guess = f"Did you mean {near}? " if (near := nearest(name, SHIPPED)) else ""
    raise BadInput(f"There is no example called {quoted(name)}.", guess + catalogue())


def write_rules(path: Path, text: str, map_file: Path | None) -> list[Path]:
    """Write the rules and their map, or neither if a name is taken."""
    if path.suffix.lower() != ".toml":
        raise BadInput(f"{path} is no name for a rules file, which ends in .toml.", "Try --out club.toml")
    check_name(path)
    files = {path: text.encode()} | ({map_beside(path): map_file.read_bytes()} if map_file else {})
    if taken := next(filter(os.path.lexists, files), None):
        raise already_there(taken)
    for name, data in files.items():
        try:
            with draft_of(name) as draft:
                write_synced(draft, data)
                publish(draft, name)
        except OSError as error:
            hint = "Check that its folder exists, and that you may write there."
            raise BadInput(f"{name} can't be written: {error.strerror}.", hint) from None
    return list(files)
