"""The story is told from keys and numbers, and `why` accounts for every point."""

from pathlib import Path

import pytest
from msgspec import structs

from ledger.schema.core.events import Rolled, RollsAdded, TableRead
from ledger.storage import store
from ledger.storage.history import History
from projections.state.moments import locate
from projections.state.score import score_table
from projections.views.chronicle import all_names, chronicle, sentences, worded
from projections.views.disputes.why import why_player
from projections.views.queries import cause_view
from tests.projections.leagues import four
from tests.support.table import Table

LEDGERS = sorted((Path(__file__).parents[2] / "releases").glob("*/*.ledger"))
released = pytest.mark.parametrize("ledger", LEDGERS, ids=lambda path: path.stem)


def reworded(step):
    def reword(event):
        if isinstance(event, Rolled) and event.purpose and not event.spare:
            return structs.replace(event, purpose="other words")
        return structs.replace(event, text="Other words") if isinstance(event, TableRead) else event

    return structs.replace(step, events=tuple(map(reword, step.events)))


def told_again(history):
    """The kinds of roll that were met. Rewording must change nothing that is told of any."""
    names, kinds = all_names(history), set()
    for narrated in chronicle(history, names):
        if not narrated.struck:
            step = reworded(narrated.step)
            assert sentences(step, names, narrated.rules) == narrated.sentences
            if not any(isinstance(event, RollsAdded) for event in step.events):  # a sum is told as one roll
                assert tuple(worded(step, names, narrated.rules)) == narrated.step.events
            kinds |= {event.key.partition(":")[0] for event in step.events if isinstance(event, Rolled)}
    return kinds


def test_rewording_what_is_stored_does_not_change_the_story():
    kinds = set().union(*(told_again(History(store.read(ledger))) for ledger in LEDGERS))
    assert kinds >= {"roll", "move", "mine", "save"}


def test_a_lot_and_a_log_are_told_from_their_keys(tmp_path):
    (tmp_path / "night.csv").write_text("roll\n3\n5\n")
    lines = "new Duel --rules monastery\njoin Crane\njoin Tiger\nimport dice night.csv --die D6"
    assert told_again(Table(f"{lines}\nfinish\ntiebreak --dice 2", tmp_path).history) == {"log", "lot"}


def test_a_table_is_told_by_the_rules_of_its_day():
    rows = """'tables.weather={{dice="D6", rows=[{{roll="1-6", text="{}"}}]}}'"""
    league = four("roll weather --dice 3", f"--set {rows.format('Rain')}")
    league.play(f"change-rules --set {rows.format('Fog')} --reason autumn\nroll weather --dice 3")
    assert told_again(league.history) == {"roll"}
    assert [each.sentences[-1] for each in chronicle(league.history)][-3::2] == ["Rain.", "Fog."]


@released
def test_the_causes_of_a_score_add_up_to_it(ledger):
    moment = locate(History(store.read(ledger)))
    table = score_table(moment.state())
    assert any(line.total for line in table)
    for line in table:
        changes = [cause_view(cause)["changes"] for cause in why_player(moment, line.player)]
        assert {row: sum(each.get(row, 0) for each in changes) for row in line.rows} == pytest.approx(line.rows)
        assert sum(sum(each.values()) for each in changes) == pytest.approx(line.total)
