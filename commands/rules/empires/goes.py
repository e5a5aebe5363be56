"""Works out who takes goes and in what order (E3), and how far an army goes in one (E7, E18, H6)."""

from commands.rules.engine.deciding import Breach, Decision
from ledger.boards.dice import Dice, read_dice
from ledger.schema.empires.settings import EmpiresRules, plain_steps
from ledger.schema.ids import PlayerId
from ledger.words.language import phrase, tr
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.state.house.environment import Scope
from projections.state.house.evaluator import evaluate

Pace = Dice | int  # a roll of dice, or a plain number of steps
WITHOUT_WAITING = phrase("With empires.strict_order = false, nobody waits for their go.")


def settings(state: State) -> EmpiresRules:
    assert state.rules.empires, "the driver lets no map order into a campaign without a map"
    return state.rules.empires


def takes_goes(state: State) -> bool:
    """Say whether players wait for their go in placement and movement. In war they do even by post (E17)."""
    return settings(state).strict_order and not settings(state).is_by_post


def in_secret(state: State) -> bool:
    """Say whether this turn's movement is secret, and has yet to close (E20)."""
    return settings(state).secret and state.progress.phase in ("placement", "movement")


def without_orders(state: State, armies: list[Army]) -> list[Army]:
    return [army for army in armies if army.id not in state.progress.ordered]


def armies_left(state: State, player: PlayerId | None = None) -> list[Army]:
    done = state.progress.moved | state.progress.tied_armies()
    return [army for army in state.armies.fielded(player) if army.id not in done]


def movers(state: State) -> list[PlayerId]:
    """List the players who have an army left to move, in the order of their goes (E6)."""
    with_armies = {army.player for army in armies_left(state)}
    waiting = [player for player in smallest_first(state) if player in with_armies]
    return sorted(waiting, key=lambda player: state.progress.goes.get(player, 0))


def smallest_first(state: State) -> list[PlayerId]:
    """List the players who take goes, smallest empire first or by `empires.order`. Ties go by seat."""
    if formulas := settings(state).order:
        return sorted(
            state.players.present(),
            key=lambda player: [evaluate(state, each, Scope(player)) for each in formulas],
        )
    return sorted(state.players.present(), key=state.land.size)


def check_present(state: State, player: PlayerId) -> Decision:
    if player in state.players.skipped:
        yield Breach("C1", tr("{player} is skipped this turn, and takes no goes", player=state.name(player)))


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
