"""Data that ships with the tool: presets, example rules, maps and sample play files."""

from pathlib import Path

FOLDER = Path(__file__).parent
PRESETS = tuple(sorted(path.stem for path in (FOLDER / "presets").glob("*.toml")))
EXAMPLES = tuple(sorted(path.stem for path in (FOLDER / "examples").glob("*.toml")))
