"""E7, E18 and H6: how far an army goes, which is a roll of dice or a plain number of steps."""

from commands.rules.empires.goes import settings
from ledger.boards.dice import Dice, read_dice
from ledger.schema.empires.settings import plain_steps
from projections.state.campaign import State
from projections.state.empires.armies import Army

Pace = Dice | int


def read_pace(text: str) -> Pace:
    steps = plain_steps(text)
    return read_dice(text) if steps is None else steps


def pace_of(state: State, army: Army) -> Pace:
    paces = state.progress.paces
    return read_pace(
        paces.get((army.player, army.id)) or paces.get((army.player, None)) or settings(state).movement
    )


def steps_of(state: State, army: Army) -> int | None:
    """Return how far an army may go, or None if it has yet to get its roll."""
    roll, pace = state.progress.rolled.get(army.id), pace_of(state, army)
    return roll.steps if roll else pace if isinstance(pace, int) else None


def farthest(pace: Pace) -> int:
    return pace if isinstance(pace, int) else max(0, pace.best)
