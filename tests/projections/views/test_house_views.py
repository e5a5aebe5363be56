"""A club's own rules in `why`, reports and plain sentences."""

from pathlib import Path

import pytest

from commands.app.disputes import explain
from ledger.errors import Refused
from projections.state.house.variables import OTHER_VARIABLES, PLAYER_VARIABLES
from projections.state.moments import locate
from projections.views.core.diff import diff
from projections.views.core.lines import bare_line
from projections.views.house.in_words.explaining import amount_words, condition_words
from projections.views.house.in_words.rulebook import plain_rules
from projections.views.reports.gathering import gather
from projections.views.reports.sections import sections
from projections.views.reports.tables import tables
from tests.support.givens import league
from tests.support.table import Table

RULES = """
extends = "territories"
[tracks.gold]
[tracks.pay]
resets = "turn"
[units.tracks.xp]
[units.tracks.player]
[counts]
worth = "gold + sum_of(xp)"
[awards]
Richest = "worth"
[triggers.drill]
on = "win"
each = "unit"
do = ["gain 1 xp"]
[triggers.rent]
on = "turn-end"
do = ["gain tiles gold", "gain 2 pay"]
[triggers.sprawl]
on = "turn-end"
each = "tile"
where = "tile.owner == nobody and wins"
do = ["take; mark tile settled"]
[actions.sack]
choose = "own tile"
cost = { gold = 1 }
do = ["unmark tile settled"]
"""


@pytest.fixture
def table():
    Path("club.toml").write_text(RULES)
    Path("cards.csv").write_text("Territory\nMill\nDock\nYard\n")
    return Table("""
        new Club --rules club.toml --map cards.csv
        join Red --tile Mill
        join Blue --tile Dock
        unit add Red Guard
        unit add Red Scout
        battle Red Blue --winner Red
        end-turn
        do Red sack Yard
    """)


def why(table, subject, detail="", at=None):
    moment = locate(table.history, at)
    return explain(moment, moment.state(), subject, detail)


@pytest.mark.parametrize(
    ("subject", "detail", "answer", "causes"),
    [
        ("Yard", "", "Red holds Yard.", {7: ["triggers.sprawl"]}),
        ("Red", "GOLD", "Red's gold: 0.", {7: ["triggers.rent"], 8: ["actions.sack"]}),
        ("Red", "pay", "Red's pay: 0.", {7: ["triggers.rent"]}),
        ("Red", "guard xp", "Red's Guard, xp: 1.", {6: ["triggers.drill"]}),
        ("Red", "Scout", "Red's Scout: xp 1, player 0.", {5: [], 6: ["triggers.drill"]}),
        ("Yard", "settled", 'The mark "settled": on none.', {7: ["triggers.sprawl"], 8: ["actions.sack"]}),
        ("Blue", "worth", "Blue's worth: 1.", {7: ["triggers.rent"]}),
    ],
)
def test_why_names_the_rule(table, subject, detail, answer, causes):
    found = why(table, subject, detail)
    assert (found.answer, {cause.narrated.number: cause.rules for cause in found.causes}) == (answer, causes)


def test_why_tells_only_the_effects_that_bear_on_the_question(table):
    told = why(table, "Blue", "gold").causes[0].narrated.text
    assert "By the rule rent: Blue gains 1 gold (now 1)." in told
    assert "Red" not in told


def test_h4_why_at_a_turn_has_its_last_triggers_and_no_reset(table):
    found = why(table, "Red", "pay", at="S1T1")
    assert (found.answer, found.causes[0].effect) == ("Red's pay: 2.", "0 → 2")


def test_why_suggests_the_detail(table):
    with pytest.raises(Refused) as refusal:
        why(table, "Red", "gould")
    assert refusal.value.hint == "Did you mean gold?"


def test_reports_have_rosters_marks_and_awards(table):
    table.play(
        "mark Hero --player Red --unit Guard\nmark Lost --player Red --unit Scout\nunit remove Red Scout"
    )
    report = gather(locate(table.play("mark cursed --tile Mill").history))
    found = tables(report)
    assert found["units"].headings == ["player", "unit", "removed", "marks", "xp", "player_track"]
    assert found["units"].rows == [("Red", "Guard", False, "Hero", 1, 0), ("Red", "Scout", True, "Lost", 1, 0)]
    assert found["marks"].rows == [("Hero", "unit", "Red", "Guard"), ("cursed", "tile", None, "Mill")]
    assert found["awards"].rows == [("Richest", "Red and Blue", 1)]
    assert {"Awards", "Rosters", "Marks"} <= {each.title for each in sections(report)}


def test_a_campaign_without_them_has_no_such_tables():
    assert not {"units", "marks", "awards"} & set(tables(gather(locate(league().history))))


def test_a_turns_map_shows_what_its_last_triggers_did(table):
    assert gather(locate(table.history)).chapters[0].frame.owners["Yard"] == table.state.players.called("Red")


def test_diff_has_units_and_marks_and_a_new_name_is_no_change(table):
    table.play("unit rename Red Guard Veterans\nmark Hero --player Red --unit Scout")
    changes = diff(locate(table.history, "8").state(), table.state)["players"]
    assert [(each.subject, each.before, each.after) for each in changes] == [("Red, Scout, mark", None, "Hero")]
    assert bare_line(table.history.step(9), table.state.names) == "unit rename Red Guard Veterans"


def test_the_rules_in_plain_sentences(table):
    parts = plain_rules(table.state.rules)
    assert parts["Actions"] == [
        "sack: You may do this, at a cost of 1 gold.",
        "  Choose one of your tiles:",
        '  - Take the mark "settled" off the tile.',
    ]
    assert "  For each tile, where the tile is unclaimed and your wins ≠ 0:" in parts["What happens by itself"]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("not tile.owner != opponent", "the tile is the opponent's"),
        (
            "1 < opponent.tiles(city) <= 2",
            '1 < the opponent\'s "city" tiles and the opponent\'s "city" tiles ≤ 2',
        ),
        ("not (battle.won or turn = 2)", "it isn't so that (you won or the turn = 2)"),
        ("opponent.just_beat", "the opponent beat you this turn"),
    ],
)
def test_a_condition_in_words(formula, words):
    assert condition_words(formula) == words


def test_an_effect_for_the_opponent_is_told_from_the_readers_side(table):
    table.play('change-rules --set "actions.sack.do=lose opponent.wins + gold gold for opponent" --reason why')
    told = plain_rules(table.state.rules)["Actions"][-1]
    assert told == "  - The opponent loses (your wins + the opponent's gold) gold."


def test_brackets_keep_their_meaning_in_words():
    assert amount_words("(gold - 1) * -2 + battle.won") == "((your gold − 1) × −2) + (1 if you won)"


@pytest.mark.parametrize(("name", "word"), [*PLAYER_VARIABLES.items(), *OTHER_VARIABLES.items()])
def test_no_name_loses_its_text_in_words(name, word):
    assert ("zebra" in amount_words(f"{name}(zebra)")) if word.takes else ("." not in amount_words(name))
