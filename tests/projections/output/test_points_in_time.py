"""Every format shows the same state as `score`, `map` and `pools`, at every kind of point (H4)."""

import csv
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from openpyxl import load_workbook

from commands.files.exporting.formats import Wanted
from projections.api import open_ledger
from projections.state.moments import locate, read_turn
from projections.views.reports.gathering import gather
from tests.support.givens import facing
from tests.support.simulator import Simulation
from tests.support.table import Table

RULES = """extends = "empires"
[calendar]
seasons = 3
turns = 2
[empires]
armies = 1
movement = 2
[tracks.glory]
resets = "turn"
[tracks.fame]
resets = "season"
[score]
glory = 1
fame = 10
[triggers.dawn]
on = "turn-start"
do = ["gain 100 glory"]
[triggers.dusk]
on = "turn-end"
do = ["gain tiles glory", "gain 1 fame"]
[triggers.winter]
on = "season-end"
do = ["gain 3 * wins fame"]
"""
PLAY = """new War --size 6x4 --rules war.toml --date 2026-03-01
join Red --capital B2 --mine B1 --date 2026-03-01
join Blue --capital E3 --date 2026-03-01
place Red B2 --date 2026-03-01
place Blue E3 --date 2026-03-01
roll-mines --dice 6 --force early --date 2026-03-02
battle Red Blue --winner Blue --off-map --date 2026-03-02
end-turn --force hurry --date 2026-03-03
set-tile A4 --owner Red --reason gift --date 2026-03-08
correct 7 'battle Red Blue --winner Red --off-map --date 2026-03-02' --reason slip
end-turn --force hurry --date 2026-03-10
correct 9 'set-tile A4 --owner Blue --reason gift --date 2026-03-08' --reason slip
place Red B2 --force hurry --date 2026-03-15
place Blue E3 --force hurry --date 2026-03-15
"""
POINTS = ["6", "8", "11", "S1T1", "S1T2", "S1", "S2T1", "S2", "2026-03-02", "2026-03-09"]


@pytest.fixture
def war():
    Path("war.toml").write_text(RULES)
    table = Table(PLAY)
    table.save(Path("war.campaign"))
    return table


def text(name):
    return Path(name).read_text(encoding="utf-8-sig")


def lines(rows):
    return [(str(row["rank"]), row["player"], float(row["total"])) for row in rows]


def scores_by_format(table, wanted):
    for ending in ("json", "csv", "xlsx", "db", "md", "bbcode", "html"):
        table.campaign.export(Path(f"out.{ending}"), wanted)
    head, *cells = load_workbook("out.xlsx")["score"].values
    with closing(sqlite3.connect("out.db")) as database:
        database.row_factory = sqlite3.Row
        stored = database.execute("select * from score").fetchall()
    found = {
        "json": lines(json.loads(text("out.json"))["score"]),
        "csv": lines(csv.DictReader(text("out.csv").splitlines())),
        "xlsx": lines(dict(zip(head, row, strict=True)) for row in cells),
        "db": lines(stored),
    }
    for ending, section in {"md": "## Standings", "bbcode": "[b]Standings", "html": 'id="standings"'}.items():
        after = text(f"out.{ending}").partition(section)[2]
        words = re.sub(r'<span class="crest.*?</span>|<.*?>|\[.*?\]|\|', " ", after)
        rows = re.findall(r"(\d) +(Red|Blue) +(\d+)", words)[:2]
        found[ending] = [(rank, player, float(total)) for rank, player, total in rows]
    return found


def owners(tiles):
    return [(tile["tile"], tile["owner"], tile["building"]) for tile in tiles]


