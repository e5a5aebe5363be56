"""What a report tells players, in either language."""

import re
from pathlib import Path

import pytest

from commands.app.disputes import explain
from commands.files.exporting.formats import Wanted
from ledger.errors import Refused
from ledger.storage import store
from ledger.storage.history import History
from ledger.words.language import speaking
from ledger.words.titles import count_label
from projections.output.terminal.tables import players_blocks
from projections.state.moments import TurnPoint, locate
from projections.views.chronicle import chronicle
from projections.views.games import overlay
from projections.views.land.overlay import stakes
from projections.views.reports.gathering import gather
from projections.views.reports.sections import sections
from projections.views.reports.tables import tables
from tests.projections.leagues import four
from tests.support.givens import facing, founded, monastery
from tests.support.table import Table

RELEASED = Path(__file__).parents[2] / "releases" / "format-1"


def read(table, period=None):
    return {each.id: each for each in sections(gather(locate(table.history), period))}


def first_row(section):
    return dict(zip(section.headings, section.rows[0], strict=True))


def test_the_standings_show_a_count_under_its_heading_and_export_its_points():
    table = founded(players=2)
    for tile in ("B1", "B3", "C2"):
        table.play(f"set-tile {tile} --building city --reason given")
    row = first_row(read(table)["standings"])
    assert (row["Cities ×2"], row["Tiles ×1"], row["Total"]) == ("3", "7", "13")
    score = tables(gather(locate(table.history)), "score")["score"]
    assert dict(zip(score.headings, score.rows[0], strict=True))["cities"] == 6


def test_mine_income_says_which_period_it_covers(campaign):
    table = facing("Red 1 B3", red="--mine B1").play("roll-mines --dice 4\nend-turn\n" * 2)
    whole, turn = read(table)["mines"], read(table, TurnPoint(1, 2))["mines"]
    assert (first_row(whole)["Gained"], whole.note) == ("200", "These are totals since the campaign began.")
    assert (first_row(turn)["Gained"], first_row(turn)["Lapsed"]) == ("100", "100")
    assert "for season 1, turn 2 alone" in turn.note
    table.save(Path("war.campaign"))
    said = campaign("pools --at S1T2").out
    assert re.search(r"Red +gold +200 +0 +100 +100", said) and "totals since the campaign began" in said


def test_points_kept_for_a_postponed_battle_are_brought_into_the_next_turns_report():
    table = facing("Red 1 E2", red="--mine B1")
    table.play("challenge Red Blue\nroll-mines --dice 4\npostpone Red Blue\nend-turn\nspend Red 60 gold")
    row = first_row(read(table, TurnPoint(1, 2))["mines"])
    assert [row[each] for each in ("Kept from before", "Gained", "Spent", "To spend")] == [
        "100",
        "0",
        "60",
        "40",
    ]


@pytest.mark.parametrize("period", [None, TurnPoint(1, 1)])
def test_a_finished_campaign_has_no_games_to_play(period):
    table = four("battle Red Blue --winner Red\nbattle Green Gold --unplayed\nchallenge Blue Gold\nend-turn")
    assert [row[1:] for row in read(table, TurnPoint(1, 1))["to-play"].rows] == [
        ["Green v Gold", "not played in its turn"],
        ["Blue v Gold", "awaits its result"],
    ]
    found = read(table.play("finish"), period)
    assert "to-play" not in found and any("Green v Gold" in row for row in found["unplayed"].rows)


def test_a_deciding_battle_is_still_to_be_played_after_the_end():
    found = read(four("battle Red Blue --draw\nbattle Green Gold --unplayed\nfinish"))
    assert [first_row(found["to-play"])[each] for each in ("Sides", "Notes")] == [
        "Red v Blue",
        "deciding battle",
    ]
    assert len(found["to-play"].rows) == len(found["unplayed"].rows) == 1


def test_no_tile_is_at_stake_after_the_end():
    table = Table(
        "new Turf --rules territories --size 4x4\njoin Red\njoin Blue\nset-tile B2 --owner Blue --reason x"
    )
    table.play("challenge Red Blue --tile B2")
    assert (stakes(table.state), overlay(table.state).battle_tiles) == ({"B2": "Red v Blue"}, ["B2"])
    table.play("finish")
    assert (stakes(table.state), overlay(table.state).battle_tiles) == ({}, [])


@pytest.mark.parametrize(
    ("language", "names"),
    [("en", ["7 supplies", "3 Missions completed"]), ("ru", ["7 Припасов", "3 выполненные Миссии"])],
)
def test_players_read_an_achievements_name_and_scripts_its_id(language, names):
    table = monastery().play("gain Crane 2 supplies\n" + "mission draw Crane first\nmission play Crane\n" * 3)
    with speaking(language):
        found = read(table)
        sheets = " ".join(block.text for block in players_blocks(table.views()["players"], table.state))
        story = " ".join(each.text for each in chronicle(table.history))
        table.campaign.export(Path("won.csv"), Wanted(table="achievements"))
    assert (
        [row[1] for row in found["achievements"].rows] == [row[3] for row in found["disciples"].rows] == names
    )
    assert all(name in text for name in names for text in (sheets, story))
    assert "supplies-7" in Path("won.csv").read_text(encoding="utf-8-sig")


@pytest.mark.parametrize(
    ("name", "english", "russian"),
    [
        ("missions_played", "missions played", "выполненные Миссии"),
        ("qi_below_max", "qi below max", "Ци: нехватка до максимума"),
        ("-fouls_against", "-fouls against", "-фолы у соперников"),
        ("head_to_head again", "head to head again", "личные встречи повторно"),
        ("war_chest", "war chest", "war chest"),
    ],
)
def test_a_count_has_a_name_in_words(name, english, russian):
    assert count_label(name) == english
    with speaking("ru"):
        assert count_label(name) == russian


def test_why_takes_a_track_or_count_as_it_is_shown_in_any_language():
    table = monastery("units.tracks.experience.start=0").play("gain Crane 4 glory\nunit add Crane Monk")

    def why(typed):
        return explain(locate(table.history), table.state, "Crane", typed).answer

    assert why("слава") == why("Славы") == why("glory") == "Crane's glory: 4."
    assert why("выполненные миссии") == why("missions played") == why("missions_played")
    assert why("Monk опыт") == "Crane's Monk, experience: 0."
    with speaking("ru"):
        assert why("бойцы") == "Бойцы игрока Crane: 3."
        with pytest.raises(Refused) as refusal:
            why("Слова")
    assert "Слава" in refusal.value.hint


@pytest.mark.parametrize(
    ("name", "words"),
    [("badlands", "шахта на"), ("monastery", "Достижение «7 Припасов»")],
    ids=["badlands", "monastery"],
)
def test_an_old_ledger_is_told_in_russian(name, words):
    history = History(store.read(RELEASED / f"{name}.ledger"))
    with speaking("ru"):
        report = gather(locate(history))
        shown = sections(report)
    story = " ".join(line.narrated.text for chapter in report.chapters for line in chapter.lines)
    assert words in story
    assert not re.search(r"\b(army [0-9]|which holds|mine on|disciple|a Mission|yields)\b", story)
    headings = " ".join(word for each in shown for word in (each.title, *each.headings))
    assert not re.search("[A-Za-z]", headings)
