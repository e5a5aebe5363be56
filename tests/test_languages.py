"""Each catalogue is whole, and a language changes only what people read."""

import re
from string import Formatter

import pytest

from ledger.schema.games import EFFECTS
from ledger.words.language import AMOUNT, TERM, TYPED, languages, speaking
from ledger.words.plurals import amount
from ledger.words.text import counted, find_term, listing
from tests.support import catalogues

each_catalogue = pytest.mark.parametrize("code", languages()[1:])


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def forms(message):
    return message.string if message.pluralizable else [message.string]


def english(message):
    return message.id[0] if message.pluralizable else message.id


@each_catalogue
def test_every_phrase_is_translated_and_no_other(code):
    """To add new phrases to the catalogues, for translating: make catalogues"""
    catalogue = catalogues.read(code)
    whole = [each for each in catalogue if each.id and not each.fuzzy and all(forms(each))]
    translated = {(each.context, each.id) for each in whole if len(forms(each)) in (1, catalogue.num_plurals)}
    assert sorted(map(str, translated ^ catalogues.phrases().keys())) == []


@each_catalogue
def test_each_translation_asks_only_for_values_that_every_call_gives(code):
    wordings = (text for each in EFFECTS.values() for text in (each.wording, each.for_opponent, each.for_unit))
    given = {text: {"name", "amount", "quantity", "bearer", "mark"} for text in wordings}
    for _, function, words, names in catalogues.calls():
        if function in ("tr", "trc", "trn") and None not in names and (text := words[function == "trc"]):
            offered = {*names, *["n"] * (function == "trn")}
            assert fields(text) <= offered, text
            given[text] = given.get(text, offered) & offered
    for message in catalogues.read(code):
        if message.id and message.context not in (TERM, AMOUNT, TYPED):
            allowed = given.get(english(message), fields(english(message)))
            assert set().union(*map(fields, forms(message))) <= allowed, message.id


@each_catalogue
def test_no_translation_drops_a_value(code):
    for message in catalogues.read(code):
        if message.id and not message.pluralizable and message.context not in (TERM, TYPED):
            assert len(fields(message.string)) >= len(fields(message.id)), message.id


@each_catalogue
def test_no_word_can_be_typed_for_two_keywords(code):
    typed = (each.string for each in catalogues.read(code) if each.context == TYPED)
    ways = [way for each in typed for way in re.split(", ?", each)]
    assert len(ways) == len(set(ways))


def test_russian_has_three_forms_after_a_number():
    with speaking("ru"):
        assert [amount(n, "fighters") for n in (1, 2, 5, 21)] == ["1 боец", "2 бойца", "5 бойцов", "21 боец"]
        assert counted(1002, "entry", "entries") == "1\xa0002 записи"
        assert listing("abc") == "a, b и c"
    assert amount(1, "fighters") == "1 fighter"


def test_a_clubs_own_word_is_not_bent_and_is_found_before_a_translation():
    with speaking("ru"):
        assert amount(5, "тугрики") == "5 «тугрики»"
    assert find_term("Золото", ["gold", "золото"]) == "золото"
    assert find_term("Золото", ["gold", "iron"]) == "gold"
