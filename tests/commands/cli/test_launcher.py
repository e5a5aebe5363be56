"""`campaign-desk` in a process of its own, with no standard streams, as after a double click."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener, url2pathname

import pytest

WITH_NO_CONSOLE = """
import os, sys, webbrowser
webbrowser.open = lambda address: os.write(1, address.encode() + b"\\n")
sys.stdin = sys.stdout = sys.stderr = None
from commands.cli.launcher import run
run()
"""


@pytest.fixture
def double_click(tmp_path):
    """Starts the launcher, and gives its process and the address that it sent to the browser."""
    folders = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(tmp_path))

    def start():
        command = [sys.executable, "-c", WITH_NO_CONSOLE]
        process = stack.enter_context(
            subprocess.Popen(command, env=os.environ | folders, stdout=subprocess.PIPE, text=True)
        )
        stack.callback(process.kill)
        return process, process.stdout.readline().strip()

    with ExitStack() as stack:
        yield start


def test_one_desk_runs_however_often_it_is_clicked_until_it_is_killed_or_quits(double_click, tmp_path):
    first, address = double_click()
    second, same_address = double_click()
    assert (second.wait(20), same_address, first.poll()) == (0, address, None)

    first.kill()
    first.wait(20)
    (tmp_path / "Campaigns" / "Spring.campaign").touch()
    third, new_address = double_click()
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    page = browser.open(new_address).read().decode()
    assert new_address != address and "Spring" in page

    token = re.search(r'name="token" value="(.+?)"', page)[1]
    browser.open(urljoin(new_address, "/quit"), f"token={token}".encode()).read()
    assert third.wait(20) == 0


def test_a_failure_to_start_is_shown_as_a_text_file(double_click, tmp_path):
    (tmp_path / "Campaigns").write_text("a file, where the folder should be")
    process, address = double_click()
    report = Path(url2pathname(urlsplit(address).path)).read_text(encoding="utf-8-sig")
    assert "could not start" in report and str(tmp_path / "Campaigns") in report
    assert process.wait(20) == 1
