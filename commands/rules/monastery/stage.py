"""Decides what happens on the stage, to pieces, square elements and round tokens (M8 to M11)."""

import re

from commands.rules.engine.deciding import Breach, Caution, Decision
from commands.rules.monastery.fights import open_fight
from ledger.boards.hexes import read_position, tile_name
from ledger.errors import BadInput, Refused
from ledger.schema.ids import NONE, PlayerId
from ledger.schema.monastery.events import (
    Back,
    CellCleared,
    CellFilled,
    CellMoved,
    PieceKind,
    TokenFlipped,
    TokenTaken,
    TrackChanges,
    TrapSprung,
)
from ledger.schema.monastery.orders import StageAdd, StageEnter, StageFlip, StageMove, StageRemove, StageTake
from ledger.words.language import phrase, term, terms, tr
from ledger.words.plurals import a_or_an
from ledger.words.text import counted, key, pick_term, plain, quoted, stored_term
from projections.state.campaign import State
from projections.state.core.names import owned
from projections.state.monastery import Occupant
from projections.views.monastery.sentences import effect_text

terms("obstacle", "trap", "token", "fighter", "disciple", "returns", "final")
_LOOK = phrase("See `campaign stage show`.")
_CHANGE = re.compile(r"(.+?) ?([+-]) ?([0-9]{1,9})")
_EXAMPLE = phrase("Add --effect glory+2 or --effect qi-1,quan+1; for a blank token, --effect none.")


def find_cell(state: State, word: str) -> str:
    columns, rows = open_fight(state).size
    column, row = read_position(word) or (0, 0)
    if not (0 < column <= columns and 0 < row <= rows):
        hint = tr("Cells run from A1 to {last}. monastery.stage sets the size.", last=tile_name(columns, rows))
        raise Refused(tr("There is no cell {word} on the stage (rule M9).", word=quoted(word)), hint)
    return tile_name(column, row)


def thing_on(state: State, cell: str) -> Occupant:
    if cell not in state.stage.cells:
        raise Refused(tr("There is nothing on {cell} (rule M9).", cell=cell), tr(_LOOK))
    return state.stage.cells[cell]


def _require_empty(state: State, cell: str) -> None:
    """Refuse a cell that is taken. Not even a ruling can put two things in one cell."""
    if thing := state.stage.cells.get(cell):
        what = owned(state.name(thing.player), term(thing.kind)) if thing.player else a_or_an(thing.kind)
        rule = "M10" if thing.kind == "obstacle" else "M9"
        message = phrase("{cell} holds {what}, and a cell holds one thing (rule {rule}).")
        raise Refused(tr(message, cell=cell, what=what, rule=rule), tr(_LOOK))


def _is_trap(state: State, cell: str) -> bool:
    return cell in state.stage.cells and state.stage.cells[cell].kind == "trap"


def _spring(state: State, cell: str, typed: Back | None, sprung: TrapSprung) -> Decision:
    known = state.stage.cells[cell].back
    if not (back := typed or known):
        hint = tr("Turn it over, and add --trap returns or --trap final.")
        message = tr("The trap on {cell} springs, and its back isn't known yet (rule M10).", cell=cell)
        raise Refused(message, hint)
    if known and back != known:
        message = tr('The trap on {cell} is already turned, and says "{known}"', cell=cell, known=term(known))
        yield Breach("M10", message, tr("Leave out --trap."))
    sprung.back = back
    yield sprung


def _warn_of_no_trap(cell: str, typed: Back | None) -> Decision:
    if typed:
        yield Caution(tr("--trap did nothing: no trap springs on {cell} (rule M10).", cell=cell))


def add_element(state: State, order: StageAdd) -> Decision:
    cell = find_cell(state, order.cell)
    if open_fight(state).deciding:
        yield Breach("M7", tr("The deciding battle's stage has no elements"))
    _require_empty(state, cell)
    yield CellFilled(cell, order.kind)


def pieces_of(state: State, player: PlayerId, kind: PieceKind) -> int:
    if kind == "disciple":
        return len(state.monastery[player].disciples)
    return state.players.level(player, "fighters")


