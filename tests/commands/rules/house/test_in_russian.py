"""A club's own rules, read and typed in Russian."""

import re

import pytest

from campaigns import EXAMPLES
from commands.app.disputes import explain
from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from ledger.errors import Refused
from ledger.words.language import speaking
from projections.state.moments import locate
from projections.views.house.in_words.rulebook import plain_rules
from tests.support.table import Table


@pytest.mark.parametrize("name", [*EXAMPLES, "badlands"])
def test_the_shipped_rules_are_told_with_no_english_word(name):
    rules = read_rules(name, (), InputFiles())
    with speaking("ru"):
        told = re.sub(r"\((set-|move |gain)[^()]*\)", "", str(plain_rules(rules)))  # commands for the referee
    assert re.findall("[A-Za-z]{3,}", told) == []


def test_an_action_is_typed_in_russian_and_its_refusal_has_the_formula_in_words():
    table = Table("new Club --rules empire-points --size 4x3\njoin Red --tile A1\njoin Blue --tile A2")
    table.play("gain Red 8 empire_points\ndo Red Заселение B1\ndo Red постройка города B1")
    assert table.tile("B1") == ("Red", "city")
    with speaking("ru"), pytest.raises(Refused) as refusal:
        table.play("do Red заселение A2")
    assert "требуется «ячейка ничейная», а сейчас владелец ячейки — Blue" in refusal.value.message


def test_a_mark_typed_in_russian_is_the_one_that_the_rules_know():
    table = Table(
        "new Club --rules gang-turf\njoin Red\nunit add Red Scout\nmark ранен --player Red --unit Scout"
    )
    assert table.sheet("Red")["units"][0]["marks"] == ["Wounded"]
    with speaking("ru"):
        moment = locate(table.history)
        assert explain(moment, moment.state(), "Red", "Scout ранен").answer.startswith("Метка «Ранен»")
    assert table.play("unmark Ранен --player Red --unit Scout").sheet("Red")["units"][0]["marks"] == []
