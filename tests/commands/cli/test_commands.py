"""What all commands have in common."""

import json
import os
import re
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

from commands.cli import verbs
from commands.cli.shell.catalogue import COMMANDS, leaf_parser
from commands.cli.shell.command import Command, Surroundings
from tests.support import processes
from tests.support.givens import facing, league, placed


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_with_an_example_that_parses(campaign, name):
    page = campaign(f"{name} --help").out
    assert f"Example: campaign {name}" in page
    assert not re.search(r"<(bool|str|int|list|\w+Id)\b", page)
    words, parser = shlex.split(COMMANDS[name].example)[len(name.split()) :], leaf_parser(name)
    assert parser.make_context(name, words, obj=Surroundings()).args == []


def test_version(campaign):
    assert campaign("--version").out.startswith("campaign-ledger 3.")


def test_the_ledger_is_the_one_named_or_in_the_environment_or_the_only_one(campaign, monkeypatch):
    campaign("new One")
    assert campaign("status --json").json["name"] == "One"
    campaign("new Two")
    assert "several ledgers" in campaign("status", status=2).err
    monkeypatch.setenv("CAMPAIGN_FILE", "Two.campaign")
    names = [campaign(line).json["name"] for line in ("status --json", "--file One.campaign status --json")]
    assert names == ["Two", "One"]
    assert "never overwritten" in campaign("new Three", status=1).err
    assert "CAMPAIGN_FILE names it" in campaign("new Three", status=1).err


def test_an_answer_gives_the_number_what_happened_and_what_comes_next(tmp_path, campaign):
    placed().save(tmp_path / "x.campaign")
    assert campaign("move Red 1 B3 --dice 1 --note early").out.splitlines() == [
        "Entry 10: Red rolls D3 for army 1: 1.",
        "  Red's army 1 marches from B2 to B3.",
        "  Note: early",
        "Next: Blue's go to move.",
        "  campaign move Blue 1",
    ]


def test_a_refusal_gives_the_cause_the_rule_and_the_remedy_and_writes_nothing(tmp_path, campaign):
    before = facing("Red 1 C4, Blue 2 C4").save(tmp_path / "x.campaign").read_bytes()
    assert campaign("challenge Red Green", status=1).err.splitlines() == [
        "Error: Red must fight Blue, whose army 2 shares C4 with Red's army 1 (rule E10, line 1).",
        "Hint: campaign challenge Red Blue",
        '      To overrule, add --force "your reason".',
    ]
    assert "Nothing was written" in campaign("challenge Red Blue --dry-run").out
    assert Path("x.campaign").read_bytes() == before


def test_every_command_that_status_offers_is_accepted(sample, campaign):
    sample("badlands")
    offered = campaign("status --json").json["commands"]
    assert len(offered) > 5
    for line in offered:
        campaign(f"{line.removeprefix('campaign ')} --dry-run")


def test_a_filled_in_template_records_the_rest_of_the_phase(tmp_path, campaign):
    placed(players=2).save(tmp_path / "x.campaign")
    template = campaign("status --template").out
    assert "blank" in campaign("record -", status=2, stdin=template).err
    for tile in ["B3", "F3"] * 3:
        template = template.replace("___ --dice ___", f"{tile} --dice 1", 1)
    campaign("record -", stdin=template)
    assert [army["tile"] for army in campaign("map --json").json["armies"]] == ["B3"] * 3 + ["F3"] * 3


def test_names_and_notes_reach_the_terminal_as_text(tmp_path, campaign):
    league().save(tmp_path / "x.campaign")
    campaign("join '[bold]:smile:' --note '\x1b[2Jgone'")
    for view in ("log", "score", "players", "seasons", "show 5", "why '[bold]:smile:'"):
        shown = campaign(view).out
        assert "[bold]:smile:" in shown and "\x1b" not in shown
    assert "\x1b" not in campaign("join 'a\x1b[2J'", status=2).err


def test_a_terminal_that_has_only_ascii_gets_no_crash_and_whole_json(sample):
    sample("league")
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert processes.run("score", env=plain).returncode == 0
    assert json.loads(processes.run("score", "--json", env=plain).stdout)["winner"] == "Нежить"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("gain ", {"Red", "Blue"}), ("gain Red 1 ", {"relics", "gold", "iron"}), ("place Red C", {"C2", "C3"})],
)
def test_the_shell_completes_players_tracks_and_tiles(tmp_path, typed, offered):
    placed(players=2).save(tmp_path / "x.campaign")
    asked = {
        "_CAMPAIGN_COMPLETE": "complete_bash",
        "COMP_WORDS": f"campaign {typed}",
        "COMP_CWORD": str(typed.count(" ") + 1),
    }
    assert (
        set(subprocess.check_output([processes.CAMPAIGN], env=os.environ | asked, text=True).split()) == offered
    )


def test_the_demo_runs_twice(campaign):
    assert "305 entries recorded" in campaign("demo").out
    assert "305 entries already" in campaign("demo").out
    assert {each.stem for each in Path("campaign-demo").glob("*.html")} == {
        "badlands",
        "marches",
        "monastery",
        "league",
    }


@pytest.mark.parametrize("odd", ["\udcff", "\x1b", "\x1f"], ids=["undecodable byte", "escape", "separator"])
@pytest.mark.parametrize(
    "line",
    [
        """change-rules --set 'tables.a={dice="D2",rows=[{roll="1-2"}]} # ODD' --reason x""",
        "gain Red 1 'pointsODD'",
        "battle Red Blue --score '1-0ODD'",
        "roll D6 --dice '1ODD'",
        "import results 'gamesODD.csv'",
    ],
)
def test_a_control_code_or_a_bad_byte_is_refused_or_made_harmless(tmp_path, campaign, line, odd):
    league().save(tmp_path / "x.campaign")
    if "gamesODD" in line:
        if sys.platform == "win32":
            pytest.skip("Windows allows no control code or bad byte in a file's name")
        Path(f"games{odd}.csv").write_text("Winner,Loser\nRed,Blue")
    if campaign(line.replace("ODD", odd), status=None).status == 0:
        campaign("correct 5 --void --reason x")
    for name in ("a.xlsx", "a.html", "a.md", "a.play"):
        campaign(f"export {name}")
    assert odd not in Path("a.html").read_text("utf-8") + Path("a.md").read_text("utf-8")


def test_the_prompt_takes_no_option_that_it_would_have_to_ignore(tmp_path, campaign):
    before = league().save(tmp_path / "x.campaign").read_bytes()
    for option in ("--dry-run", "--date 2026-03-28"):
        assert "each line" in campaign(f"record {option}", status=2, stdin="note x").err
    assert Path("x.campaign").read_bytes() == before


def test_every_command_that_a_verbs_module_defines_is_listed():
    modules = [import_module(each.name) for each in walk_packages(verbs.__path__, f"{verbs.__name__}.")]
    defined = [each.name for module in modules for each in vars(module).values() if isinstance(each, Command)]
    assert sorted(defined) == sorted(COMMANDS)


def test_file_never_takes_a_folders_name_for_a_ledgers(campaign):
    assert "is a folder" in campaign("new Club --file safe/", status=2).err