def enter_piece(state: State, order: StageEnter) -> Decision:
    fight, cell = open_fight(state), find_cell(state, order.cell)
    player, name = order.player, state.name(order.player)
    kind: PieceKind = "disciple" if order.disciple else "fighter"
    if player not in fight.sides:
        yield Breach("M8", tr("{name} is not a side in this fight", name=name))
    if order.disciple and not fight.deciding and fight.besieged != player:
        message = tr("Disciples fight only in defence of their own monastery, and in the deciding battle")
        yield Breach("M8", message)
    if state.stage.committed(player, kind) >= (has := pieces_of(state, player, kind)):
        message = phrase("{name} has {pieces}, and none that isn't on the stage or out for good")
        yield Breach("M8", tr(message, name=name, pieces=counted(has, kind)), tr(_LOOK))
    if _is_trap(state, cell):
        yield from _spring(state, cell, order.trap, TrapSprung(cell, "returns", player, kind))
    else:
        _require_empty(state, cell)
        yield CellFilled(cell, kind, player)
        yield from _warn_of_no_trap(cell, order.trap)


def move_thing(state: State, order: StageMove) -> Decision:
    origin, cell = find_cell(state, order.origin), find_cell(state, order.cell)
    thing = thing_on(state, origin)
    if thing.kind in ("obstacle", "trap"):
        message = phrase("The {kind} on {origin} is a square element, and is never moved")
        yield Breach("M10", tr(message, kind=term(thing.kind), origin=origin))
    elif thing.kind == "token" and not order.by:
        yield Breach("M11", tr("A token moves only by a player's Quan card"), tr("Add --by PLAYER."))
    if thing.player and _is_trap(state, cell):
        kind: PieceKind = "disciple" if thing.kind == "disciple" else "fighter"
        sprung = TrapSprung(cell, "returns", thing.player, kind, origin, order.by)
        yield from _spring(state, cell, order.trap, sprung)
    else:
        _require_empty(state, cell)
        yield CellMoved(origin, cell, thing.kind, thing.player, order.by)
        yield from _warn_of_no_trap(cell, order.trap)


def remove_piece(state: State, order: StageRemove) -> Decision:
    cell = find_cell(state, order.cell)
    thing = thing_on(state, cell)
    if thing.kind == "token":
        message = tr("The token on {cell} is no piece", cell=cell)
        yield Breach("M11", message, f"campaign stage take {cell} --by PLAYER")
    elif not thing.player:
        message = phrase("The {kind} on {cell} is a square element, and is never taken off")
        yield Breach("M10", tr(message, kind=term(thing.kind), cell=cell))
    yield CellCleared(cell, thing.kind, thing.player, order.final)


def _changes(text: str) -> list[tuple[str, int]]:
    """Parse text such as `glory+2,qi-1` into tracks and changes. Return none if it has another form."""
    parts = [_CHANGE.fullmatch(part.strip()) for part in re.split("[,;]", plain(text))]
    return [(part[1], int(part[2] + part[3])) for part in parts if part] if all(parts) else []


def stored_effect(state: State, text: str) -> str:
    """Rewrite a typed effect with the rules' own names for its tracks."""
    typed = _changes(text)
    named = [(stored_term(word, state.rules.tracks), change) for word, change in typed]
    return text if named == typed else ",".join(f"{track}{change:+}" for track, change in named)


def _read_effect(state: State, text: str) -> TrackChanges:
    if key(text) == NONE:
        return ()
    if not (changes := _changes(text)):
        raise BadInput(tr("{word} is not an effect.", word=quoted(text)), tr(_EXAMPLE))
    return tuple((pick_term(word, state.rules.tracks, "track"), change) for word, change in changes)


def flip_or_take_token(state: State, order: StageFlip | StageTake) -> Decision:
    cell = find_cell(state, order.cell)
    token = thing_on(state, cell)
    if token.kind != "token":
        rule = "M11" if token.player else "M10"
        message = phrase("Cards flip and take only round tokens, not the {kind} on {cell} (rule {rule}).")
        raise Refused(tr(message, kind=term(token.kind), cell=cell, rule=rule), tr(_LOOK))
    effect = _read_effect(state, order.effect) if order.effect else token.effect
    if effect is None:
        message = tr("The token on {cell} shows its effect for the first time (rule M11).", cell=cell)
        raise Refused(message, tr(_EXAMPLE))
    if token.effect is not None and sorted(effect) != sorted(token.effect):
        known = effect_text(token.effect)
        message = tr("The token on {cell} is known to give {effect}", cell=cell, effect=known)
        yield Breach("M11", message, tr("Leave out --effect."))
    if isinstance(order, StageFlip):
        yield TokenFlipped(cell, order.by, effect, turned=not token.turned)
    else:
        yield TokenTaken(cell, order.by, effect)