@pytest.mark.parametrize("as_recorded", [False, True])
@pytest.mark.parametrize("point", POINTS)
def test_every_format_agrees_with_the_reading_commands(war, campaign, point, as_recorded):
    options = f"{point}{' --as-recorded' if as_recorded else ''}"
    views = {name: campaign(f"{name} --json --at {options}").json for name in ("score", "map", "pools")}
    score = lines(views["score"]["table"])
    assert views.items() <= open_ledger("war.campaign").state(point, as_recorded=as_recorded).items()
    assert lines(campaign(f"seasons --json --at {options}").json["seasons"][-1]["table"]) == score
    replayed = campaign(f"replay --no-map --to {options}").out
    assert replayed.endswith(campaign(f"score --at {options}").out)

    asked = [Wanted(at=point, as_recorded=as_recorded)]
    if turn := read_turn(point):
        asked.append(Wanted(turn.season, point if turn.turn else None, as_recorded=as_recorded))
    for wanted in asked:
        found = scores_by_format(war, wanted)
        assert found == dict.fromkeys(found, score)
        tables = json.loads(text("out.json"))
        assert owners(tables["tiles"]) == owners(views["map"]["tiles"])
        armies = {tile["tile"] for tile in tables["tiles"] if tile["armies"]}
        assert armies == {army["tile"] for army in views["map"]["armies"]}
        if wanted.at:
            assert tables["pools"] == views["pools"]
        for _, player, total in score:
            assert re.search(rf'"name":"{player}"[^{{]*Total: {total:g}"', text("out.html"))


def test_h4_a_turns_last_moment_is_after_its_triggers_and_before_the_reset(war):
    report = gather(locate(war.history, "S1T1"))
    assert [row.rows["fame"] for row in report.score] == [10, 10]
    assert all(100 < row.rows["glory"] < 200 for row in report.score)
    assert report.period == "up to the end of season 1, turn 1"
    told = report.chapters[-1].lines[-1].narrated.text
    assert "dusk" in told and "dawn" not in told


@pytest.mark.parametrize("point", ["S1T1", "S1T2"])
def test_a_post_and_a_closed_season_agree_with_the_score(war, campaign, point):
    table = war.views(point)["score"]["table"]
    post = campaign(f"post --turn {point}").out
    assert all(f"{line['rank']}. {line['player']}: {line['total']}" in post for line in table)
    closed = campaign("seasons --json").json["seasons"][0]
    assert lines(closed["table"]) == lines(war.views("S1")["score"]["table"])


def test_a_replay_from_a_later_turn_ends_on_the_score_of_its_last_moment(war, campaign):
    assert campaign("replay --from S1T2 --to S1T2").out.endswith(campaign("score --at S1T2").out)


def test_a_diff_ends_on_the_score_of_a_turns_last_moment(war, campaign):
    red = next(line for line in war.views("S1T2")["score"]["table"] if line["player"] == "Red")
    assert re.search(rf"Red.*\b{red['total']}\b", campaign("diff S1T1 S1T2").out)


@pytest.mark.parametrize("seed", range(300, 312))
def test_each_turn_of_a_random_campaigns_report_agrees_with_that_point(seed):
    table = Simulation(seed, checked=False).play().table
    report = gather(locate(table.history))
    standings = report.standings()
    for chapter in report.chapters:
        if (turn := (chapter.season, chapter.turn)) == table.turn:
            continue
        state = locate(table.history, "S{}T{}".format(*turn)).state()
        expected = table.views("S{}T{}".format(*turn))["score"]["table"]
        found = [(row.rank, row.total) for row in standings if (row.season, row.turn) == turn]
        assert found == [(line["rank"], line["total"]) for line in expected]
        assert (chapter.frame.owners if chapter.frame else {}) == state.land.owners
    assert [row.total for row in report.score] == [line["total"] for line in table.score["table"]]


def test_land_that_changes_after_the_end_is_on_the_reports_map():
    table = Table("""new Turf --rules territories --size 3x2 --set calendar.seasons=1 --set calendar.turns=1
        join Red --tile A1\nend-turn\nset-tile B1 --owner Red --reason late --force late""")
    assert set(gather(locate(table.history)).chapters[-1].frame.owners) == {"A1", "B1"}


