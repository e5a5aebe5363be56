"""H9: the faults in one formula, or in one item of a `do`."""

from collections.abc import Iterator

from ledger.errors import SettingError
from ledger.formulas.parser import read_formula
from ledger.formulas.tree import Call, Chain, Die, FormulaError, Part, Variable
from ledger.schema.games import Rulebook
from ledger.words.text import plain
from projections.state.house.compiler import Compiler, compiler_for, is_about_owner

_NO_DICE = "Only the `do` of an action or of a table's row may roll. A trigger can `owe` such an action."


def errors(compiler: Compiler, text: str, rolls: bool = False) -> Iterator[FormulaError]:
    try:
        tree = read_formula(text)
    except FormulaError as error:
        yield error
    else:
        yield from _slips_in(compiler, tree, rolls)


def _slips_in(compiler: Compiler, part: Part, rolls: bool) -> Iterator[FormulaError]:
    if isinstance(part, Variable) or is_about_owner(part):
        try:
            compiler.part(part)
        except FormulaError as error:
            yield error
    elif isinstance(part, Die) and not rolls:
        yield FormulaError("No dice may be rolled here.", _NO_DICE, part.start, part.stop)
    elif isinstance(part, Call | Chain):
        for operand in part.operands:
            yield from _slips_in(compiler, operand, rolls)


def as_error(error: FormulaError, text: str, setting: str) -> SettingError:
    message = f"{setting}: {error.message.removesuffix('.')} (rule H9)."
    return SettingError(message, f"{error.pointer(text)}\n{error.hint}", setting, text)


def check_formula(rules: Rulebook, formula: str | None, setting: str) -> Iterator[SettingError]:
    if formula is not None:
        text = plain(formula)
        yield from (as_error(error, text, setting) for error in errors(compiler_for(rules), text))


def check_do(rules: Rulebook, do: tuple[str, ...], setting: str, rolls: bool) -> Iterator[SettingError]:
    for text in map(plain, do):
        yield from (as_error(error, text, setting) for error in _item_slips(compiler_for(rules), text, rolls))


def _item_slips(compiler: Compiler, text: str, rolls: bool) -> Iterator[FormulaError]:
    try:
        item = compiler.item(text)
    except FormulaError as error:
        yield error
        return
    yield from item.errors
    for formula in item.formulas:
        yield from (error.moved(formula.start) for error in errors(compiler, formula.text, rolls))
    for effect in item.effects:
        if effect.verb == "roll" and not rolls:
            yield FormulaError(
                "A trigger never rolls.", _NO_DICE, effect.start, effect.start + len(effect.verb)
            )
        elif effect.verb == "owe" and not compiler.rules.actions[effect.name].must_be_owed:
            hint = f"Add owed = true to [actions.{effect.name}]."
            yield FormulaError(
                f"{effect.name} can be done at any time, so it can't be owed.", hint, effect.start
            )
