"""E20: until movement closes, nothing gives a secret order away."""

import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from commands.cli.shell.catalogue import COMMANDS, leaf_parser
from commands.cli.shell.prompt import candidates
from commands.cli.shell.recording import prepare
from commands.files.exporting import formats
from projections.api import open_ledger
from projections.views.reports import tables
from tests.support.table import Table

SETUP = """
new veil --size 6x5 --set empires.secret=true --set empires.armies=2 --set empires.banners=true
join Red --capital B2
join Blue --capital E3
place Red C2 B2
place Blue D2 E3
roll-moves --dice 2,2,2,2
"""
# With the first of each list, the two first armies would change places.
ORDERS = {
    "Red 1": ["move Red 1 D2", "move Red 1 D1", "move Red 1 C3", "hold Red 1", "support Red 1 D2"],
    "Red 2": ["move Red 2 A1", "move Red 2 B3", "hold Red 2", "support Red 2 C2"],
    "Blue 1": ["move Blue 1 C2", "move Blue 1 E2", "hold Blue 1", "support Blue 1 C2"],
}
TOO_FAR = ["move Blue 2 A1", "move Blue 2 A5", "support Blue 2 A1", "hold Blue 2"]
# Lines for the commands whose own example would say little. Every other command runs its example.
LINES = {
    "map": ["map"],
    "status": ["status", "status --lang ru"],
    "log": ["log", "log --tile D2", "log --tile C2", "log --player Red", "log --search hold"],
    "show": [f"show {number}" for number in range(7, 21)],
    "why": ["why D2", "why C2", "why Red"],
    "diff": ["diff 6 9", "diff 6 S1T1"],
    "replay": ["replay"],
    "calc": ['calc "armies_here" --player Red --tile D2'],
    "post": ["post", "post --for discord", "post --entry 7", "post --entry 15"],
    "compare": ["compare ../start.jsonl"],
    "export": [
        *(f"export out{ending}" for ending in formats.ENDINGS if ending not in formats.HISTORIES),
        *(f"export {name}.csv --table {name}" for name in tables.NAMES),
        "export then.html --at 9 --as-recorded",
    ],
    "restore": ["restore ../start.jsonl"],
}
# These read no campaign's orders, or copy all of them and say so. The last prints a random hash.
EXEMPT = {"demo", "draw-map", "try-rules", "import ledger", "backup", "new", "dice commit"}
EXEMPT |= {"open"}  # it only prints an address, and serves until it is stopped
CLOSES = [
    "next-phase", "next-phase --dice 3", "claim Red C1 --force why", "end-turn --force why", "advance --close",
    "record ../close.play", "correct 7 --add next-phase --conflicts void",
]  # fmt: skip


def secret_turn(pick):
    """Orders of every kind, given, replaced, forced, undone and corrected, and a close that is undone."""
    forced, corrected = pick(TOO_FAR), pick(ORDERS["Red 2"])
    return [
        *(f'{(order := pick(ORDERS[army]))} --note "{order}"' for army in ("Red 1", "Red 2", "Blue 1")),
        *(f'{forced} --force "{forced}"', pick(ORDERS["Red 1"]), "undo", "redo", "undo"),
        f'correct 8 "{corrected}" --reason "{corrected}"',
        f'correct 10 --void --reason "{forced}"',
        "undo",
    ]


def reading_lines():
    """List every command of the catalogue, with the options that change what it reads. `restore` is last."""
    for name in sorted(COMMANDS.keys() - EXEMPT, key=lambda name: (name == "restore", name)):
        flags = {flag for each in leaf_parser(name).params for flag in each.opts}
        for line in LINES.get(name, [COMMANDS[name].example]):
            if COMMANDS[name].prepare is prepare:
                yield f"{line} --dry-run"
                continue
            yield line
            if "--json" in flags:
                yield f"{line} --json"
            if {"--at", "--json"} <= flags and name in ("log", "status", "map", "why"):
                yield from (f"{line} --at 9", f"{line} --at 18 --as-recorded")


def contents(path):
    if path.suffix != ".xlsx":
        return path.read_bytes()
    with zipfile.ZipFile(path) as workbook:  # its other parts have the time
        return [workbook.read(name) for name in workbook.namelist() if name.startswith("xl/")]


@pytest.fixture
def start(campaign, monkeypatch):
    monkeypatch.setattr("commands.app.session.now", lambda: datetime(2026, 3, 28, 20, tzinfo=UTC))
    Table(SETUP).save(Path("veil.campaign"))
    Path("close.play").write_text("next-phase\nbattle Red Blue --winner Red\n")
    campaign("export start.jsonl")


