"""Remakes the manual's pictures of the demo, in docs/: `python -m tests.support.demo_pictures`."""

import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from commands.cli.shell.dispatch import dispatch

DOCS = Path(__file__).resolve().parents[2] / "docs"

if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        assert dispatch(["demo", "."]) == 0
        assert dispatch(["export", "season.gif", "--file", "badlands.campaign"]) == 0
        shutil.copyfile("season.gif", DOCS / "season.gif")
        for name, copy in (("league.png", "poster.png"), ("badlands.png", "map.png")):
            Image.open(name).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(
                DOCS / copy, optimize=True
            )
