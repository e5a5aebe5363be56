"""Decides the orders for units (C18) and marks (C19)."""

from msgspec import structs

from commands.rules.engine.deciding import Caution, Decision
from ledger import limits
from ledger.errors import BadInput, Refused
from ledger.schema.house.events import Marked, UnitAdded, UnitRemoved, UnitRenamed
from ledger.schema.house.orders import AddUnit, Mark, Marking, RemoveUnit, RenameUnit
from ledger.schema.ids import PlayerId, UnitId
from ledger.words.language import phrase, term, tr
from ledger.words.text import find, find_term, quoted, suggestion
from projections.state.campaign import State
from projections.state.house.compiler import compiler_for
from projections.state.house.folds import holder_of
from projections.views.house.game import bearer

_ALREADY = phrase("{bearer} already has the mark {mark}, so nothing changed.")
_ABSENT = phrase("{bearer} has no mark {mark}, so nothing changed.")


def find_unit(state: State, player: PlayerId, word: str) -> UnitId:
    if not player:
        raise BadInput(tr("A unit is named with its player (rule C18)."), tr("Add --player PLAYER."))
    if unit := state.units.called(player, word):
        return unit.id
    names = [unit.name for unit in state.units.of(player)]
    hint = suggestion(word, names) if names else tr("`campaign unit add PLAYER NAME` adds one.")
    message = tr("{player} has no unit called {name} (rule C18).", player=state.name(player), name=quoted(word))
    raise Refused(message, hint)


def check_unit(state: State, player: PlayerId, unit: UnitId) -> None:
    if unit not in state.units.by_id or state.units[unit].player != player:
        raise Refused(tr("That unit of {player} was never added (rule C18).", player=state.name(player)))
    if state.units[unit].removed:
        raise Refused(tr("{unit} has been removed (rule C18).", unit=state.names.holder(player, unit)))


def _check_name_is_free(state: State, player: PlayerId, name: str, unit: UnitId) -> None:
    if (other := state.units.called(player, name)) and other.id != unit:
        who = state.name(player)
        message = tr("{player} already has a unit called {name} (rule C18).", player=who, name=other.name)
        raise Refused(message, tr("Choose another name."))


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
    """Return the event that puts a mark on or takes it off, or none if that would change nothing."""
    held = find(wanted.text, state.marks.of(*holder_of(wanted)))
    wanted.text = held or wanted.text
    return [wanted] if bool(held) != wanted.on else []


def with_rules_mark(state: State, order: Marking) -> Marking:
    """Replace a mark that was typed in translation with the one that the rules know."""
    known = {effect.mark for _, effect in compiler_for(state.rules).effects("mark", "unmark")}
    known.update(text for held in state.marks.held.values() for text in held)
    meant = None if find(order.text, known) else find_term(order.text, known)
    return structs.replace(order, text=meant) if meant else order


def mark(state: State, order: Marking) -> Decision:
    wanted = Marked(order.text, isinstance(order, Mark), order.player, order.unit, order.army, order.tile)
    if not (events := marking(state, wanted)):
        message = _ALREADY if wanted.on else _ABSENT
        yield Caution(tr(message, bearer=bearer(wanted, state.names), mark=quoted(term(order.text))))
    yield from events
