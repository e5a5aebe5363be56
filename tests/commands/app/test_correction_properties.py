"""What must hold of any correction, over seeded random campaigns of both games."""

import pytest

from ledger.schema.core.orders import New
from projections.state.campaign import State
from projections.views.core.lines import quote, step_line
from tests.support.simulator import Simulation, check_play_file

pytestmark = pytest.mark.parametrize("seed", range(100, 121))


def test_replacing_an_entry_with_itself_changes_nothing(seed):
    simulation = Simulation(seed, checked=False).play(120)
    table, before = simulation.table, simulation.table.views()
    standing = [step for step in table.history.steps() if not step.struck and not isinstance(step.order, New)]
    for step in simulation.chance.sample(standing, min(6, len(standing))):
        then = State().fold(table.history.steps(0, table.history.timeline.index(step.number)))
        table.play(f"correct {step.number} {quote(step_line(step, then.names))} --reason same")
        assert table.views() == before


def test_a_correction_and_its_undo_restore_every_view_and_no_stored_byte_changes(seed):
    simulation = Simulation(seed).play(100)  # which checks the bytes and the pools at each step
    table = simulation.table
    for conflicts in ("keep", "void") * 2:
        before = table.views()
        simulation.correct_something(f"--conflicts {conflicts}")
        after = table.views()
        assert simulation.attempt("undo") and table.views() == before
        assert simulation.attempt("redo") and table.views() == after


def test_a_correction_with_no_conflicts_is_as_if_recorded_right_the_first_time(seed):
    simulation = Simulation(seed, checked=False).play(120, corrections=False)
    for _ in range(3):
        simulation.correct_something()
    check_play_file(simulation.table)
