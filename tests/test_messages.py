"""A message keeps its phrase and values, and is put into a language by whoever shows it."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from commands.app import session
from commands.app.campaign import Campaign
from ledger.errors import Refused, Tip
from ledger.words.language import for_any_reader, joined, language, speaking, term, tr
from ledger.words.text import listing, suggestion
from tests.support.givens import league, placed
from tests.support.simulator import GAMES, Simulation
from tests.support.two_languages import TwoLanguages


def in_both(message):
    with speaking("ru"):
        russian = str(message)
    return str(message), russian


def test_a_message_stays_translatable_when_it_is_put_together():
    with for_any_reader():
        things = listing(map(term, ["gold", "glory"]), "or")
        both = joined("; ", ["Red", "(" + things + ")", tr("Did you mean {name}?", name=term("gold"))])
    assert in_both(both) == (
        "Red; (gold or glory); Did you mean gold?",
        "Red; (золото или Слава); Может быть, золото?",
    )


def test_a_misspelling_is_compared_with_the_words_of_the_readers_language():
    with for_any_reader():
        hint = suggestion("золоот", map(term, ["gold"]))
    assert isinstance(hint, Tip)
    assert in_both(hint) == ("Choose from: gold.", "Может быть, золото?")


def test_an_order_is_judged_once_and_its_refusal_can_be_shown_in_either_language(monkeypatch):
    table, judged, judge = placed(players=2), [], session.judge
    monkeypatch.setattr(session, "judge", lambda *given: judged.append(given) or judge(*given))
    with speaking("ru"), pytest.raises(Refused) as refusal:
        table.play("move Red 1 B3 --dice 9")
    assert len(judged) == 1
    assert in_both(refusal.value.message) == ("A D3 has no face 9 (rule C3).", "У D3 нет грани 9 (правило C3).")


def test_the_simulators_refusals_and_warnings_read_as_if_they_were_judged_in_russian(monkeypatch):
    check = TwoLanguages()
    monkeypatch.setattr(session, "judge", check.judge)
    for seed in range(len(GAMES)):
        Simulation(seed, checked=False).play(120, corrections=False)
    assert check.wrong == set()
    assert len(check.compared) > 60
    assert check.warnings


def test_opening_a_ledger_sets_no_language():
    path = league("language=ru").save(Path("x.campaign"))
    assert (Campaign(path).state.rules.language, language()) == ("ru", "en")


def test_two_threads_answer_in_their_own_languages():
    both_have_chosen = Barrier(2)

    def answer(code):
        with speaking(code):
            both_have_chosen.wait(10)
            return term("gold")

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(answer, ["ru", "en"])) == ["золото", "gold"]
