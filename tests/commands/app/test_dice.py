"""Verifiable dice, and faces against chance."""

import math
import stat
import sys
from pathlib import Path

import pytest

from ledger.storage import store
from ledger.storage.log import Log
from ledger.storage.verifiable import face
from projections.views.core.dice_stats import chi_square_tail
from tests.support.givens import league


@pytest.fixture
def committed(tmp_path, campaign):
    path = league().save(tmp_path / "x.campaign")
    campaign("record -", stdin="dice commit\ndice salt Red lucky words\nroll 3D6")
    return path


def counters(path):
    return [
        event.counters for entry in store.read(path) for event in entry.events if hasattr(event, "counters")
    ]


def test_the_secret_is_private_and_in_no_export_until_revealed(committed, campaign):
    (key,) = Path().glob("*.key")
    for name in ("a.jsonl", "a.play", "a.html", "a.json"):
        campaign(f"export {name}")
    holders = [each for each in Path().iterdir() if key.read_bytes().strip() in each.read_bytes()]
    assert holders == [key]
    assert sys.platform == "win32" or stat.S_IMODE(key.stat().st_mode) == 0o600  # there, the folder decides


def test_audit_recomputes_every_face_after_the_reveal(committed, campaign):
    campaign("dice reveal")
    assert "(3) all follow" in campaign("audit").out


def test_audit_finds_a_face_that_was_altered_even_with_the_chain_made_good(committed, campaign):
    campaign("dice reveal")
    forged = Log()
    for entry in store.read(committed):
        for roll in (each for each in entry.events if hasattr(each, "faces")):
            roll.faces = (roll.faces[0] % 6 + 1, *roll.faces[1:])
        forged.append(entry)
    committed.unlink()
    store.create(committed, forged)
    assert [each["entry"] for each in campaign("audit --json", status=1).json["faults"]] == [7]


def test_the_counter_never_goes_back_and_a_dry_run_or_refused_batch_shows_no_roll(committed, campaign):
    campaign("undo")
    assert "would roll" in campaign("roll D6 --dry-run").out
    assert campaign("record -", status=1, stdin="roll D6\ngain Nobody 1 points").out == ""
    campaign("roll D6")
    assert counters(committed) == [(0, 1, 2), (3,)]


def test_its_steps_are_never_undone_or_corrected_and_phrases_come_before_the_first_roll(committed, campaign):
    assert "too late" in campaign("dice salt Blue late", status=1).err
    assert "never corrected" in campaign("correct 5 --void --reason x", status=1).err
    campaign("undo")
    assert "Entry 4 is undone" in campaign("undo").out


def test_a_lost_secret_is_no_dead_end(committed, campaign):
    next(Path().glob("*.key")).unlink()
    assert "missing" in campaign("roll D6", status=1).err
    campaign("record -", stdin="dice reveal --force lost\nroll D6")
    assert "secret was lost" in campaign("audit").out


@pytest.mark.parametrize(
    ("value", "freedom", "tail"), [(3.841459, 1, 0.05), (11.0705, 5, 0.05), (36.19087, 19, 0.01)]
)
def test_the_p_value_matches_the_printed_tables(value, freedom, tail):
    assert chi_square_tail(value, freedom) == pytest.approx(tail, rel=1e-5)


def test_a_tiny_p_value_keeps_its_digits():
    assert chi_square_tail(1000, 4) == pytest.approx(501 * math.exp(-500), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("counts", "chi_square", "verdict"),
    [
        ([10] * 6, 0, "Nothing unusual"),
        ([5, 5, 5, 5, 10, 30], 50, "Suspicious"),
        ([0, 0, 0, 0, 0, 6], 30, "Too few"),
    ],
)
def test_an_imported_log_gets_a_verdict(tmp_path, campaign, counts, chi_square, verdict):
    league().play("roll D6 --player Blue --dice 1").save(tmp_path / "x.campaign")
    Path("die.txt").write_text("".join(f"{face}\n" * count for face, count in enumerate(counts, 1)))
    campaign("import dice die.txt --die D6 --player Red")
    (die,) = campaign("dice stats --player red --json").json
    assert (die["counts"], die["chi_square"]) == (counts, pytest.approx(chi_square))
    assert verdict in campaign("dice stats --player Red").out


def test_the_ledger_rolls_the_faces_of_the_docs_worked_example():
    phrases = ["beards before gold", "louder is better"]
    assert [face(bytes(range(32)), "5eed1e55", phrases, counter, 6) for counter in range(3)] == [2, 1, 4]


def test_stats_tell_real_dice_from_the_ledgers(tmp_path, campaign):
    table = league().load_dice(1, 2).play("roll 3D6 --player Red --dice 6,6,6\nroll 2D6 --player Red")
    table.save(tmp_path / "x.campaign")

    def counts(options):
        return [die["counts"] for die in campaign(f"dice stats --json {options}").json]

    assert counts("") == [[1, 1, 0, 0, 0, 3]]
    assert counts("--only real") == [[0, 0, 0, 0, 0, 3]]
    assert counts("--only ledger") == [[1, 1, 0, 0, 0, 0]]
    shown = campaign("dice stats").out
    assert "real dice alone, 3 rolls" in shown
    assert "the ledger's dice alone, 2 rolls" in shown
    assert "alone" not in campaign("dice stats --only real").out
    assert "ledger" in campaign("dice stats --only loaded", status=2).err
