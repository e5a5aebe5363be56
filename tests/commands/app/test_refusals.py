"""An order that is judged and then refused leaves no trace."""

import pytest

from projections.state.campaign import State
from tests.support.givens import facing, monastery


def invasion():
    return facing("Red 1 F1", red="--mine B1", blue="--fortress F1").play("challenge Red Blue")


def fight():
    return monastery().play("fight start Crane Tiger\nstage add token A1")


@pytest.mark.parametrize(
    ("given", "refused", "allowed"),
    [
        (invasion, "battle Red Blue --winner Red --dice 1,1", "battle Red Blue --draw"),
        (invasion, "end-turn", "roll-mines Red --dice 6"),
        (invasion, "spend Red 10 gold", "gain Red 5 gold"),
        (invasion, "correct 10 --void --reason x", "battle Red Blue --winner Blue"),
        (fight, "fight start Tiger", "stage take A1 --by Tiger --effect qi+1"),
    ],
)
def test_the_live_state_equals_a_replay_after_a_refusal_and_after_the_next_order(given, refused, allowed):
    table = given()
    table.refuses(refused)
    assert table.state.folds == State().fold(table.history.steps()).folds
    table.play(allowed)
    assert table.state.folds == State().fold(table.history.steps()).folds
    assert table.views() == given().play(allowed).views()
