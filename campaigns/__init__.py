"""Data that ships with the tool: presets, maps and sample play files."""

from pathlib import Path

FOLDER = Path(__file__).parent
PRESETS = tuple(sorted(path.stem for path in (FOLDER / "presets").glob("*.toml")))
