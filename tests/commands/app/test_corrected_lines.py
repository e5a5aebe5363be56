"""A corrected line replaces the whole of the old one, and nothing that it resets goes unsaid."""

from pathlib import Path

import pytest

from commands.app.opening_line import opening_line
from projections.views.core.lines import quote
from tests.support.givens import founded, league
from tests.support.table import Table

NEAR = "region,neighbours\nAlder Ford,Birch Hill\nBirch Hill,\n"
RESPELLED = "region,neighbours\nAlder Fjord,Birch Hill\nBirch Hill,\n"


def corrected(table, entry, line):
    return table.play(f"correct {entry} {quote(line)} --reason slip").session.recorded[-1].correction


def dropped(outcome):
    return [each.partition("no longer has: ")[2] for each in outcome.warnings if "no longer has" in each]


@pytest.mark.parametrize(
    "line",
    [
        "new War --rules empires --size 6x5 --layout pointy-odd --set calendar.seasons=2",
        "new Club --rules league --set score.wins=5",
        "new Rungs --rules ladder",
    ],
)
def test_entry_1_is_shown_as_the_line_that_starts_the_same_campaign(line):
    assert opening_line(Table(line).history.step(1).order) == line


def test_each_changed_setting_of_entry_1_is_named_and_one_left_out_is_warned_of():
    table = league("score.wins=5", "score.draws=2")
    outcome = corrected(table, 1, "new Club --rules league --set score.wins=4")
    assert outcome.line_changes == ["The name: League → Club", "score.wins: 5 → 4", "score.draws: 2 → 1"]
    assert dropped(outcome) == ["--set score.draws=2"]


def test_rules_that_are_not_typed_again_are_named():
    outcome = corrected(Table("new Rungs --rules ladder"), 1, "new Rungs")
    assert {"The map: none → 80 tiles", "empires: added", "triggers: taken away"} <= set(outcome.line_changes)
    assert dropped(outcome) == ["--rules ladder"]


def test_the_same_line_changes_and_drops_nothing():
    outcome = corrected(league("score.wins=5"), 1, "new League --rules league --set score.wins=5")
    assert (outcome.line_changes, outcome.warnings) == ([], [])


def test_a_map_that_loses_a_player_points_to_change_map():
    Path("near.csv").write_text(NEAR, encoding="utf-8")
    Path("respelled.csv").write_text(RESPELLED, encoding="utf-8")
    table = Table('new War --map near.csv\njoin Red --capital "Alder Ford"')
    table.refuses('correct 1 "new War --map respelled.csv" --reason slip', "PLAYERS (Red)", "change-map")


def test_a_corrected_change_of_rules_names_the_setting_that_goes_back():
    table = league().play("change-rules --set score.wins=7 --set score.draws=2 --reason vote")
    outcome = corrected(table, 5, "change-rules --set score.wins=8 --reason vote")
    assert outcome.line_changes == ["score.wins: 7 → 8", "score.draws: 2 → 1"]
    assert dropped(outcome) == ["--set score.draws=2"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("join Gold --team North --handle goldie", "join Golds", ["--team North --handle goldie"]),
        ("join Gold --team North", "join Gold --team South", []),
        ("bye Red --as draw", "bye Blue", ["--as draw"]),
        ("skip Red --turns 2", "skip Blue", ["--turns 2"]),
        ("battle Red Blue --score 3-1 --name Finale", "battle Red Blue --draw", ["--score 3-1 --name Finale"]),
        ("battle Red Blue --winner Red --note close", "battle Red Blue --draw", []),
    ],
)
def test_an_option_that_is_not_typed_again_is_named(old, new, expected):
    assert dropped(corrected(league().play(old), 5, new)) == expected


def test_a_dropped_building_is_named():
    table = founded(players=2, red="--mine B1")
    assert dropped(corrected(table, 2, "join Red --capital B2")) == ["--mine B1"]


def test_show_gives_the_settings_and_a_dry_run_names_the_changes(campaign):
    Path("near.csv").write_text(NEAR, encoding="utf-8")
    campaign("new War --map near.csv --set calendar.seasons=2")
    assert "new War --rules empires --map ___ --set calendar.seasons=2" in campaign("show 1").out
    for ending in ("--dry-run", "--reason slip"):
        assert "calendar.seasons: 2 → 4" in campaign(f'correct 1 "new War --map near.csv" {ending}').out
