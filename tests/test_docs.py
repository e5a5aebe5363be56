"""Runs the docs' examples, each page in a folder of its own.

In a `console` block, the lines under a `$` command must appear in what it prints, in order, and … stands for
anything. A block that follows `<!-- file: NAME -->` is saved under that name. A `python` block is run.
"""

import re
from pathlib import Path

import pytest

from tests.support.house_reference import house_reference
from tests.support.reference import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(name, kind, text) for name, kind, text in blocks if name or kind in ("console", "python")]


def run_console(text, campaign, monkeypatch):
    for example in re.split(r"(?m)^\$ ", text)[1:]:
        command, *expected = example.splitlines()
        if command.startswith("cd "):
            monkeypatch.chdir(command[3:])
            continue
        command, _, target = command.removeprefix("campaign ").partition(" > ")
        answer = campaign(command, status=None)
        assert bool(answer.status) == any(line.startswith("Error") for line in expected), answer
        if target:
            Path(target).write_text(answer.out, encoding="utf-8")
        printed = iter((answer.out + answer.err).splitlines())
        for line in (each for each in expected if each.strip() not in ("", "…")):
            pattern = ".*".join(map(re.escape, line.split("…")))
            assert any(re.fullmatch(pattern, each) for each in printed), f"{line}\n{answer.out}{answer.err}"


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_do_what_they_show(page, campaign, monkeypatch):
    for name, kind, text in examples(page):
        if name:
            Path(name).write_text(text, encoding="utf-8")
        elif kind == "console":
            run_console(text, campaign, monkeypatch)
        else:
            exec(text, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link, heading in re.findall(
        r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text(encoding="utf-8")
    ):
        target = page.parent / link if link else page
        assert target.exists(), link
        if heading:
            titles = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8").lower())
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles], link


def test_the_command_reference_is_up_to_date():
    assert (ROOT / "docs/commands.md").read_text(encoding="utf-8") == reference() + "\n", "run: make reference"


def test_the_reference_to_house_rules_is_up_to_date():
    page = (ROOT / "docs/house-reference.md").read_text(encoding="utf-8")
    assert page == house_reference() + "\n", "run: make reference"
