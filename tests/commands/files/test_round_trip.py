"""Whatever text was recorded, its play file reads it back."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, assume, example, given, settings
from hypothesis import strategies as st

from commands.app.play_export import play_files
from commands.cli.shell.dispatch import parse
from commands.cli.verbs.history import read_play
from commands.files.play.words import command_words
from ledger.errors import LedgerError
from projections.views.core import lines
from tests.support.table import Table

AWKWARD = [
    *"\"'‘’“”„«»#$!`\\;=,+-–— \t\n\u200bя1",
    "___",
    "--",
    "--note",
    "```",
    "’ ",
    "none",
    "Red",
    "campaign",
]
TEXT = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), min_size=1, max_size=6).map("".join)


def orders(table):
    return [(step.order, step.note, step.force) for step in table.history.steps()][1:]


@settings(suppress_health_check=[HealthCheck.filter_too_much])
@given(TEXT, TEXT, TEXT)
@example("Orcs' Horde", "The Dwarfs’ best game!", 'the Orcs’ "rule" #2')
@example("___", "___", "a,___")
def test_names_notes_and_reasons(name, note, reason):
    table = Table("new Cup --rules league\njoin Blue")
    try:
        for words in (
            ["join", "--", name],
            ["note", "--", note],
            ["gain", "--reason", reason, "--", name, "1", "points"],
            ["battle", "--winner", name, "--note", note, "--force", reason, "--", name, "Blue"],
        ):
            table.campaign.record(parse(words, table.inputs))
    except LedgerError:
        assume(table.entries > 2)
    for file, text in play_files(table.history, "all.play").items():
        Path(file).write_text(text, encoding="utf-8")
    again = Table()
    for _, request in read_play(Path("all.play"), again.inputs, parse).lines:
        again.campaign.record(request)
    assert orders(again) == orders(table)
    assert not any("comment" in remark for remark in again.inputs.remarks)


@pytest.mark.parametrize("rival", ["Red+Gold", "gold+blue"])
def test_partners_never_read_back_as_a_player_with_a_plus(rival):
    table = Table("new Cup --rules league\njoin Red\njoin Gold\njoin Blue\njoin Green")
    table.play(f"battle Red+Gold+Blue Green --score 3-1\ncorrect 5 --add 'join {rival}' --reason late")
    line = play_files(table.history, "all.play")["all.play"].splitlines()[-1]
    assert table.play(line).totals == {"Red": 6, "Gold": 6, "Blue": 6, "Green": 0, rival: 0}


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("""'It'"'"'s over!'""", "It's over!"),
        ("""''"'"'Tis "war"'"'"''""", "'Tis \"war\"'"),
        (r"'C:\maps $5'", r"C:\maps $5"),
        ('"the Orcs’ «go» #2"', "the Orcs’ «go» #2"),
        ("'The Dwarfs’ best game!'", "The Dwarfs’ best game!"),
    ],
)
def test_the_first_releases_quoting_is_read(written, text):
    assert command_words(f"note {written} --force 'a!'") == ["note", text, "--force", "a!"]


def test_an_export_is_the_same_on_windows(monkeypatch):
    table = Table("""new Cup --rules league\njoin "@Sea Elves!"\nnote 'a "b" $c\\'""")
    exports = []
    for windows in (False, True):
        monkeypatch.setattr(lines, "ON_WINDOWS", windows)
        exports.append(play_files(table.history, "all.play"))
    assert exports[0] == exports[1]
