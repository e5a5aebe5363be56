"""E3: who takes goes, and in what order."""

from commands.rules.engine.deciding import Breach, Decision
from ledger.schema.empires.settings import EmpiresRules
from ledger.schema.ids import PlayerId
from projections.house.focus import Focus
from projections.house.reckoning import reckon
from projections.state import State

WITHOUT_WAITING = "With empires.strict_order = false, nobody waits for their go."


def settings(state: State) -> EmpiresRules:
    assert state.rules.empires, "the driver lets no map order into a campaign without a map"
    return state.rules.empires


def smallest_first(state: State) -> list[PlayerId]:
    """The players who take goes. The sort is stable, so ties go by seat."""
    if formulas := settings(state).order:
        return sorted(
            state.players.present(),
            key=lambda player: [reckon(state, each, Focus(player)) for each in formulas],
        )
    return sorted(state.players.present(), key=state.land.size)


def check_present(state: State, player: PlayerId) -> Decision:
    if player in state.players.skipped:
        yield Breach("C1", f"{state.name(player)} is skipped this turn, and takes no goes")
