import csv
import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec import structs
from openpyxl import load_workbook

from commands.files.exporting.formats import Wanted
from projections.output.pictures.posters import png
from projections.state.moments import locate
from projections.views.reports.gathering import gather
from tests.conftest import SAMPLES
from tests.support.givens import founded
from tests.support.simulator import Simulation
from tests.support.table import Table


def text(name):
    return Path(name).read_text(encoding="utf-8-sig")


def rows(name):
    return list(csv.DictReader(text(name).splitlines()))


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("period", ["", "--season 1", "--turn S1T1", "--at 1"])
def test_every_sample_exports_to_every_format_for_every_period(sample, campaign, name, period):
    sample(name)
    seal = campaign("seal").out.strip()
    for ending in ("html", "md", "bbcode", "json"):
        campaign(f"export out.{ending} {period}")
        assert seal in text(f"out.{ending}")
    for ending in ("csv", "xlsx", "db", "svg"):
        campaign(f"export out.{ending} {period}")


@pytest.mark.parametrize("seed", range(200, 214))
def test_a_random_campaigns_report_agrees_with_its_views_and_has_every_entry(seed):
    table = Simulation(seed, checked=False).play().table
    for ending in ("json", "html", "bbcode"):
        table.campaign.export(Path(f"out.{ending}"), Wanted())
    report = json.loads(text("out.json"))
    assert {row["player"]: row["total"] for row in report["score"]} == table.totals
    assert report.get("pools", []) == table.views()["pools"]
    assert [row["entry"] for row in report["log"]] == list(range(1, table.entries + 1))


def test_a_season_report_holds_that_season(sample, campaign):
    sample("badlands")
    campaign("export season.md --season 2")
    report = text("season.md")
    for words in (
        "| 1 | Orcs | 27 | +10 ▲2 | 14 | 3 | 1 | 2 | 3 | 1 |",
        "| 180 | S2T1 | Orcs v Tomb Kings | G7 | Orcs won | 17-3 | "
        "Orcs: 100 points; Tomb Kings: 250 points |  |",
        "G7 (from Tomb Kings)",
        "| Orcs | points | 500 | 500 | 0 |",
        "make up for the turn that they missed",
        "the two scores were swapped",
        "](season.map.png)",
    ):
        assert words in report
    assert "S1T" not in report and "still to be played" not in report
    assert Path("season.map.png").read_bytes().startswith(b"\x89PNG")


def test_a_monastery_report_speaks_that_game_and_nothing_of_the_other(sample, campaign):
    sample("monastery")
    campaign("export game.md")
    headings = [line[3:] for line in text("game.md").splitlines() if line.startswith("## ")]
    assert headings[:2] == ["The result", "Player by player"]
    assert headings[2:] == ["Standings", "Fights", "Achievements", "Disciples", "Dice", "The story", "Seal"]
    assert "no Mission is left. Crane wins the deciding battle" in text("game.md")


def test_tables_are_tidy_with_real_numbers_and_dates(sample, campaign):
    sample("league")
    for line in ("a.csv", "b.csv --table battles", "a.xlsx", "a.db"):
        campaign(f"export {line}")
    assert Path("a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [rows("a.csv")[0][column] for column in ("rank", "player", "total", "wins")] == [
        "1",
        "Нежить",
        "10",
        "9",
    ]
    assert rows("b.csv")[0]["score"] == "13–7"
    battle = dict(zip(*list(load_workbook("a.xlsx")["battles"].values)[:2], strict=True))
    assert (battle["date"], battle["player_score"]) == (datetime(2026, 1, 15), 13)
    with closing(sqlite3.connect("a.db")) as database:
        assert database.execute("SELECT count(*) FROM battles WHERE winner = 'Нежить'").fetchone() == (3,)


NASTY = ["<script>", "=1+1", "[b]", "a|b"]


@pytest.fixture
def nasty(tmp_path):
    table = Table(
        "new '</title><script>' --set 'tracks.to\"tal={}' --set 'score.to\"tal=1' "
        "--set tracks.rank={} --set score.rank=1"
    )
    for name, capital in zip(NASTY, ["B2", "F2", "B6", "F6"], strict=True):
        table.play(f"join '{name}' --capital {capital} --note '{name}'")
    table.play("set-tile J8 --terrain '<script>' --reason '=1+1'\nbattle '=1+1' '[b]' --off-map --draw").save(
        tmp_path / "x.campaign"
    )


def test_names_stay_text_in_pages_and_posts(nasty, campaign):
    for ending in ("html", "svg", "md", "bbcode"):
        campaign(f"export out.{ending}")
    assert text("out.html").count("<script") == 2  # its data and its own
    assert "<script>, 7 tiles" in "".join(ElementTree.parse("out.svg").getroot().itertext())
    assert all(words in text("out.md") for words in ("| &lt;script&gt; |", r"| \[b\] |", r"| a\|b |"))
    assert text("out.bbcode").count("[b]") == text("out.bbcode").count("[/b]")


def test_names_stay_text_in_spreadsheets(nasty, campaign):
    for ending in ("csv", "xlsx", "db"):
        campaign(f"export out.{ending}")
    assert [row["player"] for row in rows("out.csv")] == ["<script>", "'=1+1", "[b]", "a|b"]
    cells = [cell for sheet in load_workbook("out.xlsx") for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
    with closing(sqlite3.connect("out.db")) as database:
        assert database.execute("SELECT player, rank_points FROM score").fetchall() == [
            (name, 0) for name in NASTY
        ]


def test_cyrillic_is_drawn_without_the_machines_fonts():
    report = gather(locate(founded(players=1).history))
    # As empty boxes, or left out, the two names would look the same.
    assert len({png(structs.replace(report, name=name)) for name in ("Гномы", "Гнолы", "Гномы")}) == 2


@pytest.mark.parametrize("target", ["badlands.campaign", "copy.db", "out.md"])
def test_no_export_overwrites_a_ledger(sample, campaign, target):
    ledger = sample("badlands").read_bytes()
    for name in ("copy.db", "out.map.png"):
        Path(name).write_bytes(ledger)
    campaign(f"export {target}", status=1)
    assert [each.read_bytes() == ledger for each in Path().iterdir()] == [True] * 3


@pytest.mark.parametrize(
    ("options", "words", "status"),
    [
        ("a.pdf", "print the .html", 2),
        ("no/such/a.html", "folder exists", 2),
        ("a.csv --table batles", "Did you mean battles?", 2),
        ("a.jsonl --season 1", "whole history", 2),
        ("a.html --season 9", "no season 9", 1),
        ("a.html --turn soon", "not a turn", 2),
    ],
)
def test_a_wrong_export_says_why_and_writes_nothing(sample, campaign, options, words, status):
    sample("league")
    assert words in campaign(f"export {options}", status=status).err
    assert len(list(Path().iterdir())) == 1
