"""An effect can't be half defined: each one in the table is parsed, run and put into words."""

import pytest

from commands.rules.games import GAMES
from ledger.schema.games import EFFECTS
from ledger.words.language import speaking
from projections.views.house.in_words.rulebook import plain_action
from tests.commands.rules.house.clubs import war

EXAMPLES = {
    "nothing": "",
    "gain": "2 log",
    "loss": "2 log",
    "level": "log to 2",
    "table": "luck",
    "action": "duty",
    "building": "fortress",
    "mark": "player Cursed",
    "dice": "2D6",
}
RULES = """
[tables.luck]
dice = "D6"
rows = [{{ roll = "1-6", text = "Nothing" }}]
[actions.duty]
owed = true
[actions.a]
choose = "army"
do = ["{effect}"]
"""


def table_with(verb):
    return war(RULES.format(effect=f"{verb} {EXAMPLES[EFFECTS[verb].argument]}"))


@pytest.mark.parametrize("verb", EFFECTS)
def test_every_effect_changes_something(verb):
    table = table_with(verb).play("gain Red 5 log\nmark Cursed --player Red" if verb != "mark" else "")
    table.play("set-army Red 1 C4 --reason x\nset-tile C4 --owner Blue --building city --reason x")
    table.play("do Red a 1")
    assert any(event.by_rule == "actions.a" for event in table.history.step(table.entries).events)


@pytest.mark.parametrize("verb", EFFECTS)
def test_every_effect_is_put_into_words_in_each_language(verb):
    rules = table_with(verb).state.rules
    english = plain_action("a", rules)[-1]
    with speaking("ru"):
        assert plain_action("a", rules)[-1] != english


def test_no_game_runs_an_effect_that_is_not_in_the_table():
    assert {verb for game in GAMES.all for verb in game.effects} <= EFFECTS.keys()
