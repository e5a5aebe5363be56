"""Roll dice, and roll on tables (C3 and C4)."""

from commands.rules.engine.deciding import Caution, Decision, RollCall, RowReached, throw
from commands.rules.engine.dice_sources import IMPORTED
from ledger.boards.dice import DiceSum, read_dice, read_roll
from ledger.errors import BadInput, Refused
from ledger.schema.core.events import Rolled, RollsAdded, TableRead
from ledger.schema.core.orders import ImportDice, Roll
from ledger.schema.core.settings import Row
from ledger.words.language import phrase, term, tr, translatable
from ledger.words.text import find, listing, nearest, quoted
from projections.state.campaign import State
from projections.views.core.game import row_words


def roll(state: State, order: Roll) -> Decision:
    tables = state.rules.tables
    name = find(order.what, tables)
    dice = read_dice(tables[name].dice) if name else read_roll(order.what)
    if dice is None:
        hint = _what_to_roll(order.what, [*map(term, tables)])
        message = tr("{word} is neither dice nor a table (rules C3 and C4).", word=quoted(order.what))
        raise BadInput(message, hint)
    if isinstance(dice, DiceSum):
        yield from _roll_sum(order, dice)
        return
    purpose = order.purpose or (tr("the {table} table", table=term(name)) if name else None)
    result = yield from throw(RollCall("roll", dice, order.player, purpose))
    if not name or result.total is None:
        return
    row = tables[name].row(result.total)
    yield TableRead(name, row_words(row))
    yield from warn_of_what_only_mines_do(row)
    if state.calendar.ending and row.do:
        yield Caution(tr("The row's effects were not applied, as play has ended (rule C9)."))
    elif order.player:
        yield RowReached(name, row, "roll", order.player, unit=order.unit)
    elif row.do:
        yield Caution(tr("The row's effects were not applied, as the roll names no --player (rule H6)."))


def _roll_sum(order: Roll, dice: DiceSum) -> Decision:
    """Roll each term by itself, so that every stored roll is of one kind of die."""
    totals = []
    for position, (sign, term_dice) in enumerate(dice.terms, 1):
        key = "roll" if position == 1 else f"roll:{position}"
        result = yield from throw(RollCall(key, term_dice, order.player, order.purpose))
        if result.total is not None:
            totals.append(sign * result.total)
    if len(totals) == len(dice.terms):
        yield RollsAdded(str(dice), sum(totals) + dice.plus)


@translatable
def _what_to_roll(word: str, tables: list[str]) -> str:
    if near := nearest(word, tables):
        return tr("Did you mean {name}?", name=near)
    if tables:
        words = phrase('Roll dice such as 2D6+1, 2D3kh1, D66 or "10D6>=4", or a table: {tables}.')
        return tr(words, tables=listing(tables, "or"))
    return tr('Roll dice such as 2D6+1, 2D3kh1, D66 or "10D6>=4".')


def warn_of_what_only_mines_do(row: Row) -> Decision:
    if row.yields:
        yields = listing(f"{amount} {resource}" for resource, amount in row.yields.items())
        words = phrase("The {yields} was not paid: only `roll-mines` pays a row's yields. Use `gain`.")
        yield Caution(tr(words, yields=yields))
    if row.collapses:
        yield Caution(tr("No mine has collapsed: only `roll-mines` does that. Use `set-tile`."))


def import_dice(state: State, order: ImportDice) -> Decision:
    sides = read_dice(order.die).sides
    if not all(1 <= face <= sides for face in order.faces):
        message = tr("The log has a face that a D{sides} doesn't (rule C3).", sides=sides)
        raise Refused(message, tr("Check --die."))
    dice, purpose = f"{len(order.faces)}D{sides}", f"the log {order.log}"
    yield Rolled(IMPORTED, dice, sides, order.faces, sum(order.faces), "real", order.player, purpose)