def test_two_copies_with_different_orders_show_the_same(campaign, start, tmp_path, monkeypatch):
    monkeypatch.setattr("ledger.storage.seals._DIGITS", 0)

    def all_that_is_shown(folder, pick):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        path = Path(shutil.copy("../veil.campaign", "veil.campaign"))
        shown = {f"answer {at}": campaign(line) for at, line in enumerate(secret_turn(pick))}
        for line in CLOSES:
            shown[line] = answer = campaign(f"{line} --dry-run")
            assert "ovement would close" in answer.out + answer.err, line
        shown["what if"] = campaign('correct 6 "roll-moves --dice 1,1,1,1" --dry-run')
        campaign("next-phase")
        campaign("note after")
        shown |= {"undo": campaign("undo").status, "undo the close": campaign("undo")}
        shown["completion"] = [candidates(words.split(), "", path) for words in ("move Red 1", "hold Red")]
        shown["API"] = open_ledger(path).entries(), open_ledger(path).state()
        shown["state"] = repr(Campaign(path).state.folds)
        shown["truth"] = campaign("log --secrets")
        shown |= {line: campaign(line, status=None) for line in reading_lines()}
        return shown | {
            each.name: contents(each) for each in Path().iterdir() if each.stem != "veil" and each.suffix
        }

    first = all_that_is_shown("first", lambda choices: choices[0])
    other = all_that_is_shown("other", random.Random(12).choice)
    truth = other.pop("truth")
    assert truth != first.pop("truth")
    assert all(f"Note: {kind}" in " ".join(truth.out.split()) for kind in ("move", "hold", "support"))
    assert [line for lines in LINES.values() for line in lines if first[line].status] == []
    assert {key: (first[key], other[key]) for key in first if first[key] != other[key]} == {}


def test_all_orders_are_told_after_the_close_or_the_end(campaign, start):
    for line in ("move Red 1 D1", "undo", "move Red 1 C1 --note west", "hold Red 1"):
        campaign(line)
    for ending in ("next-phase", "finish"):
        assert [word for word in ("D1", "C1", "west") if word in campaign("log").out] == []
        campaign(ending)
        assert [word for word in ("D1", "C1", "west") if word not in campaign("log").out] == []
        campaign("undo")


def test_secrets_tells_all_on_log_show_and_a_dry_run(campaign, start):
    campaign("move Red 1 D1")
    for line in ("log", "show 7", "next-phase --dry-run", "undo --dry-run"):
        assert "D1" not in campaign(line).out
        assert "D1" in campaign(f"{line} --secrets").out
    assert "--dry-run" in campaign("next-phase --secrets", status=2).err


@pytest.mark.parametrize("line", ["export all.jsonl", "export all.play", "backup all.copy"])
def test_a_whole_copy_holds_the_orders_and_says_so(campaign, start, line):
    assert "secret" not in campaign(line.replace("all", "before")).out
    campaign("move Red 1 D1")
    assert "secret orders" in campaign(line).out
    held = Path(line.split()[1]).read_bytes()
    assert b"move Red 1 D1" in held or b"secret_order_given" in held


def test_a_conflict_tells_neither_the_order_nor_its_breach(campaign, start):
    campaign("move Red 1 E1")
    line = 'correct 6 "roll-moves --dice 1,1,1,1" --reason misread'
    answers = [campaign(line, status=1), campaign(f"{line} --conflicts keep")]
    assert all("a secret order" in each.out + each.err for each in answers)
    answers += map(campaign, ("log", "show 7", "audit"))
    assert [each for each in answers if "E1" in each.out + each.err or "E7" in each.out + each.err] == []


def test_a_refused_line_after_the_close_of_a_file_gives_no_reason(campaign, start):
    campaign("move Red 1 D1")
    Path("turn.play").write_text("next-phase\nclaim Red C1\n")
    assert "still secret" in campaign("record turn.play", status=1).err
    assert "D1" not in campaign("log").out


def test_a_correction_that_ends_the_secrecy_is_not_tried_in_a_dry_run(campaign, start):
    campaign("move Red 1 D1")
    opening = SETUP.split("\n")[1].replace("secret", "by_post")
    assert "D1" not in campaign(f'correct 1 "{opening}" --dry-run').out


def test_mending_quotes_no_secret_order(campaign, start):
    campaign("move Red 1 D1")
    with closing(sqlite3.connect("veil.campaign")) as file, file:
        for (name,) in file.execute("select name from sqlite_master where type = 'trigger'").fetchall():
            file.execute(f"drop trigger {name}")
        file.execute("delete from entries where number = 4")
    told = campaign("log").out
    assert "depends on a lost one" in " ".join(told.split())
    assert "D1" not in told


def test_the_prompt_goes_on_after_the_close(campaign, start):
    assert "Entry 9" in campaign("record", stdin="move Red 1 D1\nnext-phase\nnote done\n").out


def test_a_batch_searches_each_entry_for_secrets_once():
    table, searched = Table("new Cup --rules swiss\njoin Red Blue\npair"), []

    class Pattern:
        def search(self, body):
            searched.append(body)
            return b"hidden" in body

    pattern = Pattern()
    assert not table.history.mentions(pattern, since_format=1)
    assert not table.play("note plain").history.mentions(pattern, since_format=1)
    assert searched == table.history.log.bodies
    assert table.play("note hidden").history.mentions(pattern, since_format=1)
    assert table.history.mentions(pattern, since_format=1)
    assert not table.history.mentions(pattern, since_format=3)
