"""C18 and C19: units, and marks."""

from commands.rules.engine.deciding import Caution, Decision
from ledger import limits
from ledger.errors import BadInput, Refused
from ledger.schema.house.events import Marked, UnitAdded, UnitRemoved, UnitRenamed
from ledger.schema.house.orders import AddUnit, Mark, Marking, RemoveUnit, RenameUnit
from ledger.schema.ids import PlayerId, UnitId
from ledger.words.text import find, quoted, suggestion
from projections.house.folds import holder_of
from projections.house.sentences import bearer
from projections.state import State

_WHOSE = "Add --player PLAYER."


def find_unit(state: State, player: PlayerId, word: str) -> UnitId:
    if not player:
        raise BadInput("A unit is named with its player (rule C18).", _WHOSE)
    if unit := state.units.called(player, word):
        return unit.id
    names = [unit.name for unit in state.units.of(player)]
    hint = suggestion(word, names) if names else "`campaign unit add PLAYER NAME` adds one."
    raise Refused(f"{state.name(player)} has no unit called {quoted(word)} (rule C18).", hint)


def check_unit(state: State, player: PlayerId, unit: UnitId) -> None:
    if unit not in state.units.by_id or state.units[unit].player != player:
        raise Refused(f"That unit of {state.name(player)} was never added (rule C18).")
    if state.units[unit].removed:
        raise Refused(f"{state.names.holder(player, unit)} has been removed (rule C18).")


def _check_name_is_free(state: State, player: PlayerId, name: str, unit: UnitId) -> None:
    if (other := state.units.called(player, name)) and other.id != unit:
        raise Refused(
            f"{state.name(player)} already has a unit called {other.name} (rule C18).", "Choose another name."
        )


def add_unit(state: State, order: AddUnit) -> Decision:
    unit = UnitId(str(state.entry))
    _check_name_is_free(state, order.player, order.name, unit)
    limits.check(len(state.units.by_id) + 1, limits.UNITS, "units", "Run a second campaign beside it.")
    tracks = {name: track.clamp(track.start) for name, track in state.rules.units.tracks.items()}
    yield UnitAdded(order.player, unit, order.name, tracks)


def remove_unit(state: State, order: RemoveUnit) -> Decision:
    yield UnitRemoved(order.player, order.unit)


def rename_unit(state: State, order: RenameUnit) -> Decision:
    _check_name_is_free(state, order.player, order.name, order.unit)
    yield UnitRenamed(order.player, order.unit, order.name, state.units[order.unit].name)


def marking(state: State, wanted: Marked) -> list[Marked]:
    """No event at all if it is like that already."""
    held = find(wanted.text, state.marks.of(*holder_of(wanted)))
    wanted.text = held or wanted.text
    return [wanted] if bool(held) != wanted.on else []


def mark(state: State, order: Marking) -> Decision:
    wanted = Marked(order.text, isinstance(order, Mark), order.player, order.unit, order.army, order.tile)
    if not (events := marking(state, wanted)):
        has = "already has the" if wanted.on else "has no"
        yield Caution(f"{bearer(wanted, state.names)} {has} mark {quoted(order.text)}, so nothing changed.")
    yield from events
