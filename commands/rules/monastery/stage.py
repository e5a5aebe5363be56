"""M8 to M10: pieces and square elements on the stage."""

from commands.rules.engine.deciding import Breach, Caution, Decision
from commands.rules.monastery.fights import open_fight
from ledger.boards.hexes import read_position, tile_name
from ledger.errors import Refused
from ledger.schema.ids import PlayerId
from ledger.schema.monastery.events import Back, CellCleared, CellFilled, CellMoved, PieceKind, TrapSprung
from ledger.schema.monastery.orders import StageAdd, StageEnter, StageMove, StageRemove
from ledger.words.language import phrase, term, terms, tr
from ledger.words.plurals import a_or_an
from ledger.words.text import counted, quoted
from projections.state.campaign import State
from projections.state.core.names import owned
from projections.state.monastery.stage import Occupant

terms("obstacle", "trap", "token", "fighter", "disciple", "returns", "final")
LOOK = phrase("See `campaign stage show`.")


def find_cell(state: State, word: str) -> str:
    columns, rows = open_fight(state).size
    column, row = read_position(word) or (0, 0)
    if not (0 < column <= columns and 0 < row <= rows):
        hint = tr("Cells run from A1 to {last}. monastery.stage sets the size.", last=tile_name(columns, rows))
        raise Refused(tr("There is no cell {word} on the stage (rule M9).", word=quoted(word)), hint)
    return tile_name(column, row)


def thing_on(state: State, cell: str) -> Occupant:
    if cell not in state.stage.cells:
        raise Refused(tr("There is nothing on {cell} (rule M9).", cell=cell), tr(LOOK))
    return state.stage.cells[cell]


def _require_empty(state: State, cell: str) -> None:
    """Refuse a cell that is taken. Not even a ruling can put two things in one cell."""
    if thing := state.stage.cells.get(cell):
        what = owned(state.name(thing.player), term(thing.kind)) if thing.player else a_or_an(thing.kind)
        rule = "M10" if thing.kind == "obstacle" else "M9"
        message = tr(
            "{cell} holds {what}, and a cell holds one thing (rule {rule}).", cell=cell, what=what, rule=rule
        )
        raise Refused(message, tr(LOOK))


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
    return (
        len(state.monastery[player].disciples)
        if kind == "disciple"
        else state.players.level(player, "fighters")
    )


def enter_piece(state: State, order: StageEnter) -> Decision:
    fight, cell, player, name = (
        open_fight(state),
        find_cell(state, order.cell),
        order.player,
        state.name(order.player),
    )
    kind: PieceKind = "disciple" if order.disciple else "fighter"
    if player not in fight.sides:
        yield Breach("M8", tr("{name} is not a side in this fight", name=name))
    if order.disciple and not fight.deciding and fight.besieged != player:
        message = tr("Disciples fight only in defence of their own monastery, and in the deciding battle")
        yield Breach("M8", message)
    if state.stage.committed(player, kind) >= (has := pieces_of(state, player, kind)):
        message = tr(
            "{name} has {pieces}, and none that isn't on the stage or out for good",
            name=name,
            pieces=counted(has, kind),
        )
        yield Breach("M8", message, tr(LOOK))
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
        message = tr(
            "The {kind} on {origin} is a square element, and is never moved",
            kind=term(thing.kind),
            origin=origin,
        )
        yield Breach("M10", message)
    elif thing.kind == "token" and not order.by:
        yield Breach("M11", tr("A token moves only by a player's Quan card"), tr("Add --by PLAYER."))
    if thing.player and _is_trap(state, cell):
        kind: PieceKind = "disciple" if thing.kind == "disciple" else "fighter"
        yield from _spring(
            state, cell, order.trap, TrapSprung(cell, "returns", thing.player, kind, origin, order.by)
        )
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
        message = tr(
            "The {kind} on {cell} is a square element, and is never taken off", kind=term(thing.kind), cell=cell
        )
        yield Breach("M10", message)
    yield CellCleared(cell, thing.kind, thing.player, order.final)