def games(table, turn):
    report = gather(locate(table.history), read_turn(turn))
    return [(row.lineup, row.tile, row.outcome) for row in report.battles]


def test_a_turn_shows_a_game_postponed_from_an_earlier_one_and_its_tile():
    table = facing("Red 1 E2").play("challenge Red Blue\npostpone Blue Red\nend-turn")
    assert games(table, "S1T2") == [("Red v Blue", "E2", "open")]
    table.campaign.export(Path("turn.html"), Wanted(turn="S1T2"))
    assert "E2" in text("turn.html").partition('id="to-play"')[2].partition("</section>")[0]
    table.play("battle Red Blue --winner Blue\nend-turn --force hurry")
    assert games(table, "S1T2") == [("Red v Blue", "E2", "won")]
    assert games(table, "S1T3") == []


def page_of_turn(table, turn):
    table.campaign.export(Path("turn.html"), Wanted(turn=turn))
    return text("turn.html")


def test_a_postponed_game_is_on_the_turns_map_and_in_its_tiles_history():
    table = facing("Red 1 E2").play("challenge Red Blue\npostpone Blue Red")
    challenge = table.entries - 1
    table.play("end-turn\nend-turn --force hurry\nbattle Red Blue --winner Blue\nend-turn --force hurry")
    for turn in ("S1T2", "S1T3"):
        report = gather(locate(table.history), read_turn(turn))
        assert report.chapters[-1].frame.overlay.battle_tiles == ["E2"]
        assert (challenge, ["E2"]) in [(line.narrated.number, line.tiles) for line in report.earlier]
        assert "Red challenges Blue" in page_of_turn(table, turn)
    assert "Red challenges Blue" not in page_of_turn(table, "S2T1")


@pytest.mark.parametrize(("later", "section"), [("battle Red Blue --winner Blue", "to-play"), ("", "unplayed")])
def test_after_the_end_a_turns_page_calls_a_game_unplayed_only_if_it_never_was(later, section):
    table = facing("Red 1 E2").play("challenge Red Blue\npostpone Blue Red\nend-turn\nend-turn --force hurry")
    table.play(f"{later}\nfinish")
    for turn in ("S1T1", "S1T2"):
        assert re.findall('id="(to-play|unplayed)"', page_of_turn(table, turn)) == [section]


def test_a_turn_shows_a_challenge_that_is_still_open_and_its_stake():
    table = Table("""new Turf --rules territories --size 3x2\njoin Red --tile A1\njoin Blue --tile C2
        challenge Red Blue --tile B1\nend-turn\nend-turn\nbattle Red Blue --winner Red""")
    assert games(table, "S1T2") == [("Red v Blue", "B1", "open")]
    assert games(table, "S1T3") == [("Red v Blue", "B1", "won")]


@pytest.mark.parametrize(
    ("setting", "ending"), [("", "finish"), ("--set 'calendar.goal=\"wins >= 1\"'", "end-turn")]
)
def test_nothing_says_so_far_once_play_has_ended(campaign, setting, ending):
    for line in (f"new Cup --rules league {setting}", "join Red", "join Blue", "battle Red Blue --winner Red"):
        campaign(line)
    assert "so far" in campaign("seasons").out
    campaign(ending)
    assert "so far" not in campaign("seasons").out + campaign("post").out
    for name in ("out.html", "out.md", "out.bbcode", "out.json"):
        campaign(f"export {name}")
        assert "so far" not in text(name)


def test_games_outstanding_are_named_in_the_readers_language(campaign):
    for line in ("new Cup --rules league --set language=ru", "join Red", "join Blue", "challenge Red Blue"):
        campaign(line)
    answer = campaign("finish")
    assert re.search(r"Red\s+\S+\s+Blue", answer.out + answer.err)
    assert "Red v Blue" not in " ".join((answer.out + answer.err).split())
