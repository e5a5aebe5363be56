"""Takes the manual's picture of the desk, docs/desk.png: `python -m tests.support.desk_picture`."""

import shutil
from contextlib import chdir
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from commands.cli.shell.dispatch import dispatch
from tests.support.desk import served

PICTURE = Path(__file__).resolve().parents[2] / "docs" / "desk.png"
SECOND_ROUND_UNDER_WAY = """
new Spring --rules swiss
join Dwarfs Elves Orcs Ogres Goblins Undead Nomads Corsairs
pair
battle Dwarfs Elves --winner Dwarfs
battle Orcs Ogres --draw
battle Goblins Undead --winner Undead
battle Nomads Corsairs --winner Nomads
end-turn
pair
"""


def screenshot():
    for line in SECOND_ROUND_UNDER_WAY.strip().splitlines():
        assert dispatch(line.split()) == 0
    with served() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 660}, locale="en-GB")
        page.goto(address)
        page.get_by_role("link", name="Spring").click()
        page.get_by_label("Score: Dwarfs").fill("14")
        page.get_by_label("Score: Undead").fill("6")
        return page.screenshot()


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        Image.open(BytesIO(screenshot())).convert("RGB").quantize(128).save(PICTURE, optimize=True)
