"""The file is altered behind the tool's back, and `audit` finds it."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.storage import store
from ledger.storage.log import Log
from tests.support.givens import league

EDIT = "UPDATE entries SET body = replace(body, 'Нежить', 'Giants') WHERE number = 2"


def tamper(path, *statements, guards_back=True):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        dropped = [f"DROP TRIGGER {name}" for name in store.GUARDS]
        for statement in [*dropped, *statements, *(store.GUARDS.values() if guards_back else ())]:
            connection.execute(statement)


def faults(campaign, options=""):
    return [
        (each["entry"], each["message"])
        for each in campaign(f"audit --json {options}", status=1).json["faults"]
    ]


@pytest.mark.parametrize("statement", [EDIT, "DELETE FROM entries", "INSERT INTO entries VALUES (99, '', x'')"])
def test_the_guards_refuse_any_change(sample, statement):
    with closing(sqlite3.connect(sample("league"))) as connection, pytest.raises(sqlite3.IntegrityError):
        connection.execute(statement)


@pytest.mark.parametrize(
    ("statements", "entry", "words"),
    [
        ([EDIT], 2, "edited"),
        (["DELETE FROM entries WHERE number = 9"], 9, "removed"),
        (
            [
                f"UPDATE entries SET number = {new} WHERE number = {old}"
                for old, new in ((8, 0), (9, 8), (0, 9))
            ],
            8,
            "out of place",
        ),
        (
            ["INSERT INTO entries SELECT 29, replace(body, ':8,', ':29,'), hash FROM entries WHERE number = 8"],
            29,
            "added",
        ),
        (["UPDATE entries SET body = NULL WHERE number = 5"], 5, "can't be read"),
    ],
)
def test_an_altered_entry_is_found_and_the_ledger_takes_no_more(sample, campaign, statements, entry, words):
    tamper(sample("league"), *statements)
    number, message = faults(campaign)[0]
    assert (number, words in message) == (entry, True)
    assert "damaged" in campaign("note x", status=3).err
    shown = campaign("log --json").json
    assert (len(shown) >= 28, "[Damaged" in shown[entry - 1]["text"]) == (True, True)


def test_every_fault_is_reported_not_just_the_first(sample, campaign):
    tamper(
        sample("league"),
        EDIT,
        "DELETE FROM entries WHERE number = 9",
        "UPDATE entries SET body = body || ' ' WHERE number = 20",
    )
    assert [number for number, _ in faults(campaign, "--season 1")] == [2, 9, 20]


def test_missing_guards_are_found(sample, campaign):
    tamper(sample("league"), guards_back=False)
    assert ["guard" in message for _, message in faults(campaign)] == [True] * 3


def test_a_cut_off_tail_is_found_by_a_seal(sample, campaign):
    path, seal = sample("league"), campaign("seal").out.strip()
    tamper(path, "DELETE FROM entries WHERE number > 20")
    campaign("audit")
    assert [(number, "cut off" in message) for number, message in faults(campaign, f"--seal {seal}")] == [
        (21, True)
    ]


def test_a_history_rewritten_whole_is_found_by_a_seal(sample, campaign):
    path, seal, forged = sample("league"), campaign("seal").out.strip(), Log()
    forged.bodies = [body.replace(b"Dwarfs", b"Giants") for body in store.read(path).bodies]
    path.unlink()
    store.create(path, forged)
    campaign("audit")
    assert "rewritten" in faults(campaign, f"--seal {seal}")[0][1]


def test_a_seal_is_printed_at_a_turns_end_and_outlasts_undos_and_corrections(tmp_path, campaign):
    league().save(tmp_path / "x.campaign")
    seal = campaign("end-turn").out.partition("keep: ")[2].split()[0]
    campaign("record -", stdin="undo\ncorrect 4 --void --reason x")
    assert campaign(f"audit --json --seal {seal}").json["ok"]
    assert "not a seal" in campaign(f"audit --seal {seal[:-3]}", status=2).err


def test_it_lists_rulings_corrections_and_undone_rolls_by_season(tmp_path, campaign):
    table = league().play(
        "note x --force whim\nend-season\nroll D6 --dice 1\nundo\ncorrect 6 end-season --reason same"
    )
    table.save(tmp_path / "x.campaign")

    def listed(options):
        report = campaign(f"audit --json {options}").json
        return [[each["entry"] for each in report[part]] for part in ("rulings", "corrections", "rolls")]

    assert [listed(each) for each in ("", "--season 1", "--season 2")] == [
        [[5], [9], [7]],
        [[5], [9], []],
        [[], [], [7]],
    ]


def test_another_releases_wording_is_no_remark(sample, campaign):
    path, reworded = sample("badlands"), Log()
    bodies = store.read(path).bodies
    reworded.bodies = [
        re.sub(rb'"(purpose|text)":"(?=the |army |It y|A )', rb'"\1":"lo, ', each) for each in bodies
    ]
    assert sum(old != new for old, new in zip(bodies, reworded.bodies, strict=True)) > 100
    path.unlink()
    store.create(path, reworded)
    assert campaign("audit --json").json["remarks"] == []


@pytest.mark.parametrize("place", [0, -1])
def test_a_mistyped_seal_is_first_called_a_slip_and_the_right_one_shown(sample, campaign, place):
    sample("league")
    seal = campaign("seal").out.strip()
    typed = list(seal)
    typed[place] = "1" if seal[place] == "0" else "0"
    ((_, message),) = faults(campaign, f"--seal {''.join(typed)}")
    assert message.index("mistyped") < message.index(seal) < message.index("rewritten")


def test_it_lists_the_ledgers_own_rolls_that_no_commitment_covers(campaign):
    league().save(Path("x.campaign"))
    campaign("record -", stdin="roll D6\nroll D6 --dice 3\ndice commit\nroll D6\ndice reveal\nroll 2D6\nundo")
    assert [each["entry"] for each in campaign("audit --json").json["unverifiable"]] == [5, 10]
    assert "Entries 5, 10" in campaign("audit").out
