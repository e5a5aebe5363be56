from pathlib import Path

import pytest

import campaigns
from commands.files.rules_files import read_rules, rules_file
from commands.files.text import InputFiles


def rules(text, *settings):
    Path("club.toml").write_text(text, encoding="utf-8")
    return read_rules("club.toml", settings, InputFiles())


def test_a_clubs_file_states_only_what_differs():
    club = rules(
        'extends = "empires"\n[calendar]\nseasons = 2\n[score]\nwins = 0\nrelics = 3\n'
        '[tables.mines]\ndice = "D6"\nrows = [{ roll = "1-6", yields = { gems = 60 } }]'
    )
    assert (club.calendar.seasons, club.calendar.turns, club.resources()) == (2, 3, ["gems"])
    assert club.score == {"tiles": 1, "cities": 2, "fortresses": 1, "mines": 1, "relics": 3}


def test_set_takes_a_toml_value_or_text_and_none_unsets():
    club = rules(
        'extends = "empires"', "calendar.seasons=none", "empires.movement=2D3", "empires.three_way=true"
    )
    assert (club.calendar.seasons, club.empires.movement, club.empires.three_way) == (None, "2D3", True)


def test_a_games_section_brings_its_tracks_but_not_its_score_rows():
    club = rules('extends = "league"\n[monastery]')
    assert "qi" in club.tracks and list(club.score) == ["wins", "draws", "points"]


def test_every_error_is_given_at_once_with_its_line(campaign):
    Path("club.toml").write_text('extends = "empires"\n[empires]\nthreeway = true\narmies = "many"')
    errors = campaign("new X --rules club.toml", status=2).err
    assert all(
        words in errors for words in ("club.toml, line 3", "Did you mean three_way?", "club.toml, line 4")
    )


@pytest.mark.parametrize("name", [*campaigns.PRESETS, str(campaigns.FOLDER / "both-games.toml")])
def test_the_rules_in_force_read_back_the_same(name):
    original = read_rules(name, ["tracks.слава.max=3"], InputFiles())
    assert rules(rules_file(original)) == original


def test_an_edited_copy_of_the_rules_in_force_changes_them(campaign):
    campaign("record -", stdin="new X --rules league\njoin Red\ngain Red 2 points")
    Path("new.toml").write_text(campaign("rules").out.replace("points = 1", "points = 5"), "utf-8")
    assert "(score.points=5)" in campaign("change-rules new.toml --reason voted").out
    assert campaign("score --json").json["table"][0]["total"] == 10
    assert "can't switch" in campaign("change-rules --set empires.armies=2 --reason x", status=1).err


def test_broken_toml_is_quoted_and_only_a_clubs_own_file_is_told_that_it_extends_nothing(campaign):
    Path("club.toml").write_text("[score]\nwins = = 3\n", encoding="utf-8")
    assert "\n  wins = = 3\n" in campaign("new Club --rules club.toml", status=2).err
    Path("club.toml").write_text("[score]\nwins = 3\n", encoding="utf-8")
    assert "extends no preset" in campaign("new Club --rules club.toml").out
    campaign("rules --out whole.toml")
    assert "extends no preset" not in campaign("new Again --rules whole.toml").out
