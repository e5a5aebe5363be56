"""The rules refuse and guide in Russian, take Russian words, and store English ones."""

import re

import pytest

from commands.app.chat.playing import refusal_words
from commands.rules import referee
from ledger.errors import Refused
from ledger.words.language import speaking
from ledger.words.text import find_term
from tests.support import catalogues
from tests.support.givens import facing, founded, league, monastery, placed


def fighting():
    return monastery().play("fight start Crane Tiger\nstage add token A1")


def mining():
    return facing("Red 1 D4, Blue 1 D4", red="--mine B1", players=2).play(
        "challenge Red Blue\nroll-mines Red --dice 6"
    )


def two():
    return placed(players=2).play(
        "set-tile D4 --terrain water --reason x\nset-tile E4 --terrain forest --reason x"
    )


def with_fouls():
    return league("figures.fouls={}")


def last(table):
    step = table.session.recorded[-1].entry
    return step.order, step.events


@pytest.mark.parametrize(
    ("given", "russian", "english"),
    [
        (monastery, "gain Tiger 2 Славы 1 бойца", "gain Tiger 2 glory 1 fighters"),
        (monastery, "lose Tiger 3 припасов", "lose Tiger 3 supplies"),
        (monastery, "set-tracks Tiger ЦИ=4 dan=2", "set-tracks Tiger qi=4 dan=2"),
        (monastery, "mission draw Tiger вторую", "mission draw Tiger second"),
        (
            fighting,
            "stage flip A1 --by Tiger --effect 'Слава+2, ци-1'",
            "stage flip A1 --by Tiger --effect glory+2,qi-1",
        ),
        (mining, "spend Red 100 золота", "spend Red 100 gold"),
        (two, "build Red B2 шахту --force x", "build Red B2 mine --force x"),
        (two, "set-tile C3 --building Крепость --reason x", "set-tile C3 --building fortress --reason x"),
        (two, "set-tile D5 --terrain лес --reason x", "set-tile D5 --terrain forest --reason x"),
        (two, "roll шахты --dice 4", "roll mines --dice 4"),
        (with_fouls, "battle Red Blue --draw --figure фолы=3-1", "battle Red Blue --draw --figure fouls=3-1"),
    ],
)
def test_an_order_in_russian_is_stored_as_it_would_be_in_english(given, russian, english):
    with speaking("ru"):
        stored = last(given().play(russian))
    assert stored == last(given().play(english))


@pytest.mark.parametrize(
    ("word", "names", "meant"),
    [
        ("крепости", ["city", "fortress"], "fortress"),
        ("городом", ["city", "fortress"], "city"),
        ("Славу", ["glory", "qi"], "glory"),
        ("мед", ["gold", "мёд"], "мёд"),
        ("золота", ["gold", "золото"], "золото"),
        ("Дан", ["dan", "дань"], "dan"),
        ("Дану", ["dan", "дань"], None),
        ("дань", ["dan"], None),
        ("городок", ["city"], None),
        ("golds", ["gold"], None),
    ],
)
def test_a_word_is_found_in_another_case_unless_that_could_be_two_things(word, names, meant):
    assert find_term(word, names) == meant


def test_a_clubs_own_track_wins_over_a_translation():
    table = monastery("tracks.слава.start=0").play("gain Tiger 2 Славы")
    assert (table.level("Tiger", "слава"), table.level("Tiger", "glory")) == (2, 0)


def test_a_figure_cannot_be_given_in_both_languages():
    with_fouls().refuses("battle Red Blue --draw --figure фолы=3-1 --figure fouls=1-1", "twice", status=2)


def test_a_refusal_is_in_russian_and_its_ruling_is_stored_in_english():
    table = two()
    with speaking("ru"):
        table.refuses("move Red 1 D4 --dice 3", "На D4 — вода", "(правило E1)")
        table.refuses("move Red 1 B3 --dice 9", "У D3 нет грани 9 (правило C3).")
        table.refuses("gain Red 1 золоот", "Может быть, золото?")
        table.refuses("build Red B2 город", "На B2 уже есть столица (правило E13).")
        table.play("build Red B2 город --force x")
    assert last(table)[1][-1].message == "B2 already has a capital"


def test_the_guide_speaks_russian_but_names_the_phase_for_json():
    with speaking("ru"):
        advice = referee.advise(founded(players=2).play("place Red B2 B2 B2\nplace Blue F2 F2").state)
    assert (advice.phase, advice.prompt) == ("placement", "Очередь расставлять армии: Blue.")
    assert advice.owed == ["Blue: нужно поставить 1 армию"]
    assert list(advice.waiting.values()) == [["поставить 1 армию"]]


def test_a_player_is_given_the_same_hints_in_either_language():
    def is_given(hint):
        return bool(refusal_words(Refused("", hint)))

    ours = [each for each in catalogues.read("ru") if any("commands/rules/" in at for at, _ in each.locations)]
    texts = [(each.id, each.string) for each in ours if not each.pluralizable]
    assert len(texts) > 400
    # English also has "campaign" as a plain word, in sentences that are no hints.
    prose = re.compile("(This|The|second|a) campaign ")
    assert [en for en, ru in texts if is_given(en) != is_given(ru) and not prose.search(en)] == []
